//! Places the pieces of one line, from its boundary estimates and its ink gaps.

use super::boundaries::{self, Boundary, BoundaryKind};
use super::calibration::Calibration;
use super::confidence::Terms;
use super::line_alignment::{Chunk, Column, LineAlignment};
use super::pieces::Piece;
use super::polygon::{self, Polygon};
use super::{edges, foreign, outline};
use crate::page::geometry::extent;
use crate::page::ink::gaps::{self, InkGap};
use crate::page::ink::line_ink::LineInk;
use crate::page::lines::{Glyph, LineShape, MeasuredLine};
use crate::text::letters::{SPACE_WIDTH, is_letter};

/// A piece with its place on the page.
#[derive(Debug, Clone)]
pub struct Placed {
    pub polygon: Polygon,
    /// What the OCR read there.
    pub ocr: String,
    pub supported: bool,
    pub confidence: f32,
    /// The page has another word here.
    pub variant: bool,
    pub terms: Terms,
}

/// On a read line, a piece without support from the OCR is called absent below this confidence.
const LEAST_INFERRED: f32 = 0.3;
/// The OCR supports a piece if it agrees in at least `SUPPORTING_SHARE` of the piece's columns.
const SUPPORTING_SHARE: f32 = 0.3;
/// The ink supports a forced piece from this confidence on.
const SUPPORTING_CONFIDENCE: f32 = 0.5;
/// A line with fewer boundaries may fit its ink by chance.
const FEWEST_BOUNDARIES: usize = 5;

/// What it takes to drop a line's glyph positions.
pub struct Doubt {
    /// In nats for each boundary: how much better the line fits its ink without them.
    pub gain: f32,
    /// The share of the boundaries that then move by more than a letter.
    pub moved: f32,
}

pub struct LinePlacer<'a> {
    line: &'a MeasuredLine,
    pub shape: &'a LineShape,
    pub aligned: &'a LineAlignment,
    /// Where the line's writing starts and ends.
    ends: (f32, f32),
    pub boundaries: Vec<Boundary>,
    ink: Option<(LineInk, Vec<InkGap>)>,
}

fn is_unread_punctuation(column: &Column) -> bool {
    column.read.is_none() && !column.written.is_some_and(|written| is_letter(written.symbol.folded))
}

impl<'a> LinePlacer<'a> {
    /// `points` says that the glyphs are points, not boxes.
    pub fn new(
        line: &'a MeasuredLine,
        shape: &'a LineShape,
        aligned: &'a LineAlignment,
        line_ink: Option<LineInk>,
        pieces: &[Piece],
        points: bool,
    ) -> Self {
        let gaps = line_ink.as_ref().map_or_else(Vec::new, |line_ink| gaps::find(line_ink, shape.pitch));
        let ink = line_ink.filter(|_| gaps.len() >= 2).map(|line_ink| (line_ink, gaps));
        let (start, end) = (shape.envelope.start, shape.envelope.end);
        // An outline may have blank paper at its ends.
        let bare = |s: f32| ink.as_ref()?.1.iter().find(|gap| gap.start <= s && s <= gap.end);
        let ends = (bare(start).map_or(start, |gap| gap.end), bare(end).map_or(end, |gap| gap.start));
        Self {
            line,
            shape,
            aligned,
            boundaries: boundaries::boundaries(aligned, ends, shape.pitch, points, pieces),
            ends,
            ink,
        }
    }

    /// The boundaries from the letters' widths alone, if the ink prefers them to those from the glyphs.
    /// Word boxes and forced places come from the ink itself, and are kept.
    pub fn without_glyphs(
        &self,
        calibration: &Calibration,
        pieces: &[Piece],
        doubt: &Doubt,
    ) -> Option<Vec<Boundary>> {
        // Widths tell nothing of parts of words, nor of writing that the transcript lacks.
        let is_plain = self.boundaries.iter().all(|boundary| boundary.kind == BoundaryKind::Words)
            && self.aligned.chunks.iter().all(|chunk| chunk.piece.is_some());
        let has_boxes = self.aligned.columns.iter().any(|column| column.glyph.starts_word);
        if !is_plain || has_boxes || self.boundaries.len() < FEWEST_BOUNDARIES {
            return None;
        }
        let (read, cost) = self.choose(&self.boundaries, calibration)?;
        let mut blind = self.aligned.clone();
        blind.columns.iter_mut().for_each(|column| column.glyph = Glyph::default());
        let boundaries = boundaries::boundaries(&blind, self.ends, self.shape.pitch, false, pieces);
        let (expected, blind_cost) = self.choose(&boundaries, calibration)?;
        let apart = |(a, b): &(&InkGap, &InkGap)| (a.middle() - b.middle()).abs() > self.shape.pitch;
        let (moved, count) = (read.iter().zip(&expected).filter(apart).count() as f32, read.len() as f32);
        (cost - blind_cost > doubt.gain * count && moved >= doubt.moved * count).then_some(boundaries)
    }

    fn corrected(&self, boundaries: &[Boundary], calibration: &Calibration) -> Vec<Boundary> {
        boundaries.iter().map(|boundary| calibration.correct(boundary, self.shape.pitch)).collect()
    }

    /// An ink gap for each boundary, and their cost; None without ink.
    pub fn choose(&self, boundaries: &[Boundary], calibration: &Calibration) -> Option<(Vec<InkGap>, f32)> {
        Some(edges::viterbi(
            self.aligned,
            &self.corrected(boundaries, calibration),
            &self.ink.as_ref()?.1,
            self.shape.pitch,
            calibration.word_gap,
        ))
    }

    fn ocr_of(&self, chunk: &Chunk) -> String {
        let (first, last) = extent(
            self.aligned.columns[chunk.columns.clone()]
                .iter()
                .filter_map(|column| Some(column.read?.offset as f32)),
        );
        let text = self.line.text.get(first as usize..).unwrap_or_default();
        // Accents were folded away, so the last letter's follow it unseen.
        let marks = |&(index, &c): &(usize, &char)| {
            index as f32 <= last - first || unicode_normalization::char::is_combining_mark(c)
        };
        text.iter().enumerate().take_while(marks).map(|(_, &c)| c).collect::<String>().trim().to_owned()
    }

    /// The OCR's characters that stand within a forced chunk.
    fn ocr_within(&self, columns: &[Column]) -> String {
        let (start, end) =
            extent(columns.iter().flat_map(|column| [column.glyph.start, column.glyph.end]).flatten());
        let within = |glyph: &Glyph| glyph.middle().is_some_and(|at| (start..end).contains(&at));
        let read = self.line.text.iter().zip(&self.line.glyphs).filter(|(_, glyph)| within(glyph));
        read.map(|(character, _)| character).collect::<String>().trim().to_owned()
    }

    /// Fills the entries of `placed` for the line's pieces that are really on the line.
    pub fn place(
        &self,
        calibration: &Calibration,
        pieces: &[Piece],
        terms: &[Terms],
        size: [i32; 2],
        placed: &mut [Option<Placed>],
    ) {
        let (aligned, pitch) = (self.aligned, self.shape.pitch);
        let without_ink = edges::without_ink(&self.corrected(&self.boundaries, calibration), pitch);
        let chosen = self.choose(&self.boundaries, calibration).map(|(gaps, _)| gaps);
        let mut inked = self
            .ink
            .as_ref()
            .zip(chosen.as_ref())
            .map(|((line_ink, _), chosen)| outline::round_ink(line_ink, self.shape, chosen));
        let contradicted = foreign::contradicted(aligned);
        for (index, chunk) in aligned.chunks.iter().enumerate() {
            let Some(piece) = chunk.piece.filter(|_| !contradicted[index]) else { continue };
            let (terms, columns) = (terms[piece], &aligned.columns[chunk.columns.clone()]);
            let forced = columns[0].forced;
            let supported = forced.map_or(
                terms.location.agreement >= SUPPORTING_SHARE && pieces[piece].bits > 0.0,
                |confidence| confidence >= SUPPORTING_CONFIDENCE,
            );
            let (polygon, length) =
                match (inked.as_mut().and_then(|polygons| polygons[index].take()), &chosen) {
                    (Some(polygon), Some(chosen)) => {
                        (polygon, gaps::written_between(&chosen[index], &chosen[index + 1], pitch))
                    }
                    // A piece that is neither read nor inked is absent. Without an image, only unread
                    // punctuation is.
                    (_, Some(_)) if !supported => continue,
                    _ if columns.iter().all(is_unread_punctuation) => continue,
                    _ => (
                        outline::cut_out(self.shape, without_ink[index]),
                        without_ink[index].1 - without_ink[index].0 - SPACE_WIDTH * pitch,
                    ),
                };
            let expected: f32 = columns
                .iter()
                .filter(|column| !column.omitted)
                .filter_map(|column| Some(column.written?.width))
                .sum();
            let misfit = ((length.max(0.0) / pitch + 1.0) / (expected + 1.0)).ln().abs();
            let terms = terms.placed(misfit, chosen.as_ref().map(|gaps| &gaps[index..index + 2]));
            let confidence = forced.unwrap_or_else(|| terms.in_place());
            if confidence < LEAST_INFERRED
                && !(supported
                    || terms.is_enclosed()
                    || aligned.unread
                    || aligned.forced_pitch.is_some()
                    || aligned.is_hard)
            {
                continue;
            }
            placed[piece] = polygon::on_page(polygon, size).map(|polygon| Placed {
                polygon,
                ocr: if aligned.forced_pitch.is_some() {
                    self.ocr_within(columns)
                } else {
                    self.ocr_of(chunk)
                },
                supported,
                confidence,
                variant: false,
                terms,
            });
        }
    }
}
