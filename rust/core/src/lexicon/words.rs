//! The chance of a word after another: interpolated Kneser-Ney bigrams, down to the letters of unknown words.

use rustc_hash::FxHashMap;

use super::letters::{DISCOUNT, LetterModel};
use super::terms::{self, CASES, SHAPES, WordShape};

/// Six letters of context tell most words apart, so the guide works as a prefix tree with a way out.
const GUIDE_ORDER: usize = 7;
/// Unknown words are by definition not the known ones, and want a shorter memory.
const SPELLING_ORDER: usize = 5;
/// Pseudocounts with which a term's own counts of case and sequel are smoothed by those of all terms.
const PRIOR_OCCURRENCES: f32 = 2.0;

/// How often tokens occur: at all, after one another, and at the end of a line.
#[derive(Default)]
pub struct Counts {
    pub tokens: Vec<(String, u32)>,
    pub pairs: Vec<(String, String, u32)>,
    pub line_ends: Vec<(String, u32)>,
}

/// A word or a mark, looked up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Term {
    number: u32,
    shape: WordShape,
    /// The term's unigram cost.
    cost: f32,
}

/// The entry that all unknown terms share. It has no counts.
const UNKNOWN: u32 = 0;

impl Term {
    /// No context.
    pub const NONE: Self = Self { number: UNKNOWN, shape: WordShape::Uncased, cost: 0.0 };

    pub fn is_known(self) -> bool {
        self.number != UNKNOWN
    }

    pub fn is_mark(self) -> bool {
        self.shape.is_mark()
    }
}

/// What may follow a term.
#[derive(Clone, Copy)]
enum Sequel {
    Term,
    Space,
    LineEnd,
}

#[derive(Clone, Default)]
struct Entry {
    cost: f32,
    predecessor_kinds: f32,
    follower_count: f32,
    follower_kinds: f32,
    cases: [f32; CASES],
    sequels: [f32; 3],
}

pub struct Lexicon {
    /// A letter model of whole tokens, with capitals and punctuation. It steers searches inside a token.
    pub(crate) guide: LetterModel,
    spelling: LetterModel,
    numbers: FxHashMap<String, u32>,
    entries: Vec<Entry>,
    bigrams: FxHashMap<(u32, u32), f32>,
    unknown_cost: f32,
    cases: [f32; CASES],
    cases_after: [[f32; CASES]; SHAPES],
    sequels: [f32; 3],
}

fn shares<const N: usize>(counts: [f32; N]) -> [f32; N] {
    let total: f32 = counts.iter().sum();
    counts.map(|count| count / total)
}

/// The cost of either of two events: -ln(e^-a + e^-b).
fn either(a: f32, b: f32) -> f32 {
    a.min(b) - (-(a - b).abs()).exp().ln_1p()
}

impl Lexicon {
    pub fn new(counts: &Counts) -> Self {
        // The root keeps the commonest tokens from drowning the others.
        let weighted = counts.tokens.iter();
        let weighted = weighted.map(|(token, count)| (&token[..], (*count.max(&1) as f32).sqrt()));
        let mut lexicon = Self {
            guide: LetterModel::new(weighted, GUIDE_ORDER),
            spelling: LetterModel::new(std::iter::empty(), SPELLING_ORDER),
            numbers: FxHashMap::default(),
            entries: vec![Entry::default()],
            bigrams: FxHashMap::default(),
            unknown_cost: 0.0,
            cases: [1.0; CASES],
            cases_after: [[0.0; CASES]; SHAPES],
            sequels: [1.0; 3],
        };
        lexicon.count(counts);
        lexicon.smooth();
        lexicon
    }

    fn count(&mut self, counts: &Counts) {
        let mut ends = FxHashMap::default();
        for (token, count) in &counts.tokens {
            let count = *count as f32;
            let terms: Vec<Term> = (terms::split(token).enumerate())
                .map(|(index, text)| self.count_term(text, index == 0, count))
                .collect();
            for pair in terms.windows(2) {
                self.count_pair(pair[0], pair[1], count);
                self.count_sequel(pair[0], Sequel::Term, count);
            }
            if let Some((&first, &last)) = terms.first().zip(terms.last()) {
                self.count_sequel(last, Sequel::Space, count);
                ends.insert(&token[..], (first, last));
            }
        }
        for (before, after, count) in &counts.pairs {
            if let Some((before, after)) = ends.get(&before[..]).zip(ends.get(&after[..])) {
                self.count_pair(before.1, after.0, *count as f32);
            }
        }
        for (token, count) in &counts.line_ends {
            if let Some(&(_, last)) = ends.get(&token[..]) {
                self.count_sequel(last, Sequel::LineEnd, *count as f32);
                self.count_sequel(last, Sequel::Space, -(*count as f32));
            }
        }
    }

    fn count_term(&mut self, text: &str, starts_token: bool, count: f32) -> Term {
        let shape = WordShape::of(text);
        let key = terms::key(text, shape, starts_token);
        let number = *self.numbers.entry(key).or_insert_with(|| {
            self.entries.push(Entry::default());
            self.entries.len() as u32 - 1
        });
        if let Some(own) = self.entries[number as usize].cases.get_mut(shape as usize) {
            *own += count;
            self.cases[shape as usize] += count;
        }
        Term { number, shape, cost: 0.0 }
    }

    fn count_pair(&mut self, before: Term, after: Term, count: f32) {
        *self.bigrams.entry((before.number, after.number)).or_default() += count;
        if let Some(seen) = self.cases_after[before.shape as usize].get_mut(after.shape as usize) {
            *seen += count;
        }
    }

    fn count_sequel(&mut self, term: Term, sequel: Sequel, count: f32) {
        let own = &mut self.entries[term.number as usize].sequels[sequel as usize];
        let count = count.max(-*own);
        *own += count;
        self.sequels[sequel as usize] += count;
    }

    fn smooth(&mut self) {
        self.bigrams.retain(|_, count| *count > 0.0);
        for (&(before, after), count) in &self.bigrams {
            self.entries[before as usize].follower_count += count;
            self.entries[before as usize].follower_kinds += 1.0;
            self.entries[after as usize].predecessor_kinds += 1.0;
        }
        let words = self.numbers.keys().map(|key| (key.trim_start(), 1.0));
        self.spelling = LetterModel::new(words, SPELLING_ORDER);
        let weight = |entry: &Entry| entry.predecessor_kinds.max(1.0);
        let total: f32 = self.entries.iter().map(weight).sum();
        self.unknown_cost = -(DISCOUNT * self.entries.len() as f32 / total).ln();
        for (key, &number) in &self.numbers {
            let entry = &mut self.entries[number as usize];
            let own = -((weight(entry) - DISCOUNT) / total).ln();
            entry.cost = either(own, self.unknown_cost + self.spelling.cost(key.trim_start()));
        }
        (self.cases, self.sequels) = (shares(self.cases), shares(self.sequels));
        // From here on: how much likelier than usual each case is after a shape.
        for seen in &mut self.cases_after {
            let total = seen.iter().sum::<f32>() + PRIOR_OCCURRENCES;
            for (count, usual) in seen.iter_mut().zip(self.cases) {
                *count = (*count / usual + PRIOR_OCCURRENCES) / total;
            }
        }
    }

    /// The terms of a token.
    pub fn look_up<'a>(&'a self, token: &'a str) -> impl Iterator<Item = Term> + 'a {
        terms::split(token).enumerate().map(|(index, text)| {
            let shape = WordShape::of(text);
            let key = terms::key(text, shape, index == 0);
            let number = self.numbers.get(&key).copied().unwrap_or(UNKNOWN);
            let mut cost = match number {
                UNKNOWN => self.unknown_cost + self.spelling.cost(key.trim_start()),
                _ => self.entries[number as usize].cost,
            };
            if shape == WordShape::Mixed {
                // One bit for each letter says which are the capitals.
                cost += std::f32::consts::LN_2 * text.chars().count() as f32;
            }
            Term { number, shape, cost }
        })
    }

    /// The cost of `term` after `before`.
    pub fn cost_after(&self, before: Term, term: Term) -> f32 {
        let context = &self.entries[before.number as usize];
        let mut cost = term.cost;
        if context.follower_count > 0.0 {
            cost -= (DISCOUNT * context.follower_kinds / context.follower_count).ln();
            if let Some(count) = self.bigrams.get(&(before.number, term.number)) {
                cost = either(cost, -((count - DISCOUNT) / context.follower_count).ln());
            }
        }
        cost + self.case_cost(before.shape, term)
    }

    fn case_cost(&self, before: WordShape, term: Term) -> f32 {
        if term.shape as usize >= CASES {
            return 0.0;
        }
        let own = &self.entries[term.number as usize].cases;
        let weights: [f32; CASES] = std::array::from_fn(|case| {
            (own[case] + PRIOR_OCCURRENCES * self.cases[case]) * self.cases_after[before as usize][case]
        });
        -shares(weights)[term.shape as usize].ln()
    }

    fn sequel_cost(&self, term: Term, sequel: Sequel) -> f32 {
        let own = &self.entries[term.number as usize].sequels;
        let count = own[sequel as usize] + PRIOR_OCCURRENCES * self.sequels[sequel as usize];
        match sequel {
            // What follows a word says by itself whether a space stands between.
            _ if !term.is_mark() && !matches!(sequel, Sequel::LineEnd) => 0.0,
            _ if !term.is_mark() => -self.sequels[sequel as usize].ln(),
            _ => -(count / (own.iter().sum::<f32>() + PRIOR_OCCURRENCES)).ln(),
        }
    }

    /// The cost of a space or a line's end after the last term of a token.
    pub fn end_cost(&self, last: Term, ends_line: bool) -> f32 {
        self.sequel_cost(last, if ends_line { Sequel::LineEnd } else { Sequel::Space })
    }

    /// Looks up one or more tokens with single spaces between them.
    pub fn phrase(&self, text: &str) -> Option<Phrase> {
        let mut phrase: Option<Phrase> = None;
        for token in text.split(' ') {
            if token.is_empty() {
                return None;
            }
            for (index, term) in self.look_up(token).enumerate() {
                let known = term.is_known() || term.is_mark();
                phrase = Some(match phrase {
                    None => Phrase { first: term, last: term, cost: 0.0, known },
                    Some(so_far) => {
                        let sequel = if index == 0 { Sequel::Space } else { Sequel::Term };
                        let cost = self.sequel_cost(so_far.last, sequel) + self.cost_after(so_far.last, term);
                        Phrase {
                            first: so_far.first,
                            last: term,
                            cost: so_far.cost + cost,
                            known: so_far.known && known,
                        }
                    }
                });
            }
        }
        phrase
    }
}

/// Some text, reduced to what its cost in any context depends on.
#[derive(Clone, Copy, Debug)]
pub struct Phrase {
    pub first: Term,
    pub last: Term,
    /// The cost of all terms but the first.
    pub cost: f32,
    /// Whether the lexicon has all the phrase's words.
    pub known: bool,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn context_decides_and_chances_do_not_exceed_one() {
        let words = ["red", "wine", "white", "house"];
        let lexicon = Lexicon::new(&Counts {
            tokens: words.map(|word| (word.into(), 5)).into(),
            pairs: vec![("red".into(), "wine".into(), 5), ("white".into(), "house".into(), 5)],
            line_ends: Vec::new(),
        });
        let term = |word| lexicon.look_up(word).next().unwrap();
        let cost = |before, word| lexicon.cost_after(term(before), term(word));
        assert!(cost("red", "wine") < cost("red", "house"));
        assert!(cost("red", "house") < cost("red", "mouse"));
        assert!(cost("red", "mouse").is_finite());
        let sum: f32 = words.iter().map(|word| (-cost("red", word)).exp()).sum();
        assert!((0.7..1.0).contains(&sum), "{sum}");
    }
}
