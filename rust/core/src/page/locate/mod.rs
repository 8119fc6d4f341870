//! Which passages of which transcripts may be on a page.

pub mod excerpt;
pub mod grams;
pub mod library;
mod sightings;
