//! The runs of an alignment while it is being walked, last first.

use std::hint::select_unpredictable;

use super::Op;
use super::buffer::room;

/// Room for the matches that common ends add, so that they need no second allocation.
const SPARE_RUNS: usize = 3;

#[derive(Default)]
pub(super) struct Trail {
    /// Only grows. The first may be empty, which spares a test for there being none.
    runs: Vec<(Op, u32)>,
    current: usize,
}

/// Adds single columns to a trail. It is small enough to stay in registers.
pub(super) struct Pen<'a> {
    runs: &'a mut [(Op, u32)],
    run: (Op, u32),
    current: usize,
}

impl Pen<'_> {
    /// No branch, since where a run ends cannot be predicted: each column writes its run again.
    #[inline(always)]
    pub fn add(&mut self, op: Op) {
        let same = op == self.run.0;
        self.current += usize::from(!same);
        self.run = (op, select_unpredictable(same, self.run.1, 0) + 1);
        self.runs[self.current] = self.run;
    }

    #[inline(always)]
    pub fn last(&self) -> Op {
        self.run.0
    }
}

impl Trail {
    pub fn clear(&mut self) {
        room(&mut self.runs, 1)[0] = (Op::Match, 0);
        self.current = 0;
    }

    pub fn capacity(&self) -> usize {
        self.runs.capacity()
    }

    /// `Op::Match` at the start.
    pub fn last(&self) -> Op {
        self.runs[self.current].0
    }

    /// Lets `write` add up to `columns` columns.
    #[inline(always)]
    pub fn write(&mut self, columns: usize, write: impl FnOnce(&mut Pen)) {
        let runs = room(&mut self.runs, self.current + 1 + columns);
        let mut pen = Pen { run: runs[self.current], runs, current: self.current };
        write(&mut pen);
        self.current = pen.current;
    }

    #[inline]
    pub fn add(&mut self, op: Op, length: usize) {
        if length > 0 {
            self.write(1, |pen| pen.add(op));
            self.runs[self.current].1 += length as u32 - 1;
        }
    }

    /// Goes on with what `other` has walked.
    pub fn append(&mut self, other: &Self) {
        other.runs[..=other.current].iter().for_each(|&(op, length)| self.add(op, length as usize));
    }

    /// Adds the runs to `runs` in the order of the texts.
    #[inline]
    pub fn copy_to(&self, runs: &mut Vec<(Op, u32)>) {
        runs.reserve(self.current + 1 + SPARE_RUNS);
        runs.extend(self.runs[usize::from(self.runs[0].1 == 0)..self.current + 1].iter().rev());
    }
}
