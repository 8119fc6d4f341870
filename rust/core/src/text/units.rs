//! Cuts transcript text into the units that get regions: words, characters, or the caller's own.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

use super::letters::{is_private_use, stands_alone};

/// Gives the units of one word, as ranges of its code points.
pub type Splitter<'a> = &'a dyn Fn(&str) -> Vec<Range<usize>>;

/// Splits a word into grapheme clusters, so that a letter stays with its accents.
pub fn characters(word: &str) -> Vec<Range<usize>> {
    let mut end = 0;
    let next = |grapheme: &str| {
        let start = end;
        end += grapheme.chars().count();
        start..end
    };
    word.graphemes(true).map(next).collect()
}

/// Whether a word ends before `text[at]` although no space stands there.
fn parts_without_space(text: &[char], at: usize) -> bool {
    let (before, here) = (text[at - 1], text[at]);
    if before < '\u{300}' && here < '\u{300}' || is_combining_mark(here) {
        return false;
    }
    // Nom characters that Unicode lacks are private-use, but so are medieval Latin letters.
    let alone = |index: usize| {
        let near = &text[index.saturating_sub(8)..text.len().min(index + 8)];
        stands_alone(text[index]) || is_private_use(text[index]) && near.iter().any(|&c| stands_alone(c))
    };
    alone(at) || (0..at).rev().take(8).find(|&index| !is_combining_mark(text[index])).is_some_and(alone)
}

fn is_boundary(text: &[char], at: usize) -> bool {
    at == 0
        || at >= text.len()
        || text[at - 1].is_whitespace()
        || text[at].is_whitespace()
        || parts_without_space(text, at)
}

/// In code points: a longer run between spaces is text written without spaces, not a word.
const LONGEST_WORD: usize = 200;

/// The whole words that `range` touches. A run longer than `LONGEST_WORD` is cut to `range`.
pub fn words(text: &[char], range: Range<usize>) -> Vec<Range<usize>> {
    let (first, last) = (range.start, range.end.min(text.len()));
    let earliest = first.saturating_sub(LONGEST_WORD + 1);
    let mut start = (earliest..=first).rfind(|&at| is_boundary(text, at)).unwrap_or(earliest);
    let mut words = Vec::new();
    while start < last {
        let latest = last + LONGEST_WORD + 1;
        let end = (start + 1..latest).find(|&at| is_boundary(text, at)).unwrap_or(latest);
        if !text[start].is_whitespace() {
            words.push(if end - start > LONGEST_WORD { start.max(first)..end.min(last) } else { start..end });
        }
        start = end;
    }
    words
}

/// The units of one word.
pub fn split(text: &[char], word: Range<usize>, splitter: Option<Splitter>) -> Vec<Range<usize>> {
    let Some(splitter) = splitter else {
        return vec![word];
    };
    let parts = splitter(&text[word.clone()].iter().collect::<String>());
    parts.iter().map(|part| word.start + part.start..word.start + part.end).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_too_long_for_a_word_is_cut_to_the_range() {
        let run = |length: usize| format!("a {} b", "x".repeat(length)).chars().collect::<Vec<_>>();
        assert_eq!(words(&run(200), 0..50), [0..1, 2..202]);
        assert_eq!(words(&run(201), 0..50), [0..1, 2..50]);
        assert_eq!(words(&run(5000), 4000..5004), [4000..5002, 5003..5004]);
    }

    #[test]
    fn han_characters_are_words_and_keep_their_marks() {
        let text: Vec<char> = "ab, か\u{3099}\u{E000}\u{E001}字x1 e\u{E000}t".chars().collect();
        let found: Vec<String> =
            words(&text, 1..text.len() - 1).into_iter().map(|w| text[w].iter().collect()).collect();
        assert_eq!(found[..6], ["ab,", "か\u{3099}", "\u{E000}", "\u{E001}", "字", "x1"]);
    }
}
