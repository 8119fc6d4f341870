//! What a pair of letters is worth: as a score for the aligner, and as evidence in bits.
//!
//! The scores find the best path. The bits, the log odds of "the OCR read this text" against
//! "the two are unrelated", say whether that path is more than chance.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::align::{Error, Gap, Scoring};
use crate::page::locate::qgrams::QGramIndex;
use crate::text::fold::fold_character;
use crate::text::letters::{ABBREVIATION_MARK, NEAR_LETTERS};
use crate::text::stream::{Alphabet, Stream};

/// The scores that pages are aligned with. Substitutions are (transcript, OCR) pairs, and are folded.
#[derive(Debug, Clone)]
pub struct PageScoring {
    pub matched: i32,
    pub mismatch: i32,
    pub skip_ocr: Gap,
    pub skip_transcript: Gap,
    pub substitutions: Vec<((char, char), i32)>,
}

impl Default for PageScoring {
    fn default() -> Self {
        let gap = Gap { open: -6, extend: -2 };
        Self { matched: 6, mismatch: -4, skip_ocr: gap, skip_transcript: gap, substitutions: Vec::new() }
    }
}

impl PageScoring {
    /// The folded (transcript, OCR) pairs that score above zero: the recogniser is known to misread so.
    pub fn confusions(&self) -> FxHashSet<(char, char)> {
        let likely = self.substitutions.iter().filter(|(_, score)| *score > 0);
        likely.filter_map(|&((a, b), _)| only_symbol(a).zip(only_symbol(b))).collect()
    }
}

/// The factor on a letter's surprisal. Real text repeats itself beyond trigrams, so a match tells less than
/// the trigram model says.
const REDUNDANCY: f32 = 0.8;
/// The most bits that one matched letter earns, however rare the letter.
const MOST_BITS: f32 = 6.5;
/// The floor to which context can lower a letter's bits. Without a floor, a text of one repeated verse would
/// match nothing.
const LEAST_BITS: f32 = 2.2;
/// The bits of a usual matched letter. Converts between bits and scores.
const USUAL_BITS: f32 = 2.0;
/// The costs of errors below hold at the error rate `USUAL_ERRORS`, and rise by `STRICTNESS` bits each time
/// the page's rate halves. The rate is clamped between `LEAST_ERRORS` and `MOST_ERRORS`.
const USUAL_ERRORS: f32 = 0.3;
const LEAST_ERRORS: f32 = 0.04;
const MOST_ERRORS: f32 = 0.45;
const STRICTNESS: f32 = 0.39;
const MISMATCH_BITS: f32 = -1.8;
const NEAR_BITS: f32 = 0.0;
const GAP_OPEN_BITS: f32 = -1.9;
const GAP_EXTEND_BITS: f32 = -2.2;
/// The share of its cost that a gap in the OCR pays beside an abbreviation mark.
const ABBREVIATED_SHARE: f32 = 0.25;
/// Pseudocounts added to a letter's occurrences when a confusion's rate is estimated.
const PRIOR_COUNT: f32 = 10.0;
/// The share of a learnt confusion's occurrences that no longer count as errors.
const FORGIVEN_SHARE: f32 = 0.8;
/// The cost in bits of each unmatched letter that both texts have beside a segment, and the rise in that cost
/// each time the error rate halves.
const UNEXPLAINED_BITS: f32 = 0.3;
const UNEXPLAINED_STRICTNESS: f32 = 0.41;
/// The chance that a usual recogniser reads a letter rightly.
const READ_RIGHTLY: f32 = 0.85;
/// The most letters that an abbreviation mark stands for.
const LONGEST_ABBREVIATED: usize = 6;
/// A confusion is learnt if it gains `CONFUSION_GAIN_BITS` over a mismatch. Its bits stay below
/// `CONFUSION_BITS_SHARE` of a match's, and its score below `CONFUSION_SCORE_SHARE` of the way from a
/// mismatch to a match.
const CONFUSION_GAIN_BITS: f32 = 0.5;
const CONFUSION_BITS_SHARE: f32 = 0.7;
const CONFUSION_SCORE_SHARE: f32 = 0.85;

pub struct MatchModel<'a> {
    given: &'a PageScoring,
    pub scoring: Scoring,
    scores: FxHashMap<(u32, u32), i32>,
    /// The relative frequency of each symbol among the letters of both texts.
    frequencies: Vec<f32>,
    /// For each letter of the text, the bits of a match after 0, 1, and 2 or more matches.
    match_bits: Vec<[f32; 3]>,
    /// log2(`USUAL_ERRORS` / the page's error rate).
    pub error_halvings: f32,
    confusion_bits: FxHashMap<(u32, u32), f32>,
}

fn scoring_with(given: &PageScoring, scores: &FxHashMap<(u32, u32), i32>) -> Result<Scoring, Error> {
    let substitutions = scores.iter().map(|(&pair, &score)| (pair, score));
    Scoring::new(given.matched, given.mismatch, given.skip_ocr, given.skip_transcript, substitutions)
}

/// Each letter's surprisal in bits under a unigram, bigram and trigram model of the text. A common word is
/// thus worth little, as it should be: any text in the language has the word.
fn surprisals(letters: &[u32], frequencies: &[f32]) -> Vec<[f32; 3]> {
    /// Pseudocounts with which a context's counts are interpolated with those of the shorter context.
    const DILUTION: f32 = 6.0;
    let [pairs, triples] = [2, 3].map(|length| QGramIndex::new(letters, length, |at| at as u32));
    let bits = |chance: f32| (REDUNDANCY * (READ_RIGHTLY / chance).log2()).clamp(0.2, MOST_BITS);
    let surprisal = |at: usize| {
        // The letter's own occurrence is left out of each count.
        let others = |index: &QGramIndex, end: usize| {
            end.checked_sub(index.length)
                .map_or(0.0, |start| index.find(&letters[start..end]).len() as f32 - 1.0)
        };
        let alone = frequencies[letters[at] as usize];
        let context = frequencies[letters[at.saturating_sub(1)] as usize] * letters.len() as f32;
        let after_one = (others(&pairs, at + 1) + DILUTION * alone) / (context + DILUTION);
        let after_two = (others(&triples, at + 1) + DILUTION * after_one) / (others(&pairs, at) + DILUTION);
        [alone, after_one, after_two].map(|chance| bits(chance).max(bits(alone).min(LEAST_BITS)))
    };
    (0..letters.len()).map(surprisal).collect()
}

/// The symbol that a character folds to; None if it folds to none or several.
fn only_symbol(character: char) -> Option<char> {
    let mut symbols = Vec::new();
    fold_character(character, &mut |symbol| symbols.push(symbol));
    symbols.pop().filter(|_| symbols.is_empty())
}

/// The scores of look-alikes, of punctuation and of the given substitutions, by the numbers of their symbols.
fn substitutions(given: &PageScoring, near_score: i32, alphabet: &Alphabet) -> FxHashMap<(u32, u32), i32> {
    let near =
        NEAR_LETTERS.iter().flat_map(|group| group.chars().flat_map(|a| group.chars().map(move |b| (a, b))));
    let nasal = "mnr".chars().flat_map(|letter| [(letter, ABBREVIATION_MARK), (ABBREVIATION_MARK, letter)]);
    let built_in = near.filter(|(a, b)| a != b).chain(nasal).map(|pair| (pair, near_score));
    // Spaces and stops are alike everywhere, and must not pull letters out of line.
    let common =
        [' ', '.', ','].map(|symbol| ((symbol, symbol), (given.matched * 2 + given.mismatch / 2) / 3));
    let stops = ".,;:"
        .chars()
        .flat_map(|a| ".,;:/".chars().filter(move |&b| a != b).map(move |b| ((a, b), near_score)));
    built_in
        .chain(common)
        .chain(stops)
        .chain(
            given
                .substitutions
                .iter()
                .filter_map(|&((a, b), score)| Some(((only_symbol(a)?, only_symbol(b)?), score))),
        )
        .filter_map(|((a, b), score)| Some(((alphabet.number(a)?, alphabet.number(b)?), score)))
        .collect()
}

impl<'a> MatchModel<'a> {
    pub fn new(
        given: &'a PageScoring,
        alphabet: &Alphabet,
        text: &Stream,
        ocr: &Stream,
    ) -> Result<Self, Error> {
        // A short text is padded with unseen letters, or each of its few would look common.
        const UNSEEN: f32 = 20.0;
        let mut frequencies = vec![0.0; alphabet.size()];
        let total = (text.letters.len() + ocr.letters.len()) as f32 + UNSEEN;
        text.letters
            .iter()
            .chain(&ocr.letters)
            .for_each(|&letter| frequencies[letter as usize] += 1.0 / total);
        let match_bits = surprisals(&text.letters, &frequencies);

        let near_score = (2 * given.mismatch + given.matched) / 3;

        let scores = substitutions(given, near_score, alphabet);
        let bits_of = |score: i32| {
            let above = (score - near_score) as f32 / (given.matched - near_score).max(1) as f32;
            (NEAR_BITS + above * USUAL_BITS).clamp(MISMATCH_BITS, USUAL_BITS)
        };
        let confusion_bits = scores.iter().map(|(&pair, &score)| (pair, bits_of(score))).collect();
        Ok(Self {
            given,
            scoring: scoring_with(given, &scores)?,
            scores,
            frequencies,
            match_bits,
            error_halvings: 0.0,
            confusion_bits,
        })
    }

    /// The bits for matching the text's letter `at` after `run` other matches.
    pub fn match_bits(&self, at: usize, run: usize) -> f32 {
        self.match_bits[at][run.min(2)]
    }

    pub fn mismatch_bits(&self, text: u32, ocr: u32) -> f32 {
        self.confusion_bits
            .get(&(text, ocr))
            .copied()
            .unwrap_or(MISMATCH_BITS - STRICTNESS * self.error_halvings)
    }

    /// How many times likelier than an arbitrary mismatch it is that `text` is read as `ocr`.
    pub fn likeness(&self, text: u32, ocr: u32) -> f32 {
        self.confusion_bits.get(&(text, ocr)).map_or(1.0, |bits| (bits - MISMATCH_BITS).exp2())
    }

    pub fn unexplained_bits(&self) -> f32 {
        (UNEXPLAINED_BITS + UNEXPLAINED_STRICTNESS * self.error_halvings).max(0.0)
    }

    pub fn gap_bits(&self, length: usize, abbreviated: bool) -> f32 {
        let share = if abbreviated && length <= LONGEST_ABBREVIATED { ABBREVIATED_SHARE } else { 1.0 };
        share * (GAP_OPEN_BITS - STRICTNESS * self.error_halvings + (length - 1) as f32 * GAP_EXTEND_BITS)
    }

    /// Learns the error rate and the recurring confusions from aligned (transcript, OCR) letters.
    pub fn learn(&mut self, pairs: impl Iterator<Item = (u32, u32)>) -> Result<(), Error> {
        let mut counts = vec![0f32; self.frequencies.len()];
        let mut confusions = FxHashMap::<(u32, u32), f32>::default();
        for (text, ocr) in pairs {
            counts[text as usize] += 1.0;
            if text != ocr {
                *confusions.entry((text, ocr)).or_default() += 1.0;
            }
        }
        let mut errors: f32 = confusions.values().sum();
        for ((text, ocr), count) in confusions.into_iter().filter(|entry| entry.1 >= 2.0) {
            let chance = (count - 1.0) / (counts[text as usize] + PRIOR_COUNT);
            let bits = (REDUNDANCY * (chance / self.frequencies[ocr as usize]).log2())
                .min(CONFUSION_BITS_SHARE * USUAL_BITS);
            if bits > self.mismatch_bits(text, ocr) + CONFUSION_GAIN_BITS {
                self.confusion_bits.insert((text, ocr), bits);
                errors -= if bits > 0.0 { FORGIVEN_SHARE * count } else { 0.0 };
                let share =
                    ((bits - MISMATCH_BITS) / (USUAL_BITS - MISMATCH_BITS)).min(CONFUSION_SCORE_SHARE);
                let range = (self.given.matched - self.given.mismatch) as f32;
                self.scores.insert((text, ocr), self.given.mismatch + (share * range) as i32);
            }
        }
        // Gaps and the ends of segments hide about as many errors again as these pairs show.
        let errors = (2.0 * errors + USUAL_ERRORS * PRIOR_COUNT) / (counts.iter().sum::<f32>() + PRIOR_COUNT);
        self.error_halvings = (USUAL_ERRORS / errors.clamp(LEAST_ERRORS, MOST_ERRORS)).log2();
        self.scoring = scoring_with(self.given, &self.scores)?;
        Ok(())
    }
}
