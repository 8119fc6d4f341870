//! The chance that a region shows its word: that it is in the word's place, and that the page has no other
//! word there.
//!
//! [`location`], [`anchors`] and [`variants`] measure the terms of two logistic models, and [`weights`] names
//! and weighs them. [`near_miss`] deals with a transcript that only shares phrases with the page.

mod anchors;
mod location;
mod near_miss;
#[cfg(test)]
mod tests;
mod variants;
mod weights;

pub use self::near_miss::{is_near_miss, keep_shared_phrases};
pub use self::weights::{Location, Variant};

use self::weights::WEIGHTS;
use super::Placed;
use super::line_alignment::LineAlignment;
use super::pieces::Piece;
use crate::page::ink::gaps::InkGap;
use crate::page::locate::excerpt::Excerpt;
use crate::page::matching::model::PageScoring;
use crate::text::stream::Stream;

/// What is known of one piece.
#[derive(Debug, Clone, Copy, Default)]
pub struct Terms {
    pub location: Location,
    /// None if the OCR read the piece's word as the transcript has it, or no letter of it.
    pub variant: Option<Variant>,
}

impl Piece {
    /// A key that sorts pieces in the order of the text.
    fn in_text(&self) -> (usize, usize, usize) {
        (self.transcript, self.occurrence, self.part.start)
    }
}

/// The cap on the misfit: a higher value says nothing new.
const MOST_MISFIT: f32 = 1.5;
/// A side with a greater share of agreeing columns holds a piece in place. A line's end always does.
const HOLDING_SHARE: f32 = 0.4;
/// The cap on the confidence on a line of which nothing was read: any text of that length might stand there.
const MOST_UNREAD: f32 = 0.75;
/// The share of variants that is expected of a page, and how many of the page's own words that counts as.
const USUAL_VARIANTS: f32 = 0.01;
const PRIOR_WORDS: f32 = 200.0;
/// Rounds of expectation-maximisation for the page's share of variants.
const PRIOR_ROUNDS: usize = 8;

fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

impl Terms {
    /// The terms of each piece, but for its misfit, which is known only when the piece is placed.
    pub fn measure(
        pieces: &[Piece],
        aligned_lines: &[(usize, LineAlignment)],
        excerpt: &Excerpt,
        ocr: &Stream,
        scoring: &PageScoring,
    ) -> Vec<Self> {
        let (mut terms, mut columns) = (vec![Self::default(); pieces.len()], vec![&[][..]; pieces.len()]);
        let explained = location::explained(aligned_lines, ocr, scoring);
        let mut whole = columns.clone();
        for (_, aligned) in aligned_lines {
            variants::read_words(aligned).for_each(|(piece, own)| whole[piece] = own);
            for (piece, own, location) in location::of_line(aligned) {
                (terms[piece].location, columns[piece]) = (Location { page: explained, ..location }, own);
            }
        }
        let mut order: Vec<usize> = (0..pieces.len()).collect();
        order.sort_by_key(|&at| pieces[at].in_text());
        let ties = anchors::count(pieces, &order, &columns, excerpt, ocr);
        let variants = variants::weigh(pieces, &order, &whole);
        for ((terms, ties), variant) in terms.iter_mut().zip(ties).zip(variants) {
            let location = terms.location.tied(ties);
            let Location { weaker_side, flush, .. } = location;
            let variant = variant.map(|variant| Variant { weaker_side, flush, ..variant });
            *terms = Self { location, variant };
        }
        terms
    }

    /// `misfit` is |ln(length / expected length)|, and `gaps` are the region's edges in the ink.
    pub fn placed(self, misfit: f32, gaps: Option<&[InkGap]>) -> Self {
        let misfit = misfit.min(MOST_MISFIT);
        let cut =
            gaps.map_or(0.5, |gaps| gaps.iter().filter(|gap| gap.start == gap.end).count() as f32 / 2.0);
        Self {
            location: Location { misfit, cut, ..self.location },
            variant: self.variant.map(|variant| Variant { misfit, ..variant }),
        }
    }

    /// Whether the OCR agrees on both sides of the piece, which holds it in place however odd it looks.
    pub fn is_enclosed(&self) -> bool {
        self.location.weaker_side > HOLDING_SHARE
    }

    /// The chance that the region is in the word's place.
    pub fn in_place(&self) -> f32 {
        let most = if self.location.line > 0.0 { 1.0 } else { MOST_UNREAD };
        logistic(self.location.dot(&WEIGHTS.location)).min(most)
    }
}

/// The chance of a variant for each log likelihood ratio, on a page of `words` words whose others are none.
fn variant_chances(ratios: &[f32], words: usize) -> Vec<f32> {
    let chances = |share: f32| {
        let prior = (share / (1.0 - share)).ln();
        ratios.iter().map(move |ratio| logistic(prior + ratio))
    };
    let update = |share, _| {
        (chances(share).sum::<f32>() + USUAL_VARIANTS * PRIOR_WORDS) / (words as f32 + PRIOR_WORDS)
    };
    chances((0..PRIOR_ROUNDS).fold(USUAL_VARIANTS, update)).collect()
}

/// Lowers each piece's confidence by the chance that the page has another word there, and marks the pieces for
/// which that is more likely than not.
pub fn mark_variants(placed: &mut [Option<Placed>]) {
    let ratio = |placed: &Placed| Some(placed.terms.variant?.dot(&WEIGHTS.variant));
    let ratios: Vec<f32> = placed.iter().flatten().filter_map(ratio).collect();
    let chances = variant_chances(&ratios, placed.iter().flatten().count());
    let differing = placed.iter_mut().flatten().filter(|placed| placed.terms.variant.is_some());
    for (placed, chance) in differing.zip(chances) {
        placed.confidence *= 1.0 - chance;
        placed.variant = chance > 0.5;
    }
}
