//! Buffers that each thread keeps between calls. Fresh memory would cost a short alignment more than
//! its cells do.

use std::cell::Cell;
use std::thread::LocalKey;

use super::Op;
use super::kernel::Lane;
use super::lanes::LaneBuffers;
use super::row::Row;
use super::strip::StripBuffers;

/// A workspace that has grown to hold texts longer than this is not kept.
const MAX_KEPT: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Workspace<T: Lane> {
    pub strip: StripBuffers<T>,
    pub top: Row<T>,
    pub bottom: Row<T>,
    pub lanes: LaneBuffers<T>,
    pub ops: Vec<Op>,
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
        if workspace
            .top
            .capacity()
            .max(workspace.bottom.capacity())
            .max(workspace.ops.capacity())
            <= MAX_KEPT
        {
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
