//! The user's own equivalences and abbreviations, applied before the built-in folding.

use rustc_hash::FxHashMap;
use unicode_normalization::char::{decompose_canonical, is_combining_mark};

use super::fold::fold_character;
use super::letters::is_letter;

#[derive(Debug, Clone)]
struct Rule {
    written: Vec<char>,
    meant: String,
    whole_word: bool,
}

/// The rules for folding text. The default has only the built-in rules.
#[derive(Debug, Clone, Default)]
pub struct Spelling {
    /// The user's rules, keyed by their first character, longest first.
    rules: FxHashMap<char, Vec<Rule>>,
}

/// Lower-cases and decomposes text (NFD), so that rules ignore case and composition but not accents.
fn decomposed(text: impl Iterator<Item = (char, u32)>) -> Vec<(char, u32)> {
    let mut parts = Vec::new();
    for (character, offset) in text {
        decompose_canonical(character, |part| parts.extend(part.to_lowercase().map(|lower| (lower, offset))));
    }
    parts
}

impl Spelling {
    /// Both arguments are pairs of (written, meant). Equivalences apply anywhere, abbreviations to whole
    /// words.
    pub fn new(equivalences: &[(String, String)], abbreviations: &[(String, String)]) -> Self {
        let mut rules: FxHashMap<char, Vec<Rule>> = FxHashMap::default();
        for (pairs, whole_word) in [(abbreviations, true), (equivalences, false)] {
            for (written, meant) in pairs {
                let written: Vec<char> =
                    decomposed(written.chars().zip(0..)).iter().map(|part| part.0).collect();
                if let Some(&first) = written.first() {
                    rules.entry(first).or_default().push(Rule { written, meant: meant.clone(), whole_word });
                }
            }
        }
        for list in rules.values_mut() {
            list.sort_by_key(|rule| std::cmp::Reverse(rule.written.len()));
        }
        Self { rules }
    }

    /// Folds characters that come with their offsets, and passes on each symbol with its offset.
    pub fn fold(&self, text: impl Iterator<Item = (char, u32)>, mut emit: impl FnMut(char, u32)) {
        let mut fold = |character, offset| fold_character(character, &mut |symbol| emit(symbol, offset));
        if self.rules.is_empty() {
            return text.for_each(|(character, offset)| fold(character, offset));
        }
        let text = decomposed(text);
        let mut at = 0;
        while at < text.len() {
            let Some(rule) = self.rule_at(&text, at) else {
                fold(text[at].0, text[at].1);
                at += 1;
                continue;
            };
            let (written, meant) = (rule.written.len(), rule.meant.chars().count());
            for (index, character) in rule.meant.chars().enumerate() {
                fold(character, text[at + index * written / meant].1);
            }
            at += written;
        }
    }

    /// Like `fold`, but passes on only the letters and digits.
    pub fn letters(&self, text: impl Iterator<Item = (char, u32)>, mut emit: impl FnMut(char, u32)) {
        self.fold(text, |symbol, offset| {
            if is_letter(symbol) {
                emit(symbol, offset)
            }
        });
    }

    fn rule_at(&self, text: &[(char, u32)], at: usize) -> Option<&Rule> {
        let in_word =
            |index: usize| text.get(index).is_some_and(|&(c, _)| c.is_alphanumeric() || is_combining_mark(c));
        self.rules.get(&text[at].0)?.iter().find(|rule| {
            let end = at + rule.written.len();
            end <= text.len()
                && text[at..end].iter().map(|part| &part.0).eq(&rule.written)
                && !(rule.whole_word && (in_word(at.wrapping_sub(1)) || in_word(end)))
        })
    }
}
