//! Global alignment of nearly equal texts, in time that grows with the square of their differences.
//!
//! Count what an alignment loses against matching every symbol. Going down a diagonal, the least loss never
//! falls, so for each loss it is enough to know how far each diagonal gets (Ukkonen, 1985; with affine gaps,
//! Marco-Sola and others, 2021). The search gives up early if the texts differ too much for it to pay.

use fearless_simd::dispatch;

use super::trail::Trail;
use super::{Op, Scoring, SimdLevel};

/// The search may take this many cells for each symbol, which is about the time of the other passes.
const CELLS_PER_SYMBOL: usize = 12;

/// Each cell is kept, in four bytes.
const MAX_CELLS: usize = 1 << 24;

/// Starting a front takes as long as this many cells.
const CELLS_PER_FRONT: usize = 32;

/// The share of the affordable loss, in percent, that may be spent before there is any progress to show.
const CREDIT: usize = 12;

/// A row that no sum of small numbers brings near 0.
const NOWHERE: i32 = i32::MIN / 2;

/// Losses, doubled so that each symbol's half of a match is whole, and divided by their common factor.
struct Losses {
    mismatch: usize,
    /// For a deletion and for an insertion: a gap of `k` loses `opening + k * extension`.
    opening: [usize; 2],
    extension: [usize; 2],
    unit: usize,
}

impl Losses {
    fn new(scoring: &Scoring) -> Option<Self> {
        let (matched, gaps) = (scoring.matched(), [scoring.skip_transcript(), scoring.skip_ocr()]);
        let mismatch = 2 * (matched - scoring.mismatch()) as usize;
        let opening = gaps.map(|gap| 2 * (gap.extend - gap.open) as usize);
        let extension = gaps.map(|gap| (matched - 2 * gap.extend) as usize);
        let unit = opening.into_iter().chain(extension).fold(mismatch, common_factor);
        let [opening, extension] = [opening, extension].map(|losses| losses.map(|loss| loss / unit));
        (!extension.contains(&0)).then_some(Self { mismatch: mismatch / unit, opening, extension, unit })
    }

    /// The number of diagonals below and above the main one that `loss` reaches.
    fn reach(&self, loss: usize) -> [usize; 2] {
        [1, 0].map(|gap| loss.saturating_sub(self.opening[gap]) / self.extension[gap])
    }
}

fn common_factor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { common_factor(b, a % b) }
}

/// For each loss so far, the last row of each diagonal that has at most that loss. The texts are taken to go
/// on with symbols that match nothing, so a row may be past their end.
#[derive(Default)]
pub(super) struct Fronts {
    rows: Vec<i32>,
    /// For each loss: where its rows start, and how many of them are below the main diagonal.
    starts: Vec<(usize, usize)>,
    /// Likewise for alignments that end in a deletion, and in an insertion: the last few losses, in a ring.
    gaps: [Vec<i32>; 2],
}

impl Fronts {
    pub fn capacity(&self) -> usize {
        self.rows.capacity()
    }

    /// The best score, and with `trail` the oracle's path. None if the search gives up.
    /// `scoring` must have no table, and no negative match score.
    pub fn align(
        &mut self,
        transcript: &[u32],
        ocr: &[u32],
        scoring: &Scoring,
        level: SimdLevel,
        trail: Option<&mut Trail>,
    ) -> Option<i64> {
        let losses = Losses::new(scoring)?;
        let cells = (CELLS_PER_SYMBOL * ocr.len().min(transcript.len())).min(MAX_CELLS)
            >> usize::from(trail.is_none());
        let loss = dispatch!(level.level, _ => self.search(transcript, ocr, &losses, cells))?;
        if let Some(trail) = trail {
            self.walk_back(transcript, ocr, &losses, loss, trail);
        }
        Some(
            ((transcript.len() + ocr.len()) as i64 * i64::from(scoring.matched())
                - (loss * losses.unit) as i64)
                / 2,
        )
    }

    /// The rows of a loss, and the number of them below the main diagonal.
    #[inline(always)]
    fn front(&self, loss: usize) -> (&[i32], usize) {
        let (start, below) = self.starts[loss];
        (&self.rows[start..self.starts.get(loss + 1).map_or(self.rows.len(), |next| next.0)], below)
    }

    /// Whether the cell has at most the loss `loss - less`.
    fn reaches(&self, loss: usize, less: usize, row: usize, column: usize) -> bool {
        loss.checked_sub(less).is_some_and(|loss| {
            let (rows, below) = self.front(loss);
            rows.get((column + below).wrapping_sub(row)).is_some_and(|&last| last >= row as i32)
        })
    }

    #[inline(always)]
    fn search(&mut self, transcript: &[u32], ocr: &[u32], losses: &Losses, cells: usize) -> Option<usize> {
        // The fronts up to a loss hold half its square, divided by each extension.
        let [delete, insert] = losses.extension;
        let affordable =
            (2 * cells * delete / (delete + insert) * insert).isqrt().min(cells / CELLS_PER_FRONT);
        let [lowest, highest] = losses.reach(affordable);
        if ocr.len() > transcript.len() + lowest
            || transcript.len() > ocr.len() + highest
            || delete.max(insert) > affordable
        {
            return None;
        }
        // A spare diagonal on each side, and one at the end for the front that is being made.
        let (width, main) = (lowest + highest + 3, lowest + 1);
        for (ring, extension) in self.gaps.iter_mut().zip(losses.extension) {
            ring.clear();
            ring.resize((extension + 1) * width, NOWHERE);
        }
        self.rows.clear();
        self.starts.clear();
        let (mut next, mut furthest) = (vec![NOWHERE; width], 0);
        next[main] = 0;
        for loss in 0..=affordable {
            if loss > affordable * CREDIT / 100 + affordable * furthest / ocr.len() {
                break;
            }
            let [below, above] = losses.reach(loss);
            let within = main - below..main + above + 1;
            // A deletion comes from the diagonal below, in the same row. An insertion comes from the one above.
            for gap in 0..2 {
                let Some(opened) = loss.checked_sub(losses.opening[gap] + losses.extension[gap]) else {
                    continue;
                };
                let mut ring = std::mem::take(&mut self.gaps[gap]);
                let slots = losses.extension[gap] + 1;
                let [new, old] = ring
                    .get_disjoint_mut(
                        [loss, loss + 1].map(|loss| loss % slots * width..(loss % slots + 1) * width),
                    )
                    .ok()?;
                let moved = |first: usize| first + 1 - 2 * gap;
                raise(&mut new[moved(within.start)..], &old[within.clone()], gap);
                let (rows, below) = self.front(opened);
                raise(&mut new[moved(main - below)..], rows, gap);
                raise(&mut next[within.clone()], &new[within.clone()], 0);
                self.gaps[gap] = ring;
            }
            if let Some((rows, below)) = loss.checked_sub(losses.mismatch).map(|loss| self.front(loss)) {
                raise(&mut next[main - below..], rows, 1);
            }
            for (index, row) in next[within.clone()].iter_mut().enumerate() {
                let (i, j) = (*row as usize, (*row as usize + index).wrapping_sub(below));
                if let (Some(ocr), Some(transcript)) = (ocr.get(i..), transcript.get(j..)) {
                    *row += common_start(transcript, ocr) as i32;
                }
            }
            furthest = next[within.clone()].iter().fold(0, |furthest, &row| row.max(furthest)) as usize;
            self.starts.push((self.rows.len(), below));
            self.rows.extend_from_slice(&next[within]);
            if self.reaches(loss, 0, ocr.len(), transcript.len()) {
                return Some(loss);
            }
        }
        None
    }

    /// As the oracle does: a pair before a deletion before an insertion, and of equal gaps the longest.
    fn walk_back(
        &self,
        transcript: &[u32],
        ocr: &[u32],
        losses: &Losses,
        mut loss: usize,
        trail: &mut Trail,
    ) {
        let (mut row, mut column) = (ocr.len(), transcript.len());
        while row > 0 || column > 0 {
            let equal = common_end(&transcript[..column], &ocr[..row]);
            let gap = |gap: usize, length: usize| losses.opening[gap] + length * losses.extension[gap];
            let [inserts, deletes] = losses.reach(loss);
            let (op, length, less) = if equal > 0 {
                (Op::Match, equal, 0)
            } else if row > 0 && column > 0 && self.reaches(loss, losses.mismatch, row - 1, column - 1) {
                (Op::Mismatch, 1, losses.mismatch)
            } else if let Some(length) = (1..=deletes.min(column))
                .rfind(|&length| self.reaches(loss, gap(0, length), row, column - length))
            {
                (Op::Delete, length, gap(0, length))
            } else {
                let length = (1..=inserts.min(row))
                    .rfind(|&length| self.reaches(loss, gap(1, length), row - length, column));
                let length = length.expect("some move led to the cell");
                (Op::Insert, length, gap(1, length))
            };
            trail.add(op, length);
            row -= if op == Op::Delete { 0 } else { length };
            column -= if op == Op::Insert { 0 } else { length };
            loss -= less;
        }
    }
}

/// Raises each of `rows` to its `others`, plus `step`.
#[inline(always)]
fn raise(rows: &mut [i32], others: &[i32], step: usize) {
    rows.iter_mut().zip(others).for_each(|(row, other)| *row = (*row).max(other + step as i32));
}

/// Symbols are compared this many at a time, as one vector.
const STRIDE: usize = 8;

/// The number of equal symbols at the start of two texts.
#[inline(always)]
pub(super) fn common_start(one: &[u32], other: &[u32]) -> usize {
    // Mostly there are none or one, and which of the two cannot be predicted.
    if let ([a, b, ..], [c, d, ..]) = (one, other)
        && (a != c) | (b != d)
    {
        return usize::from(a == c);
    }
    let whole = STRIDE
        * one.as_chunks::<STRIDE>().0.iter().zip(other.as_chunks().0).take_while(|(a, b)| a == b).count();
    whole + one[whole..].iter().zip(&other[whole..]).take_while(|(a, b)| a == b).count()
}

/// The number of equal symbols at the end of two texts.
pub(super) fn common_end(one: &[u32], other: &[u32]) -> usize {
    let [ones, others] = [one, other].map(|text| text.as_rchunks::<STRIDE>().1.iter().rev());
    let whole = STRIDE * ones.zip(others).take_while(|(a, b)| a == b).count();
    let [ones, others] = [one, other].map(|text| text[..text.len() - whole].iter().rev());
    whole + ones.zip(others).take_while(|(a, b)| a == b).count()
}
