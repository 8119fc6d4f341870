//! Right-to-left text: converting between display order, logical order and the order along a line.

use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};

/// Whether a letter is written right to left. None for digits, punctuation and marks.
fn letter_is_rtl(character: char) -> Option<bool> {
    if character.is_ascii() {
        return character.is_ascii_alphabetic().then_some(false);
    }
    match bidi_class(character) {
        BidiClass::L => Some(false),
        BidiClass::R | BidiClass::AL => Some(true),
        _ => None,
    }
}

/// The number of right-to-left letters minus the number of left-to-right letters.
pub fn rtl_surplus(text: impl Iterator<Item = char>) -> isize {
    text.filter_map(letter_is_rtl).map(|rtl| if rtl { 1 } else { -1 }).sum()
}

/// Converts a line from display order to logical order. Returns (index in `text`, character) for each
/// character, with mirrored brackets turned back.
///
/// The Unicode bidi algorithm is its own inverse on all but deeply nested text, so it serves here too.
pub fn from_display_order(text: &[char], rtl: bool) -> Vec<(usize, char)> {
    if text.is_empty() {
        return Vec::new();
    }
    let string: String = text.iter().collect();
    let base = if rtl { Level::rtl() } else { Level::ltr() };
    let levels = ParagraphBidiInfo::new(&string, Some(base)).reordered_levels_per_char(0..string.len());
    let mirrored =
        |index: usize| unicode_bidi_mirroring::get_mirrored(text[index]).filter(|_| levels[index].is_rtl());
    let order = ParagraphBidiInfo::reorder_visual(&levels);
    order.into_iter().map(|index| (index, mirrored(index).unwrap_or(text[index]))).collect()
}

/// Turns round the words of logical text that run against the line, numbers among them, so that
/// the items stand as one meets them when moving along the line.
pub fn to_page_order<T>(items: &mut [T], rtl: bool, character: impl Fn(&T) -> char) {
    if !rtl && items.iter().all(|item| character(item) < '\u{590}') {
        return;
    }
    let (mut start, mut run) = (0, None::<(usize, usize)>);
    while start < items.len() {
        let end = (start..items.len()).find(|&at| character(&items[at]) == ' ').unwrap_or(items.len());
        let word = || items[start..end].iter().map(&character);
        let with_line = word().any(|c| letter_is_rtl(c) == Some(rtl));
        let against = word().any(|c| letter_is_rtl(c) == Some(!rtl));
        let number = word().any(char::is_numeric);
        if with_line {
            if let Some((from, to)) = run.take() {
                items[from..to].reverse();
            }
        } else if against || number && run.is_some() {
            run = Some((run.map_or(start, |run| run.0), end));
        } else if number && rtl {
            items[start..end].reverse();
        }
        start = end + 1;
    }
    if let Some((from, to)) = run {
        items[from..to].reverse();
    }
}
