//! Chooses all word edges of a line together, by the Viterbi algorithm.
//!
//! The steps are the line's boundaries, and a step's states are the ink gaps near the boundary. A state costs
//! its distance from the estimates and the ink that it cuts; a transition costs the misfit of the chunk's
//! length.

use super::boundaries::{Boundary, BoundaryKind, Estimate};
use super::line_alignment::LineAlignment;
use crate::page::ink::gaps::{InkGap, written_between};

// Costs are negative log likelihoods, in nats.
/// The reward for an ink gap of the usual width between words, for each kind of boundary.
const GAP_REWARD: f32 = 3.0;
const PART_GAP_REWARD: f32 = 1.0;
const CHARACTER_GAP_REWARD: f32 = 1.9;
/// The reward grows with a gap's width, up to `WIDEST_REWARDED` times the usual width.
const WIDEST_REWARDED: f32 = 2.0;
/// The cost of cutting ink at all, and of each x-height of ink that is cut.
const CUT_COST: f32 = 1.0;
const CUT_DEPTH_COST: f32 = 4.0;

const CHARACTER_CUT_DEPTH_COST: f32 = 8.1;
/// In pitches: the standard deviation of an OCR space's distance from its ink gap.
const SPACE_SPREAD: f32 = 0.68;
/// The standard deviation of a chunk's length, in pitches: a `_SPREAD` * sqrt(length) + `LENGTH_SHARE` *
/// length.
const LENGTH_SPREAD: f32 = 0.33;
const CHARACTER_LENGTH_SPREAD: f32 = 0.61;
const LENGTH_SHARE: f32 = 0.08;
/// The cost of a character of no length, falling to 0 at `SLIVER_SHARE` of the expected length.
const SLIVER_COST: f32 = 4.1;
const SLIVER_SHARE: f32 = 0.55;
/// The cost of a piece that gets no ink, and of surplus OCR that gets none, which is common.
const EMPTY_PIECE: f32 = 2.2;
const EMPTY_FILLER: f32 = -1.5;
/// Ink gaps within `REACH` standard deviations of an estimate are tried, usually at most `MOST_TRIED`.
const REACH: f32 = 4.7;
const MOST_TRIED: usize = 14;
/// In pitches: how far a word's region reaches into a wide gap when there is no image.
const MARGIN_WITHOUT_INK: f32 = 0.5;
/// In pitches: how far an OCR space may pull an edge, and the length of the shortest chunk.
const SPACE_PULL: f32 = 0.3;
const SHORTEST_CHUNK: f32 = 0.25;

/// The negative log density of Student's t with four degrees of freedom: like a normal distribution near 0,
/// but forgiving of the odd wild miss.
fn miss_cost(miss: f32, spread: f32) -> f32 {
    2.5 * (1.0 + (miss / spread).powi(2) / 4.0).ln()
}

fn gap_cost(gap: &InkGap, boundary: &Boundary, pitch: f32, word_gap: f32) -> f32 {
    let side = |estimate: Option<Estimate>, at: f32| {
        estimate.map_or(0.0, |estimate| miss_cost(at - estimate.at, estimate.spread))
    };
    let space = boundary
        .space
        .map_or(0.0, |at| miss_cost((gap.start - at).max(at - gap.end).max(0.0), SPACE_SPREAD * pitch));
    side(boundary.end, gap.start)
        + side(boundary.start, gap.end)
        + space
        + ink_cost(gap, boundary.kind, pitch, word_gap)
}

/// The cost of the ink at a boundary: negative for a gap, positive for a cut through ink.
fn ink_cost(gap: &InkGap, kind: BoundaryKind, pitch: f32, word_gap: f32) -> f32 {
    let width = ((gap.end - gap.start + gap.clear) / (2.0 * word_gap * pitch)).min(WIDEST_REWARDED);
    let (reward, depth_cost) = match kind {
        BoundaryKind::Words => (GAP_REWARD, CUT_DEPTH_COST),
        BoundaryKind::Parts => (PART_GAP_REWARD, CUT_DEPTH_COST),
        BoundaryKind::Characters => (CHARACTER_GAP_REWARD, CHARACTER_CUT_DEPTH_COST),
    };
    if gap.cuts > 0.0 { CUT_COST + depth_cost * gap.cuts } else { -reward * width }
}

#[derive(Clone, Copy)]
struct State {
    gap: usize,
    cost: f32,
    previous: usize,
}

fn cheapest(states: &[State]) -> usize {
    (0..states.len()).min_by(|&a, &b| states[a].cost.total_cmp(&states[b].cost)).unwrap_or(0)
}

/// A boundary's states: the ink gaps worth trying, each with its own cost. Never empty.
fn states(gaps: &[InkGap], boundary: &Boundary, pitch: f32, word_gap: f32) -> Vec<State> {
    let estimates = || boundary.end.iter().chain(&boundary.start);
    let from =
        estimates().map(|estimate| estimate.at - REACH * estimate.spread).fold(f32::INFINITY, f32::min);
    let to = estimates().map(|estimate| estimate.at + REACH * estimate.spread).fold(from, f32::max);
    let first = gaps.partition_point(|gap| gap.end < from).saturating_sub(1);
    let near = first..gaps.partition_point(|gap| gap.start <= to).clamp(first, gaps.len() - 1) + 1;
    let mut states: Vec<State> = near
        .map(|gap| State { gap, cost: gap_cost(&gaps[gap], boundary, pitch, word_gap), previous: 0 })
        .collect();
    // Vague estimates get more states, since the lengths of the words must decide there.
    let most = MOST_TRIED.max(((to - from) / pitch) as usize).min(4 * MOST_TRIED);
    if states.len() > most {
        states.select_nth_unstable_by(most, |a, b| a.cost.total_cmp(&b.cost));
        states.truncate(most);
    }
    states
}

/// The ink gap chosen for each boundary, in order along the line, and the cost of the choice.
pub fn viterbi(
    aligned: &LineAlignment,
    boundaries: &[Boundary],
    gaps: &[InkGap],
    pitch: f32,
    word_gap: f32,
) -> (Vec<InkGap>, f32) {
    let mut trellis = vec![states(gaps, &boundaries[0], pitch, word_gap)];
    for (chunk, boundary) in aligned.chunks.iter().zip(&boundaries[1..]) {
        let widths: f32 = aligned.columns[chunk.columns.clone()].iter().map(|column| column.width).sum();
        let unit_spread =
            if boundary.kind == BoundaryKind::Characters { CHARACTER_LENGTH_SPREAD } else { LENGTH_SPREAD };
        let spread = (unit_spread * widths.max(1.0).sqrt() + LENGTH_SHARE * widths) * pitch;
        // A gap that two boundaries share is rewarded once.
        let ink = |gap: usize| ink_cost(&gaps[gap], boundary.kind, pitch, word_gap);
        let length_cost = |length: f32| {
            // A word may be abbreviated to a sliver of its length, but a character may not.
            let shortfall = (1.0 - length / (SLIVER_SHARE * widths * pitch).max(1e-3)).max(0.0);
            miss_cost(length - widths * pitch, spread)
                + if boundary.kind == BoundaryKind::Characters { SLIVER_COST * shortfall } else { 0.0 }
        };
        let step_cost = |from: usize, to: usize| match (chunk.piece, to.checked_sub(from)) {
            (_, None) => f32::INFINITY,
            (None, Some(0)) => EMPTY_FILLER - ink(to),
            (None, _) => 0.0,
            (Some(_), Some(0)) => EMPTY_PIECE - ink(to) + length_cost(0.0),
            (Some(_), _) => length_cost(written_between(&gaps[from], &gaps[to], pitch)),
        };
        let earlier = &trellis[trellis.len() - 1];
        let best = cheapest(earlier);
        let mut here = states(gaps, boundary, pitch, word_gap);
        // Staying on the best gap so far is always possible, so that a path exists.
        if here.iter().all(|state| state.gap < earlier[best].gap) {
            here.push(State {
                cost: gap_cost(&gaps[earlier[best].gap], boundary, pitch, word_gap),
                ..earlier[best]
            });
        }
        for state in &mut here {
            let paths = earlier
                .iter()
                .enumerate()
                .map(|(index, before)| (before.cost + step_cost(before.gap, state.gap), index));
            let (cost, previous) = paths.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
            (state.cost, state.previous) = (state.cost + cost, previous);
        }
        trellis.push(here);
    }
    let mut index = cheapest(&trellis[trellis.len() - 1]);
    let cost = trellis[trellis.len() - 1][index].cost;
    let backwards = trellis.iter().rev().map(|states| {
        let state = states[index];
        index = state.previous;
        gaps[state.gap]
    });
    let mut chosen: Vec<InkGap> = backwards.collect();
    chosen.reverse();
    (chosen, cost)
}

/// The start and end of each chunk from the estimates alone, in order and not overlapping.
pub fn without_ink(boundaries: &[Boundary], pitch: f32) -> Vec<(f32, f32)> {
    let reach = |estimate: Estimate| (MARGIN_WITHOUT_INK * pitch).min(2.0 * estimate.spread);
    let cuts = boundaries.iter().map(|boundary| match (boundary.end, boundary.start) {
        (Some(end), Some(start)) if boundary.kind == BoundaryKind::Characters => {
            [end.at.midpoint(start.at); 2].into()
        }
        (Some(end), Some(start)) => {
            // The surer side stays nearer its estimate.
            let middle = end.at + (start.at - end.at) * end.spread / (end.spread + start.spread);
            let middle = boundary.space.map_or(middle, |space| {
                middle + ((space - middle) / 3.0).clamp(-SPACE_PULL * pitch, SPACE_PULL * pitch)
            });
            (middle.min(end.at + reach(end)), middle.max(start.at - reach(start)))
        }
        (Some(end), None) => (end.at + reach(end), f32::INFINITY),
        (None, Some(start)) => (f32::NEG_INFINITY, start.at - reach(start)),
        (None, None) => (0.0, 0.0),
    });
    let cuts: Vec<(f32, f32)> = cuts.collect();
    let mut reached = f32::NEG_INFINITY;
    let chunk = |pair: &[(f32, f32)]| {
        let start = pair[0].1.max(reached);
        reached = pair[1].0.max(start + (SHORTEST_CHUNK * pitch).max(2.0));
        (start, reached)
    };
    cuts.windows(2).map(chunk).collect()
}
