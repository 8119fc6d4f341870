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

/// Kernel steps between two checks for interruption: about 2 ms, at about 4 ns a step.
const STEPS_BETWEEN_QUESTIONS: usize = 1 << 19;

/// Counts one thread's work, and now and then asks whether the call is interrupted.
pub(super) struct InterruptCheck<'a> {
    interrupted: Option<&'a dyn Fn() -> bool>,
    steps: usize,
}

impl<'a> InterruptCheck<'a> {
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
