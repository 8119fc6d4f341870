"""The `syl_boxes` JSON that DDMAL's MEI encoding reads."""

from itertools import pairwise
from statistics import fmean, median

import orjson

from glyphalign.errors import note
from glyphalign.formats.line_words import LineWord, words_by_line
from glyphalign.formats.xml.markup import legal
from glyphalign.model.geometry import Box, enclosing, rows
from glyphalign.model.result import ResultData

# With a single line of text: a staff and its text take about this many heights of the text.
_HEIGHTS_PER_SYSTEM = 3
_LIKELY_WRONG = 0.5
_DOUBTFUL = (
    "some boxes are likely wrong, which this format cannot show; "
    f"review the same alignment in JSON, or leave them out with --min-confidence {_LIKELY_WRONG}"
)


def _extent(line: list[LineWord]) -> Box:
    return enclosing(word.box for word in line)


def _columns(lines: list[list[LineWord]]) -> list[list[list[LineWord]]]:
    """The lines in groups, from the left, that no line bridges."""
    columns: list[list[list[LineWord]]] = []
    edge = 0
    for line in sorted(lines, key=_extent):
        left, _, right, _ = _extent(line)
        if not columns or left > edge:
            columns.append([])
        columns[-1].append(line)
        edge = max(edge, right)
    # A word that stands alone beside a column is no column.
    return columns if all(len(column) > 1 for column in columns) else [lines]


def serialize(result: ResultData) -> bytes:
    if result.unit != "syllable":
        note(f"the MEI encoding expects syllables and gets {result.unit}s; align with --unit syllable")
    if any(word.regions and word.confidence < _LIKELY_WRONG for word in result.words):
        note(_DOUBTFUL, result.pages[0].source)
    # The encoder takes the boxes in the order of the staves, and looks for each one's neumes
    # within the line spacing above it.
    ordered: list[LineWord] = []
    spacings: list[float] = []
    for column in _columns(list(words_by_line(result).values())):
        systems = [
            [word for index in row for word in column[index]] for row in rows(list(map(_extent, column)))
        ]
        levels = [fmean((word.box[1] + word.box[3]) / 2 for word in system) for system in systems]
        spacings += (below - above for above, below in pairwise(levels))
        ordered += (word for system in systems for word in sorted(system, key=lambda word: word.box))
    spacings = spacings or [_HEIGHTS_PER_SYSTEM * (word.box[3] - word.box[1]) for word in ordered] or [0]
    boxes = [
        {"syl": legal(word.whole or word.text), "ul": word.box[:2], "lr": word.box[2:]}
        for word in ordered
        if word.part != 2
    ]
    document = {"syl_boxes": boxes, "median_line_spacing": round(float(median(spacings)), 1)}
    return orjson.dumps(document, option=orjson.OPT_APPEND_NEWLINE)
