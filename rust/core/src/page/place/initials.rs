//! Initials that stand outside their line, set off in the margin or enlarged.

use super::line::{LinePlacer, Placed};
use super::line_alignment::Column;
use super::pieces::Piece;
use super::polygon::{self, Polygon};
use crate::page::geometry::{Point, corners, extents};
use crate::page::ink::Image;
use crate::page::ink::blobs::{Run, label};
use crate::page::ink::sample::Grid;
use crate::page::lines::LineShape;
use crate::text::letters::is_letter;

// Lengths are in line heights.
/// How far an initial is looked for before the word, and above and below the line.
const REACH: [f32; 2] = [5.0, 3.5];
/// The widest blank between an initial and the rest of its word.
const WIDEST_BLANK: f32 = 1.2;
/// Strokes that are closer together are one letter, or one word.
const NARROWEST_BLANK: f32 = 0.25;
/// The least width and height of an initial.
const LEAST_SIZE: [f32; 2] = [0.1, 0.4];
/// An initial's width over its height, at most. Longer writing is a word of another column, or a note.
const WIDEST_SHAPE: f32 = 1.5;
/// Taller initials are decoration beside several lines, and would swamp the word in its crop.
const TALLEST: f32 = 2.4;
const MARGIN: f32 = 0.05;
/// A forced letter with less than this share of its width has no ink of its own.
const SQUEEZED_SHARE: f32 = 0.8;
const ROWS_PER_HEIGHT: f32 = 40.0;

/// Start, top, end and bottom in a line's frame.
type Extent = [f32; 4];

fn union(a: Extent, b: Extent) -> Extent {
    [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]
}

/// Whether the OCR lacks a letter before the first that it agrees in. A forced alignment squeezes it in.
fn may_lack_initial(word: &[Column]) -> bool {
    let head = || word.iter().take_while(|column| !column.agrees());
    let read = head().filter(|column| column.read.is_some() && !column.reads_space()).count();
    let is_squeezed = word[0].written.is_some_and(|first| word[0].width < SQUEEZED_SHARE * first.width);
    word[0].forced.is_some() && is_squeezed || read < head().filter(|column| column.written.is_some()).count()
}

/// The blobs before `start` that reach into the middle of the line, nearest first.
fn blobs_before(shape: &LineShape, start: f32, image: &Image) -> Option<Vec<Extent>> {
    let ((top, bottom), height) = (shape.envelope.typical(), shape.height);
    let window =
        [start - REACH[0] * height, top - REACH[1] * height, start + height, bottom + REACH[1] * height];
    let grid = Grid::within(window, (height / ROWS_PER_HEIGHT).max(1.0 / image.scale[0]));
    let mut runs = grid.ink_like_line(shape, image)?;
    let mut blobs = vec![[f32::MAX, f32::MAX, f32::MIN, f32::MIN]; label(&mut runs)];
    for Run { row, start, end, blob } in runs {
        let run = [grid.s(start as f32), grid.t(row as f32), grid.s(end as f32), grid.t(row as f32 + 1.0)];
        blobs[blob as usize] = union(blobs[blob as usize], run);
    }
    let middle = top.midpoint(bottom);
    // Frames, rules and the leaf's edge leave the window.
    blobs.retain(|&[from, above, to, below]| {
        let is_enclosed = from > window[0] && above > window[1] && below < window[3];
        is_enclosed && from.midpoint(to) < start && (above..below).contains(&middle)
    });
    blobs.sort_by(|a, b| b[2].total_cmp(&a[2]));
    Some(blobs)
}

/// A letter that stands by itself just before `start`.
fn letter_before(shape: &LineShape, start: f32, image: &Image) -> Option<Extent> {
    let (height, mut blobs) = (shape.height, blobs_before(shape, start, image)?.into_iter());
    let mut letter = blobs.find(|blob| blob[3] - blob[1] >= LEAST_SIZE[1] * height)?;
    for blob in blobs {
        if letter[0] - blob[2] < NARROWEST_BLANK * height {
            letter = union(letter, blob);
        }
    }
    let (wide, tall) = (letter[2] - letter[0], letter[3] - letter[1]);
    let fits = (LEAST_SIZE[0] * height..=WIDEST_SHAPE * tall).contains(&wide) && tall <= TALLEST * height;
    (fits && start - letter[2] <= WIDEST_BLANK * height).then_some(letter)
}

/// The polygon of a word, which runs along its top and back along its bottom, with a box before it.
fn joined(word: &Polygon, [start, top, end, bottom]: Extent, shape: &LineShape) -> Polygon {
    let on_page = |point: Point| shape.frame.unproject(point).map(|value| value.round() as i32);
    let [a, b, c, d] = corners([start, top, end, bottom]).map(on_page);
    [&[a, b], &word[..], &[c, d]].concat()
}

/// Adds to the first word of each line the initial that stands before it, unless another word has it.
pub fn attach(
    lines: &[LinePlacer],
    pieces: &[Piece],
    image: &Image,
    size: [i32; 2],
    placed: &mut [Option<Placed>],
) {
    for LinePlacer { shape, aligned, .. } in lines.iter().filter(|line| !line.shape.frame.is_vertical()) {
        // An initial that the OCR misread as a word of its own belongs to no piece yet.
        let first = &aligned.columns[aligned.chunks[0].columns.clone()];
        let misread =
            matches!(first, [Column { written: None, read: Some(read), .. }] if is_letter(read.folded));
        let Some(chunk) = aligned.chunks.get(usize::from(misread)) else { continue };
        let margin = MARGIN * shape.height;
        let columns = &aligned.columns[chunk.columns.clone()];
        let opens_word =
            |&at: &usize| pieces[at].part.start == pieces[at].unit.start && !pieces[at].inside_word;
        let Some(piece) = chunk
            .piece
            .filter(opens_word)
            .filter(|_| misread && !columns[0].agrees() || may_lack_initial(columns))
        else {
            continue;
        };
        let Some(word) = &placed[piece] else { continue };
        let outline: Vec<Point> =
            word.polygon.iter().map(|point| shape.frame.project(point.map(|v| v as f32))).collect();
        let start = extents(&outline)[0].0;
        let Some([from, top, to, bottom]) = letter_before(shape, start, image) else { continue };
        let [x, y] =
            shape.frame.unproject([from.midpoint(to), top.midpoint(bottom)]).map(|value| value as i32);
        let is_taken = placed
            .iter()
            .flatten()
            .map(|other| polygon::bounds(&other.polygon))
            .any(|[left, top, right, bottom]| (left..right).contains(&x) && (top..bottom).contains(&y));
        let letter = [from - margin, top - margin, (to + margin).min(start - 1.0), bottom + margin];
        if let Some(polygon) =
            polygon::on_page(joined(&word.polygon, letter, shape), size).filter(|_| !is_taken)
        {
            placed[piece].iter_mut().for_each(|word| word.polygon = polygon.clone());
        }
    }
}
