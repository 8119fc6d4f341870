//! Which line a reader may go to from another, whatever order the file has them in.

use crate::page::geometry::Point;
use crate::page::lines::{LineShape, PageLines};

pub struct Layout {
    /// For each line, the lines that may follow it.
    pub after: Vec<Vec<usize>>,
    /// For each line, the lines that it may follow.
    pub before: Vec<Vec<usize>>,
}

/// In line heights: the furthest that the next line of a column lies below. Chant has a stave between lines.
const FURTHEST_BELOW: f32 = 6.0;

/// The most fragments through which a row is followed back to its start.
const MOST_PIECES: usize = 8;
/// Lines of fewer letters are often stains and ornaments, which a reader passes over.
const FEWEST_LETTERS: usize = 5;

/// Pairs of (line, possible next line). A next line is the nearest further along the row, the nearest below,
/// or the first fragment of the row below.
fn neighbours(lines: &[(usize, &LineShape)]) -> Vec<(usize, usize)> {
    let ends = |shape: &LineShape| {
        [shape.envelope.start, shape.envelope.end].map(|s| shape.frame.unproject([s, 0.0]))
    };
    let ends: Vec<[Point; 2]> = lines.iter().map(|(_, shape)| ends(shape)).collect();
    let nearest = |(index, (_, shape)): (usize, &(usize, &LineShape))| {
        let (start, end, height) = (shape.envelope.start, shape.envelope.end, shape.height);
        let (mut beside, mut below) = ((f32::INFINITY, None), (FURTHEST_BELOW * height, None));
        for (other, &[first, last]) in ends.iter().enumerate().filter(|entry| entry.0 != index) {
            let [s, t] = shape.frame.project(first);
            if t.abs() <= 0.5 * height && s > end - height && s < beside.0 {
                beside = (s, Some(other));
            } else if t > 0.5 * height && t < below.0 && s < end && shape.frame.project(last)[0] > start {
                below = (t, Some(other));
            }
        }
        (beside.1, below.1)
    };
    let nearest: Vec<(Option<usize>, Option<usize>)> = lines.iter().enumerate().map(nearest).collect();
    let mut earlier_in_row = vec![None; lines.len()];
    for (index, beside) in nearest.iter().enumerate().filter_map(|(index, near)| Some((index, near.0?))) {
        earlier_in_row[beside] = Some(index);
    }
    let pairs = nearest.iter().enumerate().flat_map(|(index, &(beside, below))| {
        let next_row = std::iter::successors(below, |&line| earlier_in_row[line]).take(MOST_PIECES).last();
        [beside, below, next_row].into_iter().flatten().map(move |next| (lines[index].0, lines[next].0))
    });
    pairs.collect()
}

impl Layout {
    pub fn new(page: &PageLines, letters: impl Fn(usize) -> usize) -> Self {
        let count = page.lines.len();
        let all: Vec<(usize, &LineShape)> =
            (0..count).filter_map(|line| Some((line, page.lines[line].shape.as_ref()?))).collect();
        let long: Vec<(usize, &LineShape)> =
            all.iter().copied().filter(|&(line, _)| letters(line) >= FEWEST_LETTERS).collect();
        let in_file = |lines: &[(usize, &LineShape)]| {
            lines.windows(2).map(|pair| (pair[0].0, pair[1].0)).collect::<Vec<_>>()
        };
        let mut pairs = [neighbours(&all), in_file(&all), in_file(&long)].concat();
        if long.len() < all.len() {
            pairs.extend(neighbours(&long));
        }
        pairs.sort_unstable();
        pairs.dedup();
        let (mut after, mut before) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        for (line, next) in pairs {
            after[line].push(next);
            before[next].push(line);
        }
        Self { after, before }
    }

    pub fn follows(&self, line: usize, next: usize) -> bool {
        self.after[line].contains(&next)
    }
}
