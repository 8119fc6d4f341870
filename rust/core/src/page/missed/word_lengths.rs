//! Recognises text in a row of ink by the lengths of its words alone.

use std::f32::consts::{LOG2_E, TAU};
use std::ops::Range;

use super::spaces::spaces;
use crate::page::ink::gaps::InkGap;

/// A word of the transcript.
pub struct FreeWord {
    /// The word's width in pitches: in proportional type, and on a typewriter.
    pub widths: [f32; 2],
    /// Whether the word ends in punctuation, after which a page may have no space.
    pub clings: bool,
    /// Whether the previous word in the list is also the previous word in the text.
    pub continues: bool,
}

/// Words that may be the row's text.
#[derive(Debug, Clone)]
pub struct Fit {
    pub tokens: Range<usize>,
    /// Where the words start and end along the row.
    pub ends: (f32, f32),
    pub pitch: f32,
    /// The log odds in bits of the measured word lengths under this text against any other text.
    pub bits: f32,
}

/// The pitches tried, in row heights: `PITCHES` of them from `LEAST_PITCH` up, each `PITCH_STEP` times the
/// last.
const LEAST_PITCH: f32 = 0.22;
const PITCH_STEP: f32 = 1.11;
const PITCHES: usize = 11;
/// The standard deviation of a word's length, in pitches: `LENGTH_SPREAD` * sqrt(length) + `LENGTH_SHARE` *
/// length.
const LENGTH_SPREAD: f32 = 0.16;
const LENGTH_SHARE: f32 = 0.04;
/// In pitches: the scale of the gamma distribution, of shape 2, that word lengths follow in general.
const LENGTH_SCALE: f32 = 2.4;
/// The costs of two words without a gap, after punctuation and otherwise, and of ink that the transcript
/// lacks.
const CLING_BITS: f32 = 1.5;
const MERGE_BITS: f32 = 5.0;
const SKIP_BITS: f32 = 5.0;
/// The cost of a row that begins or ends with other ink, such as a piece of a broken word.
const LOOSE_END_BITS: f32 = 3.0;
/// In pitches: the spread that even the shortest word has, and the shortest and longest word.
const LEAST_SPREAD: f32 = 0.1;
const SHORTEST_WORD: f32 = 0.3;
const LONGEST_WORD: f32 = 25.0;
/// In pitches: a longer word is taken for no rarer, or a long smudge would be evidence.
const RAREST_LENGTH: f32 = 14.0;

/// The normal distribution of the length of one word, or of two without a gap, as a log density in bits.
struct Expected {
    width: f32,
    sharpness: f32,
    peak: f32,
}

impl Expected {
    fn new(width: f32, price: f32) -> Self {
        let spread = LENGTH_SPREAD * width.max(1.0).sqrt() + LENGTH_SHARE * width + LEAST_SPREAD;
        Self { width, sharpness: 1.0 / spread, peak: -(TAU.sqrt() * spread).log2() - price }
    }

    fn bits(&self, length: f32) -> f32 {
        self.peak - LOG2_E / 2.0 * ((length - self.width) * self.sharpness).powi(2)
    }

    /// The distributions for each word by itself, and for each word joined to the next.
    fn of(tokens: &[FreeWord], font: usize) -> [Vec<Self>; 2] {
        let merged = |pair: &[FreeWord]| {
            let price = if pair[0].clings { CLING_BITS } else { MERGE_BITS };
            Self::new(
                pair[0].widths[font] + pair[1].widths[font],
                if pair[1].continues { price } else { f32::INFINITY },
            )
        };
        [
            tokens.iter().map(|token| Self::new(token.widths[font], 0.0)).collect(),
            tokens.windows(2).map(merged).collect(),
        ]
    }
}

/// The log likelihood of a length among words in general.
fn usual_bits(length: f32) -> f32 {
    (length / LENGTH_SCALE.powi(2)).log2() - length.min(RAREST_LENGTH) / LENGTH_SCALE * LOG2_E
}

/// A Viterbi cell: the best path to one space with a given number of words used.
#[derive(Clone, Copy)]
struct Path {
    bits: f32,
    first_token: u32,
    first_space: u32,
}

impl Path {
    const NONE: Self = Self { bits: f32::NEG_INFINITY, first_token: 0, first_space: 0 };

    /// Replaces `other` if this path is better after a step worth `bits`.
    fn offer(&self, bits: f32, other: &mut Self) {
        if self.bits + bits > other.bits {
            *other = Self { bits: self.bits + bits, ..*self };
        }
    }
}

/// The Viterbi pass: fills `paths`, which is indexed by space, then by the number of words used.
fn find_paths(
    spaces: &[(InkGap, f32)],
    tokens: &[FreeWord],
    expected: &[Vec<Expected>; 2],
    pitch: f32,
    paths: &mut [Path],
) {
    let stride = tokens.len() + 1;
    paths.fill(Path::NONE);
    for from in 0..spaces.len().saturating_sub(1) {
        let (done, ahead) = paths.split_at_mut((from + 1) * stride);
        let here = &mut done[from * stride..];
        let opening = [0.0, -LOOSE_END_BITS].get(from).copied().unwrap_or(f32::NEG_INFINITY);
        for (used, path) in here.iter_mut().enumerate() {
            if path.bits <= opening || tokens.get(used).is_some_and(|token| !token.continues) {
                *path = Path { bits: opening, first_token: used as u32, first_space: from as u32 };
            }
        }
        let mut passed = 0.0;
        for ((space, odds), there) in spaces[from + 1..].iter().zip(ahead.chunks_mut(stride)) {
            let length = ((space.start - spaces[from].0.end) / pitch).max(SHORTEST_WORD);
            let gap_bits = passed + odds.min(0.0);
            let word_bits = gap_bits - usual_bits(length);
            for (used, expected) in (1..).zip(expected) {
                for ((path, next), expected) in here.iter().zip(there.iter_mut().skip(used)).zip(expected) {
                    path.offer(word_bits + expected.bits(length), next);
                }
            }
            here.iter().zip(there).for_each(|(path, next)| path.offer(gap_bits - SKIP_BITS, next));
            passed -= odds.max(0.0);
            if passed < -MERGE_BITS || length > LONGEST_WORD {
                break;
            }
        }
    }
}

/// For each token that the row may end with, the best fit.
pub fn fits(gaps: &[InkGap], ends: (f32, f32), height: f32, tokens: &[FreeWord]) -> Vec<Fit> {
    let (spaces, stride) = (spaces(gaps, ends, height), tokens.len() + 1);
    let mut best: Vec<Option<Fit>> = vec![None; stride];
    let mut paths = vec![Path::NONE; spaces.len() * stride];
    for expected in [0, 1].map(|font| Expected::of(tokens, font)) {
        for pitch in (0..PITCHES).map(|index| height * LEAST_PITCH * PITCH_STEP.powi(index as i32)) {
            find_paths(&spaces, tokens, &expected, pitch, &mut paths);
            for (last, price) in (1..spaces.len()).rev().zip([0.0, LOOSE_END_BITS]) {
                for (used, path) in paths[last * stride..][..stride].iter().enumerate() {
                    let (tokens, bits) = (path.first_token as usize..used, path.bits - price);
                    if !tokens.is_empty() && bits > best[used].as_ref().map_or(0.0, |fit| fit.bits) {
                        let ends = (spaces[path.first_space as usize].0.end, spaces[last].0.start);
                        best[used] = Some(Fit { tokens, ends, pitch, bits });
                    }
                }
            }
        }
    }
    best.into_iter().flatten().collect()
}
