//! What is asked for, and what comes back.

use std::ops::Range;

/// Which ends of the two texts may be left out for free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    /// Both texts whole.
    Global,
    /// The whole OCR against a stretch of the transcript.
    Infix,
    /// From the start of either text to the end of either.
    Overlap,
    /// The best stretch of each.
    Local,
}

/// One column of an alignment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Op {
    /// The same symbol in both texts.
    #[default]
    Match,
    /// A different symbol in each.
    Mismatch,
    /// A symbol only in the OCR.
    Insert,
    /// A symbol only in the transcript.
    Delete,
}

/// An optimal alignment. Free ends are not part of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Alignment {
    pub score: i64,
    /// The span of the transcript that `runs` cover.
    pub transcript: Range<usize>,
    /// The span of the OCR that `runs` cover.
    pub ocr: Range<usize>,
    /// Operations with their lengths, in text order. Neighbours differ.
    pub runs: Vec<(Op, u32)>,
}
