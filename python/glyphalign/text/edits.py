"""How far apart two texts are, and where they agree and differ."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from glyphalign._core import Gap, Scoring, align, score

# With these scores, the best alignment scores the edit distance, negated.
EDITS = Scoring(match=0, mismatch=-1, gap=Gap(-1, -1))
# With these scores, the best alignment scores the length of the longest common subsequence.
COMMON = Scoring(match=1, mismatch=-1, gap=Gap(0, 0))

_OPERATION = re.compile(r"(\d+)([=XID])")


def edit_distance(text: str, ocr: str) -> int:
    """The Levenshtein distance."""
    return 0 if text == ocr else -score(text, ocr, EDITS, threads=1)


class Hunk(NamedTuple):
    """Equal text, or everything between two equal texts, with its offsets in the truth and in the OCR."""

    equal: bool
    truth_start: int
    truth_end: int
    ocr_start: int
    ocr_end: int


def hunks(cigar: str) -> Iterator[Hunk]:
    """The hunks of a global alignment. Equal and unequal hunks alternate."""
    truth = ocr = truth_start = ocr_start = 0
    for digits, operation in _OPERATION.findall(cigar):
        length = int(digits)
        if operation == "=":
            if truth > truth_start or ocr > ocr_start:
                yield Hunk(False, truth_start, truth, ocr_start, ocr)
            truth_start, ocr_start = truth + length, ocr + length
            yield Hunk(True, truth, truth_start, ocr, ocr_start)
        truth += 0 if operation == "I" else length
        ocr += 0 if operation == "D" else length
    if truth > truth_start or ocr > ocr_start:
        yield Hunk(False, truth_start, truth, ocr_start, ocr)


def moved_offsets(old: str, new: str) -> list[int]:
    """For each offset into `old`, its end included, the one into `new` that it has moved to."""
    parts = hunks(align(old, new, threads=1).cigar)
    moved = [j + min(offset, j_end - j) for _, i, i_end, j, j_end in parts for offset in range(i_end - i)]
    return [*moved, len(new)]
