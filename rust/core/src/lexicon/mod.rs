//! Noisy-channel correction: a language model of a collection's words, and a model of how a recogniser
//! misreads them.
//!
//! All costs are negative natural logarithms of probabilities.

mod channel;
mod correct;
mod letters;
mod suspicion;
mod terms;
mod words;

pub use channel::Channel;
pub(crate) use channel::extend_hash;
pub use correct::{Corrector, Finding};
pub use letters::State;
pub use suspicion::Suspicion;
pub use words::{Counts, Lexicon, Phrase, Term};
