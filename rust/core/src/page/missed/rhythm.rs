//! Recognises text in a row of ink by the lengths of its words alone.

use std::ops::Range;

use crate::page::place::gaps::Gap;

/// A word of the transcript.
pub struct Token {
    /// In pitches: in proportional type, and on a typewriter.
    pub widths: [f32; 2],
    /// It ends in punctuation, after which a page may have no space.
    pub clings: bool,
    /// The token before it in the list is the one before it in the text.
    pub continues: bool,
}

/// Words that may be the row's text.
#[derive(Debug, Clone)]
pub struct Fit {
    pub tokens: Range<usize>,
    /// Where they start and end along the row.
    pub ends: (f32, f32),
    pub pitch: f32,
    /// The log odds of these lengths against those of any other text.
    pub bits: f32,
}

/// Pitches tried, as shares of the row's height: from the first up, in steps of this factor.
const LEAST_PITCH: f32 = 0.22;
const PITCH_STEP: f32 = 1.11;
const PITCHES: usize = 11;
/// The spread of a word's length: in pitches for its square root, and as a share of it.
const LENGTH_SPREAD: f32 = 0.16;
const LENGTH_SHARE: f32 = 0.04;
/// Word lengths in general follow a gamma distribution of shape 2 and this scale, in pitches.
const LENGTH_SCALE: f32 = 2.4;
/// Bits for a gap on the wrong side of the row's threshold, for each threshold's width.
const GAP_BITS: f32 = 7.0;
/// For two words without a gap, after punctuation and otherwise; for ink that the transcript lacks.
const CLING_BITS: f32 = 1.5;
const MERGE_BITS: f32 = 5.0;
const SKIP_BITS: f32 = 5.0;
/// For a row that begins or ends with a piece of a broken word, or anything else.
const LOOSE_END_BITS: f32 = 3.0;

/// The gaps that may be spaces, the margins included, each with its log odds of being one.
fn spaces(gaps: &[Gap], ends: (f32, f32), height: f32) -> Vec<(Gap, f32)> {
    let open: Vec<Gap> = gaps.iter().copied().filter(|gap| gap.cuts == 0.0).collect();
    let first = open.iter().rposition(|gap| gap.start <= ends.0 + 0.2 * height).unwrap_or(0);
    let last = open.iter().rposition(|gap| gap.start <= ends.1).unwrap_or(0).max(first);
    let width = |gap: &Gap| ((gap.end - gap.start + gap.clear) / 2.0).min(0.7 * height);
    let inner = open.get(first + 1..last).unwrap_or_default();
    // Between the narrow gaps and the wide, by two means.
    let mut threshold = 0.2 * height;
    for _ in 0..4 {
        let mean = |wide: bool, prior: f32| {
            let (count, sum) = inner
                .iter()
                .map(width)
                .filter(|&w| (w > threshold) == wide)
                .fold((1.0, prior), |(n, sum), w| (n + 1.0, sum + w));
            sum / count
        };
        threshold = 0.55 * mean(false, 0.08 * height) + 0.45 * mean(true, 0.35 * height);
    }
    let odds = inner
        .iter()
        .map(|gap| (*gap, GAP_BITS * (width(gap) / threshold - 1.0)))
        .filter(|entry| entry.1 > -0.5 * GAP_BITS);
    let margin = |index: usize| open.get(index).map(|&gap| (gap, 0.0));
    margin(first).into_iter().chain(odds).chain(margin(last)).collect()
}

/// The best path to a space with so many tokens used: its bits, its first token and its first space.
#[derive(Clone, Copy)]
struct Path(f32, u32, u32);

const NO_PATH: Path = Path(f32::NEG_INFINITY, 0, 0);

/// For each token that the row may end with, the best fit.
pub fn fits(gaps: &[Gap], ends: (f32, f32), height: f32, tokens: &[Token]) -> Vec<Fit> {
    let spaces = spaces(gaps, ends, height);
    let (count, stride) = (spaces.len(), tokens.len() + 1);
    let mut best: Vec<Option<Fit>> = vec![None; stride];
    let mut paths = Vec::new();
    for font in 0..2 {
        // What one token or two should measure: the width, the spread's reciprocal, and bits.
        let expect = |width: f32, price: f32| {
            let spread = LENGTH_SPREAD * width.max(1.0).sqrt() + LENGTH_SHARE * width + 0.1;
            (width, 1.0 / spread, -(2.507 * spread).log2() - price)
        };
        let single: Vec<_> = tokens.iter().map(|token| expect(token.widths[font], 0.0)).collect();
        let merge_price = |pair: &[Token]| {
            if !pair[1].continues {
                f32::INFINITY
            } else if pair[0].clings {
                CLING_BITS
            } else {
                MERGE_BITS
            }
        };
        let double: Vec<_> = tokens
            .windows(2)
            .map(|pair| expect(pair[0].widths[font] + pair[1].widths[font], merge_price(pair)))
            .collect();
        for pitch in (0..PITCHES).map(|index| height * LEAST_PITCH * PITCH_STEP.powi(index as i32)) {
            paths.clear();
            paths.resize(count * stride, NO_PATH);
            for from in 0..count.saturating_sub(1) {
                let (done, ahead) = paths.split_at_mut((from + 1) * stride);
                let here = &mut done[from * stride..];
                let opening = [0.0, -LOOSE_END_BITS].get(from).copied().unwrap_or(f32::NEG_INFINITY);
                for (used, path) in here.iter_mut().enumerate() {
                    if path.0 <= opening || tokens.get(used).is_some_and(|token| !token.continues) {
                        *path = Path(opening, used as u32, from as u32);
                    }
                }
                let mut passed = 0.0;
                for (to, there) in (from + 1..count).zip(ahead.chunks_mut(stride)) {
                    let length = ((spaces[to].0.start - spaces[from].0.end) / pitch).max(0.3);
                    let usual = (length / LENGTH_SCALE.powi(2)).log2()
                        - length.min(14.0) / LENGTH_SCALE * std::f32::consts::LOG2_E;
                    let gap_bits = passed + spaces[to].1.min(0.0);
                    for (skip, expected) in [(1, &single), (2, &double)] {
                        for ((path, next), &(width, sharpness, bits)) in
                            here.iter().zip(there.iter_mut().skip(skip)).zip(expected)
                        {
                            let total = path.0 + gap_bits + bits
                                - usual
                                - 0.72 * ((length - width) * sharpness).powi(2);
                            if total > next.0 {
                                *next = Path(total, path.1, path.2);
                            }
                        }
                    }
                    for (path, next) in here
                        .iter()
                        .zip(there.iter_mut())
                        .filter(|(path, next)| path.0 + gap_bits - SKIP_BITS > next.0)
                    {
                        *next = Path(path.0 + gap_bits - SKIP_BITS, path.1, path.2);
                    }
                    passed -= spaces[to].1.max(0.0);
                    if passed < -MERGE_BITS || length > 25.0 {
                        break;
                    }
                }
            }
            for (last, price) in (1..count).rev().zip([0.0, LOOSE_END_BITS]) {
                for (used, &Path(bits, first_token, first)) in
                    paths[last * stride..][..stride].iter().enumerate()
                {
                    if (first_token as usize) < used
                        && bits - price > best[used].as_ref().map_or(0.0, |fit| fit.bits)
                    {
                        let ends = (spaces[first as usize].0.end, spaces[last].0.start);
                        best[used] =
                            Some(Fit { tokens: first_token as usize..used, ends, pitch, bits: bits - price });
                    }
                }
            }
        }
    }
    best.into_iter().flatten().collect()
}
