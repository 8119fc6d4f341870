//! Estimates the edges of each chunk, with standard deviations, from glyph positions and letter widths.

use super::line_alignment::{Chunk, Column, LineAlignment};
use super::pieces::Piece;
use crate::text::letters::stands_alone;

/// A place along the line with its standard deviation.
#[derive(Debug, Clone, Copy)]
pub struct Estimate {
    pub at: f32,
    pub spread: f32,
    /// The OCR symbol whose point the estimate rests on, so that the symbol's calibrated offset applies.
    pub letter: Option<u32>,
}

/// What a boundary separates.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BoundaryKind {
    Words,
    /// Syllables or letters of one word.
    Parts,
    /// Characters of a script without spaces.
    Characters,
}

/// The estimates of where one chunk ends and the next starts. A line's ends have one side only.
#[derive(Debug, Clone, Copy)]
pub struct Boundary {
    pub end: Option<Estimate>,
    pub start: Option<Estimate>,
    /// Where the OCR read a space.
    pub space: Option<f32>,
    pub kind: BoundaryKind,
}

// Standard deviations, in pitches.
/// The spread of an edge taken from a word's box, a glyph's box, a glyph's point, and a line's end.
const WORD_BOX_SPREAD: f32 = 0.2;
const GLYPH_BOX_SPREAD: f32 = 0.6;
const POINT_SPREAD: f32 = 0.24;
const LINE_END_SPREAD: f32 = 0.7;
/// Added to a point's spread for each pitch by which its letter is wider than an `n`.
const WIDE_SPREAD: f32 = 0.41;
/// Added to the spread of a misread glyph, which may be the neighbouring letter's.
const MISREAD_SPREAD: f32 = 0.41;
/// Replaces `MISREAD_SPREAD`, for each pitch of the glyph's width, where letters were also lost or added.
const SHIFTED_SPREAD: f32 = 0.68;
/// In columns: a glyph so far from any agreeing letter gives no landmark.
const FURTHEST_AGREEMENT: usize = 5;
/// Added to the spread, times the square root of the distance in pitches from the landmark.
const DRIFT_SPREAD: f32 = 0.44;
/// For Han and kana: a factor on the spread, and the share of the spare room that is added to the spread.
const CHARACTER_SPREAD_FACTOR: f32 = 0.8;
const CHARACTER_SLACK: f32 = 0.4;
/// In pitches from the edge: within this distance a chunk's own glyph is trusted over interpolation.
const OWN_REACH: f32 = 3.0;

/// A known place on the line: its distance from the line's start by expected widths, and its measured
/// position.
#[derive(Clone, Copy)]
struct Landmark {
    expected: f32,
    estimate: Estimate,
}

struct Estimator<'a> {
    columns: &'a [Column],
    pitch: f32,
    points: bool,
    /// The expected distance in pitches of each column's start, then of the last column's end.
    expected: Vec<f32>,
    landmarks: Vec<Landmark>,
}

impl Estimator<'_> {
    /// The distance in columns to the nearest letter that was read rightly.
    fn agreement_distance(&self, index: usize) -> Option<usize> {
        let agrees =
            |at: usize| self.columns.get(at).is_some_and(|column| column.agrees() && !column.reads_space());
        (0..FURTHEST_AGREEMENT).find(|&step| agrees(index + step) || agrees(index.wrapping_sub(step)))
    }

    fn landmark(&self, index: usize, at_end: bool) -> Option<Landmark> {
        let column = self.columns.get(index).filter(|column| !column.reads_space())?;
        let (at, of_word) = if at_end {
            (column.glyph.end?, column.glyph.ends_word)
        } else {
            (column.glyph.start?, column.glyph.starts_word)
        };
        // The further from a letter that was read rightly, the less it is known which letter this is.
        // Where letters were also lost or added, a misread one may be paired with its neighbour.
        let unpaired = |column: &Column| column.read.is_some() != column.written.is_some();
        let disagrees = |column: &&Column| !column.agrees();
        let mut run = self.columns[index..]
            .iter()
            .take_while(disagrees)
            .take(FURTHEST_AGREEMENT)
            .chain(self.columns[..=index].iter().rev().take_while(disagrees).take(FURTHEST_AGREEMENT));
        let misread = if run.any(unpaired) { SHIFTED_SPREAD * column.width.max(1.0) } else { MISREAD_SPREAD };
        let doubt = misread * (self.agreement_distance(index)? as f32).sqrt();
        let (reach, spread, letter) = match (of_word, self.points) {
            (true, _) => (0.0, WORD_BOX_SPREAD + doubt, None),
            (false, false) => (0.0, GLYPH_BOX_SPREAD + doubt, None),
            (false, true) => (
                column.width / 2.0,
                POINT_SPREAD + WIDE_SPREAD * (column.width - 1.0).max(0.0) + doubt,
                column.read.map(|read| read.number),
            ),
        };
        let at = at + self.pitch * if at_end { reach } else { -reach };
        Some(Landmark {
            expected: self.expected[index + usize::from(at_end)],
            estimate: Estimate { at, spread: spread * self.pitch, letter },
        })
    }

    fn drift(&self, widths: f32) -> f32 {
        DRIFT_SPREAD * widths.max(0.0).sqrt() * self.pitch
    }

    fn interpolate(&self, expected: f32) -> Estimate {
        let next = self
            .landmarks
            .partition_point(|landmark| landmark.expected < expected)
            .clamp(1, self.landmarks.len() - 1);
        let (a, b) = (self.landmarks[next - 1], self.landmarks[next]);
        let (behind, ahead) = (expected - a.expected, b.expected - expected);
        let share = behind / (behind + ahead).max(1e-3);
        // Room that the letters do not account for is a gap, and may be anywhere between.
        let slack =
            ((b.estimate.at - a.estimate.at) - (behind + ahead) * self.pitch).abs() * share.min(1.0 - share);
        let spread = a.estimate.spread.max(b.estimate.spread) + self.drift(behind * (1.0 - share)) + slack;
        Estimate { at: a.estimate.at + share * (b.estimate.at - a.estimate.at), spread, letter: None }
    }

    fn edge(&self, chunk: &Chunk, at_end: bool) -> Estimate {
        let expected = self.expected[if at_end { chunk.columns.end } else { chunk.columns.start }];
        let mut own = chunk.columns.clone().filter_map(|index| self.landmark(index, at_end));
        let nearest = if at_end { own.next_back() } else { own.next() };
        match nearest.map(|landmark| (landmark.estimate, expected - landmark.expected)) {
            Some((estimate, widths)) if widths.abs() < 0.05 => estimate,
            Some((estimate, widths)) if widths.abs() <= OWN_REACH => Estimate {
                at: estimate.at + widths * self.pitch,
                spread: estimate.spread + self.drift(widths.abs()),
                letter: estimate.letter,
            },
            _ => self.interpolate(expected),
        }
    }
}

/// One boundary before each chunk, and one after the last. `ends` are the line's start and end.
pub fn boundaries(
    aligned: &LineAlignment,
    ends: (f32, f32),
    pitch: f32,
    points: bool,
    pieces: &[Piece],
) -> Vec<Boundary> {
    let mut expected = vec![0.0];
    aligned.columns.iter().for_each(|column| expected.push(expected[expected.len() - 1] + column.width));
    let line_end = |expected, at| Landmark {
        expected,
        estimate: Estimate { at, spread: LINE_END_SPREAD * pitch, letter: None },
    };
    let last = line_end(expected[aligned.columns.len()], ends.1);
    let mut estimator =
        Estimator { columns: &aligned.columns, pitch, points, expected, landmarks: Vec::new() };
    let known = (0..aligned.columns.len())
        .flat_map(|index| [false, true].map(|at_end| estimator.landmark(index, at_end)))
        .flatten();
    estimator.landmarks = std::iter::once(line_end(0.0, ends.0)).chain(known).chain([last]).collect();

    let is_character = |chunk: &Chunk| {
        aligned.columns[chunk.columns.start]
            .written
            .is_some_and(|written| stands_alone(written.symbol.folded))
    };
    let boundary = |index: usize| {
        let (before, after) = (aligned.chunks.get(index.wrapping_sub(1)), aligned.chunks.get(index));
        let between =
            before.zip(after).map_or(&[][..], |(a, b)| &aligned.columns[a.columns.end..b.columns.start]);
        let near_agreement =
            before.is_some_and(|chunk| estimator.agreement_distance(chunk.columns.end).is_some());
        let (mut end, mut start) = (
            before.map(|chunk| estimator.edge(chunk, true)),
            after.map(|chunk| estimator.edge(chunk, false)),
        );
        // Characters vary so much in length that room between two is as likely theirs as a gap.
        if let (Some(end), Some(start), true) = (&mut end, &mut start, before.is_some_and(is_character)) {
            let slack = CHARACTER_SLACK * (start.at - end.at).max(0.0);
            [end, start]
                .into_iter()
                .for_each(|estimate| estimate.spread = CHARACTER_SPREAD_FACTOR * estimate.spread + slack);
        }
        Boundary {
            end,
            start,
            space: between
                .iter()
                .find(|column| column.reads_space() && near_agreement)
                .and_then(|column| column.glyph.middle()),
            kind: match before.zip(after) {
                Some((_, after)) if after.piece.is_some_and(|piece| pieces[piece].inside_word) => {
                    BoundaryKind::Parts
                }
                Some((before, after)) if is_character(before) || is_character(after) => {
                    BoundaryKind::Characters
                }
                _ => BoundaryKind::Words,
            },
        }
    };
    (0..=aligned.chunks.len()).map(boundary).collect()
}
