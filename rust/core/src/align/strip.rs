//! One strip of rows: feeds the kernel its symbols or scores, and reads its flags.

use std::ops::Range;

use super::end::End;
use super::kernel::{
    Flag, Front, Lane, MAX_DEPTH, MAX_LANES, Profiles, RUN, Scores, Shape, Steps, Vectors, flag_count, run_at,
};
use super::model::Model;
use super::path::Flags;
use super::row::{Row, Span};
use super::symbols::{Numbering, all_fit};
use super::table::{BLOCK_BYTES, Table};
use super::workspace::{aligned_room, room};

/// Two texts to align. OCR symbols are rows and transcript symbols are columns.
pub(super) struct Grid<'a, T: Lane> {
    pub model: &'a Model<'a, T>,
    pub transcript: &'a [u32],
    pub ocr: &'a [u32],
    /// The lanes can hold the symbols as they are.
    all_fit: bool,
    /// What `Table::locate` says of the transcript, if there is a table.
    located: [Vec<T>; 2],
}

impl<'a, T: Lane> Grid<'a, T> {
    #[inline]
    pub fn new(model: &'a Model<'a, T>, transcript: &'a [u32], ocr: &'a [u32]) -> Self {
        let mut located = [Vec::new(), Vec::new()];
        if let Some(table) = model.table {
            let [blocks, indices] = located.each_mut().map(|lanes| room(lanes, transcript.len() + MAX_LANES));
            table.locate(transcript, blocks, indices);
        }
        Self { model, transcript, ocr, all_fit: all_fit::<T>(ocr) && all_fit::<T>(transcript), located }
    }
}

#[derive(Default)]
pub(super) struct StripBuffers<T: Lane> {
    pub front: Front<T>,
    numbering: Numbering,
    ocr: Vectors<T>,
    transcript: Vec<T>,
    profiles: Vec<T>,
    scores: Vec<Vectors<T>>,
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
        if !grid.all_fit || model.table.is_some() {
            buffers.numbering.renumber(ocr);
        }
        buffers.numbering.write(ocr, grid.all_fit, &mut buffers.ocr);
        let left = model.column_edge(top.wall == 0 && model.free_ocr(), top.opening);
        model.kernel.start(&mut buffers.front, &buffers.ocr, left);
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
        let (Grid { model, transcript, all_fit, .. }, buffers) = (self.grid, &mut *self.buffers);
        let words = if record { model.shape.depth * flag_count(model.local()) } else { 0 };
        let flags = room(&mut buffers.flags, steps.len() * words);
        let mut run = |part: Range<usize>, scores: Scores<T>| {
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
        // Comparing needs only the columns that enter. Profiles also need those that lower rows are still at.
        let behind = if model.table.is_some() { self.rows - 1 } else { 0 };
        let first = steps.start.saturating_sub(behind).min(self.columns);
        let columns = self.wall + first..self.wall + steps.end.min(self.columns);
        let symbols = room(&mut buffers.transcript, steps.len() + behind + MAX_LANES);
        buffers.numbering.write(&transcript[columns.clone()], *all_fit, symbols);

        let Some(table) = model.table else {
            // The kernel is faster where every row is at one of its columns.
            let mut from = steps.start;
            for to in [self.rows - 1, self.columns].map(|to| to.min(steps.end)) {
                if to > from && !record && self.rows == model.shape.rows() && self.columns > self.rows {
                    run(from..to, Scores::Compare(&symbols[from - steps.start..]));
                    from = to;
                }
            }
            if from < steps.end {
                run(from..steps.end, Scores::Compare(&symbols[from - steps.start..]));
            }
            return;
        };
        let ocr = &self.grid.ocr[self.top..self.top + self.rows];
        let Shape { lanes, depth } = model.shape;
        let runs = profile(
            self.grid,
            table,
            &buffers.numbering,
            ocr,
            symbols,
            columns,
            steps.start - first,
            &mut buffers.profiles,
        );
        for from in steps.clone().step_by(MAX_LANES) {
            let part = from..steps.end.min(from + MAX_LANES);
            let scores = room(&mut buffers.scores, part.len().next_multiple_of(BLOCK_BYTES));
            model.kernel.transpose(&runs[..lanes * depth], from - steps.start, 0, scores);
            run(part, Scores::Given(scores));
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

/// Scores each distinct symbol of `ocr` against `columns`, whose lanes are `symbols`. Returns each lane's
/// scores from the step at which the first row is `lead` columns into them.
#[allow(clippy::too_many_arguments)]
fn profile<'s, T: Lane>(
    grid: &Grid<T>,
    table: &Table,
    numbering: &Numbering,
    ocr: &[u32],
    symbols: &[T],
    columns: Range<usize>,
    lead: usize,
    scores: &'s mut Vec<T>,
) -> [&'s [T; RUN]; MAX_LANES * MAX_DEPTH] {
    /// Rows that are outside their columns read up to this far from a profile. What they find is unused.
    const SLACK: usize = MAX_DEPTH * MAX_LANES;
    let model = grid.model;
    let length = columns.len().max(1).next_multiple_of(model.shape.lanes);
    let (distinct, mut lanes) = (numbering.symbols(), Vectors::<T>::default());
    numbering.write(distinct, grid.all_fit, &mut lanes);
    let [blocks, indices] = grid.located.each_ref().map(|lanes| &lanes[columns.start..]);
    let scores = aligned_room(scores, distinct.len() * length + 2 * SLACK + RUN);
    let profiles = Profiles {
        table,
        ocr: distinct,
        ocr_lanes: &lanes,
        columns: [symbols, blocks, indices],
        length,
        scores: &mut scores[SLACK..],
    };
    model.kernel.score(&model.costs, profiles);
    let mut runs = [run_at(scores, 0); MAX_LANES * MAX_DEPTH];
    for (row, &symbol) in ocr.iter().enumerate() {
        let (vector, lane) = model.shape.place(row);
        let start = SLACK + usize::from(numbering.number(symbol) - 1) * length;
        runs[vector * model.shape.lanes + lane] = run_at(scores, start + lead - row);
    }
    runs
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
