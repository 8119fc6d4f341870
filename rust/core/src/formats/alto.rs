//! The children of an ALTO `TextLine`.

use super::geometry::{NOWHERE, Rect, between, bounds, confidence, is_known, number, points};
use super::reading::{self, Letter};
use super::tree::Element;
use super::{Line, OldWord};

/// The attributes of a `String` that belong to its reading, and go with it.
const OF_THE_READING: &[&str] = &[
    "ID",
    "CONTENT",
    "HPOS",
    "VPOS",
    "WIDTH",
    "HEIGHT",
    "WC",
    "CC",
    "CS",
    "SUBS_TYPE",
    "SUBS_CONTENT",
    "PROCESSINGREFS",
];

fn value(element: Element, name: &str) -> f32 {
    element.raw(name).map_or(f32::NAN, number)
}

fn rect(element: Element) -> Rect {
    let [x, y, width, height] = ["HPOS", "VPOS", "WIDTH", "HEIGHT"].map(|name| value(element, name));
    let rect = between([x, y, x + width, y + height]);
    if is_known(rect) {
        return rect;
    }
    let polygon = element.child("Shape").and_then(|s| s.child("Polygon"));
    polygon.map_or(NOWHERE, |polygon| bounds(points(&polygon.get("POINTS"))))
}

fn is_kept(element: &Element) -> bool {
    let purpose = element.raw("PURPOSE").unwrap_or_default();
    element.name() == "ALTERNATIVE" && purpose.starts_with("glyphalign:ocr")
}

pub fn read_line<'a>(element: Element<'_, 'a>) -> Line<'a> {
    let mut line = Line::default();
    line.set_slot(element, &["String", "SP", "HYP"], &["Shape"]);
    // Many tools write no `SP` at all. Where there is one, its absence means something.
    let marks_spaces = element.child("SP").is_some();
    for child in element.children() {
        match child.name() {
            "String" => read_string(child, marks_spaces, &mut line),
            "SP" => line.letters.extend(reading::glyph(" ", rect(child), f32::NAN)),
            "HYP" => read_hyphen(child, &mut line),
            _ => {}
        }
    }
    line
}

fn read_string<'a>(string: Element<'_, 'a>, marks_spaces: bool, line: &mut Line<'a>) {
    match string.children().find(is_kept) {
        Some(ocr) => line.keep(&ocr.text()),
        None if !marks_spaces => line.letters.push(Letter::SPACE),
        None => {}
    }
    let mut glyphs = Vec::new();
    let mut children = String::new();
    for child in string.children() {
        if child.name() == "Glyph" {
            let sure = confidence(value(child, "GC"), 1.0);
            glyphs.extend(reading::glyph(&child.get("CONTENT"), rect(child), sure));
        } else if child.name() != "Shape" && !is_kept(&child) {
            children.push_str(child.xml());
        }
    }
    let rect = rect(string);
    let sure = confidence(value(string, "WC"), 1.0);
    let letters = reading::word(&string.get("CONTENT"), rect, sure, glyphs);
    line.letters.extend(letters);
    line.hyphen = (string.raw("SUBS_TYPE") == Some("HypPart1")).then(String::new);
    line.words.push(OldWord {
        rect,
        id: string.get("ID").into(),
        attributes: string.attributes_except(OF_THE_READING),
        children,
        properties: "",
    });
}

fn read_hyphen(hyphen: Element, line: &mut Line) {
    // The mark is visible on the page, though ABBYY writes a soft hyphen and others a code or nothing.
    let content = hyphen.get("CONTENT");
    let visible = |&c: &char| c != '\u{ad}' && !c.is_alphanumeric() && !Letter::bare(c).is_space();
    let symbol = content.chars().next().filter(visible).unwrap_or('-');
    reading::tidy_spaces(&mut line.letters);
    let Some(&last) = line.letters.last() else {
        return;
    };
    if last.symbol != symbol {
        line.letters.push(Letter { glyph: rect(hyphen), word: last.word, ..Letter::bare(symbol) });
    }
    line.hyphen = Some(symbol.into());
}
