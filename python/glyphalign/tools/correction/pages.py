"""Correcting pages, keeping the outlines of their words."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from glyphalign.formats.current_text import CurrentLine, CurrentPage, PlacedWord
from glyphalign.model.geometry import Box, Direction, Point, bounds, corners, enclosing, part_of
from glyphalign.model.page import Page
from glyphalign.model.result import AlignedLine, AlignedPage, MatchedTranscript, Passage, Region, Word
from glyphalign.result import Result
from glyphalign.text.script import direction_of
from glyphalign.tools.correction.model import DEFAULT_ODDS, CorrectionModel, Suspect, with_corrections

# No transcript vouches for these words. It is below what `export` takes for training.
_CONFIDENCE = 0.5


class _Piece(NamedTuple):
    """A word of a corrected line."""

    text: str
    ocr: str
    polygon: list[Point]
    joined: bool


def correct_pages(pages: Sequence[Page], model: CorrectionModel, *, odds: float = DEFAULT_ODDS) -> Result:
    """Correct the OCR of pages.

    The result holds the words of the lines that changed, in their old outlines and with their old
    readings. A changed word is `inferred`. The other lines are `unmatched`, so writing leaves them alone.
    """
    return corrected(pages, model, odds)[0]


def corrected(pages: Sequence[Page], model: CorrectionModel, odds: float) -> tuple[Result, list[Suspect]]:
    """The result of `correct_pages`, and the suspects in the lines of all pages with a break after each."""
    views = [CurrentPage.of_ocr(page) for page in pages]
    suspects = model.suspects("".join(f"{x.text}\n" for page in views for x in page.lines), odds=odds)
    changes = _by_line(suspects, [len(line.text) for page in views for line in page.lines])
    words: list[Word] = []
    aligned, texts, length = [], [], 0
    for number, (page, origin) in enumerate(zip(views, pages, strict=True)):
        lines = []
        for current, original, own in zip(page.lines, origin.lines, changes, strict=False):
            ocr, polygon = current.text, current.polygon
            direction = direction_of(ocr, bounds(polygon))
            line = AlignedLine(original.id, ocr, "", "unmatched", 0.0, original.baseline, polygon, direction)
            lines.append(line)
            if own:
                line.text, line.status, line.confidence = with_corrections(ocr, own), "matched", _CONFIDENCE
                words += _words(_pieces(page, current, own, direction), line, number, length)
                texts.append(f"{line.text}\n")
                length += len(texts[-1])
        aligned.append(AlignedPage(origin.source, origin.image, origin.width, origin.height, lines, origin))
    passages = [Passage(0, length, "".join(texts))] if texts else []
    return Result([MatchedTranscript("", passages)], aligned, words), suspects


def _by_line(suspects: list[Suspect], lengths: list[int]) -> Iterator[list[Suspect]]:
    """For each line of these lengths its corrections, with offsets from its start."""
    changes = [suspect for suspect in suspects if suspect.correction is not None]
    starts, offset = [change.start for change in changes], 0
    for length in lengths:
        own = changes[bisect_left(starts, offset) : bisect_left(starts, offset + length)]
        yield [change._replace(start=change.start - offset, end=change.end - offset) for change in own]
        offset += length + 1


def _words(pieces: Iterable[_Piece], line: AlignedLine, page: int, offset: int) -> Iterator[Word]:
    """The words of a line whose text begins at `offset` of the result's transcript."""
    end = 0
    for order, (text, ocr, polygon, joined) in enumerate(pieces):
        start = line.text.index(text, end)
        end = start + len(text)
        region = Region(page, line.id, polygon, bounds(polygon), text, order, joined, ocr)
        status: Literal["matched", "inferred"] = "matched" if text == ocr else "inferred"
        yield Word(text, 0, offset + start, offset + end, status, _CONFIDENCE, ocr, [region])


def _pieces(
    page: CurrentPage, line: CurrentLine, changes: list[Suspect], direction: Direction
) -> Iterator[_Piece]:
    ocr = line.text
    starts = [change.start for change in changes]
    inside = {offset for change in changes for offset in range(change.start + 1, change.end)}
    runs: list[list[PlacedWord]] = []
    for word in line.words():
        if runs and runs[-1][-1].end in inside:
            runs[-1].append(word)
        else:
            runs.append([word])
    if not runs:
        yield _Piece(with_corrections(ocr, changes), ocr, line.polygon or corners(bounds([])), joined=False)
    for run in runs:
        start, end = run[0].start, run[-1].end
        own = changes[bisect_left(starts, start) : bisect_left(starts, end)]
        parts = with_corrections(ocr[start:end], own, start).split(" ")
        box = enclosing(word.box for word in run)
        outlines = [page.outline(box)] if len(run) == len(parts) == 1 else _divided(box, parts, direction)
        for index, (part, outline) in enumerate(zip(parts, outlines, strict=True)):
            joined = index == 0 and start > 0 and ocr[start - 1] != " "
            yield _Piece(part, "" if index else ocr[start:end], outline, joined)


def _divided(box: Box, parts: list[str], direction: Direction) -> list[list[Point]]:
    """A box shared out among the words that it turned out to hold, by their lengths."""
    ends = list(accumulate(map(len, parts), initial=0))
    return [corners(part_of(box, a / ends[-1], b / ends[-1], direction)) for a, b in pairwise(ends)]
