"""Word regions against word truth: found, clean and stray, by boxes and by the ink that they cover."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glyphalign.files.disk import StrPath
from glyphalign.files.image import grey_pixels
from glyphalign.formats.current_text import CurrentPage
from glyphalign.model.geometry import Point, bounds, stretched
from glyphalign.model.page import Page
from glyphalign.model.result import AlignedPage, ResultData
from glyphalign.text.edits import edit_distance
from glyphalign.tools.evaluation.boxes import BoxedWord, box_array, overlaps, touching
from glyphalign.tools.evaluation.cleval import CharacterCounts, cleval
from glyphalign.tools.evaluation.text import share

if TYPE_CHECKING:
    from PIL.Image import Image

# Overlaps. Below STRAY a region is elsewhere; from CLEAN a crop shows the whole word and little else.
STRAY, FOUND, CLEAN = 0.1, 0.5, 0.9

Polygons = Sequence[list[Point]]


class Overlaps(list[float]):
    """For each true word, intersection over union with its region, or 0. `given` counts all regions."""

    given = 0

    def add(self, overlaps: Iterable[float], given: int) -> None:
        """Count more true words and more regions, as of another page."""
        self.extend(overlaps)
        self.given += given

    @property
    def mean(self) -> float:
        """The mean overlap of the true words."""
        return fmean(self) if self else 0.0

    @property
    def found(self) -> float:
        """The share of the true words with an overlap of at least 0.5."""
        return share(sum(value >= FOUND for value in self), len(self))

    @property
    def clean(self) -> float:
        """The share of the true words with an overlap of at least 0.9."""
        return share(sum(value >= CLEAN for value in self), len(self))

    @property
    def stray(self) -> float:
        """The share of the given regions that have no true word, or an overlap below 0.1."""
        return share(self.given - sum(value >= STRAY for value in self), self.given)


class TrueWord(NamedTuple):
    """The transcript's `text[start:end]` and a polygon for each piece. With no polygon it is not scored."""

    start: int
    end: int
    polygons: Polygons


def evaluate_words(
    result: ResultData, truth: Iterable[TrueWord], image: StrPath | Image, page: int = 0
) -> Overlaps:
    """Measure one page of an alignment by ink, where the truth has offsets into the same transcript.

    Args:
        result: Aligned with one transcript. A word belongs to the true word that holds its middle.
        truth: Every transcript word that is on the page, in the image's pixels.
        image: Dark writing on a light ground.
        page: Index into `result.pages`.
    """
    true, ink, strays = sorted(truth), _ink(grey_pixels(image)), 0
    given: list[list[list[Point]]] = [[] for _ in true]
    for word in result.words:
        polygons = [_on(ink, result.pages[page], r.polygon) for r in word.regions if r.page == page]
        middle = (word.start + word.end - 1) // 2
        own = bisect_right(true, middle, key=lambda x: x.start) - 1
        if own >= 0 and middle < true[own].end:
            given[own] += polygons
        elif polygons:
            strays += 1
    pairs = [(word.polygons, regions) for word, regions in zip(true, given, strict=True) if word.polygons]
    scores = Overlaps()
    scores.add((_ink_overlap(ink, *pair) for pair in pairs), strays + sum(bool(b) for _, b in pairs))
    return scores


@dataclass
class RegionScores:
    """How well words are placed, over all pages together.

    Attributes:
        box: Overlaps of the boxes.
        ink: Overlaps of the ink inside the polygons, on the pages whose image was found.
        aligned: Overlaps of aligned words with their own true words: by ink, or without an image by box.
        right: How many true words were found by their box and have the right text.
        detection: CLEval without regard to the text.
        end_to_end: CLEval with the text.
    """

    box: Overlaps = field(default_factory=Overlaps, repr=False)
    ink: Overlaps = field(default_factory=Overlaps, repr=False)
    aligned: Overlaps = field(default_factory=Overlaps, repr=False)
    right: int = 0
    detection: CharacterCounts = field(default_factory=CharacterCounts)
    end_to_end: CharacterCounts = field(default_factory=CharacterCounts)

    def add(
        self,
        truth: CurrentPage,
        ocr: CurrentPage,
        pixels: NDArray[np.uint8] | None,
        normalise: Callable[[str], str],
    ) -> None:
        """Count one more page. Its image may have another size than either file says."""
        true, given, aligned = (
            [BoxedWord(text, word.box) for word in boxed_words(page) if (text := normalise(word.text))]
            for page in (truth, ocr, replace(ocr, lines=[line for line in ocr.lines if line.aligned]))
        )
        scaled = in_coordinates_of(truth.page, given, ocr.page)
        partners = _pair(true, scaled)
        shares = [partners.get(row, (0, 0.0))[1] for row in range(len(true))]
        self.box.add(shares, len(given))
        texts = {row: given[column].text for row, (column, _) in partners.items()}
        self.right += sum(shares[row] >= FOUND and true[row].text == text for row, text in texts.items())
        detection, end_to_end = cleval(true, scaled)
        self.detection, self.end_to_end = self.detection.plus(detection), self.end_to_end.plus(end_to_end)
        if pixels is not None:
            ink = _ink(pixels)
            for row, (column, _) in partners.items():
                sides = (truth, true[row]), (ocr, given[column])
                shares[row] = _ink_overlap(ink, *([_on(ink, x.page, x.outline(w.box))] for x, w in sides))
            self.ink.add(shares, len(given))
        ours = set(aligned)
        own = _own_words(true, given, {row: n for row, (n, _) in partners.items() if given[n] in ours})
        self.aligned.add((value if row in own else 0.0 for row, value in enumerate(shares)), len(aligned))


def _own_words(true: Sequence[BoxedWord], given: Sequence[BoxedWord], partners: dict[int, int]) -> set[int]:
    """The true words whose partner is the same word, as far as the texts tell.

    More than half of the letters must agree. An abbreviation such as `&` for `et` is known by its place:
    between two such pairs, with as many words on both sides.
    """

    def alike(a: str, b: str) -> bool:
        return 2 * edit_distance(a.casefold(), b.casefold()) < max(len(a), len(b))

    own = [(row, n) for row, n in sorted(partners.items()) if alike(true[row].text, given[n].text)]
    runs = pairwise(own)
    between = [(a + step, b + step) for (a, b), (c, d) in runs if c - a == d - b for step in range(1, c - a)]
    return {row for row, column in own + between if partners.get(row) == column}


def boxed_words(page: CurrentPage) -> list[BoxedWord]:
    """The words that have positions, in reading order."""
    return [BoxedWord(line.text[start:end], box) for line in page.lines for start, end, box in line.words()]


def in_coordinates_of(other: Page, words: list[BoxedWord], page: Page) -> list[BoxedWord]:
    """The words of `page` on `other`, which is the same page in another size or unit."""
    if min(page.width, page.height, other.width, other.height) <= 0:
        return words
    across, down = other.width / page.width, other.height / page.height
    return [BoxedWord(text, bounds(stretched([box[:2], box[2:]], across, down))) for text, box in words]


def _pair(truth: Sequence[BoxedWord], given: Sequence[BoxedWord]) -> dict[int, tuple[int, float]]:
    """For true words a given one and the overlap, the best overlaps first and no word twice."""
    true_boxes, given_boxes = box_array(truth), box_array(given)
    rows, columns = touching(true_boxes, given_boxes)
    shares = overlaps(true_boxes[rows], given_boxes[columns])
    partners, taken = {}, set()
    for overlap, row, column in sorted(
        zip(shares.tolist(), rows.tolist(), columns.tolist(), strict=True), reverse=True
    ):
        if overlap > 0 and row not in partners and column not in taken:
            partners[row] = column, overlap
            taken.add(column)
    return partners


def _ink(pixels: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """The pixels up to Otsu's threshold."""
    counts = np.bincount(pixels[::2, ::2].ravel(), minlength=256).astype(float)
    below, sums = counts.cumsum(), (counts * np.arange(256)).cumsum()
    spread = (sums[-1] * below - sums * below[-1]) ** 2 / (below * (below[-1] - below)).clip(1)
    return pixels <= int(spread.argmax())


def _on(ink: NDArray[np.bool_], page: Page | AlignedPage, polygon: list[Point]) -> list[Point]:
    """A polygon of the page in the pixels of its image."""
    height, width = ink.shape
    return stretched(polygon, width / (page.width or width), height / (page.height or height))


def _ink_overlap(ink: NDArray[np.bool_], true: Polygons, given: Polygons) -> float:
    from PIL import Image, ImageDraw

    left, top, right, bottom = (max(int(side), 0) for side in bounds(chain(*true, *given)))
    window = ink[top : bottom + 1, left : right + 1]
    if not window.size:
        return 0.0

    def inside(polygons: Polygons) -> NDArray[np.bool_]:
        mask = Image.new("L", window.shape[::-1])
        for polygon in polygons:
            ImageDraw.Draw(mask).polygon([(x - left, y - top) for x, y in polygon], fill=1)
        inked: NDArray[np.bool_] = window & np.asarray(mask, bool)
        return inked

    a, b = inside(true), inside(given)
    return share(int(np.count_nonzero(a & b)), int(np.count_nonzero(a | b)))
