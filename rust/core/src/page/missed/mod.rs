//! Lines that the OCR missed, found in the image and given the text that no line took.

mod rows;
mod spaces;
mod word_lengths;

use std::ops::Range;

use self::word_lengths::{Fit, FreeWord};
use super::geometry::{Envelope, corners};
use super::ink::Image;
use super::ink::gaps;
use super::ink::line_ink::LineInk;
use super::lines::{Direction, LineShape, PageLines};
use super::locate::excerpt::Excerpt;
use super::locate::library::Library;
use super::matching::span::Span;
use crate::text::letters::{is_letter, stands_alone, width};

/// How many words of the free text next to a placed line are tried.
const MOST_WORDS: usize = 160;
/// The fewest consecutive free words that are worth a search of the image.
const FEWEST_WORDS: usize = 2;
/// The bits that a fit needs: `ALONE_BITS` beyond log2 of the places searched; `ADJOINING_BITS` in all if it
/// continues the line above or leads into the line below; `FILLING_BITS` if it does both.
const ALONE_BITS: f32 = 15.0;
const ADJOINING_BITS: f32 = 8.1;
const FILLING_BITS: f32 = 0.5;
/// In line heights: how far below a line the row that continues it may be.
const FURTHEST_BELOW: f32 = 4.0;
/// In line heights: a row that lies less far down is the same row, and must lie further along.
const NEAREST_BELOW: f32 = 0.4;

/// The words that are in no span but near one, as ranges of symbols.
fn free_words(excerpt: &Excerpt, spans: &[Span]) -> Vec<Range<usize>> {
    let symbols = &excerpt.stream.symbols;
    let mut taken = vec![false; symbols.len()];
    spans.iter().for_each(|span| taken[span.text.clone()].fill(true));
    let mut free = Vec::new();
    for part in &excerpt.stream.parts {
        let mut at = part.symbols.start;
        let words = symbols[part.symbols.clone()].split(|symbol| symbol.folded == ' ').map(|word| {
            at += word.len() + 1;
            at - word.len() - 1..at - 1
        });
        let words: Vec<Range<usize>> = words.filter(|word| !word.is_empty()).collect();
        let placed = |word: &Range<usize>| taken[word.clone()].contains(&true);
        let stretches: Vec<&[Range<usize>]> = words.chunk_by(|a, b| placed(a) == placed(b)).collect();
        for (index, stretch) in stretches
            .iter()
            .enumerate()
            .filter(|(_, stretch)| stretch.len() >= FEWEST_WORDS && !placed(&stretch[0]))
        {
            let near = |at: usize| {
                index > 0 && at < MOST_WORDS
                    || index + 1 < stretches.len() && stretch.len() - at <= MOST_WORDS
            };
            free.extend(stretch.iter().enumerate().filter(|(at, _)| near(*at)).map(|(_, word)| word.clone()));
        }
    }
    free.retain(|word| !stands_alone(symbols[word.start].folded));
    free
}

fn tokens(library: &Library, excerpt: &Excerpt, words: &[Range<usize>]) -> Vec<FreeWord> {
    /// In pitches: the side bearings of a word's first and last letter, which its ink lacks.
    const BEARINGS: f32 = 0.2;
    let token = |(index, word): (usize, &Range<usize>)| {
        let text = &library.transcripts[excerpt.window_of(word.start).1.transcript].text;
        let symbols = &excerpt.stream.symbols[word.clone()];
        let characters = || symbols.chunk_by(|a, b| a.offset == b.offset).map(|same| same[0].offset as usize);
        FreeWord {
            widths: [characters().map(|at| width(text, at)).sum::<f32>(), characters().count() as f32]
                .map(|width| width - BEARINGS),
            clings: !is_letter(symbols[symbols.len() - 1].folded),
            continues: index > 0 && words[index - 1].end + 1 == word.start,
        }
    };
    words.iter().enumerate().map(token).collect()
}

fn reads_on(line: &LineShape, next: &LineShape) -> bool {
    let [s, t] = line.frame.project(next.frame.unproject([next.envelope.start, 0.0]));
    let height = line.height.max(next.height);
    t < FURTHEST_BELOW * height
        && (t > NEAREST_BELOW * height || t > -0.5 * height && s > line.envelope.end - height)
}

/// The matched line of middling height, if its writing is level.
fn usual_line<'a>(page: &'a PageLines, spans: &[Span]) -> Option<(&'a LineShape, Direction)> {
    let matched = spans.iter().map(|span| &page.lines[span.line]).filter(|line| line.is_full());
    let mut matched: Vec<_> =
        matched.filter_map(|line| Some((line.shape.as_ref()?, line.direction))).collect();
    matched.sort_by(|a, b| a.0.height.total_cmp(&b.0.height));
    matched.get(matched.len() / 2).copied().filter(|(shape, _)| !shape.frame.is_vertical())
}

/// All fits of the tokens, each with the index of its row.
fn fits_in(rows: &[LineShape], image: &Image, tokens: &[FreeWord]) -> Vec<(usize, Fit)> {
    let mut fits = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        if let Some(line_ink) = LineInk::new(row, image) {
            let ends = (row.envelope.start, row.envelope.end);
            let found = word_lengths::fits(&gaps::find(&line_ink, row.pitch), ends, row.height, tokens);
            fits.extend(found.into_iter().map(|fit| (index, fit)));
        }
    }
    fits
}

/// How many of the two lines with the text before and after `text` lie right before and after `row`.
fn adjoining(row: &LineShape, text: Range<usize>, page: &PageLines, spans: &[Span]) -> usize {
    let shape = |span: &Span| page.lines[span.line].shape.as_ref();
    let above = spans.iter().find(|span| span.text.end + 1 == text.start).and_then(shape);
    let below = spans.iter().find(|span| span.text.start == text.end + 1).and_then(shape);
    usize::from(above.is_some_and(|line| reads_on(line, row)))
        + usize::from(below.is_some_and(|line| reads_on(row, line)))
}

/// Finds missed lines in the image. Adds each to `page`, and a span for each to `spans`.
pub fn recover(
    library: &Library,
    excerpt: &Excerpt,
    image: &Image,
    page: &mut PageLines,
    spans: &mut Vec<Span>,
) {
    let words = free_words(excerpt, spans);
    let Some((usual, direction)) = usual_line(page, spans).filter(|_| !words.is_empty()) else { return };
    let read: Vec<&LineShape> =
        spans.iter().filter_map(|span| page.lines[span.line].shape.as_ref()).collect();
    let rows = rows::find(image, usual, &read).unwrap_or_default();
    let mut fits = fits_in(&rows, image, &tokens(library, excerpt, &words));
    let needed = [((words.len() * rows.len()) as f32).log2() + ALONE_BITS, ADJOINING_BITS, FILLING_BITS];
    let text = |fit: &Fit| words[fit.tokens.start].start..words[fit.tokens.end - 1].end;
    loop {
        let spare =
            |(row, fit): &(usize, Fit)| fit.bits - needed[adjoining(&rows[*row], text(fit), page, spans)];
        let best = fits.iter().map(|entry| (spare(entry), entry)).max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((row, fit)) = best.filter(|best| best.0 > 0.0).map(|best| best.1.clone()) else { return };
        let (top, bottom) = rows[row].envelope.typical();
        let Some(envelope) = Envelope::new(&corners([fit.ends.0, top, fit.ends.1, bottom])) else { return };
        let line = page.add_line(LineShape { envelope, pitch: fit.pitch, ..rows[row].clone() }, direction);
        spans.push(Span {
            line,
            ocr: 0..0,
            text: text(&fit),
            bits: 0.0,
            occurrence: 0,
            row: None,
            pairs: Vec::new(),
        });
        fits.retain(|(other_row, other)| {
            *other_row != row
                && (other.tokens.end <= fit.tokens.start || fit.tokens.end <= other.tokens.start)
        });
    }
}
