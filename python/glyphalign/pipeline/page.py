"""Aligning one page."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from glyphalign.errors import GlyphalignWarning, InputError
from glyphalign.model.page import Page
from glyphalign.model.result import Result
from glyphalign.model.spelling import Spelling
from glyphalign.model.transcript import Transcript
from glyphalign.pipeline.ink import ImageSource, load_ink
from glyphalign.pipeline.library import Library, Stretch
from glyphalign.pipeline.options import Options, types_of
from glyphalign.pipeline.outcome import result_of
from glyphalign.pipeline.unread import lines_for_boxes
from glyphalign.syllables import split_syllables
from glyphalign.text.scores import scores_of

Transcripts: TypeAlias = Transcript | Iterable[Transcript] | Library


_ESTIMATED = "some lines have no positions for their glyphs or words, so their regions are estimates"
_FEW_SPACES = "the transcript has few spaces, so regions span many words; try --unit character or syllable"
# No language that is written with spaces comes near this.
_LONGEST_MEAN_WORD = 20


def as_library(transcripts: Transcripts, spelling: Spelling | None) -> Library:
    """Index the transcripts, unless they are a library already."""
    if not isinstance(transcripts, Library):
        return Library(transcripts, spelling)
    if spelling is not None and spelling != transcripts.spelling:
        raise TypeError("a library is indexed with its spelling: give it to Library(transcripts, spelling)")
    return transcripts


def align_page(
    page: Page,
    transcripts: Transcripts,
    image: ImageSource | None = None,
    *,
    spelling: Spelling | None = None,
    expected: Sequence[Stretch] = (),
    **options: Any,
) -> Result:
    """Find the page's text in the transcripts and give each word of it a region.

    If the transcripts do not belong to the page, the result has no words and no matched line.

    Args:
        page: From `read_page`.
        transcripts: One, several, or a `Library`, which saves indexing them for each page.
        image: A file or a Pillow image, in place of the one that the page names.
        spelling: The user's equivalences and abbreviations.
        expected: Where the neighbouring pages suggest this one; it decides between repeats.
        options: The fields of `Options`.
    """
    if not isinstance(page, Page):
        raise TypeError("give a page from read_page(path)")
    library, chosen = as_library(transcripts, spelling), Options(**options)
    if not page.lines:
        raise InputError(f"{page.source}: the page has no text")
    excluded = _excluded_lines(page, chosen)
    unread = not any(line.text for line in page.lines) and not all(excluded)
    given = lines_for_boxes(page, excluded, library) if unread else None
    ink = load_ink(page, image, wanted=chosen.use_image)
    scoring = chosen.scoring
    outcome = library.core.align(
        ink.page,
        excluded=excluded,
        image=ink.pixels,
        scale=ink.scale,
        scoring=(scores_of(scoring), list(scoring.substitutions.items())) if scoring else None,
        characters=chosen.unit == "character",
        split=split_syllables if chosen.unit == "syllable" else None,
        least_confidence=chosen.min_confidence,
        expected=expected,
        given=given,
    )

    result = result_of(outcome, ink, library, chosen.unit)
    lines = result.pages[0].lines
    if given or any(line.estimated and " " in line.text and not line.added for line in lines):
        warnings.warn(_ESTIMATED, GlyphalignWarning, stacklevel=1)
    placed = [len(word.text) for word in result.words if word.regions] if chosen.unit == "word" else []
    if sum(placed) > _LONGEST_MEAN_WORD * len(placed):
        warnings.warn(_FEW_SPACES, GlyphalignWarning, stacklevel=1)
    return result


def _excluded_lines(page: Page, chosen: Options) -> list[bool]:
    excluded = list(map(chosen.excludes, page.lines))
    if all(excluded):
        types = types_of([page])
        has = f"it has {', '.join(types)}" if types else "it has no types"
        message = f"the chosen types leave out every line of a page; {has}"
        warnings.warn(message, GlyphalignWarning, stacklevel=1)
    return excluded
