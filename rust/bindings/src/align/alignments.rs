//! `Alignments`: what `align_many` returns. Making a Python object takes a third as long as aligning a
//! line, so each is made when it is asked for.

use glyphalign_core::align as core;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PySlice, PyTuple, PyType};

use super::alignment::Alignment;

/// A read-only sequence of `Alignment`. A slice of it, or a pickled copy, is a list.
#[pyclass(module = "glyphalign", frozen, sequence)]
pub struct Alignments {
    pub transcripts: Py<PyTuple>,
    pub ocrs: Py<PyTuple>,
    pub paths: core::Alignments,
}

/// Adds the class, as a `collections.abc.Sequence` with the methods that those inherit.
pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Alignments>()?;
    let class = module.py().get_type::<Alignments>();
    let sequence = module.py().import("collections.abc")?.getattr("Sequence")?;
    for method in ["__iter__", "__reversed__", "__contains__", "index", "count"] {
        class.setattr(method, sequence.getattr(method)?)?;
    }
    sequence.call_method1("register", (class,)).map(drop)
}

impl Alignments {
    fn get(&self, py: Python<'_>, index: isize) -> PyResult<Alignment> {
        // A negative index becomes far too large.
        let index = index as usize;
        let path =
            self.paths.get(index).ok_or_else(|| PyIndexError::new_err("alignment index out of range"))?;
        Ok(Alignment {
            transcript: self.transcripts.bind(py).get_item(index)?.unbind(),
            ocr: self.ocrs.bind(py).get_item(index)?.unbind(),
            path,
        })
    }

    fn slice<'py>(&self, slice: &Bound<'py, PySlice>) -> PyResult<Bound<'py, PyList>> {
        let indices = slice.indices(self.__len__() as isize)?;
        let items =
            (0..indices.slicelength as isize).map(|k| self.get(slice.py(), indices.start + k * indices.step));
        PyList::new(slice.py(), items.collect::<PyResult<Vec<_>>>()?)
    }
}

#[pymethods]
impl Alignments {
    fn __len__(&self) -> usize {
        self.paths.len()
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        if let Ok(slice) = index.cast::<PySlice>() {
            return self.slice(slice).map(Bound::into_any);
        }
        let (py, index) = (index.py(), index.extract::<isize>()?);
        self.get(py, if index < 0 { index + self.__len__() as isize } else { index })?.into_bound_py_any(py)
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> PyResult<bool> {
        other.eq(self.slice(&PySlice::full(other.py()))?)
    }

    fn __repr__(&self) -> String {
        format!("<Alignments of {} pairs>", self.__len__())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (Bound<'py, PyList>,))> {
        Ok((py.get_type::<PyList>(), (self.slice(&PySlice::full(py))?,)))
    }
}
