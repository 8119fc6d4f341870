"""Correcting whole files: plain text, and pages with their geometry."""

from __future__ import annotations

import os
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from glyphalign._core.text import is_right_to_left
from glyphalign.correction.model import DEFAULT_ODDS, CorrectionModel, Suspect, with_corrections
from glyphalign.files import StrPath, read_bytes
from glyphalign.formats import default_format
from glyphalign.formats.reading import ocr_format, read_pages, read_transcript
from glyphalign.formats.shapes import Box, bounds, corners
from glyphalign.formats.source import Source
from glyphalign.page import Page, Point
from glyphalign.result import (
    AlignedLine,
    AlignedPage,
    Direction,
    MatchedTranscript,
    Passage,
    Region,
    Result,
    Word,
)
from glyphalign.shown import PlacedWord, ShownLine, ShownPage

# No transcript vouches for these words. It is below what `export` takes for training.
_CONFIDENCE = 0.5


class _Piece(NamedTuple):
    """A word of a corrected line."""

    text: str
    ocr: str
    polygon: list[Point]
    joined: bool


class CorrectedFile(NamedTuple):
    """What `correct_file` made of a file.

    Attributes:
        content: Of the corrected file.
        format: Its format, or None for plain text.
        suspects: With offsets into the text, or into the lines of all pages with a line break after each.
    """

    content: bytes
    format: str | None
    suspects: list[Suspect]


def correct_file(
    path: StrPath,
    model: CorrectionModel,
    *,
    odds: float = DEFAULT_ODDS,
    format: str | None = None,
    encoding: str | None = None,
) -> CorrectedFile:
    """Correct a text or an OCR file. Text comes out in UTF-8; pages in `format`, by default their own."""
    content = read_bytes(path)
    if own := ocr_format(path, content):
        result, suspects = _correct(read_pages(path, content), model, odds)
        format = format or default_format(own)
        return CorrectedFile(result.serialize(format), format, suspects)
    source = Source(os.fspath(path), content)
    if encoding and source.encoding == "utf-8":
        source = Source(source.name, content, encoding)
    text = ""
    if source.head.strip():
        if read_transcript(path, content, encoding=encoding).text != source.text():
            raise source.error("only plain text and OCR files can be corrected")
        text = content.decode(source.encoding).removeprefix("\ufeff")
    if format:
        raise source.error(f"is plain text, which has no positions to write as {format}")
    suspects = model.suspects(text, odds=odds)
    corrected = with_corrections(text, suspects).encode(
        "utf-8-sig" if source.encoding == "utf-8-sig" else "utf-8"
    )
    return CorrectedFile(corrected, None, suspects)


def correct_pages(pages: Sequence[Page], model: CorrectionModel, *, odds: float = DEFAULT_ODDS) -> Result:
    """Correct the OCR of pages.

    The result holds the words of the lines that changed, in their old outlines and with their old
    readings. A changed word is `inferred`. The other lines are `unmatched`, so writing leaves them alone.
    """
    return _correct(pages, model, odds)[0]


def _correct(pages: Sequence[Page], model: CorrectionModel, odds: float) -> tuple[Result, list[Suspect]]:
    shown = [ShownPage.of_ocr(page) for page in pages]
    suspects = model.suspects("".join(f"{x.reading.text}\n" for page in shown for x in page.lines), odds=odds)
    changes = [suspect for suspect in suspects if suspect.correction is not None]
    starts = [change.start for change in changes]
    aligned, words, texts = [], [], []
    offset = length = 0
    for number, page in enumerate(shown):
        lines = []
        for line, original in zip(page.lines, page.page.lines, strict=True):
            ocr = line.reading.text
            own = changes[bisect_left(starts, offset) : bisect_left(starts, offset + len(ocr))]
            own = [x._replace(start=x.start - offset, end=x.end - offset) for x in own]
            offset += len(ocr) + 1
            text, direction = with_corrections(ocr, own) if own else "", _direction(line)
            at = 0
            for order, piece in enumerate(_pieces(page, line, own, direction) if own else ()):
                at = text.index(piece.text, at)
                words.append(_word(piece, length + at, number, line.id, order))
                at += len(piece.text)
            if own:
                texts.append(f"{text}\n")
                length += len(text) + 1
            lines.append(
                AlignedLine(
                    line.id,
                    ocr,
                    text,
                    "matched" if own else "unmatched",
                    _CONFIDENCE if own else 0.0,
                    original.baseline,
                    line.polygon,
                    direction,
                )
            )
        origin = page.page
        aligned.append(AlignedPage(origin.source, origin.image, origin.width, origin.height, lines, origin))
    passages = [Passage(0, length, "".join(texts))] if texts else []
    return Result([MatchedTranscript("", passages)], aligned, words), suspects


def _word(piece: _Piece, start: int, page: int, line: str, order: int) -> Word:
    text, ocr, polygon, joined = piece
    region = Region(page, line, polygon, bounds(polygon), text, order, joined, ocr)
    return Word(
        text,
        0,
        start,
        start + len(text),
        "matched" if text == ocr else "inferred",
        _CONFIDENCE,
        ocr,
        [region],
    )


def _direction(line: ShownLine) -> Direction:
    left, top, right, bottom = bounds(line.polygon)
    if is_right_to_left(line.reading.text):
        return "rtl"
    return "ttb" if len(line.reading.text) > 2 and bottom - top > right - left else "ltr"


def _pieces(
    page: ShownPage, line: ShownLine, changes: list[Suspect], direction: Direction
) -> Iterator[_Piece]:
    ocr = line.reading.text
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
        box = bounds(corner for word in run for corner in corners(word.box))
        outlines = [page.outline(box)] if len(run) == len(parts) == 1 else _divided(box, parts, direction)
        for index, (part, outline) in enumerate(zip(parts, outlines, strict=True)):
            joined = index == 0 and start > 0 and ocr[start - 1] != " "
            yield _Piece(part, "" if index else ocr[start:end], outline, joined)


def _divided(box: Box, parts: list[str], direction: Direction) -> list[list[Point]]:
    """A box shared out among the words that it turned out to hold, by their lengths."""
    left, top, right, bottom = box
    first, last = {"ltr": (left, right), "rtl": (right, left), "ttb": (top, bottom)}[direction]
    ends = list(accumulate(map(len, parts), initial=0))
    cuts = [round(first + (last - first) * end / ends[-1]) for end in ends]
    spans = (sorted(cuts[index : index + 2]) for index in range(len(parts)))
    return [corners((left, a, right, b) if direction == "ttb" else (a, top, b, bottom)) for a, b in spans]
