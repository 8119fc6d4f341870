//! Buffers that each thread keeps between calls. Fresh memory would cost a short alignment more than
//! its cells do.

use std::cell::Cell;
use std::thread::LocalKey;

use super::kernel::{Lane, MAX_LANES, Vectors};
use super::lanes::LaneBuffers;
use super::row::Row;
use super::strip::StripBuffers;
use super::trail::Trail;
use super::wavefront::Fronts;

/// A workspace that has grown to hold texts longer than this is not kept.
const MAX_KEPT: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Workspace<T: Lane> {
    pub strip: StripBuffers<T>,
    pub top: Row<T>,
    pub bottom: Row<T>,
    pub lanes: LaneBuffers<T>,
    pub fronts: Fronts,
    pub trail: Trail,
}

/// A lane type, with its thread-local workspace.
pub(super) trait Kept: Lane {
    const WORKSPACE: &'static LocalKey<Cell<Option<Box<Workspace<Self>>>>>;
}

macro_rules! kept {
    ($($lane:ty),*) => {$(
        impl Kept for $lane {
            const WORKSPACE: &'static LocalKey<Cell<Option<Box<Workspace<Self>>>>> = {
                thread_local!(static WORKSPACE: Cell<Option<Box<Workspace<$lane>>>> = const { Cell::new(None) });
                &WORKSPACE
            };
        }
    )*};
}

kept!(i8, i16, i32, i64);

/// The workspace is taken out while in use, because a signal handler may align something too.
#[inline]
pub(super) fn with_workspace<T: Kept, R>(work: impl FnOnce(&mut Workspace<T>) -> R) -> R {
    T::WORKSPACE.with(|kept| {
        let mut workspace = kept.take().unwrap_or_default();
        let result = work(&mut workspace);
        let sizes = [
            workspace.top.capacity(),
            workspace.bottom.capacity(),
            workspace.fronts.capacity(),
            workspace.trail.capacity(),
        ];
        if sizes.iter().all(|&size| size <= MAX_KEPT) {
            kept.set(Some(workspace));
        }
        result
    })
}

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
