//! One line on its way from guesses and gaps to placed pieces.

use super::confidence::Signs;
use super::guess::{self, Joint};
use super::habits::Habits;
use super::pieces::Piece;
use super::polygon::{self, Polygon};
use super::row::{Cell, Row, Slot};
use super::{edges, foreign, outline};
use crate::page::geometry::extent;
use crate::page::ink::gaps::{self, Gap};
use crate::page::ink::strip::Strip;
use crate::page::reading::{Line, Shape};
use crate::text::letters::{SPACE_WIDTH, is_letter};

/// A piece with its place on the page.
#[derive(Debug, Clone)]
pub struct Placed {
    pub polygon: Polygon,
    /// What the OCR read there.
    pub ocr: String,
    pub supported: bool,
    pub confidence: f32,
}

/// A piece of a read line that only its ink suggests, and no more surely than this, is better called absent.
const LEAST_INFERRED: f32 = 0.3;
/// The OCR supports a piece if it agrees in this share of it.
const SUPPORTING_SHARE: f32 = 0.3;

pub struct Placing<'a> {
    line: &'a Line,
    pub shape: &'a Shape,
    row: &'a Row,
    pub joints: Vec<Joint>,
    ink: Option<(Strip, Vec<Gap>)>,
}

fn is_unread_punctuation(cell: &Cell) -> bool {
    cell.read.is_none() && !cell.written.is_some_and(|written| is_letter(written.symbol.folded))
}

impl<'a> Placing<'a> {
    /// `points` is as in `Reading`.
    pub fn new(
        line: &'a Line,
        shape: &'a Shape,
        row: &'a Row,
        strip: Option<Strip>,
        pieces: &[Piece],
        points: bool,
    ) -> Self {
        let gaps = strip.as_ref().map_or_else(Vec::new, |strip| gaps::find(strip, shape.pitch));
        let ink = strip.filter(|_| gaps.len() >= 2).map(|strip| (strip, gaps));
        let (start, end) = (shape.envelope.start, shape.envelope.end);
        // An outline may have blank paper at its ends.
        let bare = |s: f32| ink.as_ref()?.1.iter().find(|gap| gap.start <= s && s <= gap.end);
        let ends = (bare(start).map_or(start, |gap| gap.end), bare(end).map_or(end, |gap| gap.start));
        let inside_word = |slot: &Slot| slot.piece.is_some_and(|piece| pieces[piece].inside_word);
        Self { line, shape, row, joints: guess::joints(row, ends, shape.pitch, points, inside_word), ink }
    }

    fn corrected(&self, habits: &Habits) -> Vec<Joint> {
        self.joints.iter().map(|joint| habits.correct(joint, self.shape.pitch)).collect()
    }

    /// A gap for each joint; None without ink.
    pub fn choose(&self, habits: &Habits) -> Option<Vec<Gap>> {
        Some(edges::choose(
            self.row,
            &self.corrected(habits),
            &self.ink.as_ref()?.1,
            self.shape.pitch,
            habits.word_gap,
        ))
    }

    fn reading_of(&self, slot: &Slot) -> String {
        let (first, last) = extent(
            self.row.cells[slot.cells.clone()].iter().filter_map(|cell| Some(cell.read?.offset as f32)),
        );
        let text = self.line.text.get(first as usize..).unwrap_or_default();
        // Accents were folded away, so the last letter's follow it unseen.
        let marks = |&(index, &c): &(usize, &char)| {
            index as f32 <= last - first || unicode_normalization::char::is_combining_mark(c)
        };
        text.iter().enumerate().take_while(marks).map(|(_, &c)| c).collect::<String>().trim().to_owned()
    }

    /// Fills the entries of `placed` for those of its pieces that are there.
    pub fn place(&self, habits: &Habits, pieces: &[Piece], size: [i32; 2], placed: &mut [Option<Placed>]) {
        let (row, pitch) = (self.row, self.shape.pitch);
        let (blind, chosen) = (edges::blind(&self.corrected(habits), pitch), self.choose(habits));
        let mut inked = self
            .ink
            .as_ref()
            .zip(chosen.as_ref())
            .map(|((strip, _), chosen)| outline::round_ink(strip, self.shape, chosen));
        let contradicted = foreign::contradicted(row);
        for (index, slot) in row.slots.iter().enumerate() {
            let Some(piece) = slot.piece.filter(|_| !contradicted[index]) else { continue };
            let (signs, cells) = (Signs::new(row, index), &row.cells[slot.cells.clone()]);
            let supported = signs.agreement >= SUPPORTING_SHARE && pieces[piece].bits > 0.0;
            let (polygon, length) =
                match (inked.as_mut().and_then(|polygons| polygons[index].take()), &chosen) {
                    (Some(polygon), Some(chosen)) => {
                        (polygon, gaps::written_between(&chosen[index], &chosen[index + 1], pitch))
                    }
                    // Neither read nor seen: not there. Without an image, only punctuation is doubted so.
                    (_, Some(_)) if !supported => continue,
                    _ if cells.iter().all(is_unread_punctuation) => continue,
                    _ => (
                        outline::cut_out(self.shape, blind[index]),
                        blind[index].1 - blind[index].0 - SPACE_WIDTH * pitch,
                    ),
                };
            let expected: f32 = cells.iter().filter_map(|cell| Some(cell.written?.width)).sum();
            let misfit = ((length.max(0.0) / pitch + 1.0) / (expected + 1.0)).ln().abs();
            let confidence = signs.confidence(pieces[piece].bits, misfit);
            if confidence < LEAST_INFERRED && !(supported || signs.is_enclosed() || row.unread) {
                continue;
            }
            placed[piece] = polygon::on_page(polygon, size).map(|polygon| Placed {
                polygon,
                ocr: self.reading_of(slot),
                supported,
                confidence,
            });
        }
    }
}
