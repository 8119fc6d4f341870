"""Word regions against word truth: by their boxes, and by the ink that they cover."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from glyphalign.formats.current_text import ShownPage
from glyphalign.model.geometry import Point, bounds, stretched
from glyphalign.model.page import Page
from glyphalign.tools.evaluation.boxes import BoxedWord, box_array, overlaps, touching
from glyphalign.tools.evaluation.cleval import CharacterCounts, cleval
from glyphalign.tools.evaluation.text import share

# From this overlap a word counts as found, and from the second a crop shows it whole and little else.
FOUND, CLEAN = 0.5, 0.9


class Overlaps(list[float]):
    """For each true word, intersection over union with the region paired with it; 0 without one."""

    @property
    def mean(self) -> float:
        """Over all true words."""
        return fmean(self) if self else 0.0

    @property
    def found(self) -> float:
        """The share with an overlap of at least 0.5."""
        return share(sum(value >= FOUND for value in self), len(self))

    @property
    def clean(self) -> float:
        """The share with an overlap of at least 0.9."""
        return share(sum(value >= CLEAN for value in self), len(self))


@dataclass
class RegionScores:
    """How well words are placed, over all pages together.

    Attributes:
        box: Overlaps of the boxes.
        ink: Overlaps of the ink inside the polygons, on the pages whose image was found.
        given: How many regions were given.
        right: How many true words were found by their box and have the right text.
        detection: CLEval without regard to the text.
        end_to_end: CLEval with it.
    """

    box: Overlaps = field(default_factory=Overlaps, repr=False)
    ink: Overlaps = field(default_factory=Overlaps, repr=False)
    given: int = 0
    right: int = 0
    detection: CharacterCounts = field(default_factory=CharacterCounts)
    end_to_end: CharacterCounts = field(default_factory=CharacterCounts)

    def add(
        self,
        truth: ShownPage,
        ocr: ShownPage,
        pixels: NDArray[np.uint8] | None,
        normalise: Callable[[str], str],
    ) -> None:
        """Count one more page. Its image may have another size than either file says."""
        true, given = (
            [BoxedWord(text, word.box) for word in boxed_words(page) if (text := normalise(word.text))]
            for page in (truth, ocr)
        )
        scaled = in_coordinates_of(truth.page, given, ocr.page)
        partners = _pair(true, scaled)
        self.given += len(given)
        self.box += (partners.get(row, (0, 0.0))[1] for row in range(len(true)))
        self.right += sum(
            overlap >= FOUND and true[row].text == given[column].text
            for row, (column, overlap) in partners.items()
        )
        detection, end_to_end = cleval(true, scaled)
        self.detection, self.end_to_end = self.detection.plus(detection), self.end_to_end.plus(end_to_end)
        if pixels is not None:
            ink = pixels <= _threshold(pixels)
            height, width = ink.shape

            def outline(page: ShownPage, word: BoxedWord) -> list[Point]:
                own_width, own_height = page.page.width or width, page.page.height or height
                return stretched(page.outline(word.box), width / own_width, height / own_height)

            self.ink += (
                _ink_overlap(ink, outline(truth, word), outline(ocr, given[partners[row][0]]))
                if row in partners
                else 0.0
                for row, word in enumerate(true)
            )


def boxed_words(page: ShownPage) -> list[BoxedWord]:
    """The words that have positions, in reading order."""
    return [
        BoxedWord(line.reading.text[start:end], box)
        for line in page.lines
        for start, end, box in line.words()
    ]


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


def _threshold(pixels: NDArray[np.uint8]) -> int:
    """Otsu's: the lightest grey that is ink."""
    counts = np.bincount(pixels[::2, ::2].ravel(), minlength=256).astype(float)
    below, sums = counts.cumsum(), (counts * np.arange(256)).cumsum()
    spread = (sums[-1] * below - sums * below[-1]) ** 2 / (below * (below[-1] - below)).clip(1)
    return int(spread.argmax())


def _ink_overlap(ink: NDArray[np.bool_], true: list[Point], given: list[Point]) -> float:
    from PIL import Image, ImageDraw

    left, top, right, bottom = (max(side, 0) for side in bounds(true + given))
    window = ink[top : bottom + 1, left : right + 1]
    if not window.size:
        return 0.0

    def inside(outline: list[Point]) -> NDArray[np.bool_]:
        mask = Image.new("L", window.shape[::-1])
        ImageDraw.Draw(mask).polygon([(x - left, y - top) for x, y in outline], fill=1)
        inked: NDArray[np.bool_] = window & np.asarray(mask, bool)
        return inked

    a, b = inside(true), inside(given)
    return share(int(np.count_nonzero(a & b)), int(np.count_nonzero(a | b)))
