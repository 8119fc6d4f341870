"""Boxes and outlines."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from glyphalign._core.formats import points
from glyphalign.page import Point

Box = tuple[int, int, int, int]


def corners(box: Sequence[int]) -> list[Point]:
    """The outline of a box, clockwise from the top left."""
    left, top, right, bottom = box
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def bounds(outline: Iterable[Point]) -> Box:
    """The box round some points; all zero if there are none."""
    xs, ys = tuple(zip(*outline, strict=True)) or ((0,), (0,))
    return min(xs), min(ys), max(xs), max(ys)


def point(x: str | None, y: str | None) -> Point | None:
    """The point with these coordinates, as a file spells them; None unless both are numbers."""
    found = points(f"{x} {y}".replace(",", "."))
    return found[0] if len(found) == 1 else None


def box_at(*spelled: str | None) -> Box | None:
    """The box of a left, top, width and height, as a file spells them; None unless all are numbers."""
    corner, size = point(*spelled[:2]), point(*spelled[2:])
    return bounds([corner, (corner[0] + size[0], corner[1] + size[1])]) if corner and size else None


def turned(box: Box) -> Box:
    """The box on a page that is turned so that its columns, read from the right, become rows."""
    left, top, right, bottom = box
    return top, -right, bottom, -left


def rows(boxes: Sequence[Box]) -> list[list[int]]:
    """The indices of the boxes in rows from the top, each from the left."""
    found: list[list[int]] = []
    for index in sorted(range(len(boxes)), key=lambda n: boxes[n][1] + boxes[n][3]):
        _, top, _, bottom = boxes[index]
        # A box joins a row if its middle lies within the row's first box.
        if not found or (top + bottom) / 2 > boxes[found[-1][0]][3]:
            found.append([])
        found[-1].append(index)
    return [sorted(row, key=lambda n: boxes[n][0]) for row in found]


def convex_hull(outline: Iterable[Point]) -> list[Point]:
    """Andrew's monotone chain."""
    ordered = sorted(set(outline))
    hull: list[Point] = []
    for sweep in (ordered, ordered[::-1]):
        chain: list[Point] = []
        for x, y in sweep:
            while len(chain) > 1:
                (ax, ay), (bx, by) = chain[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                chain.pop()
            chain.append((x, y))
        hull += chain[:-1]
    return hull
