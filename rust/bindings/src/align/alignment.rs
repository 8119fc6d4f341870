//! `Alignment`: a path with its two texts. Each view of it is made when it is asked for.

use glyphalign_core::align::{self as core, Op};
use numpy::prelude::*;
use numpy::{PyArray1, PyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use crate::memory;

type Opcode = (&'static str, usize, usize, usize, usize);
/// The size of an opcode in Rust plus that of its Python tuple.
const OPCODE_BYTES: usize = 400;

/// The module that draws the three rows.
const VIEW: &str = "glyphalign.text.alignment_view";

fn difflib_tag(op: Op) -> &'static str {
    match op {
        Op::Match => "equal",
        Op::Mismatch => "replace",
        Op::Insert => "insert",
        Op::Delete => "delete",
    }
}

/// An optimal alignment. Printing it shows three rows: transcript, OCR, and O for a match or X for a
/// mismatch. Ends that the mode leaves out for free are no part of it.
#[pyclass(module = "glyphalign", frozen)]
pub struct Alignment {
    /// The transcript that was given. A list becomes a tuple.
    #[pyo3(get)]
    pub transcript: Py<PyAny>,
    /// The OCR text that was given. A list becomes a tuple.
    #[pyo3(get)]
    pub ocr: Py<PyAny>,
    pub path: core::Alignment,
}

#[pymethods]
impl Alignment {
    /// Puts together what `align` found, as unpickling does.
    #[new]
    fn new(
        transcript: &Bound<'_, PyAny>,
        ocr: &Bound<'_, PyAny>,
        score: i64,
        cigar: &str,
        start: (u32, u32),
    ) -> PyResult<Self> {
        let path = core::Alignment::from_cigar(score, cigar, (start.0 as usize, start.1 as usize))
            .ok_or_else(|| {
                PyValueError::new_err("a CIGAR is made of lengths, each followed by =, X, I or D")
            })?;
        if path.transcript.end > transcript.len()? || path.ocr.end > ocr.len()? {
            return Err(PyValueError::new_err("the CIGAR is longer than the texts"));
        }
        Ok(Self { transcript: transcript.clone().unbind(), ocr: ocr.clone().unbind(), path })
    }

    /// The sum of the columns' scores.
    #[getter]
    fn score(&self) -> i64 {
        self.path.score
    }

    /// Such as `3=1X2D`, with the transcript as reference: `I` is only in the OCR, `D` only in the transcript.
    #[getter]
    fn cigar(&self) -> String {
        self.path.cigar()
    }

    /// An `(n, 2)` array with each column's index in the transcript and in the OCR; -1 for a gap.
    #[getter]
    fn pairs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        memory::require(2 * self.__len__() * size_of::<i64>(), "list the pairs")?;
        let mut indices = Vec::with_capacity(2 * self.__len__());
        self.path
            .columns()
            .for_each(|column| indices.extend(column.map(|index| index.map_or(-1, |index| index as i64))));
        PyArray1::from_vec(py, indices).reshape([self.__len__(), 2])
    }

    /// `(tag, i1, i2, j1, j2)` for each run, as in difflib with the transcript as `a` and the OCR as `b`.
    /// The two spans of a `replace` are equally long.
    fn opcodes(&self) -> PyResult<Vec<Opcode>> {
        memory::require(OPCODE_BYTES * self.path.runs.len(), "list the opcodes")?;
        Ok(self.path.spans().map(|(op, i, j)| (difflib_tag(op), i.start, i.end, j.start, j.end)).collect())
    }

    /// `(start, end)` of the part of the transcript that is aligned.
    #[getter]
    fn transcript_span(&self) -> (usize, usize) {
        (self.path.transcript.start, self.path.transcript.end)
    }

    /// `(start, end)` of the part of the OCR that is aligned.
    #[getter]
    fn ocr_span(&self) -> (usize, usize) {
        (self.path.ocr.start, self.path.ocr.end)
    }

    /// The number of columns with equal symbols.
    #[getter]
    fn matches(&self) -> usize {
        self.path.count(Op::Match)
    }

    /// The number of columns with different symbols.
    #[getter]
    fn mismatches(&self) -> usize {
        self.path.count(Op::Mismatch)
    }

    /// The number of symbols only in the OCR.
    #[getter]
    fn insertions(&self) -> usize {
        self.path.count(Op::Insert)
    }

    /// The number of symbols only in the transcript.
    #[getter]
    fn deletions(&self) -> usize {
        self.path.count(Op::Delete)
    }

    /// The three rows, wrapped to `width` terminal cells; by default to the terminal's width.
    #[pyo3(signature = (width = None))]
    fn format<'py>(this: &Bound<'py, Self>, width: Option<i64>) -> PyResult<Bound<'py, PyAny>> {
        this.py().import(VIEW)?.call_method1("format_alignment", (this, width))
    }

    fn __str__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        Self::format(this, None)
    }

    /// What IPython and Jupyter show: the summary, and the first rows.
    fn _repr_pretty_(this: &Bound<'_, Self>, printer: &Bound<'_, PyAny>, _cycle: bool) -> PyResult<()> {
        this.py().import(VIEW)?.call_method1("pretty_print", (this, printer)).map(drop)
    }

    fn __repr__(&self) -> String {
        let (core::Alignment { score, transcript, ocr, .. }, [matches, mismatches, insertions, deletions]) =
            (&self.path, Op::ALL.map(|op| self.path.count(op)));
        format!(
            "<Alignment of transcript[{}:{}] and ocr[{}:{}]: score={score}, matches={matches}, mismatches={mismatches}, insertions={insertions}, deletions={deletions}>",
            transcript.start, transcript.end, ocr.start, ocr.end
        )
    }

    /// The number of columns.
    fn __len__(&self) -> usize {
        self.path.runs.iter().map(|run| run.1 as usize).sum()
    }

    fn __eq__(&self, other: &Bound<'_, Self>) -> PyResult<bool> {
        let (py, other) = (other.py(), other.get());
        // As tuples, because arrays do not compare to a bool.
        let symbols = |text: &Py<PyAny>| py.get_type::<PyTuple>().call1((text,));
        let same = |one: &Py<PyAny>, other: &Py<PyAny>| {
            PyResult::Ok(one.is(other) || symbols(one)?.eq(symbols(other)?)?)
        };
        Ok(self.path == other.path
            && same(&self.transcript, &other.transcript)?
            && same(&self.ocr, &other.ocr)?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyTuple>)> {
        let start = (self.path.transcript.start, self.path.ocr.start);
        Ok((
            py.get_type::<Self>(),
            (&self.transcript, &self.ocr, self.path.score, self.cigar(), start).into_pyobject(py)?,
        ))
    }
}
