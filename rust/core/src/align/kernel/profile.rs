//! Pair scores under a substitution table.
//!
//! A shuffle scores one OCR symbol against a vector of consecutive transcript symbols: its profile. The
//! kernels want a different OCR symbol in each lane, so profiles are transposed afterwards.

use fearless_simd::prelude::*;

use super::recurrence::{Costs, compare};
use super::vector::{Vector, vectorize};
use crate::align::lane::Lane;
use crate::align::table::{FEW_BLOCKS, Table};

/// Some OCR symbols to score against a stretch of transcript.
pub struct Profiles<'a, T> {
    pub table: &'a Table,
    pub ocr: &'a [u32],
    /// The lane value that stands for each OCR symbol.
    pub ocr_lanes: &'a [T],
    /// The transcript's lanes, then the two arrays that `Table::locate` writes.
    pub columns: [&'a [T]; 3],
    /// The length of each profile: a whole number of vectors.
    pub length: usize,
    /// The output: the profiles, one after the other.
    pub scores: &'a mut [T],
}

pub(super) fn score<S: Simd, T: Lane>(simd: S, costs: &Costs<T>, profiles: Profiles<T>) {
    match profiles.table.block_count(size_of::<T>()) {
        ..=2 => vectorize!(simd, look_up::<S, T, 2>(simd, costs, profiles)),
        3..=FEW_BLOCKS => vectorize!(simd, look_up::<S, T, FEW_BLOCKS>(simd, costs, profiles)),
        _ => vectorize!(simd, look_up::<S, T, 0>(simd, costs, profiles)),
    }
}

/// `BLOCKS` is the number of blocks that every row has, or 0 if each has its own.
#[inline(always)]
fn look_up<S: Simd, T: Lane, const BLOCKS: usize>(simd: S, costs: &Costs<T>, profiles: Profiles<T>) {
    let Profiles { table, ocr, ocr_lanes, columns, length, scores } = profiles;
    let (lanes, costs, rows) = (Vector::<S, T>::LEN, costs.splat(simd), table.rows::<T>());
    let [symbols, numbers, indices] = [&columns[0][..length], &columns[1][..length], &columns[2][..length]];
    for (row, (&symbol, &lane)) in ocr.iter().zip(ocr_lanes).enumerate() {
        let (blocks, ocr) = (&rows[table.row(symbol)][..], Vector::<S, T>::splat(simd, lane));
        let blocks = if BLOCKS > 0 { &blocks[..BLOCKS] } else { blocks };
        let scores = &mut scores[row * length..][..length];
        let mut first = 0;
        while first + lanes <= length {
            let within = first..first + lanes;
            let numbers = Vector::<S, T>::from_slice(simd, &numbers[within.clone()]);
            let indices = Vector::<S, T>::from_slice(simd, &indices[within.clone()]).to_bytes();
            let mut change = Vector::<S, T>::splat(simd, T::default());
            for (position, block) in (0..).zip(blocks) {
                let bytes = SimdBase::block_splat(SimdBase::from_slice(simd, &block.changes));
                let found = Vector::<S, T>::from_bytes(bytes).swizzle_dyn_within_blocks(indices);
                let number = if BLOCKS > 0 { position } else { block.number };
                change = numbers.simd_eq(T::wrap(number.into())).select(found, change);
            }
            let plain = compare(&costs, ocr, SimdBase::from_slice(simd, &symbols[within.clone()]));
            (plain + change).store_slice(&mut scores[within]);
            first += lanes;
        }
    }
}
