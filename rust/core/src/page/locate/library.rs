//! Transcripts, indexed once, and the search for a page in them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::grams::{GramIndex, bits_per_letter};
use crate::page::reading::{OcrLine, Reading};
use crate::page::text::letters::is_letter;
use crate::page::text::spelling::Spelling;

/// The page may show `text` where the transcript has `range`.
#[derive(Debug, Clone)]
pub struct Variant {
    pub range: Range<usize>,
    pub text: Vec<char>,
}

/// All ranges count code points and are in text order.
#[derive(Debug, Clone, Default)]
pub struct Transcript {
    pub text: Vec<char>,
    pub variants: Vec<Variant>,
    /// Text known not to be on the page.
    pub lost: Vec<Range<usize>>,
    /// Offsets at which the source marks a new line or page.
    pub breaks: Vec<usize>,
}

impl Transcript {
    /// The characters of `range` that the page should show, with their offsets.
    pub fn visible(&self, range: Range<usize>, with_variants: bool) -> impl Iterator<Item = (char, u32)> {
        let lost = &self.lost[self.lost.partition_point(|lost| lost.end <= range.start)..];
        let lost = lost.iter().take_while(|lost| lost.start < range.end).map(|lost| (lost.clone(), &[][..]));
        let variants =
            &self.variants[self.variants.partition_point(|variant| variant.range.start < range.start)..];
        let variants = variants.iter().take_while(|variant| with_variants && variant.range.start < range.end);
        let mut edits: Vec<(Range<usize>, &[char])> =
            lost.chain(variants.map(|v| (v.range.clone(), &v.text[..]))).collect();
        edits.sort_by_key(|edit| edit.0.start);
        edits.push((range.end..range.end, &[]));
        let (mut at, end) = (range.start, range.end);
        edits.into_iter().flat_map(move |(replaced, shown)| {
            let kept = at.min(end)..replaced.start.clamp(at.min(end), end);
            let shown = if replaced.start < at { &[] } else { shown };
            at = at.max(replaced.end);
            // Spread over the replaced text, so that its first and last letter keep their places.
            let last = replaced.len().saturating_sub(1);
            let spread = move |(index, &c): (usize, &char)| {
                (c, (replaced.start + index * last / (shown.len().max(2) - 1)).min(end - 1) as u32)
            };
            kept.map(|offset| (self.text[offset], offset as u32)).chain(shown.iter().enumerate().map(spread))
        })
    }
}

/// A stretch of a transcript.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Passage {
    pub transcript: usize,
    pub range: Range<usize>,
}

impl Passage {
    /// Sorts passages and joins those that are no more than `reach` apart.
    pub fn merge(passages: &mut Vec<Self>, reach: usize) {
        passages.sort_by_key(|passage| (passage.transcript, passage.range.start));
        passages.dedup_by(|next, kept| {
            let close = next.transcript == kept.transcript && next.range.start <= kept.range.end + reach;
            if close {
                kept.range.end = kept.range.end.max(next.range.end);
            }
            close
        });
    }
}

/// A passage that shares many grams with a page.
#[derive(Debug, Clone)]
pub struct Sighting {
    pub passage: Passage,
    /// How far the shared grams are beyond chance.
    pub bits: f32,
    /// The offsets of those grams in the page's text.
    on_page: Range<usize>,
}

pub struct Library {
    pub transcripts: Vec<Transcript>,
    pub spelling: Spelling,
    /// Where each transcript starts when all are laid end to end; then the end of the last.
    starts: Vec<usize>,
    index: GramIndex,
    pub letter_count: usize,
    bits_per_letter: f32,
}

/// A gram shared by the page and the library, with the best chain of such hits that ends in it.
#[derive(Clone, Copy)]
struct Hit {
    place: u32,
    /// The gram's offset in the page's text.
    at: u32,
    line: u32,
    bits: f32,
    previous: Option<u32>,
}

/// Whether a chain may go from any line of the page to any other. If so, common words carry it on
/// by chance, far past the page and through the other copies of a repeated passage.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    Any,
    Kept,
}

/// A chain that keeps the order may skip a word or two on either side, and more over a distance.
const MOST_DRIFT: u32 = 10;
/// Grams that occur more often than this tell little and cost much.
const MOST_PLACES: usize = 96;
/// How far apart, in characters, two hits of a chain may be: a few unreadable lines.
const REACH: u32 = 400;
/// How many earlier hits are tried as the one before.
const LOOK_BACK: usize = 12;
/// Rivals kept for each line, so that its neighbours can choose among repeats.
const RIVALS: u8 = 4;
/// A page is anchored by a chain of this many bits, unless another has this share of them.
const ANCHOR_BITS: f32 = 60.0;
const RIVAL_SHARE: f32 = 0.85;

impl Library {
    /// Offsets into all transcripts together must fit 32 bits.
    pub const MOST_CHARACTERS: usize = 2_000_000_000;

    pub fn new(transcripts: Vec<Transcript>, spelling: Spelling) -> Self {
        let (mut starts, mut letters, mut places) = (vec![0], Vec::new(), Vec::new());
        for transcript in &transcripts {
            let start = starts[starts.len() - 1];
            spelling.fold(transcript.visible(0..transcript.text.len(), false), |symbol, offset| {
                if is_letter(symbol) {
                    letters.push(symbol as u32);
                    places.push(start as u32 + offset);
                }
            });
            // No chain reaches from one transcript into the next.
            starts.push(start + transcript.text.len() + REACH as usize + 1);
        }
        let mut counts = FxHashMap::<u32, u32>::default();
        letters
            .iter()
            .step_by(letters.len() / 100_000 + 1)
            .for_each(|&letter| *counts.entry(letter).or_default() += 1);
        let bits_per_letter = bits_per_letter(counts.values().copied());
        // Long enough to have few places by chance, which keeps the time per page level as the
        // library grows, and no longer, since a gram with an error in it is lost.
        let length =
            (((letters.len() as f32).log2() - 1.0) / bits_per_letter).round().clamp(2.0, 12.0) as usize;
        let index = GramIndex::new(&letters, length, |at| places[at]);
        Self { transcripts, spelling, starts, index, letter_count: letters.len(), bits_per_letter }
    }

    /// The lines in logical order, whichever order their file has.
    pub fn read(&self, ocr: &[OcrLine]) -> Reading {
        Reading::new(ocr, |lines| {
            let known = |backwards: bool| {
                let mut letters: Vec<u32> = lines.iter().flat_map(|text| self.letters(text).0).collect();
                if backwards {
                    letters.reverse();
                }
                letters
                    .windows(self.index.length)
                    .map(|gram| (self.index.find(gram).len() as f32).sqrt())
                    .sum::<f32>()
            };
            known(true) > known(false)
        })
    }

    fn letters(&self, text: &[char]) -> (Vec<u32>, Vec<u32>) {
        let mut found = (Vec::new(), Vec::new());
        self.spelling.fold(text.iter().copied().zip(0..), |symbol, offset| {
            if is_letter(symbol) {
                found.extend([(symbol as u32, offset)]);
            }
        });
        found
    }

    /// Those of a gram's places that lie in a passage.
    fn places_in<'a>(&self, places: &'a [u32], passage: &Passage) -> &'a [u32] {
        let Some(transcript) = self.transcripts.get(passage.transcript) else {
            return &[];
        };
        let first_from = |offset: usize| {
            let place = self.starts[passage.transcript] + offset.min(transcript.text.len());
            places.partition_point(|&other| (other as usize) < place)
        };
        let first = first_from(passage.range.start);
        &places[first..first_from(passage.range.end).max(first)]
    }

    /// The hits by place, and the length of the page's text.
    fn hits(&self, reading: &Reading, expected: &[Passage]) -> (Vec<Hit>, u32) {
        let (mut hits, mut length) = (Vec::new(), 0);
        for (line, read) in reading.lines.iter().enumerate().filter(|(_, read)| read.shape.is_some()) {
            let (letters, offsets) = self.letters(&read.text);
            for (gram, offset) in letters.windows(self.index.length).zip(offsets) {
                let places = self.index.find(gram);
                let bits = (self.letter_count as f32 / places.len() as f32).log2();
                // A gram that is where the page is expected speaks for no other place. So a mere
                // copy drops out, and a passage that fits better stays by what only it has.
                let places = expected
                    .iter()
                    .map(|passage| self.places_in(places, passage))
                    .find(|inside| !inside.is_empty())
                    .unwrap_or(places);
                // A common gram is still followed in part, or a text of one repeated verse had no hits.
                let tried = if places.len() > MOST_PLACES { &places[..2] } else { places };
                hits.extend(tried.iter().map(|&place| Hit {
                    place,
                    at: length + offset,
                    line: line as u32,
                    bits,
                    previous: None,
                }));
            }
            length += read.text.len() as u32 + 1;
        }
        hits.sort_unstable_by_key(|hit| (hit.place, hit.at));
        // A page that repeats itself would crowd out the hits before.
        let hits = hits.chunk_by(|a, b| a.place == b.place).flat_map(|same| same.iter().take(LOOK_BACK / 3));
        (hits.copied().collect(), length)
    }

    /// Gives each hit the bits of the best chain that ends in it. A step costs the bits that say
    /// where the next hit is: few on the same diagonal, more for another line of the page.
    fn chain(&self, hits: &mut [Hit], page_length: u32, order: Order) {
        let log2 = |value: u32| (value + 1).ilog2() as f32;
        for index in 0..hits.len() {
            let hit = hits[index];
            for before in (index.saturating_sub(LOOK_BACK)..index).rev() {
                let earlier = hits[before];
                let distance = hit.place - earlier.place;
                if distance > REACH {
                    break;
                }
                let drift = hit.at.abs_diff(earlier.at + distance);
                let gain = match distance as usize {
                    0 => continue,
                    _ if order == Order::Kept && drift > MOST_DRIFT + distance / 8 => continue,
                    // Overlapping grams share all but their new letters.
                    overlap if overlap <= self.index.length && drift <= 1 => 0.7 * self.bits_per_letter,
                    overlap if overlap <= self.index.length => continue,
                    _ => hit.bits - 3.0 - log2(distance) - (1.5 * log2(drift)).min(log2(page_length)),
                };
                if earlier.bits + gain > hits[index].bits {
                    (hits[index].bits, hits[index].previous) = (earlier.bits + gain, Some(before as u32));
                }
            }
        }
    }

    /// The passages that may be on the page, best first. Generous: matching verifies them.
    pub fn locate(&self, reading: &Reading, expected: &[Passage]) -> Vec<Sighting> {
        self.sightings(reading, expected, Order::Any)
    }

    fn sightings(&self, reading: &Reading, expected: &[Passage], order: Order) -> Vec<Sighting> {
        let (mut hits, page_length) = self.hits(reading, expected);
        self.chain(&mut hits, page_length, order);
        let floor = (self.letter_count as f32).log2() + 6.0;
        let mut ends: Vec<usize> = (0..hits.len()).filter(|&index| hits[index].bits > floor).collect();
        ends.sort_by(|&a, &b| hits[b].bits.total_cmp(&hits[a].bits));

        let mut used = vec![false; hits.len()];
        // For each line, how many chains hold it and the most bits that one of them gained there.
        let mut claims = vec![(0u8, 0f32); reading.lines.len()];
        let mut sightings = Vec::new();
        let mut gains = Vec::<(usize, f32)>::new();
        for end in ends {
            gains.clear();
            let (mut next, mut first) = (Some(end), end);
            while let Some(index) = next.filter(|&index| !std::mem::replace(&mut used[index], true)) {
                (first, next) = (index, hits[index].previous.map(|before| before as usize));
                let (line, gain) = (
                    hits[index].line as usize,
                    hits[index].bits - next.map_or(0.0, |before| hits[before].bits),
                );
                match gains.last_mut() {
                    Some(last) if last.0 == line => last.1 += gain,
                    _ => gains.push((line, gain)),
                }
            }
            let bits: f32 = gains.iter().map(|gain| gain.1).sum();
            let competes = |&(line, gain): &(usize, f32)| {
                let (count, best) = claims[line];
                gain > 0.0 && (count < RIVALS && gain >= 0.7 * best || gain > 1.2 * best)
            };
            if bits > floor && gains.iter().any(competes) {
                for &(line, gain) in &gains {
                    claims[line] = (claims[line].0.saturating_add(1), claims[line].1.max(gain));
                }
                let transcript =
                    self.starts.partition_point(|&start| start <= hits[first].place as usize) - 1;
                let [start, last] =
                    [first, end].map(|index| hits[index].place as usize - self.starts[transcript]);
                let range = start..(last + self.index.length).min(self.transcripts[transcript].text.len());
                let (a, b) = (hits[first].at as usize, hits[end].at as usize);
                sightings.push(Sighting {
                    passage: Passage { transcript, range },
                    bits,
                    on_page: a.min(b)..a.max(b) + 1,
                });
            }
        }
        sightings.sort_by(|a, b| b.bits.total_cmp(&a.bits));
        sightings
    }

    /// Where the whole page lies, if the index alone leaves no doubt.
    pub fn anchor(&self, reading: &Reading) -> Option<Passage> {
        let sightings = self.sightings(reading, &[], Order::Kept);
        let (best, others) = sightings.split_first()?;
        let rivals = |other: &Sighting| {
            other.bits > RIVAL_SHARE * best.bits
                && other.on_page.start < best.on_page.end
                && best.on_page.start < other.on_page.end
        };
        let rest = reading
            .lines
            .iter()
            .map(|line| line.text.len() + 1)
            .sum::<usize>()
            .saturating_sub(best.on_page.end);
        let range =
            best.passage.range.start.saturating_sub(best.on_page.start)..best.passage.range.end + rest;
        (best.bits > ANCHOR_BITS && !others.iter().any(rivals)).then_some(Passage { range, ..best.passage })
    }
}
