//! A strip of rows held in registers and swept along the transcript on the anti-diagonal.
//!
//! At step `t`, row `r` of the strip computes column `t - r`, so no cell of a step needs another. Row `r`
//! lives in vector `r % DEPTH`, in lane `r / DEPTH` counted from the top. What a row hands down is then
//! already in the right lane of the next vector, and only the last vector's output has to move by a lane.

use fearless_simd::prelude::*;

use super::recurrence::{Costs, cell, compare, flag_count, update};
use super::vector::{Mask, Vector, load, store, vectorize};
use crate::align::lane::{Lane, MAX_DEPTH, MAX_ROWS, Vectors};

/// The most steps in one call. Their flags then stay in the second-level cache, and 16-bit lanes count them.
pub const MAX_STEPS: usize = 2048;

/// The strip's registers between calls.
#[derive(Clone, Default)]
pub struct Registers<T: Lane> {
    /// The values that each row hands to the right. They stay as they are after the row's last column.
    pub right: [Vectors<T>; 2],
    down: [Vectors<T>; 2],
    ocr: Vectors<T>,
    transcript: Vectors<T>,
}

#[derive(Clone, Copy)]
pub enum Scores<'a, T: Lane> {
    /// Match or mismatch, from the transcript symbol that enters the strip at each step.
    Compare(&'a [T]),
    /// The pair scores of all rows at each step.
    Given(&'a [Vectors<T>]),
}

/// Some consecutive steps. Each slice starts at the first of them; inputs have a vector to spare.
pub struct Steps<'a, T: Lane> {
    pub first: usize,
    pub count: usize,
    /// The strip's size.
    pub rows: usize,
    pub columns: usize,
    pub scores: Scores<'a, T>,
    pub above: [&'a [T]; 2],
    /// What the last row hands down. A strip that is not full is the last, and writes only the first value.
    pub below: [&'a mut [T]; 2],
    /// For each step and vector, a word for each flag.
    pub flags: Option<&'a mut [u64]>,
    /// In local mode, lower scores are of no interest.
    pub at_least: i64,
}

/// The best local score of some steps: in the first row that has it, at its first step there.
pub struct Peak {
    pub score: i64,
    pub row: usize,
    pub step: usize,
}

/// Sets up a strip for the OCR symbols `ocr`, with what enters its first row and the others from the left.
#[inline(always)]
pub(super) fn start<S: Simd, T: Lane, const DEPTH: usize>(
    simd: S,
    registers: &mut Registers<T>,
    ocr: &Vectors<T>,
    [first, others]: [[T; 2]; 2],
) {
    let mut rows: [Vector<S, T>; DEPTH] = load(simd, ocr);
    for _ in 0..DEPTH.ilog2() {
        let mixed = rows;
        for k in 0..DEPTH / 2 {
            (rows[k], rows[k + DEPTH / 2]) = mixed[2 * k].deinterleave(mixed[2 * k + 1]);
        }
    }
    for row in &mut rows {
        *row = row.reverse();
    }
    store(&rows, &mut registers.ocr);
    for value in 0..2 {
        let mut left = [Vector::<S, T>::splat(simd, others[value]); DEPTH];
        left[0] = left[0].slide::<1>(first[value]);
        store(&left, &mut registers.right[value]);
    }
}

pub(super) fn advance<S: Simd, T: Lane, const DEPTH: usize, const LOCAL: bool>(
    simd: S,
    costs: &Costs<T>,
    registers: &mut Registers<T>,
    steps: Steps<T>,
) -> Option<Peak> {
    let full = (DEPTH * Vector::<S, T>::LEN).min(MAX_ROWS);
    let inside = steps.rows == full && steps.first + 1 >= full && steps.first + steps.count <= steps.columns;
    // Each variant is a function of its own, so that each loop has all the registers.
    macro_rules! run {
        ($given:literal, $edge:literal, $record:literal) => {
            vectorize!(
                simd,
                sweep::<S, T, DEPTH, LOCAL, $given, $edge, $record>(simd, costs, registers, steps)
            )
        };
    }
    match (matches!(steps.scores, Scores::Given(_)), steps.flags.is_some(), inside) {
        (false, false, true) => run!(false, false, false),
        (false, false, false) => run!(false, true, false),
        (false, true, _) => run!(false, true, true),
        (true, false, true) => run!(true, false, false),
        (true, false, false) => run!(true, true, false),
        (true, true, _) => run!(true, true, true),
    }
}

#[repr(align(64))]
struct CacheLine(#[allow(dead_code, reason = "only its address matters")] u8);

/// With `EDGE`, some rows may be before their first column or past their last, and the strip may be short.
#[inline(always)]
#[allow(clippy::needless_range_loop, reason = "one index goes through many arrays")]
fn sweep<
    S: Simd,
    T: Lane,
    const DEPTH: usize,
    const LOCAL: bool,
    const GIVEN: bool,
    const EDGE: bool,
    const RECORD: bool,
>(
    simd: S,
    costs: &Costs<T>,
    registers: &mut Registers<T>,
    steps: Steps<T>,
) -> Option<Peak> {
    let lanes = Vector::<S, T>::LEN;
    let full = (DEPTH * lanes).min(MAX_ROWS);
    let Steps { first, count, rows, columns, .. } = steps;
    // An aligned local aligns the stack frame. Without one, registers that are spilled straddle cache lines
    // in some processes, which costs AVX2 up to half its speed.
    std::hint::black_box(&mut CacheLine(0));
    let costs = costs.splat(simd);
    let zero = Vector::<S, T>::splat(simd, T::default());

    let mut right: [[Vector<S, T>; DEPTH]; 2] =
        [load(simd, &registers.right[0]), load(simd, &registers.right[1])];
    let mut down: [[Vector<S, T>; DEPTH]; 2] =
        [load(simd, &registers.down[0]), load(simd, &registers.down[1])];
    let ocr = &registers.ocr;
    let mut transcript: [Vector<S, T>; DEPTH] = load(simd, &registers.transcript);
    let (mut best, mut best_step, mut step_number) = ([zero; DEPTH], [zero; DEPTH], zero);

    // The lanes of vector `k` whose rows are at one of their columns at step `t`.
    let reached = |t: usize, k: usize| lanes_up_to::<DEPTH>(lanes, t, k);
    let working =
        |t: usize, k: usize| reached(t, k) ^ t.checked_sub(columns).map_or(reached(0, 1), |t| reached(t, k));
    let mut active = [Mask::<S, T>::splat(simd, false); DEPTH];
    if EDGE && first > 0 {
        for k in 0..DEPTH {
            active[k] = SimdMask::from_bitmask(simd, working(first - 1, k));
        }
    }

    let above = [&steps.above[0][..count + lanes], &steps.above[1][..count + lanes]];
    let [below_0, below_1] = steps.below;
    let (below_0, below_1) = (&mut below_0[..count], &mut below_1[..count]);
    let (entering, given) = match steps.scores {
        Scores::Compare(symbols) => (symbols, &[][..]),
        Scores::Given(scores) => (&[][..], scores),
    };
    let entering = &entering[..if GIVEN { 0 } else { count + lanes }];
    let given = &given[..if GIVEN { count } else { 0 }];
    let words = DEPTH * flag_count(LOCAL);
    let flags = &mut steps.flags.unwrap_or_default()[..if RECORD { count * words } else { 0 }];

    for t in 0..count {
        // What the last vector handed down moves by a lane, and the first row takes its place from memory.
        let first_above =
            [enter(down[0][DEPTH - 1], &above[0][t..]), enter(down[1][DEPTH - 1], &above[1][t..])];
        let first_symbols = if GIVEN { zero } else { enter(transcript[DEPTH - 1], &entering[t..]) };
        if EDGE {
            let last = active[DEPTH - 1].to_bitmask();
            for k in (1..DEPTH).rev() {
                active[k] = active[k - 1];
            }
            active[0] =
                SimdMask::from_bitmask(simd, last >> 1 | u64::from(first + t < columns) << (lanes - 1));
        }
        // Read afresh at each step. Given registers, these would push out values that the next step waits for.
        let ocr = if GIVEN || DEPTH < MAX_DEPTH { ocr } else { std::hint::black_box(ocr) };
        let flags = if RECORD { &mut flags[t * words..(t + 1) * words] } else { &mut [][..] };
        // Going up, each result can take the register of a value that has just been used.
        for k in (0..DEPTH).rev() {
            let above = if k == 0 { first_above } else { [down[0][k - 1], down[1][k - 1]] };
            transcript[k] = if k == 0 { first_symbols } else { transcript[k - 1] };
            let score = match GIVEN {
                true => SimdBase::from_slice(simd, &given[t][k * lanes..(k + 1) * lanes]),
                false => compare(
                    &costs,
                    SimdBase::from_slice(simd, &ocr[k * lanes..(k + 1) * lanes]),
                    transcript[k],
                ),
            };
            let left = [right[0][k], right[1][k]];
            let cell = cell::<S, _, LOCAL>(&costs, score, left, above);
            [right[0][k], right[1][k]] = if EDGE { update(active[k], cell.right, left) } else { cell.right };
            [down[0][k], down[1][k]] = cell.down;
            if RECORD {
                cell.record::<LOCAL>(&mut flags[k * flag_count(LOCAL)..]);
            }
            if LOCAL {
                let score = if EDGE { active[k].select(cell.down[0], zero) } else { cell.down[0] };
                best_step[k] = score.simd_gt(best[k]).select(step_number, best_step[k]);
                best[k] = best[k].max(score);
            }
        }
        step_number += T::from(true);
        if !EDGE || rows == full {
            below_0[t] = down[0][(full - 1) % DEPTH][0];
            below_1[t] = down[1][(full - 1) % DEPTH][0];
        } else {
            let last = down[0];
            below_0[t] = last[(rows - 1) % DEPTH][lanes - 1 - (rows - 1) / DEPTH % lanes];
        }
    }

    for value in 0..2 {
        store(&right[value], &mut registers.right[value]);
        store(&down[value], &mut registers.down[value]);
    }
    store(&transcript, &mut registers.transcript);
    if LOCAL { peak::<S, T, DEPTH>(simd, best, best_step, first, rows, steps.at_least) } else { None }
}

/// A bit for each lane of vector `k` that holds `row` or one above it.
#[inline(always)]
fn lanes_up_to<const DEPTH: usize>(lanes: usize, row: usize, k: usize) -> u64 {
    let count = ((row + DEPTH - k) / DEPTH).min(lanes);
    ((u128::from(u64::MAX) << lanes) >> count) as u64
}

/// From each row's best score, and the step after `first` at which it came.
#[inline(always)]
#[allow(clippy::needless_range_loop, reason = "the index also says which rows a vector holds")]
fn peak<S: Simd, T: Lane, const DEPTH: usize>(
    simd: S,
    mut best: [Vector<S, T>; DEPTH],
    best_step: [Vector<S, T>; DEPTH],
    first: usize,
    rows: usize,
    at_least: i64,
) -> Option<Peak> {
    let (lanes, zero) = (Vector::<S, T>::LEN, Vector::<S, T>::splat(simd, T::default()));
    let mut highest = zero;
    for k in 0..DEPTH {
        let real = Mask::<S, T>::from_bitmask(simd, lanes_up_to::<DEPTH>(lanes, rows - 1, k));
        best[k] = real.select(best[k], zero);
        highest = highest.max(best[k]);
    }
    let score = highest.reduce_max();
    if score.into() < at_least {
        return None;
    }
    let mut row = usize::MAX;
    for k in 0..DEPTH {
        if let Some(lane) = best[k].simd_eq(score).to_bitmask().checked_ilog2() {
            row = row.min((lanes - 1 - lane as usize) * DEPTH + k);
        }
    }
    let step: i64 = best_step[row % DEPTH][lanes - 1 - row / DEPTH].into();
    Some(Peak { score: score.into(), row, step: first + step as usize })
}

#[inline(always)]
fn enter<S: Simd, V: SimdInt<S>>(last: V, values: &[V::Element]) -> V {
    last.slide::<1>(V::from_slice(last.token(), &values[..V::LEN]))
}
