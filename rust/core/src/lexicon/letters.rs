//! A letter n-gram model with Kneser-Ney smoothing, stored as an automaton.

use rustc_hash::FxHashMap;

/// The usual absolute discount.
pub const DISCOUNT: f32 = 0.75;
/// The assumed size of the alphabet, which gives an unseen character its chance.
const ALPHABET: f32 = 1000.0;
/// Stands before and after each word.
pub const EDGE: char = ' ';

/// The last few letters read.
pub type State = u32;
const EMPTY: State = 0;

/// An n-gram. It is also the context of the longer ones that begin with it.
#[derive(Clone, Copy, Default)]
struct NGram {
    without_last: State,
    without_first: State,
    count: f32,
    follower_count: f32,
    follower_kinds: f32,
}

pub struct LetterModel {
    /// Maps (context, letter) to (cost, next state).
    steps: FxHashMap<(State, char), (f32, State)>,
    /// For each context, the back-off cost and the state without the context's first letter.
    shorter: Vec<(f32, State)>,
    start: State,
}

impl LetterModel {
    /// Learns n-grams of up to `order` letters from words with weights of 1 or more.
    pub fn new<'a>(words: impl Iterator<Item = (&'a str, f32)>, order: usize) -> Self {
        let start = 1;
        let mut grams = vec![NGram::default(); 2];
        grams[start as usize].count = 1.0;
        let mut numbers = FxHashMap::from_iter([((EMPTY, EDGE), start)]);
        let (mut contexts, mut following) = (Vec::new(), Vec::new());
        for (word, weight) in words {
            contexts.splice(.., [EMPTY, start]);
            for letter in word.chars().chain([EDGE]) {
                following.splice(.., [EMPTY]);
                for (length, &context) in contexts.iter().enumerate() {
                    let without_first = following[length];
                    let gram = *numbers.entry((context, letter)).or_insert_with(|| {
                        // Shorter n-grams count the contexts they occur in, not their occurrences.
                        grams[without_first as usize].count += 1.0;
                        grams.push(NGram { without_last: context, without_first, ..NGram::default() });
                        grams.len() as State - 1
                    });
                    following.push(gram);
                }
                grams[following[contexts.len()] as usize].count += weight;
                following.truncate(order);
                std::mem::swap(&mut contexts, &mut following);
            }
        }
        Self::from_counts(grams, numbers, start)
    }

    fn from_counts(mut grams: Vec<NGram>, numbers: FxHashMap<(State, char), State>, start: State) -> Self {
        for number in 1..grams.len() {
            let gram = grams[number];
            let context = &mut grams[gram.without_last as usize];
            context.follower_count += gram.count;
            context.follower_kinds += 1.0;
        }
        let spare = |gram: &NGram| match gram.follower_count {
            0.0 => 1.0,
            count => DISCOUNT * gram.follower_kinds / count,
        };
        // An n-gram is numbered after its suffix, so one pass will do.
        let mut chances = vec![1.0 / ALPHABET];
        for gram in &grams[1..] {
            let context = &grams[gram.without_last as usize];
            let own = (gram.count - DISCOUNT) / context.follower_count;
            chances.push(own + spare(context) * chances[gram.without_first as usize]);
        }
        let step = |((context, letter), number): ((State, char), State)| {
            let gram = &grams[number as usize];
            let next = match letter {
                EDGE => start,
                _ if gram.follower_count == 0.0 => gram.without_first,
                _ => number,
            };
            ((context, letter), (-chances[number as usize].ln(), next))
        };
        Self {
            steps: numbers.into_iter().map(step).collect(),
            shorter: grams.iter().map(|gram| (-spare(gram).ln(), gram.without_first)).collect(),
            start,
        }
    }

    /// The state before a word.
    pub fn start(&self) -> State {
        self.start
    }

    /// The cost of `letter` and the state after it.
    #[inline]
    pub fn step(&self, mut state: State, letter: char) -> (f32, State) {
        let mut cost = 0.0;
        loop {
            if let Some(&(own, next)) = self.steps.get(&(state, letter)) {
                return (cost + own, next);
            }
            let (forgetting, shorter) = self.shorter[state as usize];
            cost += forgetting;
            if state == EMPTY {
                return (cost + ALPHABET.ln(), EMPTY);
            }
            state = shorter;
        }
    }

    /// The cost of `text` and the state after it.
    #[inline]
    pub fn read(&self, state: State, text: impl Iterator<Item = char>) -> (f32, State) {
        text.fold((0.0, state), |(total, state), letter| {
            let (cost, next) = self.step(state, letter);
            (total + cost, next)
        })
    }

    /// The cost of a whole word.
    pub fn cost(&self, word: &str) -> f32 {
        self.read(self.start, word.chars().chain([EDGE])).0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chances_after_any_context_sum_to_one() {
        let words = [("banana", 3.0), ("band", 1.0), ("an", 2.5)];
        let model = LetterModel::new(words.into_iter(), 4);
        for context in ["", "b", "bana", "dd", "x"] {
            let state = model.read(model.start(), context.chars()).1;
            let chance = |letter| (-model.step(state, letter).0).exp();
            let sum = "abnd ".chars().map(chance).sum::<f32>() + (ALPHABET - 5.0) * chance('?');
            assert!((sum - 1.0).abs() < 1e-4, "{context}: {sum}");
        }
        assert!(model.cost("bandan") < model.cost("nnbdda"));
    }
}
