//! Turns a run of values for each lane into a vector for each position.
//!
//! Vectors are loaded in blocks of 16 bytes, each from another run. What is left is a transposition inside
//! each block, by perfect shuffles, which are cheap there.

use fearless_simd::prelude::*;

use super::diagonal::MAX_STEPS;
use super::vector::{Mask, Vector, vectorize};
use crate::align::lane::{BLOCK_BYTES, Lane, MAX_DEPTH, MAX_LANES, Vectors};

/// The most values of a run. One length for all lets the compiler drop the check on each load.
pub const RUN: usize = MAX_STEPS + MAX_LANES;

/// The run that starts at `values[start]`. Those of its values that are not needed may be anything.
#[inline(always)]
pub fn run_at<T>(values: &[T], start: usize) -> &[T; RUN] {
    values[start..].first_chunk().expect("buffers have a run to spare")
}

/// Fills the vectors of `target` from `first` on, one for each vector's worth of `runs`: lane `l` of
/// `target[t]` becomes `runs[l][from + t]`. Takes whole blocks of `t`.
pub(super) fn transpose<S: Simd, T: Lane>(
    simd: S,
    runs: &[&[T; RUN]],
    from: usize,
    first: usize,
    target: &mut [Vectors<T>],
) {
    vectorize!(simd, {
        for (vector, runs) in (first..MAX_DEPTH).zip(runs.chunks_exact(Vector::<S, T>::LEN)) {
            fill_vector(simd, runs, from, vector, target);
        }
    });
}

#[inline(always)]
#[allow(clippy::needless_range_loop, reason = "one index goes through many arrays")]
fn fill_vector<S: Simd, T: Lane>(
    simd: S,
    runs: &[&[T; RUN]],
    from: usize,
    vector: usize,
    target: &mut [Vectors<T>],
) {
    let (lanes, per_block) = (Vector::<S, T>::LEN, BLOCK_BYTES / size_of::<T>());
    let place = vector % MAX_DEPTH * lanes..(vector % MAX_DEPTH + 1) * lanes;
    let runs = &runs[..lanes];
    for (part, target) in target.chunks_exact_mut(per_block).enumerate() {
        let from = from + part * per_block;
        assert!(from <= RUN - per_block);
        let mut vectors = [Vector::<S, T>::splat(simd, T::default()); BLOCK_BYTES];
        for i in 0..per_block {
            for block in 0..lanes / per_block {
                let run = runs[block * per_block + i];
                let loaded = SimdBase::block_splat(SimdBase::from_slice(simd, &run[from..][..per_block]));
                vectors[i] = Mask::<S, T>::from_bitmask(simd, u64::MAX << (block * per_block))
                    .select(loaded, vectors[i]);
            }
        }
        // Written out, since the compiler would leave this loop rolled and the vectors in memory.
        macro_rules! shuffle_if_more_than {
            ($($count:literal)*) => {$(
                if per_block > $count {
                    let before = vectors;
                    for i in 0..per_block / 2 {
                        [vectors[2 * i], vectors[2 * i + 1]] = interleave_in_blocks(before[i], before[i + per_block / 2]);
                    }
                }
            )*};
        }
        shuffle_if_more_than!(1 2 4 8);
        for i in 0..per_block {
            vectors[i].store_slice(&mut target[i][place.clone()]);
        }
    }
}

/// The portable operations have this only for vectors of one block.
#[inline(always)]
fn interleave_in_blocks<S: Simd, V: SimdInt<S>>(one: V, other: V) -> [V; 2] {
    #[cfg(target_arch = "x86_64")]
    macro_rules! unpack {
        ($level:ident, $bytes:ident, $([$size:pat, $low:ident, $high:ident])*) => {
            if let fearless_simd::Level::$level(token) = one.token().level() {
                use fearless_simd::{$bytes, $level};
                use std::arch::x86_64::*;
                fearless_simd::kernel!(
                    #[inline(always)]
                    fn unpack(token: $level, one: $bytes<$level>, other: $bytes<$level>, size: usize) -> [$bytes<$level>; 2] {
                        let (one, other) = (one.into(), other.into());
                        match size {
                            $($size => [$low(one, other).simd_into(token), $high(one, other).simd_into(token)],)*
                        }
                    }
                );
                let (simd, one, other) = (one.token(), one.to_bytes(), other.to_bytes());
                let (one, other) = ($bytes::from_slice(token, one.as_slice()), $bytes::from_slice(token, other.as_slice()));
                let [low, high] = unpack(token, one, other, size_of::<V::Element>());
                return [V::from_bytes(SimdBase::from_slice(simd, low.as_slice())), V::from_bytes(SimdBase::from_slice(simd, high.as_slice()))];
            }
        };
    }
    #[cfg(target_arch = "x86_64")]
    {
        unpack! {
            Avx512, u8x64,
            [1, _mm512_unpacklo_epi8, _mm512_unpackhi_epi8] [2, _mm512_unpacklo_epi16, _mm512_unpackhi_epi16]
            [4, _mm512_unpacklo_epi32, _mm512_unpackhi_epi32] [_, _mm512_unpacklo_epi64, _mm512_unpackhi_epi64]
        }
        unpack! {
            Avx2, u8x32,
            [1, _mm256_unpacklo_epi8, _mm256_unpackhi_epi8] [2, _mm256_unpacklo_epi16, _mm256_unpackhi_epi16]
            [4, _mm256_unpacklo_epi32, _mm256_unpackhi_epi32] [_, _mm256_unpacklo_epi64, _mm256_unpackhi_epi64]
        }
    }
    one.interleave(other).into()
}
