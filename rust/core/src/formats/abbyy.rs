//! The content of a `line` of ABBYY FineReader XML.

use super::Line;
use super::geometry::{NOWHERE, between, confidence, number, union};
use super::letters::{self, Letter};
use super::tree::Element;

pub fn read_line<'a>(element: Element<'_, 'a>) -> Line<'a> {
    let mut letters = Vec::new();
    for run in element.children_named("formatting") {
        if run.child("charParams").is_none() {
            letters.extend(run.text().chars().map(Letter::bare));
        }
        for glyph in run.children_named("charParams") {
            let value = |name| glyph.raw(name).map_or(f32::NAN, number);
            let rect = between(["l", "t", "r", "b"].map(value));
            let sure = confidence(value("charConfidence"), 100.0);
            // Indenting adds white space round a letter, and takes that of a space away.
            let text = glyph.text();
            let text = if letters::is_blank(&text) { " " } else { text.trim() };
            letters.extend(letters::glyph(text, rect, sure));
        }
    }
    for word in letters.split_mut(Letter::is_space) {
        let rect = word.iter().fold(NOWHERE, |rect, l| union(rect, l.glyph));
        word.iter_mut().for_each(|letter| letter.word = rect);
    }
    Line { letters, span: element.inner(), ..Line::default() }
}
