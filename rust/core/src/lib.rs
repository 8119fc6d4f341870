//! The hot loops of glyphalign, usable without Python.
//!
//! [`align`] is the exact affine-gap aligner. [`page`] uses the aligner to find a page's lines in transcripts
//! and to give each word a region. [`formats`] reads the words of OCR files. [`lexicon`] corrects OCR that
//! has no transcript, and [`decode`] reads a network's output with a lexicon. [`text`] folds characters, so
//! that all modules compare them alike. [`memory`] refuses work that is too large.

pub mod align;
pub mod decode;
pub mod formats;
pub mod hand;
pub mod lexicon;
pub mod memory;
pub mod page;
pub mod text;
