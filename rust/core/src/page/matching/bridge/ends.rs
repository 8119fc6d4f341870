//! Chooses where a line's text ends: on its own, or against the next line's text.

use super::{ABSENT, Bridger, Claim, moved_end};
use crate::page::matching::matcher::Matcher;
use crate::page::matching::segment::Segment;
use crate::text::stream::Separator;

/// The reward for a line's first or last letter that agrees.
const OUTER_LETTER: f32 = 1.0;
/// The outer letters are compared only if at most `OUTER_LETTERS` OCR letters are left over.
const OUTER_LETTERS: f32 = 4.0;
/// The cost of a hyphen that breaks no word; the cost per nat of the odds against breaking a word without a
/// hyphen; and the least cost of such a break.
const IDLE_HYPHEN: f32 = 1.2;
const BARE_BREAK: f32 = 1.0;
const LEAST_BARE_BREAK: f32 = 0.2;
/// Pseudocounts of line ends: regular ends, and ends inside a word without a hyphen.
const BREAK_PRIOR: [f32; 2] = [2.4, 0.6];
/// The greatest cost of breaking the line where the transcript does.
const MARKED_BREAK: f32 = -0.5;
/// The cost of a word broken between lines that do not follow each other.
const FAR_BREAK: f32 = 0.5;
/// The cost of ending inside a word in the middle of a line: chosen only if nothing else is possible.
const LAST_RESORT: f32 = 1e3;
/// The least cost of a word whose other piece is on no matched line.
const LOOSE_PIECE: f32 = 1.3;
/// The cost of a word whose other piece is missing where the page begins or ends, and so may be on the
/// neighbouring page.
const PAGE_BREAK: f32 = 0.5;
/// The most letters that a claim gives up or grows by.
const MOST_RETRACTED: isize = 4;
const MOST_GROWN: isize = 120;

/// The costs of ending a line, learnt from how often the page does so.
pub struct BreakCosts {
    /// Inside a word, without a hyphen.
    bare: f32,
    /// Where the transcript ends a line. Verse does so nearly always.
    marked: f32,
}

impl BreakCosts {
    pub fn learn(matcher: &Matcher, occurrences: &[Vec<Segment>]) -> Self {
        let (mut breaks, mut marks) = (BREAK_PRIOR, [1.0f32; 2]);
        for pair in occurrences
            .iter()
            .flat_map(|segments| segments.windows(2))
            .filter(|pair| pair[0].line != pair[1].line && pair[0].text.end == pair[1].text.start)
        {
            let separator = matcher.text.separator_before(pair[0].text.end);
            let bare = separator == Separator::Nothing && !matcher.ends_in_hyphen(pair[0].line);
            breaks[usize::from(bare)] += 1.0;
            marks[usize::from(separator == Separator::Line)] += 1.0;
        }
        Self {
            bare: (BARE_BREAK * (breaks[0] / breaks[1]).ln()).max(LEAST_BARE_BREAK),
            marked: (marks[0] / marks[1]).ln().min(MARKED_BREAK),
        }
    }
}

fn cheapest(options: impl Iterator<Item = (f32, isize)>) -> (f32, isize) {
    options.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f32::INFINITY, 0))
}

fn retractable(claim: &Claim) -> isize {
    MOST_RETRACTED.min((claim.text.len().min(claim.ocr.len()) as isize - 1) / 2)
}

impl Bridger<'_> {
    /// The cost of ending a line's text before the letter `at`.
    fn break_cost(&self, line: Option<usize>, at: usize, open: bool) -> f32 {
        let hyphen = open && line.is_some_and(|line| self.matcher.ends_in_hyphen(line));
        // Scribes who seldom break words do not leave a single letter behind.
        let lone = [at.saturating_sub(1), at + 1]
            .iter()
            .any(|&next| self.matcher.text.separator_before(next) != Separator::Nothing);
        let lone_letter = if lone { 2.0 * self.breaks.bare } else { 0.0 };
        match (self.matcher.text.separator_before(at), hyphen) {
            (Separator::Nothing, _) if !open => f32::INFINITY,
            (Separator::Nothing, true) => lone_letter,
            (Separator::Nothing, false) => self.breaks.bare + lone_letter,
            (Separator::Word, true) => IDLE_HYPHEN,
            (Separator::Word, false) => 0.0,
            (Separator::Line, _) => self.breaks.marked,
        }
    }

    /// The reward for those of a line's outer `count` letters that agree, if its text ends or starts at `edge`.
    fn end_agreement(&self, line: usize, after: bool, edge: usize, count: usize) -> f32 {
        let Matcher { text, ocr, .. } = self.matcher;
        let line = &ocr.parts[line].letters;
        let (read, written) = if after { (line.end - count, edge - count) } else { (line.start, edge) };
        OUTER_LETTER
            * (0..count).filter(|step| ocr.letters[read + step] == text.letters[written + step]).count()
                as f32
    }

    /// (cost, letters to add) on one side of a claim, if the rest of the `gap` letters are not on its line.
    /// `beside_absent` is the cost of each letter added beyond the end of the word.
    pub(super) fn grow_alone(
        &self,
        claim: &Claim,
        after: bool,
        gap: isize,
        beside_absent: f32,
    ) -> (f32, isize) {
        let room = self.room(claim, after);
        let edge = |letters: isize| moved_end(&claim.text, after, letters);
        // A word that matches in part vouches for the rest of itself.
        let abbreviated =
            self.matcher.ocr.is_abbreviated(if after { claim.ocr.end - 1 } else { claim.ocr.start });
        // The rest of a word cannot be elsewhere if every line that might hold it has other text.
        let beyond = if after { &self.matcher.layout.after } else { &self.matcher.layout.before };
        let enclosed =
            !beyond[claim.line].is_empty() && beyond[claim.line].iter().all(|&line| self.line_taken[line]);
        let loose =
            |bare: f32| if beyond[claim.line].is_empty() { PAGE_BREAK } else { LOOSE_PIECE.max(bare) };
        let rest_of_word = (0..gap.min(MOST_GROWN))
            .take_while(|&letters| self.matcher.text.separator_before(edge(letters)) == Separator::Nothing)
            .count() as isize;

        let compared = if room.open && room.read <= OUTER_LETTERS { room.read as isize } else { 0 };
        let agreement = |letters: isize| {
            self.end_agreement(claim.line, after, edge(letters), compared.min(letters).max(0) as usize)
        };
        let option = |letters: isize| {
            let at = edge(letters);
            let ending = match self.break_cost(after.then_some(claim.line), at, room.open) {
                f32::INFINITY => LAST_RESORT,
                cost if self.matcher.text.separator_before(at) == Separator::Nothing && cost > 0.0 => {
                    loose(cost) + if abbreviated || enclosed { ABSENT } else { 0.0 }
                }
                cost => cost,
            };
            (
                room.cost(letters) - agreement(letters)
                    + beside_absent * (letters - rest_of_word).max(0) as f32
                    + ending,
                letters,
            )
        };
        let (cost, letters) = cheapest((-retractable(claim)..=gap.min(MOST_GROWN)).map(option));
        // A word that lacks just one letter was misread, not broken, unless a hyphen says so.
        let inside_word =
            |letters: isize| self.matcher.text.separator_before(edge(letters)) == Separator::Nothing;
        let lacks_one = letters < gap && inside_word(letters) && !inside_word(letters + 1);
        (cost, letters + isize::from(lacks_one && !(after && self.matcher.ends_in_hyphen(claim.line))))
    }

    /// The best split of the `gap` letters between the two claims' lines: (cost, letters for `first`).
    pub(super) fn share(&self, first: Option<&Claim>, second: Option<&Claim>, gap: isize) -> (f32, isize) {
        let (first, second) = match (first, second) {
            (Some(first), Some(second)) => (first, second),
            (Some(only), None) => return (self.room(only, true).cost(gap), gap),
            (None, Some(only)) => return (self.room(only, false).cost(gap), 0),
            (None, None) => return (f32::INFINITY, 0),
        };
        let (tail, head) = (self.room(first, true), self.room(second, false));
        let option = |letters: isize| {
            let at = (first.text.end as isize + letters) as usize;
            let loose = if self.matcher.text.separator_before(at) == Separator::Nothing
                && !self.matcher.layout.follows(first.line, second.line)
            {
                FAR_BREAK
            } else {
                0.0
            };
            (
                tail.cost(letters) + head.cost(gap - letters)
                    - (self.end_agreement(first.line, true, at, 1)
                        + self.end_agreement(second.line, false, at, 1))
                    + loose
                    + self.break_cost(Some(first.line), at, tail.open && head.open),
                letters,
            )
        };
        cheapest((-retractable(first)..=(gap + retractable(second)).min(MOST_GROWN)).map(option))
    }
}
