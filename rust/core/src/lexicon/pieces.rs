//! A token is what stands between spaces. Its pieces are runs of letters and digits, and single marks.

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
        let piece;
        (piece, token) = token.split_at(end);
        Some(piece)
    })
}

/// What a piece looks like. The shape of one predicts the capitals of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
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

/// The first this many shapes are ways to write one word.
pub const CASES: usize = 4;
pub const SHAPES: usize = 7;

impl Shape {
    pub fn of(piece: &str) -> Self {
        let capitals = piece.chars().filter(|c| c.is_uppercase()).count();
        let small = piece.chars().any(char::is_lowercase);
        match (capitals, small) {
            _ if piece.starts_with(['.', '!', '?', ':']) => Self::Stop,
            _ if !piece.starts_with(is_word_character) => Self::Mark,
            (0, false) => Self::Uncased,
            (0, true) => Self::Lower,
            (1, _) if piece.starts_with(char::is_uppercase) => Self::Title,
            (_, false) => Self::Upper,
            _ => Self::Mixed,
        }
    }

    pub fn is_mark(self) -> bool {
        matches!(self, Self::Stop | Self::Mark)
    }
}

/// What a piece is counted as. A mark after a space is another thing than the same mark after a word.
pub fn key(piece: &str, shape: Shape, starts_token: bool) -> String {
    match shape.is_mark() && starts_token {
        true => format!(" {piece}"),
        false => piece.to_lowercase(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_and_han_characters_stand_alone() {
        let pieces: Vec<_> = split("(so-calle\u{301}d2)..漢字").collect();
        assert_eq!(pieces, ["(", "so", "-", "calle\u{301}d2", ")", ".", ".", "漢", "字"]);
    }
}
