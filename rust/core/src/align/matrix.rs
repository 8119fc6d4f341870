//! The dynamic-programming matrix: two texts and the kernel setup. No cells are stored here.

use super::buffer::room;
use super::kernel_setup::KernelSetup;
use super::lane::{Lane, MAX_LANES};
use super::symbols::all_fit;

/// OCR symbols are rows and transcript symbols are columns.
pub(super) struct Matrix<'a, T: Lane> {
    pub setup: &'a KernelSetup<'a, T>,
    pub transcript: &'a [u32],
    pub ocr: &'a [u32],
    /// Whether the lanes can hold the symbols as they are, without renumbering.
    pub all_fit: bool,
    /// What `Table::locate` says of the transcript, if there is a table.
    pub located: [Vec<T>; 2],
}

impl<'a, T: Lane> Matrix<'a, T> {
    #[inline]
    pub fn new(setup: &'a KernelSetup<'a, T>, transcript: &'a [u32], ocr: &'a [u32]) -> Self {
        let mut located = [Vec::new(), Vec::new()];
        if let Some(table) = setup.table {
            let [blocks, indices] = located.each_mut().map(|lanes| room(lanes, transcript.len() + MAX_LANES));
            table.locate(transcript, blocks, indices);
        }
        Self { setup, transcript, ocr, all_fit: all_fit::<T>(ocr) && all_fit::<T>(transcript), located }
    }
}
