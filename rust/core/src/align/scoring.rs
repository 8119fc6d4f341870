//! What each column of an alignment is worth.

use rustc_hash::FxHashMap;

use super::Error;
use super::losses::Losses;
use super::table::Table;

/// The largest size of any one score. Sums of a few of them then fit 32-bit lanes with room to spare.
pub const MAX_SCORE: i32 = 1_000_000;

/// A gap of `k` symbols scores `open + (k - 1) * extend`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Gap {
    pub open: i32,
    pub extend: i32,
}

impl Gap {
    /// Refuses a gap that gains, or that would be cheaper in pieces.
    pub fn checked(self) -> Result<Self, Error> {
        let Self { open, extend } = self;
        if open > 0 || extend > 0 {
            return Err(Error::Scoring(format!(
                "gap scores must be 0 or negative, not open={open}, extend={extend}"
            )));
        }
        if open > extend {
            return Err(Error::Scoring(format!(
                "opening a gap ({open}) must cost at least as much as extending it ({extend}): \
                 open is the whole score of the gap's first symbol"
            )));
        }
        Ok(self)
    }

    /// The score of a gap of `length` symbols; 0 for none.
    pub fn score(self, length: usize) -> i64 {
        match length {
            0 => 0,
            _ => i64::from(self.open) + (length as i64 - 1) * i64::from(self.extend),
        }
    }
}

/// Checked scores, with the tables that the kernels need. Build it once and use it often.
#[derive(Clone, Debug)]
pub struct Scoring {
    matched: i32,
    mismatch: i32,
    skip_ocr: Gap,
    skip_transcript: Gap,
    substitutions: FxHashMap<(u32, u32), i32>,
    /// The highest score of any pair, or 0 if that is higher.
    pub(super) best_pair: i32,
    /// The score at which a pair loses to the two gaps round it. The kernels raise lower scores to
    /// `useless_pair`, so that a huge penalty that forbids mismatches needs no wide lanes.
    pub(super) useless_pair: i32,
    /// The substitution table; None if no substitution changes a score.
    pub(super) table: Option<Table>,
    /// The scores as losses, for the wavefront search, which also needs `matches_are_best`. None if the
    /// scores do not suit that search.
    pub(super) losses: Option<Losses>,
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
        let gaps = [skip_ocr.open, skip_ocr.extend, skip_transcript.open, skip_transcript.extend];
        let mut scores = [matched, mismatch].into_iter().chain(gaps).chain(substitutions.values().copied());
        let refuse = |message| Err(Error::Scoring(message));
        if let Some(score) = scores.find(|score| !(-MAX_SCORE..=MAX_SCORE).contains(score)) {
            return refuse(format!("the score {score} is beyond the limit of ±{MAX_SCORE}"));
        }
        if matched <= mismatch {
            return refuse(format!("match ({matched}) must score more than mismatch ({mismatch})"));
        }
        let (skip_ocr, skip_transcript) = (skip_ocr.checked()?, skip_transcript.checked()?);
        let best_pair = substitutions.values().fold(matched.max(0), |best, &score| best.max(score));
        let useless_pair = skip_ocr.open + skip_transcript.open - 1;
        let changes = substitutions.iter().map(|(&(transcript, ocr), &score)| {
            let plain = if transcript == ocr { matched } else { mismatch };
            ((transcript, ocr), score.max(useless_pair) - plain.max(useless_pair))
        });
        let changes: Vec<_> = changes.filter(|&(_, change)| change != 0).collect();
        let table = (!changes.is_empty()).then(|| Table::new(changes));
        let gaps = [skip_transcript, skip_ocr].map(|gap| (gap.open, gap.extend));
        let losses = Losses::new(matched, mismatch.max(useless_pair), gaps);
        Ok(Self {
            matched,
            mismatch,
            skip_ocr,
            skip_transcript,
            substitutions,
            best_pair,
            useless_pair,
            table,
            losses,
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

    /// Whether pairing two equal symbols is the best pair, costs nothing, and beats leaving either out.
    pub(super) fn matches_are_best(&self) -> bool {
        let extension = self.skip_ocr.extend.max(self.skip_transcript.extend);
        self.table.is_none() && self.matched >= 0 && self.matched > extension
    }

    /// The substitutions as given, in no particular order.
    pub fn substitutions(&self) -> impl Iterator<Item = ((u32, u32), i32)> {
        self.substitutions.iter().map(|(&pair, &score)| (pair, score))
    }

    /// The score of a column that holds these two symbols.
    #[inline]
    pub fn pair(&self, transcript: u32, ocr: u32) -> i32 {
        let plain = if transcript == ocr { self.matched } else { self.mismatch };
        self.substitutions.get(&(transcript, ocr)).copied().unwrap_or(plain)
    }
}
