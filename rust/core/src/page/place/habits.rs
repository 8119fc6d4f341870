//! Where this recogniser fires within this hand's letters, learnt from the gaps that were found.

use rustc_hash::FxHashMap;

use super::guess::{Guess, Joint, Seam};
use crate::page::geometry::median;
use crate::page::ink::gaps::Gap;

/// Before anything is learnt: how far the true edges lie from those that points suggest, in pitches.
const END_BIAS: f32 = -0.3;
const START_BIAS: f32 = -0.2;
const SPACE_BIAS: f32 = -0.6;
/// And the width of a gap between words.
const WORD_GAP: f32 = 0.7;
/// Outside these, what was found are not the gaps between words.
const LEAST_WORD_GAP: f32 = 0.25;
const MOST_WORD_GAP: f32 = 1.5;
/// A letter's own bias is diluted by this many readings of the common one; that, by the prior.
const PRIOR_READINGS: f32 = 3.0;

#[derive(Debug, Clone)]
struct Bias {
    common: f32,
    by_letter: FxHashMap<u32, f32>,
}

/// All lengths are in pitches.
#[derive(Debug, Clone)]
pub struct Habits {
    end: Bias,
    start: Bias,
    space: f32,
    pub word_gap: f32,
}

fn learnt(prior: f32, seen: impl Iterator<Item = f32>) -> f32 {
    let seen: Vec<f32> = seen.collect();
    let trust = seen.len() as f32 / (seen.len() as f32 + PRIOR_READINGS);
    prior + trust * (median(seen).unwrap_or(prior) - prior)
}

impl Bias {
    fn new(prior: f32, mut seen: Vec<(u32, f32)>) -> Self {
        let common = learnt(prior, seen.iter().map(|entry| entry.1));
        seen.sort_by_key(|entry| entry.0);
        let letters = seen.chunk_by(|a, b| a.0 == b.0);
        Self {
            common,
            by_letter: letters
                .map(|seen| (seen[0].0, learnt(common, seen.iter().map(|entry| entry.1))))
                .collect(),
        }
    }

    fn correct(&self, guess: Guess, pitch: f32) -> Guess {
        let bias =
            guess.letter.map_or(0.0, |letter| self.by_letter.get(&letter).copied().unwrap_or(self.common));
        Guess { at: guess.at + bias * pitch, ..guess }
    }
}

impl Habits {
    /// From uncorrected joints, each with the gap chosen for it and its line's pitch.
    ///
    /// The usual biases are those of recognisers of alphabets, so a page of `characters` starts from none.
    pub fn learn(seen: &[(&Joint, Gap, f32)], characters: bool) -> Self {
        let bias = |prior: f32, at_end: bool| {
            let misses = seen.iter().filter_map(|(joint, gap, pitch)| {
                let (guess, found) = if at_end { (joint.end, gap.start) } else { (joint.start, gap.end) };
                Some((guess?.letter?, (found - guess?.at) / pitch))
            });
            Bias::new(if characters { 0.0 } else { prior }, misses.collect())
        };
        let inner = || {
            seen.iter().filter(|(joint, ..)| {
                joint.end.is_some() && joint.start.is_some() && joint.seam != Seam::Parts
            })
        };
        Self {
            end: bias(END_BIAS, true),
            start: bias(START_BIAS, false),
            space: learnt(
                SPACE_BIAS,
                inner().filter_map(|(joint, gap, pitch)| Some((gap.middle() - joint.space?) / pitch)),
            ),
            word_gap: learnt(WORD_GAP, inner().map(|(_, gap, pitch)| (gap.end - gap.start) / pitch))
                .clamp(LEAST_WORD_GAP, MOST_WORD_GAP),
        }
    }

    pub fn correct(&self, joint: &Joint, pitch: f32) -> Joint {
        Joint {
            end: joint.end.map(|guess| self.end.correct(guess, pitch)),
            start: joint.start.map(|guess| self.start.correct(guess, pitch)),
            space: joint.space.map(|at| at + self.space * pitch),
            ..*joint
        }
    }
}
