//! Which pages the pair HMM is tried on. Seeds match the others as well, in a fraction of the time.

use super::null::NullModel;
use super::sequences::Sequences;
use crate::page::matching::matcher::Matcher;
use crate::page::matching::segment::Segment;
use crate::text::letters::ABBREVIATION_MARK;

/// A page with more abbreviation marks for each letter is abbreviated.
const MARKS: f32 = 0.03;
/// A page is abbreviated too if its matched text has `LONGER` letters for each that the OCR read, or
/// `SOMEWHAT_LONGER` if the OCR also agrees with less than `AGREEMENT` of that text.
const LONGER: f32 = 1.12;
const SOMEWHAT_LONGER: f32 = 1.07;
const AGREEMENT: f32 = 0.8;
/// A page is badly read if seeds cover less than `COVER` of it and its [`NullModel::fluency`] is below `FLUENT`.
/// Fluent OCR that seeds do not cover reads another text.
const COVER: f32 = 0.8;
const FLUENT: f32 = 0.4;
/// A page of fewer letters cannot teach its misreadings, and is tried only for its abbreviation marks.
const FEWEST_LETTERS: usize = 150;

impl Matcher<'_> {
    /// The HMM's input, if the seeded `segments` show a page that is abbreviated or badly read.
    pub(super) fn hard_page(&self, segments: &[Segment]) -> Option<(Sequences, NullModel)> {
        let (text, ocr) = (&self.text.letters, &self.ocr.letters);
        let marks = self.ocr.symbols.iter().filter(|symbol| symbol.folded == ABBREVIATION_MARK).count();
        let pairs = segments.iter().flat_map(|segment| &segment.pairs);
        let agreeing = pairs.filter(|pair| text[pair.text] == ocr[pair.ocr]).count() as f32;
        let written = segments.iter().map(|segment| segment.text.len()).sum::<usize>() as f32;
        let read = segments.iter().map(|segment| segment.ocr.len()).sum::<usize>() as f32;

        let marked = marks as f32 > MARKS * ocr.len() as f32;
        let shortened =
            written > read * if agreeing < AGREEMENT * written { SOMEWHAT_LONGER } else { LONGER };
        let uncovered = read < COVER * ocr.len() as f32;
        if !(marked || ocr.len() >= FEWEST_LETTERS && (shortened || uncovered)) {
            return None;
        }
        let sequences = Sequences::new(self)?;
        let null = NullModel::new(&sequences);
        (marked || shortened || null.fluency < FLUENT).then_some((sequences, null))
    }
}
