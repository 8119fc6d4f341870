//! The pair HMM's probabilities, and their estimation from expected counts: Baum-Welch's M step.
//!
//! What a symbol shows by itself is left out of its own estimate. Otherwise any text could be fitted.

use super::null::NullModel;
use super::sequences::{CONTEXTS, MARKED, Sequences, USUAL_ROOM};
use super::words::{Role, WordLetter};
use crate::page::matching::model::MatchModel;
use crate::text::letters::is_letter;

// The priors. Each weight is in pseudocounts.
/// The probability that a symbol is read rightly, and that an observation is inserted.
const RIGHT: f32 = 0.45;
const INSERTED: f32 = 0.06;
const PAGE_WEIGHT: f32 = 30.0;
/// Factors on the probability of a confusion: of a space with a line's end, and of a letter with a non-letter.
const BLANKS: f32 = 6.0;
const UNLIKE: f32 = 0.3;
const CONFUSION_WEIGHT: f32 = 8.0;
/// The odds that a letter inside a word is left out: beside an abbreviation mark, and in the usual room.
/// They are high, because training recovers from too many omissions but not from too few.
const MARKED_ODDS: f32 = 1.0;
const USUAL_ODDS: f32 = 0.3;
/// Factors on those odds: for each step of more room, and after a letter that was left out too.
const ROOM_FACTOR: f32 = 2.2;
const RUN_FACTOR: f32 = 2.5;
/// Factors on those odds for each [`Role`]. An abbreviation keeps its first letter.
const ROLE_FACTORS: [f32; Role::ALL.len()] = [0.4, 1.0, 1.0, 1.5, 6.0];
const DELETION_WEIGHT: f32 = 15.0;
/// Low, because a scribe who shortens a word once does so again.
const WORD_WEIGHT: f32 = 0.3;

/// Two values on leaving a symbol of the text out: after a symbol that was read, and within a run of deletions.
pub type Deletion = [f32; 2];

/// The expected counts of one forward-backward pass.
pub struct Counts {
    /// For each observation and class: the probability that the observation reads a symbol of that class.
    pub readings: Vec<f32>,
    /// For each observation, the probability that it is inserted.
    pub insertions: Vec<f32>,
    /// For each context and state: how often the state's next symbol is left out, and how often it is read.
    pub deleted: Vec<Deletion>,
    pub kept: Vec<Deletion>,
}

impl Counts {
    pub fn new(sequences: &Sequences) -> Self {
        let (observations, states) = (sequences.observations.len(), sequences.text.len() + 1);
        Self {
            readings: vec![0.0; observations * sequences.classes.len()],
            insertions: vec![0.0; observations],
            deleted: vec![[0.0; 2]; CONTEXTS * states],
            kept: vec![[0.0; 2]; CONTEXTS * states],
        }
    }

    /// About the memory that the counts take.
    pub fn bytes(sequences: &Sequences) -> usize {
        sequences.observations.len() * sequences.classes.len() * size_of::<f32>()
            + 2 * CONTEXTS * sequences.text.len() * size_of::<Deletion>()
    }
}

/// Indexed like [`Counts`]. Readings and insertions are odds against the null model.
#[derive(Clone)]
pub struct Parameters {
    pub readings: Vec<f32>,
    pub insertions: Vec<f32>,
    pub deletions: Vec<Deletion>,
}

/// The rate of `count` in `total`, shrunk towards `prior` by `weight` pseudocounts.
fn rate(count: f32, total: f32, prior: f32, weight: f32) -> f32 {
    (count.max(0.0) + weight * prior) / (total.max(0.0) + weight)
}

fn add(sum: &mut [f32; 2], more: [f32; 2]) {
    *sum = [sum[0] + more[0], sum[1] + more[1]];
}

impl Parameters {
    pub fn estimate(
        sequences: &Sequences,
        words: &[WordLetter],
        null: &NullModel,
        counts: &Counts,
        model: &MatchModel,
    ) -> Self {
        let (readings, insertions) = emissions(sequences, null, counts, model);
        Self { readings, insertions, deletions: deletions(words, counts) }
    }
}

/// The prior probability of each class of OCR for the class `text`, which is read rightly with probability `right`.
fn confusion_prior(
    sequences: &Sequences,
    null: &NullModel,
    model: &MatchModel,
    text: usize,
    right: f32,
) -> Vec<f32> {
    let written = sequences.classes[text];
    let likeness = |ocr: usize| match sequences.classes[ocr] {
        _ if ocr == text => 0.0,
        read if read.folded.is_whitespace() && written.folded.is_whitespace() => BLANKS,
        read if is_letter(read.folded) != is_letter(written.folded) => UNLIKE,
        read => model.likeness(written.number, read.number),
    };
    let weights: Vec<f32> =
        null.frequencies.iter().enumerate().map(|(ocr, frequency)| frequency * likeness(ocr)).collect();
    // A symbol that the OCR never reads cannot be read rightly.
    let right = if null.frequencies[text] > 0.0 { right } else { 0.0 };
    let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    weights
        .iter()
        .enumerate()
        .map(|(ocr, weight)| if ocr == text { right } else { (1.0 - right) * weight / total })
        .collect()
}

/// [`Parameters::readings`] and [`Parameters::insertions`].
fn emissions(
    sequences: &Sequences,
    null: &NullModel,
    counts: &Counts,
    model: &MatchModel,
) -> (Vec<f32>, Vec<f32>) {
    let size = sequences.classes.len();
    let each = || sequences.observations.iter().zip(counts.readings.chunks(size)).zip(&counts.insertions);
    let (mut confusions, mut totals, mut inserted) =
        (vec![vec![0.0; size]; size], vec![0.0; size], vec![0.0; size]);
    // For each context: the insertions, and all observations.
    let mut by_context = [[0.0; 2]; CONTEXTS];
    for ((observation, own), &insertion) in each() {
        inserted[observation.class] += insertion;
        add(&mut by_context[observation.context], [insertion, insertion + own.iter().sum::<f32>()]);
        for (text, count) in own.iter().enumerate() {
            confusions[observation.class][text] += count;
            totals[text] += count;
        }
    }
    let right =
        rate((0..size).map(|class| confusions[class][class]).sum(), totals.iter().sum(), RIGHT, PAGE_WEIGHT);
    let priors: Vec<_> = (0..size).map(|text| confusion_prior(sequences, null, model, text, right)).collect();
    let all_inserted = inserted.iter().sum();

    let (mut readings, mut insertions) = (Vec::with_capacity(counts.readings.len()), Vec::new());
    for (((observation, own), insertion), chance) in each().zip(&null.chances) {
        let (ocr, [count, total]) = (observation.class, by_context[observation.context]);
        let inserting = rate(count, total, INSERTED, PAGE_WEIGHT);
        let share = rate(inserted[ocr] - insertion, all_inserted, null.frequencies[ocr], CONFUSION_WEIGHT);
        insertions.push(inserting * share / chance);
        readings.extend(own.iter().enumerate().map(|(text, own)| {
            let share =
                rate(confusions[ocr][text] - own, totals[text] - own, priors[text][ocr], CONFUSION_WEIGHT);
            (1.0 - inserting) * share / chance
        }));
    }
    (readings, insertions)
}

fn deletion_prior(role: Role, context: usize, in_run: bool) -> f32 {
    let odds = match (context, role) {
        (MARKED, Role::First) => USUAL_ODDS,
        (MARKED, _) => MARKED_ODDS,
        _ => USUAL_ODDS * ROOM_FACTOR.powi(context as i32 - USUAL_ROOM as i32),
    };
    let odds = odds * ROLE_FACTORS[role as usize] * if in_run { RUN_FACTOR } else { 1.0 };
    odds / (1.0 + odds)
}

/// [`Parameters::deletions`]: the rate of a symbol's role and context, with its odds multiplied by how much
/// more often than that the other occurrences of its word leave the same letter out.
fn deletions(words: &[WordLetter], counts: &Counts) -> Vec<Deletion> {
    let states = words.len() + 1;
    let mut rates = [[[0.0; 2]; Role::ALL.len()]; CONTEXTS];
    // For each symbol: how often it is left out, and how often its role and context predict that.
    let mut own = vec![[0.0; 2]; words.len()];
    for (context, rates) in rates.iter_mut().enumerate() {
        for run in 0..2 {
            let tallies = counts.deleted[context * states..].iter().zip(&counts.kept[context * states..]);
            let tallies = tallies.map(|(deleted, kept)| [deleted[run], deleted[run] + kept[run]]).zip(words);
            let mut sums = [[0.0; 2]; Role::ALL.len()];
            tallies.clone().for_each(|(tally, letter)| add(&mut sums[letter.role as usize], tally));
            for (role, [count, total]) in Role::ALL.into_iter().zip(sums) {
                rates[role as usize][run] =
                    rate(count, total, deletion_prior(role, context, run == 1), DELETION_WEIGHT);
            }
            for (([count, total], letter), own) in tallies.zip(&mut own) {
                add(own, [count, total * rates[letter.role as usize][run]]);
            }
        }
    }
    let mut by_word = vec![[0.0; 2]; states];
    words.iter().zip(&own).for_each(|(letter, &own)| add(&mut by_word[letter.number], own));
    let factor = |(letter, own): (&WordLetter, &[f32; 2])| {
        let [seen, predicted] = by_word[letter.number];
        (letter.role, rate(seen - own[0], predicted - own[1], 1.0, WORD_WEIGHT))
    };
    let factors: Vec<(Role, f32)> = words.iter().zip(&own).map(factor).collect();
    let mut deletions = Vec::with_capacity(CONTEXTS * states);
    for rates in &rates {
        let adjusted = |&(role, factor): &(Role, f32)| {
            rates[role as usize].map(|rate| rate * factor / (rate * factor + 1.0 - rate))
        };
        deletions.extend(factors.iter().map(adjusted).chain([[0.0; 2]]));
    }
    deletions
}
