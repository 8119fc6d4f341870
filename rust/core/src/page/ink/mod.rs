//! The ink of each line, straightened, and freed of rules and of its neighbours' strokes.

pub mod blobs;
pub mod gaps;
pub mod sample;
pub mod slant;
pub mod strip;

pub use sample::Image;
