//! The chance that a region is on its word.

use super::row::{Cell, Row, Slot};

/// What speaks for and against one slot of a row.
pub struct Signs {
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

fn agreement(cells: &[Cell]) -> Option<f32> {
    (!cells.is_empty()).then(|| cells.iter().filter(|cell| cell.agrees()).count() as f32 / cells.len() as f32)
}

/// So many words running, each agreeing less than this, are other text if both their sides agree this well.
const FOREIGN_WORDS: usize = 6;
const FOREIGN_AGREEMENT: f32 = 0.55;
const WELL_READ: f32 = 0.85;

/// For each slot, whether it lies in a long stretch that a well-read line reads as something else.
/// A comment between two quotations may have just the length of the text that it skips.
pub fn contradicted(row: &Row) -> Vec<bool> {
    let poor =
        |slot: &Slot| agreement(&row.cells[slot.cells.clone()]).is_none_or(|share| share < FOREIGN_AGREEMENT);
    let verdicts = row.slots.chunk_by(|a, b| poor(a) == poor(b)).flat_map(|run| {
        let stretch = run[0].cells.start..run[run.len() - 1].cells.end;
        let cells = &row.cells[stretch.clone()];
        let words = || {
            cells.iter().filter(|cell| cell.written.is_some_and(|written| written.piece.is_none())).count()
                + 1
        };
        let was_read = || 3 * cells.iter().filter(|cell| cell.read.is_some()).count() >= cells.len();
        let well_read =
            |side: &[Cell]| side.len() >= SIDE && agreement(side).is_some_and(|share| share >= WELL_READ);
        let foreign = poor(&run[0])
            && words() >= FOREIGN_WORDS
            && was_read()
            && well_read(&row.cells[stretch.start.saturating_sub(3 * SIDE)..stretch.start])
            && well_read(&row.cells[stretch.end..row.cells.len().min(stretch.end + 3 * SIDE)]);
        std::iter::repeat_n(foreign, run.len())
    });
    verdicts.collect()
}

impl Signs {
    pub fn new(row: &Row, slot: usize) -> Self {
        let own = row.slots[slot].cells.clone();
        let sides = [own.start.saturating_sub(SIDE)..own.start, own.end..row.cells.len().min(own.end + SIDE)];
        Self {
            agreement: agreement(&row.cells[own.clone()]).unwrap_or(0.0),
            agreeing: row.cells[own].iter().filter(|cell| cell.agrees()).count(),
            sides: sides.map(|side| agreement(&row.cells[side]).unwrap_or(0.5)),
        }
    }

    /// Whether the OCR agrees on both sides of the slot, which holds it in place however odd it looks.
    pub fn is_enclosed(&self) -> bool {
        self.sides.iter().all(|&side| side > 0.4)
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
            (SPAN_BITS, (1.0 + bits.min(150.0)).ln()),
            (MISFIT, misfit.min(1.5)),
        ];
        1.0 / (1.0 + (-terms.iter().map(|(weight, sign)| weight * sign).sum::<f32>()).exp())
    }
}
