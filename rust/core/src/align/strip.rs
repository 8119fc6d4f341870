//! One strip of matrix rows: runs the kernel along the strip, and reads the strip's traceback flags.

use std::ops::Range;

use super::buffer::room;
use super::end::End;
use super::kernel::{Flag, LaneLayout, Registers, Scores, Steps, flag_count};
use super::lane::Lane;
use super::matrix::Matrix;
use super::path::Flags;
use super::query_profile::{QueryProfile, StripSteps};
use super::row::{MatrixRow, RowSpan};

#[derive(Default)]
pub(super) struct StripBuffers<T: Lane> {
    pub registers: Registers<T>,
    query_profile: QueryProfile<T>,
    flags: Vec<u64>,
}

pub(super) struct Strip<'a, T: Lane> {
    matrix: &'a Matrix<'a, T>,
    pub buffers: &'a mut StripBuffers<T>,
    /// `top` is the row above the strip's first row, and `wall` the column before its first column.
    top: usize,
    wall: usize,
    pub rows: usize,
    /// The strip's width. It may be set late, while it is still larger than any step so far.
    pub columns: usize,
    /// The span of the strip's last row, with no cells yet.
    pub bottom: RowSpan,
}

impl<'a, T: Lane> Strip<'a, T> {
    /// The strip from below `top` to the row `bottom`.
    #[inline]
    pub fn new(
        matrix: &'a Matrix<'a, T>,
        buffers: &'a mut StripBuffers<T>,
        top: &RowSpan,
        bottom: usize,
        columns: usize,
    ) -> Self {
        let (setup, ocr) = (matrix.setup, &matrix.ocr[top.row..bottom]);
        let left = setup.column_edge(top.wall == 0 && setup.free_ocr(), top.opening);
        setup.kernel.start(&mut buffers.registers, buffers.query_profile.start(matrix, ocr), left);
        let bottom = RowSpan {
            row: bottom,
            wall: top.wall,
            score: setup.score_below(top.score, left, ocr.len()),
            ..RowSpan::default()
        };
        Self { matrix, buffers, top: top.row, wall: top.wall, rows: ocr.len(), columns, bottom }
    }

    pub fn steps(&self) -> usize {
        self.columns + self.rows - 1
    }

    /// Computes at most `MAX_STEPS` steps. Step `t` writes index `t` of `bottom`, so the last row's first
    /// cell is at `rows - 1`. In local mode, `end` considers every cell.
    #[inline]
    pub fn advance(
        &mut self,
        steps: Range<usize>,
        top: &mut MatrixRow<T>,
        bottom: &mut MatrixRow<T>,
        record: bool,
        end: &mut End,
    ) {
        let (setup, buffers) = (self.matrix.setup, &mut *self.buffers);
        let words = if record { setup.layout.depth * flag_count(setup.local()) } else { 0 };
        let flags = room(&mut buffers.flags, steps.len() * words);
        let run = |part: Range<usize>, scores: Scores<T>| {
            let steps = Steps {
                first: part.start,
                count: part.len(),
                rows: self.rows,
                columns: self.columns,
                scores,
                above: top.cells_from(part.start, part.len()),
                below: bottom.buffers(part.start, part.len()),
                flags: record.then(|| &mut flags[(part.start - steps.start) * words..]),
                at_least: end.score.max(1),
            };
            if let Some(peak) = setup.kernel.advance(&setup.costs, &mut buffers.registers, steps) {
                end.consider(End {
                    score: peak.score,
                    row: self.top + peak.row + 1,
                    column: self.wall + peak.step - peak.row + 1,
                });
            }
        };
        let strip_steps = StripSteps {
            top: self.top,
            wall: self.wall,
            rows: self.rows,
            columns: self.columns,
            steps: steps.clone(),
            record,
        };
        match setup.table {
            None => buffers.query_profile.compare(self.matrix, strip_steps, run),
            Some(table) => buffers.query_profile.look_up(self.matrix, table, strip_steps, run),
        }
    }

    /// The flags of `steps`, which were the last to be recorded.
    pub fn flags(&self, steps: &Range<usize>) -> StripFlags<'_> {
        let setup = self.matrix.setup;
        let per_vector = flag_count(setup.local());
        StripFlags {
            words: &self.buffers.flags,
            top: self.top,
            first: self.top + self.wall + steps.start,
            layout: setup.layout,
            per_vector,
        }
    }

    /// The differences up the last column, once all steps are done.
    pub fn last_column(&self) -> impl Iterator<Item = T> {
        let layout = self.matrix.setup.layout;
        (0..self.rows)
            .rev()
            .map(move |row| layout.place(row))
            .map(move |(vector, lane)| self.buffers.registers.right[0][vector * layout.lanes + lane])
    }
}

pub(super) struct StripFlags<'a> {
    words: &'a [u64],
    top: usize,
    /// The sum of the two indices of any cell of the first recorded step.
    first: usize,
    layout: LaneLayout,
    per_vector: usize,
}

impl Flags for StripFlags<'_> {
    #[inline(always)]
    fn covers(&self, ocr: usize, transcript: usize) -> bool {
        ocr >= self.top && ocr + transcript >= self.first
    }

    fn lowest_sum(&self) -> usize {
        self.first
    }

    #[inline(always)]
    fn get(&self, ocr: usize, transcript: usize, flag: Flag) -> bool {
        let (vector, lane) = self.layout.place(ocr - self.top);
        let step = ocr + transcript - self.first;
        self.words[(step * self.layout.depth + vector) * self.per_vector + flag as usize] >> lane & 1 != 0
    }
}
