//! The pairs of one call as texts over one alphabet, with the scoring for it.

use glyphalign_core::align as core;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::scoring::{DEFAULT, Scoring};
use super::texts::{Kind, Text, direct, require_symbols, usual};
use super::tokens::Tokens;
use crate::memory;

/// A transcript and its OCR.
type Pair<'a> = (Text<'a>, Text<'a>);

/// Takes frozen texts only.
pub struct Reader<'s, 'py> {
    py: Python<'py>,
    scoring: Option<&'s Scoring>,
    tokens: Option<Tokens<'py>>,
}

impl<'s, 'py> Reader<'s, 'py> {
    pub fn new(py: Python<'py>, scoring: Option<&'s Scoring>) -> Self {
        Self { py, scoring, tokens: None }
    }

    pub fn scoring(&self, kind: Kind) -> PyResult<&'s core::Scoring> {
        self.scoring.map_or(Ok(&DEFAULT), |scoring| scoring.of_kind(kind))
    }

    #[inline(always)]
    pub fn pair<'a>(
        &mut self,
        transcript: Borrowed<'a, 'py, PyAny>,
        ocr: Borrowed<'a, 'py, PyAny>,
    ) -> PyResult<(Kind, Pair<'a>)> {
        match (usual(transcript), usual(ocr)) {
            (Some(transcript), Some(ocr)) => {
                Ok((Kind::Characters, (Text::Utf8(transcript), Text::Utf8(ocr))))
            }
            _ => self.other_pair(transcript, ocr),
        }
    }

    fn other_pair<'a>(
        &mut self,
        transcript: Borrowed<'a, 'py, PyAny>,
        ocr: Borrowed<'a, 'py, PyAny>,
    ) -> PyResult<(Kind, Pair<'a>)> {
        match (direct(transcript)?, direct(ocr)?) {
            (Some((kind, transcript)), Some((other, ocr))) if kind == other => Ok((kind, (transcript, ocr))),
            (Some(_), Some(_)) => {
                let [transcript, ocr] = [transcript.get_type().name()?, ocr.get_type().name()?];
                Err(PyTypeError::new_err(format!(
                    "cannot align {transcript} with {ocr}: characters never equal numbers"
                )))
            }
            _ => Ok((Kind::Tokens, (self.numbered(transcript)?, self.numbered(ocr)?))),
        }
    }

    /// If the pairs are of several kinds, all are taken as tokens.
    pub fn pairs<'a>(
        &mut self,
        transcripts: &'a Bound<'py, PyTuple>,
        ocrs: &'a Bound<'py, PyTuple>,
    ) -> PyResult<(Kind, Vec<Pair<'a>>)> {
        if transcripts.len() != ocrs.len() {
            return Err(PyValueError::new_err(format!(
                "{} transcripts cannot be paired with {} OCR texts",
                transcripts.len(),
                ocrs.len()
            )));
        }
        let given = || transcripts.iter_borrowed().zip(ocrs.iter_borrowed());
        memory::require(2 * ocrs.len() * size_of::<Pair>(), "align these texts")?;
        let mut pairs = Vec::with_capacity(ocrs.len());
        // This runs before the threads can start, so the usual pairs get a loop with nothing else in it.
        for (transcript, ocr) in given() {
            let (Some(transcript), Some(ocr)) = (usual(transcript), usual(ocr)) else {
                break;
            };
            pairs.push((Text::Utf8(transcript), Text::Utf8(ocr)));
        }
        let mut common = (!pairs.is_empty()).then_some(Kind::Characters);
        for (transcript, ocr) in given().skip(pairs.len()).take(ocrs.len() - pairs.len()) {
            let (kind, pair) = self.pair(transcript, ocr)?;
            if *common.get_or_insert(kind) != kind {
                let pairs =
                    given().map(|(transcript, ocr)| Ok((self.numbered(transcript)?, self.numbered(ocr)?)));
                return Ok((Kind::Tokens, pairs.collect::<PyResult<_>>()?));
            }
            pairs.push(pair);
        }
        Ok((common.unwrap_or(Kind::Tokens), pairs))
    }

    fn numbered(&mut self, text: Borrowed<'_, 'py, PyAny>) -> PyResult<Text<'static>> {
        let reserved = || self.scoring.map(|scoring| scoring.numbers.bind(self.py).clone());
        let tokens = self.tokens.get_or_insert_with(|| Tokens::new(self.py, reserved()));
        self.py.check_signals()?;
        require_symbols(text.len()?)?;
        text.try_iter()?.map(|token| tokens.number(&token?)).collect::<PyResult<_>>().map(Text::Symbols)
    }
}
