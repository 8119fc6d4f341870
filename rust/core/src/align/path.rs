//! Walking back from an alignment's end to its start, by the flags of the cells.

use std::iter::repeat_n;

use super::end::End;
use super::kernel::Flag;
use super::{Mode, Op};

/// Recorded flags for some of the matrix.
pub(super) trait Flags {
    /// Cells are named by their symbols' indices, so one less than the row and column.
    fn covers(&self, ocr: usize, transcript: usize) -> bool;
    fn get(&self, ocr: usize, transcript: usize, flag: Flag) -> bool;
}

pub(super) struct Walk<'a> {
    transcript: &'a [u32],
    ocr: &'a [u32],
    mode: Mode,
    pub row: usize,
    pub column: usize,
    /// The columns of the alignment so far, last first.
    ops: &'a mut Vec<Op>,
    at_local_start: bool,
}

/// What a walk has found, to be handed to another.
pub(super) struct Leg {
    ops: Vec<Op>,
    row: usize,
    column: usize,
    at_local_start: bool,
}

impl<'a> Walk<'a> {
    pub fn new(
        transcript: &'a [u32],
        ocr: &'a [u32],
        mode: Mode,
        end: End,
        ops: &'a mut Vec<Op>,
    ) -> Self {
        ops.clear();
        Self {
            transcript,
            ocr,
            mode,
            row: end.row,
            column: end.column,
            ops,
            at_local_start: false,
        }
    }

    /// Whether no more flags are needed.
    pub fn arrived(&self) -> bool {
        self.at_local_start || self.row == 0 || self.column == 0
    }

    /// Whether the walk goes on from `cell` as one that starts there would, and not inside a gap.
    pub fn is_freely_at(&self, cell: End) -> bool {
        !self.arrived()
            && (self.row, self.column) == (cell.row, cell.column)
            && matches!(self.ops.last(), Some(Op::Match | Op::Mismatch))
    }

    pub fn into_leg(self) -> Leg {
        Leg {
            ops: std::mem::take(self.ops),
            row: self.row,
            column: self.column,
            at_local_start: self.at_local_start,
        }
    }

    pub fn take_over(&mut self, leg: Leg) {
        self.ops.extend(leg.ops);
        (self.row, self.column, self.at_local_start) = (leg.row, leg.column, leg.at_local_start);
    }

    /// Goes on as far as `flags` reach. Ties fall as in the oracle.
    #[inline]
    pub fn follow(&mut self, flags: &impl Flags) {
        let (mut row, mut column) = (self.row, self.column);
        let (transcript, ocr) = (&self.transcript[..column], &self.ocr[..row]);
        let local = self.mode == Mode::Local;
        // A local, so that its length stays in a register.
        let mut ops = std::mem::take(self.ops);
        let inside =
            |row: usize, column: usize| row > 0 && column > 0 && flags.covers(row - 1, column - 1);
        let is = |row: usize, column: usize, flag| flags.get(row - 1, column - 1, flag);
        let starts = |row, column| local && is(row, column, Flag::Start);
        while inside(row, column) {
            let gap = match ops.last() {
                Some(Op::Delete) if is(row, column, Flag::KeepsDeleting) => Op::Delete,
                Some(Op::Insert) if is(row, column, Flag::KeepsInserting) => Op::Insert,
                _ => {
                    while inside(row, column) && is(row, column, Flag::Pair) && !starts(row, column)
                    {
                        (row, column) = (row - 1, column - 1);
                        ops.push(if ocr[row] == transcript[column] {
                            Op::Match
                        } else {
                            Op::Mismatch
                        });
                    }
                    if !inside(row, column) || starts(row, column) {
                        self.at_local_start = inside(row, column);
                        break;
                    }
                    if is(row, column, Flag::Delete) {
                        Op::Delete
                    } else {
                        Op::Insert
                    }
                }
            };
            ops.push(gap);
            row -= usize::from(gap == Op::Insert);
            column -= usize::from(gap == Op::Delete);
        }
        (self.row, self.column, *self.ops) = (row, column, ops);
    }

    /// Adds the alignment's runs to `runs`, and returns the row and column where it starts.
    pub fn finish(mut self, runs: &mut Vec<(Op, u32)>) -> (usize, usize) {
        if matches!(self.mode, Mode::Global | Mode::Infix) {
            self.ops
                .extend(repeat_n(Op::Insert, std::mem::take(&mut self.row)));
        }
        if self.mode == Mode::Global {
            self.ops
                .extend(repeat_n(Op::Delete, std::mem::take(&mut self.column)));
        }
        add_runs(self.ops, runs);
        (self.row, self.column)
    }
}

/// Finds where runs change as the bits of a word, since a branch on each column would be unpredictable.
pub(super) fn add_runs(reversed: &[Op], runs: &mut Vec<(Op, u32)>) {
    let Some(&last) = reversed.first() else {
        return;
    };
    let mut run_end = reversed.len();
    let mut end = reversed.len() - 1;
    while end > 0 {
        let start = end.saturating_sub(u64::BITS as usize);
        let neighbours = reversed[start..end].iter().zip(&reversed[start + 1..]);
        let mut changes =
            neighbours.fold(0, |bits, (this, next)| bits << 1 | u64::from(this != next));
        runs.reserve(changes.count_ones() as usize + 1);
        while changes != 0 {
            let run_start = end - changes.trailing_zeros() as usize;
            runs.push((reversed[run_start], (run_end - run_start) as u32));
            run_end = run_start;
            changes &= changes - 1;
        }
        end = start;
    }
    runs.push((last, run_end as u32));
}
