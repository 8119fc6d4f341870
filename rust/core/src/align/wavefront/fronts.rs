//! The fronts of the last few losses, and the recurrence between them.
//!
//! A diagonal is column - row. The texts are taken to go on with symbols that match nothing, so a row may be
//! past their end.

use std::cell::Cell;
use std::ops::Range;

use fearless_simd::prelude::*;

use super::plan::Plan;
use crate::align::buffer::aligned_room;
use crate::align::losses::{GapLoss, Losses};

/// The store is cleared once a value exceeds `CLEAR_ABOVE`: seldom enough to cost nothing, and far from
/// overflow.
const CLEAR_ABOVE: usize = 1 << 24;

/// The longest gap that the heuristic pass follows, in symbols: the length of most words.
const NEAR: usize = 8;

/// Clearing the fronts would take longer than a line's whole search. Instead each search counts its rows
/// from above all that earlier ones left behind.
#[derive(Default)]
pub(super) struct Store {
    values: Vec<i32>,
    /// An upper bound on `values`.
    highest: usize,
}

impl Store {
    pub fn capacity(&self) -> usize {
        self.values.capacity()
    }

    /// Begins a search with the front of loss 0, which stays in row 0.
    #[inline(always)]
    pub fn start<'a, S: Simd>(&'a mut self, plan: &Plan<'a>, max_loss: usize) -> Fronts<'a> {
        let losses = plan.losses;
        if self.highest > CLEAR_ABOVE {
            self.values.fill(0);
            self.highest = 0;
        }
        // Without matches, a value rises by at most one with each loss.
        let base = self.highest + max_loss + 1;
        self.highest = base + plan.ocr.len() + max_loss;

        let (lanes, [delete, insert]) = (S::i32s::LEN, [losses.delete.extension, losses.insert.extension]);
        // Whole vectors on each side of the main diagonal's, and one to spare for reading a neighbour.
        let side = (max_loss / delete.min(insert)).next_multiple_of(lanes) + lanes;
        let (width, main) = (2 * side + lanes, side + lanes / 2);
        let [any, gap] = [losses.most, delete.max(insert)].map(|step| (step + 1).next_power_of_two());
        let values =
            Cell::from_mut(aligned_room(&mut self.values, (any + 2 * gap) * width)).as_slice_of_cells();
        let ring = |first: usize, count: usize| FrontRing {
            values: &values[first * width..],
            width,
            last: count - 1,
        };
        values[main].set(base as i32);
        Fronts {
            losses,
            any: ring(0, any),
            deleting: ring(any, gap),
            inserting: ring(any + gap, gap),
            main,
            base: base as i32,
            computed: side..side + lanes,
            latest: 0,
        }
    }
}

/// A ring buffer of fronts, indexed by loss modulo a power of two. The values are `Cell`s, because one front
/// is written while several are read.
#[derive(Clone, Copy)]
struct FrontRing<'a> {
    values: &'a [Cell<i32>],
    width: usize,
    /// The number of the last front.
    last: usize,
}

impl<'a> FrontRing<'a> {
    /// `length` entries of the front of `loss - less`, from index `first`.
    #[inline(always)]
    fn front(self, loss: usize, less: usize, first: usize, length: usize) -> &'a [Cell<i32>] {
        let start = (loss.wrapping_sub(less) & self.last) * self.width + first;
        &self.values[start..start + length]
    }
}

/// For each loss and diagonal, `base` plus a row that the loss reaches. What is found for a loss that was
/// skipped or a diagonal that was not computed is from a lower loss, and so true as well, or is below `base`.
pub(super) struct Fronts<'a> {
    losses: &'a Losses,
    /// The last rows of all alignments, of those that end in a deletion, and in an insertion.
    any: FrontRing<'a>,
    deleting: FrontRing<'a>,
    inserting: FrontRing<'a>,
    /// The index of diagonal 0 in a front.
    main: usize,
    base: i32,
    /// The indices in a front that are computed: whole vectors.
    computed: Range<usize>,
    /// The loss of the latest front.
    latest: usize,
}

impl<'a> Fronts<'a> {
    /// Whether a diagonal of the latest front has come as far as `row`.
    #[inline(always)]
    pub fn reaches(&self, diagonal: i32, row: usize) -> bool {
        self.cell(diagonal).get() >= self.base + row as i32
    }

    /// Takes a diagonal of the latest front further.
    #[inline(always)]
    pub fn set(&self, diagonal: i32, row: i32) {
        self.cell(diagonal).set(self.base + row);
    }

    #[inline(always)]
    fn cell(&self, diagonal: i32) -> &Cell<i32> {
        &self.any.front(self.latest, 0, self.main.wrapping_add_signed(diagonal as isize), 1)[0]
    }

    /// Writes each diagonal that `advance` has marked, and its row. Returns their number.
    ///
    /// In the loop of `advance`, these stores would hold up the next loads until their address is known.
    #[inline(always)]
    pub fn list<S: Simd>(&self, simd: S, marks: &[u16], diagonals: &mut [i32], rows: &mut [i32]) -> usize {
        let (lanes, first) = (S::i32s::LEN, self.computed.start);
        let front = self.any.front(self.latest, 0, first, self.computed.len());
        let mut diagonal = S::i32s::from_fn(simd, |lane| lane as i32) + (first as i32 - self.main as i32);
        let mut count = 0;
        for (&marks, front) in marks.iter().zip(front.chunks_exact(lanes)) {
            let marked = SimdMask::from_bitmask(simd, marks.into());
            let row = load(simd, front, 0) - self.base;
            diagonal.compress(marked).store_slice(&mut diagonals[count..count + lanes]);
            row.compress(marked).store_slice(&mut rows[count..count + lanes]);
            count += marks.count_ones() as usize;
            diagonal += lanes as i32;
        }
        count
    }

    /// Keeps to the diagonals that `loss` reaches, and from which `last` is at most `spare` more away.
    #[inline(always)]
    pub fn keep_between_ends<S: Simd>(&mut self, loss: usize, last: i32, spare: usize) {
        let (lanes, &Losses { delete, insert, .. }) = (S::i32s::LEN, self.losses);
        // Between neighbouring diagonals a path loses at least an extension.
        let within = |gap: GapLoss, from: usize, to: usize, loss: usize| {
            to.saturating_sub(from) * gap.extension <= loss
        };
        let (Range { start, end }, main, last) =
            (&mut self.computed, self.main, self.main.wrapping_add_signed(last as isize));
        if insert.of((main + 1).saturating_sub(*start)) <= loss && within(delete, *start - 1, last, spare) {
            *start -= lanes;
        } else if !within(delete, *start + lanes - 1, last, spare) && *end - *start > lanes {
            *start += lanes;
        }
        if delete.of(end.saturating_sub(main)) <= loss && within(insert, last, *end, spare) {
            *end += lanes;
        } else if !within(insert, last, *end - lanes, spare) && *end - *start > lanes {
            *end -= lanes;
        }
    }

    /// Keeps to the diagonals within `NEAR` of `diagonal`.
    #[inline(always)]
    pub fn keep_near<S: Simd>(&mut self, diagonal: i32) {
        let (lanes, middle) = (S::i32s::LEN, self.main.wrapping_add_signed(diagonal as isize));
        let (start, end) =
            (middle.saturating_sub(NEAR) / lanes * lanes, (middle + NEAR).next_multiple_of(lanes));
        self.computed = start.max(lanes)..end.min(self.any.width - lanes);
    }

    /// The number of diagonals that are computed.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.computed.len()
    }

    /// Makes the front of `loss`, but for the matches that may follow. Sets a bit in `marks` for each
    /// diagonal that has come further.
    #[inline(always)]
    pub fn advance<S: Simd>(&mut self, simd: S, loss: usize, marks: &mut [u16]) {
        let (lanes, &Losses { mismatch, delete, insert, .. }) = (S::i32s::LEN, self.losses);
        let (first, length) = (self.computed.start, self.computed.len());
        // All are equally long, which spares the loop its bounds checks.
        let front = |ring: FrontRing<'a>, less: usize, first: usize| ring.front(loss, less, first, length);
        // A deletion comes from the diagonal below, in the same row. An insertion comes from the one above.
        let deletions =
            [front(self.any, delete.of(1), first - 1), front(self.deleting, delete.extension, first - 1)];
        let insertions =
            [front(self.any, insert.of(1), first + 1), front(self.inserting, insert.extension, first + 1)];
        let (mismatched, latest) =
            (front(self.any, mismatch, first), front(self.any, loss - self.latest, first));
        let new =
            [front(self.any, 0, first), front(self.deleting, 0, first), front(self.inserting, 0, first)];

        let floor = S::i32s::splat(simd, self.base - 1);
        let (marks, mut at) = (&mut marks[..length / lanes], 0);
        while at + lanes <= length {
            let deleting = load(simd, deletions[0], at).max(load(simd, deletions[1], at));
            let inserting = load(simd, insertions[0], at).max(load(simd, insertions[1], at)) + 1;
            let before = load(simd, latest, at);
            let any = (load(simd, mismatched, at) + 1).max(deleting).max(inserting).max(before);
            store::<S>(any, new[0], at);
            store::<S>(deleting, new[1], at);
            store::<S>(inserting, new[2], at);

            marks[at / lanes] = any.simd_gt(before.max(floor)).to_bitmask() as u16;
            at += lanes;
        }
        self.latest = loss;
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, front: &[Cell<i32>], at: usize) -> S::i32s {
    let cells = &front[at..at + S::i32s::LEN];
    S::i32s::from_fn(
        simd,
        #[inline(always)]
        |lane| cells[lane].get(),
    )
}

#[inline(always)]
fn store<S: Simd>(values: S::i32s, front: &[Cell<i32>], at: usize) {
    for (cell, &value) in front[at..at + S::i32s::LEN].iter().zip(values.as_slice()) {
        cell.set(value);
    }
}
