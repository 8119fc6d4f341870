//! A page's outcome as plain Python values.

use glyphalign_core::page::lines::Direction;
use glyphalign_core::page::locate::library::Library;
use glyphalign_core::page::outcome::{Outcome, Region, Status, Word};
use glyphalign_core::page::place::polygon::{self, Polygon};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

/// To three places, which is more than they can tell and keeps files short.
fn rounded(confidence: f32) -> f64 {
    (f64::from(confidence) * 1000.0).floor() / 1000.0
}

fn points(polygon: Polygon) -> Vec<(i32, i32)> {
    polygon.into_iter().map(Into::into).collect()
}

/// Lines, added outlines, words and passages, as the stub describes them.
pub fn to_python<'py>(py: Python<'py>, library: &Library, outcome: Outcome) -> PyResult<Bound<'py, PyTuple>> {
    let lines = outcome.lines.into_iter().map(|line| {
        let direction = match line.direction {
            Direction::LeftToRight => intern!(py, "ltr"),
            Direction::RightToLeft => intern!(py, "rtl"),
            Direction::TopToBottom => intern!(py, "ttb"),
        };
        (
            line.ocr,
            line.text,
            rounded(line.confidence),
            direction,
            String::from_iter(line.hyphen),
            line.estimated,
        )
    });
    let words = outcome.words.into_iter().map(|Word { transcript, range, status, confidence, regions }| {
        let text = &library.transcripts[transcript].text;
        let status = match status {
            Status::Matched => intern!(py, "matched"),
            Status::Inferred => intern!(py, "inferred"),
            Status::Absent => intern!(py, "absent"),
        };
        let ocr: String = regions.iter().map(|region| region.ocr.as_str()).collect();
        let region = |region: Region| {
            let (bounds, part) = (
                <(_, _, _, _)>::from(polygon::bounds(&region.polygon)),
                String::from_iter(&text[region.part]),
            );
            (region.line, points(region.polygon), bounds, part, region.order, region.joined, region.ocr)
        };
        let regions: Vec<_> = regions.into_iter().map(region).collect();
        (
            String::from_iter(&text[range.clone()]),
            transcript,
            range.start,
            range.end,
            status,
            rounded(confidence),
            ocr,
            regions,
        )
    });
    let passages = outcome
        .passages
        .into_iter()
        .map(|passage| (passage.transcript, passage.range.start, passage.range.end));
    let added = outcome.added.into_iter().map(|[baseline, outline]| (points(baseline), points(outline)));
    (
        lines.collect::<Vec<_>>(),
        added.collect::<Vec<_>>(),
        words.collect::<Vec<_>>(),
        passages.collect::<Vec<_>>(),
    )
        .into_pyobject(py)
}
