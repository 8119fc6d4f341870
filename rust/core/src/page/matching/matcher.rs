//! The inputs that every step of matching looks at.

use std::ops::Range;

use super::layout::Layout;
use crate::page::lines::PageLines;
use crate::text::letters::{is_hyphen, stands_alone};
use crate::text::stream::Stream;

pub struct Matcher<'a> {
    pub text: &'a Stream,
    pub ocr: &'a Stream,
    pub page: &'a PageLines,
    pub layout: &'a Layout,
    pub library_letters: usize,
    /// The letters of the excerpt where the neighbouring pages suggest that this page's text is.
    pub expected: &'a [Range<usize>],
}

/// In pitches: a letter of an alphabet with its share of the spaces, and a Han or kana character.
const LETTER_WIDTH: f32 = 1.1;
const CHARACTER_WIDTH: f32 = 2.0;

impl Matcher<'_> {
    /// The length that one letter takes up on `line`, in the page's coordinates.
    pub fn letter_width(&self, line: usize) -> f32 {
        let read = &self.page.lines[line];
        let wide = read.text.get(read.text.len() / 2).is_some_and(|&c| stands_alone(c));
        read.shape
            .as_ref()
            .map_or(1.0, |shape| shape.pitch * if wide { CHARACTER_WIDTH } else { LETTER_WIDTH })
    }

    pub fn ends_in_hyphen(&self, line: usize) -> bool {
        self.page.lines[line].text.last().is_some_and(|&last| is_hyphen(last))
    }
}
