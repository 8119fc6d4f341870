//! Word beam search: the text that a CTC network's output and a lexicon together make likeliest.
//!
//! The decoder is the usual CTC prefix beam search, which sums over all paths that spell a prefix. Inside a
//! token the lexicon's letter model steers; at the token's end the cost of its words in their context takes
//! the place of that estimate. An unknown word is dear but never impossible, and a label that the network
//! rules out is never tried, so what the network is sure of stands.

use rustc_hash::FxHashMap;

use crate::lexicon::{Lexicon, State, Term, extend_hash};
use crate::text::letters::is_hyphen;

/// The least probability at which a label is tried at a frame.
const LEAST_CHANCE: f32 = 1e-4;
/// A label with probability `SURE` or more is the only one tried at its frame.
const SURE: f32 = 0.995;
/// The cost of the hyphen of a word broken at the line's end, which a lexicon need not know. About one line
/// in twelve has such a hyphen.
const HYPHEN_COST: f32 = 2.5;
/// Prefixes that cost `BEAM_COST` more than the best are dropped, however wide the beam.
const BEAM_COST: f32 = 12.0;
/// The insertion bonus: what a character costs in usual text. Without the bonus, the lexicon would favour
/// short texts.
const CHARACTER_COST: f32 = 2.0;
const BLANK: u32 = 0;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The weight of the lexicon's costs, where the network's have weight 1.
    pub weight: f32,
    pub beam_width: usize,
}

/// A label with its first and last frame and its highest chance in them.
pub type Emission = (u32, usize, usize, f32);

pub struct Decoder {
    lexicon: Lexicon,
    /// The text of each label. The first is the blank.
    labels: Vec<String>,
    settings: Settings,
}

/// What the lexicon makes of a prefix.
#[derive(Clone, Copy)]
struct Language {
    /// The cost of the finished tokens, minus the insertion bonuses.
    cost: f32,
    /// The letter model's cost of the unfinished token.
    estimate: f32,
    state: State,
    before: Term,
    token_labels: usize,
}

/// A label, the frame at which it was emitted, and the link before it.
#[derive(Clone, Copy)]
struct Link {
    label: u32,
    frame: usize,
    before: usize,
}

#[derive(Clone, Copy)]
struct Prefix {
    hash: u64,
    /// The probability of the prefix's paths that end in a blank, and of its other paths. Rescaled at each
    /// frame.
    blank: f32,
    other: f32,
    last: Link,
    /// The index of `last` in the links, once stored.
    link: Option<usize>,
    language: Language,
}

fn chain(links: &[Link], last: Link) -> impl Iterator<Item = Link> {
    std::iter::successors(Some(last), |link| Some(links[link.before])).take_while(|link| link.label != BLANK)
}

impl Decoder {
    pub fn new(lexicon: Lexicon, labels: Vec<String>, settings: Settings) -> Self {
        Self { lexicon, labels, settings }
    }

    pub fn label_count(&self) -> usize {
        self.labels.len()
    }

    fn close_token(&self, prefix: &Prefix, links: &[Link], ends_line: bool) -> Language {
        let mut language = prefix.language;
        let token: Vec<Link> = chain(links, prefix.last).take(language.token_labels).collect();
        let text: String = token.iter().rev().map(|link| &self.labels[link.label as usize][..]).collect();
        let guide = &self.lexicon.guide;
        if let Some(head) = text.strip_suffix(is_hyphen).filter(|_| ends_line) {
            language.cost += guide.read(guide.start(), head.chars()).0 + HYPHEN_COST;
        } else if let Some(phrase) = self.lexicon.phrase(&text) {
            language.cost += self.lexicon.cost_after(language.before, phrase.first) + phrase.cost;
            language.before = phrase.last;
        } else {
            // A space that parts nothing earns nothing.
            language.cost += CHARACTER_COST;
        }
        (language.estimate, language.token_labels) = (0.0, 0);
        language.state = guide.start();
        language
    }

    fn extend(&self, prefix: &Prefix, label: u32, links: &[Link]) -> Language {
        let text = &self.labels[label as usize];
        let mut language = prefix.language;
        if text == " " {
            language = self.close_token(prefix, links, false);
        } else {
            let (cost, state) = self.lexicon.guide.read(language.state, text.chars());
            let cost = if text.ends_with(is_hyphen) { cost.min(HYPHEN_COST) } else { cost };
            (language.estimate, language.state) = (language.estimate + cost, state);
            language.token_labels += 1;
        }
        language.cost -= CHARACTER_COST * text.chars().count() as f32;
        language
    }

    fn cost(&self, prefix: &Prefix) -> f32 {
        let Language { cost, estimate, .. } = prefix.language;
        self.settings.weight * (cost + estimate) - (prefix.blank + prefix.other).ln()
    }

    /// The prefixes after one more frame, in which `likely` labels have the given chances.
    fn advance(&self, beam: &[Prefix], frame: usize, likely: &[(u32, f32)], links: &[Link]) -> Vec<Prefix> {
        let chance = |label| likely.iter().find(|one| one.0 == label).map_or(0.0, |one| one.1);
        let stay = |prefix: &Prefix| Prefix {
            blank: (prefix.blank + prefix.other) * chance(BLANK),
            other: prefix.other * chance(prefix.last.label),
            ..*prefix
        };
        let mut next: Vec<Prefix> = beam.iter().map(stay).collect();
        let places: FxHashMap<u64, usize> = beam.iter().map(|prefix| prefix.hash).zip(0..).collect();
        for prefix in beam {
            for &(label, chance) in likely.iter().filter(|one| one.0 != BLANK) {
                // The same label twice needs a blank between.
                let other =
                    chance * (prefix.blank + if label == prefix.last.label { 0.0 } else { prefix.other });
                let hash = extend_hash(prefix.hash, label);
                let last = Link { label, frame, before: prefix.link.unwrap_or(0) };
                if let Some(&place) = places.get(&hash) {
                    let same = &mut next[place];
                    // The glyph stands where most of its chance comes from.
                    if other > same.blank + same.other {
                        (same.last, same.link) = (last, None);
                    }
                    same.other += other;
                } else if other > 0.0 {
                    next.push(Prefix {
                        hash,
                        blank: 0.0,
                        other,
                        last,
                        link: None,
                        language: self.extend(prefix, label, links),
                    });
                }
            }
        }
        next
    }

    fn prune(&self, prefixes: &[Prefix], links: &mut Vec<Link>) -> Vec<Prefix> {
        let mut ranked: Vec<(f32, &Prefix)> = prefixes.iter().map(|one| (self.cost(one), one)).collect();
        ranked.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let (least, scale) = (ranked[0].0, ranked[0].1.blank + ranked[0].1.other);
        ranked.truncate(self.settings.beam_width.max(1));
        ranked.retain(|one| one.0 <= least + BEAM_COST);
        let keep = |(_, prefix): (f32, &Prefix)| Prefix {
            blank: prefix.blank / scale,
            other: prefix.other / scale,
            link: prefix.link.or_else(|| {
                links.push(prefix.last);
                Some(links.len() - 1)
            }),
            ..*prefix
        };
        ranked.into_iter().map(keep).collect()
    }

    /// Decodes one line. `chances` holds a row of `label_count` softmax outputs for each frame.
    pub fn decode(&self, chances: &[f32]) -> Vec<Emission> {
        let frames: Vec<&[f32]> = chances.chunks_exact(self.labels.len().max(1)).collect();
        let root = Link { label: BLANK, frame: 0, before: 0 };
        let mut links = vec![root];
        let mut beam = vec![Prefix {
            hash: 1,
            blank: 1.0,
            other: 0.0,
            last: root,
            link: Some(0),
            language: Language {
                cost: 0.0,
                estimate: 0.0,
                state: self.lexicon.guide.start(),
                before: Term::NONE,
                token_labels: 0,
            },
        }];
        for (frame, row) in frames.iter().enumerate() {
            let least = if row.iter().any(|&chance| chance >= SURE) { SURE } else { LEAST_CHANCE };
            let labelled = (0..).zip(row.iter().copied());
            let likely: Vec<(u32, f32)> = labelled.filter(|one| (least..2.0).contains(&one.1)).collect();
            if !likely.is_empty() {
                beam = self.prune(&self.advance(&beam, frame, &likely, &links), &mut links);
            }
        }
        for prefix in &mut beam {
            prefix.language = self.close_token(prefix, &links, true);
        }
        let best = self.prune(&beam, &mut links)[0];
        emissions(chain(&links, best.last), &frames)
    }
}

/// Widens each label, last first, over the neighbouring frames at which it is the network's first choice.
fn emissions(links: impl Iterator<Item = Link>, frames: &[&[f32]]) -> Vec<Emission> {
    let mut limit = frames.len();
    let mut links = links.peekable();
    let mut emissions = Vec::new();
    while let Some(Link { label, frame, .. }) = links.next() {
        let chance = |frame: usize| frames[frame][label as usize];
        let leads = |&frame: &usize| frames[frame].iter().all(|&other| other <= chance(frame));
        let floor = links.peek().map_or(0, |before| before.frame + 1);
        let end = (frame + 1..limit).take_while(leads).last().unwrap_or(frame);
        let start = (floor..frame).rev().take_while(leads).last().unwrap_or(frame);
        // A frame at which the label only began to rise is not part of it.
        let start = (start..=end).find(leads).unwrap_or(start);
        emissions.push((label, start, end, (start..=end).map(chance).fold(0.0, f32::max)));
        limit = start;
    }
    emissions.reverse();
    emissions
}
