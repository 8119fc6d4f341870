//! One strip of rows: runs the kernel along it, and reads its flags.

use std::ops::Range;

use super::buffer::room;
use super::end::End;
use super::feed::{Feed, Window};
use super::grid::Grid;
use super::kernel::{Flag, Front, Scores, Shape, Steps, flag_count};
use super::lane::Lane;
use super::path::Flags;
use super::row::{Row, Span};

#[derive(Default)]
pub(super) struct StripBuffers<T: Lane> {
    pub front: Front<T>,
    feed: Feed<T>,
    flags: Vec<u64>,
}

pub(super) struct Strip<'a, T: Lane> {
    grid: &'a Grid<'a, T>,
    pub buffers: &'a mut StripBuffers<T>,
    /// The row above its first, and the column before its first.
    top: usize,
    wall: usize,
    pub rows: usize,
    /// May be set late, while it is still larger than any step so far.
    pub columns: usize,
    /// The span of its last row, with no cells yet.
    pub bottom: Span,
}

impl<'a, T: Lane> Strip<'a, T> {
    /// The strip from below `top` to the row `bottom`.
    #[inline]
    pub fn new(
        grid: &'a Grid<'a, T>,
        buffers: &'a mut StripBuffers<T>,
        top: &Span,
        bottom: usize,
        columns: usize,
    ) -> Self {
        let (model, ocr) = (grid.model, &grid.ocr[top.row..bottom]);
        let left = model.column_edge(top.wall == 0 && model.free_ocr(), top.opening);
        model.kernel.start(&mut buffers.front, buffers.feed.start(grid, ocr), left);
        let bottom = Span {
            row: bottom,
            wall: top.wall,
            score: model.score_below(top.score, left, ocr.len()),
            ..Span::default()
        };
        Self { grid, buffers, top: top.row, wall: top.wall, rows: ocr.len(), columns, bottom }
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
        top: &mut Row<T>,
        bottom: &mut Row<T>,
        record: bool,
        end: &mut End,
    ) {
        let (model, buffers) = (self.grid.model, &mut *self.buffers);
        let words = if record { model.shape.depth * flag_count(model.local()) } else { 0 };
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
            if let Some(peak) = model.kernel.advance(&model.costs, &mut buffers.front, steps) {
                end.consider(End {
                    score: peak.score,
                    row: self.top + peak.row + 1,
                    column: self.wall + peak.step - peak.row + 1,
                });
            }
        };
        let window = Window {
            top: self.top,
            wall: self.wall,
            rows: self.rows,
            columns: self.columns,
            steps: steps.clone(),
            record,
        };
        match model.table {
            None => buffers.feed.compare(self.grid, window, run),
            Some(table) => buffers.feed.look_up(self.grid, table, window, run),
        }
    }

    /// The flags of `steps`, which were the last to be recorded.
    pub fn flags(&self, steps: &Range<usize>) -> StripFlags<'_> {
        let model = self.grid.model;
        let per_vector = flag_count(model.local());
        StripFlags {
            words: &self.buffers.flags,
            top: self.top,
            first: self.top + self.wall + steps.start,
            shape: model.shape,
            per_vector,
        }
    }

    /// The differences up the last column, once all steps are done.
    pub fn last_column(&self) -> impl Iterator<Item = T> {
        let shape = self.grid.model.shape;
        (0..self.rows)
            .rev()
            .map(move |row| shape.place(row))
            .map(move |(vector, lane)| self.buffers.front.right[0][vector * shape.lanes + lane])
    }
}

pub(super) struct StripFlags<'a> {
    words: &'a [u64],
    top: usize,
    /// The sum of the two indices of any cell of the first recorded step.
    first: usize,
    shape: Shape,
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
        let (vector, lane) = self.shape.place(ocr - self.top);
        let step = ocr + transcript - self.first;
        self.words[(step * self.shape.depth + vector) * self.per_vector + flag as usize] >> lane & 1 != 0
    }
}
