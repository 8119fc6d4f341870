"""Rows of writing that the line finder missed, which a hand can read like any other."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, islice
from statistics import median

import numpy as np

from glyphalign.model.geometry import bounds
from glyphalign.model.page import Line, Page
from glyphalign.pipeline.ink import Ink
from glyphalign.pipeline.outcome import line_ids
from glyphalign.result import Result

# Absent text is looked for if it would fill this share of a line, and in at most this many rows on a side.
_LEAST_TEXT, _MOST_ROWS = 0.4, 8
# In leadings: a row this near to a line that has text is that line.
_SAME_ROW = 0.6


def _absences(result: Result) -> Iterator[tuple[str, int, int]]:
    """Each line that absent text follows (1) or precedes (-1), with that side and the text's length."""
    runs = [list(run) for _, run in groupby(result.words, lambda word: bool(word.regions))]
    for index, run in enumerate(runs):
        if not run[0].regions:
            length = sum(len(word.text) + 1 for word in run)
            yield from ((before[-1].regions[-1].line, 1, length) for before in runs[:index][-1:])
            yield from ((after[0].regions[0].line, -1, length) for after in runs[index + 1 : index + 2])


def _shifted(line: Line, name: str, dx: int, dy: int) -> Line:
    polygon, baseline = ([(x + dx, y + dy) for x, y in points] for points in (line.polygon, line.baseline))
    return replace(line, id=name, text="", polygon=polygon, baseline=baseline)


def with_missed_rows(ink: Ink, result: Result) -> Ink | None:
    """The page with copies of lines, a leading further on, where text is absent and no line has any.

    None if there is no such place. Whether a copy holds the text is for the hand to say.
    """
    page, aligned = ink.page, result.pages[0].lines
    read = {
        line.id: line for line, found in zip(page.lines, aligned, strict=False) if found.text and line.polygon
    }
    if len(read) < 2:
        return None
    # Lines follow each other downwards, and columns leftwards.
    vertical = 2 * sum(line.direction == "ttb" for line in aligned if line.text) > len(read)
    onwards = np.array([-1, 0] if vertical else [0, 1])

    def place_of(line: Line) -> tuple[float, float, float]:
        """Its start and end along the rows, and its middle across them."""
        left, top, right, bottom = bounds(line.polygon)
        return (top, bottom, -(left + right) / 2) if vertical else (left, right, (top + bottom) / 2)

    def distances(line: Line) -> list[float]:
        """Onwards, to each line that covers most of its length."""
        start, end, level = place_of(line)
        return [
            at - level for first, last, at in places if min(end, last) - max(start, first) > (end - start) / 2
        ]

    places = list(map(place_of, read.values()))
    steps = [min(ahead) for line in read.values() if (ahead := [d for d in distances(line) if d > 0])]
    usual_text, leading = median(len(line.text) for line in aligned if line.text), median(steps or [0])
    names, rows = islice(line_ids(page), len(page.lines), None), []
    for name, side, length in _absences(result) if steps else ():
        for step in (
            range(1, min(int(length / usual_text + 1 - _LEAST_TEXT), _MOST_ROWS) + 1) if name in read else ()
        ):
            row = _shifted(read[name], next(names), *(onwards * round(side * step * leading)).tolist())
            left, top, right, bottom = bounds(row.polygon)
            on_page = min(left, top) >= 0 and right <= page.width and bottom <= page.height
            if not on_page or any(abs(distance) < _SAME_ROW * leading for distance in distances(row)):
                break
            rows.append(row)
            places.append(place_of(row))
    return ink._replace(page=replace(page, lines=(*page.lines, *rows))) if rows else None


def mark_added(result: Result, page: Page) -> Result:
    """A result on `with_missed_rows`, as one on `page` itself. Rows without text are left out."""
    (aligned,), count = result.pages, len(page.lines)
    aligned.lines[count:] = [replace(line, added=True) for line in aligned.lines[count:] if line.text]
    aligned.origin = page
    return result
