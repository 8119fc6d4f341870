//! Refuses work that would not fit in memory, before the work begins.
//!
//! Rust aborts the process when an allocation fails. So each call whose memory grows with its input first
//! passes a generous estimate to [`require`], which asks the allocator for that much and gives it back untouched.

/// The most that is added to an estimate for the allocator's overhead, threads' stacks and bounded buffers.
const MOST_HEADROOM: usize = 64 << 20;

/// The system will not give the memory that a task needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not enough memory to {task}: that takes up to {} MB more", bytes.div_ceil(1_000_000))]
pub struct OutOfMemory {
    task: &'static str,
    bytes: usize,
}

/// Checks that `bytes` more can be allocated. `task` completes "not enough memory to".
pub fn require(bytes: usize, task: &'static str) -> Result<(), OutOfMemory> {
    let bytes = bytes.saturating_add(bytes.saturating_mul(2).min(MOST_HEADROOM));
    let mut probe = Vec::<u8>::new();
    let granted = probe.try_reserve_exact(bytes);
    // The compiler would drop an allocation that nothing uses, and take it to have succeeded.
    std::hint::black_box(&mut probe);
    granted.map_err(|_| OutOfMemory { task, bytes })
}
