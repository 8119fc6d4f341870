//! Gap filling: shares out the text between accepted segments to the ends of their lines, to unread lines
//! between the segments, or to no line at all.

mod ends;
mod free_lines;
mod room;

use std::ops::Range;

use super::matcher::Matcher;
use super::segment::Segment;
use crate::text::stream::Separator;

/// Text that stands on a line. The ranges are letters.
#[derive(Debug, Clone)]
pub struct Claim {
    pub line: usize,
    pub ocr: Range<usize>,
    pub text: Range<usize>,
    /// The sum of the bits of the claim's segments; 0 for a bridged line.
    pub bits: f32,
    /// The row of writing that the claim is on, if the line holds several rows.
    pub row: Option<usize>,
}

// All costs in this module are on one scale, on which a letter without room costs about 1.
/// The cost of calling the text between two segments absent.
const ABSENT: f32 = 2.2;
/// Absent text costs up to `SHORT_ABSENT` more, falling to 0 at a length of `SHORT_GAP` letters.
const SHORT_GAP: f32 = 24.0;
const SHORT_ABSENT: f32 = 2.2;
/// The cost of adding a letter that borders on absent text, and so may as well be absent too.
const BESIDE_ABSENT: f32 = 0.35;

/// The cost of text that is e times too long or too short for its room.
const MISFIT: f32 = 6.0;

/// The cost of `letters` letters in room for `room` letters. Adding 2 to each keeps short texts from counting
/// much.
fn misfit(letters: f32, room: f32) -> f32 {
    MISFIT * ((letters + 2.0) / (room + 2.0)).ln().abs()
}

/// The end of a range if `after`, else its start, moved outwards by `letters`.
fn moved_end(range: &Range<usize>, after: bool, letters: isize) -> usize {
    if after { range.end.wrapping_add_signed(letters) } else { range.start.wrapping_add_signed(-letters) }
}

pub struct Bridger<'a> {
    matcher: &'a Matcher<'a>,
    /// Which OCR letters are spoken for, and which lines.
    ocr_taken: Vec<bool>,
    line_taken: Vec<bool>,
    breaks: ends::BreakCosts,
    /// A copy of `MatchModel::error_halvings`.
    error_halvings: f32,
}

impl<'a> Bridger<'a> {
    /// The segments of each occurrence must be in text order.
    pub fn new(matcher: &'a Matcher<'a>, occurrences: &[Vec<Segment>], error_halvings: f32) -> Self {
        let (mut ocr_taken, mut line_taken) =
            (vec![false; matcher.ocr.letters.len()], vec![false; matcher.ocr.parts.len()]);
        for segment in occurrences.iter().flatten() {
            ocr_taken[segment.ocr.clone()].fill(true);
            line_taken[segment.line] = true;
        }

        Self {
            matcher,
            ocr_taken,
            line_taken,
            error_halvings,
            breaks: ends::BreakCosts::learn(matcher, occurrences),
        }
    }

    /// The cost of calling text absent. Pages lack whole passages far more often than a word or two.
    fn absence(&self, gap: &Range<usize>) -> f32 {
        let own_line =
            [gap.start, gap.end].iter().all(|&at| self.matcher.text.separator_before(at) == Separator::Line);
        ABSENT + if own_line { 0.0 } else { SHORT_ABSENT * (1.0 - gap.len() as f32 / SHORT_GAP).max(0.0) }
    }

    /// Moves one end of a claim outwards by `letters` of text, and by about as many OCR letters.
    fn grow(&mut self, claim: &mut Claim, after: bool, letters: isize) {
        let read = self.room(claim, after).read as isize;
        let edge = |moved: isize| moved_end(&claim.ocr, after, moved);
        let choices =
            (letters - 3).max(letters.min(0)).min(read)..=(letters + letters.max(0) / 3 + 3).min(read);
        let at_separator =
            choices.filter(|&moved| self.matcher.ocr.separator_before(edge(moved)) != Separator::Nothing);
        // Of two separators that are equally near, the further gives a short word the OCR's word.
        let nearest = at_separator.min_by_key(|moved| ((moved - letters).abs(), *moved == 0));
        let moved = nearest.unwrap_or(letters.min(read));
        let edge = edge(moved);
        self.ocr_taken[claim.ocr.clone()].fill(false);
        if after {
            (claim.text.end, claim.ocr.end) = (claim.text.end.saturating_add_signed(letters), edge);
        } else {
            (claim.text.start, claim.ocr.start) = (claim.text.start.saturating_add_signed(-letters), edge);
        }
        self.ocr_taken[claim.ocr.clone()].fill(true);
    }

    /// Settles the text `gap` between two claims, either of which may be missing. Returns bridged lines.
    fn settle(
        &mut self,
        first: Option<&mut Claim>,
        second: Option<&mut Claim>,
        gap: Range<usize>,
    ) -> Vec<Claim> {
        let (a, b, size) = (first.as_deref(), second.as_deref(), gap.len() as isize);
        let alone = |beside_absent: f32| {
            let tail = a.map_or((0.0, 0), |claim| self.grow_alone(claim, true, size, beside_absent));
            let head = b
                .map_or((0.0, 0), |claim| self.grow_alone(claim, false, size - tail.1.max(0), beside_absent));
            (tail.0 + head.0, tail.1, head.1)
        };
        let (shared, absent, beside) = (self.share(a, b, size), alone(BESIDE_ABSENT), alone(0.0));
        let absence = self.absence(&gap);
        let mut best = if shared.0 <= absent.0 + absence {
            (shared.0, shared.1, size - shared.1, Vec::new())
        } else {
            (absent.0 + absence, absent.1, absent.2, Vec::new())
        };
        let between = moved_end(&gap, false, -beside.1)..moved_end(&gap, true, -beside.2);
        if let Some(known) = a.or(b).filter(|_| !between.is_empty()) {
            for (touches_both, lines) in self.free_runs(a.map(|claim| claim.line), b.map(|claim| claim.line))
            {
                // Letters that a claim gives up have agreed once already.
                let unmatched = between.start.max(gap.start)..between.end.min(gap.end);
                let cost = beside.0 + self.filling_cost(between.len(), &lines, touches_both, known.line)
                    - self.agreement(&unmatched, &lines);
                if cost < best.0 {
                    best = (cost, beside.1, beside.2, lines);
                }
            }
        }
        let (_, tail, head, lines) = best;
        first.into_iter().for_each(|claim| self.grow(claim, true, tail));
        second.into_iter().for_each(|claim| self.grow(claim, false, head));
        self.spread(gap.start.saturating_add_signed(tail)..gap.end.saturating_add_signed(-head), &lines)
    }

    /// Whether two claims are neighbours on one line with room for the text between them.
    fn run_together(&self, first: &Claim, second: &Claim) -> bool {
        let (room, gap) = (self.room(first, true), (second.text.start - first.text.end) as isize);
        let adjacent = first.line == second.line && first.ocr.end + room.read as usize == second.ocr.start;
        adjacent
            && room.cost(gap)
                <= self.absence(&(first.text.end..second.text.start))
                    + self.grow_alone(first, true, gap, BESIDE_ABSENT).0
                    + self.grow_alone(second, false, gap, BESIDE_ABSENT).0
    }

    /// Turns the segments of one occurrence into claims, and settles the text between them.
    pub fn claims(&mut self, mut segments: Vec<Segment>) -> Vec<Claim> {
        segments.sort_by_key(|segment| segment.text.start);
        let text = self.matcher.text;
        let mut claims = Vec::new();
        for window in segments.chunk_by(|a, b| text.part_of(a.text.start) == text.part_of(b.text.start)) {
            let letters = &text.parts[text.part_of(window[0].text.start)].letters;
            let mut previous: Option<Claim> = None;
            for Segment { line, ocr, text, bits, .. } in window.iter().cloned() {
                let mut claim = Claim { line, ocr, text, bits, row: None };
                if let Some(first) = previous.as_mut().filter(|first| self.run_together(first, &claim)) {
                    (first.ocr.end, first.text.end, first.bits) =
                        (claim.ocr.end, claim.text.end, first.bits + bits);
                    self.ocr_taken[first.ocr.clone()].fill(true);
                    continue;
                }
                let gap = previous.as_ref().map_or(letters.start, |first| first.text.end)..claim.text.start;
                let bridged = self.settle(previous.as_mut(), Some(&mut claim), gap);
                claims.extend(previous.replace(claim).into_iter().chain(bridged));
            }
            if let Some(mut last) = previous {
                let gap = last.text.end..letters.end;
                let bridged = self.settle(Some(&mut last), None, gap);
                claims.extend(std::iter::once(last).chain(bridged));
            }
        }
        claims
    }
}
