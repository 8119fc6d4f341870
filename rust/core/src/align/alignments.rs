//! The results of many pairs, kept together so that no pair needs an allocation of its own.

use std::ops::Range;

use super::{Alignment, Op};

/// The alignments of many pairs, in a few large buffers.
#[derive(Default)]
pub struct Alignments {
    /// The batches, each with the index of its first pair.
    parts: Vec<(usize, Batch)>,
}

impl Alignments {
    /// From parts in any order, each with the index of its first pair.
    pub(super) fn new(mut parts: Vec<(usize, Batch)>) -> Self {
        parts.sort_unstable_by_key(|part| part.0);
        Self { parts }
    }

    pub fn len(&self) -> usize {
        self.parts.last().map_or(0, |(first, batch)| first + batch.entries.len())
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn get(&self, index: usize) -> Option<Alignment> {
        let (first, batch) = self.parts[..self.parts.partition_point(|part| part.0 <= index)].last()?;
        batch.entries.get(index - first).map(|entry| batch.alignment(entry))
    }

    pub fn iter(&self) -> impl Iterator<Item = Alignment> {
        self.parts.iter().flat_map(|(_, batch)| batch.entries.iter().map(|entry| batch.alignment(entry)))
    }

    pub fn scores(&self) -> impl Iterator<Item = i64> {
        self.parts.iter().flat_map(|(_, batch)| batch.entries.iter().map(|entry| entry.score))
    }
}

/// The alignments of one part.
pub(super) struct Batch {
    entries: Vec<Entry>,
    runs: Vec<(Op, u32)>,
}

#[derive(Clone, Default)]
struct Entry {
    score: i64,
    /// The spans of the transcript, of the OCR and of `Batch::runs`.
    spans: [Range<u32>; 3],
}

impl Batch {
    /// Reserves room for `pairs` pairs and about `runs` CIGAR runs.
    pub fn new(pairs: usize, runs: usize) -> Self {
        Self { entries: vec![Entry::default(); pairs], runs: Vec::with_capacity(runs) }
    }

    /// `path` adds the runs, and returns the spans of the transcript and the OCR.
    #[inline]
    pub fn set(
        &mut self,
        index: usize,
        score: i64,
        path: impl FnOnce(&mut Vec<(Op, u32)>) -> (Range<usize>, Range<usize>),
    ) {
        let first = self.runs.len();
        let (transcript, ocr) = path(&mut self.runs);
        let spans = [transcript, ocr, first..self.runs.len()].map(|span| span.start as u32..span.end as u32);
        self.entries[index] = Entry { score, spans };
    }

    fn alignment(&self, entry: &Entry) -> Alignment {
        let [transcript, ocr, runs] = entry.spans.clone().map(|span| span.start as usize..span.end as usize);
        Alignment { score: entry.score, transcript, ocr, runs: self.runs[runs].to_vec() }
    }
}
