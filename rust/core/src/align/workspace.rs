//! Buffers that each thread keeps between calls. Fresh memory would cost a short alignment more than
//! its cells do.

use std::cell::Cell;
use std::thread::LocalKey;

use super::group::GroupBuffers;
use super::lane::Lane;
use super::row::Row;
use super::strip::StripBuffers;
use super::trail::Trail;
use super::wavefront::Wavefronts;

/// A workspace with a longer buffer than this is not kept, so that one book does not hold memory for good.
const MAX_KEPT: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Workspace<T: Lane> {
    pub strip: StripBuffers<T>,
    pub top: Row<T>,
    pub bottom: Row<T>,
    pub group: GroupBuffers<T>,
    pub wavefronts: Wavefronts,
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
            workspace.wavefronts.capacity(),
            workspace.trail.capacity(),
        ];
        if sizes.iter().all(|&size| size <= MAX_KEPT) {
            kept.set(Some(workspace));
        }
        result
    })
}
