//! The chance that a region is on its word.

use super::line_alignment::{LineAlignment, agreement};

/// What speaks for and against one slot of a row.
pub struct Features {
    /// The share of its cells in which the OCR agrees with the transcript, and their number.
    pub agreement: f32,
    pub agreeing: usize,
    /// The same share among the cells just before and just after it; the line's ends count as half.
    sides: [f32; 2],
}

/// How many cells on each side are looked at.
const SIDE: usize = 6;

// Weights of a logistic model, rounded from a fit to pages with word truth (docs/accuracy.md).
const BASE: f32 = 1.0;
const AGREEMENT: f32 = 1.1;
const AGREEING: f32 = 0.4;
const WEAKER_SIDE: f32 = 2.1;
const STRONGER_SIDE: f32 = 0.6;
const SPAN_BITS: f32 = 0.2;
const MISFIT: f32 = -5.5;
/// Beyond these, more evidence or a worse fit says nothing new.
const MOST_SPAN_BITS: f32 = 150.0;
const MOST_MISFIT: f32 = 1.5;
/// A side with more agreement than this holds a slot in place. The end of a line does.
const HOLDING_SHARE: f32 = 0.4;

impl Features {
    pub fn new(aligned: &LineAlignment, chunk: usize) -> Self {
        let own = aligned.chunks[chunk].columns.clone();
        let sides =
            [own.start.saturating_sub(SIDE)..own.start, own.end..aligned.columns.len().min(own.end + SIDE)];
        Self {
            agreement: agreement(&aligned.columns[own.clone()]).unwrap_or(0.0),
            agreeing: aligned.columns[own].iter().filter(|column| column.agrees()).count(),
            sides: sides.map(|side| agreement(&aligned.columns[side]).unwrap_or(0.5)),
        }
    }

    /// Whether the OCR agrees on both sides of the slot, which holds it in place however odd it looks.
    pub fn is_enclosed(&self) -> bool {
        self.sides.iter().all(|&side| side > HOLDING_SHARE)
    }

    /// `bits` is the evidence for the slot's span; `misfit`, how far its length is from the
    /// expected one, as the logarithm of their ratio.
    pub fn confidence(&self, bits: f32, misfit: f32) -> f32 {
        let terms = [
            (BASE, 1.0),
            (AGREEMENT, self.agreement),
            (AGREEING, (1.0 + self.agreeing as f32).ln()),
            (WEAKER_SIDE, self.sides[0].min(self.sides[1])),
            (STRONGER_SIDE, self.sides[0].max(self.sides[1])),
            (SPAN_BITS, (1.0 + bits.min(MOST_SPAN_BITS)).ln()),
            (MISFIT, misfit.min(MOST_MISFIT)),
        ];
        1.0 / (1.0 + (-terms.iter().map(|(weight, feature)| weight * feature).sum::<f32>()).exp())
    }
}
