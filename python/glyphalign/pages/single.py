"""Aligning one page."""

from __future__ import annotations

import warnings
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING, Any, TypeAlias

from glyphalign.errors import GlyphalignWarning, InputError
from glyphalign.page import Line, Page, Point
from glyphalign.pages.ink import ImageSource, load_ink
from glyphalign.pages.library import Library, Stretch
from glyphalign.pages.options import Options
from glyphalign.pages.spelling import Spelling
from glyphalign.pages.unread import lines_for_boxes
from glyphalign.result import AlignedLine, AlignedPage, MatchedTranscript, Passage, Region, Result, Word
from glyphalign.syllables import split_syllables
from glyphalign.transcript import Transcript

if TYPE_CHECKING:
    from glyphalign import Scoring

Transcripts: TypeAlias = Transcript | Iterable[Transcript] | Library

ESTIMATED = "some lines have no positions for their glyphs or words, so their regions are estimates"


def as_library(transcripts: Transcripts, spelling: Spelling | None) -> Library:
    """Index the transcripts, unless they are a library already."""
    if not isinstance(transcripts, Library):
        return Library(transcripts, spelling)
    if spelling is not None and spelling != transcripts.spelling:
        raise TypeError("a library is indexed with its spelling: give it to Library(transcripts, spelling)")
    return transcripts


def _scores(scoring: Scoring) -> tuple[list[int], list[tuple[tuple[str, str], int]]]:
    gaps = [score for gap in (scoring.skip_ocr, scoring.skip_transcript) for score in (gap.open, gap.extend)]
    return [scoring.match, scoring.mismatch, *gaps], list(scoring.substitutions.items())


def _added_lines(page: Page, outlines: list[tuple[list[Point], list[Point]]]) -> list[Line]:
    taken = {line.id for line in page.lines} if outlines else set()
    prefix = f"added_line_{page.document.index if page.document else 0}_"
    ids = (name for number in count(1) if (name := f"{prefix}{number}") not in taken)
    return [
        Line(name, "", polygon, baseline) for (baseline, polygon), name in zip(outlines, ids, strict=False)
    ]


def _set_locations(words: list[Word], transcripts: Sequence[Transcript]) -> None:
    for word in words:
        places = transcripts[word.transcript].places
        if places and (after := bisect_right(places, word.start, key=lambda place: place.offset)):
            word.location = places[after - 1].location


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
    excluded = (
        [chosen.excludes(line) for line in page.lines]
        if chosen.only_types or chosen.skip_types
        else [False] * len(page.lines)
    )
    if not page.lines:
        raise InputError(f"{page.source}: the page has no text")
    if all(excluded):
        types = sorted({kind for line in page.lines for kind in (line.type, line.region_type) if kind})
        has = f"it has {', '.join(types)}" if types else "it has no types"
        warnings.warn(
            f"the chosen types leave out every line of a page; {has}", GlyphalignWarning, stacklevel=1
        )
    unread = not any(line.text for line in page.lines) and not all(excluded)
    given = lines_for_boxes(page, excluded, library) if unread else None
    page, image_name, pixels, scale = load_ink(page, image, wanted=chosen.use_image)
    found_lines, outlines, found_words, stretches = library._core.align(
        page,
        excluded=excluded,
        image=pixels,
        scale=scale,
        scoring=_scores(chosen.scoring) if chosen.scoring else None,
        characters=chosen.unit == "character",
        split=split_syllables if chosen.unit == "syllable" else None,
        least_confidence=chosen.min_confidence,
        expected=expected,
        given=given,
    )

    shapes = [*page.lines, *_added_lines(page, outlines)]
    lines = [
        AlignedLine(
            line.id,
            ocr,
            text,
            "matched" if text else "unmatched",
            confidence,
            line.baseline,
            line.polygon,
            direction,
            hyphen,
            estimated,
        )
        for line, (ocr, text, confidence, direction, hyphen, estimated) in zip(
            shapes, found_lines, strict=True
        )
    ]
    read, added = (
        lines[: len(page.lines)],
        [replace(line, added=True) for line in lines[len(page.lines) :] if line.text],
    )
    if any(line.estimated and " " in line.text for line in read) or given:
        warnings.warn(ESTIMATED, GlyphalignWarning, stacklevel=1)
    ids = [line.id for line in lines]
    words = [
        Word(*word[:7], [Region(0, ids[region[0]], *region[1:]) for region in word[7]])
        for word in found_words
    ]
    _set_locations(words, library.transcripts)
    matched = [MatchedTranscript(transcript.source, []) for transcript in library.transcripts]
    for index, start, end in stretches:
        matched[index].passages.append(Passage(start, end, library.transcripts[index].text[start:end]))
    return Result(
        matched,
        [AlignedPage(page.source, image_name, page.width, page.height, read + added, page)],
        words,
        chosen.unit,
    )
