"""A page's lines mended into rows in reading order, and a result on those rows put back on the lines."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from statistics import fmean

import numpy as np

from glyphalign._core.page import logical_orders, mended_rows
from glyphalign.model.geometry import Box, bounds, enclosing, is_tall
from glyphalign.model.page import Line, Page
from glyphalign.model.result import AlignedLine, Piece
from glyphalign.pipeline.ink import Ink
from glyphalign.result import Result


@dataclass(frozen=True, slots=True)
class Rows:
    """A page as rows.

    Attributes:
        page: Its lines are the rows in reading order. Each has the ID of its first fragment, and a row
            that needed no mending is the user's own line.
        excluded: For each row, whether the choice of types leaves it out.
        fragments: For each row, the indices of its lines in `original`, in reading order.
        original: The user's page.
    """

    page: Page
    excluded: list[bool]
    fragments: list[list[int]]
    original: Page

    def restore(self, result: Result) -> Result:
        """A result of aligning `page`, on the lines of `original`. Its words are used up."""
        if self.page is self.original:
            return result
        (aligned,), own = result.pages, self.original.lines
        pieces = result.by_line()
        readings = [
            turned[1] if turned else line.text
            for line, turned in zip(own, logical_orders(self.original), strict=True)
        ]
        lines: dict[int, AlignedLine] = {}
        for row, indices in zip(aligned.lines, self.fragments, strict=False):
            fragments = [own[index] for index in indices]
            shares = _share_out(pieces.get((0, row.id), []), fragments)
            for n, (index, line) in enumerate(zip(indices, fragments, strict=True)):
                part = row if len(indices) == 1 else _part_of(row, line.id, readings[index], shares[n])
                ends_row = shares[n] and not any(shares[n + 1 :]) and part.ocr.endswith(row.hyphen)
                hyphen = row.hyphen if ends_row else ""
                lines[index] = replace(part, baseline=line.baseline, polygon=line.polygon, hyphen=hyphen)
        restored = [lines[index] for index in range(len(own))] + aligned.lines[len(self.fragments) :]
        return replace(result, pages=[replace(aligned, lines=restored, origin=self.original)])


def mend_rows(ink: Ink, excluded: Sequence[bool], rtl: bool | None = None) -> Rows:
    """Join fragments into rows, fill their holes from the image if there is one, and order the rows.

    Args:
        ink: The page and its image.
        excluded: For each line, whether to leave it as it is.
        rtl: Whether the text runs from right to left. By default the OCR's script tells.
    """
    page = ink.page
    numbers: dict[str | None, int] = {}

    def number(name: str | None) -> int:
        return numbers.setdefault(name, len(numbers))

    zones = [
        None if out else (number(line.region) if line.region else None, number(line.type))
        for line, out in zip(page.lines, excluded, strict=True)
    ]
    found = mended_rows(page, zones=zones, image=ink.pixels, scale=ink.scale, rtl=rtl)
    fragments = [indices for indices, _, _ in found]
    left_out = [excluded[indices[0]] for indices in fragments]
    if all(indices == [n] and not shape for n, (indices, _, shape) in enumerate(found)):
        return Rows(page, left_out, fragments, page)

    starts = [0, *accumulate(len(line.text) for line in page.lines)]
    lines: list[Line] = []
    # For each character of the rows, its index in the page's arrays; -1 for a space between fragments.
    characters: list[int] = []
    for indices, is_reversed, shape in found:
        read = [index for index in (indices[::-1] if is_reversed else indices) if page.lines[index].text]
        characters += [at for index in read for at in (-1, *range(starts[index], starts[index + 1]))][1:]
        line = page.lines[indices[0]]
        if shape:
            text = " ".join(page.lines[index].text for index in read)
            line = replace(line, text=text, baseline=shape[0], polygon=shape[1])
        lines.append(line)
    order = np.array(characters, np.intp)
    glyphs, words, confidences = (
        array[order] for array in (page.glyph_boxes, page.word_boxes, page.confidences)
    )
    for array in glyphs, words, confidences:
        array[order < 0] = np.nan
    mended = replace(page, lines=tuple(lines), glyph_boxes=glyphs, word_boxes=words, confidences=confidences)
    return Rows(mended, left_out, fragments, page)


def _share_out(pieces: list[Piece], fragments: list[Line]) -> list[list[Piece]]:
    """For each fragment of a row, the pieces that overlap it most along the row, or are nearest to it."""
    if len(fragments) == 1:
        return [pieces]
    boxes = [bounds(line.polygon or line.baseline) for line in fragments]
    axis = int(is_tall(enclosing(boxes)))

    def overlap(a: Box, b: Box) -> int:
        return min(a[axis + 2], b[axis + 2]) - max(a[axis], b[axis])

    shares: list[list[Piece]] = [[] for _ in fragments]
    for word, region in pieces:
        overlaps = [overlap(region.box, box) for box in boxes]
        shares[overlaps.index(max(overlaps))].append((word, region))
    return shares


def _part_of(row: AlignedLine, name: str, ocr: str, pieces: list[Piece]) -> AlignedLine:
    """The fragment of a row that holds `pieces`. Their regions are moved to it."""
    text, next_in_row = "", None
    for order, (_, region) in enumerate(pieces):
        region.joined &= region.order == next_in_row
        text += region.text if region.joined or not order else f" {region.text}"
        next_in_row, region.line, region.order = region.order + 1, name, order
    return replace(
        row,
        id=name,
        ocr=ocr,
        text=text,
        status="matched" if pieces else "unmatched",
        confidence=round(fmean(word.confidence for word, _ in pieces), 3) if pieces else 0.0,
    )
