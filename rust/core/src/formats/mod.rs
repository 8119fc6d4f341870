//! Takes the words out of an OCR file's lines.
//!
//! Words and glyphs are nineteen twentieths of such a file. [`scan`] reads them here and leaves a
//! small *skeleton*: the same XML with [`SLOT`] in place of each line's words. The caller reads and
//! edits the skeleton with an ordinary XML library, and fills the slots to write the file again.

mod abbyy;
mod alto;
mod geometry;
mod hocr;
mod pagexml;
mod reading;
mod tree;

use std::ops::Range;

pub use geometry::{Rect, forerunners, points};
pub use reading::Letter;
pub use tree::Error;

use tree::{Element, Tree};

/// Stands in the skeleton once in each line.
pub const SLOT: &str = "<?glyphalign-words?>";

#[derive(Clone, Copy, Debug)]
pub enum Dialect {
    Abbyy,
    Alto,
    Hocr,
    Page,
}

/// What a word element holds besides text and position, for the word that replaces it.
#[derive(Debug)]
pub struct OldWord<'a> {
    pub rect: Rect,
    pub id: String,
    /// Attributes that say nothing of the reading, as XML.
    pub attributes: String,
    /// Likewise its child elements.
    pub children: String,
    /// PAGE's `custom` or hOCR's `title`, still escaped.
    pub properties: &'a str,
}

#[derive(Debug, Default)]
pub struct Line<'a> {
    /// With single spaces between words and none at the ends.
    pub letters: Vec<Letter>,
    /// If glyphalign wrote the words, the OCR text that it kept beside them.
    pub kept: Option<String>,
    /// If the markup says that the last word goes on in the next line, the hyphen that ends `letters`.
    pub hyphen: Option<String>,
    /// The bytes that the slot stands for.
    pub slot: Range<usize>,
    /// Elements within those bytes that are no words.
    pub foreign: String,
    pub words: Vec<OldWord<'a>>,
}

impl<'a> Line<'a> {
    /// Puts the slot over the children from the first word to the last, else after the last child that
    /// must come before words.
    fn set_slot(&mut self, line: Element<'_, 'a>, words: &[&str], before: &[&str]) {
        let mut spans = line.children().filter(|c| words.contains(&c.name()));
        self.slot = match spans.next() {
            Some(first) => first.span().start..spans.last().unwrap_or(first).span().end,
            None => {
                let last = line.children().filter(|c| before.contains(&c.name()));
                let at = last.last().map_or(line.inner().start, |c| c.span().end);
                at..at
            }
        };
        for child in line.children() {
            if self.slot.contains(&child.span().start) && !words.contains(&child.name()) {
                self.foreign.push_str(child.xml());
            }
        }
    }

    fn keep(&mut self, ocr: &str) {
        let kept = self.kept.get_or_insert_default();
        if !kept.is_empty() && !ocr.is_empty() {
            kept.push(' ');
        }
        kept.push_str(ocr);
    }
}

/// The skeleton of `xml`, and its lines in the order of their slots.
pub fn scan(xml: &str, dialect: Dialect) -> Result<(String, Vec<Line<'_>>), Error> {
    let tree = Tree::parse(xml)?;
    let mut skeleton = String::new();
    let mut lines = Vec::new();
    let mut copied = 0;
    let mut line_end = 0;
    for element in tree.elements() {
        if element.span().start < line_end {
            continue;
        }
        let mut line = match (dialect, element.name()) {
            (Dialect::Abbyy, "line") => abbyy::read_line(element),
            (Dialect::Alto, "TextLine") => alto::read_line(element),
            (Dialect::Hocr, _) if hocr::is_line(element) => hocr::read_line(element),
            (Dialect::Page, "TextLine") => pagexml::read_line(element),
            _ => continue,
        };
        reading::tidy_spaces(&mut line.letters);
        line_end = element.span().end;
        if element.inner().end == line_end {
            // `<line/>` has to be opened to hold a slot.
            skeleton.push_str(&xml[copied..line_end - "/>".len()]);
            skeleton.extend([">", SLOT, "</", element.prefixed_name(), ">"]);
        } else {
            skeleton.extend([&xml[copied..line.slot.start], SLOT]);
        }
        copied = line.slot.end;
        lines.push(line);
    }
    skeleton.push_str(&xml[copied..]);
    if skeleton.matches(SLOT).count() != lines.len() {
        return Err(Error(format!("{SLOT} is reserved")));
    }
    Ok((skeleton, lines))
}
