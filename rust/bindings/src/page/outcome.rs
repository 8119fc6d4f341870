//! A page's outcome as Python objects: `Word`s of the data model, and dictionaries that the stub describes.

use glyphalign_core::page::lines::Direction;
use glyphalign_core::page::locate::library::Library;
use glyphalign_core::page::outcome::{Outcome, Region, Status, Word};
use glyphalign_core::page::place::polygon::{self, Polygon};
use glyphalign_core::page::transcript;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

/// Three decimal places are more than a confidence can tell, and keep files short.
fn rounded(confidence: f32) -> f64 {
    (f64::from(confidence) * 1000.0).floor() / 1000.0
}

fn points(polygon: Polygon) -> Vec<(i32, i32)> {
    polygon.into_iter().map(Into::into).collect()
}

#[derive(IntoPyObject)]
pub struct Stretch {
    transcript: usize,
    start: usize,
    end: usize,
}

impl From<transcript::Stretch> for Stretch {
    fn from(stretch: transcript::Stretch) -> Self {
        Self { transcript: stretch.transcript, start: stretch.range.start, end: stretch.range.end }
    }
}

#[derive(IntoPyObject)]
struct Line<'py> {
    id: Bound<'py, PyAny>,
    ocr: String,
    text: String,
    status: &'static str,
    confidence: f64,
    direction: &'static str,
    hyphen: String,
    estimated: bool,
}

#[derive(IntoPyObject)]
struct Outline {
    baseline: Vec<(i32, i32)>,
    polygon: Vec<(i32, i32)>,
}

#[derive(IntoPyObject)]
pub struct PageOutcome<'py> {
    lines: Vec<Line<'py>>,
    added: Vec<Outline>,
    words: Vec<Bound<'py, PyAny>>,
    passages: Vec<Stretch>,
}

/// An instance of a dataclass with these fields. Setting them directly is quicker than running `__init__`.
macro_rules! instance {
    ($new:expr, $class:expr, $($field:literal: $value:expr),+ $(,)?) => {{
        let object = $new.call1((&$class,))?;
        $(object.setattr(intern!(object.py(), $field), $value)?;)+
        object
    }};
}

/// `line_ids` yields the IDs of the page's lines, and then as many for added lines as are asked for.
pub fn to_python<'py>(
    library: &Library,
    outcome: Outcome,
    line_ids: &Bound<'py, PyAny>,
) -> PyResult<PageOutcome<'py>> {
    let py = line_ids.py();
    let mut lines = Vec::with_capacity(outcome.lines.len());
    let ids = line_ids.try_iter()?;
    for line in outcome.lines {
        lines.push(Line {
            id: ids.call_method0(intern!(py, "__next__"))?,
            status: if line.text.is_empty() { "unmatched" } else { "matched" },
            ocr: line.ocr,
            text: line.text,
            confidence: rounded(line.confidence),
            direction: match line.direction {
                Direction::LeftToRight => "ltr",
                Direction::RightToLeft => "rtl",
                Direction::TopToBottom => "ttb",
            },
            hyphen: String::from_iter(line.hyphen),
            estimated: line.estimated,
        });
    }
    let model = py.import("glyphalign.model.result")?;
    let (word_class, region_class) = (model.getattr("Word")?, model.getattr("Region")?);
    let new = py.get_type::<PyAny>().getattr("__new__")?;
    let word = |Word { transcript, range, status, confidence, regions }| {
        let characters = &library.transcripts[transcript].text;
        let text = |range| PyString::new(py, &String::from_iter::<&[char]>(&characters[range]));
        let ocr: String = regions.iter().map(|region: &Region| region.ocr.as_str()).collect();
        let pieces = PyList::empty(py);
        for region in regions {
            pieces.append(instance!(new, region_class,
                "page": 0,
                "line": &lines[region.line].id,
                "box": <(_, _, _, _)>::from(polygon::bounds(&region.polygon)),
                "polygon": points(region.polygon),
                "text": text(region.part),
                "order": region.order,
                "joined": region.joined,
                "ocr": region.ocr,
            ))?;
        }
        let status = match status {
            Status::Matched => intern!(py, "matched"),
            Status::Inferred => intern!(py, "inferred"),
            Status::Absent => intern!(py, "absent"),
        };
        Ok(instance!(new, word_class,
            "transcript": transcript,
            "start": range.start,
            "end": range.end,
            "text": text(range),
            "status": status,
            "confidence": rounded(confidence),
            "ocr": ocr,
            "regions": pieces,
            "location": py.None(),
        ))
    };
    let words = outcome.words.into_iter().map(word).collect::<PyResult<_>>()?;
    let outline =
        |[baseline, polygon]: [Polygon; 2]| Outline { baseline: points(baseline), polygon: points(polygon) };
    let added = outcome.added.into_iter().map(outline).collect();
    Ok(PageOutcome { lines, added, words, passages: outcome.passages.into_iter().map(Into::into).collect() })
}
