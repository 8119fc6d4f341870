//! Buffers that only grow, so that they are cleared only once.

use super::lane::{Lane, MAX_LANES, Vectors};

/// The first `length` elements of a buffer that only grows. They hold whatever was left there.
#[inline]
pub(super) fn room<E: Clone + Default>(buffer: &mut Vec<E>, length: usize) -> &mut [E] {
    if buffer.len() < length {
        buffer.resize(length, E::default());
    }
    &mut buffer[..length]
}

/// Like [`room`], but from the start of a cache line: a vector stored across two takes several times as long.
#[inline]
pub(super) fn aligned_room<T: Lane>(buffer: &mut Vec<T>, length: usize) -> &mut [T] {
    let lanes = room(buffer, length + MAX_LANES);
    let skip = lanes.as_ptr().align_offset(align_of::<Vectors<T>>()).min(MAX_LANES);
    &mut lanes[skip..skip + length]
}
