//! The aligner's functions and classes.

mod alignment;
mod alignments;
mod call;
mod gap;
mod reader;
mod scoring;
mod texts;
mod tokens;

use glyphalign_core::align::SimdLevel;
use pyo3::prelude::*;

use crate::error::python_error;
pub use scoring::Scoring;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<gap::Gap>()?;
    module.add_class::<Scoring>()?;
    module.add_class::<alignment::Alignment>()?;
    alignments::register(module)?;
    module.add_function(wrap_pyfunction!(call::align, module)?)?;
    module.add_function(wrap_pyfunction!(call::score, module)?)?;
    module.add_function(wrap_pyfunction!(call::align_many, module)?)?;
    module.add_function(wrap_pyfunction!(call::score_many, module)?)?;
    module.add_function(wrap_pyfunction!(simd_level, module)?)
}

/// The instruction set in use: `avx512`, `avx2`, `sse`, `neon` or `scalar`.
///
/// The environment variable `GLYPHALIGN_SIMD` caps it.
#[pyfunction]
fn simd_level() -> PyResult<&'static str> {
    SimdLevel::current().map(SimdLevel::name).map_err(python_error)
}
