//! The integer types that a vector's lanes may have, and the sizes that all vector code shares.

use std::ops::{Deref, DerefMut};

use fearless_simd::SimdIntElement;

/// The most lanes of any vector. Buffers have this many spare elements, so that a load may pass their end.
pub const MAX_LANES: usize = 64;

/// The most vectors that a kernel keeps of each value.
pub const MAX_DEPTH: usize = 4;

/// The most OCR symbols that are compared at a time: each then has a byte, and 0 is left for "none".
pub const MAX_ROWS: usize = 255;

/// The reach of a byte shuffle on every instruction set.
pub const BLOCK_BYTES: usize = 16;

pub trait Lane: SimdIntElement + Into<i64> + Send + Sync + 'static {
    /// As many lanes as [`MAX_DEPTH`] of the widest vectors have.
    type Array: AsRef<[Self]> + AsMut<[Self]> + Copy + Send;
    const ZEROS: Self::Array;

    /// The low bits of `value`.
    fn wrap(value: i64) -> Self;

    /// The sum of a few dozen lanes.
    fn total(lanes: &[Self]) -> i64;
}

macro_rules! lane {
    ($lane:ty, $sum:ty) => {
        impl Lane for $lane {
            type Array = [Self; MAX_DEPTH * MAX_LANES / size_of::<Self>()];
            const ZEROS: Self::Array = [0; MAX_DEPTH * MAX_LANES / size_of::<Self>()];

            #[inline(always)]
            fn wrap(value: i64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn total(lanes: &[Self]) -> i64 {
                lanes.iter().map(|&lane| <$sum>::from(lane)).sum::<$sum>().into()
            }
        }
    };
}

lane!(i8, i16);
lane!(i16, i32);
lane!(i32, i64);
lane!(i64, i64);

/// Room for [`MAX_DEPTH`] vectors, one after the other, none of which straddles a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Vectors<T: Lane>(T::Array);

impl<T: Lane> Default for Vectors<T> {
    fn default() -> Self {
        Self(T::ZEROS)
    }
}

impl<T: Lane> Deref for Vectors<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        self.0.as_ref()
    }
}

impl<T: Lane> DerefMut for Vectors<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        self.0.as_mut()
    }
}
