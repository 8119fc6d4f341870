//! The chance that a region is on its word.

use super::line_alignment::{Column, LineAlignment, agreement};

/// The features of one chunk for the logistic model.
pub struct Features {
    /// The share and the number of the chunk's columns in which the OCR agrees with the transcript.
    pub agreement: f32,
    pub agreeing: usize,
    /// The share of agreeing columns just before and just after the chunk. A line's end counts as 0.5.
    sides: [f32; 2],
}

/// How many columns on each side of a chunk are looked at.
const SIDE: usize = 6;

// Weights of a logistic model, rounded from a fit to pages with word truth (docs/accuracy.md).
const BASE: f32 = 1.0;
const AGREEMENT: f32 = 1.1;
const AGREEING: f32 = 0.4;
const WEAKER_SIDE: f32 = 2.1;
const STRONGER_SIDE: f32 = 0.6;
const SPAN_BITS: f32 = 0.2;
const MISFIT: f32 = -5.5;
/// The caps on a span's bits and on the misfit: higher values say nothing new.
const MOST_SPAN_BITS: f32 = 150.0;
const MOST_MISFIT: f32 = 1.5;
/// A side with a greater share of agreeing columns holds a chunk in place. A line's end always does.
const HOLDING_SHARE: f32 = 0.4;

impl Features {
    pub fn new(aligned: &LineAlignment, chunk: usize) -> Self {
        let own = aligned.chunks[chunk].columns.clone();
        let shown = |column: &&Column| !column.omitted;
        let sides = [
            agreement(aligned.columns[..own.start].iter().rev().filter(shown).take(SIDE)),
            agreement(aligned.columns[own.end..].iter().filter(shown).take(SIDE)),
        ];
        Self {
            agreement: agreement(&aligned.columns[own.clone()]).unwrap_or(0.0),
            agreeing: aligned.columns[own].iter().filter(|column| column.agrees()).count(),
            sides: sides.map(|side| side.unwrap_or(0.5)),
        }
    }

    /// Whether the OCR agrees on both sides of the chunk, which holds the chunk in place however odd it
    /// looks.
    pub fn is_enclosed(&self) -> bool {
        self.sides.iter().all(|&side| side > HOLDING_SHARE)
    }

    /// The confidence, from 0 to 1. `bits` is the evidence for the chunk's span, and `misfit` is |ln(length /
    /// expected length)|.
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
