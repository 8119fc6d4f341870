//! Pair scores under a substitution table.
//!
//! A shuffle scores one OCR symbol against a vector of consecutive transcript symbols: its profile. The
//! kernels want a different OCR symbol in each lane, so profiles are then transposed.

use fearless_simd::prelude::*;

use super::recurrence::compare;
use super::{Costs, Lane, Vector, Vectors, vectorize};
use crate::align::table::Block;

/// A stretch of transcript, in three arrays that each have a vector to spare.
#[derive(Clone, Copy)]
pub struct Columns<'a, T> {
    pub symbols: &'a [T],
    /// These two are what `Table::locate` writes.
    pub blocks: &'a [T],
    pub indices: &'a [T],
}

/// An OCR symbol to score against the columns from `first` on.
#[derive(Clone, Copy, Default)]
pub struct Profile<'a, T> {
    pub symbol: T,
    pub blocks: &'a [Block],
    pub first: usize,
}

/// Writes `length` scores for each profile, where `length` is a whole number of vectors.
pub(super) fn score<S: Simd, T: Lane>(
    simd: S,
    costs: &Costs<T>,
    profiles: &[Profile<T>],
    columns: Columns<T>,
    length: usize,
    scores: &mut [T],
) {
    vectorize!(
        simd,
        look_up(simd, costs, profiles, columns, length, scores)
    );
}

#[inline(always)]
fn look_up<S: Simd, T: Lane>(
    simd: S,
    costs: &Costs<T>,
    profiles: &[Profile<T>],
    columns: Columns<T>,
    length: usize,
    scores: &mut [T],
) {
    let lanes = Vector::<S, T>::LEN;
    let costs = costs.splat(simd);
    for (profile, scores) in profiles.iter().zip(scores.chunks_exact_mut(length)) {
        let ocr = Vector::<S, T>::splat(simd, profile.symbol);
        let within = profile.first..profile.first + length;
        let symbols = columns.symbols[within.clone()].chunks_exact(lanes);
        let blocks = columns.blocks[within.clone()].chunks_exact(lanes);
        let indices = columns.indices[within].chunks_exact(lanes);
        for (((scores, symbols), blocks), indices) in scores
            .chunks_exact_mut(lanes)
            .zip(symbols)
            .zip(blocks)
            .zip(indices)
        {
            let numbers = Vector::<S, T>::from_slice(simd, blocks);
            let indices = Vector::<S, T>::from_slice(simd, indices).to_bytes();
            let mut change = Vector::<S, T>::splat(simd, T::default());
            for block in profile.blocks {
                let bytes = SimdBase::block_splat(SimdBase::from_slice(simd, &block.changes));
                let found = Vector::<S, T>::from_bytes(bytes).swizzle_dyn_within_blocks(indices);
                change = numbers
                    .simd_eq(T::wrap(block.number.into()))
                    .select(found, change);
            }
            (compare(&costs, ocr, SimdBase::from_slice(simd, symbols)) + change)
                .store_slice(scores);
        }
    }
}

/// Lane `l` of vector `vector` in `target[t]` becomes `source[starts[l] + t]`, for whole vectors of `t`.
pub(super) fn transpose<S: Simd, T: Lane>(
    simd: S,
    source: &[T],
    starts: &[usize],
    vector: usize,
    target: &mut [Vectors<T>],
) {
    vectorize!(
        simd,
        transpose_squares(simd, source, starts, vector, target)
    );
}

#[inline(always)]
#[allow(
    clippy::needless_range_loop,
    reason = "one index goes through many arrays"
)]
fn transpose_squares<S: Simd, T: Lane>(
    simd: S,
    source: &[T],
    starts: &[usize],
    vector: usize,
    target: &mut [Vectors<T>],
) {
    let lanes = Vector::<S, T>::LEN;
    // A transposition is log2(lanes) perfect shuffles. Three fit the registers, so there are two passes.
    let first = lanes.min(8);
    let second = lanes / first;
    let zero = Vector::<S, T>::splat(simd, T::default());
    let starts = &starts[..lanes];
    let place = vector % super::MAX_DEPTH * lanes;
    for (square, target) in target.chunks_exact_mut(lanes).enumerate() {
        // The first pass leaves each vector where the second will write its results, so both work in place.
        for group in 0..second {
            let mut vectors = [zero; 8];
            for i in 0..first {
                let start = starts[group + i * second] + square * lanes;
                vectors[i] = SimdBase::from_slice(simd, &source[start..start + lanes]);
            }
            let vectors = shuffle(vectors, first);
            for i in 0..first {
                vectors[i].store_slice(&mut target[i * second + group][place..place + lanes]);
            }
        }
        for group in 0..if second > 1 { first } else { 0 } {
            let mut vectors = [zero; 8];
            for i in 0..second {
                vectors[i] =
                    SimdBase::from_slice(simd, &target[group * second + i][place..place + lanes]);
            }
            let vectors = shuffle(vectors, second);
            for i in 0..second {
                vectors[i].store_slice(&mut target[group * second + i][place..place + lanes]);
            }
        }
    }
}

/// Interleaves the first `count` vectors lane by lane.
#[inline(always)]
fn shuffle<S: Simd, V: SimdInt<S>>(mut vectors: [V; 8], count: usize) -> [V; 8] {
    for _ in 0..count.ilog2() {
        let before = vectors;
        for i in 0..count / 2 {
            (vectors[2 * i], vectors[2 * i + 1]) = before[i].interleave(before[i + count / 2]);
        }
    }
    vectors
}
