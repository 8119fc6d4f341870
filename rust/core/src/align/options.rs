//! How a call runs: on which threads and instruction set, and until when.

use super::{Error, SimdLevel};

/// The default is the calling thread alone, the current instruction set and no interruption.
#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// The most threads to use, counting the caller's. 0 and 1 both mean no other.
    pub threads: usize,
    /// In place of [`SimdLevel::current`].
    pub level: Option<SimdLevel>,
    /// Asked every few milliseconds, on the calling thread only. `true` ends the call with
    /// [`Error::Interrupted`].
    pub interrupted: Option<&'a dyn Fn() -> bool>,
}

/// A step of a kernel takes about 4 ns, so this many take about 2 ms.
const STEPS_BETWEEN_QUESTIONS: usize = 1 << 19;

/// One thread's count of work, which asks now and then whether to go on.
pub(super) struct Watch<'a> {
    interrupted: Option<&'a dyn Fn() -> bool>,
    steps: usize,
}

impl<'a> Watch<'a> {
    pub fn new(interrupted: Option<&'a dyn Fn() -> bool>) -> Self {
        Self { interrupted, steps: 0 }
    }

    #[inline]
    pub fn count(&mut self, steps: usize) -> Result<(), Error> {
        self.steps += steps;
        if self.steps < STEPS_BETWEEN_QUESTIONS { Ok(()) } else { self.ask() }
    }

    pub fn ask(&mut self) -> Result<(), Error> {
        self.steps = 0;
        match self.interrupted {
            Some(interrupted) if interrupted() => Err(Error::Interrupted),
            _ => Ok(()),
        }
    }
}
