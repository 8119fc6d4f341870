//! Which text stands on which line, in any order.

mod bridge;
mod layout;
pub mod model;
mod search;
mod segment;
mod select;
pub mod span;

use std::ops::Range;

use self::bridge::Bridger;
use self::layout::Layout;
use self::model::Model;
use self::search::Search;
use self::segment::{Segment, Taken};
use self::span::Span;
use super::reading::Reading;
use super::text::letters::stands_alone;
use super::text::stream::{Divide, Stream};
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
/// Text is taken a second time only for this many bits, on most of a line: formulae recur by chance.
const REPEAT_BITS: f32 = 50.0;
const REPEAT_SHARE: f32 = 0.7;
/// A transcript belongs to a page if the match covers this share of either, or is this strong in one run.
const PAGE_SHARE: f32 = 0.19;
const TEXT_SHARE: f32 = 0.4;
const RUN_BITS: f32 = 300.0;

impl Texts<'_> {
    /// The length of line that a letter takes up, with its share of the spaces.
    fn letter_width(&self, line: usize) -> f32 {
        let read = &self.reading.lines[line];
        let wide = read
            .text
            .get(read.text.len() / 2)
            .is_some_and(|&c| stands_alone(c));
        read.shape
            .as_ref()
            .map_or(1.0, |shape| shape.pitch * if wide { 2.0 } else { 1.1 })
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
        }
    }

    /// A letter or two of a longer word, which any line has. If they are there, bridging finds them.
    fn is_scrap(&self, segment: &Segment) -> bool {
        let inside_word = [segment.text.start, segment.text.end]
            .iter()
            .any(|&at| self.text.divide_before(at) == Divide::Nothing);
        inside_word
            && segment.pairs.len() <= 2
            && self.ocr.parts[segment.line].letters.len() > segment.ocr.len() + 1
    }

    /// Headings and formulae are shared by pages that have nothing else in common.
    fn belongs(&self, accepted: &mut [Segment]) -> bool {
        accepted.sort_by_key(|segment| segment.text.start);
        let covered = accepted
            .iter()
            .map(|segment| segment.ocr.len())
            .sum::<usize>() as f32;
        let runs = accepted.chunk_by(|a, b| b.text.start - a.text.end < 30);
        covered >= PAGE_SHARE * self.ocr.letters.len() as f32
            || covered >= TEXT_SHARE * self.library_letters as f32
            || runs
                .map(|run| run.iter().map(|segment| segment.bits).sum::<f32>())
                .any(|bits| bits >= RUN_BITS)
    }

    /// Segments for the first time that the page has their text, then for the second, and so on.
    fn layers(&self, model: &mut Model) -> Result<(Vec<Vec<Segment>>, Taken), Error> {
        let mut taken = Taken {
            ocr: vec![false; self.ocr.letters.len()],
            text: vec![false; self.text.letters.len()],
        };
        let (mut search, mut accepted) = (Search::new(self), Vec::new());
        self.grow(&mut search, &mut accepted, &mut taken, model, TEACHING_BITS)?;
        let pairs = accepted.iter().flat_map(|segment| &segment.pairs);
        model
            .learn(pairs.map(|pair| (self.text.letters[pair.text], self.ocr.letters[pair.ocr])))?;
        self.grow(&mut search, &mut accepted, &mut taken, model, 0.0)?;
        accepted.retain(|segment| {
            let scrap = self.is_scrap(segment);
            taken.ocr[segment.ocr.clone()].fill(!scrap);
            !scrap
        });
        if !self.belongs(&mut accepted) {
            accepted.clear();
        }
        let mut layers = Vec::new();
        while !accepted.is_empty() {
            layers.push(std::mem::take(&mut accepted));
            taken.text.fill(false);
            self.grow(
                &mut search,
                &mut accepted,
                &mut taken,
                model,
                REPEAT_BITS / 2.0,
            )?;
            accepted.retain(|segment| {
                let line = self.ocr.parts[segment.line].letters.len().min(100);
                let sure = segment.bits >= REPEAT_BITS
                    && segment.ocr.len() as f32 >= REPEAT_SHARE * line as f32;
                taken.ocr[segment.ocr.clone()].fill(sure);
                sure
            });
        }
        Ok((layers, taken))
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
    let texts = Texts {
        text,
        ocr,
        reading,
        layout: &layout,
        library_letters,
        expected,
    };
    let (layers, taken) = texts.layers(model)?;
    let line_taken = ocr
        .parts
        .iter()
        .map(|line| taken.ocr[line.letters.clone()].contains(&true))
        .collect();
    let mut bridger = Bridger {
        texts: &texts,
        ocr_taken: taken.ocr,
        line_taken,
    };
    let claims = layers.into_iter().map(|segments| bridger.claims(segments));
    Ok(claims
        .enumerate()
        .flat_map(|(pass, claims)| span::widen(&claims, pass, text, ocr))
        .collect())
}
