//! The rounds of matching: learn from the sure segments, find the rest, then look for repeats.

use super::matcher::Matcher;
use super::model::MatchModel;
use super::seed_extend::SeedExtend;
use super::segment::{Segment, Taken};
use crate::align::Error;

/// The recogniser's errors are learnt from segments that beat chance by `TEACHING_BITS`.
const TEACHING_BITS: f32 = 19.0;
/// Text is matched a second time only by a segment of `REPEAT_BITS` that covers `REPEAT_SHARE` of its line,
/// since formulae recur by chance.
const REPEAT_BITS: f32 = 50.0;
const REPEAT_SHARE: f32 = 0.7;
/// In letters: a longer line counts as `LONGEST_REPEAT` long for `REPEAT_SHARE`.
const LONGEST_REPEAT: usize = 100;

pub struct Matches {
    /// The segments of the text's first occurrence on the page, then of its second, and so on. Each
    /// occurrence is in text order. Empty if the text is refused.
    pub occurrences: Vec<Vec<Segment>>,
    /// The first occurrence's segments before the page was judged as a whole.
    pub hints: Vec<Segment>,
    /// The (OCR symbol, text symbol) that the pair HMM has aligned, ascending.
    pub pairs: Vec<(usize, usize)>,
}

impl Matcher<'_> {
    /// Accepts segments, round by round, until no more beat chance by `least` bits.
    fn grow(
        &self,
        search: &mut SeedExtend,
        accepted: &mut Vec<Segment>,
        taken: &mut Taken,
        model: &MatchModel,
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

    /// Runs all rounds of seed-and-extend.
    pub fn matches(&self, model: &mut MatchModel) -> Result<Matches, Error> {
        let mut taken = Taken::nothing(self.ocr, self.text);
        let (mut search, mut accepted) = (SeedExtend::new(self), Vec::new());
        self.grow(&mut search, &mut accepted, &mut taken, model, TEACHING_BITS)?;
        taken = self.prune(&mut accepted, model);
        let pairs = accepted.iter().flat_map(|segment| &segment.pairs);
        model.learn(pairs.map(|pair| (self.text.letters[pair.text], self.ocr.letters[pair.ocr])))?;
        self.grow(&mut search, &mut accepted, &mut taken, model, 0.0)?;
        taken = self.prune(&mut accepted, model);
        let hints = accepted.clone();
        self.keep_what_belongs(&mut accepted);
        let mut occurrences = Vec::new();
        while !accepted.is_empty() {
            occurrences.push(std::mem::take(&mut accepted));
            taken.text.fill(false);
            self.grow(&mut search, &mut accepted, &mut taken, model, REPEAT_BITS / 2.0)?;
            accepted.retain(|segment| {
                let line = self.ocr.parts[segment.line].letters.len().min(LONGEST_REPEAT);
                let sure =
                    segment.bits >= REPEAT_BITS && segment.ocr.len() as f32 >= REPEAT_SHARE * line as f32;
                taken.ocr[segment.ocr.clone()].fill(sure);
                sure
            });
        }
        Ok(Matches { occurrences, hints, pairs: Vec::new() })
    }
}
