//! The hot loops of glyphalign, usable without Python.
//!
//! [`align`] is the exact affine-gap aligner. [`page`] builds on it to find a page's lines in
//! transcripts and to give each word a region. [`formats`] reads the words of OCR files.

pub mod align;
pub mod formats;
pub mod page;
