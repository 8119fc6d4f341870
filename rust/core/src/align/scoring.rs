//! What each column of an alignment is worth.

use rustc_hash::FxHashMap;

use super::Error;

/// The largest size of any one score. Sums of a few of them then fit 32-bit lanes with room to spare.
pub const MAX_SCORE: i32 = 1_000_000;

/// A gap of `k` symbols scores `open + (k - 1) * extend`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Gap {
    pub open: i32,
    pub extend: i32,
}

impl Gap {
    /// The score of a gap of `length` symbols; 0 for none.
    pub fn score(self, length: usize) -> i64 {
        match length {
            0 => 0,
            _ => i64::from(self.open) + (length as i64 - 1) * i64::from(self.extend),
        }
    }
}

/// Checked scores, with the tables that the kernels need. Build it once and use it often.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scoring {
    matched: i32,
    mismatch: i32,
    skip_ocr: Gap,
    skip_transcript: Gap,
    substitutions: FxHashMap<(u32, u32), i32>,
}

impl Scoring {
    /// `skip_ocr` prices OCR text that the transcript lacks, and `skip_transcript` the reverse.
    /// A substitution's key is `(transcript symbol, OCR symbol)`; `(x, x)` overrides `matched`.
    pub fn new(
        matched: i32,
        mismatch: i32,
        skip_ocr: Gap,
        skip_transcript: Gap,
        substitutions: impl IntoIterator<Item = ((u32, u32), i32)>,
    ) -> Result<Self, Error> {
        let substitutions: FxHashMap<_, _> = substitutions.into_iter().collect();
        let gaps = [
            skip_ocr.open,
            skip_ocr.extend,
            skip_transcript.open,
            skip_transcript.extend,
        ];
        let mut scores = [matched, mismatch]
            .into_iter()
            .chain(gaps)
            .chain(substitutions.values().copied());
        let refuse = |message| Err(Error::Scoring(message));
        if let Some(score) = scores.find(|score| !(-MAX_SCORE..=MAX_SCORE).contains(score)) {
            return refuse(format!(
                "the score {score} is beyond the limit of ±{MAX_SCORE}"
            ));
        }
        if matched <= mismatch {
            return refuse(format!(
                "match ({matched}) must score more than mismatch ({mismatch})"
            ));
        }
        for Gap { open, extend } in [skip_ocr, skip_transcript] {
            if open > 0 || extend > 0 {
                return refuse(format!(
                    "gap scores must be 0 or negative, not open={open}, extend={extend}"
                ));
            }
            if open > extend {
                return refuse(format!(
                    "opening a gap ({open}) must cost at least as much as extending it ({extend}): \
                     open is the whole score of the gap's first symbol"
                ));
            }
        }
        Ok(Self {
            matched,
            mismatch,
            skip_ocr,
            skip_transcript,
            substitutions,
        })
    }

    pub fn matched(&self) -> i32 {
        self.matched
    }

    pub fn mismatch(&self) -> i32 {
        self.mismatch
    }

    pub fn skip_ocr(&self) -> Gap {
        self.skip_ocr
    }

    pub fn skip_transcript(&self) -> Gap {
        self.skip_transcript
    }

    /// The score of a column that holds these two symbols.
    #[inline]
    pub fn pair(&self, transcript: u32, ocr: u32) -> i32 {
        let plain = if transcript == ocr {
            self.matched
        } else {
            self.mismatch
        };
        self.substitutions
            .get(&(transcript, ocr))
            .copied()
            .unwrap_or(plain)
    }
}
