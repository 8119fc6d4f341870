//! Which gaps of a row of ink are the spaces between its words.

use crate::page::ink::gaps::InkGap;

/// A gap's log odds of being a space, in bits, are `GAP_BITS` * (width / threshold - 1).
const GAP_BITS: f32 = 7.0;
// In heights of the row.
/// How far into the row the ink may begin, and the most width that a gap counts with.
const START_SLACK: f32 = 0.2;
const WIDEST_GAP: f32 = 0.7;
/// The priors for a gap within a word and between words, and the first threshold between the two.
const LETTER_GAP: f32 = 0.08;
const WORD_GAP: f32 = 0.35;
const FIRST_THRESHOLD: f32 = 0.2;
/// The weights of the narrow and the wide gaps' mean in the threshold. The narrow vary less.
const MEAN_WEIGHTS: [f32; 2] = [0.55, 0.45];

/// The gaps that may be spaces, margins included, each with its log odds in bits of being a space.
pub fn spaces(gaps: &[InkGap], ends: (f32, f32), height: f32) -> Vec<(InkGap, f32)> {
    let open: Vec<InkGap> = gaps.iter().copied().filter(|gap| gap.cuts == 0.0).collect();
    let first = open.iter().rposition(|gap| gap.start <= ends.0 + START_SLACK * height).unwrap_or(0);
    let last = open.iter().rposition(|gap| gap.start <= ends.1).unwrap_or(0).max(first);
    let width = |gap: &InkGap| ((gap.end - gap.start + gap.clear) / 2.0).min(WIDEST_GAP * height);
    let inner = open.get(first + 1..last).unwrap_or_default();
    // Two-means clustering finds the threshold between the narrow gaps and the wide.
    let mut threshold = FIRST_THRESHOLD * height;
    for _ in 0..4 {
        let mean = |wide: bool, prior: f32| {
            let (count, sum) = inner
                .iter()
                .map(width)
                .filter(|&w| (w > threshold) == wide)
                .fold((1.0, prior), |(n, sum), w| (n + 1.0, sum + w));
            sum / count
        };
        threshold = MEAN_WEIGHTS[0] * mean(false, LETTER_GAP * height)
            + MEAN_WEIGHTS[1] * mean(true, WORD_GAP * height);
    }
    let odds = inner
        .iter()
        .map(|gap| (*gap, GAP_BITS * (width(gap) / threshold - 1.0)))
        .filter(|entry| entry.1 > -0.5 * GAP_BITS);
    let margin = |index: usize| open.get(index).map(|&gap| (gap, 0.0));
    margin(first).into_iter().chain(odds).chain(margin(last)).collect()
}
