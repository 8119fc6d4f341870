//! Why a token may be a misreading.

use super::pieces::{self, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suspicion {
    /// Its words are known. Only the words around it can speak against it.
    Context,
    /// It holds a word that the lexicon lacks.
    Unknown,
    /// It is unknown, and shaped as words are not.
    Garbage,
}

/// Even German and Finnish compounds end before this.
pub const LONGEST_TOKEN: usize = 40;

pub fn is_number(token: &str) -> bool {
    token.contains(char::is_numeric) && !token.contains(char::is_alphabetic)
}

/// Tests of shape that hold in any language.
pub fn is_garbage(token: &str) -> bool {
    let letters: Vec<char> = token.chars().collect();
    let inner = token.trim_matches(|c| !pieces::is_word_character(c));
    let mut marks = inner.chars().filter(|&c| !pieces::is_word_character(c));
    let odd_word = |piece: &str| {
        let digit_inside = piece.trim_matches(char::is_numeric).contains(char::is_numeric);
        digit_inside || Shape::of(piece) == Shape::Mixed && piece.starts_with(char::is_lowercase)
    };
    letters.len() > LONGEST_TOKEN
        || (letters.windows(4)).any(|run| run[0].is_alphabetic() && run == [run[0]; 4])
        || marks.next().is_some_and(|first| marks.any(|mark| mark != first))
        || pieces::split(token).any(odd_word)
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
