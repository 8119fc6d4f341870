//! Trims a matrix row to the cells that are inside a band.

use super::band::Band;
use super::kernel_setup::KernelSetup;
use super::lane::Lane;
use super::row::{BLOCK, MatrixRow};

/// Drops the cells at both ends of a finished row that are outside `band`.
pub(super) fn trim<T: Lane>(row: &mut MatrixRow<T>, setup: &KernelSetup<T>, band: &Band) {
    let end = row.span.end().min(band.columns);
    Trimmer::new(row).advance(row, setup, band, end, true);
}

/// Trims a row while the row is being computed. The row's span runs from the first to the last cell found
/// inside the band so far.
pub(super) struct Trimmer {
    /// The column reached.
    column: usize,
    /// The score at `column`.
    pub score: i64,
}

impl Trimmer {
    pub fn new<T: Lane>(row: &mut MatrixRow<T>) -> Self {
        (row.span.length, row.span.peak) = (0, i64::MIN);
        Self { column: row.span.wall, score: row.span.score }
    }

    /// Trims the cells up to column `end`, which must be computed. Unless they are the row's `last`, an
    /// incomplete block is left for later.
    pub fn advance<T: Lane>(
        &mut self,
        row: &mut MatrixRow<T>,
        setup: &KernelSetup<T>,
        band: &Band,
        end: usize,
        last: bool,
    ) {
        let MatrixRow { span, values: [firsts, seconds], skip } = row;
        let mut index = *skip + self.column - span.wall;
        let keeps = band.keeper(span.row);
        while self.column + BLOCK <= end || (last && self.column < end) {
            let count = BLOCK.min(end - self.column);
            self.score = match firsts[index..].first_chunk::<BLOCK>() {
                Some(block) if count == BLOCK => setup.score_after(self.score, block),
                _ => setup.score_after(self.score, &firsts[index..index + count]),
            };
            let before = self.column;
            (self.column, index) = (before + count, index + count);
            // A deletion leads from any cell of the block to its last, which bounds the cell's score.
            let peak = self.score + setup.delete.opening + self.column as i64 * setup.delete.extension;
            if keeps(before, self.column, peak) {
                span.length = self.column - span.wall;
                span.peak = span.peak.max(peak);
            } else if span.length == 0 {
                (span.wall, span.score, *skip) = (self.column, self.score, index);
                span.opening = firsts[index - 1].into().wrapping_sub(seconds[index - 1].into());
            }
        }
    }
}
