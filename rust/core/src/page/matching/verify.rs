//! Judges accepted segments together, line by line and for the page.
//!
//! Any two texts in one language share words, and a search that goes on from each match finds
//! a few more letters on every line. What chance does not do is explain most of a line.

use std::ops::Range;

use super::matcher::Matcher;
use super::model::MatchModel;
use super::segment::{Segment, Taken};
use crate::text::stream::Separator;

/// Each segment pays `SEGMENT_BITS` for being free to start and end anywhere. It regains `IN_STEP_BITS` for
/// each end that is within `IN_STEP_LETTERS` of the line's end or of the next segment's diagonal.
const SEGMENT_BITS: f32 = 9.0;
const IN_STEP_BITS: f32 = 3.5;
const IN_STEP_LETTERS: usize = 2;
/// A line is solid if its segments' net bits per letter reach `SOLID_BITS`, and `BEST_SHARE` of the page's
/// best line, which shows how well the OCR can read.
const SOLID_BITS: f32 = 0.45;
const BEST_SHARE: f32 = 0.28;
/// In finding the best line, a line counts as at least `SHORTEST_BEST` letters, since a short one may be
/// lucky, and as at most `MOST_BEST_BITS` per letter, since more comes from rare letters.
const SHORTEST_BEST: f32 = 20.0;
const MOST_BEST_BITS: f32 = 3.0;
/// In letters: a longer line counts as `LONGEST_LINE` long.
const LONGEST_LINE: usize = 150;
/// On a line that is not solid, a segment needs `STANDING_BITS`, or to lie within `CONTINUING_LETTERS` of a
/// solid line's text.
const STANDING_BITS: f32 = 30.0;
const CONTINUING_LETTERS: usize = 6;
/// A part of a word with fewer than `SLIGHT_BITS` must lie within `CONTINUING_LETTERS` of another segment.
const SLIGHT_BITS: f32 = 9.0;
/// A transcript belongs to a page if sure chains cover `PAGE_SHARE` of the page or `TEXT_SHARE` of the
/// library, or if one chain has `CHAIN_BITS`.
const PAGE_SHARE: f32 = 0.2;
const TEXT_SHARE: f32 = 0.2;
const CHAIN_BITS: f32 = 250.0;
/// Segments fewer than `CHAIN_GAP` letters apart in the text form one chain.
const CHAIN_GAP: usize = 30;
/// A sure chain has `PHRASE_FACTOR` * log2(library letters) + `PHRASE_BITS` bits, as phrases recur far more
/// often than their letters suggest. On a page or transcript too short for so many bits, a chain that covers
/// `WHOLE_SHARE` of either is sure too.
const PHRASE_FACTOR: f32 = 2.7;
const PHRASE_BITS: f32 = 8.0;
const WHOLE_SHARE: f32 = 0.7;
/// In letters: a page of a few incipits or captions still draws on this much text round them.
const SHORTEST_PAGE: usize = 500;

/// The segments before and after segment `index` in the text, each with its distance in letters.
fn neighbours(accepted: &[Segment], index: usize) -> impl Iterator<Item = (&Segment, usize)> {
    let text = &accepted[index].text;
    let before = accepted.get(index.wrapping_sub(1)).map(|other| (other, text.start - other.text.end));
    before.into_iter().chain(accepted.get(index + 1).map(|other| (other, other.text.start - text.end)))
}

/// Segments of solid lines that follow each other in the text.
struct Chain {
    text: Range<usize>,
    ocr_letters: usize,
    bits: f32,
}

impl Matcher<'_> {
    /// Each segment's bits after paying for its free ends. `accepted` must be in text order.
    fn net_bits(&self, accepted: &[Segment]) -> Vec<f32> {
        let in_step = |first: &Segment, second: &Segment| {
            let passed = second.ocr.start.checked_sub(first.ocr.end).filter(|_| first.line == second.line);
            passed
                .is_some_and(|passed| passed.abs_diff(second.text.start - first.text.end) <= IN_STEP_LETTERS)
        };
        let net = |(index, segment): (usize, &Segment)| {
            let line = &self.ocr.parts[segment.line].letters;
            let at_separator = |letter: usize| self.ocr.separator_before(letter) == Separator::Line;
            let head = segment.ocr.start - line.start <= IN_STEP_LETTERS
                || at_separator(segment.ocr.start)
                || index > 0 && in_step(&accepted[index - 1], segment);
            let tail = line.end - segment.ocr.end <= IN_STEP_LETTERS
                || at_separator(segment.ocr.end)
                || accepted.get(index + 1).is_some_and(|next| in_step(segment, next));
            segment.bits - SEGMENT_BITS + IN_STEP_BITS * (f32::from(head) + f32::from(tail))
        };
        accepted.iter().enumerate().map(net).collect()
    }

    fn solid_lines(&self, accepted: &[Segment], net_bits: &[f32]) -> Vec<bool> {
        let mut bits = vec![0.0; self.ocr.parts.len()];
        accepted.iter().zip(net_bits).for_each(|(segment, net)| bits[segment.line] += net.max(0.0));
        let lengths = || self.ocr.parts.iter().map(|line| line.letters.len().min(LONGEST_LINE) as f32);
        let best = bits
            .iter()
            .zip(lengths())
            .map(|(bits, length)| bits / length.max(SHORTEST_BEST))
            .fold(0.0, f32::max);
        let least = SOLID_BITS.max(BEST_SHARE * best.min(MOST_BEST_BITS));
        bits.iter().zip(lengths()).map(|(&bits, length)| bits >= least * length).collect()
    }

    fn ends_inside_word(&self, segment: &Segment) -> bool {
        [segment.text.start, segment.text.end]
            .iter()
            .any(|&at| self.text.separator_before(at) == Separator::Nothing)
    }

    /// Whether a segment is only a letter or two of a longer word, which any line has by chance. If the
    /// letters are really there, bridging finds them.
    fn is_stray_fragment(&self, segment: &Segment) -> bool {
        self.ends_inside_word(segment)
            && segment.pairs.len() <= 2
            && self.ocr.parts[segment.line].letters.len() > segment.ocr.len() + 1
    }

    /// Drops the segments that chance explains, sorts the rest in text order, and returns the letters taken.
    pub fn prune(&self, accepted: &mut Vec<Segment>, model: &MatchModel) -> Taken {
        accepted.retain(|segment| !self.is_stray_fragment(segment));
        accepted.sort_by_key(|segment| segment.text.start);
        let solid = self.solid_lines(accepted, &self.net_bits(accepted));
        let mut taken = Taken::nothing(self.ocr, self.text);
        let stands = |(index, segment): (usize, &Segment)| {
            let beside = || neighbours(accepted, index);
            let reach = if segment.bits < SLIGHT_BITS { CONTINUING_LETTERS } else { CHAIN_GAP };
            // A part of a word on a short line, with no text found round it, is probably a stain.
            let isolated = self.ends_inside_word(segment) && beside().all(|(_, gap)| gap > reach);
            solid[segment.line] && !isolated
                || beside().any(|(other, gap)| solid[other.line] && gap <= CONTINUING_LETTERS)
                || segment.bits + self.end_bits(segment, &taken, model) >= STANDING_BITS
        };
        let mut verdicts = accepted.iter().enumerate().map(stands).collect::<Vec<_>>().into_iter();
        accepted.retain(|_| verdicts.next() == Some(true));
        accepted.iter().for_each(|segment| taken.take(segment));
        self.close_holes(accepted, &mut taken);
        taken
    }

    /// The chains that are more than a phrase that the library has by chance.
    fn sure_chains(&self, accepted: &[Segment]) -> Vec<Chain> {
        let net_bits = self.net_bits(accepted);
        let solid = self.solid_lines(accepted, &net_bits);
        let segments: Vec<(&Segment, f32)> =
            accepted.iter().zip(net_bits).filter(|entry| solid[entry.0.line]).collect();
        let chains = segments.chunk_by(|a, b| b.0.text.start - a.0.text.end < CHAIN_GAP).map(|chain| {
            let text = chain[0].0.text.start..chain[chain.len() - 1].0.text.end;
            Chain {
                text,
                ocr_letters: chain.iter().map(|entry| entry.0.ocr.len()).sum(),
                bits: chain.iter().map(|entry| entry.1).sum(),
            }
        });
        let (page_letters, library) = (self.ocr.letters.len() as f32, self.library_letters as f32);
        let whole = |covered: usize| covered as f32 >= WHOLE_SHARE * page_letters.min(library);
        chains
            .filter(|chain| {
                chain.bits >= PHRASE_FACTOR * library.log2() + PHRASE_BITS || whole(chain.ocr_letters)
            })
            .collect()
    }

    /// Keeps the segments within a page's length of a sure chain. Keeps none if the sure chains cover too
    /// little: headings and formulae are shared by pages that have nothing else in common.
    pub fn keep_what_belongs(&self, accepted: &mut Vec<Segment>) {
        let (chains, page_letters) = (self.sure_chains(accepted), self.ocr.letters.len());
        let covered = chains.iter().map(|chain| chain.ocr_letters).sum::<usize>() as f32;
        let belongs = covered
            >= (PAGE_SHARE * page_letters as f32).min(TEXT_SHARE * self.library_letters as f32)
            || chains.iter().any(|chain| chain.bits >= CHAIN_BITS);
        let reach = page_letters.max(SHORTEST_PAGE);
        accepted.retain(|segment| {
            let near = |chain: &Range<usize>| {
                self.text.part_of(chain.start) == self.text.part_of(segment.text.start)
                    && chain.start < segment.text.end + reach
                    && segment.text.start < chain.end + reach
            };
            belongs && chains.iter().any(|chain| near(&chain.text))
        });
    }
}
