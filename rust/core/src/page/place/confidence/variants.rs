//! Whether a reading is the transcript's word, misread as this page's recogniser misreads, or another word.
//!
//! The first is a noisy channel: errors come in bursts (a beta-binomial), and each is a confusion that the page
//! shows elsewhere. The second is a trigram model of the letters of the page's text. Both are learnt from the
//! page, and neither from the word that is being judged.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Variant;
use crate::page::place::line_alignment::{Column, LineAlignment};
use crate::page::place::pieces::Piece;
use crate::text::letters::{is_letter, stands_alone};

/// A column's letter in the transcript and in the OCR.
type Pair = [char; 2];
/// In a pair, no letter. In a trigram, the word's edge.
const NOTHING: char = '\0';

/// How many letters the error rate round a word counts as, against the word's own. Fewer make longer bursts.
const BURST_LETTERS: f32 = 8.0;
/// The error rate round a word is that of `NEAR_WORDS` on each side, with the page's as `PAGE_LETTERS` more.
const NEAR_WORDS: usize = 4;
const PAGE_LETTERS: f32 = 40.0;
/// A word with this many errors, and fewer letters right, may be a variant and says nothing of the error rate.
const UNLIKE_ERRORS: usize = 3;
/// Pseudocounts with which counts are interpolated with those of a coarser model.
const DILUTION: f32 = 5.0;

struct Word {
    pairs: Vec<Pair>,
    errors: usize,
}

impl Word {
    fn new(pairs: Vec<Pair>) -> Self {
        Self { errors: pairs.iter().filter(|pair| pair[0] != pair[1]).count(), pairs }
    }

    /// The letters of the transcript (side 0) or of the OCR (side 1).
    fn letters(&self, side: usize) -> impl Iterator<Item = char> {
        self.pairs.iter().map(move |pair| pair[side]).filter(|&letter| letter != NOTHING)
    }

    fn teaches(&self) -> bool {
        self.errors < UNLIKE_ERRORS || 2 * self.errors <= self.pairs.len()
    }
}

/// Each letter, and then the word's end, after the two before it.
fn trigrams(letters: impl Iterator<Item = char>) -> impl Iterator<Item = [char; 3]> {
    letters.chain([NOTHING]).scan([NOTHING; 3], |last, letter| {
        *last = [last[1], last[2], letter];
        Some(*last)
    })
}

/// How often a key occurs. `ANY` in a place of the key stands for every letter.
#[derive(Default)]
struct Counts(FxHashMap<u64, f32>);
const ANY: char = '\u{1}';
/// In a key, any letter but the right one.
const WRONG: char = '\u{2}';

impl Counts {
    fn key(letters: [char; 3]) -> u64 {
        letters.iter().fold(0, |key, &letter| key << 21 | u64::from(letter))
    }

    fn add(&mut self, letters: [char; 3], count: f32) {
        *self.0.entry(Self::key(letters)).or_default() += count;
    }

    fn get(&self, letters: [char; 3]) -> f32 {
        self.0.get(&Self::key(letters)).copied().unwrap_or(0.0)
    }

    /// The chance of `letter` after `a` and `b`, drawn towards `coarser`.
    fn chance(&self, [a, b, letter]: [char; 3], coarser: f32) -> f32 {
        (self.get([a, b, letter]) + DILUTION * coarser) / (self.get([a, b, ANY]) + DILUTION)
    }
}

/// The letters and words of the page's text.
struct Language {
    counts: Counts,
    words: FxHashSet<String>,
}

impl Language {
    /// Each word counts once: a variant is no likelier to be the page's commonest word than another.
    fn learn(words: &[Word]) -> Self {
        let words: FxHashSet<String> = words.iter().map(|word| word.letters(0).collect()).collect();
        let mut language = Self { counts: Counts::default(), words: FxHashSet::default() };
        words.iter().for_each(|word| language.count(word.chars(), 1.0));
        Self { words, ..language }
    }

    fn count(&mut self, letters: impl Iterator<Item = char>, count: f32) {
        for [a, b, c] in trigrams(letters) {
            for [a, b] in [[a, b], [ANY, b], [ANY, ANY]] {
                self.counts.add([a, b, c], count);
                self.counts.add([a, b, ANY], count);
            }
        }
    }

    /// The chance of a letter by itself.
    fn alone(&self, letter: char) -> f32 {
        /// The size of the alphabet that an unseen letter is taken to come from.
        const LETTERS: f32 = 30.0;
        self.counts.chance([ANY, ANY, letter], 1.0 / LETTERS)
    }

    fn chance(&self, [a, b, c]: [char; 3]) -> f32 {
        self.counts.chance([a, b, c], self.counts.chance([ANY, b, c], self.alone(c)))
    }
}

/// The errors of the page's recogniser.
struct Channel {
    confusions: Counts,
    /// How often each letter is written, and how often it is misread.
    letters: Counts,
    /// The errors for each letter, of the words that teach and of all words.
    error_rate: f32,
    any_errors: f32,
}

/// The errors and the letters of those words that teach.
fn tally<'a>(words: impl Iterator<Item = &'a Word>) -> (f32, f32) {
    let teaching = words.filter(|word| word.teaches());
    teaching.fold((0.0, 0.0), |sum, word| (sum.0 + word.errors as f32, sum.1 + word.pairs.len() as f32))
}

impl Channel {
    fn learn(words: &[Word]) -> Self {
        let (errors, letters) = tally(words.iter());
        let (any, all) =
            words.iter().fold((1, 2), |sum, word| (sum.0 + word.errors, sum.1 + word.pairs.len()));
        let mut channel = Self {
            confusions: Counts::default(),
            letters: Counts::default(),
            error_rate: (errors + 1.0) / (letters + 2.0),
            any_errors: any as f32 / all as f32,
        };
        words.iter().for_each(|word| channel.count(word, 1.0));
        channel
    }

    /// Variants are counted too: their letters pair at random, which blurs the confusions and adds none.
    fn count(&mut self, word: &Word, count: f32) {
        for &[written, read] in &word.pairs {
            self.letters.add([ANY, written, ANY], count);
            if written != read {
                self.letters.add([ANY, written, WRONG], count);
                for key in [[ANY, written, read], [ANY, written, ANY], [ANY, ANY, read], [ANY, ANY, ANY]] {
                    self.confusions.add(key, count);
                }
            }
        }
    }

    /// How much more often this letter is misread than the usual one.
    fn frailty(&self, written: char) -> f32 {
        if written == NOTHING {
            1.0
        } else {
            self.letters.chance([ANY, written, WRONG], self.any_errors) / self.any_errors
        }
    }

    /// The chance that an error at the pair's first letter gives the second, whose frequency is `usual`.
    fn chance(&self, [written, read]: Pair, usual: f32) -> f32 {
        self.confusions.chance([ANY, written, read], self.confusions.chance([ANY, ANY, read], usual))
    }
}

/// The terms of `word`, round which the OCR has the error rate `near`.
fn terms(word: &Word, near: f32, channel: &Channel, language: &Language) -> Variant {
    let (columns, mut errors) = (word.pairs.len() as f32, 0.0);
    let mut terms = Variant {
        base: 1.0,
        known_word: f32::from(language.words.contains(&word.letters(1).collect::<String>())),
        distance: word.errors as f32 / columns,
        unread: 1.0 - word.letters(1).count() as f32 / columns,
        right: (columns - word.errors as f32).ln_1p(),
        error_rate: channel.error_rate.ln(),
        ..Variant::default()
    };
    let mut as_another = trigrams(word.letters(1)).map(|trigram| language.chance(trigram));
    for (seen, &pair) in word.pairs.iter().enumerate() {
        let error = (errors + BURST_LETTERS * near) / (seen as f32 + BURST_LETTERS);
        let in_another = if pair[1] == NOTHING { None } else { as_another.next() };
        if pair[0] == pair[1] {
            terms.errors -= (1.0 - error).ln();
            terms.agreeing -= in_another.map_or(0.0, f32::ln);
        } else {
            let usual = language.alone(pair[1]);
            terms.errors -= error.ln();
            terms.confusions += (usual / channel.chance(pair, usual)).ln();
            terms.language += in_another.map_or(0.0, |chance| (chance / usual).ln());
            terms.frailty -= channel.frailty(pair[0]).ln();
            errors += 1.0;
        }
    }
    terms.language += as_another.next().map_or(0.0, |end| (end / language.alone(NOTHING)).ln());
    terms
}

/// The terms of each word that was read, and not as it is written.
fn weigh_words(words: &[Word]) -> Vec<Option<Variant>> {
    let differs = |word: &Word| {
        word.letters(1).next().is_some()
            && word.letters(0).next().is_some()
            && word.letters(0).ne(word.letters(1))
    };
    if !words.iter().any(differs) {
        return vec![None; words.len()];
    }
    let (mut channel, language) = (Channel::learn(words), Language::learn(words));
    let weigh = |(at, word): (usize, &Word)| {
        differs(word).then(|| {
            let (errors, letters) = tally(
                words[..at].iter().rev().take(NEAR_WORDS).chain(words[at + 1..].iter().take(NEAR_WORDS)),
            );
            let near = (errors + PAGE_LETTERS * channel.error_rate) / (letters + PAGE_LETTERS);
            channel.count(word, -1.0);
            let terms = terms(word, near, &channel, &language);
            channel.count(word, 1.0);
            terms
        })
    };
    words.iter().enumerate().map(weigh).collect()
}

/// Each piece of the line with its columns, and those of any other letters that the OCR read in the same word.
pub fn read_words(aligned: &LineAlignment) -> impl Iterator<Item = (usize, &[Column])> {
    let clings = |column: &&Column| {
        column.written.is_none()
            && column.read.is_some_and(|read| is_letter(read.folded) && !stands_alone(read.folded))
    };
    aligned.chunks.iter().filter_map(move |chunk| {
        let (own, columns) = (&chunk.columns, &aligned.columns);
        let head = columns[..own.start].iter().rev().take_while(clings).count();
        let tail = columns[own.end..].iter().take_while(clings).count();
        Some((chunk.piece?, &columns[own.start - head..own.end + tail]))
    })
}

/// For each piece, the terms of its whole word. `order` lists the pieces in the order of the text.
pub fn weigh(pieces: &[Piece], order: &[usize], columns: &[&[Column]]) -> Vec<Option<Variant>> {
    let unit = |at: usize| (pieces[at].transcript, pieces[at].occurrence, pieces[at].unit.start);
    let units = || order.chunk_by(|&a, &b| unit(a) == unit(b));
    let pair = |column: &Column| {
        let letters = [column.written.map(|written| written.symbol), column.read]
            .map(|symbol| symbol.map(|symbol| symbol.folded).filter(|&c| is_letter(c)).unwrap_or(NOTHING));
        (letters != [NOTHING; 2] && !column.omitted && column.forced.is_none()).then_some(letters)
    };
    let word = |unit: &[usize]| Word::new(unit.iter().flat_map(|&at| columns[at]).filter_map(pair).collect());
    let mut weighed = vec![None; pieces.len()];
    for (unit, terms) in units().zip(weigh_words(&units().map(word).collect::<Vec<_>>())) {
        unit.iter().for_each(|&at| weighed[at] = terms);
    }
    weighed
}

#[cfg(test)]
mod tests {
    use super::super::weights::WEIGHTS;
    use super::*;

    const TEXT: &str = "in principio creavit deus caelum et terram terra autem erat inanis et vacua et tenebrae \
        erant super faciem abyssi et spiritus dei ferebatur super aquas dixitque deus fiat lux et facta est lux";

    /// The letters are paired in order, and `_` is no letter.
    fn word(written: &str, read: &str) -> Word {
        let pairs = written.chars().zip(read.chars());
        Word::new(pairs.map(|(a, b)| [a, b].map(|c| if c == '_' { NOTHING } else { c })).collect())
    }

    /// The terms of a last word, on a page that `misread` has read.
    fn weighed(misread: fn(&str) -> String, written: &str, read: &str) -> Option<Variant> {
        let mut words: Vec<Word> = TEXT.split(' ').map(|own| word(own, &misread(own))).collect();
        words.push(word(written, read));
        weigh_words(&words).pop().flatten()
    }

    fn ratio(misread: fn(&str) -> String, written: &str, read: &str) -> f32 {
        weighed(misread, written, read).unwrap().dot(&WEIGHTS.variant)
    }

    #[test]
    fn a_word_that_was_read_rightly_or_not_at_all_has_no_terms() {
        for (written, read) in [("lumen", "lumen"), ("lumen", "_____"), ("lu_men", "lum_en")] {
            assert!(weighed(str::to_owned, written, read).is_none());
        }
    }

    #[test]
    fn an_unlike_word_is_another_and_one_wrong_letter_is_not() {
        assert!(ratio(str::to_owned, "mundum", "terram") > 5.0);
        assert!(ratio(str::to_owned, "firmamentum", "firmamcntum") < 0.0);
    }

    #[test]
    fn the_confusions_of_the_page_count_as_misreadings() {
        let confused = |word: &str| word.replace('e', "c").replace('t', "l");
        assert!(ratio(confused, "tete", "lclc") + 2.0 < ratio(confused, "mumu", "papa"));
        assert!(ratio(confused, "tete", "lclc") + 2.0 < ratio(str::to_owned, "tete", "lclc"));
    }

    #[test]
    fn a_word_does_not_vouch_for_its_own_confusions() {
        assert!(weighed(str::to_owned, "mmmm", "zzzz").unwrap().confusions.abs() < 1e-3);
    }

    #[test]
    fn a_reading_in_the_language_counts_for_more_than_noise() {
        let language = |read| weighed(str::to_owned, "koldo", read).unwrap().language;
        assert!(language("super") > 0.0 && language("rpsue") < 0.0);
    }
}
