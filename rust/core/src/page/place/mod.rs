//! From the text of each line to a polygon for each piece of it.

mod confidence;
mod edges;
pub mod gaps;
mod guess;
mod habits;
mod outline;
pub mod pieces;
pub mod polygon;
mod row;

pub use self::polygon::Polygon;

use self::confidence::Signs;
use self::gaps::Gap;
use self::guess::Joint;
use self::habits::Habits;
use self::pieces::Piece;
use self::row::{Row, Slot};
use super::geometry::extent;
use super::ink::Image;
use super::ink::strip::{Strip, common_slant};
use super::reading::{Line, Reading, Shape};
use super::text::letters::is_letter;

/// A piece with its place on the page.
#[derive(Debug, Clone)]
pub struct Placed {
    pub polygon: Polygon,
    /// What the OCR read there.
    pub ocr: String,
    pub supported: bool,
    pub confidence: f32,
}

/// The habits are learnt this many times, each from the edges that the last gave.
const LEARNING_ROUNDS: usize = 2;
/// A piece of a read line that only its ink suggests, and no more surely than this, is better called absent.
const LEAST_INFERRED: f32 = 0.3;
/// The OCR supports a piece if it agrees in this share of it.
const SUPPORTING_SHARE: f32 = 0.3;

struct Work<'a> {
    line: &'a Line,
    shape: &'a Shape,
    row: &'a Row,
    joints: Vec<Joint>,
    ink: Option<(Strip, Vec<Gap>)>,
}

impl Work<'_> {
    fn corrected(&self, habits: &Habits) -> Vec<Joint> {
        self.joints.iter().map(|joint| habits.correct(joint, self.shape.pitch)).collect()
    }

    fn choose(&self, habits: &Habits) -> Option<Vec<Gap>> {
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

    fn place(&self, habits: &Habits, pieces: &[Piece], size: [i32; 2], placed: &mut [Option<Placed>]) {
        let (row, pitch) = (self.row, self.shape.pitch);
        let (blind, chosen) = (edges::blind(&self.corrected(habits), pitch), self.choose(habits));
        let mut inked = self
            .ink
            .as_ref()
            .zip(chosen.as_ref())
            .map(|((strip, _), chosen)| outline::round_ink(strip, self.shape, chosen));
        let contradicted = confidence::contradicted(row);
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
                    _ if cells.iter().all(|cell| {
                        cell.read.is_none() && !cell.written.is_some_and(|w| is_letter(w.symbol.folded))
                    }) =>
                    {
                        continue;
                    }
                    _ => (
                        outline::cut_out(self.shape, blind[index]),
                        blind[index].1 - blind[index].0 - 0.7 * pitch,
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

/// A line without glyph positions, or that was read as noise, has only its length to tell the size of its letters.
pub fn measure_estimated(reading: &mut Reading, rows: &[(usize, Row)]) {
    for (index, row) in rows {
        let line = &mut reading.lines[*index];
        if let Some(shape) = line.shape.as_mut().filter(|_| line.estimated || row.unread) {
            let widths: f32 = row.cells.iter().map(|cell| cell.width).sum();
            shape.pitch =
                ((shape.envelope.end - shape.envelope.start) / widths.max(1.0)).min(shape.height).max(0.5);
        }
    }
}

/// The ink of each line that has a row, with the page's slant taken out.
fn strips(shapes: &[&Shape], image: &Image) -> Vec<Option<Strip>> {
    let mut strips: Vec<Option<Strip>> = shapes.iter().map(|shape| Strip::new(shape, image)).collect();
    let mut level: Vec<&mut Strip> = strips
        .iter_mut()
        .zip(shapes)
        .filter(|(_, shape)| !shape.frame.is_vertical())
        .filter_map(|(strip, _)| strip.as_mut())
        .collect();
    let slant = common_slant(&level.iter().map(|strip| &**strip).collect::<Vec<_>>());
    if slant != 0.0 {
        level.iter_mut().for_each(|strip| strip.straighten(slant));
    }
    strips
}

/// One entry for each piece; None for a piece that turns out not to be on its line.
pub fn place(
    reading: &Reading,
    pieces: &[Piece],
    rows: &[(usize, Row)],
    image: Option<&Image>,
    size: [i32; 2],
) -> Vec<Option<Placed>> {
    let rows: Vec<(&Line, &Shape, &Row)> = rows
        .iter()
        .filter(|(_, row)| !row.slots.is_empty())
        .filter_map(|(index, row)| Some((&reading.lines[*index], reading.lines[*index].shape.as_ref()?, row)))
        .collect();
    let mut strips = image
        .map_or_else(Vec::new, |image| strips(&rows.iter().map(|row| row.1).collect::<Vec<_>>(), image))
        .into_iter();
    let prepare = |(line, shape, row): (_, &'_ Shape, _)| {
        let ink = strips
            .next()
            .flatten()
            .map(|strip| (gaps::find(&strip, shape.pitch), strip))
            .filter(|(gaps, _)| gaps.len() >= 2);
        let (start, end) = (shape.envelope.start, shape.envelope.end);
        // An outline may have blank paper at its ends.
        let bare = |s: f32| {
            ink.as_ref().and_then(|(gaps, _)| gaps.iter().find(|gap| gap.start <= s && s <= gap.end))
        };
        let ends = (bare(start).map_or(start, |gap| gap.end), bare(end).map_or(end, |gap| gap.start));
        let inside_word = |slot: &Slot| slot.piece.is_some_and(|piece| pieces[piece].inside_word);
        let joints = guess::joints(row, ends, shape.pitch, reading.points, inside_word);
        (line, row, joints, ink.map(|(gaps, strip)| (strip, gaps)))
    };
    let shapes: Vec<&Shape> = rows.iter().map(|row| row.1).collect();
    let lines: Vec<Work> = rows
        .into_iter()
        .map(prepare)
        .zip(shapes)
        .map(|((line, row, joints, ink), shape)| Work { line, shape, row, joints, ink })
        .collect();

    let mut habits = Habits::learn(&[]);
    for _ in 0..LEARNING_ROUNDS {
        let chosen = lines.iter().filter_map(|work| Some((work, work.choose(&habits)?)));
        let seen = chosen.flat_map(|(work, gaps)| {
            work.joints.iter().zip(gaps).map(|(joint, gap)| (joint, gap, work.shape.pitch))
        });
        habits = Habits::learn(&seen.collect::<Vec<_>>());
    }
    let mut placed = vec![None; pieces.len()];
    lines.iter().for_each(|work| work.place(&habits, pieces, size, &mut placed));
    placed
}
