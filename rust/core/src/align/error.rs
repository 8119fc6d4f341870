use crate::memory::OutOfMemory;

/// Why an alignment was not computed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The scores make no sense, or one is too large.
    #[error("{0}")]
    Scoring(String),
    /// The call would pass a stated limit.
    #[error("{0}")]
    Limit(String),
    /// The texts are too long for the memory that the system gives.
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    /// The environment asks for something unknown.
    #[error("{0}")]
    Setting(String),
    /// The caller asked to stop.
    #[error("the alignment was interrupted")]
    Interrupted,
}
