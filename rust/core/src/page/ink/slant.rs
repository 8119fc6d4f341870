//! The slant of a page's writing.

use super::Image;
use super::strip::Strip;
use crate::page::reading::Shape;

/// The ink of each line, with the page's slant taken out.
pub fn upright_strips(shapes: &[&Shape], image: &Image) -> Vec<Option<Strip>> {
    let mut strips: Vec<Option<Strip>> = shapes.iter().map(|shape| Strip::new(shape, image)).collect();
    let mut level: Vec<&mut Strip> = strips
        .iter_mut()
        .zip(shapes)
        .filter(|(_, shape)| !shape.frame.is_vertical())
        .filter_map(|(strip, _)| strip.as_mut())
        .collect();
    let slant = common_slant(&level.iter().map(|strip| &**strip).collect::<Vec<_>>());
    if slant != 0.0 {
        level.iter_mut().for_each(|strip| strip.straighten(slant));
    }
    strips
}

/// The slant that stands the most strokes upright, judged on a few lines.
fn common_slant(strips: &[&Strip]) -> f32 {
    const SAMPLED_LINES: usize = 6;
    let sharpness = |slant: f32| {
        let sample = strips.iter().step_by(strips.len().div_ceil(SAMPLED_LINES).max(1));
        sample.flat_map(|strip| strip.profile(slant, |_| true)).map(|ink| i64::from(ink).pow(2)).sum::<i64>()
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
