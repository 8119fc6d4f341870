//! One pair of texts in each lane, a few rows at a time.

use fearless_simd::prelude::*;

use super::recurrence::{Costs, cell, compare, flag_count, update};
use super::vector::{Mask, Vector, load, store, vectorize};
use crate::align::lane::{Lane, MAX_DEPTH, Vectors};

/// Where a column keeps its transcript symbols, after the two values that it hands down.
pub const SYMBOLS: usize = 2;

/// [`MAX_DEPTH`] rows of every pair. Several at once, because each cell of a row waits for the last.
pub struct Rows<'a, T: Lane> {
    /// The index of the first row.
    pub first: usize,
    /// The OCR symbols, a vector for each row.
    pub ocr: &'a Vectors<T>,
    /// The pair scores at each column, in place of comparing symbols.
    pub scores: Option<&'a [Vectors<T>]>,
    /// The lanes whose pairs have each row. The others hand down what they were given.
    pub has_row: [u64; MAX_DEPTH],
    /// The lanes whose pairs have each column. The others hand on what they were given.
    pub has_column: &'a [u64],
    pub columns: &'a mut [Vectors<T>],
    /// What enters each row from the left, and afterwards what leaves it.
    pub sides: &'a mut [Vectors<T>; 2],
    /// In local mode, a vector each of the best score so far, its row and its column.
    pub peaks: &'a mut Vectors<T>,
    /// For each row and column, a word for each flag.
    pub flags: Option<&'a mut [u64]>,
}

pub(super) fn advance<S: Simd, T: Lane, const LOCAL: bool>(simd: S, costs: &Costs<T>, rows: Rows<T>) {
    macro_rules! run {
        ($given:literal, $record:literal) => {
            vectorize!(simd, sweep::<S, T, LOCAL, $given, $record>(simd, costs, rows))
        };
    }
    match (rows.scores.is_some(), rows.flags.is_some()) {
        (false, false) => run!(false, false),
        (false, true) => run!(false, true),
        (true, false) => run!(true, false),
        (true, true) => run!(true, true),
    }
}

#[inline(always)]
#[allow(clippy::needless_range_loop, reason = "one index goes through many arrays")]
fn sweep<S: Simd, T: Lane, const LOCAL: bool, const GIVEN: bool, const RECORD: bool>(
    simd: S,
    costs: &Costs<T>,
    rows: Rows<T>,
) {
    let lanes = Vector::<S, T>::LEN;
    let costs = costs.splat(simd);
    let zero = Vector::<S, T>::splat(simd, T::default());
    let ocr: [Vector<S, T>; MAX_DEPTH] = load(simd, rows.ocr);
    let mut sides: [[Vector<S, T>; MAX_DEPTH]; 2] = [load(simd, &rows.sides[0]), load(simd, &rows.sides[1])];
    let mut has_row = [Mask::<S, T>::splat(simd, false); MAX_DEPTH];
    for k in 0..MAX_DEPTH {
        has_row[k] = SimdMask::from_bitmask(simd, rows.has_row[k]);
    }
    let (mut best, mut best_column, mut column_number) = ([zero; MAX_DEPTH], [zero; MAX_DEPTH], zero);
    let (scores, flags) = (rows.scores.unwrap_or_default(), rows.flags.unwrap_or_default());
    let (count, words) = (rows.has_column.len(), flag_count(LOCAL));
    let mut flags = flags.chunks_exact_mut(count * words);
    let flags: [&mut [u64]; MAX_DEPTH] = std::array::from_fn(|_| flags.next().unwrap_or_default());

    for (j, (column, &has_column)) in rows.columns.iter_mut().zip(rows.has_column).enumerate() {
        let has_column = Mask::<S, T>::from_bitmask(simd, has_column);
        let [first, second, transcript]: [Vector<S, T>; SYMBOLS + 1] = load(simd, column);
        let mut above = [first, second];
        column_number += T::from(true);
        for k in 0..MAX_DEPTH {
            let score = match GIVEN {
                true => SimdBase::from_slice(simd, &scores[j][k * lanes..(k + 1) * lanes]),
                false => compare(&costs, ocr[k], transcript),
            };
            let left = [sides[0][k], sides[1][k]];
            let cell = cell::<S, _, LOCAL>(&costs, score, left, above);
            if RECORD {
                cell.record::<LOCAL>(&mut flags[k][j * words..(j + 1) * words]);
            }
            if LOCAL {
                // Only the peaks are read afterwards, so the rest may run on past the pair's end.
                ([sides[0][k], sides[1][k]], above) = (cell.right, cell.down);
                let score = has_column.select(cell.down[0], zero);
                best_column[k] = score.simd_gt(best[k]).select(column_number, best_column[k]);
                best[k] = best[k].max(score);
            } else {
                [sides[0][k], sides[1][k]] = [has_column.select(cell.right[0], left[0]), cell.right[1]];
                above = [has_row[k].select(cell.down[0], above[0]), cell.down[1]];
            }
        }
        store(&above, column);
    }

    store(&sides[0], &mut rows.sides[0]);
    if LOCAL {
        let [mut score, row, column]: [Vector<S, T>; 3] = load(simd, rows.peaks);
        let mut place = [row, column];
        for k in 0..MAX_DEPTH {
            let better = best[k].simd_gt(score) & has_row[k];
            let row = SimdBase::splat(simd, T::wrap((rows.first + k + 1) as i64));
            place = update(better, [row, best_column[k]], place);
            score = better.select(best[k], score);
        }
        store(&[score, place[0], place[1]], rows.peaks);
    }
}
