//! Which way each line runs on the page, and in which order its file has the characters.

use super::ocr::OcrLine;
use crate::page::geometry::{Frame, Point, median};
use crate::text::bidi::{from_display_order, rtl_surplus};

pub struct Orientation {
    pub rtl: bool,
    /// The characters in logical order, each with its index in the file's text.
    pub order: Vec<(usize, char)>,
    pub(super) outline: Vec<Point>,
    /// None if the line is excluded or has no place on the page.
    pub(super) frame: Option<Frame>,
}

/// In glyph steps: a line with more net progress shows its own character order. Other lines follow the page.
const TELLING_PROGRESS: f32 = 2.0;

/// `reads_backwards` says whether right-to-left text without positions is in display order.
pub fn orient(ocr: &[OcrLine], reads_backwards: impl FnOnce(&[&[char]]) -> bool) -> Vec<Orientation> {
    let page_is_vertical =
        median(ocr.iter().map(OcrLine::tallness).filter(|t| t.is_finite())).is_some_and(|t| t > 1.0);
    let surplus: Vec<isize> = ocr.iter().map(|line| rtl_surplus(line.text.iter().copied())).collect();
    let page_is_rtl = surplus.iter().sum::<isize>() > 0;
    let outlines: Vec<Vec<Point>> = ocr.iter().map(OcrLine::outline).collect();
    let axes: Vec<Vec<Point>> = ocr
        .iter()
        .zip(&outlines)
        .map(|(line, outline)| line.axis(outline, page_is_vertical).unwrap_or_default())
        .collect();
    let progress: Vec<f32> = ocr
        .iter()
        .zip(&axes)
        .map(|(line, axis)| Frame::new(axis, false).map_or(0.0, |f| line.progress(&f)))
        .collect();

    let rtl_lines = || (0..ocr.len()).filter(|&index| surplus[index] > 0);
    let rightwards: f32 = rtl_lines().map(|index| progress[index]).sum();
    let texts: Vec<&[char]> = rtl_lines().map(|index| &ocr[index].text[..]).collect();
    let display_order = rightwards > 0.0 || rightwards == 0.0 && !texts.is_empty() && reads_backwards(&texts);

    let orientation = |(index, outline): (usize, Vec<Point>)| {
        let (line, progress) = (&ocr[index], progress[index]);
        let rtl = surplus[index] > 0 || surplus[index] == 0 && page_is_rtl;
        let displayed = if rtl && progress.abs() > TELLING_PROGRESS { progress > 0.0 } else { display_order };
        let order = match displayed {
            true => from_display_order(&line.text, rtl),
            false => line.text.iter().copied().enumerate().collect(),
        };
        let rtl = line.rtl.unwrap_or(rtl);
        // Upside-down and upward lines run against the frame too.
        let frame = Frame::new(&axes[index], rtl || progress < -1.0).filter(|_| !line.excluded);
        Orientation { rtl, order, outline, frame }
    };
    outlines.into_iter().enumerate().map(orientation).collect()
}
