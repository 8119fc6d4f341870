//! From the text of each line to a polygon for each piece of it.

mod confidence;
mod edges;

mod foreign;
mod guess;
mod habits;
mod line;
mod outline;
mod ownership;
pub mod pieces;
pub mod polygon;
mod row;

pub use self::line::Placed;
pub use self::polygon::Polygon;

use self::guess::Seam;
use self::habits::Habits;
use self::line::Placing;
use self::pieces::Piece;
use self::row::Row;
use super::ink::Image;
use super::ink::slant::upright_strips;
use super::reading::{Line, Reading, Shape};

/// The habits are learnt this many times, each from the edges that the last gave.
const LEARNING_ROUNDS: usize = 2;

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
    let shapes: Vec<&Shape> = rows.iter().map(|row| row.1).collect();
    let mut strips = image.map_or_else(Vec::new, |image| upright_strips(&shapes, image)).into_iter();
    let begin =
        |(line, shape, row)| Placing::new(line, shape, row, strips.next().flatten(), pieces, reading.points);
    let lines: Vec<Placing> = rows.into_iter().map(begin).collect();

    let seams = || lines.iter().flat_map(|line| &line.joints).map(|joint| joint.seam);
    let characters = 2 * seams().filter(|&seam| seam == Seam::Characters).count() > seams().count();
    let mut habits = Habits::learn(&[], characters);
    for _ in 0..LEARNING_ROUNDS {
        let chosen = lines.iter().filter_map(|line| Some((line, line.choose(&habits)?)));
        let seen = chosen.flat_map(|(line, gaps)| {
            line.joints.iter().zip(gaps).map(|(joint, gap)| (joint, gap, line.shape.pitch))
        });
        habits = Habits::learn(&seen.collect::<Vec<_>>(), characters);
    }
    let mut placed = vec![None; pieces.len()];
    lines.iter().for_each(|line| line.place(&habits, pieces, size, &mut placed));
    placed
}
