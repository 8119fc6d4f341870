//! From a segmenter's lines to whole rows in reading order.
//!
//! Segmenters cut rows into fragments, list them out of order and leave holes. Each row grows at both ends,
//! through the ink and the fragments that are level with it, until it meets a wide blank, a rule, or the
//! edge of its column. The rows above and below show where that edge is.

mod columns;
mod grow;
mod order;
mod outline;
mod params;
mod row;
mod sheet;
mod writing;

use self::row::Row;
use self::sheet::{Sheet, is_bare};
use super::geometry::{Envelope, Point};
use super::ink::Image;
use super::lines::{Direction, OcrLine, PageLines};

/// What the file says of a line's place in the layout, with names as numbers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Zone {
    /// None for a line outside all regions.
    pub region: Option<usize>,
    pub line_type: usize,
}

impl Zone {
    /// Whether lines of the two zones may be fragments of one row.
    fn admits(self, other: Self) -> bool {
        self.line_type == other.line_type && self.region.zip(other.region).is_none_or(|(a, b)| a == b)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct MendedRow {
    /// The indices of its fragments in reading order.
    pub lines: Vec<usize>,
    /// The file has the fragments' characters against the reading order, so their texts are joined last first.
    pub is_reversed: bool,
    /// The baseline and the outline. None if the row is one line that needed nothing.
    pub shape: Option<[Vec<Point>; 2]>,
}

fn finish(sheet: &Sheet, row: &Row, ocr: &[OcrLine], rtl: bool) -> MendedRow {
    let mut lines = row.lines.clone();
    if rtl {
        lines.reverse();
    }
    let needs_outline = row.zone.is_some() && is_bare(&ocr[lines[0]]);
    if lines.len() == 1 && row.reach == row.ends && !needs_outline {
        return MendedRow { lines, is_reversed: false, shape: None };
    }
    let envelope = |&line: &usize| {
        Envelope::new(
            &ocr[line].outline().into_iter().map(|point| sheet.frame.project(point)).collect::<Vec<_>>(),
        )
    };
    let fragments: Vec<Envelope> = lines.iter().filter_map(envelope).collect();
    let rightwards: f32 = lines.iter().map(|&line| ocr[line].progress(&sheet.frame)).sum();
    MendedRow {
        lines,
        is_reversed: if rtl { rightwards > 0.0 } else { rightwards < 0.0 },
        shape: Some([outline::baseline(sheet, row), outline::outline(sheet, row, &fragments)]),
    }
}

/// The rows in reading order. Each line is in exactly one, and those with no place on the page come last.
///
/// `zones` go with the lines; a line without one is left as it is. `rtl` overrules the OCR's script.
pub fn mend(
    ocr: &[OcrLine],
    zones: &[Option<Zone>],
    image: Option<&Image>,
    rtl: Option<bool>,
) -> Vec<MendedRow> {
    let lines = PageLines::new(ocr, |_| false).lines;
    let rtl = rtl.unwrap_or_else(|| {
        2 * lines.iter().filter(|line| line.direction == Direction::RightToLeft).count() > lines.len()
    });
    let mut mended = Vec::new();
    if let Some(mut sheet) = Sheet::new(ocr, &lines, zones) {
        grow::grow(&mut sheet, image);
        let rows = sheet.rows.iter().filter(|row| !row.lines.is_empty()).collect();
        mended.extend(order::reading_order(rows, rtl).into_iter().map(|row| finish(&sheet, row, ocr, rtl)));
    }
    let unplaced = (0..lines.len()).filter(|&line| lines[line].shape.is_none());
    mended.extend(unplaced.map(|line| MendedRow { lines: vec![line], is_reversed: false, shape: None }));
    mended
}
