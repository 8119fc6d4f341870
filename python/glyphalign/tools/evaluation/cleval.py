"""CLEval (Baek and others, 2020) on upright boxes. It counts characters, so split words earn their part."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from glyphalign._core import align
from glyphalign.model.geometry import Box
from glyphalign.text.edits import COMMON
from glyphalign.tools.evaluation.boxes import BoxedWord, areas, box_array, shared_areas, touching
from glyphalign.tools.evaluation.text import share

# These four are the defaults of the authors' implementation.
_LEAST_AREA = 0.3  # of a given box that must lie on true words
_VERTICAL = 0.5  # a box narrower than this share of its height reads upwards
_MOST_FALSE_CHARACTERS = 10
_TINY = 1e-5

# For each true word, the given boxes that match it and the character centres that each covers.
_Matches = dict[int, dict[int, list[int]]]


class CharacterCounts(NamedTuple):
    """Characters in the truth, given and right, and how often a word was split or joined with another."""

    truth: int = 0
    given: int = 0
    right: int = 0
    splits: int = 0
    joins: int = 0

    def plus(self, other: CharacterCounts) -> CharacterCounts:
        """The counts of both."""
        return CharacterCounts(*(a + b for a, b in zip(self, other, strict=True)))

    @property
    def recall(self) -> float:
        """Each split costs one character."""
        return share(max(0, self.right - self.splits), self.truth)

    @property
    def precision(self) -> float:
        """Each join costs one character."""
        return share(max(0, self.right - self.joins), self.given)

    @property
    def hmean(self) -> float:
        """The harmonic mean of recall and precision."""
        return share(2 * self.recall * self.precision, self.recall + self.precision)


def _aspect(box: Box) -> float:
    left, top, right, bottom = box
    return (right - left + _TINY) / (bottom - top + _TINY)


def _covered(word: BoxedWord, box: Box) -> list[int]:
    """Which of the word's characters, spread evenly over its box, have their centres in `box`."""
    (left, top, right, bottom), count = word.box, len(word.text)
    shares = [(2 * index + 1) / (2 * count) for index in range(count)]
    if _aspect(word.box) >= _VERTICAL:
        centres = [(left + (right - left) * part, (top + bottom) / 2) for part in shares]
    else:
        centres = [((left + right) / 2, bottom - (bottom - top) * part) for part in shares]
    return [n for n, (x, y) in enumerate(centres) if box[0] <= x < box[2] and box[1] <= y < box[3]]


def _match(truth: Sequence[BoxedWord], given: Sequence[BoxedWord]) -> _Matches:
    true_boxes, given_boxes = box_array(truth), box_array(given)
    rows, columns = touching(true_boxes, given_boxes)
    shares = shared_areas(true_boxes[rows], given_boxes[columns]) / areas(given_boxes[columns]).clip(_TINY)
    under: dict[int, list[tuple[int, float, list[int]]]] = defaultdict(list)
    for row, column, part in zip(rows.tolist(), columns.tolist(), shares.tolist(), strict=True):
        if centres := _covered(truth[row], given[column].box):
            under[column].append((row, part, centres))
    # The paper's three cases (one to one, split, joined) come to this one rule.
    matches: _Matches = defaultdict(dict)
    for column, words in sorted(under.items()):
        if sum(part for _, part, _ in words) >= _LEAST_AREA:
            for row, _, centres in words:
                matches[row][column] = centres
    return dict(sorted(matches.items()))


def _in_reading_order(boxes: dict[int, list[int]]) -> list[int]:
    """At each character the first box not yet taken that covers it; then the first of the rest."""
    waiting, order = list(boxes), []
    for centre in sorted({centre for centres in boxes.values() for centre in centres}):
        column = next((column for column in waiting if centre in boxes[column]), None)
        if column is not None:
            order.append(column)
            waiting.remove(column)
    return order + waiting[:1]


def _read_rightly(truth: Sequence[BoxedWord], given: Sequence[BoxedWord], matches: _Matches) -> int:
    """How many true characters the matched boxes spell. Each given character serves once."""
    unused, right = [word.text for word in given], 0
    for row, boxes in matches.items():
        order = _in_reading_order(boxes)
        true, read = truth[row].text, "".join(unused[column] for column in order)
        runs = [("equal", 0, len(true))] if true == read else align(true, read, COMMON).opcodes()
        for character in "".join(true[start:end] for tag, start, end, *_ in runs if tag == "equal"):
            column = next(column for column in order if character in unused[column])
            unused[column] = unused[column].replace(character, "", 1)
            right += 1
    return right


def cleval(truth: Sequence[BoxedWord], given: Sequence[BoxedWord]) -> tuple[CharacterCounts, CharacterCounts]:
    """The counts of one page for detection (boxes only) and end to end (boxes and text)."""
    matches = _match(truth, given)
    used = {column for boxes in matches.values() for column in boxes}
    links = sum(map(len, matches.values()))
    splits, joins = links - len(matches), links - len(used)
    covered = [[centre for centres in boxes.values() for centre in centres] for boxes in matches.values()]
    false = sum(
        min(round(0.5 + 1 / (_TINY + _aspect(word.box))), _MOST_FALSE_CHARACTERS)
        for column, word in enumerate(given)
        if column not in used
    )
    true_count, given_count = (sum(len(word.text) for word in words) for words in (truth, given))
    detected, once = sum(map(len, covered)) + false, sum(len(set(centres)) for centres in covered)
    end_to_end = CharacterCounts(true_count, given_count, _read_rightly(truth, given, matches), splits, joins)
    return CharacterCounts(true_count, detected, once, splits, joins), end_to_end
