//! Text that repeats within a page. Its copies are all equally good, so the order of reading decides.

use std::ops::Range;

use crate::page::locate::qgrams::QGramIndex;

/// A stretch is a refrain if this many places each have this share of its grams.
pub const FEWEST_COPIES: usize = 3;
const COPY_SHARE: f32 = 0.3;
/// Fewer grams than this are found anywhere.
const FEWEST_GRAMS: usize = 12;
/// Of a gram's places, no more than this many are looked at.
const MOST_PLACES: usize = 16;

/// How many letters errors may shift a stretch of this length by.
pub fn drift(length: usize) -> usize {
    3 + length / 32
}

/// Where the first copy of `letters` within `text` starts, if they are a refrain there.
pub fn first_copy(letters: &[u32], index: &QGramIndex, text: Range<usize>) -> Option<usize> {
    let qgrams = letters.windows(index.length);
    if qgrams.len() < FEWEST_GRAMS {
        return None;
    }
    let least = (COPY_SHARE * qgrams.len() as f32).ceil() as usize;
    let mut starts = Vec::new();
    for (offset, qgram) in qgrams.enumerate() {
        let places = index.find(qgram);
        let start = |place: u32| (place as usize).saturating_sub(offset);
        let from = places.partition_point(|&place| start(place) < text.start);
        let own = places[from..].iter().map(|&place| start(place));
        starts.extend(own.take(MOST_PLACES).take_while(|&start| start < text.end));
    }
    starts.sort_unstable();
    let (drift, mut copies) = (drift(letters.len()), Vec::new());
    for votes in starts.windows(least) {
        let is_new = copies.last().is_none_or(|last| votes[0] > last + drift);
        if is_new && votes[least - 1] - votes[0] <= drift {
            copies.push(votes[least / 2]);
        }
    }
    (copies.len() >= FEWEST_COPIES).then(|| copies[0])
}
