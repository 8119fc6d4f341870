//! What learning a hand needs of a page and of the library.

use glyphalign_core::page::ink::bitmap::{Bitmap, bitmaps};
use glyphalign_core::page::lines::MeasuredLine;
use glyphalign_core::page::place::forced;
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::prelude::*;

use super::Library;
use super::arguments::{Page, StretchTuple, grey_image, stretch_in};

/// The fields of Python's `Bitmap`.
#[derive(IntoPyObject)]
pub struct LineBitmap<'py> {
    line: usize,
    pixels: Bound<'py, PyArray2<u8>>,
    origin: f32,
    step: f32,
    x_band: (i32, i32),
    vertical: bool,
    ocr: String,
    ocr_places: Bound<'py, PyArray1<f32>>,
}

/// A bitmap of each line that shows ink.
#[pyfunction]
#[pyo3(signature = (library, page, *, excluded, image, scale, rtl))]
pub fn line_bitmaps<'py>(
    py: Python<'py>,
    library: &Library,
    page: Page<'py>,
    excluded: Vec<bool>,
    image: PyReadonlyArray2<'py, u8>,
    scale: [f32; 2],
    rtl: bool,
) -> PyResult<Vec<LineBitmap<'py>>> {
    let mut lines = page.lines(&excluded)?;
    lines.iter_mut().for_each(|line| line.rtl = Some(rtl));
    let Some(image) = grey_image(Some(&image), scale)? else { return Ok(Vec::new()) };
    let (page, found) = py.detach(|| {
        let page = library.0.read(&lines);
        let found = bitmaps(&page, &image);
        (page, found)
    });
    let convert = |index: usize, line: &MeasuredLine, Bitmap { pixels, ink }| {
        let places: Vec<f32> = line.glyphs.iter().map(|glyph| glyph.middle().unwrap_or(f32::NAN)).collect();
        Ok(LineBitmap {
            line: index,
            pixels: pixels.into_pyarray(py).reshape([ink.grid.rows, ink.grid.columns])?,
            origin: ink.grid.origin[0],
            step: ink.grid.step,
            x_band: (ink.x_band.start, ink.x_band.end),
            vertical: line.shape.as_ref().is_some_and(|shape| shape.frame.is_vertical()),
            ocr: line.text.iter().collect(),
            ocr_places: places.into_pyarray(py),
        })
    };
    let inked = page.lines.iter().zip(found).enumerate();
    inked.filter_map(|(index, (line, bitmap))| Some(convert(index, line, bitmap?))).collect()
}

/// The folded symbols of a stretch, and the offset of each in its transcript.
#[pyfunction]
pub fn folded_symbols<'py>(
    py: Python<'py>,
    library: &Library,
    stretch: StretchTuple,
) -> PyResult<(String, Bound<'py, PyArray1<u32>>)> {
    let symbols = forced::symbols_of(&library.0, &stretch_in(&library.0, stretch)?);
    let (text, offsets): (String, Vec<u32>) = symbols.into_iter().unzip();
    Ok((text, offsets.into_pyarray(py)))
}
