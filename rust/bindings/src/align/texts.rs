//! Python's texts as the core's symbols.

use glyphalign_core::align::{self as core, MAX_LENGTH, check_length};
use numpy::prelude::*;
use numpy::{PyArray1, PyUntypedArray};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyFrozenSet, PyMapping, PySet, PyString, PyTuple};

use super::python_error;
use super::scoring::{DEFAULT, Scoring};

/// What a text's symbols are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Characters,
    Integers,
    Tokens,
}

/// A text that threads can read without the GIL.
pub enum Text<'a> {
    Utf8(&'a str),
    Bytes(&'a [u8]),
    Symbols(Box<[u32]>),
}

impl core::Text for Text<'_> {
    #[inline]
    fn size(&self) -> usize {
        match self {
            Self::Utf8(text) => text.len(),
            Self::Bytes(bytes) => bytes.len(),
            Self::Symbols(symbols) => symbols.len(),
        }
    }

    #[inline]
    fn append_to(&self, symbols: &mut Vec<u32>) {
        match self {
            Self::Utf8(text) if text.is_ascii() => symbols.extend(text.bytes().map(u32::from)),
            Self::Utf8(text) => symbols.extend(text.chars().map(u32::from)),
            Self::Bytes(bytes) => symbols.extend(bytes.iter().copied().map(u32::from)),
            Self::Symbols(own) => symbols.extend_from_slice(own),
        }
    }
}

/// The text as an object that the caller cannot change: a str, bytes, a new int64 array or a tuple.
#[inline]
pub fn freeze<'py>(text: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    if text.is_instance_of::<PyString>() || text.is_instance_of::<PyBytes>() {
        return Ok(text.clone());
    }
    check_length(length(text, "a text must be a str, bytes, an array or a list of tokens")?)
        .map_err(python_error)?;
    if let Ok(bytes) = text.cast::<PyByteArray>() {
        return Ok(PyBytes::new(text.py(), &bytes.to_vec()).into_any());
    }
    let tuple = text.py().get_type::<PyTuple>();
    match text.cast::<PyUntypedArray>() {
        Ok(array) if array.ndim() != 1 => {
            Err(PyValueError::new_err(format!("a text must have one dimension, not {}", array.ndim())))
        }
        Ok(array) if matches!((array.dtype().kind(), array.dtype().itemsize()), (b'i', _) | (b'u', ..8)) => {
            array.call_method1("astype", ("int64",))
        }
        Ok(array) => tuple.call1((array.call_method0("tolist")?,)),
        Err(_) => tuple.call1((text,)),
    }
}

/// The length of a sequence. Sets and mappings have one too, but no order of symbols.
fn length(sequence: &Bound<'_, PyAny>, wanted: &str) -> PyResult<usize> {
    if sequence.hasattr("__len__")?
        && sequence.hasattr("__getitem__")?
        && sequence.cast::<PyMapping>().is_err()
    {
        return sequence.len();
    }
    Err(PyTypeError::new_err(format!("{wanted}, not {}", sequence.get_type().name()?)))
}

/// Each of `texts`, frozen. `name` is the argument's.
pub fn freeze_all<'py>(texts: &Bound<'py, PyAny>, name: &str) -> PyResult<Bound<'py, PyTuple>> {
    if texts.is_instance_of::<PyString>() || texts.is_instance_of::<PyBytes>() {
        return Err(PyTypeError::new_err(format!("{name} must be a list of texts, not one text")));
    }
    if texts.is_instance_of::<PySet>()
        || texts.is_instance_of::<PyFrozenSet>()
        || texts.is_instance_of::<PyDict>()
    {
        return Err(PyTypeError::new_err(format!(
            "{name} must be a list of texts, not a {}",
            texts.get_type().name()?
        )));
    }
    let texts = texts.py().get_type::<PyTuple>().call1((texts,))?.cast_into::<PyTuple>()?;
    if texts.iter_borrowed().all(|text| text.is_exact_instance_of::<PyString>()) {
        return Ok(texts);
    }
    PyTuple::new(texts.py(), texts.iter().map(|text| freeze(&text)).collect::<PyResult<Vec<_>>>()?)
}

/// The usual text, which is worth a short way: a str within the limit that has a UTF-8 form.
#[inline(always)]
fn usual<'a>(text: Borrowed<'a, '_, PyAny>) -> Option<&'a str> {
    let utf8 = text.is_exact_instance_of::<PyString>().then(|| text.extract::<&str>().ok())??;
    (utf8.len() <= MAX_LENGTH).then_some(utf8)
}

/// A frozen text whose symbols need no numbering, or None.
fn direct<'a>(text: Borrowed<'a, '_, PyAny>) -> PyResult<Option<(Kind, Text<'a>)>> {
    if let Ok(string) = text.cast::<PyString>() {
        check_length(string.len()?).map_err(python_error)?;
        let utf8 = text.extract().map(Text::Utf8).or_else(|_| {
            // Lone surrogates have no UTF-8.
            let encoded = string.call_method1("encode", ("utf-32-le", "surrogatepass"))?;
            let units = encoded.cast::<PyBytes>()?.as_bytes().as_chunks().0;
            PyResult::Ok(Text::Symbols(units.iter().copied().map(u32::from_le_bytes).collect()))
        })?;
        return Ok(Some((Kind::Characters, utf8)));
    }
    if let Ok(bytes) = text.extract::<&[u8]>() {
        check_length(bytes.len()).map_err(python_error)?;
        return Ok(Some((Kind::Integers, Text::Bytes(bytes))));
    }
    if text.is_instance_of::<PyTuple>() {
        return Ok(None);
    }
    let values = text.cast::<PyArray1<i64>>()?.readonly();
    let symbols: Option<_> = values.as_slice()?.iter().map(|&value| u32::try_from(value).ok()).collect();
    Ok(symbols.map(|symbols| (Kind::Integers, Text::Symbols(symbols))))
}

/// Turns the frozen pairs of one call into texts over one alphabet, and finds the scoring for it.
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
    ) -> PyResult<(Kind, (Text<'a>, Text<'a>))> {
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
    ) -> PyResult<(Kind, (Text<'a>, Text<'a>))> {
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
    #[allow(clippy::type_complexity)]
    pub fn pairs<'a>(
        &mut self,
        transcripts: &'a Bound<'py, PyTuple>,
        ocrs: &'a Bound<'py, PyTuple>,
    ) -> PyResult<(Kind, Vec<(Text<'a>, Text<'a>)>)> {
        if transcripts.len() != ocrs.len() {
            return Err(PyValueError::new_err(format!(
                "{} transcripts cannot be paired with {} OCR texts",
                transcripts.len(),
                ocrs.len()
            )));
        }
        let mut pairs = Vec::with_capacity(ocrs.len());
        // This runs before the threads can start, so the usual pairs get a loop with nothing else in it.
        for (transcript, ocr) in transcripts.iter_borrowed().zip(ocrs.iter_borrowed()) {
            let (Some(transcript), Some(ocr)) = (usual(transcript), usual(ocr)) else {
                break;
            };
            pairs.push((Text::Utf8(transcript), Text::Utf8(ocr)));
        }
        let mut common = (!pairs.is_empty()).then_some(Kind::Characters);
        for (transcript, ocr) in transcripts
            .iter_borrowed()
            .zip(ocrs.iter_borrowed())
            .skip(pairs.len())
            .take(ocrs.len() - pairs.len())
        {
            let (kind, pair) = self.pair(transcript, ocr)?;
            if *common.get_or_insert(kind) != kind {
                let pairs = transcripts
                    .iter_borrowed()
                    .zip(ocrs.iter_borrowed())
                    .map(|(transcript, ocr)| Ok((self.numbered(transcript)?, self.numbered(ocr)?)));
                return Ok((Kind::Tokens, pairs.collect::<PyResult<_>>()?));
            }
            pairs.push(pair);
        }
        Ok((common.unwrap_or(Kind::Tokens), pairs))
    }

    fn numbered(&mut self, text: Borrowed<'_, 'py, PyAny>) -> PyResult<Text<'static>> {
        let tokens = self.tokens.get_or_insert_with(|| Tokens::new(self.py, self.scoring));
        self.py.check_signals()?;
        text.try_iter()?.map(|token| tokens.number(&token?)).collect::<PyResult<_>>().map(Text::Symbols)
    }
}

/// Gives equal tokens equal numbers, and those of a scoring's substitutions the numbers they have there.
pub struct Tokens<'py> {
    reserved: Option<Bound<'py, PyDict>>,
    numbers: Bound<'py, PyDict>,
    count: u32,
}

impl<'py> Tokens<'py> {
    pub fn new(py: Python<'py>, scoring: Option<&Scoring>) -> Self {
        let reserved = scoring.map(|scoring| scoring.numbers.bind(py).clone());
        Self {
            count: reserved.as_ref().map_or(0, |reserved| reserved.len() as u32),
            reserved,
            numbers: PyDict::new(py),
        }
    }

    pub fn number(&mut self, token: &Bound<'py, PyAny>) -> PyResult<u32> {
        if let Some(number) = self.numbers.get_item(token)? {
            return number.extract();
        }
        let number =
            match self.reserved.as_ref().map(|reserved| reserved.get_item(token)).transpose()?.flatten() {
                Some(number) => number.extract()?,
                None => {
                    self.count += 1;
                    self.count - 1
                }
            };
        self.numbers.set_item(token, number)?;
        Ok(number)
    }

    /// `{token: number}`, in the order in which they came.
    pub fn into_numbers(self) -> Bound<'py, PyDict> {
        self.numbers
    }
}
