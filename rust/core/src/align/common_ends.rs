//! Equal symbols at the start and the end of two texts. Where matches are best, a global alignment loses
//! nothing by pairing them, so only what is between them needs a search.

use fearless_simd::{Fallback, dispatch};

use super::agreement::{common_end, common_start};
use super::{Op, SimdLevel};

#[derive(Clone, Copy)]
pub(super) struct CommonEnds {
    before: usize,
    after: usize,
}

impl CommonEnds {
    /// Symbols that could count for either end go to the suffix, as the oracle walks back from there.
    #[inline]
    pub fn new(level: SimdLevel, one: &[u32], other: &[u32]) -> Self {
        dispatch!(level.level, simd => {
            let after = common_end(simd, one, other);
            Self { before: common_start(simd, &one[..one.len() - after], &other[..other.len() - after]), after }
        })
    }

    /// The length of the common prefix plus the common suffix.
    pub fn len(self) -> usize {
        self.before + self.after
    }

    #[inline]
    pub fn inside(self, text: &[u32]) -> &[u32] {
        &text[self.before..text.len() - self.after]
    }

    /// Turns the oracle's runs for the insides of two texts into its runs for the whole.
    #[inline]
    pub fn put_back(self, transcript: &[u32], ocr: &[u32], runs: &mut Vec<(Op, u32)>) {
        // The insides start with different symbols and end with them, so neither end of the runs is a match.
        if self.after > 0 {
            runs.push((Op::Match, self.after as u32));
        }
        if self.before == 0 {
            return;
        }
        // The oracle prefers a match to a gap, so a gap at the start moves left past symbols that repeat.
        let ends = match runs[0] {
            (Op::Delete, length) => Some((self.before + length as usize, self.before)),
            (Op::Insert, length) => Some((self.before, self.before + length as usize)),
            _ => None,
        };
        let passed =
            ends.map_or(0, |(column, row)| common_end(Fallback::new(), &transcript[..column], &ocr[..row]));
        match runs.get_mut(1) {
            _ if passed == 0 => {}
            Some((Op::Match, length)) => *length += passed as u32,
            _ => runs.insert(1, (Op::Match, passed as u32)),
        }
        if passed < self.before {
            runs.insert(0, (Op::Match, (self.before - passed) as u32));
        }
    }
}
