//! Which text stands on which line, in any order.

mod bridge;
mod layout;
pub mod model;
mod refrain;
mod search;
mod segment;
mod select;
pub mod span;
mod verify;

use std::ops::Range;

use self::bridge::Bridger;
use self::layout::Layout;
use self::model::Model;
use self::search::Search;
use self::segment::{Segment, Taken};
use self::span::Span;
use super::reading::Reading;
use super::text::letters::{is_hyphen, stands_alone};
use super::text::stream::Stream;
use crate::align::Error;

/// The two sides of a page's match.
pub struct Texts<'a> {
    text: &'a Stream,
    ocr: &'a Stream,
    reading: &'a Reading,
    layout: &'a Layout,
    library_letters: usize,
    /// The letters of the excerpt where the neighbouring pages suggest this one.
    expected: &'a [Range<usize>],
}

/// The recogniser's errors are learnt from segments that beat chance by this much.
const TEACHING_BITS: f32 = 19.0;
/// Up to this many letters between two segments count as misread.
const LONGEST_HOLE: usize = 10;
/// Text is taken a second time only for this many bits, on most of a line: formulae recur by chance.
const REPEAT_BITS: f32 = 50.0;
const REPEAT_SHARE: f32 = 0.7;

impl Texts<'_> {
    /// The length of line that a letter takes up, with its share of the spaces.
    fn letter_width(&self, line: usize) -> f32 {
        let read = &self.reading.lines[line];
        let wide = read.text.get(read.text.len() / 2).is_some_and(|&c| stands_alone(c));
        read.shape.as_ref().map_or(1.0, |shape| shape.pitch * if wide { 2.0 } else { 1.1 })
    }

    fn ends_in_hyphen(&self, line: usize) -> bool {
        self.reading.lines[line].text.last().is_some_and(|&last| is_hyphen(last))
    }

    /// Accepts segments, round by round, until no more beat chance by `least` bits.
    fn grow(
        &self,
        search: &mut Search,
        accepted: &mut Vec<Segment>,
        taken: &mut Taken,
        model: &Model,
        least: f32,
    ) -> Result<(), Error> {
        search.forget();
        let mut candidates = Vec::new();
        loop {
            candidates.extend(search.propose(accepted, taken, model)?);
            if !self.accept_best(&mut candidates, accepted, taken, model, least) {
                return Ok(());
            }
            self.close_holes(accepted, taken);
        }
    }

    /// Where both texts leave about the same few letters between two segments, these were misread.
    /// They are taken, so that no chance match elsewhere gets them before bridging does.
    fn close_holes(&self, accepted: &mut [Segment], taken: &mut Taken) {
        accepted.sort_by_key(|segment| segment.text.start);
        for [first, second] in accepted.windows(2).map(|pair| [&pair[0], &pair[1]]) {
            let hole = first.text.end..second.text.start;
            let [tail, head] = match first.line == second.line {
                true if first.ocr.end <= second.ocr.start => [first.ocr.end..second.ocr.start, 0..0],
                true => continue,
                false => [
                    first.ocr.end..self.ocr.parts[first.line].letters.end,
                    self.ocr.parts[second.line].letters.start..second.ocr.start,
                ],
            };
            let alike = hole.len().abs_diff(tail.len() + head.len()) <= 1 + hole.len() / 3;
            if hole.len() <= LONGEST_HOLE
                && alike
                && taken.is_free(tail.clone(), hole.clone())
                && taken.is_free(head.clone(), 0..0)
            {
                taken.text[hole].fill(true);
                [tail, head].into_iter().for_each(|letters| taken.ocr[letters].fill(true));
            }
        }
    }

    /// Segments for the first time that the page has their text, then for the second, and so on.
    fn layers(&self, model: &mut Model) -> Result<Vec<Vec<Segment>>, Error> {
        let mut taken =
            Taken { ocr: vec![false; self.ocr.letters.len()], text: vec![false; self.text.letters.len()] };
        let (mut search, mut accepted) = (Search::new(self), Vec::new());
        self.grow(&mut search, &mut accepted, &mut taken, model, TEACHING_BITS)?;
        taken = self.prune(&mut accepted, model);
        let pairs = accepted.iter().flat_map(|segment| &segment.pairs);
        model.learn(pairs.map(|pair| (self.text.letters[pair.text], self.ocr.letters[pair.ocr])))?;
        self.grow(&mut search, &mut accepted, &mut taken, model, 0.0)?;
        taken = self.prune(&mut accepted, model);
        self.keep_what_belongs(&mut accepted);
        let mut layers = Vec::new();
        while !accepted.is_empty() {
            layers.push(std::mem::take(&mut accepted));
            taken.text.fill(false);
            self.grow(&mut search, &mut accepted, &mut taken, model, REPEAT_BITS / 2.0)?;
            accepted.retain(|segment| {
                let line = self.ocr.parts[segment.line].letters.len().min(100);
                let sure =
                    segment.bits >= REPEAT_BITS && segment.ocr.len() as f32 >= REPEAT_SHARE * line as f32;
                taken.ocr[segment.ocr.clone()].fill(sure);
                sure
            });
        }
        Ok(layers)
    }
}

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
