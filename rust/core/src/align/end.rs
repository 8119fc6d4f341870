//! Where an alignment ends.

use std::cmp::Reverse;

use super::Mode;
use super::kernel_setup::KernelSetup;
use super::lane::Lane;

#[derive(Clone, Copy)]
pub(super) struct End {
    pub score: i64,
    /// The number of OCR symbols before the end.
    pub row: usize,
    /// The number of transcript symbols before the end.
    pub column: usize,
}

impl End {
    /// Worse than any real end, and safe to add scores to.
    pub const NONE: Self = Self { score: i64::MIN / 2, row: 0, column: 0 };

    /// Better than any real end, for passes that look for none.
    pub const BEST: Self = Self { score: i64::MAX, row: 0, column: 0 };

    /// The end that is allowed in row 0, before any cell is computed.
    pub fn empty(mode: Mode, columns: usize) -> Self {
        match mode {
            Mode::Global | Mode::Infix => Self::NONE,
            Mode::Overlap => Self { score: 0, row: 0, column: columns },
            Mode::Local => Self { score: 0, row: 0, column: 0 },
        }
    }

    /// Keeps the higher score, and of equal ones the first in the OCR, then in the transcript.
    #[inline]
    pub fn consider(&mut self, other: Self) {
        let rank = |end: &Self| (end.score, Reverse((end.row, end.column)));
        if rank(&other) > rank(self) {
            *self = other;
        }
    }

    /// Considers what the mode allows of the last row, given as the differences after the cell `first`.
    /// Returns the score of the last cell.
    #[inline]
    pub fn consider_row<T: Lane>(
        &mut self,
        setup: &KernelSetup<T>,
        first: Self,
        differences: impl ExactSizeIterator<Item = T>,
    ) -> i64 {
        let (mut best, mut last) = (first, first);
        if setup.free_transcript() {
            for difference in differences {
                last.score += difference.into() - setup.delete.extension;
                last.column += 1;
                if last.score > best.score {
                    best = last;
                }
            }
        } else {
            last.column += differences.len();
            last.score -= differences.len() as i64 * setup.delete.extension;
            last.score += differences.map(Into::into).sum::<i64>();
            best = last;
        }
        self.consider(best);
        last.score
    }

    /// Considers the cell `last` of the last column, and those above it, given as differences going up.
    pub fn consider_column<T: Lane>(
        &mut self,
        setup: &KernelSetup<T>,
        mut last: Self,
        differences: impl Iterator<Item = T>,
    ) {
        for difference in differences {
            self.consider(last);
            last.score -= difference.into() - setup.insert.extension;
            last.row -= 1;
        }
    }
}
