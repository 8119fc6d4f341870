//! Text whose line and letter positions are known from a forced alignment with the ink.

use super::apparatus;
use super::line_alignment::LineAlignment;
use super::pieces::{LineAlignments, Piece, cut};
use crate::page::lines::{Direction, PageLines};
use crate::page::locate::excerpt::Excerpt;
use crate::page::locate::library::Library;
use crate::page::matching::span::Span;
use crate::page::transcript::Stretch;
use crate::text::bidi::to_page_order;
use crate::text::letters::ABBREVIATION_MARK;
use crate::text::stream::{Alphabet, Stream};
use crate::text::units::Splitter;

/// Where one symbol stands along its line. A symbol that is not written has no length.
#[derive(Debug, Clone, Copy)]
pub struct ForcedSymbol {
    /// In the transcript.
    pub offset: usize,
    pub start: f32,
    pub end: f32,
    /// The chance that the symbol's word stands here.
    pub confidence: f32,
}

/// A stretch of a transcript on one line. An empty stretch stands for writing that the transcript lacks.
#[derive(Debug, Clone)]
pub struct ForcedSpan {
    pub text: Stretch,
    /// In the order of the text.
    pub symbols: Vec<ForcedSymbol>,
}

/// All that stands on a line, in reading order. The line's OCR is not matched.
#[derive(Debug, Clone)]
pub struct ForcedLine {
    pub line: usize,
    pub spans: Vec<ForcedSpan>,
}

/// In characters: the text folded beside a span, which shows whether it begins or ends inside a word.
const CONTEXT: usize = 8;

/// The symbols of a stretch that a forced alignment places, each with its offset in the transcript.
pub fn symbols_of(library: &Library, stretch: &Stretch) -> Vec<(char, u32)> {
    let excerpt = Excerpt::of(library, vec![stretch.clone()], &Stream::default(), &mut Alphabet::default());
    let symbols = excerpt.stream.symbols.iter().filter(|symbol| symbol.folded != ABBREVIATION_MARK);
    symbols.map(|symbol| (symbol.folded, symbol.offset)).collect()
}

/// Appends the pieces of the lines to `pieces`, and returns an alignment for each line.
pub fn lay_out(
    forced: &[ForcedLine],
    library: &Library,
    page: &PageLines,
    splitter: Option<Splitter>,
    pieces: &mut Vec<Piece>,
) -> LineAlignments {
    let widened = |span: &ForcedSpan| {
        let Stretch { transcript, ref range } = span.text;
        let end = (range.end + CONTEXT).min(library.transcripts[transcript].text.len());
        Stretch { transcript, range: range.start.saturating_sub(CONTEXT)..end }
    };
    let mut windows: Vec<Stretch> = forced.iter().flat_map(|line| &line.spans).map(widened).collect();
    Stretch::merge(&mut windows, CONTEXT);
    let excerpt = Excerpt::of(library, windows, &Stream::default(), &mut Alphabet::default());
    let symbols_in = |Stretch { transcript, range }: &Stretch| {
        let before = |window: &Stretch| (window.transcript, window.range.start) <= (*transcript, range.start);
        let part = &excerpt.stream.parts[excerpt.windows.partition_point(before) - 1].symbols;
        let first_at = |offset: usize| {
            part.start
                + excerpt.stream.symbols[part.clone()].partition_point(|s| (s.offset as usize) < offset)
        };
        first_at(range.start)..first_at(range.end)
    };
    let align = |&ForcedLine { line, ref spans }: &ForcedLine| {
        let (mut aligned, rtl) =
            (LineAlignment::default(), page.lines[line].direction == Direction::RightToLeft);
        for ForcedSpan { text, symbols } in spans.iter().filter(|span| !span.symbols.is_empty()) {
            let text = symbols_in(text);
            if text.is_empty() {
                aligned.push_forced(None, ForcedSymbol { end: symbols[symbols.len() - 1].end, ..symbols[0] });
                continue;
            }
            let span = Span { line, ocr: 0..0, text, bits: 0.0, occurrence: 0, row: None, pairs: Vec::new() };
            let mut written = cut(&span, library, &excerpt, splitter, pieces);
            let mut rest = symbols.iter().peekable();
            let mut reached = ForcedSymbol { end: symbols[0].start, ..symbols[0] };
            let mut places = Vec::with_capacity(written.len());
            for item in &written {
                let offset = item.symbol.offset as usize;
                while rest.next_if(|place| place.offset < offset).is_some() {}
                let unwritten = ForcedSymbol { start: reached.end, ..reached };
                reached = rest.next_if(|place| place.offset == offset).copied().unwrap_or(unwritten);
                places.push(reached);
            }
            to_page_order(&mut written, rtl, |item| item.symbol.folded);
            let symbols: Vec<_> = written.into_iter().zip(places).collect();
            let words = symbols.split_inclusive(|(item, _)| item.piece.is_none());
            for &(item, place) in words.filter(|word| !apparatus::is_squeezed_number(word)).flatten() {
                aligned.push_forced(Some(item), place);
            }
        }
        aligned.close_forced();
        (line, aligned)
    };
    forced.iter().map(align).collect()
}
