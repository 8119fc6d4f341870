"""A table of words for spreadsheets: a row for each region, and one for each word that has none."""

from __future__ import annotations

import csv
import io
import re

from glyphalign.formats.coordinates import on_page, point_list
from glyphalign.formats.xml.markup import legal
from glyphalign.model.result import ResultData

_WORD_COLUMNS = ("word", "text", "status", "confidence", "ocr", "transcript", "start", "end", "location")
_REGION_COLUMNS = ("page", "source", "image", "line", "piece", "left", "top", "right", "bottom", "polygon")
# What a spreadsheet would run. Apostrophes before it count, so that the added one can be removed again.
_FORMULA = re.compile(r"['\s]*[=+\-@＝＋－＠]|'*[\t\r\n]")


def as_cell_text(cell: object) -> object:
    """The cell, so that a spreadsheet does not take its text for a formula."""
    if not isinstance(cell, str):
        return cell
    return legal(f"'{cell}" if _FORMULA.match(cell) else cell)


def serialize(result: ResultData) -> bytes:
    output = io.StringIO()
    # Quoted, a semicolon in a word starts no new cell where that is the separator.
    table = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC)
    table.writerow(_WORD_COLUMNS + _REGION_COLUMNS)
    for number, word in enumerate(result.words, 1):
        transcript = result.transcripts[word.transcript].source
        cells = [number, word.text, word.status, round(word.confidence, 4), word.ocr]
        cells += transcript, word.start, word.end, word.location
        if not word.regions:
            table.writerow(map(as_cell_text, cells + [""] * len(_REGION_COLUMNS)))
        for region in word.regions:
            page = result.pages[region.page]
            place = region.page + 1, page.source, page.image, region.line, region.text
            table.writerow(
                map(as_cell_text, [*cells, *place, *region.box, point_list(on_page(region.polygon))])
            )
    # Without the byte-order mark Excel does not take the file for UTF-8.
    return output.getvalue().encode("utf-8-sig")
