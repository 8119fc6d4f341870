//! The ink of each line, straightened, and freed of rules and of its neighbours' strokes.

mod blobs;
mod sample;
pub mod strip;

pub use sample::Image;
