"""Aligning a page by its ink, with hands that have been learnt."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from glyphalign._core.text import is_right_to_left
from glyphalign.errors import InputError
from glyphalign.model.page import Page
from glyphalign.model.result import Refusal
from glyphalign.pipeline.hand.learning import PAGE_CELLS
from glyphalign.pipeline.hand.locating import expected_letters, flat_start_guesses, is_page_sized
from glyphalign.pipeline.hand.model import Hand
from glyphalign.pipeline.hand.placing import place_words
from glyphalign.pipeline.hand.refusal import refusal_of
from glyphalign.pipeline.hand.sheet import sheet_of
from glyphalign.pipeline.hand.training import Effort, is_legible, learn_alone, read_with_any
from glyphalign.pipeline.ink import Ink
from glyphalign.pipeline.library import Library, Stretch
from glyphalign.pipeline.options import Options
from glyphalign.pipeline.page import align_ink
from glyphalign.result import Result


class HandResult(NamedTuple):
    """A page's result, and if it has no word, why.

    Attributes:
        result: On the user's own lines. It is the OCR's result, the same object, if that is no worse.
        refusal: `not_on_page` if the lines can be read and hold other text, `unreadable` if they cannot.
    """

    result: Result
    refusal: Refusal | None = None


def _expected_words(result: Result) -> float:
    """How many words are expected to be in their right place."""
    return sum(word.confidence for word in result.words if word.regions)


def _line_by_line(ink: Ink, library: Library, options: Options) -> Result | None:
    """The result of ignoring the OCR and giving each box a line of the transcript, if their lengths fit."""
    page = ink.page
    nothing = np.empty((0, 4), np.float32)
    lines = tuple(replace(line, text="") for line in page.lines)
    unread: Page = replace(
        page, lines=lines, glyph_boxes=nothing, word_boxes=nothing, confidences=nothing[:, 0]
    )
    try:
        result = align_ink(ink._replace(page=unread), library, options, ())
    except InputError:
        return None
    (aligned,) = result.pages
    for line, own in zip(aligned.lines, page.lines, strict=False):
        line.ocr = own.text
    aligned.origin = page
    return result


def align_by_hand(
    ink: Ink,
    library: Library,
    hands: Sequence[Hand],
    options: Options,
    expected: Sequence[Stretch],
    result: Result,
) -> HandResult:
    """Align a page by its ink. `result` is what its OCR matched.

    Once any hand is known, a page that none of them reads is learnt by itself if its text is known roughly.
    """
    if ink.pixels is None:
        return HandResult(result, None if _expected_words(result) else "unreadable")
    sheet, rows = sheet_of(ink, library, options, expected, result)
    trained = None
    if hands and is_legible(sheet):
        effort = Effort(PAGE_CELLS)
        trained = read_with_any(sheet, library, hands, effort)
        own_text = sheet.named and is_page_sized(library, sheet.named, expected_letters(sheet))
        if not trained and (own_text or sheet.hints):
            trained = learn_alone(sheet, library, flat_start_guesses(sheet, library), effort)
    found: Result | None
    if trained:
        forced = is_right_to_left(sheet.script), list(place_words(trained.fit).items())
        found = rows.restore(
            align_ink(ink._replace(page=rows.page), library, options, expected, forced=forced)
        )
    else:
        found = None if _expected_words(result) else _line_by_line(ink, library, options)
    if found and _expected_words(found) > _expected_words(result):
        return HandResult(found)
    return HandResult(result, None if _expected_words(result) else refusal_of(sheet, hands))
