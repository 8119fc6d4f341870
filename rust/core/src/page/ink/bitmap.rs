//! The ink of each line as a bitmap, from which a hand is learnt.

use super::Image;
use super::line_ink::LineInk;
use super::slant::upright_inks;
use crate::page::lines::{LineShape, PageLines};

/// A line's own ink, upright and in reading direction.
pub struct Bitmap {
    /// Row by row: 255 for ink, 0 for paper.
    pub pixels: Vec<u8>,
    pub ink: LineInk,
}

/// One entry for each line: None if it has no place on the page or shows no ink.
pub fn bitmaps(page: &PageLines, image: &Image) -> Vec<Option<Bitmap>> {
    let shapes: Vec<&LineShape> = page.lines.iter().filter_map(|line| line.shape.as_ref()).collect();
    let mut inks = upright_inks(&shapes, image).into_iter();
    let draw = |ink: LineInk| {
        let mut pixels = vec![0; ink.grid.rows * ink.grid.columns];
        for run in &ink.runs {
            let row = &mut pixels[run.row as usize * ink.grid.columns..];
            row[run.start as usize..run.end.max(run.start) as usize].fill(u8::MAX);
        }
        Bitmap { pixels, ink }
    };
    page.lines.iter().map(|line| line.shape.as_ref().and_then(|_| inks.next()?).map(draw)).collect()
}
