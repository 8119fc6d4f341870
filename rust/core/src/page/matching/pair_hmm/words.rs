//! Where each symbol of the text stands in its word, which decides how readily a scribe leaves it out.

use rustc_hash::FxHashMap;

use crate::text::stream::{Separator, Stream};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    First,
    /// What a contraction leaves out.
    Inner,
    /// What a suspension leaves out too.
    Last,
    Space,
    Punctuation,
}

impl Role {
    pub const ALL: [Self; 5] = [Self::First, Self::Inner, Self::Last, Self::Space, Self::Punctuation];
}

#[derive(Clone, Copy)]
pub struct WordLetter {
    pub role: Role,
    /// Shared with the same letter of every other occurrence of the word. 0 for all that are not letters.
    pub number: usize,
}

impl WordLetter {
    /// One for each symbol of `text`, and one for the line's end after it.
    pub fn of(text: &Stream) -> Vec<Self> {
        let role = |folded: char| if folded == ' ' { Role::Space } else { Role::Punctuation };
        let mut all: Vec<Self> =
            text.symbols.iter().map(|symbol| Self { role: role(symbol.folded), number: 0 }).collect();
        let (mut first_starts, mut start) = (FxHashMap::default(), 0);
        for end in (1..=text.letters.len()).filter(|&end| text.separator_before(end) != Separator::Nothing) {
            let first_start = *first_starts.entry(&text.letters[start..end]).or_insert(start);
            for letter in start..end {
                let role = match letter {
                    _ if letter == start => Role::First,
                    _ if letter + 1 == end => Role::Last,
                    _ => Role::Inner,
                };
                all[text.letter_at[letter] as usize] =
                    Self { role, number: 1 + first_start + letter - start };
            }
            start = end;
        }
        all.push(Self { role: Role::Space, number: 0 });
        all
    }
}
