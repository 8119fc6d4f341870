//! What a batch asks of the library besides alignments.

use glyphalign_core::page::text::letters::is_letter;
use pyo3::prelude::*;

use super::Library;
use super::arguments::Page;

/// The transcripts in which the index sees any part of the page, in order.
#[pyfunction]
pub fn sighted_in(py: Python<'_>, library: &Library, page: Page<'_>) -> PyResult<Vec<usize>> {
    let (library, lines) = (&library.0, page.lines(&[])?);
    let sightings = py.detach(|| library.locate(&library.read(&lines), &[]));
    let mut transcripts: Vec<usize> = sightings.iter().map(|s| s.passage.transcript).collect();
    transcripts.sort_unstable();
    transcripts.dedup();
    Ok(transcripts)
}

/// The letters and digits of each text, as they are compared.
#[pyfunction]
pub fn folded_letters(library: &Library, texts: Vec<String>) -> Vec<String> {
    let fold = |text: &String| {
        let mut letters = String::with_capacity(text.len());
        library.0.spelling.fold(text.chars().zip(0..), |symbol, _| {
            letters.extend(is_letter(symbol).then_some(symbol));
        });
        letters
    };
    texts.iter().map(fold).collect()
}
