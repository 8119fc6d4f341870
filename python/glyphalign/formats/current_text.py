"""The text that a file shows now, with its places: transcript words where it was aligned, else the OCR's.

`read_pages` always gives the OCR, in the file's own order. Measuring and searching want this view instead.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import isnan
from typing import NamedTuple

import numpy as np

from glyphalign._core.formats import points
from glyphalign._core.page import logical_orders
from glyphalign._core.text import is_right_to_left
from glyphalign.files.disk import StrPath
from glyphalign.formats.line_words import LineWord, spelled, words_by_line
from glyphalign.formats.ocr.ppocrlabel import aligned_texts
from glyphalign.formats.ocr_lines import COLUMNS, WORD, Reading, readings_of
from glyphalign.formats.reading import read_pages, read_result_data
from glyphalign.formats.source import Source
from glyphalign.formats.xml.markup import parse_xml
from glyphalign.formats.xml.skeleton import ScannedFile
from glyphalign.model.geometry import Box, Point, corners
from glyphalign.model.page import Page
from glyphalign.model.result import ResultData


class PlacedWord(NamedTuple):
    """`text[start:end]` of a line, and its box."""

    start: int
    end: int
    box: Box


def _box(sides: list[float]) -> Box:
    left, top, right, bottom = map(int, sides)
    return left, top, right, bottom


class ShownLine(NamedTuple):
    """A line in logical order. It is `aligned` if glyphalign wrote its words."""

    id: str
    polygon: list[Point]
    reading: Reading
    aligned: bool = False

    def words(self) -> list[PlacedWord]:
        """The words as the file divides them; none unless each has a position."""
        text, table = self.reading
        boxes = table[:, WORD].round().tolist()
        words: list[PlacedWord] = []
        for token in re.finditer("[^ ]+", text):
            start, end = token.span()
            if any(isnan(box[0]) for box in boxes[start:end]):
                if (extent := self.reading.extent(start, end)) is None:
                    return []
                words.append(PlacedWord(start, end, extent))
                continue
            for at in range(start + 1, end + 1):
                if at == end or boxes[at] != boxes[start]:
                    words.append(PlacedWord(start, at, _box(boxes[start])))
                    start = at
        return words


@dataclass
class ShownPage:
    """The lines of a page. `aligned_outlines` are those of glyphalign's own words, by their boxes."""

    page: Page
    lines: list[ShownLine]
    aligned_outlines: Mapping[Box, list[Point]] = field(default_factory=dict)

    @classmethod
    def of_ocr(cls, page: Page) -> ShownPage:
        """The OCR of a page."""
        readings = _in_logical_order(page)
        return cls(page, [ShownLine(x.id, x.polygon, r) for x, r in zip(page.lines, readings, strict=True)])

    def with_texts(self, texts: Mapping[str, str]) -> ShownPage:
        """The page with aligned text, without positions, in the lines that have these IDs."""
        lines = [
            line._replace(reading=Reading.of_text(texts[line.id]), aligned=True) if line.id in texts else line
            for line in self.lines
        ]
        return ShownPage(self.page, lines)

    def outline(self, box: Box) -> list[Point]:
        """The polygon of the word with this box."""
        return self.aligned_outlines.get(box) or self._stated_outlines.get(box) or corners(box)

    @cached_property
    def _stated_outlines(self) -> dict[Box, list[Point]]:
        document = self.page.document
        if not document or document.format not in ("alto", "page"):
            return {}
        file: ScannedFile = document.content
        root = parse_xml(Source(file.name, b""), file.content, long_texts=True)
        stated = {}
        for word in root.iter("{*}String", "{*}Word"):
            shape = word.find("{*}Shape/{*}Polygon" if document.format == "alto" else "{*}Coords")
            if shape is not None and (id := word.get("ID") or word.get("id")):
                stated[id] = points(shape.get("POINTS") or shape.get("points") or "")
        return {
            _box(box): outline
            for slot in file.pages[document.index].slots
            for (id, *_), box in zip(slot.words, slot.boxes.reshape(-1, 4).round().tolist(), strict=True)
            if not isnan(sum(box)) and len(outline := stated.get(id, [])) > 2
        }


def _in_logical_order(page: Page) -> list[Reading]:
    readings = readings_of(page)
    if not any(is_right_to_left(line.text) for line in page.lines):
        return readings
    return [
        Reading(turned[1], reading.table[turned[0]]) if turned else reading
        for reading, turned in zip(readings, logical_orders(page), strict=True)
    ]


def _reading_of(words: list[LineWord], hyphen: str) -> Reading:
    text = spelled(words)
    text += "" if text.endswith(hyphen) else hyphen
    table = np.full((len(text), COLUMNS), np.nan, np.float32)
    start = 0
    for word in words:
        start = text.index(word.text, start)
        table[start : None if word is words[-1] else start + len(word.text), WORD] = word.box
        start += len(word.text)
    return Reading(text, table)


def holds_result(page: Page) -> bool:
    """Whether the page's file has words of glyphalign's with their places."""
    file = page.document and page.document.content
    if isinstance(file, ScannedFile):
        return any(slot.kept is not None for slot in file.slots)
    return page.format == "json"


def shown_in(result: ResultData, pages: Sequence[Page]) -> Iterator[ShownPage]:
    """The pages of a result, whose OCR is `pages`."""
    placed = words_by_line(result)
    for number, (page, aligned) in enumerate(zip(pages, result.pages, strict=True)):
        lines = {line.id: line for line in ShownPage.of_ocr(page).lines}
        outlines = {}
        for line in aligned.lines:
            if words := placed.get((number, line.id)):
                lines[line.id] = ShownLine(
                    line.id, line.polygon, _reading_of(words, line.hyphen), aligned=True
                )
                outlines.update({word.box: word.polygon for word in words})
        yield ShownPage(page, list(lines.values()), outlines)


def read_shown(path: StrPath, content: bytes | None = None) -> Iterator[ShownPage]:
    """The pages of an OCR file or a result."""
    pages = read_pages(path, content)
    if holds_result(pages[0]):
        yield from shown_in(read_result_data(path, content), pages)
    else:
        yield from (ShownPage.of_ocr(page).with_texts(aligned_texts(page)) for page in pages)
