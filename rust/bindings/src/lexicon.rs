//! `glyphalign._core.lexicon`: correcting text, and decoding a network's output, with a lexicon.

use glyphalign_core::decode::{self, Emission, Settings};
use glyphalign_core::lexicon::{self, Channel, Counts, Lexicon, Suspicion};
use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::memory;

#[derive(FromPyObject)]
struct Vocabulary {
    words: Vec<(String, u32)>,
    pairs: Vec<(String, String, u32)>,
    line_ends: Vec<(String, u32)>,
}

impl Vocabulary {
    /// Copies a Python lexicon, if there is memory for it and for `more` counts besides.
    fn read(lexicon: &Bound<'_, PyAny>, more: usize) -> PyResult<Self> {
        let count = |name: &str| lexicon.getattr(name)?.len();
        memory::for_lexicon(count("words")?, count("pairs")? + count("line_ends")? + more)?;
        lexicon.extract()
    }

    fn into_core(self) -> Lexicon {
        Lexicon::new(&Counts { tokens: self.words, pairs: self.pairs, line_ends: self.line_ends })
    }
}

#[pyclass(frozen, module = "glyphalign._core.lexicon")]
struct Corrector(lexicon::Corrector);

#[derive(IntoPyObject)]
struct Finding {
    start: usize,
    end: usize,
    reason: &'static str,
    correction: Option<String>,
}

#[pymethods]
impl Corrector {
    #[new]
    fn new(
        py: Python<'_>,
        lexicon: &Bound<'_, PyAny>,
        confusions: &Bound<'_, PyAny>,
        readings: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        let lexicon = Vocabulary::read(lexicon, confusions.len()? + readings.len()?)?;
        let (confusions, readings): (Vec<_>, Vec<_>) = (confusions.extract()?, readings.extract()?);
        Ok(py.detach(|| {
            Self(lexicon::Corrector::new(lexicon.into_core(), Channel::new(&confusions, &readings)))
        }))
    }

    fn correct(&self, py: Python<'_>, text: &str, odds: f32) -> PyResult<Vec<Finding>> {
        memory::for_correction(text)?;
        let findings = py.detach(|| self.0.correct(&text.chars().collect::<Vec<_>>(), odds));
        let convert = |finding: lexicon::Finding| {
            let reason = match finding.suspicion {
                Suspicion::Context => "context",
                Suspicion::Unknown => "unknown",
                Suspicion::Garbage => "garbage",
            };
            Finding {
                start: finding.range.start,
                end: finding.range.end,
                reason,
                correction: finding.correction,
            }
        };
        Ok(findings.into_iter().map(convert).collect())
    }
}

#[pyclass(frozen, module = "glyphalign._core.lexicon")]
struct Decoder(decode::Decoder);

#[pymethods]
impl Decoder {
    #[new]
    fn new(
        py: Python<'_>,
        lexicon: &Bound<'_, PyAny>,
        labels: Vec<String>,
        weight: f32,
        beam_width: usize,
    ) -> PyResult<Self> {
        let (lexicon, settings) = (Vocabulary::read(lexicon, 0)?, Settings { weight, beam_width });
        Ok(py.detach(|| Self(decode::Decoder::new(lexicon.into_core(), labels, settings))))
    }

    fn decode(&self, py: Python<'_>, chances: PyReadonlyArray2<'_, f32>) -> PyResult<Vec<Emission>> {
        if chances.shape()[1] != self.0.label_count() {
            return Err(PyValueError::new_err("give one column for each label"));
        }
        let rows: Vec<f32> = chances.as_array().iter().copied().collect();
        Ok(py.detach(|| self.0.decode(&rows)))
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Corrector>()?;
    module.add_class::<Decoder>()
}
