"""Tesseract's TSV: a row for each page, block, paragraph, line and word."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass, field

from glyphalign.formats import tables
from glyphalign.formats.coordinates import box_at
from glyphalign.formats.ocr_lines import Reading, make_page
from glyphalign.formats.source import Source
from glyphalign.model.geometry import Box, Point, corners
from glyphalign.model.page import Document, Line, Page

_PLACE = ("level", "page_num", "block_num", "par_num", "line_num")
_COLUMNS = {*_PLACE, "left", "top", "width", "height", "text"}
_PAGE, _LINE, _WORD = 1, 4, 5


@dataclass
class _Line:
    outline: list[Point] = field(default_factory=list)
    words: list[tuple[str, Box | None, float]] = field(default_factory=list)


def recognises(source: Source) -> bool:
    return tables.find_header(source, _COLUMNS.issubset) is not None


def read_pages(source: Source) -> list[Page]:
    header = tables.find_header(source, _COLUMNS.issubset)
    assert header
    text = source.text()
    # Tesseract quotes nothing, so a word may begin with a quote. A spreadsheet quotes it and doubles it.
    cells_with_quotes = re.findall(r'(?:^|(?<=\t))[^\t\n"]*"[^\t\n]*', text, re.MULTILINE)
    quoted = header.delimiter != "\t" or (
        ('""' in text or '"level"' in text.lower())
        and all(re.fullmatch(r'"(?:[^"]|"")*"', cell) for cell in cells_with_quotes)
    )
    sizes: dict[int, Point] = {}
    pages: dict[int, dict[tuple[int, ...], _Line]] = defaultdict(lambda: defaultdict(_Line))
    for number, row in tables.rows(source, text, header, quoted=quoted):
        try:
            level, page, *place = (int(_number(row[name])) for name in _PLACE)
            confidence = _number(row.get("conf") or "-1") / 100
            if not (box := box_at(row["left"], row["top"], row["width"], row["height"])):
                raise ValueError("no box")
        except (KeyError, ValueError, OverflowError) as error:
            raise source.error(f"line {number} lacks a number in one of Tesseract's columns") from error
        lines = pages[page]
        if level == _PAGE:
            sizes[page] = box[2:]
        elif level == _LINE:
            lines[tuple(place)].outline = corners(box)
        elif level == _WORD:
            known = confidence if 0 <= confidence <= 1 else math.nan
            lines[tuple(place)].words.append((row.get("text", ""), box, known))
    return [
        _page(source, index, number, sizes.get(number), pages[number])
        for index, number in enumerate(sorted(pages))
    ]


def _number(cell: str) -> float:
    return float(cell.replace(",", "."))


def _page(
    source: Source, index: int, number: int, size: Point | None, by_place: dict[tuple[int, ...], _Line]
) -> Page:
    lines, readings = [], []
    for (block, paragraph, count), line in sorted(by_place.items()):
        reading = Reading.of_words(line.words)
        # Tesseract lists each picture and rule as a line with one blank word.
        if reading.text:
            id = f"line_{number}_{block}_{paragraph}_{count}"
            lines.append(Line(id, "", line.outline, [], region=f"block_{number}_{block}"))
            readings.append(reading)
    return make_page(source.name, None, size, lines, readings, Document("tsv", None, index))
