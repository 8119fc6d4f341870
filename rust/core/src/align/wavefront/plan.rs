//! How long a search may go on before the matrix would have been quicker. Times are in nanoseconds, as
//! measured with AVX-512. They bear on speed alone, and only by their ratios.

use crate::align::losses::Losses;

/// The matrix takes this long to set up...
const MATRIX_START: f32 = 120.0;

/// ...and this long for each symbol of a short line...
const LEAST_PER_SYMBOL: f32 = 6.0;

/// ...a nanosecond more with each this many symbols of length...
const SYMBOLS_PER_RISE: f32 = 14.0;

/// ...and no more than this, once it keeps to a band. All that is with the path: the score takes half.
const MOST_PER_SYMBOL: f32 = 42.0;

/// A front takes this long, besides its diagonals...
const PER_FRONT: f32 = 36.0;

/// ...each of which takes this long...
const PER_DIAGONAL: f32 = 0.18;

/// ...and this much more when it comes further, as it does about once for each error's worth of loss.
const PER_MOVE: f32 = 3.0;

/// The loss of this many errors is nearly free, since no alignment has most of the smallest losses.
const FREE_ERRORS: f32 = 1.5;

/// The share of the affordable loss that may be spent before there is any progress to show...
const CREDIT: f32 = 0.04;

/// ...and the share that progress earns. They add up to less than all, since giving up late costs double.
const EARNED: f32 = 0.9;

/// A search takes at most about this long. That bounds its memory, and spares it looking for an interruption.
const MAX_TIME: f32 = 1e7;

/// Two texts that are worth a search, and its limits.
pub(in crate::align) struct Plan<'a> {
    pub(super) transcript: &'a [u32],
    pub(super) ocr: &'a [u32],
    pub(super) losses: &'a Losses,
    pub(super) with_path: bool,
    pub(super) limit: Limit,
    /// The most diagonals that may come further plus vectors that may match, at about a nanosecond each.
    /// It stops repetitive texts, in which every diagonal matches far.
    pub(super) max_work: usize,
}

impl<'a> Plan<'a> {
    /// For texts whose `common` ends have been cut off, so that their first symbols differ.
    #[inline]
    pub fn new(
        transcript: &'a [u32],
        ocr: &'a [u32],
        losses: &'a Losses,
        common: usize,
        with_path: bool,
    ) -> Option<Self> {
        if transcript.is_empty() || ocr.is_empty() {
            return None;
        }
        let time = matrix_time(ocr.len().min(transcript.len()), with_path).min(MAX_TIME);
        let affordable = affordable_loss(losses, time);
        let per_row = EARNED * affordable / (ocr.len() + common) as f32;
        let credit = CREDIT * affordable + per_row * common as f32;
        let limit = Limit { max_loss: ((CREDIT + EARNED) * affordable) as usize, credit, per_row };
        (limit.at(0) >= losses.least).then_some(Self {
            transcript,
            ocr,
            losses,
            with_path,
            limit,
            max_work: time as usize,
        })
    }

    /// The diagonal of the last cell, unless it is too far out for `max_loss`.
    #[inline(always)]
    pub(super) fn last_diagonal_within(&self, max_loss: usize) -> Option<i32> {
        let diagonal = self.transcript.len() as i32 - self.ocr.len() as i32;
        let gap = if diagonal > 0 { self.losses.delete } else { self.losses.insert };
        (diagonal.unsigned_abs() as usize * gap.extension <= max_loss).then_some(diagonal)
    }
}

#[inline]
fn matrix_time(length: usize, with_path: bool) -> f32 {
    let length = length as f32;
    let time = MATRIX_START + length * (LEAST_PER_SYMBOL + length / SYMBOLS_PER_RISE).min(MOST_PER_SYMBOL);
    if with_path { time } else { time / 2.0 }
}

/// The loss that a search gets to in `time`.
#[inline]
fn affordable_loss(losses: &Losses, time: f32) -> f32 {
    let [delete, insert, least] =
        [losses.delete.extension, losses.insert.extension, losses.least].map(|loss| loss as f32);
    // The fronts between the two ends hold a quarter of the loss's square, divided by each extension.
    let square = (PER_DIAGONAL + PER_MOVE / least) * (0.25 / delete + 0.25 / insert);
    ((PER_FRONT * PER_FRONT + 4.0 * square * time).sqrt() - PER_FRONT) / (2.0 * square) + FREE_ERRORS * least
}

/// The highest loss that is worth trying. It rises as the search comes further, so that one that will not
/// arrive ends early.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub max_loss: usize,
    /// The loss allowed in row 0, and for each row after it.
    credit: f32,
    per_row: f32,
}

impl Limit {
    /// For a search that is sure to arrive.
    pub fn fixed(max_loss: usize) -> Self {
        Self { max_loss, credit: f32::MAX, per_row: 0.0 }
    }

    pub fn halved(self) -> Self {
        Self { max_loss: self.max_loss / 2, credit: self.credit / 2.0, per_row: self.per_row / 2.0 }
    }

    /// Once some diagonal has reached `row`.
    #[inline(always)]
    pub fn at(&self, row: usize) -> usize {
        ((self.credit + self.per_row * row as f32) as usize).min(self.max_loss)
    }
}
