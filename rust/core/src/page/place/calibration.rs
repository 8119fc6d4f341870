//! Offset calibration: where the recogniser fires within the page's letters, learnt from the chosen ink gaps.

use rustc_hash::FxHashMap;

use super::boundaries::{Boundary, BoundaryKind, Estimate};
use crate::page::geometry::median;
use crate::page::ink::gaps::InkGap;

/// The priors, in pitches, for the offset of a true edge from the edge that a glyph's point suggests.
const END_OFFSET: f32 = -0.3;
const START_OFFSET: f32 = -0.2;
const SPACE_OFFSET: f32 = -0.6;
/// The prior for the width of a gap between words, in pitches.
const WORD_GAP: f32 = 0.7;
/// In pitches: the limits of the learnt word gap. Narrower or wider gaps are not those between words.
const LEAST_WORD_GAP: f32 = 0.25;
const MOST_WORD_GAP: f32 = 1.5;
/// Pseudocounts that shrink a letter's offset towards the common offset, and the common offset towards its
/// prior.
const PRIOR_COUNT: f32 = 3.0;

#[derive(Debug, Clone)]
struct Offsets {
    common: f32,
    by_letter: FxHashMap<u32, f32>,
}

/// All lengths are in pitches.
#[derive(Debug, Clone)]
pub struct Calibration {
    end: Offsets,
    start: Offsets,
    space: f32,
    pub word_gap: f32,
}

fn shrunk_median(prior: f32, seen: impl Iterator<Item = f32>) -> f32 {
    let seen: Vec<f32> = seen.collect();
    let trust = seen.len() as f32 / (seen.len() as f32 + PRIOR_COUNT);
    prior + trust * (median(seen).unwrap_or(prior) - prior)
}

impl Offsets {
    fn new(prior: f32, mut seen: Vec<(u32, f32)>) -> Self {
        let common = shrunk_median(prior, seen.iter().map(|entry| entry.1));
        seen.sort_by_key(|entry| entry.0);
        let letters = seen.chunk_by(|a, b| a.0 == b.0);
        Self {
            common,
            by_letter: letters
                .map(|seen| (seen[0].0, shrunk_median(common, seen.iter().map(|entry| entry.1))))
                .collect(),
        }
    }

    fn correct(&self, estimate: Estimate, pitch: f32) -> Estimate {
        let offset =
            estimate.letter.map_or(0.0, |letter| self.by_letter.get(&letter).copied().unwrap_or(self.common));
        Estimate { at: estimate.at + offset * pitch, ..estimate }
    }
}

impl Calibration {
    /// Learns from (uncorrected boundary, its chosen ink gap, its line's pitch).
    ///
    /// The priors are those of recognisers of alphabets, so a page of Han or kana `characters` starts from 0.
    pub fn learn(seen: &[(&Boundary, InkGap, f32)], characters: bool) -> Self {
        let offset = |prior: f32, at_end: bool| {
            let misses = seen.iter().filter_map(|(boundary, gap, pitch)| {
                let (estimate, found) =
                    if at_end { (boundary.end, gap.start) } else { (boundary.start, gap.end) };
                Some((estimate?.letter?, (found - estimate?.at) / pitch))
            });
            Offsets::new(if characters { 0.0 } else { prior }, misses.collect())
        };
        let inner = || {
            seen.iter().filter(|(boundary, ..)| {
                boundary.end.is_some() && boundary.start.is_some() && boundary.kind != BoundaryKind::Parts
            })
        };
        Self {
            end: offset(END_OFFSET, true),
            start: offset(START_OFFSET, false),
            space: shrunk_median(
                SPACE_OFFSET,
                inner().filter_map(|(boundary, gap, pitch)| Some((gap.middle() - boundary.space?) / pitch)),
            ),
            word_gap: shrunk_median(WORD_GAP, inner().map(|(_, gap, pitch)| (gap.end - gap.start) / pitch))
                .clamp(LEAST_WORD_GAP, MOST_WORD_GAP),
        }
    }

    pub fn correct(&self, boundary: &Boundary, pitch: f32) -> Boundary {
        Boundary {
            end: boundary.end.map(|estimate| self.end.correct(estimate, pitch)),
            start: boundary.start.map(|estimate| self.start.correct(estimate, pitch)),
            space: boundary.space.map(|at| at + self.space * pitch),
            ..*boundary
        }
    }
}
