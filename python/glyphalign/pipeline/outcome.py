"""The core's answer for one page, as a `Result`."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING, Literal

from glyphalign.model.page import Line, Page
from glyphalign.model.result import (
    AlignedLine,
    AlignedPage,
    MatchedTranscript,
    Passage,
    Region,
    Unit,
    Word,
)
from glyphalign.model.transcript import Transcript
from glyphalign.pipeline.ink import Ink
from glyphalign.pipeline.library import Library
from glyphalign.result import Result

if TYPE_CHECKING:
    from glyphalign._core.page import _Line, _Outcome, _Outline


def result_of(outcome: _Outcome, ink: Ink, library: Library, unit: Unit) -> Result:
    """The result of aligning `ink.page`."""
    found_lines, outlines, found_words, stretches = outcome
    page, transcripts = ink.page, library.transcripts
    shapes = [*page.lines, *_added_lines(page, outlines)]
    lines = [_line(shape, found) for shape, found in zip(shapes, found_lines, strict=True)]
    added = [replace(line, added=True) for line in lines[len(page.lines) :] if line.text]
    words = [
        Word(*word[:7], [Region(0, shapes[region[0]].id, *region[1:]) for region in word[7]])
        for word in found_words
    ]
    _set_locations(words, transcripts)
    matched = [MatchedTranscript(transcript.source, []) for transcript in transcripts]
    for index, start, end in stretches:
        matched[index].passages.append(Passage(start, end, transcripts[index].text[start:end]))
    aligned = AlignedPage(
        page.source, ink.name, page.width, page.height, lines[: len(page.lines)] + added, page, ink.scan
    )
    return Result(matched, [aligned], words, unit)


def unaligned(page: Page, library: Library, unit: Unit) -> Result:
    """The result that leaves a page as it is."""
    lines = [AlignedLine(x.id, x.text, "", "unmatched", 0.0, x.baseline, x.polygon) for x in page.lines]
    nothing = [MatchedTranscript(transcript.source, []) for transcript in library.transcripts]
    aligned = AlignedPage(page.source, page.image, page.width, page.height, lines, page)
    return Result(nothing, [aligned], [], unit)


def _line(shape: Line, found: _Line) -> AlignedLine:
    ocr, text, confidence = found[:3]
    status: Literal["matched", "unmatched"] = "matched" if text else "unmatched"
    return AlignedLine(shape.id, ocr, text, status, confidence, shape.baseline, shape.polygon, *found[3:])


def _added_lines(page: Page, outlines: list[_Outline]) -> list[Line]:
    taken = {line.id for line in page.lines} if outlines else set()
    prefix = f"added_line_{page.number}_"
    ids = (name for number in count(1) if (name := f"{prefix}{number}") not in taken)
    return [
        Line(name, "", polygon, baseline) for (baseline, polygon), name in zip(outlines, ids, strict=False)
    ]


def _set_locations(words: list[Word], transcripts: Sequence[Transcript]) -> None:
    for word in words:
        places = transcripts[word.transcript].places
        if places and (after := bisect_right(places, word.start, key=lambda place: place.offset)):
            word.location = places[after - 1].location
