//! Matches abbreviated and badly read pages with a pair hidden Markov model.
//!
//! Seeds need a few right letters in a row, and such pages have too few. The HMM instead sums over every way
//! in which the whole OCR could have come from the text, so that weak evidence adds up from line to line.
//! It is a stochastic edit distance (Ristad and Yianilos, 1998) that may also jump to any place in the text.
//! Baum-Welch training on the page itself learns how the recogniser misreads and what the scribe leaves out.
//!
//! [`need`] says which pages are worth the time. [`sequences`] and [`words`] prepare both sides, [`null`] is
//! what a match must beat, and [`parameters`] holds the probabilities. [`lattice`] runs the passes within
//! [`bands`].

mod bands;
mod lattice;
mod need;
mod null;
mod parameters;
mod sequences;
mod words;

use self::lattice::Lattice;
use self::null::NullModel;
use self::parameters::{Counts, Parameters};
use self::sequences::Sequences;
use self::words::WordLetter;
use super::matcher::Matcher;
use super::model::MatchModel;
use super::rounds::Matches;
use super::segment::{Segment, Taken};
use crate::align::Error;
use crate::memory;

/// Training ends after `MOST_ROUNDS`, or when a round gains less than `LEAST_GAIN` bits or `LEAST_GAIN_SHARE`
/// of the page's bits.
const MOST_ROUNDS: usize = 10;
const LEAST_GAIN: f32 = 10.0;
const LEAST_GAIN_SHARE: f32 = 0.02;
/// Training is not begun if the priors give the page fewer bits. A wrong text loses about one bit for every
/// hundred symbols, by the jumps that it does not take.
const HOPELESS_BITS: f32 = -5.0;
/// A seeded segment with this many bits shows by itself that training is worth while.
const STRONG_HINT_BITS: f32 = 50.0;
/// The bits that a run needs, beyond the cost of the jump to it.
const RUN_BITS: f32 = 5.0;
/// A page that seeds did not match needs a run of `PAGE_BITS`, and runs over `PAGE_SHARE` of the page or of
/// the library. Trained on a wrong text, a run seldom reaches half as many bits.
const PAGE_BITS: f32 = 100.0;
const PAGE_SHARE: f32 = 0.3;
/// The bits that a seeded segment needs to stay where the HMM has found nothing.
const SEEDED_BITS: f32 = 5.0;
/// In symbols: no abbreviation leaves out more at once.
const LONGEST_OMISSION: usize = 20;

/// A part of the HMM's path between two jumps.
#[derive(Default)]
struct Run {
    bits: f32,
    /// One for each line. They have no pairs of their own.
    segments: Vec<Segment>,
    /// (OCR symbol, text symbol).
    pairs: Vec<(usize, usize)>,
}

impl Matcher<'_> {
    /// Replaces the seeded `matches` with the HMM's, on a hard page of which the HMM explains more.
    pub fn rematch(&self, matches: &mut Matches, model: &MatchModel) -> Result<(), Error> {
        let seeded = matches.occurrences.first().map_or(&[][..], Vec::as_slice);
        let Some((sequences, null)) = self.hard_page(seeded) else { return Ok(()) };
        let mut runs = self.train(&sequences, &null, &matches.hints, model)?;
        runs.retain(|run| run.bits >= RUN_BITS);
        runs.sort_by(|a, b| b.bits.total_cmp(&a.bits));
        let covered: usize = runs.iter().flat_map(|run| &run.segments).map(|segment| segment.ocr.len()).sum();
        let belongs = runs.first().is_some_and(|best| best.bits >= PAGE_BITS)
            && covered as f32 >= PAGE_SHARE * self.ocr.letters.len().min(self.library_letters) as f32;
        let seeded_bits: f32 = seeded.iter().map(|segment| segment.bits).sum();
        let explains_more = runs.iter().map(|run| run.bits).sum::<f32>() > seeded_bits;
        if explains_more && (belongs || !seeded.is_empty()) {
            self.adopt(runs, matches);
        }
        Ok(())
    }

    /// Baum-Welch training. Returns the runs of the last round's path.
    fn train(
        &self,
        sequences: &Sequences,
        null: &NullModel,
        hints: &[Segment],
        model: &MatchModel,
    ) -> Result<Vec<Run>, Error> {
        let (words, places) = (WordLetter::of(self.text), self.library_letters.max(sequences.text.len()));
        let (mut runs, mut segments, mut reached) = (Vec::new(), hints.to_vec(), f32::NEG_INFINITY);
        let (mut counts, mut cells, all) = (None, Vec::new(), 0..sequences.observations.len());
        for _ in 0..MOST_ROUNDS {
            let Some((bands, size)) = self.bands(sequences, &segments) else { break };
            memory::require(
                size * size_of::<lattice::Cell>() + 3 * Counts::bytes(sequences),
                "match this page",
            )?;
            let seen = counts.unwrap_or_else(|| Counts::new(sequences));
            let parameters = Parameters::estimate(sequences, &words, null, &seen, model);
            // Without a strong hint the text is probably wrong, so a quick pass comes first.
            let quick =
                || Lattice::forward(sequences, &parameters, &bands, places, &mut []).bits(all.clone());
            if cells.is_empty()
                && hints.iter().all(|hint| hint.bits < STRONG_HINT_BITS)
                && quick() < HOPELESS_BITS
            {
                break;
            }
            cells.resize(size, [0.0; 2]);
            let lattice = Lattice::forward(sequences, &parameters, &bands, places, &mut cells);
            let bits = lattice.bits(all.clone());
            runs = self.runs(sequences, &lattice);
            if bits - reached < LEAST_GAIN.max(LEAST_GAIN_SHARE * bits) {
                break;
            }
            (reached, counts) = (bits, Some(lattice.backward()));
            segments = runs.iter().flat_map(|run| run.segments.clone()).collect();
        }
        Ok(runs)
    }

    /// Cuts the lattice's path at its jumps. Letters that are left out belong to the line that passes them.
    fn runs(&self, sequences: &Sequences, lattice: &Lattice) -> Vec<Run> {
        let (text, ocr, path) = (self.text, self.ocr, lattice.path());
        let letters = |letter_at: &[u32], symbols: [usize; 2]| {
            let [start, end] = symbols.map(|symbol| letter_at.partition_point(|&at| (at as usize) < symbol));
            start..end
        };
        let (mut runs, mut run) = (Vec::new(), Run::default());
        for (line, observations) in sequences.lines.iter().enumerate() {
            let (symbols, mut at) = (&ocr.parts[line].symbols, observations.start);
            for moves in
                path[observations.clone()].chunk_by(|a, b| a.is_some() && b.is_some_and(|b| !b.jumped))
            {
                let own = at..at + moves.len();
                at = own.end;
                let Some(first) = moves[0] else { continue };
                if first.jumped {
                    runs.push(std::mem::take(&mut run));
                }
                let (bits, seen) = (lattice.bits(own.clone()), &sequences.observations[own]);
                run.bits += bits;
                let reading = seen
                    .iter()
                    .zip(moves.iter().flatten())
                    .filter(|(seen, step)| step.from < step.to && seen.symbol < symbols.end);
                run.pairs.extend(reading.map(|(seen, step)| (seen.symbol, step.to - 1)));
                // Text that is passed over in one move is on a line that the file lists elsewhere.
                let steps: Vec<_> = seen.iter().zip(moves.iter().flatten()).collect();
                let parts = steps.split(|(_, step)| step.to > step.from + LONGEST_OMISSION);
                let longest = parts.max_by_key(|part| part.len()).unwrap_or_default();
                let (Some(first), Some(last)) = (longest.first(), longest.last()) else { continue };
                let read = letters(&ocr.letter_at, [first.0.symbol, symbols.end.min(last.0.symbol + 1)]);
                let written = letters(&text.letter_at, [first.1.from, last.1.to]);
                // A segment lies in one window of the excerpt.
                if !read.is_empty()
                    && !written.is_empty()
                    && text.part_of(written.start) == text.part_of(written.end - 1)
                {
                    run.segments.push(Segment { line, ocr: read, text: written, bits, pairs: Vec::new() });
                }
            }
        }
        runs.push(run);
        runs
    }

    /// Takes the segments of `runs`, which are best first, and then the seeded segments that are still free.
    /// The HMM may read a text twice, and only the seeds may give a text a second occurrence.
    fn adopt(&self, runs: Vec<Run>, matches: &mut Matches) {
        let (mut taken, mut found) = (Taken::nothing(self.ocr, self.text), Vec::new());
        for run in runs {
            matches.pairs.extend(run.pairs);
            for segment in run.segments {
                if taken.is_free(segment.ocr.clone(), segment.text.clone()) {
                    taken.take(&segment);
                    found.push(Segment { bits: segment.bits.max(0.0), ..segment });
                }
            }
        }
        matches.pairs.sort_unstable();
        matches.occurrences.resize_with(matches.occurrences.len().max(1), Vec::new);
        for segments in &mut matches.occurrences {
            let free = segments.iter().flat_map(|segment| segment.without(&taken));
            *segments = free.filter(|segment| segment.bits >= SEEDED_BITS).chain(found.drain(..)).collect();
            segments.sort_by_key(|segment| segment.text.start);
            taken.text.fill(false);
        }
    }
}
