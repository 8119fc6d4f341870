//! Which line a reader may go to from another, whatever order the file has them in.

use crate::page::geometry::Point;
use crate::page::reading::Reading;

#[derive(Debug, Clone, Copy, Default)]
pub struct Neighbours {
    /// The next line of the file that has letters.
    pub in_file: Option<usize>,
    /// The nearest line further along the same row.
    pub beside: Option<usize>,
    /// The nearest line below that overlaps it.
    pub below: Option<usize>,
    /// The first line of that row, where it is in pieces.
    pub next_row: Option<usize>,
}

pub struct Layout {
    pub after: Vec<Neighbours>,
    /// For each line, those that it may follow.
    pub before: Vec<Vec<usize>>,
}

/// In line heights: further down than this, a line is not the next of a column. Chant has a stave between.
const FURTHEST_BELOW: f32 = 6.0;

impl Neighbours {
    pub fn lines(&self) -> impl Iterator<Item = usize> + use<> {
        [self.in_file, self.beside, self.below, self.next_row]
            .into_iter()
            .flatten()
    }
}

impl Layout {
    pub fn new(reading: &Reading, has_letters: impl Fn(usize) -> bool) -> Self {
        let lines = &reading.lines;
        let ends: Vec<(usize, [Point; 2])> = (0..lines.len())
            .filter_map(|index| {
                let shape = lines[index].shape.as_ref()?;
                Some((
                    index,
                    [shape.envelope.start, shape.envelope.end]
                        .map(|s| shape.frame.unproject([s, 0.0])),
                ))
            })
            .collect();
        let mut after = vec![Neighbours::default(); lines.len()];
        for (index, line) in lines.iter().enumerate() {
            let Some(shape) = &line.shape else { continue };
            let (start, end, height) = (shape.envelope.start, shape.envelope.end, shape.height);
            let (mut beside, mut below) = (None::<(f32, usize)>, None::<(f32, usize)>);
            let keep = |best: &mut Option<(f32, usize)>, offer: (f32, usize)| {
                if best.is_none_or(|best| offer.0 < best.0) {
                    *best = Some(offer);
                }
            };
            for &(other, [first, last]) in ends.iter().filter(|entry| entry.0 != index) {
                let [s, t] = shape.frame.project(first);
                if t.abs() <= 0.5 * height && s > end - height {
                    keep(&mut beside, (s, other));
                } else if t > 0.5 * height
                    && t < FURTHEST_BELOW * height
                    && s < end
                    && shape.frame.project(last)[0] > start
                {
                    keep(&mut below, (t, other));
                }
            }
            let in_file = (index + 1..lines.len()).find(|&next| has_letters(next));
            after[index] = Neighbours {
                in_file,
                beside: beside.map(|b| b.1),
                below: below.map(|b| b.1),
                next_row: None,
            };
        }
        let mut earlier_in_row = vec![None; lines.len()];
        for (index, neighbours) in after.iter().enumerate() {
            if let Some(beside) = neighbours.beside {
                earlier_in_row[beside] = Some(index);
            }
        }
        let mut before = vec![Vec::new(); lines.len()];
        for (index, neighbours) in after.iter_mut().enumerate() {
            let row = std::iter::successors(neighbours.below, |&line| earlier_in_row[line]);
            neighbours.next_row = row
                .take(lines.len())
                .last()
                .filter(|_| neighbours.beside.is_none());
            neighbours.lines().for_each(|next| before[next].push(index));
        }
        before.iter_mut().for_each(Vec::dedup);
        Self { after, before }
    }

    pub fn follows(&self, line: usize, next: usize) -> bool {
        self.after[line].lines().any(|other| other == next)
    }
}
