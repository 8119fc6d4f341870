//! Why a token may be a misreading.

use super::terms::{self, WordShape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suspicion {
    /// The token's words are known. Only the words around the token can speak against it.
    Context,
    /// The token holds a word that the lexicon lacks.
    Unknown,
    /// The token is unknown, and not shaped like a word.
    Garbage,
}

/// The most characters of a word. Even German and Finnish compounds are shorter.
pub const LONGEST_TOKEN: usize = 40;

pub fn is_number(token: &str) -> bool {
    token.contains(char::is_numeric) && !token.contains(char::is_alphabetic)
}

/// Whether a token is not shaped like a word, by tests that hold in any language.
pub fn is_garbage(token: &str) -> bool {
    let letters: Vec<char> = token.chars().collect();
    let inner = token.trim_matches(|c| !terms::is_word_character(c));
    let mut marks = inner.chars().filter(|&c| !terms::is_word_character(c));
    let odd_word = |term: &str| {
        let digit_inside = term.trim_matches(char::is_numeric).contains(char::is_numeric);
        digit_inside || WordShape::of(term) == WordShape::Mixed && term.starts_with(char::is_lowercase)
    };
    letters.len() > LONGEST_TOKEN
        || (letters.windows(4)).any(|run| run[0].is_alphabetic() && run == [run[0]; 4])
        || marks.next().is_some_and(|first| marks.any(|mark| mark != first))
        || terms::split(token).any(odd_word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shapes() {
        for token in ["ex1st", "sTovER", "a*b-c", "mmmmo", &"ab".repeat(21)] {
            assert!(is_garbage(token), "{token}");
        }
        for token in ["(so-called),", "McKay", "10000", "U.S.A.", "21st"] {
            assert!(!is_garbage(token), "{token}");
        }
    }
}
