//! Chains candidate segments and weighs each against chance.
//!
//! A match must outweigh the chance of finding it somewhere: log2 of the places searched. For a segment on
//! its own, those places are the whole library. Beside a well-supported neighbour they are only a few, and
//! the segment pays just for the step from the neighbour.

use std::ops::Range;

use super::matcher::Matcher;
use super::model::MatchModel;
use super::segment::{Segment, Taken};
use crate::text::stream::{Separator, Stream};

/// The bits needed beyond log2 of the places searched, for a segment far from all accepted text and for one
/// near accepted text.
const FAR_BITS: f32 = 12.0;
const NEAR_BITS: f32 = 9.5;
/// Letters added to the count of near places, so that the last few free letters do not match for nothing.
const FEWEST_NEAR: f32 = 16.0;
/// The least cost of a step from a neighbouring segment.
const STEP_BITS: f32 = 3.9;
/// Bits added to a step for each halving of the page's error rate: good OCR has no need of weak matches.
const STEP_STRICTNESS: f32 = 1.0;
/// The extra cost of a step to a line fewer than `SKIPPED_LINES` further on in the file.
const SKIP_BITS: f32 = 3.0;
const SKIPPED_LINES: usize = 5;
/// The cost of each doubling of a step's slip: the difference between the text and OCR letters passed over.
const SLIP_BITS: f32 = 1.7;
/// A step's slip is divided by 1 + `SLIP_TOLERANCE` * the OCR letters passed over.
const SLIP_TOLERANCE: f32 = 0.15;
/// The cost of each doubling of the text that a step passes over, and the cost of passing over OCR alone.
const DISTANCE_BITS: f32 = 1.0;
const INTRUSION_BITS: f32 = 2.7;
/// A segment that fills a gap gains `FILL_BITS` minus the cost of its dearer step.
const FILL_BITS: f32 = 12.0;
/// The bonus for a segment's end on a word boundary in both texts, and for each text whose line ends there.
const WORD_END_BITS: f32 = 1.1;
const LINE_END_BITS: f32 = 1.2;
/// The bonus for a segment that reaches the end of its OCR line, falling to 0 at `REACHING_LETTERS` away. The
/// greater of this bonus and the word boundary's counts.
const REACHING_BITS: f32 = 3.6;
const REACHING_LETTERS: usize = 4;
/// The most unmatched letters beside a segment that count against it. Beyond them the text has changed.
const MOST_UNEXPLAINED: usize = 10;
/// The bonus for lying where the neighbouring pages suggest. It decides between repeats.
const EXPECTED_BITS: f32 = 12.0;
/// A step passes over at most `LONGEST_STEP` letters or overlaps by `MOST_OVERLAP`, and goes to one of the
/// next `MOST_STEPS` segments.
const LONGEST_STEP: usize = 200;
const MOST_OVERLAP: usize = 10;
const MOST_STEPS: usize = 40;

/// How a candidate segment fares against chance.
#[derive(Clone, Copy)]
pub struct Verdict {
    /// The segment's bits minus the bits that it needs to beat chance.
    pub spare: f32,
    /// The bits of the best chain through the segment.
    pub chain: f32,
}

impl Matcher<'_> {
    /// The bits of a segment's two ends: positive where they fall on boundaries, negative where both texts go
    /// on without matching.
    pub fn end_bits(&self, segment: &Segment, taken: &Taken, model: &MatchModel) -> f32 {
        let end = |ocr: usize, text: usize, forwards: bool| {
            let separators = [self.ocr.separator_before(ocr), self.text.separator_before(text)];
            let line_ends = separators.iter().filter(|&&separator| separator == Separator::Line).count();
            let bonus = if separators.contains(&Separator::Nothing) {
                0.0
            } else {
                WORD_END_BITS + line_ends as f32 * LINE_END_BITS
            };
            // A line's text may start inside a word, and its first or last letters be misread.
            let line = &self.ocr.parts[segment.line].letters;
            let left = if forwards { line.end - ocr } else { ocr - line.start };
            let bonus = bonus.max(
                REACHING_BITS
                    * (1.0 - left as f32 / REACHING_LETTERS as f32)
                    * f32::from(line.len() >= REACHING_LETTERS),
            );
            let goes_on = |stream: &Stream, taken: &[bool], edge: usize, distance: usize| {
                let boundary = if forwards { edge + distance } else { edge - distance };
                stream.separator_before(boundary) != Separator::Line
                    && !taken[boundary - usize::from(!forwards)]
            };
            let both = |&distance: &usize| {
                goes_on(self.ocr, &taken.ocr, ocr, distance)
                    && goes_on(self.text, &taken.text, text, distance)
            };
            bonus - model.unexplained_bits() * (0..MOST_UNEXPLAINED).take_while(both).count() as f32
        };
        end(segment.ocr.start, segment.text.start, false) + end(segment.ocr.end, segment.text.end, true)
    }

    /// The cost in bits of a step from one segment to a later one in the text. None if no step is possible.
    fn step_bits(&self, from: &Segment, to: &Segment) -> Option<f32> {
        let gap = to.text.start as f32 - from.text.end as f32;
        let (from_line, to_line) = (&self.ocr.parts[from.line].letters, &self.ocr.parts[to.line].letters);
        let edges = (from_line.end - from.ocr.end + to.ocr.start - to_line.start) as f32;
        let (turn, passed) = if from.line == to.line {
            let between = to.ocr.start as f32 - from.ocr.end as f32;
            if to.ocr.start <= from.ocr.start
                || to.ocr.end <= from.ocr.end
                || between < -(MOST_OVERLAP as f32)
            {
                return None;
            }
            (0.0, between..between)
        } else if self.layout.follows(from.line, to.line) {
            (0.0, edges..edges)
        } else if (from.line..from.line + SKIPPED_LINES).contains(&to.line)
            || self.layout.after[from.line].iter().any(|&line| self.layout.follows(line, to.line))
        {
            (SKIP_BITS, edges..edges + to_line.start.saturating_sub(from_line.end).min(LONGEST_STEP) as f32)
        } else {
            ((self.ocr.parts.len() as f32).log2(), edges..edges)
        };
        let slip = (passed.start - gap).max(gap - passed.end).max(0.0)
            / (1.0 + SLIP_TOLERANCE * passed.start.max(0.0));
        let read_on = SLIP_BITS * (1.0 + slip).log2() + DISTANCE_BITS * (1.0 + gap.abs()).log2();
        // Alternatively the text goes straight on, and the OCR between the segments is something else.
        let straight = INTRUSION_BITS + (SLIP_BITS + DISTANCE_BITS) * (1.0 + gap.abs()).log2();
        // Letters that both segments hold count once.
        let shared = (-gap).max(if from.line == to.line { -passed.start } else { 0.0 }).max(0.0);
        Some(
            STEP_BITS
                + turn
                + read_on.min(straight)
                + shared * from.bits.max(to.bits) / from.pairs.len().max(to.pairs.len()) as f32,
        )
    }

    /// The free text within a page's length of accepted text.
    fn near_text(&self, accepted: &[Segment]) -> Vec<Range<usize>> {
        let mut held: Vec<&Range<usize>> = accepted.iter().map(|segment| &segment.text).collect();
        held.sort_by_key(|range| range.start);
        let (reach, mut near) = (self.ocr.letters.len(), Vec::<Range<usize>>::new());
        for (index, range) in held.iter().enumerate() {
            let window = &self.text.parts[self.text.part_of(range.start)].letters;
            let covered = near.last().map_or(0, |last| last.end);
            near.push(
                range.start.saturating_sub(reach).max(window.start).max(covered).min(range.start)
                    ..range.start,
            );
            let next = held.get(index + 1).map_or(usize::MAX, |next| next.start);
            near.push(range.end..(range.end + reach).min(window.end).min(next));
        }
        near
    }

    /// (from, to, cost) of each step among `nodes`, in text order. The first `candidates` nodes are
    /// candidates, and the rest are accepted.
    fn steps(&self, nodes: &[&Segment], candidates: usize, model: &MatchModel) -> Vec<(usize, usize, f32)> {
        let mut by_start: Vec<usize> = (0..nodes.len()).collect();
        by_start.sort_by_key(|&node| nodes[node].text.start);
        let mut steps = Vec::new();
        for &from in &by_start {
            let text = &nodes[from].text;
            let earliest = text.end.saturating_sub(MOST_OVERLAP).max(text.start + 1);
            let latest =
                (text.end + LONGEST_STEP).min(self.text.parts[self.text.part_of(text.start)].letters.end);
            let next = &by_start[by_start.partition_point(|&node| nodes[node].text.start < earliest)..];
            for &to in next.iter().take(MOST_STEPS).take_while(|&&to| nodes[to].text.start < latest) {
                if from.min(to) < candidates && nodes[to].text.end > text.end {
                    steps.extend(
                        self.step_bits(nodes[from], nodes[to])
                            .map(|bits| (from, to, bits + STEP_STRICTNESS * model.error_halvings)),
                    );
                }
                // Accepted text cannot be stepped over.
                if to >= candidates {
                    break;
                }
            }
        }

        steps
    }

    /// A verdict on each candidate.
    pub fn weigh(
        &self,
        candidates: &[Segment],
        accepted: &[Segment],
        taken: &Taken,
        model: &MatchModel,
    ) -> Vec<Verdict> {
        let near = self.near_text(accepted);
        let far_search_bits = (self.library_letters as f32).log2() + FAR_BITS;
        let near_search_bits =
            (near.iter().map(Range::len).sum::<usize>() as f32 + FEWEST_NEAR).log2() + NEAR_BITS;
        let nodes: Vec<&Segment> = candidates.iter().chain(accepted).collect();
        let search_bits = |segment: &Segment| {
            let range = near.get(near.partition_point(|range| range.end <= segment.text.start));
            if range.is_some_and(|range| range.start <= segment.text.start) {
                near_search_bits.min(far_search_bits)
            } else {
                far_search_bits
            }
        };
        let own: Vec<f32> = nodes.iter().map(|node| node.bits + self.end_bits(node, taken, model)).collect();

        let steps = self.steps(&nodes, candidates.len(), model);
        // The chaining DP in one direction. For each node: the bits that its best chain brings, and the least
        // cost of reaching the node through a chain.
        let sweep = |steps: &mut dyn Iterator<Item = (usize, usize, f32)>| {
            let (mut brought, mut cost) = (vec![0f32; nodes.len()], vec![f32::INFINITY; nodes.len()]);
            for (from, to, bits) in steps {
                let (support, owed) = match from < candidates.len() {
                    true => (own[from] + brought[from], search_bits(nodes[from]).min(cost[from]) - own[from]),
                    false => (own[from] + far_search_bits, 0.0),
                };
                brought[to] = brought[to].max(support - bits);
                cost[to] = cost[to].min(bits + owed.max(0.0));
            }
            (brought, cost)
        };
        let (ahead, cost_ahead) = sweep(&mut steps.iter().copied());
        let (behind, cost_behind) = sweep(&mut steps.iter().rev().map(|&(from, to, bits)| (to, from, bits)));
        let verdict = |(node, segment): (usize, &Segment)| {
            let (low, high) =
                (cost_ahead[node].min(cost_behind[node]), cost_ahead[node].max(cost_behind[node]));
            let expected = self.expected.iter().any(|range| range.contains(&segment.text.start));
            Verdict {
                spare: own[node] - low.min(search_bits(segment)) + (FILL_BITS - high).max(0.0),
                chain: own[node] + ahead[node] + behind[node] + if expected { EXPECTED_BITS } else { 0.0 },
            }
        };
        candidates.iter().enumerate().map(verdict).collect()
    }
}
