//! The children of a PAGE `TextLine`.

use super::geometry::{NOWHERE, Rect, bounds, confidence, number, points};
use super::reading::{self, Letter};
use super::tree::Element;
use super::{Line, OldWord};

/// The children of a `Word` that belong to its reading, and go with it.
const OF_THE_READING: &[&str] = &["AlternativeImage", "Coords", "Glyph", "TextEquiv"];

fn rect(element: Element) -> Rect {
    let Some(coords) = element.child("Coords") else {
        return NOWHERE;
    };
    match coords.raw("points") {
        Some(list) => bounds(points(list)),
        // Before 2013 each point was an element.
        None => bounds(coords.children().map(|p| ["x", "y"].map(|axis| number(&p.get(axis))))),
    }
}

/// The text and confidence of the `TextEquiv` with the lowest index that has any text.
fn main_text(element: Element) -> (String, f32) {
    let read = |equiv: Element| {
        let texts = ["Unicode", "PlainText"].into_iter();
        let text = texts.filter_map(|name| Some(equiv.child(name)?.text())).find(|t| !t.is_empty())?;
        let index = equiv.raw("index").and_then(|i| i.trim().parse().ok());
        let sure = equiv.raw("conf").map_or(f32::NAN, number);
        Some((index.unwrap_or(0_i64), text, confidence(sure, 1.0)))
    };
    let best = element.children_named("TextEquiv").filter_map(read).min_by_key(|equiv| equiv.0);
    best.map_or((String::new(), f32::NAN), |(_, text, sure)| (text, sure))
}

/// The OCR text in `glyphalign {status:matched; ocr:...;}`, where `\uXXXX` escapes the syntax.
fn kept_text(custom: &str) -> Option<String> {
    let (_, ours) = custom.split_once("glyphalign {")?;
    let mut parts = ours.split_once("ocr:")?.1.split_once(';')?.0.split("\\u");
    let mut text = String::from(parts.next()?);
    for part in parts {
        let (code, rest) = part.split_at_checked(4)?;
        text.push(char::from_u32(u32::from_str_radix(code, 16).ok()?)?);
        text.push_str(rest);
    }
    Some(text)
}

pub fn read_line<'a>(element: Element<'_, 'a>) -> Line<'a> {
    let mut line = Line::default();
    line.set_slot(element, &["Word"], &["AlternativeImage", "Coords", "Baseline"]);
    let mut letters = Vec::new();
    for word in element.children_named("Word") {
        let mut glyphs = Vec::new();
        for glyph in word.children_named("Glyph") {
            let (text, sure) = main_text(glyph);
            glyphs.extend(reading::glyph(&text, rect(glyph), sure));
        }
        let (text, sure) = main_text(word);
        let rect = rect(word);
        letters.push(Letter::SPACE);
        letters.extend(reading::word(&text, rect, sure, glyphs));
        if let Some(ocr) = kept_text(&word.get("custom")) {
            line.keep(&ocr);
        }
        let children = word.children().filter(|c| !OF_THE_READING.contains(&c.name()));
        line.words.push(OldWord {
            rect,
            id: word.get("id").into(),
            attributes: word.attributes_except(&["id", "custom"]),
            children: children.map(Element::xml).collect(),
            properties: word.raw("custom").unwrap_or_default(),
        });
    }
    reading::tidy_spaces(&mut letters);
    let (text, sure) = main_text(element);
    if !reading::is_blank(&text) {
        letters = reading::respell(letters, &text).unwrap_or_else(|words| words);
    }
    for letter in letters.iter_mut().filter(|l| l.confidence.is_nan()) {
        letter.confidence = sure;
    }
    line.letters = letters;
    line
}
