//! What is asked of a page or the library besides alignments.

use glyphalign_core::page::ink::check;
use glyphalign_core::page::lines::{Orientation, orient};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use super::Library;
use super::arguments::{Page, grey_image};

/// A line in logical order: the offset that each character had, and the text.
type Reordered = (Vec<usize>, String);

/// Each right-to-left line that is in display order.
#[pyfunction]
pub fn logical_orders(page: Page<'_>) -> PyResult<Vec<Option<Reordered>>> {
    let reordered =
        |line: Orientation| (line.rtl && !line.order.is_sorted()).then(|| line.order.into_iter().unzip());
    Ok(orient(&page.lines(&[])?, |_| false).into_iter().map(reordered).collect())
}

/// The letters and digits of each text, as they are compared.
#[pyfunction]
pub fn folded_letters(library: &Library, texts: Vec<String>) -> Vec<String> {
    let fold = |text: &String| {
        let mut letters = String::with_capacity(text.len());
        library.0.spelling.letters(text.chars().zip(0..), |symbol, _| letters.push(symbol));
        letters
    };
    texts.iter().map(fold).collect()
}

/// Whether the image can be that of the page's lines.
#[pyfunction]
pub fn shows_lines(
    py: Python<'_>,
    page: Page<'_>,
    image: PyReadonlyArray2<'_, u8>,
    scale: [f32; 2],
) -> PyResult<bool> {
    let (lines, image) = (page.lines(&[])?, grey_image(Some(&image), scale)?);
    Ok(py.detach(|| image.is_none_or(|image| check::shows_lines(&lines, &image))))
}
