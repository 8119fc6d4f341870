use glyphalign_core::formats::{self, Dialect, Rect};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};

/// Glyph box, word box and confidence.
const COLUMNS: usize = 9;

type Scanned<'py> = (Bound<'py, PyBytes>, Bound<'py, PyList>, Bound<'py, PyArray2<f32>>);

#[pyfunction]
fn scan<'py>(py: Python<'py>, xml: &[u8], dialect: &str) -> PyResult<Scanned<'py>> {
    let dialect = match dialect {
        "abbyy" => Dialect::Abbyy,
        "alto" => Dialect::Alto,
        "hocr" => Dialect::Hocr,
        "page" => Dialect::Page,
        _ => return Err(PyValueError::new_err(format!("no dialect {dialect}"))),
    };
    let xml = std::str::from_utf8(xml).map_err(|error| PyValueError::new_err(error.to_string()))?;
    let scanned = py.detach(|| formats::scan(xml, dialect));
    let (skeleton, lines) = scanned.map_err(|error| PyValueError::new_err(error.to_string()))?;
    let count = lines.iter().map(|line| line.letters.len()).sum();
    let mut table = Vec::with_capacity(count * COLUMNS);
    let rows = PyList::empty(py);
    for line in lines {
        for letter in &line.letters {
            table.extend(letter.glyph);
            table.extend(letter.word);
            table.push(letter.confidence);
        }
        let text: String = line.letters.iter().map(|letter| letter.symbol).collect();
        let boxes: Vec<f32> = line.words.iter().flat_map(|word| word.rect).collect();
        let words = line.words.into_iter();
        let words: Vec<_> = words.map(|w| (w.id, w.attributes, w.children, w.properties)).collect();
        let slot = (line.slot.start, line.slot.end);
        let boxes = PyArray1::from_vec(py, boxes);
        rows.append((text, line.kept, line.hyphen, slot, line.foreign, words, boxes))?;
    }
    let table = PyArray1::from_vec(py, table).reshape([count, COLUMNS])?;
    Ok((PyBytes::new(py, skeleton.as_bytes()), rows, table))
}

#[pyfunction]
fn points(text: &str) -> Vec<(i32, i32)> {
    let rounded = formats::points(text).map(|[x, y]| (x.round() as i32, y.round() as i32));
    rounded.collect()
}

#[pyfunction]
fn forerunners(
    old: numpy::PyReadonlyArray1<f32>,
    new: Vec<(f32, f32, f32, f32)>,
) -> PyResult<Vec<Option<(usize, bool)>>> {
    let new: Vec<Rect> = new.into_iter().map(Rect::from).collect();
    Ok(formats::forerunners(old.as_slice()?.as_chunks().0, &new))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("SLOT", PyBytes::new(module.py(), formats::SLOT.as_bytes()))?;
    module.add_function(wrap_pyfunction!(scan, module)?)?;
    module.add_function(wrap_pyfunction!(points, module)?)?;
    module.add_function(wrap_pyfunction!(forerunners, module)?)
}
