//! A guess at where the best path runs. A bad guess costs time, never exactness.

use std::ops::RangeInclusive;

/// The length of the words that anchor a corridor. Most are unique in a book, and one in a hundred
/// survives OCR that has a third of its characters wrong.
const WORD: usize = 10;

/// About this many of the OCR's words are looked for, so that their table stays in the cache...
const WORDS_WANTED: usize = 2048;

/// ...but at least one in this many, so that anchors are never far apart.
const MAX_STRIDE: usize = 32;

/// Their table is sparse, so that most words of the transcript meet an empty slot...
const SLOTS_PER_WORD: usize = 32;

/// ...but takes at most 64 MB. Of two words that collide, one is lost.
const MAX_SLOTS: usize = 1 << 24;

/// How far the path may stray from the line between anchors, on top of its random drift.
const MARGIN: usize = 16;

/// A row and a column.
type Point = (usize, usize);

pub(super) struct Corridor {
    /// From row 0 to the last row, never going left. Straight lines join them.
    points: Vec<Point>,
    margin: usize,
}

impl Corridor {
    /// From corner to corner.
    pub fn straight(rows: usize, columns: usize, margin: usize) -> Self {
        Self { points: vec![(0, 0), (rows, columns)], margin }
    }

    /// Through words that both texts have in the same order. With `free_ends` it keeps to the best stretch
    /// of them, and there is none without any.
    pub fn anchored(transcript: &[u32], ocr: &[u32], free_ends: bool) -> Option<Self> {
        let (rows, columns) = (ocr.len(), transcript.len());
        let chain = longest_chain(&shared_words(transcript, ocr));
        let (mut first, mut last, mut anchors) = ((0, 0), (rows, columns), &chain[..]);
        if free_ends {
            anchors = best_stretch(anchors);
            let (&(top, left), &(bottom, right)) = (anchors.first()?, anchors.last()?);
            first.1 = left.saturating_sub(top);
            last.1 = columns.min(right + rows - bottom);
        }
        let points: Vec<_> = [first].into_iter().chain(anchors.iter().copied()).chain([last]).collect();
        let longest = points.windows(2).map(|pair| pair[1].0 - pair[0].0).max()?;
        Some(Self { points, margin: MARGIN + longest.isqrt() })
    }

    pub fn columns(&self, row: usize) -> RangeInclusive<usize> {
        let next = self.points.partition_point(|point| point.0 <= row);
        let (top, left) = self.points[next - 1];
        let middle = self
            .points
            .get(next)
            .map_or(left, |&(bottom, right)| left + (right - left) * (row - top) / (bottom - top));
        middle.saturating_sub(self.margin)..=middle + self.margin
    }
}

/// The ends of sampled words of the OCR that occur just once in the transcript, in the OCR's order.
fn shared_words(transcript: &[u32], ocr: &[u32]) -> Vec<Point> {
    /// Each symbol moves the hash up by this much, so that it has left after a word.
    const SHIFT: u32 = u64::BITS.div_ceil(WORD as u32) - 1;
    const UNSEEN: usize = 0;
    const REPEATED: usize = usize::MAX;
    let roll = |hash: u64, &symbol: &u32| (hash << SHIFT).wrapping_add(symbol.into());
    // Fibonacci hashing of the bits that the last `WORD` symbols alone decide.
    let spread = |hash: u64| (hash << (u64::BITS - SHIFT * WORD as u32)).wrapping_mul(0x9E37_79B9_7F4A_7C15);

    let stride = (ocr.len() / WORDS_WANTED).clamp(2, MAX_STRIDE);
    let mut words: Vec<(u64, usize)> =
        ocr.windows(WORD).step_by(stride).map(|word| (spread(word.iter().fold(0, roll)), UNSEEN)).collect();
    let bits = (words.len() * SLOTS_PER_WORD).clamp(2, MAX_SLOTS).next_power_of_two().ilog2();
    let slot = |key: u64| (key >> (u64::BITS - bits)) as usize;
    let mut slots = vec![0_u32; 1 << bits];
    for (number, &(key, _)) in (1..).zip(&words) {
        slots[slot(key)] = number;
    }
    let mut hash = 0;
    for (index, symbol) in transcript.iter().enumerate() {
        hash = roll(hash, symbol);
        let key = spread(hash);
        if let Some((known, column)) = words.get_mut((slots[slot(key)] as usize).wrapping_sub(1))
            && *known == key
        {
            *column = if *column == UNSEEN { index + 1 } else { REPEATED };
        }
    }
    let points = words.iter().enumerate().map(|(number, word)| (number * stride + WORD, word.1));
    points.filter(|&(row, column)| column != UNSEEN && column != REPEATED && row < ocr.len()).collect()
}

/// The longest subsequence whose columns rise, by patience sorting.
fn longest_chain(points: &[Point]) -> Vec<Point> {
    let mut tails: Vec<usize> = Vec::new();
    let mut before = Vec::with_capacity(points.len());
    for (index, point) in points.iter().enumerate() {
        let is_left = |&tail: &usize| points[tail].1 < point.1;
        let length =
            if tails.last().is_none_or(is_left) { tails.len() } else { tails.partition_point(is_left) };
        before.push(length.checked_sub(1).map(|shorter| tails[shorter]));
        match tails.get_mut(length) {
            Some(tail) => *tail = index,
            None => tails.push(index),
        }
    }
    let mut chain: Vec<_> = std::iter::successors(tails.last().copied(), |&index| before[index])
        .map(|index| points[index])
        .collect();
    chain.reverse();
    chain
}

/// The consecutive anchors that most outweigh the gaps between them, by Kadane's algorithm.
fn best_stretch(anchors: &[Point]) -> &[Point] {
    let (mut best, mut best_gain) = (0..0, 0);
    let (mut start, mut gain) = (0, 0);
    for (index, pair) in anchors.windows(2).enumerate() {
        let (rows, columns) = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
        // A pair is usually worth about two symbols of a gap.
        gain += 2 * rows.min(columns) as i64 - rows.abs_diff(columns) as i64;
        if gain < 0 {
            (start, gain) = (index + 1, 0);
        } else if gain > best_gain {
            (best, best_gain) = (start..index + 2, gain);
        }
    }
    &anchors[best]
}
