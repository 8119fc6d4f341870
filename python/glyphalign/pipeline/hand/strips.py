"""A page's rows of writing, cut out and brought to one size."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from glyphalign._core.page import line_bitmaps
from glyphalign.pipeline.ink import Ink
from glyphalign.pipeline.library import Library

Floats: TypeAlias = NDArray[np.float32]
Integers: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]

# The edges of a strip's rows, in x-heights from the middle of the small letters. They are closest where
# letters differ most.
ROW_EDGES = np.array(
    [-1.9, -1.5, -1.2, -0.95, -0.75, -0.6, -0.45, -0.3, -0.15, 0, 0.15, 0.3, 0.45, 0.6, 0.75, 0.95, 1.25, 1.7]
)
# A strip has this many columns from one stroke to the next.
COLUMNS_PER_STROKE = 8
# Rows are first sampled evenly: this many to an x-height, this many x-heights to each side.
_FINE_ROWS, _REACH = 10, 2.4
# In x-heights: the middle of the small letters is followed over this distance to each side.
_FOLLOWED = 4


class Bitmap(NamedTuple):
    """A line's ink as the core cuts it out. Lengths are along the line, in the page's coordinates."""

    line: int
    pixels: NDArray[np.uint8]
    origin: float
    step: float
    x_band: tuple[int, int]
    vertical: bool
    ocr: str
    ocr_places: Floats


class Strip(NamedTuple):
    """One line, from its first ink to its last.

    Attributes:
        line: Its index among the page's lines.
        ink: `(rows, columns)`, from 0 to 255.
        start: Where it starts along the line, in the page's coordinates.
        end: Likewise.
        odd: It is too short, or of the wrong size or direction, to be a usual row of the text.
        ocr: What the OCR read, in logical order.
        ocr_places: Where each of those characters is along the line; NaN if unknown.
    """

    line: int
    ink: NDArray[np.uint8]
    start: float
    end: float
    odd: bool
    ocr: str
    ocr_places: Floats


def _weighted_median(values: Sequence[float], weights: Sequence[float]) -> float:
    order = np.argsort(values, kind="stable")
    reached = np.cumsum(np.asarray(weights)[order])
    return float(values[order[np.searchsorted(reached, reached[-1] / 2)]])


def _extent(bitmap: Bitmap) -> tuple[int, int]:
    inked = np.flatnonzero(bitmap.pixels.max(axis=0))
    return (int(inked[0]), int(inked[-1]) + 1) if len(inked) else (0, 0)


def _strokes(bitmap: Bitmap) -> float:
    """How many strokes a walk along the middle of the small letters crosses."""
    top, bottom = bitmap.x_band
    margin = (bottom - top) // 4
    rows = bitmap.pixels[max(top + margin, 0) : max(bottom - margin, 1)]
    return np.count_nonzero((rows[:, 1:] > 0) & (rows[:, :-1] == 0)) / max(len(rows), 1)


def _smoothed(values: Floats, reach: int) -> Floats:
    window = np.hanning(2 * reach + 3)[1:-1].astype(np.float32)
    return np.convolve(values, window)[reach : reach + len(values)]


def _normalised(bitmap: Bitmap, extent: tuple[int, int], x_height: float, column: float) -> NDArray[np.uint8]:
    height, middle = x_height / bitmap.step, sum(bitmap.x_band) / 2
    box = (extent[0], round(middle - _REACH * height), extent[1], round(middle + _REACH * height) + 1)
    size = (max(round((extent[1] - extent[0]) * bitmap.step / column), 1), round(2 * _REACH * _FINE_ROWS))
    fine = np.asarray(Image.fromarray(bitmap.pixels).crop(box).resize(size, Image.Resampling.BOX), np.float32)
    # Baselines wander, so the middle is moved to the centre of the ink near it.
    depth = (np.arange(len(fine), dtype=np.float32) + 0.5) / _FINE_ROWS - _REACH
    reach = max(round(_FOLLOWED * x_height / column), 1)
    shift = np.zeros(size[0], np.float32)
    for _ in range(2):
        near = fine * (np.abs(depth[:, None] - shift) < 0.7)
        mass = _smoothed(near.sum(axis=0), reach)
        shift = _smoothed((depth @ near).astype(np.float32), reach) / (mass + 0.05 * mass.mean() + 1e-6)
    above = np.vstack([np.zeros((1, size[0]), np.float32), fine.cumsum(axis=0)])
    edges = np.clip((ROW_EDGES[:, None] + shift + _REACH) * _FINE_ROWS, 0, len(fine) - 1e-3)
    whole, columns = edges.astype(int), np.arange(size[0])
    summed = above[whole, columns] + (edges - whole) * fine[whole, columns]
    rows = np.diff(summed, axis=0) / (np.diff(ROW_EDGES)[:, None] * _FINE_ROWS)
    return np.asarray(rows.clip(0, 255).round(), np.uint8)


def cut_strips(ink: Ink, excluded: Sequence[bool], library: Library, rtl: bool) -> list[Strip]:
    """The lines that show ink. Their scale is measured from the ink alone, so a hand has but one."""
    assert ink.pixels is not None
    found = line_bitmaps(
        library.core, ink.page, excluded=excluded, image=ink.pixels, scale=ink.scale, rtl=rtl
    )
    measured = [
        (bitmap, _extent(bitmap), _strokes(bitmap)) for bitmap in (Bitmap(**fields) for fields in found)
    ]
    measured = [(bitmap, extent, strokes) for bitmap, extent, strokes in measured if strokes]
    if not measured:
        return []
    bitmaps, extents, strokes = zip(*measured, strict=True)
    lengths = [(end - start) * bitmap.step for bitmap, (start, end) in zip(bitmaps, extents, strict=True)]
    heights = [(bitmap.x_band[1] - bitmap.x_band[0]) * bitmap.step for bitmap in bitmaps]
    x_height = _weighted_median(heights, strokes)
    period = _weighted_median(
        [length / count for length, count in zip(lengths, strokes, strict=True)], strokes
    )
    vertical = _weighted_median([bitmap.vertical for bitmap in bitmaps], strokes) > 0
    usual_strokes = _weighted_median(strokes, strokes)
    strips = []
    for bitmap, extent, count, height in zip(bitmaps, extents, strokes, heights, strict=True):
        start, end = (bitmap.origin + at * bitmap.step for at in extent)
        odd = bitmap.vertical != vertical or count < 0.25 * usual_strokes or not 0.6 < height / x_height < 1.7
        pixels = _normalised(bitmap, extent, x_height, period / COLUMNS_PER_STROKE)
        strips.append(Strip(bitmap.line, pixels, start, end, odd, bitmap.ocr, bitmap.ocr_places))
    return strips
