//! Shares out the text between accepted segments: to the ends of their lines, to unread lines
//! between them, or to no line at all.

mod free_lines;
mod room;

use std::ops::Range;

use super::Texts;
use super::segment::Segment;

use crate::page::text::stream::Divide;

/// Text that stands on a line. The ranges are letters.
#[derive(Debug, Clone)]
pub struct Claim {
    pub line: usize,
    pub ocr: Range<usize>,
    pub text: Range<usize>,
    /// The evidence of the segments in it; 0 for a bridged line.
    pub bits: f32,
    /// Which row of the line it is, if the line holds several.
    pub slice: Option<usize>,
}

// The costs below are on one scale, on which a letter without room costs about 1.
/// For calling text between two segments absent.
const ABSENT: f32 = 2.2;
/// Up to this much more for fewer letters than this.
const SHORT_GAP: f32 = 24.0;
const SHORT_ABSENT: f32 = 2.2;
/// For each letter beside absent text, which may as well be absent too.
const BLIND: f32 = 0.35;
/// The reward for a line's first or last letter that agrees.
const OUTER_LETTER: f32 = 1.0;
/// For not breaking a word at a hyphen, and for each e-fold of the odds against breaking one without.
const IDLE_HYPHEN: f32 = 1.2;
const BARE_BREAK: f32 = 1.0;
/// Line ends counted before the page's own: regular ones, and those in a word without a hyphen.
const BREAK_PRIOR: [f32; 2] = [2.4, 0.6];
/// For a word whose other piece is not on this page.
const LOOSE_PIECE: f32 = 1.3;

/// For bridging lines between two segments, and a line that adjoins only one of them.
const BRIDGED: f32 = 1.0;
const ADJOINED: f32 = 2.2;
/// For each letter put on a line that adjoins only one, and for a line of which hardly anything was read.
const ADJOINED_LETTER: f32 = 0.15;
const SHORT_LINE: f32 = 0.5;
/// With this many letters read, their count tells a line's capacity as well as its length does.
const COUNTABLE: usize = 24;
/// For bridged text that is e times too long or too short for its lines.
const MISFIT: f32 = 6.0;
/// The most letters that a claim gives up or grows by.
const MOST_RETRACTED: isize = 4;
const MOST_GROWN: isize = 120;

pub struct Bridger<'a> {
    texts: &'a Texts<'a>,
    /// Which OCR letters are spoken for, and which lines.
    ocr_taken: Vec<bool>,
    line_taken: Vec<bool>,
    /// The cost of breaking a word without a hyphen, by how often this page does.
    bare_break: f32,
    /// As the model has it.
    accuracy: f32,
}

impl<'a> Bridger<'a> {
    /// The segments of each layer are in text order.
    pub fn new(texts: &'a Texts<'a>, layers: &[Vec<Segment>], accuracy: f32) -> Self {
        let (mut ocr_taken, mut line_taken) =
            (vec![false; texts.ocr.letters.len()], vec![false; texts.ocr.parts.len()]);
        for segment in layers.iter().flatten() {
            ocr_taken[segment.ocr.clone()].fill(true);
            line_taken[segment.line] = true;
        }
        let mut breaks = BREAK_PRIOR;
        for pair in layers
            .iter()
            .flat_map(|layer| layer.windows(2))
            .filter(|pair| pair[0].line != pair[1].line && pair[0].text.end == pair[1].text.start)
        {
            let bare = texts.text.divide_before(pair[0].text.end) == Divide::Nothing
                && !texts.ends_in_hyphen(pair[0].line);
            breaks[usize::from(bare)] += 1.0;
        }
        Self {
            texts,
            ocr_taken,
            line_taken,
            accuracy,
            bare_break: (BARE_BREAK * (breaks[0] / breaks[1]).ln()).max(0.2),
        }
    }

    /// The cost of calling text absent. Pages lack whole passages far more often than a word or two.
    fn absence(&self, gap: &Range<usize>) -> f32 {
        let own_line =
            [gap.start, gap.end].iter().all(|&at| self.texts.text.divide_before(at) == Divide::Line);
        ABSENT + if own_line { 0.0 } else { SHORT_ABSENT * (1.0 - gap.len() as f32 / SHORT_GAP).max(0.0) }
    }

    /// The cost of ending a line's text before the letter `at`.
    fn break_cost(&self, line: Option<usize>, at: usize, open: bool) -> f32 {
        let hyphen = open && line.is_some_and(|line| self.texts.ends_in_hyphen(line));
        // Scribes who seldom break words do not leave a single letter behind.
        let lone = [at.saturating_sub(1), at + 1]
            .iter()
            .any(|&next| self.texts.text.divide_before(next) != Divide::Nothing);
        let lone_letter = if lone { 2.0 * self.bare_break } else { 0.0 };
        match (self.texts.text.divide_before(at), hyphen) {
            (Divide::Nothing, _) if !open => f32::INFINITY,
            (Divide::Nothing, true) => lone_letter,
            (Divide::Nothing, false) => self.bare_break + lone_letter,
            (Divide::Word, true) => IDLE_HYPHEN,
            (Divide::Word, false) => 0.0,
            (Divide::Line, _) => -0.5,
        }
    }

    /// How many letters to add on one side of a claim if the text beyond is not its own.
    fn grow_alone(&self, claim: &Claim, after: bool, gap: isize, blind: f32) -> (f32, isize) {
        let room = self.room(claim, after);
        let edge = |letters: isize| if after { claim.text.end as isize + letters } else { claim.text.start as isize - letters } as usize;
        // A word that matches in part vouches for the rest of itself.
        let abbreviated =
            self.texts.ocr.is_abbreviated(if after { claim.ocr.end - 1 } else { claim.ocr.start });
        // Nor can the rest of a word be elsewhere if every line that might hold it has other text.
        let beyond = if after { &self.texts.layout.after } else { &self.texts.layout.before };
        let enclosed =
            !beyond[claim.line].is_empty() && beyond[claim.line].iter().all(|&line| self.line_taken[line]);
        let rest_of_word = (0..gap.min(MOST_GROWN))
            .take_while(|&letters| self.texts.text.divide_before(edge(letters)) == Divide::Nothing)
            .count() as isize;
        // Letters that the OCR's line ends with too, counted from that end.
        let agreement = |letters: isize| {
            let line = &self.texts.ocr.parts[claim.line].letters;
            let compared = if room.open && room.read <= 4.0 {
                (room.read as isize).min(letters).max(0) as usize
            } else {
                0
            };
            let pair = |step: usize| {
                if after {
                    (line.end - 1 - step, edge(letters) - 1 - step)
                } else {
                    (line.start + step, edge(letters) + step)
                }
            };
            OUTER_LETTER
                * (0..compared)
                    .map(pair)
                    .filter(|&(read, written)| {
                        self.texts.ocr.letters[read] == self.texts.text.letters[written]
                    })
                    .count() as f32
        };
        let option = |letters: isize| {
            let at = edge(letters);
            let ending = match self.break_cost(after.then_some(claim.line), at, room.open) {
                // Inside a word, if nothing else can be had.
                f32::INFINITY => 1e3,
                cost if self.texts.text.divide_before(at) == Divide::Nothing && cost > 0.0 => {
                    LOOSE_PIECE + if abbreviated || enclosed { ABSENT } else { 0.0 }
                }
                cost => cost,
            };
            (
                room.cost(letters) - agreement(letters)
                    + blind * (letters - rest_of_word).max(0) as f32
                    + ending,
                letters,
            )
        };
        let (cost, letters) = cheapest((-Self::retractable(claim)..=gap.min(MOST_GROWN)).map(option));
        // A word that lacks just one letter was misread, not broken, unless a hyphen says so.
        let inside_word = |letters: isize| self.texts.text.divide_before(edge(letters)) == Divide::Nothing;
        let lacks_one = letters < gap && inside_word(letters) && !inside_word(letters + 1);
        (cost, letters + isize::from(lacks_one && !(after && self.texts.ends_in_hyphen(claim.line))))
    }

    fn retractable(claim: &Claim) -> isize {
        MOST_RETRACTED.min((claim.text.len().min(claim.ocr.len()) as isize - 1) / 2)
    }

    /// The reward for a break before the letter `at` if the OCR ends or starts its line with the same letter.
    fn outer_agreement(&self, first: &Claim, second: &Claim, at: usize) -> f32 {
        let Texts { text, ocr, .. } = self.texts;
        let (last, next) = (ocr.parts[first.line].letters.end - 1, ocr.parts[second.line].letters.start);
        let agreeing = [(last, at - 1), (next, at)]
            .into_iter()
            .filter(|&(read, written)| ocr.letters[read] == text.letters[written]);
        OUTER_LETTER * agreeing.count() as f32
    }

    /// The best place to break the gap if all of it is on the two claims' lines: letters for the first.
    fn share(&self, first: Option<&Claim>, second: Option<&Claim>, gap: isize) -> (f32, isize) {
        let (first, second) = match (first, second) {
            (Some(first), Some(second)) => (first, second),
            (Some(only), None) => return (self.room(only, true).cost(gap), gap),
            (None, Some(only)) => return (self.room(only, false).cost(gap), 0),
            (None, None) => return (f32::INFINITY, 0),
        };
        let (tail, head) = (self.room(first, true), self.room(second, false));
        let option = |letters: isize| {
            let at = (first.text.end as isize + letters) as usize;
            let loose = if self.texts.text.divide_before(at) == Divide::Nothing
                && !self.texts.layout.follows(first.line, second.line)
            {
                0.5
            } else {
                0.0
            };
            (
                tail.cost(letters) + head.cost(gap - letters) - self.outer_agreement(first, second, at)
                    + loose
                    + self.break_cost(Some(first.line), at, tail.open && head.open),
                letters,
            )
        };
        cheapest((-Self::retractable(first)..=(gap + Self::retractable(second)).min(MOST_GROWN)).map(option))
    }

    /// Moves one end of a claim by `letters`, and takes about as many OCR letters with it.
    fn grow(&mut self, claim: &mut Claim, after: bool, letters: isize) {
        let read = self.room(claim, after).read as isize;
        let edge = |moved: isize| if after { claim.ocr.end as isize + moved } else { claim.ocr.start as isize - moved } as usize;
        let choices =
            (letters - 3).max(letters.min(0)).min(read)..=(letters + letters.max(0) / 3 + 3).min(read);
        let at_divide = choices.filter(|&moved| self.texts.ocr.divide_before(edge(moved)) != Divide::Nothing);
        let moved = at_divide.min_by_key(|moved| (moved - letters).abs()).unwrap_or(letters.min(read));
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
        let alone = |blind: f32| {
            let tail = a.map_or((0.0, 0), |claim| self.grow_alone(claim, true, size, blind));
            let head = b.map_or((0.0, 0), |claim| self.grow_alone(claim, false, size - tail.1.max(0), blind));
            (tail.0 + head.0, tail.1, head.1)
        };
        let (shared, absent, beside) = (self.share(a, b, size), alone(BLIND), alone(0.0));
        let absence = self.absence(&gap);
        let mut best = if shared.0 <= absent.0 + absence {
            (shared.0, shared.1, size - shared.1, Vec::new())
        } else {
            (absent.0 + absence, absent.1, absent.2, Vec::new())
        };
        let between = size - beside.1 - beside.2;
        if let Some(known) = a.or(b).filter(|_| between > 0) {
            for (bridged, lines) in self.free_runs(a.map(|claim| claim.line), b.map(|claim| claim.line)) {
                let fits: f32 =
                    lines.iter().map(|&line| self.capacity(line, self.texts.letter_width(known.line))).sum();
                let read: usize = lines.iter().map(|&line| self.texts.ocr.parts[line].letters.len()).sum();
                let misfit = |room: f32| ((between as f32 + 2.0) / (room + 2.0)).ln().abs();
                let strange =
                    |&line: &usize| SHORT_LINE * f32::from(self.texts.ocr.parts[line].letters.len() < 4);
                let cost = if bridged { BRIDGED } else { ADJOINED + ADJOINED_LETTER * between as f32 };
                let cost = cost
                    + lines.iter().map(strange).sum::<f32>()
                    + beside.0
                    + MISFIT
                        * if bridged && read >= COUNTABLE {
                            misfit(fits).min(misfit(read as f32))
                        } else {
                            misfit(fits)
                        };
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
                    + self.grow_alone(first, true, gap, BLIND).0
                    + self.grow_alone(second, false, gap, BLIND).0
    }

    /// The claims of segments that share no text.
    pub fn claims(&mut self, mut segments: Vec<Segment>) -> Vec<Claim> {
        segments.sort_by_key(|segment| segment.text.start);
        let text = self.texts.text;
        let mut claims = Vec::new();
        for window in segments.chunk_by(|a, b| text.part_of(a.text.start) == text.part_of(b.text.start)) {
            let letters = &text.parts[text.part_of(window[0].text.start)].letters;
            let mut previous: Option<Claim> = None;
            for Segment { line, ocr, text, bits, .. } in window.iter().cloned() {
                let mut claim = Claim { line, ocr, text, bits, slice: None };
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

fn cheapest(options: impl Iterator<Item = (f32, isize)>) -> (f32, isize) {
    options.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f32::INFINITY, 0))
}
