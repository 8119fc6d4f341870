//! What a pair of letters is worth: as a score for the aligner, and as evidence in bits.
//!
//! The scores find the best path. The bits, the log odds of "the OCR read this text" against
//! "the two are unrelated", say whether that path is more than chance.

use rustc_hash::FxHashMap;

use crate::align::{Error, Gap, Scoring};
use crate::page::text::fold::fold_character;
use crate::page::text::letters::{ABBREVIATION_MARK, NEAR_LETTERS};
use crate::page::text::stream::{Alphabet, Stream};

/// The scores that pages are aligned with. Substitutions are (transcript, OCR), and are folded too.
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
        let gap = Gap {
            open: -6,
            extend: -2,
        };
        Self {
            matched: 6,
            mismatch: -4,
            skip_ocr: gap,
            skip_transcript: gap,
            substitutions: Vec::new(),
        }
    }
}

/// Letters of real text are not independent, so a match tells less than its letter's rarity.
const REDUNDANCY: f32 = 0.75;
/// No single letter, however rare, counts for more.
const MOST_BITS: f32 = 6.5;
/// What a match of a usual letter is worth; converts between bits and scores.
const USUAL_BITS: f32 = 2.7;
const MISMATCH_BITS: f32 = -1.8;
const NEAR_BITS: f32 = 0.0;
const GAP_OPEN_BITS: f32 = -3.0;
const GAP_EXTEND_BITS: f32 = -1.2;
/// The share of its price that a skip beside an abbreviation mark pays.
const ABBREVIATED_SHARE: f32 = 0.25;
/// A letter's counts on the page are diluted by this many readings without the confusion.
const PRIOR_READINGS: f32 = 10.0;

pub struct Model<'a> {
    given: &'a PageScoring,
    pub scoring: Scoring,
    scores: FxHashMap<(u32, u32), i32>,
    /// Of each symbol among the letters of both texts.
    frequencies: Vec<f32>,
    match_bits: Vec<f32>,
    confusion_bits: FxHashMap<(u32, u32), f32>,
}

fn scoring_with(
    given: &PageScoring,
    scores: &FxHashMap<(u32, u32), i32>,
) -> Result<Scoring, Error> {
    let substitutions = scores.iter().map(|(&pair, &score)| (pair, score));
    Scoring::new(
        given.matched,
        given.mismatch,
        given.skip_ocr,
        given.skip_transcript,
        substitutions,
    )
}

/// What a character folds to, if that is one symbol.
fn only_symbol(character: char) -> Option<char> {
    let mut symbols = Vec::new();
    fold_character(character, &mut |symbol| symbols.push(symbol));
    symbols.pop().filter(|_| symbols.is_empty())
}

impl<'a> Model<'a> {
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
        let match_bits = frequencies
            .iter()
            .map(|f| (REDUNDANCY * (0.8 / f).log2()).clamp(0.5, MOST_BITS))
            .collect();

        let near_score = (2 * given.mismatch + given.matched) / 3;
        let near = NEAR_LETTERS.iter().flat_map(|group| {
            group
                .chars()
                .flat_map(|a| group.chars().map(move |b| (a, b)))
        });
        let nasal = "mnr"
            .chars()
            .flat_map(|letter| [(letter, ABBREVIATION_MARK), (ABBREVIATION_MARK, letter)]);
        let built_in = near
            .filter(|(a, b)| a != b)
            .chain(nasal)
            .map(|pair| (pair, near_score));
        // Spaces and stops are alike everywhere, and must not pull letters out of line.
        let common = [' ', '.', ','].map(|symbol| {
            (
                (symbol, symbol),
                (given.matched * 2 + given.mismatch / 2) / 3,
            )
        });
        let stops = ".,;:".chars().flat_map(|a| {
            ".,;:/"
                .chars()
                .filter(move |&b| a != b)
                .map(move |b| ((a, b), near_score))
        });
        let scores: FxHashMap<(u32, u32), i32> = built_in
            .chain(common)
            .chain(stops)
            .chain(
                given.substitutions.iter().filter_map(|&((a, b), score)| {
                    Some(((only_symbol(a)?, only_symbol(b)?), score))
                }),
            )
            .filter_map(|((a, b), score)| Some(((alphabet.number(a)?, alphabet.number(b)?), score)))
            .collect();
        let bits_of = |score: i32| {
            let above = (score - near_score) as f32 / (given.matched - near_score).max(1) as f32;
            (NEAR_BITS + above * USUAL_BITS).clamp(MISMATCH_BITS, USUAL_BITS)
        };
        let confusion_bits = scores
            .iter()
            .map(|(&pair, &score)| (pair, bits_of(score)))
            .collect();
        Ok(Self {
            given,
            scoring: scoring_with(given, &scores)?,
            scores,
            frequencies,
            match_bits,
            confusion_bits,
        })
    }

    pub fn pair_bits(&self, text: u32, ocr: u32) -> f32 {
        if text == ocr {
            self.match_bits[text as usize]
        } else {
            self.confusion_bits
                .get(&(text, ocr))
                .copied()
                .unwrap_or(MISMATCH_BITS)
        }
    }

    pub fn gap_bits(length: usize, abbreviated: bool) -> f32 {
        // No abbreviation leaves out much more than this.
        let share = if abbreviated && length <= 6 {
            ABBREVIATED_SHARE
        } else {
            1.0
        };
        share * (GAP_OPEN_BITS + (length - 1) as f32 * GAP_EXTEND_BITS)
    }

    /// Takes on the confusions that recur among (transcript, OCR) letters known to belong together.
    pub fn learn(&mut self, pairs: impl Iterator<Item = (u32, u32)>) -> Result<(), Error> {
        let mut readings = vec![0f32; self.frequencies.len()];
        let mut confusions = FxHashMap::<(u32, u32), f32>::default();
        for (text, ocr) in pairs {
            readings[text as usize] += 1.0;
            if text != ocr {
                *confusions.entry((text, ocr)).or_default() += 1.0;
            }
        }
        for ((text, ocr), count) in confusions.into_iter().filter(|entry| entry.1 >= 2.0) {
            let chance = (count - 1.0) / (readings[text as usize] + PRIOR_READINGS);
            let bits = (REDUNDANCY * (chance / self.frequencies[ocr as usize]).log2())
                .min(0.8 * self.match_bits[text as usize]);
            if bits > self.pair_bits(text, ocr) + 0.5 {
                self.confusion_bits.insert((text, ocr), bits);
                let share = ((bits - MISMATCH_BITS) / (USUAL_BITS - MISMATCH_BITS)).min(0.85);
                let range = (self.given.matched - self.given.mismatch) as f32;
                self.scores
                    .insert((text, ocr), self.given.mismatch + (share * range) as i32);
            }
        }
        self.scoring = scoring_with(self.given, &self.scores)?;
        Ok(())
    }
}
