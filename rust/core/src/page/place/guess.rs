//! Where the glyph positions and letter widths put the edges of each slot, and how surely.

use super::row::{Cell, Row, Slot};
use crate::text::letters::stands_alone;

/// A place along the line with its standard deviation.
#[derive(Debug, Clone, Copy)]
pub struct Guess {
    pub at: f32,
    pub spread: f32,
    /// The OCR symbol whose point it rests on directly, so that a habit of that letter applies.
    pub letter: Option<u32>,
}

/// What two neighbouring slots are to each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Seam {
    Words,
    /// Syllables or letters of one word.
    Parts,
    /// Characters of a script without spaces.
    Characters,
}

/// What is expected where one slot ends and the next starts. A line's ends have one side only.
#[derive(Debug, Clone, Copy)]
pub struct Joint {
    pub end: Option<Guess>,
    pub start: Option<Guess>,
    /// Where the OCR read a space.
    pub space: Option<f32>,
    pub seam: Seam,
}

// Standard deviations, in pitches.
/// Of a word's box, a glyph's box, a glyph's point, and a line's end.
const WORD_BOX_SPREAD: f32 = 0.2;
const GLYPH_BOX_SPREAD: f32 = 0.6;
const POINT_SPREAD: f32 = 0.24;
const LINE_END_SPREAD: f32 = 0.7;
/// Added to a point's for each pitch that its letter is wider than usual.
const WIDE_SPREAD: f32 = 0.41;
/// Added for a misread glyph, which may be the neighbour's.
const MISREAD_SPREAD: f32 = 0.41;
/// Or this for each pitch of its width, among lost or added letters.
const SHIFTED_SPREAD: f32 = 0.68;
/// A glyph this many cells from any that agrees says nothing.
const FURTHEST_AGREEMENT: usize = 5;
/// Added for the square root of the widths between a known place and the guessed one.
const DRIFT_SPREAD: f32 = 0.44;
/// For characters that are words: a factor on the spread, and the share of spare room added to it.
const CHARACTER_SPREAD_FACTOR: f32 = 0.8;
const CHARACTER_SLACK: f32 = 0.4;
/// A slot's own glyph is trusted over interpolation up to this many pitches from the edge.
const OWN_REACH: f32 = 3.0;

/// A known place: its distance from the line's start by expected widths, and where it really is.
#[derive(Clone, Copy)]
struct Anchor {
    expected: f32,
    guess: Guess,
}

struct Guesser<'a> {
    cells: &'a [Cell],
    pitch: f32,
    points: bool,
    /// The expected distance of each cell's start, then of the last one's end.
    expected: Vec<f32>,
    anchors: Vec<Anchor>,
}

impl Guesser<'_> {
    /// How many cells away the nearest letter is that was read rightly.
    fn agreement_distance(&self, index: usize) -> Option<usize> {
        let agrees = |at: usize| self.cells.get(at).is_some_and(|cell| cell.agrees() && !cell.reads_space());
        (0..FURTHEST_AGREEMENT).find(|&step| agrees(index + step) || agrees(index.wrapping_sub(step)))
    }

    fn anchor(&self, index: usize, at_end: bool) -> Option<Anchor> {
        let cell = self.cells.get(index).filter(|cell| !cell.reads_space())?;
        let (at, of_word) = if at_end {
            (cell.glyph.end?, cell.glyph.ends_word)
        } else {
            (cell.glyph.start?, cell.glyph.starts_word)
        };
        // The further from a letter that was read rightly, the less it is known which letter this is.
        // Where letters were also lost or added, a misread one may be paired with its neighbour.
        let unpaired = |cell: &Cell| cell.read.is_some() != cell.written.is_some();
        let disagrees = |cell: &&Cell| !cell.agrees();
        let mut run = self.cells[index..]
            .iter()
            .take_while(disagrees)
            .take(FURTHEST_AGREEMENT)
            .chain(self.cells[..=index].iter().rev().take_while(disagrees).take(FURTHEST_AGREEMENT));
        let misread = if run.any(unpaired) { SHIFTED_SPREAD * cell.width.max(1.0) } else { MISREAD_SPREAD };
        let doubt = misread * (self.agreement_distance(index)? as f32).sqrt();
        let (reach, spread, letter) = match (of_word, self.points) {
            (true, _) => (0.0, WORD_BOX_SPREAD + doubt, None),
            (false, false) => (0.0, GLYPH_BOX_SPREAD + doubt, None),
            (false, true) => (
                cell.width / 2.0,
                POINT_SPREAD + WIDE_SPREAD * (cell.width - 1.0).max(0.0) + doubt,
                cell.read.map(|read| read.number),
            ),
        };
        let at = at + self.pitch * if at_end { reach } else { -reach };
        Some(Anchor {
            expected: self.expected[index + usize::from(at_end)],
            guess: Guess { at, spread: spread * self.pitch, letter },
        })
    }

    fn drift(&self, widths: f32) -> f32 {
        DRIFT_SPREAD * widths.max(0.0).sqrt() * self.pitch
    }

    fn interpolate(&self, expected: f32) -> Guess {
        let next = self
            .anchors
            .partition_point(|anchor| anchor.expected < expected)
            .clamp(1, self.anchors.len() - 1);
        let (a, b) = (self.anchors[next - 1], self.anchors[next]);
        let (behind, ahead) = (expected - a.expected, b.expected - expected);
        let share = behind / (behind + ahead).max(1e-3);
        // Room that the letters do not account for is a gap, and may be anywhere between.
        let slack =
            ((b.guess.at - a.guess.at) - (behind + ahead) * self.pitch).abs() * share.min(1.0 - share);
        let spread = a.guess.spread.max(b.guess.spread) + self.drift(behind * (1.0 - share)) + slack;
        Guess { at: a.guess.at + share * (b.guess.at - a.guess.at), spread, letter: None }
    }

    fn edge(&self, slot: &Slot, at_end: bool) -> Guess {
        let expected = self.expected[if at_end { slot.cells.end } else { slot.cells.start }];
        let mut own = slot.cells.clone().filter_map(|index| self.anchor(index, at_end));
        let nearest = if at_end { own.next_back() } else { own.next() };
        match nearest.map(|anchor| (anchor.guess, expected - anchor.expected)) {
            Some((guess, widths)) if widths.abs() < 0.05 => guess,
            Some((guess, widths)) if widths.abs() <= OWN_REACH => Guess {
                at: guess.at + widths * self.pitch,
                spread: guess.spread + self.drift(widths.abs()),
                letter: guess.letter,
            },
            _ => self.interpolate(expected),
        }
    }
}

/// One joint before each slot, and one after the last. `ends` are the line's.
pub fn joints(
    row: &Row,
    ends: (f32, f32),
    pitch: f32,
    points: bool,
    inside_word: impl Fn(&Slot) -> bool,
) -> Vec<Joint> {
    let mut expected = vec![0.0];
    row.cells.iter().for_each(|cell| expected.push(expected[expected.len() - 1] + cell.width));
    let line_end = |expected, at| Anchor {
        expected,
        guess: Guess { at, spread: LINE_END_SPREAD * pitch, letter: None },
    };
    let last = line_end(expected[row.cells.len()], ends.1);
    let mut guesser = Guesser { cells: &row.cells, pitch, points, expected, anchors: Vec::new() };
    let known = (0..row.cells.len())
        .flat_map(|index| [false, true].map(|at_end| guesser.anchor(index, at_end)))
        .flatten();
    guesser.anchors = std::iter::once(line_end(0.0, ends.0)).chain(known).chain([last]).collect();

    let is_character = |slot: &Slot| {
        row.cells[slot.cells.start].written.is_some_and(|written| stands_alone(written.symbol.folded))
    };
    let joint = |index: usize| {
        let (before, after) = (row.slots.get(index.wrapping_sub(1)), row.slots.get(index));
        let between = before.zip(after).map_or(&[][..], |(a, b)| &row.cells[a.cells.end..b.cells.start]);
        let near_agreement = before.is_some_and(|slot| guesser.agreement_distance(slot.cells.end).is_some());
        let (mut end, mut start) =
            (before.map(|slot| guesser.edge(slot, true)), after.map(|slot| guesser.edge(slot, false)));
        // Characters vary so much in length that room between two is as likely theirs as a gap.
        if let (Some(end), Some(start), true) = (&mut end, &mut start, before.is_some_and(is_character)) {
            let slack = CHARACTER_SLACK * (start.at - end.at).max(0.0);
            [end, start]
                .into_iter()
                .for_each(|guess| guess.spread = CHARACTER_SPREAD_FACTOR * guess.spread + slack);
        }
        Joint {
            end,
            start,
            space: between
                .iter()
                .find(|cell| cell.reads_space() && near_agreement)
                .and_then(|cell| cell.glyph.middle()),
            seam: match before.zip(after) {
                Some((_, after)) if inside_word(after) => Seam::Parts,
                Some((before, after)) if is_character(before) || is_character(after) => Seam::Characters,
                _ => Seam::Words,
            },
        }
    };
    (0..=row.slots.len()).map(joint).collect()
}
