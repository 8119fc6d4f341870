//! The slant of a page's writing.

use super::Image;
use super::line_ink::LineInk;
use crate::page::lines::LineShape;

/// The ink of each line, with the page's slant taken out.
pub fn upright_inks(shapes: &[&LineShape], image: &Image) -> Vec<Option<LineInk>> {
    let mut inks: Vec<Option<LineInk>> = shapes.iter().map(|shape| LineInk::new(shape, image)).collect();
    let mut level: Vec<&mut LineInk> = inks
        .iter_mut()
        .zip(shapes)
        .filter(|(_, shape)| !shape.frame.is_vertical())
        .filter_map(|(line_ink, _)| line_ink.as_mut())
        .collect();
    let slant = common_slant(&level.iter().map(|line_ink| &**line_ink).collect::<Vec<_>>());
    if slant != 0.0 {
        level.iter_mut().for_each(|line_ink| line_ink.straighten(slant));
    }
    inks
}

/// The slant that stands the most strokes upright, judged on a few lines.
fn common_slant(inks: &[&LineInk]) -> f32 {
    const SAMPLED_LINES: usize = 6;
    let sharpness = |slant: f32| {
        let sample = inks.iter().step_by(inks.len().div_ceil(SAMPLED_LINES).max(1));
        sample
            .flat_map(|line_ink| line_ink.profile(slant, |_| true))
            .map(|ink| i64::from(ink).pow(2))
            .sum::<i64>()
    };
    let best = |slants: &[f32]| {
        slants
            .iter()
            .map(|&slant| (sharpness(slant), slant))
            .max_by_key(|entry| entry.0)
            .map_or(0.0, |entry| entry.1)
    };
    // From a backhand to a running hand, then finer. A tie goes to the last.
    let rough = best(&[-0.9, -0.6, -0.3, 0.3, 0.6, 0.9, 1.2, 0.0]);
    best(&[rough - 0.1, rough + 0.1, rough])
}
