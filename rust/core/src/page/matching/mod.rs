//! Finds which text stands on which line, in any order, by seed-and-extend.
//!
//! [`seed_extend`] proposes local alignments, which [`segment`] cuts by X-drop. [`chaining`] weighs the
//! segments against chance, [`select`] accepts the best, and [`rounds`] repeats these steps. [`verify`] drops
//! what chance explains. Abbreviated and badly read pages are then matched again by a [`pair_hmm`]. Last,
//! [`bridge`] shares out the text between the segments.

mod bridge;
mod chaining;
mod layout;
mod matcher;
pub mod model;
mod pair_hmm;
mod repeats;
mod rounds;
mod seed_extend;
mod segment;
mod select;
pub mod span;
mod verify;

use std::ops::Range;

use self::bridge::Bridger;
use self::layout::Layout;
use self::matcher::Matcher;
use self::model::MatchModel;
use self::rounds::Matches;
use self::span::Span;
use super::lines::PageLines;

use crate::align::Error;
use crate::text::stream::Stream;

/// Finds the text of each line. The spans are sorted by occurrence, then in text order.
pub fn match_lines(
    text: &Stream,
    ocr: &Stream,
    page: &PageLines,
    library_letters: usize,
    expected: &[Range<usize>],
    model: &mut MatchModel,
) -> Result<Vec<Span>, Error> {
    let layout = Layout::new(page, |line| ocr.parts[line].letters.len());
    let matcher = Matcher { text, ocr, page, layout: &layout, library_letters, expected };
    let mut matches = matcher.matches(model)?;
    matcher.rematch(&mut matches, model)?;
    let Matches { occurrences, pairs, .. } = matches;
    let mut bridger = Bridger::new(&matcher, &occurrences, model.error_halvings);
    let claims = occurrences.into_iter().map(|segments| bridger.claims(segments));
    let spans =
        claims.enumerate().flat_map(|(occurrence, claims)| span::widen(&claims, occurrence, text, ocr));
    Ok(spans.map(|span| span.with_pairs(&pairs)).collect())
}
