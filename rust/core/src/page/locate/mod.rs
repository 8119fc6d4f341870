//! Which passages of which transcripts may be on a page.

mod chains;
pub mod excerpt;
pub mod library;
pub mod qgrams;
