//! How far two texts agree.

use fearless_simd::prelude::*;

/// The number of equal symbols at the start of two texts.
#[inline(always)]
pub(super) fn common_start<S: Simd>(simd: S, one: &[u32], other: &[u32]) -> usize {
    let (lanes, mut count) = (S::u32s::LEN, 0);
    while let (Some(one), Some(other)) = (one.get(count..count + lanes), other.get(count..count + lanes)) {
        match differences(simd, one, other) {
            0 => count += lanes,
            bits => return count + bits.trailing_zeros() as usize,
        }
    }
    count + one[count..].iter().zip(&other[count..]).take_while(|(a, b)| a == b).count()
}

/// The number of equal symbols at the end of two texts.
#[inline(always)]
pub(super) fn common_end<S: Simd>(simd: S, one: &[u32], other: &[u32]) -> usize {
    let (lanes, mut count) = (S::u32s::LEN, 0);
    for (one, other) in one.rchunks_exact(lanes).zip(other.rchunks_exact(lanes)) {
        match differences(simd, one, other) {
            0 => count += lanes,
            bits => return count + lanes - 1 - bits.ilog2() as usize,
        }
    }
    let (one, other) = (&one[..one.len() - count], &other[..other.len() - count]);
    count + one.iter().rev().zip(other.iter().rev()).take_while(|(a, b)| a == b).count()
}

/// A bit for each place where two vectors' worth of symbols differ.
#[inline(always)]
fn differences<S: Simd>(simd: S, one: &[u32], other: &[u32]) -> u64 {
    S::u32s::from_slice(simd, one).simd_ne(S::u32s::from_slice(simd, other)).to_bitmask()
}
