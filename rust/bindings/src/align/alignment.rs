//! `Alignment`: a path with its two texts. Each view of it is made when it is asked for.

use std::fmt::Write;

use glyphalign_core::align::{self as core, Op};
use numpy::prelude::*;
use numpy::{PyArray1, PyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

/// Each operation with its letter in a CIGAR and its tag in difflib, in the order of `Op`.
const NAMES: [(Op, char, &str); 4] = [
    (Op::Match, '=', "equal"),
    (Op::Mismatch, 'X', "replace"),
    (Op::Insert, 'I', "insert"),
    (Op::Delete, 'D', "delete"),
];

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

impl Alignment {
    fn count(&self, op: Op) -> usize {
        self.path.runs.iter().filter(|run| run.0 == op).map(|run| run.1 as usize).sum()
    }

    /// Each run's operation, and where it starts and ends in the transcript and in the OCR.
    fn spans(&self) -> impl Iterator<Item = (Op, [usize; 4])> {
        let (mut i, mut j) = (self.path.transcript.start, self.path.ocr.start);
        self.path.runs.iter().map(move |&(op, length)| {
            let (i_start, j_start) = (i, j);
            i += if op == Op::Insert { 0 } else { length as usize };
            j += if op == Op::Delete { 0 } else { length as usize };
            (op, [i_start, i, j_start, j])
        })
    }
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
        let run = |run: &str| {
            let &(op, ..) = NAMES.iter().find(|name| run.ends_with(name.1))?;
            Some((op, run[..run.len() - 1].parse().ok()?))
        };
        let runs: Option<_> =
            cigar.split_inclusive(|letter: char| !letter.is_ascii_digit()).map(run).collect();
        let runs = runs.ok_or_else(|| {
            PyValueError::new_err("a CIGAR is made of lengths, each followed by =, X, I or D")
        })?;
        let (i, j) = (start.0 as usize, start.1 as usize);
        let path = core::Alignment { score, transcript: i..i, ocr: j..j, runs };
        let mut made = Self { transcript: transcript.clone().unbind(), ocr: ocr.clone().unbind(), path };
        if let Some((_, [_, i, _, j])) = made.spans().last() {
            (made.path.transcript.end, made.path.ocr.end) = (i, j);
        }
        if made.path.transcript.end > transcript.len()? || made.path.ocr.end > ocr.len()? {
            return Err(PyValueError::new_err("the CIGAR is longer than the texts"));
        }
        Ok(made)
    }

    /// The sum of the columns' scores.
    #[getter]
    fn score(&self) -> i64 {
        self.path.score
    }

    /// Such as `3=1X2D`, with the transcript as reference: `I` is only in the OCR, `D` only in the transcript.
    #[getter]
    fn cigar(&self) -> String {
        self.path.runs.iter().fold(String::new(), |mut cigar, &(op, length)| {
            write!(cigar, "{length}{}", NAMES[op as usize].1).expect("a String takes any text");
            cigar
        })
    }

    /// An `(n, 2)` array with each column's index in the transcript and in the OCR; -1 for a gap.
    #[getter]
    fn pairs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        let mut indices = Vec::with_capacity(2 * self.__len__());
        for (op, [i, i_end, j, j_end]) in self.spans() {
            for k in 0..(i_end - i).max(j_end - j) {
                indices.extend([
                    if op == Op::Insert { -1 } else { (i + k) as i64 },
                    if op == Op::Delete { -1 } else { (j + k) as i64 },
                ]);
            }
        }
        PyArray1::from_vec(py, indices).reshape([self.__len__(), 2])
    }

    /// `(tag, i1, i2, j1, j2)` for each run, as in difflib with the transcript as `a` and the OCR as `b`.
    /// The two spans of a `replace` are equally long.
    fn opcodes(&self) -> Vec<(&'static str, usize, usize, usize, usize)> {
        self.spans().map(|(op, [i1, i2, j1, j2])| (NAMES[op as usize].2, i1, i2, j1, j2)).collect()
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
        self.count(Op::Match)
    }

    /// The number of columns with different symbols.
    #[getter]
    fn mismatches(&self) -> usize {
        self.count(Op::Mismatch)
    }

    /// The number of symbols only in the OCR.
    #[getter]
    fn insertions(&self) -> usize {
        self.count(Op::Insert)
    }

    /// The number of symbols only in the transcript.
    #[getter]
    fn deletions(&self) -> usize {
        self.count(Op::Delete)
    }

    /// The three rows, wrapped to `width` terminal cells; by default to the terminal's width.
    #[pyo3(signature = (width = None))]
    fn format<'py>(this: &Bound<'py, Self>, width: Option<i64>) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("glyphalign.alignment_view")?.call_method1("format_alignment", (this, width))
    }

    fn __str__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        Self::format(this, None)
    }

    fn __repr__(&self) -> String {
        let (core::Alignment { score, transcript, ocr, .. }, [matches, mismatches, insertions, deletions]) =
            (&self.path, NAMES.map(|name| self.count(name.0)));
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
