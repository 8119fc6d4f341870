//! A part of one matrix row: all that a strip needs of the strips above it.

use super::buffer::room;
use super::kernel_setup::KernelSetup;
use super::lane::{Lane, MAX_LANES};

/// Rows are trimmed in blocks of `BLOCK` cells, which is cheap and wastes half a block at each end.
pub(super) const BLOCK: usize = 32;

/// Which cells of which row a [`MatrixRow`] holds, and the scores at their left edge.
#[derive(Clone, Copy, Default)]
pub(super) struct RowSpan {
    pub row: usize,
    /// The column before the span's first cell. No path of interest touches the wall, unless the wall is
    /// column 0.
    pub wall: usize,
    pub length: usize,
    /// The score at the wall.
    pub score: i64,
    /// The cost of starting down the wall, which is less than a gap's opening if a gap is already open there.
    pub opening: i64,
    /// An upper bound over the span's cells on score + column * the cost of extending a deletion.
    pub peak: i64,
}

impl RowSpan {
    /// The column of the last cell.
    pub fn end(&self) -> usize {
        self.wall + self.length
    }
}

#[derive(Default)]
pub(super) struct MatrixRow<T> {
    pub span: RowSpan,
    /// The two values that each cell hands down. The buffers only grow, so that they are cleared only once.
    pub values: [Vec<T>; 2],
    /// The index of the first cell in `values`.
    pub skip: usize,
}

impl<T: Lane> MatrixRow<T> {
    /// Starts a new row with no cells, whose first will be at index `skip`.
    pub fn reset(&mut self, span: RowSpan, skip: usize) {
        (self.span, self.skip) = (RowSpan { length: 0, ..span }, skip);
    }

    /// Resets to row 0 of the matrix, up to column `end`.
    pub fn reset_to_top(&mut self, setup: &KernelSetup<T>, end: usize) {
        self.reset(RowSpan { opening: setup.insert.opening, ..RowSpan::default() }, 0);
        self.extend(setup.row_edge(setup.free_transcript()), end);
    }

    /// Adds cells up to column `end`: one like `first`, and the rest like `others`.
    pub fn extend(&mut self, [first, others]: [[T; 2]; 2], end: usize) {
        let (from, count) = (self.skip + self.span.length, end.saturating_sub(self.span.end()));
        for (value, cells) in self.buffers(from, count).into_iter().enumerate() {
            cells[..count].fill(others[value]);
            cells[0] = first[value];
        }
        self.span.length += count;
    }

    /// The buffers from index `from` on, at least `count` elements and a vector long.
    pub fn buffers(&mut self, from: usize, count: usize) -> [&mut [T]; 2] {
        self.values.each_mut().map(|values| {
            room(values, from + count + MAX_LANES);
            &mut values[from..]
        })
    }

    /// The cells after the first `from`, with whatever follows them, for `count` steps of a kernel.
    pub fn cells_from(&mut self, from: usize, count: usize) -> [&[T]; 2] {
        self.buffers(self.skip + from, count).map(|cells| &*cells)
    }

    pub fn cells(&self) -> [&[T]; 2] {
        self.values.each_ref().map(|values| &values[self.skip..self.skip + self.span.length])
    }

    /// The score at a column within the span.
    pub fn score_at(&self, setup: &KernelSetup<T>, column: usize) -> i64 {
        let cells = &self.cells()[0][..column - self.span.wall];
        cells.chunks(BLOCK).fold(self.span.score, |score, block| setup.score_after(score, block))
    }

    /// A copy with the same span, but only the cells after the first `from`.
    pub fn tail(&self, from: usize) -> Self {
        Self { span: self.span, values: self.cells().map(|cells| cells[from..].to_vec()), skip: 0 }
    }

    /// Appends a `tail` of the same matrix row, which must start where the cells held so far end.
    pub fn append(&mut self, tail: &Self) {
        let count = tail.values[0].len();
        for (cells, new) in self.buffers(self.skip + self.span.length, count).into_iter().zip(&tail.values) {
            cells[..count].copy_from_slice(new);
        }
        self.span = tail.span;
    }

    pub fn capacity(&self) -> usize {
        self.values[0].capacity()
    }
}
