//! A transcript that shares phrases with the page without being its text: the next page, a parallel passage.
//!
//! The page's own text agrees with it from one line's end to the next. A near miss keeps parting from it in the
//! middle of lines. There, a word or two in common are chance, and a word that differs in a letter may as well
//! be another form as a misreading.

use super::Placed;
use crate::page::place::line_alignment::{Chunk, LineAlignment};
use crate::page::place::pieces::Piece;
use crate::text::letters::is_letter;

/// A near miss agrees with less than `MOST_EXPLAINED` of the page's letters, and parts from the page at least
/// `FEWEST_PARTINGS` times, and `PARTING_SHARE` times for each piece.
const MOST_EXPLAINED: f32 = 0.5;
const FEWEST_PARTINGS: usize = 6;
const PARTING_SHARE: f32 = 0.08;
/// Fewer letters of OCR beside a piece are a speck, not a word.
const SHORTEST_WORD: usize = 2;
/// A shared phrase has `PHRASE_WORDS` words in a row, each agreeing in `PHRASE_AGREEMENT` of its columns.
const PHRASE_WORDS: usize = 3;
const PHRASE_AGREEMENT: f32 = 0.6;
/// In characters: the most that stands between two words in a row.
const SPACING: usize = 3;
/// On such a page, the chance that a word which was read differently is another form of it.
const OTHER_FORM: f32 = 0.5;

fn follows(before: &Piece, after: &Piece) -> bool {
    (before.transcript, before.occurrence) == (after.transcript, after.occurrence)
        && (before.part.end..=before.part.end + SPACING).contains(&after.part.start)
}

/// How often a line goes on with something else than the transcript does.
fn partings(aligned: &LineAlignment, pieces: &[Piece]) -> usize {
    let is_word = |chunk: &Chunk| {
        let read = aligned.columns[chunk.columns.clone()].iter().filter_map(|column| column.read);
        read.filter(|read| is_letter(read.folded)).count() >= SHORTEST_WORD
    };
    let parts = |pair: &&[Chunk]| match (pair[0].piece, pair[1].piece) {
        (Some(a), Some(b)) => !follows(&pieces[a], &pieces[b]) && !follows(&pieces[b], &pieces[a]),
        (None, _) => is_word(&pair[0]),
        (_, None) => is_word(&pair[1]),
    };
    aligned.chunks.windows(2).filter(parts).count()
}

/// The placed pieces that pass `test`, in the order of the text.
fn in_text_order(pieces: &[Piece], placed: &[Option<Placed>], test: impl Fn(&Placed) -> bool) -> Vec<usize> {
    let mut order: Vec<usize> =
        (0..pieces.len()).filter(|&at| placed[at].as_ref().is_some_and(&test)).collect();
    order.sort_by_key(|&at| pieces[at].in_text());
    order
}

/// Whether both the page and the transcript keep going on with words that the other lacks.
pub fn is_near_miss(lines: &[&LineAlignment], pieces: &[Piece], placed: &[Option<Placed>]) -> bool {
    let explained = placed.iter().flatten().next().map_or(1.0, |first| first.terms.location.page);
    // A hand has judged the page by its ink.
    if explained >= MOST_EXPLAINED || lines.iter().any(|aligned| aligned.forced_pitch.is_some()) {
        return false;
    }
    let order = in_text_order(pieces, placed, |_| true);
    let in_text = order.windows(2).filter(|pair| !follows(&pieces[pair[0]], &pieces[pair[1]])).count();
    let on_page: usize = lines.iter().map(|aligned| partings(aligned, pieces)).sum();
    let count = in_text.min(on_page);
    count >= FEWEST_PARTINGS && count as f32 >= PARTING_SHARE * order.len() as f32
}

/// Drops all but the shared phrases, and doubts those of their words that were not read letter for letter.
pub fn keep_shared_phrases(pieces: &[Piece], placed: &mut [Option<Placed>]) {
    let agrees = |placed: &Placed| !placed.variant && placed.terms.location.agreement >= PHRASE_AGREEMENT;
    let order = in_text_order(pieces, placed, agrees);
    let goes_on = |&a: &usize, &b: &usize| {
        follows(&pieces[a], &pieces[b]) && (pieces[a].line..=pieces[a].line + 1).contains(&pieces[b].line)
    };
    let mut shared = vec![false; pieces.len()];
    for phrase in order.chunk_by(goes_on) {
        let words = phrase.chunk_by(|&a, &b| pieces[a].unit == pieces[b].unit).count();
        phrase.iter().for_each(|&at| shared[at] = words >= PHRASE_WORDS);
    }
    for (placed, shared) in placed.iter_mut().zip(shared) {
        placed.take_if(|_| !shared);
        if let Some(differing) = placed.as_mut().filter(|placed| placed.terms.variant.is_some()) {
            differing.confidence *= 1.0 - OTHER_FORM;
        }
    }
}
