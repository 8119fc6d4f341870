//! Mending a page's lines into rows.

use glyphalign_core::page::geometry::Point;
use glyphalign_core::page::mend::{MendedRow, Options, Zone, mend};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use super::arguments::{Page, grey_image};

type Points = Vec<(i32, i32)>;

/// The fields of the core's `MendedRow`.
#[derive(IntoPyObject)]
pub struct Row {
    lines: Vec<usize>,
    is_reversed: bool,
    shape: Option<[Points; 2]>,
    holes: Vec<Points>,
}

fn rounded(points: Vec<Point>) -> Points {
    points.into_iter().map(|point| point.map(|value| value.round() as i32).into()).collect()
}

/// The page's rows in reading order. `zones` has each line's region and type, or None to leave it as it is.
#[pyfunction]
#[pyo3(signature = (page, *, zones, image, scale, rtl, for_ocr))]
pub fn mended_rows(
    py: Python<'_>,
    page: Page<'_>,
    zones: Vec<Option<(Option<usize>, usize)>>,
    image: Option<PyReadonlyArray2<'_, u8>>,
    scale: [f32; 2],
    rtl: Option<bool>,
    for_ocr: bool,
) -> PyResult<Vec<Row>> {
    let (lines, image) = (page.lines(&[])?, grey_image(image.as_ref(), scale)?);
    let zone = |line: usize| zones.get(line)?.map(|(region, line_type)| Zone { region, line_type });
    let zones: Vec<Option<Zone>> = (0..lines.len()).map(zone).collect();
    let size = [page.width, page.height];
    let rows = py.detach(|| mend(&lines, &zones, &Options { image, size, rtl, for_ocr }));
    let row = |row: MendedRow| Row {
        lines: row.lines,
        is_reversed: row.is_reversed,
        shape: row.shape.map(|shape| shape.map(rounded)),
        holes: row.holes.into_iter().map(|ends| rounded(ends.into())).collect(),
    };
    Ok(rows.into_iter().map(row).collect())
}
