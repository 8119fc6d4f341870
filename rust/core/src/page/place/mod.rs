//! From the text of each line to a polygon for each piece of a word.

mod apparatus;
mod boundaries;
mod calibration;
pub mod confidence;
mod edges;
pub mod forced;
mod foreign;
mod initials;
mod line;
mod line_alignment;
mod outline;
mod ownership;
pub mod pieces;
pub mod polygon;
#[cfg(test)]
mod tests;
pub mod whole_words;

pub use self::line::Placed;
pub use self::polygon::Polygon;

use self::boundaries::BoundaryKind;
use self::calibration::Calibration;
use self::confidence::Terms;
use self::line::{Doubt, LinePlacer};
use self::line_alignment::LineAlignment;
use self::pieces::Piece;
use super::ink::Image;
use super::ink::slant::upright_inks;
use super::lines::{LineShape, MeasuredLine, PageLines};

/// How many times the calibration is learnt, each time from the edges that the previous one gave.
const LEARNING_ROUNDS: usize = 2;

/// Sets the pitch of each line without glyph positions, or that was read as noise, from its length and text.
pub fn measure_estimated(page: &mut PageLines, aligned_lines: &[(usize, LineAlignment)]) {
    for (index, aligned) in aligned_lines {
        let line = &mut page.lines[*index];
        line.estimated &= aligned.forced_pitch.is_none();
        if let Some(shape) =
            line.shape.as_mut().filter(|_| line.estimated || aligned.unread || aligned.forced_pitch.is_some())
        {
            let widths: f32 = aligned.columns.iter().map(|column| column.width).sum();
            let spread = (shape.envelope.end - shape.envelope.start) / widths.max(1.0);
            shape.pitch = aligned.forced_pitch.unwrap_or(spread).min(shape.height).max(0.5);
        }
    }
}

/// A page's glyphs are off if `COMMON_SHARE` of `SAMPLED_LINES`, and at least `FEWEST_DOUBTED`, reach
/// `FIRST_DOUBT`. A single line may do so by chance. `FURTHER_DOUBT` is then enough for any line.
const SAMPLED_LINES: usize = 8;
const COMMON_SHARE: f32 = 0.25;
const FEWEST_DOUBTED: f32 = 2.0;
const FIRST_DOUBT: Doubt = Doubt { gain: 2.3, moved: 0.3 };
const FURTHER_DOUBT: Doubt = Doubt { gain: 0.5, moved: 0.0 };

/// Drops the glyph positions that the ink contradicts.
fn distrust_glyphs(lines: &mut [LinePlacer], calibration: &Calibration, pieces: &[Piece]) {
    let sample = lines.iter().step_by(lines.len().div_ceil(SAMPLED_LINES).max(1));
    let doubted =
        sample.clone().filter_map(|line| line.without_glyphs(calibration, pieces, &FIRST_DOUBT)).count()
            as f32;
    if doubted < (COMMON_SHARE * sample.len() as f32).max(FEWEST_DOUBTED) {
        return;
    }
    for line in lines {
        if let Some(boundaries) = line.without_glyphs(calibration, pieces, &FURTHER_DOUBT) {
            line.boundaries = boundaries;
        }
    }
}

/// Places the pieces. Returns one entry for each piece: None if the piece turns out not to be on its line.
pub fn place(
    page: &PageLines,
    pieces: &[Piece],
    aligned_lines: &[(usize, LineAlignment)],
    terms: &[Terms],
    image: Option<&Image>,
    size: [i32; 2],
) -> Vec<Option<Placed>> {
    let aligned_lines: Vec<(&MeasuredLine, &LineShape, &LineAlignment)> = aligned_lines
        .iter()
        .filter(|(_, aligned)| !aligned.chunks.is_empty())
        .filter_map(|(index, aligned)| {
            Some((&page.lines[*index], page.lines[*index].shape.as_ref()?, aligned))
        })
        .collect();
    let shapes: Vec<&LineShape> = aligned_lines.iter().map(|aligned| aligned.1).collect();
    let mut inks = image.map_or_else(Vec::new, |image| upright_inks(&shapes, image)).into_iter();
    let begin = |(line, shape, aligned)| {
        LinePlacer::new(line, shape, aligned, inks.next().flatten(), pieces, page.points)
    };
    let mut lines: Vec<LinePlacer> = aligned_lines.into_iter().map(begin).collect();

    let kinds = || lines.iter().flat_map(|line| &line.boundaries).map(|boundary| boundary.kind);
    let characters = 2 * kinds().filter(|&kind| kind == BoundaryKind::Characters).count() > kinds().count();
    let mut calibration = Calibration::learn(&[], characters);
    distrust_glyphs(&mut lines, &calibration, pieces);
    for _ in 0..LEARNING_ROUNDS {
        let chosen =
            lines.iter().filter_map(|line| Some((line, line.choose(&line.boundaries, &calibration)?.0)));
        let seen = chosen.flat_map(|(line, gaps)| {
            line.boundaries.iter().zip(gaps).map(|(boundary, gap)| (boundary, gap, line.shape.pitch))
        });
        calibration = Calibration::learn(&seen.collect::<Vec<_>>(), characters);
    }
    let mut placed = vec![None; pieces.len()];
    lines.iter().for_each(|line| line.place(&calibration, pieces, terms, size, &mut placed));
    confidence::mark_variants(&mut placed);
    if confidence::is_near_miss(&Vec::from_iter(lines.iter().map(|line| line.aligned)), pieces, &placed) {
        confidence::keep_shared_phrases(pieces, &mut placed);
    }
    if let Some(image) = image {
        initials::attach(&lines, pieces, image, size, &mut placed);
    }
    placed
}
