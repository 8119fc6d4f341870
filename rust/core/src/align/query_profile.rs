//! The kernel's input at each step of a strip: the transcript's symbols or, with a substitution table, a
//! query profile (the score of each OCR symbol against each column).

use std::ops::Range;

use super::buffer::{aligned_room, room};
use super::kernel::{LaneLayout, Profiles, RUN, Scores, run_at};
use super::lane::{BLOCK_BYTES, Lane, MAX_DEPTH, MAX_LANES, Vectors};
use super::matrix::Matrix;
use super::symbols::Numbering;
use super::table::Table;

/// In lanes: how far beyond a profile a row reads while outside its columns. The values read are unused.
const SLACK: usize = MAX_DEPTH * MAX_LANES;

/// Some steps of a strip.
pub(super) struct StripSteps {
    /// `top` is the row above the strip's first row, and `wall` the column before its first column.
    pub top: usize,
    pub wall: usize,
    pub rows: usize,
    pub columns: usize,
    pub steps: Range<usize>,
    /// Whether the steps' traceback flags are kept.
    pub record: bool,
}

#[derive(Default)]
pub(super) struct QueryProfile<T: Lane> {
    numbering: Numbering,
    ocr: Vectors<T>,
    transcript: Vec<T>,
    profiles: Vec<T>,
    scores: Vec<Vectors<T>>,
}

impl<T: Lane> QueryProfile<T> {
    /// Begins a strip. Returns the lane values that stand for the strip's OCR symbols.
    #[inline]
    pub fn start(&mut self, matrix: &Matrix<T>, ocr: &[u32]) -> &Vectors<T> {
        if !matrix.all_fit || matrix.setup.table.is_some() {
            self.numbering.renumber(ocr);
        }
        self.numbering.write(ocr, matrix.all_fit, &mut self.ocr);
        &self.ocr
    }

    /// Calls `run` with parts of the steps, and the symbols that enter at them.
    #[inline]
    pub fn compare(
        &mut self,
        matrix: &Matrix<T>,
        strip_steps: StripSteps,
        mut run: impl FnMut(Range<usize>, Scores<T>),
    ) {
        self.load(matrix, &strip_steps, 0);
        let StripSteps { rows, columns, steps, record, .. } = strip_steps;
        let mut from = steps.start;
        // Without flags, the kernel is faster over the steps at which every row is inside its columns.
        let cuts = if !record && rows == matrix.setup.layout.rows() && columns > rows {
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
        matrix: &Matrix<T>,
        table: &Table,
        strip_steps: StripSteps,
        mut run: impl FnMut(Range<usize>, Scores<T>),
    ) {
        let (setup, steps) = (matrix.setup, &strip_steps.steps);
        let LaneLayout { lanes, depth } = setup.layout;
        // Lower rows are still at earlier columns.
        let columns = self.load(matrix, &strip_steps, strip_steps.rows - 1);
        let length = columns.len().max(1).next_multiple_of(lanes);
        self.profile(matrix, table, columns.start, length);

        let lead = strip_steps.wall + steps.start - columns.start;
        let profiles = aligned_room(&mut self.profiles, profiles_length(&self.numbering, length));
        let mut runs = [run_at(profiles, 0); MAX_LANES * MAX_DEPTH];
        for (row, &symbol) in
            matrix.ocr[strip_steps.top..strip_steps.top + strip_steps.rows].iter().enumerate()
        {
            let (vector, lane) = setup.layout.place(row);
            let start = SLACK + usize::from(self.numbering.number(symbol) - 1) * length;
            runs[vector * lanes + lane] = run_at(profiles, start + lead - row);
        }
        for from in steps.clone().step_by(MAX_LANES) {
            let part = from..steps.end.min(from + MAX_LANES);
            let scores = room(&mut self.scores, part.len().next_multiple_of(BLOCK_BYTES));
            setup.kernel.transpose(&runs[..lanes * depth], from - steps.start, 0, scores);
            run(part, Scores::Given(scores));
        }
    }

    /// Writes the lane values of the columns that enter at the steps, and of `behind` more columns before
    /// them. Returns the columns' range in the transcript.
    #[inline]
    fn load(&mut self, matrix: &Matrix<T>, strip_steps: &StripSteps, behind: usize) -> Range<usize> {
        let StripSteps { wall, columns, steps, .. } = strip_steps;
        let place = wall + steps.start.saturating_sub(behind).min(*columns)..wall + steps.end.min(*columns);
        let lanes = room(&mut self.transcript, steps.len() + behind + MAX_LANES);
        self.numbering.write(&matrix.transcript[place.clone()], matrix.all_fit, lanes);
        place
    }

    /// Scores each distinct OCR symbol against the `length` loaded columns, which start at `first`.
    fn profile(&mut self, matrix: &Matrix<T>, table: &Table, first: usize, length: usize) {
        let (ocr, mut ocr_lanes) = (self.numbering.symbols(), Vectors::<T>::default());
        self.numbering.write(ocr, matrix.all_fit, &mut ocr_lanes);
        let [blocks, indices] = matrix.located.each_ref().map(|lanes| &lanes[first..]);
        let scores = &mut aligned_room(&mut self.profiles, profiles_length(&self.numbering, length))[SLACK..];
        let columns = [&self.transcript[..], blocks, indices];
        matrix.setup.kernel.score(
            &matrix.setup.costs,
            Profiles { table, ocr, ocr_lanes: &ocr_lanes, columns, length, scores },
        );
    }
}

fn profiles_length(numbering: &Numbering, length: usize) -> usize {
    numbering.symbols().len() * length + 2 * SLACK + RUN
}
