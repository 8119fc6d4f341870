//! Banding: which cells a pass computes.
//!
//! A cell is *alive* if its score, plus the most that the rest of the texts could add, reaches a score that
//! some alignment is known to have. Every cell of every optimal path is alive, so a pass that computes all
//! living cells is exact, ties included. The known score comes from an earlier pass along a narrow corridor.

use super::corridor::Corridor;
use super::end::End;
use super::kernel_setup::KernelSetup;
use super::lane::Lane;
use super::row::RowSpan;

pub(super) struct Band<'a> {
    /// The corner of the matrix where the pass ends.
    pub rows: usize,
    pub columns: usize,
    kind: Kind<'a>,
}

enum Kind<'a> {
    Corridor(&'a Corridor),
    Alive(Bound),
}

/// The most that can be added from a cell with `rows` and `columns` to go is
/// `min(rows, columns) * per_pair - rows * per_row - columns * per_column`.
#[derive(Clone, Copy)]
struct Bound {
    known: i64,
    per_pair: i64,
    per_row: i64,
    per_column: i64,
    /// The cost of extending a deletion, which `RowSpan::peak` leaves out.
    extension: i64,
}

impl<'a> Band<'a> {
    pub fn along(corridor: &'a Corridor, rows: usize, columns: usize) -> Self {
        Self { rows, columns, kind: Kind::Corridor(corridor) }
    }

    /// All paths that score at least `corner.score`, and end where the mode allows.
    pub fn at_least<T: Lane>(setup: &KernelSetup<T>, corner: End) -> Self {
        Self::alive(setup, corner, setup.free_transcript())
    }

    /// All paths that score at least `corner.score`, and end in the corner itself.
    pub fn towards<T: Lane>(setup: &KernelSetup<T>, corner: End) -> Self {
        Self::alive(setup, corner, false)
    }

    fn alive<T: Lane>(setup: &KernelSetup<T>, corner: End, free_columns: bool) -> Self {
        // Rows are free also where only the start is: a later start is then alive only if the cell above it is.
        let per_row = if setup.free_ocr() { 0 } else { setup.insert.extension };
        let extension = setup.delete.extension;
        let per_column = if free_columns { 0 } else { extension };
        let per_pair = setup.best_pair + per_row + per_column;
        let bound = Bound { known: corner.score, per_pair, per_row, per_column, extension };
        Self { rows: corner.row, columns: corner.column, kind: Kind::Alive(bound) }
    }

    /// A test of whether to keep the columns `first..=last` of `row`, whose `RowSpan::peak` is `peak`.
    #[inline(always)]
    pub fn keeper(&self, row: usize) -> impl Fn(usize, usize, i64) -> bool {
        let within = match self.kind {
            Kind::Corridor(corridor) => corridor.columns(row),
            Kind::Alive(_) => 0..=0,
        };
        move |first, last, peak| match &self.kind {
            Kind::Corridor(_) => last >= *within.start() && first <= *within.end(),
            Kind::Alive(bound) => self.is_alive(bound, row, first, peak),
        }
    }

    /// Whether a cell is alive. For a given `peak`, true up to some column and false from there on.
    #[inline(always)]
    fn is_alive(&self, bound: &Bound, row: usize, column: usize, peak: i64) -> bool {
        let (rows, columns) = ((self.rows - row) as i64, (self.columns - column) as i64);
        let rest = rows.min(columns) * bound.per_pair - rows * bound.per_row - columns * bound.per_column;
        peak - column as i64 * bound.extension + rest >= bound.known
    }

    /// The last column that the strip from the trimmed row `top` down to row `bottom` must compute.
    pub fn reach<T: Lane>(&self, setup: &KernelSetup<T>, top: &RowSpan, bottom: usize) -> usize {
        match &self.kind {
            Kind::Corridor(corridor) => (*corridor.columns(bottom).end()).clamp(top.end(), self.columns),
            Kind::Alive(bound) => {
                // At best each row is a perfect pair. The bound on higher rows is then no better.
                let peak = top.peak + (bottom - top.row) as i64 * (setup.best_pair + bound.extension);
                let (mut alive, mut dead) = (top.end(), self.columns + 1);
                while dead - alive > 1 {
                    let middle = alive.midpoint(dead);
                    if self.is_alive(bound, bottom, middle, peak) { alive = middle } else { dead = middle }
                }
                alive
            }
        }
    }

    /// About how many columns of a row are inside, on average.
    pub fn typical_width(&self) -> usize {
        match &self.kind {
            Kind::Corridor(_) => 0,
            Kind::Alive(bound) => {
                let (rows, columns) = (self.rows as i64, self.columns as i64);
                let perfect =
                    rows.min(columns) * bound.per_pair - rows * bound.per_row - columns * bound.per_column;
                let slack = (perfect - bound.known) / bound.per_pair.max(1);
                (slack + (rows - columns).abs() / 2).clamp(0, columns) as usize
            }
        }
    }
}
