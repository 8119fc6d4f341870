//! Which text stands on which line, in any order.

mod bridge;
mod layers;
mod layout;
pub mod model;
mod refrain;
mod search;
mod segment;
mod select;
pub mod span;
mod texts;
mod verify;
mod weigh;

use std::ops::Range;

use self::bridge::Bridger;
use self::layout::Layout;
use self::model::Model;
use self::span::Span;
use self::texts::Texts;
use super::reading::Reading;

use crate::align::Error;
use crate::text::stream::Stream;

/// Finds the text of each line. The spans of one pass through the text come together, in its order.
pub fn match_lines(
    text: &Stream,
    ocr: &Stream,
    reading: &Reading,
    library_letters: usize,
    expected: &[Range<usize>],
    model: &mut Model,
) -> Result<Vec<Span>, Error> {
    let layout = Layout::new(reading, |line| ocr.parts[line].letters.len());
    let texts = Texts { text, ocr, reading, layout: &layout, library_letters, expected };
    let layers = texts.layers(model)?;
    let mut bridger = Bridger::new(&texts, &layers, model.accuracy);
    let claims = layers.into_iter().map(|segments| bridger.claims(segments));
    Ok(claims.enumerate().flat_map(|(pass, claims)| span::widen(&claims, pass, text, ocr)).collect())
}
