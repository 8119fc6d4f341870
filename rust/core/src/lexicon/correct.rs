//! Finds the likeliest true text behind OCR: candidates for each token, then the Viterbi path through them.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::channel::Channel;
use super::suspicion::{LONGEST_TOKEN, Suspicion, is_garbage, is_number};
use super::words::{Lexicon, Phrase, Term};
use crate::text::units::words;

/// Candidates that cost `CANDIDATE_COST` more than the best are dropped: context seldom makes up for so much.
const CANDIDATE_COST: f32 = 9.0;
/// The size of the cache, about 100 MB. The commonest tokens are soon back after the cache is emptied.
const CACHED_TOKENS: usize = 300_000;

/// A suspect token, or two that belong together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// In code points of the text.
    pub range: Range<usize>,
    pub suspicion: Suspicion,
    /// None if no other text is likely enough.
    pub correction: Option<String>,
}

struct Candidate {
    /// None for the OCR's text as it stands.
    text: Option<String>,
    phrase: Phrase,
    /// The part of the candidate's cost that does not depend on context.
    cost: f32,
}

struct Candidates {
    suspicion: Suspicion,
    /// The cheapest without context comes first.
    all: Vec<Candidate>,
}

/// The end of the best path through one candidate.
struct TrellisCell<'a> {
    cost: f32,
    last: Term,
    /// The token at which the candidate begins, and the index of the previous cell there.
    from: (usize, usize),
    choice: Option<(&'a Candidate, Suspicion)>,
}

pub struct Corrector {
    lexicon: Lexicon,
    channel: Channel,
    cache: Mutex<FxHashMap<String, Arc<Candidates>>>,
}

/// Nothing in a text says which number is meant, so one is never made into another.
fn changes_number(ocr: &str, text: &str) -> bool {
    is_number(ocr) && is_number(text) && !ocr.matches(char::is_numeric).eq(text.matches(char::is_numeric))
}

impl Corrector {
    pub fn new(lexicon: Lexicon, channel: Channel) -> Self {
        Self { lexicon, channel, cache: Mutex::default() }
    }

    fn search(&self, ocr: &str) -> Candidates {
        let sources = match ocr.chars().count() > LONGEST_TOKEN {
            true => vec![(ocr.to_owned(), 0.0)],
            false => self.channel.sources(ocr, &self.lexicon.guide),
        };
        let candidate = |(text, cost): (String, f32)| {
            let phrase = self.lexicon.phrase(&text)?;
            Some(Candidate { text: (text != ocr).then_some(text), phrase, cost: cost + phrase.cost })
        };
        let allowed = sources.into_iter().filter(|source| !changes_number(ocr, &source.0));
        let mut all: Vec<Candidate> = allowed.filter_map(candidate).collect();
        let suspicion = match all[0].phrase.known || is_number(ocr) {
            true => Suspicion::Context,
            false if is_garbage(ocr) => Suspicion::Garbage,
            false => Suspicion::Unknown,
        };
        let alone = |one: &Candidate| one.cost + self.lexicon.cost_after(Term::NONE, one.phrase.first);
        all.sort_by(|a, b| alone(a).total_cmp(&alone(b)));
        let limit = alone(&all[0]) + CANDIDATE_COST;
        all.retain(|one| one.text.is_none() || alone(one) <= limit);
        Candidates { suspicion, all }
    }

    fn candidates(&self, ocr: String) -> Arc<Candidates> {
        let cache = || self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(found) = cache().get(&ocr) {
            return found.clone();
        }
        let found = Arc::new(self.search(&ocr));
        let mut cache = cache();
        if cache.len() >= CACHED_TOKENS {
            cache.clear();
        }
        cache.insert(ocr, found.clone());
        found
    }

    /// The suspect tokens of `text`. One is changed only where that is `odds` times as likely as keeping it.
    pub fn correct(&self, text: &[char], odds: f32) -> Vec<Finding> {
        let tokens = words(text, 0..text.len());
        let of = |range: Range<usize>| self.candidates(text[range].iter().collect());
        let single: Vec<_> = tokens.iter().cloned().map(of).collect();
        // A false space leaves a stump that nothing known explains.
        let joined = |second: usize| {
            let first = second.checked_sub(1)?;
            let stump = |one: &Arc<Candidates>| !one.all[0].phrase.known;
            let spaced = text[tokens[first].end..tokens[second].start] == [' '];
            (spaced && single[first..=second].iter().any(stump))
                .then(|| of(tokens[first].start..tokens[second].end))
        };
        let double: Vec<_> = (0..tokens.len()).map(joined).collect();

        let mut steps = vec![vec![TrellisCell { cost: 0.0, last: Term::NONE, from: (0, 0), choice: None }]];
        for (index, token) in tokens.iter().enumerate() {
            let gap = &text[token.end..tokens.get(index + 1).map_or(token.end, |next| next.start)];
            let ends_line = gap.contains(&'\n') || index + 1 == tokens.len();
            let pair = double[index].iter().map(|found| (index - 1, found));
            let mut here = Vec::new();
            for (start, found) in [(index, &single[index])].into_iter().chain(pair) {
                // Garbage has less to lose than a word.
                let caution = odds.ln() * if found.suspicion == Suspicion::Garbage { 0.5 } else { 1.0 };
                for candidate in &found.all {
                    if start < index && candidate.text.as_ref().is_none_or(|text| text.contains(' ')) {
                        continue;
                    }
                    let Phrase { first, last, .. } = candidate.phrase;
                    let (cost, before) =
                        cheapest(&steps[start], |step| self.lexicon.cost_after(step.last, first));
                    let change = if candidate.text.is_some() { caution } else { 0.0 };
                    here.push(TrellisCell {
                        cost: cost + candidate.cost + change + self.lexicon.end_cost(last, ends_line),
                        last,
                        from: (start, before),
                        choice: Some((candidate, found.suspicion)),
                    });
                }
            }
            // Sums over a whole book would outgrow the precision of f32.
            let floor = cheapest(&here, |_| 0.0).0;
            (here.iter_mut().chain(&mut steps[index])).for_each(|step| step.cost -= floor);
            steps.push(here);
        }
        findings(&tokens, &steps)
    }
}

fn cheapest(steps: &[TrellisCell], more: impl Fn(&TrellisCell) -> f32) -> (f32, usize) {
    let costs = steps.iter().map(|step| step.cost + more(step)).zip(0..);
    costs.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
}

fn findings(tokens: &[Range<usize>], steps: &[Vec<TrellisCell>]) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut end = tokens.len();
    let mut step = &steps[end][cheapest(&steps[end], |_| 0.0).1];
    while let Some((candidate, suspicion)) = step.choice {
        let (start, before) = step.from;
        if candidate.text.is_some() || suspicion != Suspicion::Context {
            findings.push(Finding {
                range: tokens[start].start..tokens[end - 1].end,
                suspicion,
                correction: candidate.text.clone(),
            });
        }
        (end, step) = (start, &steps[start][before]);
    }
    findings.reverse();
    findings
}
