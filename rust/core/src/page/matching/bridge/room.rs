//! The room beside a claim on its line, and what it costs to put letters there.

use super::{Bridger, Claim, misfit};
use crate::page::geometry::extent;
use crate::text::letters::stands_alone;

/// The cost of each OCR letter left over, and the limit of that cost: more is a note or a rubric.
const LEFT_OVER: f32 = 0.68;
const MOST_LEFT_OVER: f32 = 1.0;
/// Each letter that a hole has room for and does not get costs 1, up to this.
const MOST_UNFILLED: f32 = 3.0;
/// The cost of each letter that has room but was not read.
const UNREAD: f32 = 0.84;
/// `SNUG` is the flat cost of all unread letters if they just fill the room. `CRAMPED` is the cost of each
/// letter that has no room.
const SNUG: f32 = 1.5;
const CRAMPED: f32 = 0.7;
/// The cost of each of the first two letters by which the text is longer or shorter than the room.
const ROOM_MISS: f32 = 0.4;
/// The cost of each unmatched OCR letter beyond `LONGEST_MISREAD`, higher on a well-read page. A long
/// unmatched run is other text, such as a commentary between two quotations.
const FOREIGN: f32 = 0.15;
const LONGEST_MISREAD: f32 = 14.0;
/// The number of alphabet letters that one Han or kana character counts as.
const CHARACTER_WEIGHT: f32 = 4.0;
/// The OCR drops letters, so one OCR letter shows room for `READ_ROOM` letters of text, and accounts for
/// `READ_COVER` of them.
const READ_ROOM: f32 = 1.3;
const READ_COVER: f32 = 1.25;
/// The cost of each matched letter that a claim gives up.
const RETRACTED: f32 = 1.6;

/// The free stretch of a line on one side of a claim.
#[derive(Clone, Copy)]
pub struct Room {
    pub read: f32,
    /// How many letters would fit.
    fits: f32,
    /// How many of those would fit into holes, which have writing that the OCR never saw.
    unseen: f32,
    /// Whether the room reaches the end of the line.
    pub open: bool,
    /// `FOREIGN`, scaled by how well the page is read.
    foreign: f32,
    /// The number of alphabet letters that one character of the line counts as.
    weight: f32,
}

impl Room {
    pub fn cost(&self, letters: isize) -> f32 {
        let letters = letters as f32;
        let left_over = ((self.read - letters.max(0.0)).max(0.0) * LEFT_OVER).min(MOST_LEFT_OVER);
        let cramped = (letters - self.fits.max(self.read * READ_ROOM)).max(0.0);
        let unread = (letters - READ_COVER * (self.read + self.unseen)).max(0.0) * UNREAD;
        let unfilled = (self.unseen - letters.max(0.0)).clamp(0.0, MOST_UNFILLED);
        // Text that just fills the room speaks for itself, however long it is.
        let snug = SNUG + misfit(letters.max(0.0), self.fits);
        left_over
            + unfilled
            + (-letters).max(0.0) * RETRACTED
            + unread.min(snug)
            + cramped * CRAMPED
            + self.foreign * (self.weight * letters.min(self.read) - LONGEST_MISREAD).max(0.0)
            + ROOM_MISS * (letters.max(0.0) - self.fits).abs().min(2.0)
    }
}

impl Bridger<'_> {
    pub(super) fn room(&self, claim: &Claim, after: bool) -> Room {
        let line = &self.matcher.ocr.parts[claim.line].letters;
        let free = |at: &usize| !self.ocr_taken[*at];
        let (edge, read, limit) = if after {
            let read = (claim.ocr.end..line.end).take_while(free).count();
            (claim.ocr.end - 1, read, Some(claim.ocr.end + read).filter(|&next| next < line.end))
        } else {
            let read = (line.start..claim.ocr.start).rev().take_while(free).count();
            (
                claim.ocr.start,
                read,
                (claim.ocr.start - read).checked_sub(1).filter(|&before| before >= line.start),
            )
        };
        let measured = &self.matcher.page.lines[claim.line];
        let place =
            |letter: usize| measured.glyphs[self.matcher.ocr.symbol_of(letter).offset as usize].middle();
        let ends = measured.shape.as_ref().and_then(|shape| {
            let end = if after { shape.envelope.end } else { shape.envelope.start };
            Some(extent([limit.map_or(Some(end), place)?, place(edge)?]))
        });
        let ((start, end), width) = (ends.unwrap_or_default(), self.matcher.letter_width(claim.line));
        let holes = measured.holes.iter().map(|hole| (hole.1.min(end) - hole.0.max(start)).max(0.0));
        Room {
            read: read as f32,
            fits: ((end - start) / width - 0.5).max(0.0),
            unseen: holes.sum::<f32>() / width,
            open: limit.is_none(),
            weight: if stands_alone(self.matcher.ocr.symbol_of(edge).folded) {
                CHARACTER_WEIGHT
            } else {
                1.0
            },
            foreign: FOREIGN * (1.0 + self.error_halvings),
        }
    }
}
