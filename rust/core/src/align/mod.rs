//! Exact affine-gap alignment.

mod alignment;
mod error;
pub mod oracle;
mod scoring;

pub use alignment::{Alignment, Mode, Op};
pub use error::Error;
pub use scoring::{Gap, MAX_SCORE, Scoring};

/// The best alignment of two texts, computed on the calling thread.
pub fn align(
    transcript: &[u32],
    ocr: &[u32],
    scoring: &Scoring,
    mode: Mode,
) -> Result<Alignment, Error> {
    Ok(oracle::align(transcript, ocr, scoring, mode))
}

/// The best alignment of each `(transcript, ocr)`, computed on the calling thread.
pub fn align_many(
    pairs: &[(&[u32], &[u32])],
    scoring: &Scoring,
    mode: Mode,
) -> Result<Vec<Alignment>, Error> {
    pairs
        .iter()
        .map(|(transcript, ocr)| align(transcript, ocr, scoring, mode))
        .collect()
}
