//! What words a collection uses and how a recogniser misreads them, and correction by both.
//!
//! All costs are negative natural logarithms of probabilities.

mod channel;
mod correct;
mod letters;
mod pieces;
mod suspicion;
mod words;

pub use channel::Channel;
pub(crate) use channel::extend_hash;
pub use correct::{Corrector, Finding};
pub use letters::State;
pub use suspicion::Suspicion;
pub use words::{Counts, Lexicon, Phrase, Piece};
