//! The modes of alignment, and the resulting alignment.

use std::fmt::Write;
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

impl Op {
    pub const ALL: [Self; 4] = [Self::Match, Self::Mismatch, Self::Insert, Self::Delete];

    /// The operation's letter in a CIGAR that has the transcript as reference.
    fn letter(self) -> char {
        match self {
            Self::Match => '=',
            Self::Mismatch => 'X',
            Self::Insert => 'I',
            Self::Delete => 'D',
        }
    }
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

impl Alignment {
    /// Parses a CIGAR that starts at `(i, j)` in the transcript and the OCR. None if `cigar` is not valid.
    pub fn from_cigar(score: i64, cigar: &str, (i, j): (usize, usize)) -> Option<Self> {
        let run = |run: &str| {
            let op = Op::ALL.into_iter().find(|op| run.ends_with(op.letter()))?;
            Some((op, run[..run.len() - 1].parse().ok()?))
        };
        let runs =
            cigar.split_inclusive(|letter: char| !letter.is_ascii_digit()).map(run).collect::<Option<_>>()?;
        let mut alignment = Self { score, transcript: i..i, ocr: j..j, runs };
        if let Some((_, transcript, ocr)) = alignment.spans().last() {
            (alignment.transcript.end, alignment.ocr.end) = (transcript.end, ocr.end);
        }
        Some(alignment)
    }

    /// The CIGAR, such as `3=1X2D`.
    pub fn cigar(&self) -> String {
        self.runs.iter().fold(String::new(), |mut cigar, &(op, length)| {
            write!(cigar, "{length}{}", op.letter()).expect("a String takes any text");
            cigar
        })
    }

    /// The number of columns with this operation.
    pub fn count(&self, op: Op) -> usize {
        self.runs.iter().filter(|run| run.0 == op).map(|run| run.1 as usize).sum()
    }

    /// Each run's operation, with its spans of the transcript and of the OCR.
    pub fn spans(&self) -> impl Iterator<Item = (Op, Range<usize>, Range<usize>)> {
        let (mut i, mut j) = (self.transcript.start, self.ocr.start);
        self.runs.iter().map(move |&(op, length)| {
            let (i_start, j_start) = (i, j);
            i += if op == Op::Insert { 0 } else { length as usize };
            j += if op == Op::Delete { 0 } else { length as usize };
            (op, i_start..i, j_start..j)
        })
    }

    /// Each column's index in the transcript and in the OCR. None for a gap.
    pub fn columns(&self) -> impl Iterator<Item = [Option<usize>; 2]> {
        self.spans().flat_map(|(_, mut transcript, mut ocr)| {
            (0..transcript.len().max(ocr.len())).map(move |_| [transcript.next(), ocr.next()])
        })
    }
}
