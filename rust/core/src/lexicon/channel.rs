//! The noisy channel: how a recogniser turns true text into its reading, and the search back.

use rustc_hash::FxHashMap;

use super::letters::{DISCOUNT, EDGE, LetterModel, State};

/// Pseudocounts of right readings for every fragment: `PRIOR_READINGS`, plus 1 for every
/// `CHARACTERS_PER_PRIOR_READING` characters of truth. What is rare in a large sample is mostly dirt and
/// accident.
const PRIOR_READINGS: f32 = 3.0;
const CHARACTERS_PER_PRIOR_READING: f32 = 5000.0;
/// Confusions rarer than one in 3,000 spoil more words than they mend.
const MOST_RULE_COST: f32 = 8.0;
/// The number of occurrences at which a token's own readings weigh as much as those of its letters.
const PRIOR_TOKEN_READINGS: f32 = 4.0;
/// The search keeps `BEAM_WIDTH` spellings at each letter, and none that costs `BEAM_COST` more than the
/// best. Three times the width finds hardly more.
const BEAM_WIDTH: usize = 4;
const BEAM_COST: f32 = 6.0;

/// A true fragment that may lie behind a fragment of OCR.
struct Confusion {
    truth: Vec<char>,
    cost: f32,
}

/// How one true token was read.
#[derive(Default)]
struct TokenReadings {
    total: f32,
    counts: Vec<(String, f32)>,
}

pub struct Channel {
    /// The confusions by OCR fragment, cheapest first.
    rules: FxHashMap<Vec<char>, Vec<Confusion>>,
    longest: usize,
    /// The cost of reading a character rightly.
    right: FxHashMap<char, f32>,
    readings: FxHashMap<String, TokenReadings>,
    /// The true tokens that were seen behind a misread one.
    origins: FxHashMap<String, Vec<String>>,
}

/// The beginning of a spelling. Its text is the chain of fragments back from `link`.
#[derive(Clone, Copy)]
struct Prefix {
    cost: f32,
    channel_cost: f32,
    state: State,
    hash: u64,
    link: u32,
}

/// Tells texts apart without building them. Multiplies by the golden ratio, as Fibonacci hashing does.
pub fn extend_hash(hash: u64, symbol: u32) -> u64 {
    (hash.rotate_left(5) ^ u64::from(symbol)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

fn prune(prefixes: &mut Vec<Prefix>) {
    prefixes.sort_unstable_by(|a, b| a.cost.total_cmp(&b.cost));
    let limit = prefixes.first().map_or(0.0, |best| best.cost + BEAM_COST);
    let mut kept = 0;
    for index in 0..prefixes.len() {
        let prefix = prefixes[index];
        if kept == BEAM_WIDTH || prefix.cost > limit {
            break;
        }
        if prefixes[..kept].iter().all(|other| other.hash != prefix.hash) {
            prefixes[kept] = prefix;
            kept += 1;
        }
    }
    prefixes.truncate(kept);
}

impl Channel {
    /// `fragments` are (truth, OCR, how often so read, how often the truth occurred), and include
    /// single characters that were read rightly. `tokens` are (truth, OCR, how often so read).
    pub fn new(fragments: &[(String, String, u32, u32)], tokens: &[(String, String, u32)]) -> Self {
        let mut rules = FxHashMap::<Vec<char>, Vec<Confusion>>::default();
        let mut right = FxHashMap::default();
        let characters = fragments.iter().filter(|one| one.0 == one.1);
        let characters: f32 = characters.map(|one| one.3 as f32).sum();
        let prior = PRIOR_READINGS + characters / CHARACTERS_PER_PRIOR_READING;
        for (truth, ocr, count, total) in fragments {
            let (count, total) = (*count as f32, *total.max(count) as f32 + prior);
            let [truth, ocr] = [truth, ocr].map(|text| text.chars().collect::<Vec<_>>());
            if truth == ocr && ocr.len() == 1 {
                right.insert(ocr[0], -((count + prior) / total).ln());
            } else if count > 0.0 && !ocr.is_empty() {
                let cost = -((count - DISCOUNT) / total).ln();
                if cost < MOST_RULE_COST {
                    rules.entry(ocr).or_default().push(Confusion { truth, cost });
                }
            }
        }
        for alternatives in rules.values_mut() {
            alternatives.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        }
        let mut readings = FxHashMap::<String, TokenReadings>::default();
        let mut origins = FxHashMap::<String, Vec<String>>::default();
        for (truth, ocr, count) in tokens.iter().filter(|token| token.2 > 0) {
            let own = readings.entry(truth.clone()).or_default();
            own.total += *count as f32;
            own.counts.push((ocr.clone(), *count as f32));
            if truth != ocr {
                origins.entry(ocr.clone()).or_default().push(truth.clone());
            }
        }
        Self {
            longest: rules.keys().map(Vec::len).max().unwrap_or(0).max(1),
            rules,
            right,
            readings,
            origins,
        }
    }

    fn right_cost(&self, character: char) -> f32 {
        self.right.get(&character).copied().unwrap_or(0.0)
    }

    /// The texts that may have been read as `ocr`, starting with `ocr` itself, each with the cost of being
    /// read so.
    pub fn sources(&self, ocr: &str, guide: &LetterModel) -> Vec<(String, f32)> {
        let unchanged = ocr.chars().map(|c| self.right_cost(c)).sum();
        let mut sources = vec![(ocr.to_owned(), unchanged)];
        let remembered = self.origins.get(ocr).into_iter().flatten();
        let remembered = remembered.map(|truth| (truth.clone(), f32::INFINITY));
        for source in self.search(ocr, guide).into_iter().chain(remembered) {
            if sources.iter().all(|other| other.0 != source.0) {
                sources.push(source);
            }
        }
        for (truth, cost) in &mut sources {
            if let Some(TokenReadings { total, counts }) = self.readings.get(truth) {
                let seen = counts.iter().find(|reading| reading.0 == ocr);
                let own = seen.map_or(0.0, |reading| reading.1 - DISCOUNT);
                let spare = PRIOR_TOKEN_READINGS + DISCOUNT * counts.len() as f32;
                *cost = -((own + spare * (-*cost).exp()) / (total + PRIOR_TOKEN_READINGS)).ln();
            }
        }
        sources
    }

    /// A beam search along `ocr`, undoing any number of confusions while the guide judges the spelling.
    fn search(&self, ocr: &str, guide: &LetterModel) -> Vec<(String, f32)> {
        let ocr: Vec<char> = ocr.chars().collect();
        let mut links: Vec<(u32, &[char])> = vec![(0, &[])];
        let mut stacks =
            vec![vec![Prefix { cost: 0.0, channel_cost: 0.0, state: guide.start(), hash: 1, link: 0 }]];
        for end in 1..=ocr.len() {
            let (mut limit, mut stack) = (f32::INFINITY, Vec::new());
            let edge = (end == ocr.len()).then_some(EDGE);
            // Short fragments first: they set a limit that spares most of the long ones.
            for start in (end.saturating_sub(self.longest)..end).rev() {
                let fragment = &ocr[start..end];
                let right = (end == start + 1).then(|| (fragment, self.right_cost(ocr[start])));
                let rules = self.rules.get(fragment).map_or(&[][..], Vec::as_slice);
                for prefix in &stacks[start] {
                    let rules = rules.iter().map(|rule| (&rule.truth[..], rule.cost));
                    for (truth, channel_cost) in right.into_iter().chain(rules) {
                        if prefix.cost + channel_cost > limit {
                            break;
                        }
                        let (spelling, state) = guide.read(prefix.state, truth.iter().copied().chain(edge));
                        let cost = prefix.cost + channel_cost + spelling;
                        if cost <= limit {
                            limit = limit.min(cost + BEAM_COST);
                            stack.push(Prefix {
                                cost,
                                channel_cost: prefix.channel_cost + channel_cost,
                                state,
                                hash: (truth.iter())
                                    .fold(prefix.hash, |hash, &c| extend_hash(hash, c.into())),
                                link: links.len() as u32,
                            });
                            links.push((prefix.link, truth));
                        }
                    }
                }
            }
            prune(&mut stack);
            stacks.push(stack);
        }
        let spelled = |prefix: &Prefix| {
            let earlier = |&link: &u32| (link != 0).then(|| links[link as usize].0);
            let chain: Vec<u32> = std::iter::successors(Some(prefix.link), earlier).collect();
            let text = chain.iter().rev().flat_map(|&link| links[link as usize].1);
            (text.collect(), prefix.channel_cost)
        };
        stacks[ocr.len()].iter().map(spelled).collect()
    }
}
