//! `Gap`, and scores as Python gives them.

use glyphalign_core::align::{self as core, MAX_SCORE};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::error::python_error;

/// A whole number within the limit. Matrices often hold them as floats.
pub struct Score(pub i32);

impl FromPyObject<'_, '_> for Score {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match value.extract::<f64>() {
            Ok(score) if score.abs() > MAX_SCORE.into() => Err(PyValueError::new_err(format!(
                "the score {} is beyond the limit of ±{MAX_SCORE}",
                &*value
            ))),
            Ok(score) if score.fract() == 0.0 => Ok(Self(score as i32)),
            Ok(score) => Err(PyValueError::new_err(format!(
                "scores must be whole numbers, not {score}: multiply them all by 10 or 100"
            ))),
            Err(error) if !error.is_instance_of::<PyTypeError>(value.py()) => Err(error),
            Err(_) => {
                Err(PyTypeError::new_err(format!("scores must be whole numbers, not {}", value.repr()?)))
            }
        }
    }
}

/// The scores of a gap: one of `k` symbols scores `open + (k - 1) * extend`.
///
/// Both are 0 or negative, and `open` is no higher than `extend`.
#[pyclass(module = "glyphalign", frozen, eq, hash, from_py_object)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Gap(pub core::Gap);

#[pymethods]
impl Gap {
    #[new]
    fn new(open: Score, extend: Score) -> PyResult<Self> {
        core::Gap { open: open.0, extend: extend.0 }.checked().map(Self).map_err(python_error)
    }

    /// The score of a gap's first symbol.
    #[getter]
    fn open(&self) -> i32 {
        self.0.open
    }

    /// The score of each further symbol.
    #[getter]
    fn extend(&self) -> i32 {
        self.0.extend
    }

    pub fn __repr__(&self) -> String {
        format!("Gap(open={}, extend={})", self.0.open, self.0.extend)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (i32, i32)) {
        (py.get_type::<Self>(), (self.0.open, self.0.extend))
    }
}
