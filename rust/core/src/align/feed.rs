//! What the kernel is given at each step of a strip: the transcript's symbols, or with a table their scores.

use std::ops::Range;

use super::buffer::{aligned_room, room};
use super::grid::Grid;
use super::kernel::{Profiles, RUN, Scores, Shape, run_at};
use super::lane::{BLOCK_BYTES, Lane, MAX_DEPTH, MAX_LANES, Vectors};
use super::symbols::Numbering;
use super::table::Table;

/// Rows that are outside their columns read up to this far from a profile. What they find is unused.
const SLACK: usize = MAX_DEPTH * MAX_LANES;

/// Some steps of a strip.
pub(super) struct Window {
    /// The row above the strip's first, and the column before its first.
    pub top: usize,
    pub wall: usize,
    pub rows: usize,
    pub columns: usize,
    pub steps: Range<usize>,
    /// Whether their flags are kept.
    pub record: bool,
}

#[derive(Default)]
pub(super) struct Feed<T: Lane> {
    numbering: Numbering,
    ocr: Vectors<T>,
    transcript: Vec<T>,
    profiles: Vec<T>,
    scores: Vec<Vectors<T>>,
}

impl<T: Lane> Feed<T> {
    /// Begins a strip. Returns what stands for its OCR symbols in the lanes.
    #[inline]
    pub fn start(&mut self, grid: &Grid<T>, ocr: &[u32]) -> &Vectors<T> {
        if !grid.all_fit || grid.model.table.is_some() {
            self.numbering.renumber(ocr);
        }
        self.numbering.write(ocr, grid.all_fit, &mut self.ocr);
        &self.ocr
    }

    /// Calls `run` with parts of the steps, and the symbols that enter at them.
    #[inline]
    pub fn compare(&mut self, grid: &Grid<T>, window: Window, mut run: impl FnMut(Range<usize>, Scores<T>)) {
        self.load(grid, &window, 0);
        let Window { rows, columns, steps, record, .. } = window;
        let mut from = steps.start;
        // Unless it records, the kernel is faster where every row is at one of its columns.
        let cuts = if !record && rows == grid.model.shape.rows() && columns > rows {
            [rows - 1, columns]
        } else {
            [0; 2]
        };
        for to in cuts.into_iter().chain([steps.end]).map(|to| to.min(steps.end)) {
            if to > from {
                run(from..to, Scores::Compare(&self.transcript[from - steps.start..]));
                from = to;
            }
        }
    }

    /// Calls `run` with parts of the steps, and the scores of all rows at them.
    pub fn look_up(
        &mut self,
        grid: &Grid<T>,
        table: &Table,
        window: Window,
        mut run: impl FnMut(Range<usize>, Scores<T>),
    ) {
        let (model, steps) = (grid.model, &window.steps);
        let Shape { lanes, depth } = model.shape;
        // Lower rows are still at earlier columns.
        let columns = self.load(grid, &window, window.rows - 1);
        let length = columns.len().max(1).next_multiple_of(lanes);
        self.profile(grid, table, columns.start, length);

        let lead = window.wall + steps.start - columns.start;
        let profiles = aligned_room(&mut self.profiles, profiles_length(&self.numbering, length));
        let mut runs = [run_at(profiles, 0); MAX_LANES * MAX_DEPTH];
        for (row, &symbol) in grid.ocr[window.top..window.top + window.rows].iter().enumerate() {
            let (vector, lane) = model.shape.place(row);
            let start = SLACK + usize::from(self.numbering.number(symbol) - 1) * length;
            runs[vector * lanes + lane] = run_at(profiles, start + lead - row);
        }
        for from in steps.clone().step_by(MAX_LANES) {
            let part = from..steps.end.min(from + MAX_LANES);
            let scores = room(&mut self.scores, part.len().next_multiple_of(BLOCK_BYTES));
            model.kernel.transpose(&runs[..lanes * depth], from - steps.start, 0, scores);
            run(part, Scores::Given(scores));
        }
    }

    /// Writes the lanes of the columns that enter at the steps, and of `behind` more before them. Returns
    /// their place in the transcript.
    #[inline]
    fn load(&mut self, grid: &Grid<T>, window: &Window, behind: usize) -> Range<usize> {
        let Window { wall, columns, steps, .. } = window;
        let place = wall + steps.start.saturating_sub(behind).min(*columns)..wall + steps.end.min(*columns);
        let lanes = room(&mut self.transcript, steps.len() + behind + MAX_LANES);
        self.numbering.write(&grid.transcript[place.clone()], grid.all_fit, lanes);
        place
    }

    /// Scores each distinct OCR symbol against the `length` loaded columns, which start at `first`.
    fn profile(&mut self, grid: &Grid<T>, table: &Table, first: usize, length: usize) {
        let (ocr, mut ocr_lanes) = (self.numbering.symbols(), Vectors::<T>::default());
        self.numbering.write(ocr, grid.all_fit, &mut ocr_lanes);
        let [blocks, indices] = grid.located.each_ref().map(|lanes| &lanes[first..]);
        let scores = &mut aligned_room(&mut self.profiles, profiles_length(&self.numbering, length))[SLACK..];
        let columns = [&self.transcript[..], blocks, indices];
        grid.model.kernel.score(
            &grid.model.costs,
            Profiles { table, ocr, ocr_lanes: &ocr_lanes, columns, length, scores },
        );
    }
}

fn profiles_length(numbering: &Numbering, length: usize) -> usize {
    numbering.symbols().len() * length + 2 * SLACK + RUN
}
