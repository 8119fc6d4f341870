//! `Scoring`: the core's scoring, with substitutions keyed by Python objects.

use std::sync::LazyLock;

use glyphalign_core::align as core;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyDict, PyMappingProxy, PyString, PyTuple};

use super::gap::{Gap, Score};
use super::texts::Kind;
use super::tokens::Tokens;
use crate::error::python_error;

const MATCH: i32 = 8;
const MISMATCH: i32 = -4;
const GAP: core::Gap = core::Gap { open: -7, extend: -3 };

/// For calls that give no scoring.
pub static DEFAULT: LazyLock<core::Scoring> = LazyLock::new(|| {
    core::Scoring::new(MATCH, MISMATCH, GAP, GAP, []).expect("the default scores make sense")
});

/// What each column of an alignment is worth. Immutable; build it once and use it often.
///
/// `gap` prices both kinds of gap, unless `skip_ocr` (OCR text that the transcript lacks) or
/// `skip_transcript` (the reverse) is given. `substitutions` maps `(transcript symbol, OCR symbol)` to a
/// score in place of `match` or `mismatch`.
#[pyclass(module = "glyphalign", frozen)]
pub struct Scoring {
    /// `{(transcript symbol, OCR symbol): score}`, as given. Never changed.
    pub substitutions: Py<PyDict>,
    /// The number of each symbol in the substitutions, for texts that are lists of tokens.
    pub(super) numbers: Py<PyDict>,
    tokens: core::Scoring,
    /// For each kind of text that needs no numbering, its scoring or the key that cannot occur in it.
    characters: Result<core::Scoring, String>,
    integers: Result<core::Scoring, String>,
}

impl Scoring {
    /// The core scoring over code points. An error if a substitution is not one of single characters.
    pub fn core(&self) -> PyResult<&core::Scoring> {
        self.of_kind(Kind::Characters)
    }

    pub(super) fn of_kind(&self, kind: Kind) -> PyResult<&core::Scoring> {
        let (scoring, wanted) = match kind {
            Kind::Tokens => return Ok(&self.tokens),
            Kind::Characters => {
                (&self.characters, "a single character, so it cannot occur in a str; align lists of tokens")
            }
            Kind::Integers => (
                &self.integers,
                "a whole number from 0 or a single byte, so it cannot occur in bytes or an array",
            ),
        };
        scoring
            .as_ref()
            .map_err(|key| PyValueError::new_err(format!("the substitutions' symbol {key} is not {wanted}")))
    }

    fn plain(&self) -> (i32, i32, core::Gap, core::Gap) {
        (self.tokens.matched(), self.tokens.mismatch(), self.tokens.skip_ocr(), self.tokens.skip_transcript())
    }
}

fn character(token: &Bound<'_, PyAny>) -> Option<u32> {
    token.cast::<PyString>().ok()?.extract::<char>().ok().map(u32::from)
}

fn integer(token: &Bound<'_, PyAny>) -> Option<u32> {
    match token.cast::<PyBytes>().map(|bytes| bytes.as_bytes()) {
        Ok(&[byte]) => Some(byte.into()),
        _ => token.extract().ok(),
    }
}

#[pymethods]
impl Scoring {
    #[new]
    #[pyo3(
        signature = (r#match = Score(MATCH), mismatch = Score(MISMATCH), gap = None, *, skip_ocr = None, skip_transcript = None, substitutions = None),
        text_signature = "(match=8, mismatch=-4, gap=None, *, skip_ocr=None, skip_transcript=None, substitutions=None)"
    )]
    fn new(
        py: Python<'_>,
        r#match: Score,
        mismatch: Score,
        gap: Option<Gap>,
        skip_ocr: Option<Gap>,
        skip_transcript: Option<Gap>,
        substitutions: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let [skip_ocr, skip_transcript] =
            [skip_ocr, skip_transcript].map(|side| side.or(gap).map_or(GAP, |gap| gap.0));
        let (table, mut tokens, mut entries) = (PyDict::new(py), Tokens::new(py, None), Vec::new());
        if let Some(substitutions) = substitutions {
            let not_pairs = || {
                PyTypeError::new_err(
                    "substitutions must be {(transcript symbol, OCR symbol): score}; for a matrix use Scoring.from_matrix",
                )
            };
            let items = substitutions.getattr_opt("items")?.ok_or_else(not_pairs)?.call0()?;
            for item in items.try_iter()? {
                let (pair, Score(score)): (Bound<'_, PyAny>, _) = item?.extract()?;
                let (transcript, ocr): (Bound<'_, PyAny>, Bound<'_, PyAny>) =
                    pair.extract().map_err(|_| not_pairs())?;
                entries.push(((tokens.number(&transcript)?, tokens.number(&ocr)?), score));
                table.set_item(pair, score)?;
            }
        }
        let build = |symbols: &[u32]| {
            let entries = entries.iter().map(|&((transcript, ocr), score)| {
                ((symbols[transcript as usize], symbols[ocr as usize]), score)
            });
            core::Scoring::new(r#match.0, mismatch.0, skip_ocr, skip_transcript, entries)
                .map_err(python_error)
        };
        let numbers = tokens.into_numbers();
        let direct = |symbol: fn(&Bound<'_, PyAny>) -> Option<u32>| match numbers
            .iter()
            .map(|(token, _)| symbol(&token).ok_or(token))
            .collect::<Result<Vec<_>, _>>()
        {
            Ok(symbols) => build(&symbols).map(Ok),
            Err(token) => Ok(Err(token.repr()?.to_string())),
        };
        Ok(Self {
            tokens: build(&(0..numbers.len() as u32).collect::<Vec<_>>())?,
            characters: direct(character)?,
            integers: direct(integer)?,
            substitutions: table.unbind(),
            numbers: numbers.unbind(),
        })
    }

    /// A scoring in which `alphabet[i]` in the transcript against `alphabet[j]` in the OCR scores
    /// `matrix[i][j]`. The other arguments are those of `Scoring`; `match` and `mismatch` apply to symbols
    /// outside the alphabet.
    #[staticmethod]
    #[pyo3(signature = (alphabet, matrix, **scores))]
    fn from_matrix<'py>(
        alphabet: &Bound<'py, PyAny>,
        matrix: &Bound<'py, PyAny>,
        scores: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = alphabet.py();
        let items = |sequence: &Bound<'py, PyAny>| sequence.try_iter()?.collect::<PyResult<Vec<_>>>();
        let (alphabet, rows) =
            (items(alphabet)?, items(matrix)?.iter().map(items).collect::<PyResult<Vec<_>>>()?);
        let size = alphabet.len();
        if rows.len() != size || rows.iter().any(|row| row.len() != size) {
            return Err(PyValueError::new_err(format!(
                "the matrix must be {size} by {size}, as the alphabet has {size} symbols"
            )));
        }
        let cells = alphabet.iter().zip(&rows).flat_map(|(transcript, row)| {
            alphabet.iter().zip(row).map(move |(ocr, score)| ((transcript, ocr), score))
        });
        let table = cells.into_py_dict(py)?;
        if table.len() != size * size {
            return Err(PyValueError::new_err("the alphabet has a symbol twice"));
        }
        let arguments = scores.map_or_else(|| Ok(PyDict::new(py)), |scores| scores.copy())?;
        if arguments.contains("substitutions")? {
            return Err(PyTypeError::new_err("give a matrix or substitutions, not both"));
        }
        arguments.set_item("substitutions", table)?;
        py.get_type::<Self>().call((), Some(&arguments))
    }

    /// The score of two equal symbols.
    #[getter(r#match)]
    fn matched(&self) -> i32 {
        self.tokens.matched()
    }

    /// The score of two different symbols.
    #[getter]
    fn mismatch(&self) -> i32 {
        self.tokens.mismatch()
    }

    /// The scores of OCR text that the transcript lacks.
    #[getter]
    fn skip_ocr(&self) -> Gap {
        Gap(self.tokens.skip_ocr())
    }

    /// The scores of transcript text that the OCR lacks.
    #[getter]
    fn skip_transcript(&self) -> Gap {
        Gap(self.tokens.skip_transcript())
    }

    /// A read-only mapping from `(transcript symbol, OCR symbol)` to a score.
    #[getter(substitutions)]
    fn substitutions_view<'py>(&self, py: Python<'py>) -> Bound<'py, PyMappingProxy> {
        PyMappingProxy::new(py, self.substitutions.bind(py).as_mapping())
    }

    fn __eq__(&self, other: &Bound<'_, Self>) -> PyResult<bool> {
        Ok(self.plain() == other.get().plain()
            && self.substitutions.bind(other.py()).eq(&other.get().substitutions)?)
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        (
            self.matched(),
            self.mismatch(),
            self.skip_ocr(),
            self.skip_transcript(),
            self.substitutions.bind(py).len(),
        )
            .into_pyobject(py)?
            .hash()
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        let gaps = match (self.skip_ocr().__repr__(), self.skip_transcript().__repr__()) {
            (ocr, transcript) if ocr == transcript => format!("gap={ocr}"),
            (ocr, transcript) => format!("skip_ocr={ocr}, skip_transcript={transcript}"),
        };
        let table = self.substitutions.bind(py);
        let table = if table.is_empty() { String::new() } else { format!(", substitutions={table}") };
        format!("Scoring(match={}, mismatch={}, {gaps}{table})", self.matched(), self.mismatch())
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyDict>)> {
        let keywords =
            [("skip_ocr", self.skip_ocr()), ("skip_transcript", self.skip_transcript())].into_py_dict(py)?;
        keywords.set_item("substitutions", self.substitutions.bind(py).copy()?)?;
        Ok(((self.matched(), self.mismatch()).into_pyobject(py)?, keywords))
    }
}
