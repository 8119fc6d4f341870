//! A heuristic band, guessed from shared q-grams. A bad guess costs time, never exactness.

use std::ops::RangeInclusive;

/// The length of the q-grams that anchor a corridor. Most are unique in a book, and one in a hundred survives
/// OCR that has a third of its characters wrong.
const Q: usize = 10;

/// About how many of the OCR's q-grams are sampled, so that their hash table stays in the cache.
const QGRAMS_WANTED: usize = 2048;

/// The greatest distance in symbols between sampled q-grams, so that anchors are never far apart.
const MAX_STRIDE: usize = 32;

/// The hash table is sparse, so that most q-grams of the transcript meet an empty bucket.
const BUCKETS_PER_QGRAM: usize = 32;

/// Limits the hash table to 64 MB. Of two q-grams that collide, one is lost.
const MAX_BUCKETS: usize = 1 << 24;

/// In columns: how far the path may stray from the line between anchors, on top of its random drift.
const MARGIN: usize = 16;

/// A row and a column.
type Position = (usize, usize);

pub(super) struct Corridor {
    /// The corridor's centre line, from row 0 to the last row and never going left.
    points: Vec<Position>,
    margin: usize,
}

impl Corridor {
    /// A corridor from corner to corner of the matrix.
    pub fn straight(rows: usize, columns: usize, margin: usize) -> Self {
        Self { points: vec![(0, 0), (rows, columns)], margin }
    }

    /// A corridor through q-grams that both texts have in the same order. With `free_ends`, only the best run
    /// of anchors is used, and the result is None if there are no anchors.
    pub fn anchored(transcript: &[u32], ocr: &[u32], free_ends: bool) -> Option<Self> {
        let (rows, columns) = (ocr.len(), transcript.len());
        let chain = longest_chain(&shared_qgrams(transcript, ocr));
        let (mut first, mut last, mut anchors) = ((0, 0), (rows, columns), &chain[..]);
        if free_ends {
            anchors = best_anchors(anchors);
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

/// The ends of the OCR's sampled q-grams that occur just once in the transcript, in the OCR's order.
fn shared_qgrams(transcript: &[u32], ocr: &[u32]) -> Vec<Position> {
    /// The rolling hash shifts by `SHIFT` bits for each symbol, so that a symbol has left it after `Q` more.
    const SHIFT: u32 = u64::BITS.div_ceil(Q as u32) - 1;
    const UNSEEN: usize = 0;
    const REPEATED: usize = usize::MAX;
    let roll = |hash: u64, &symbol: &u32| (hash << SHIFT).wrapping_add(symbol.into());
    // Fibonacci hashing of the bits that the last `Q` symbols alone decide.
    let spread = |hash: u64| (hash << (u64::BITS - SHIFT * Q as u32)).wrapping_mul(0x9E37_79B9_7F4A_7C15);

    let stride = (ocr.len() / QGRAMS_WANTED).clamp(2, MAX_STRIDE);
    let mut qgrams: Vec<(u64, usize)> =
        ocr.windows(Q).step_by(stride).map(|qgram| (spread(qgram.iter().fold(0, roll)), UNSEEN)).collect();
    let bits = (qgrams.len() * BUCKETS_PER_QGRAM).clamp(2, MAX_BUCKETS).next_power_of_two().ilog2();
    let bucket = |key: u64| (key >> (u64::BITS - bits)) as usize;
    let mut buckets = vec![0_u32; 1 << bits];
    for (number, &(key, _)) in (1..).zip(&qgrams) {
        buckets[bucket(key)] = number;
    }
    let mut hash = 0;
    for (index, symbol) in transcript.iter().enumerate() {
        hash = roll(hash, symbol);
        let key = spread(hash);
        if let Some((known, column)) = qgrams.get_mut((buckets[bucket(key)] as usize).wrapping_sub(1))
            && *known == key
        {
            *column = if *column == UNSEEN { index + 1 } else { REPEATED };
        }
    }
    let points = qgrams.iter().enumerate().map(|(number, qgram)| (number * stride + Q, qgram.1));
    points.filter(|&(row, column)| column != UNSEEN && column != REPEATED && row < ocr.len()).collect()
}

/// The longest subsequence whose columns rise, by patience sorting.
fn longest_chain(points: &[Position]) -> Vec<Position> {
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
fn best_anchors(anchors: &[Position]) -> &[Position] {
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
