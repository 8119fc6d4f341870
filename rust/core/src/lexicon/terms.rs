//! A token is what stands between spaces. Its terms are runs of letters and digits, and single marks.

use unicode_normalization::char::is_combining_mark;

use crate::text::letters::{is_private_use, stands_alone};

pub fn is_word_character(character: char) -> bool {
    character.is_alphanumeric()
        || !character.is_ascii() && (is_combining_mark(character) || is_private_use(character))
}

pub fn split(mut token: &str) -> impl Iterator<Item = &str> {
    let runs_on = |c: char| is_word_character(c) && !stands_alone(c);
    std::iter::from_fn(move || {
        let first = token.chars().next()?;
        let end = match runs_on(first) {
            true => token.find(|c| !runs_on(c)).unwrap_or(token.len()),
            false => first.len_utf8(),
        };
        let term;
        (term, token) = token.split_at(end);
        Some(term)
    })
}

/// What a term looks like. The shape of one term predicts the capitals of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordShape {
    Lower,
    Title,
    Upper,
    Mixed,
    /// Numbers, and words of scripts without capitals.
    Uncased,
    /// A mark that ends a sentence.
    Stop,
    Mark,
}

/// The first `CASES` shapes are ways to capitalise one word.
pub const CASES: usize = 4;
pub const SHAPES: usize = 7;

impl WordShape {
    pub fn of(term: &str) -> Self {
        let capitals = term.chars().filter(|c| c.is_uppercase()).count();
        let small = term.chars().any(char::is_lowercase);
        match (capitals, small) {
            _ if term.starts_with(['.', '!', '?', ':']) => Self::Stop,
            _ if !term.starts_with(is_word_character) => Self::Mark,
            (0, false) => Self::Uncased,
            (0, true) => Self::Lower,
            (1, _) if term.starts_with(char::is_uppercase) => Self::Title,
            (_, false) => Self::Upper,
            _ => Self::Mixed,
        }
    }

    pub fn is_mark(self) -> bool {
        matches!(self, Self::Stop | Self::Mark)
    }
}

/// The key that a term is counted under. A mark after a space differs from the same mark after a word.
pub fn key(term: &str, shape: WordShape, starts_token: bool) -> String {
    match shape.is_mark() && starts_token {
        true => format!(" {term}"),
        false => term.to_lowercase(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_and_han_characters_stand_alone() {
        let terms: Vec<_> = split("(so-calle\u{301}d2)..漢字").collect();
        assert_eq!(terms, ["(", "so", "-", "calle\u{301}d2", ")", ".", ".", "漢", "字"]);
    }
}
