//! The widest vector of an instruction set, and moving several to and from memory.

use fearless_simd::prelude::*;

pub type Vector<S, T> = <T as SimdIntElement>::Native<S>;
pub type Mask<S, T> = <Vector<S, T> as SimdBase<S>>::Mask;

/// Compiles `$body` with the instruction set of `$simd`.
macro_rules! vectorize {
    ($simd:expr, $body:expr) => {
        $simd.vectorize(
            #[inline(always)]
            || $body,
        )
    };
}
pub(super) use vectorize;

#[inline(always)]
pub fn load<S: Simd, V: SimdBase<S>, const COUNT: usize>(simd: S, lanes: &[V::Element]) -> [V; COUNT] {
    let mut vectors = [V::splat(simd, V::Element::default()); COUNT];
    for (k, vector) in vectors.iter_mut().enumerate() {
        *vector = V::from_slice(simd, &lanes[k * V::LEN..(k + 1) * V::LEN]);
    }
    vectors
}

#[inline(always)]
pub fn store<S: Simd, V: SimdBase<S>, const COUNT: usize>(vectors: &[V; COUNT], lanes: &mut [V::Element]) {
    for (k, vector) in vectors.iter().enumerate() {
        vector.store_slice(&mut lanes[k * V::LEN..(k + 1) * V::LEN]);
    }
}
