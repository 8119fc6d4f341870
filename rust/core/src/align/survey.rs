//! Finding which cells of a row are inside a band.

use super::band::Band;
use super::lane::Lane;
use super::model::Model;
use super::row::{BLOCK, Row};

/// Drops the cells at both ends of a finished row that are outside `band`.
pub(super) fn trim<T: Lane>(row: &mut Row<T>, model: &Model<T>, band: &Band) {
    let end = row.span.end().min(band.columns);
    Survey::new(row).advance(row, model, band, end, true);
}

/// Goes along a row while it is being computed. The row's span runs from the first to the last cell that
/// has been found inside the band.
pub(super) struct Survey {
    /// The column reached.
    column: usize,
    /// The score there.
    pub score: i64,
}

impl Survey {
    pub fn new<T: Lane>(row: &mut Row<T>) -> Self {
        (row.span.length, row.span.peak) = (0, i64::MIN);
        Self { column: row.span.wall, score: row.span.score }
    }

    /// The cells up to column `end` are ready. Unless they are the `last`, a part of a block is left for later.
    pub fn advance<T: Lane>(
        &mut self,
        row: &mut Row<T>,
        model: &Model<T>,
        band: &Band,
        end: usize,
        last: bool,
    ) {
        let Row { span, values: [firsts, seconds], skip } = row;
        let mut index = *skip + self.column - span.wall;
        let keeps = band.keeper(span.row);
        while self.column + BLOCK <= end || (last && self.column < end) {
            let count = BLOCK.min(end - self.column);
            self.score = match firsts[index..].first_chunk::<BLOCK>() {
                Some(block) if count == BLOCK => model.score_after(self.score, block),
                _ => model.score_after(self.score, &firsts[index..index + count]),
            };
            let before = self.column;
            (self.column, index) = (before + count, index + count);
            // A deletion leads from any cell of the block to its last, which bounds the cell's score.
            let peak = self.score + model.delete.opening + self.column as i64 * model.delete.extension;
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
