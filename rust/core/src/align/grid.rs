//! Two texts with their model.

use super::buffer::room;
use super::lane::{Lane, MAX_LANES};
use super::model::Model;
use super::symbols::all_fit;

/// OCR symbols are rows and transcript symbols are columns.
pub(super) struct Grid<'a, T: Lane> {
    pub model: &'a Model<'a, T>,
    pub transcript: &'a [u32],
    pub ocr: &'a [u32],
    /// The lanes can hold the symbols as they are.
    pub all_fit: bool,
    /// What `Table::locate` says of the transcript, if there is a table.
    pub located: [Vec<T>; 2],
}

impl<'a, T: Lane> Grid<'a, T> {
    #[inline]
    pub fn new(model: &'a Model<'a, T>, transcript: &'a [u32], ocr: &'a [u32]) -> Self {
        let mut located = [Vec::new(), Vec::new()];
        if let Some(table) = model.table {
            let [blocks, indices] = located.each_mut().map(|lanes| room(lanes, transcript.len() + MAX_LANES));
            table.locate(transcript, blocks, indices);
        }
        Self { model, transcript, ocr, all_fit: all_fit::<T>(ocr) && all_fit::<T>(transcript), located }
    }
}
