"""How far apart two texts are, and where they agree and differ."""

from collections.abc import Iterator
from typing import NamedTuple

from glyphalign._core import Alignment, Gap, Scoring, align, score

# With these scores, the best alignment scores the edit distance, negated.
EDITS = Scoring(match=0, mismatch=-1, gap=Gap(-1, -1))
# With these scores, the best alignment scores the length of the longest common subsequence.
COMMON = Scoring(match=1, mismatch=-1, gap=Gap(0, 0))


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


def hunks(alignment: Alignment) -> Iterator[Hunk]:
    """The hunks of a global alignment. Equal and unequal hunks alternate."""
    truth = ocr = 0
    for tag, truth_start, truth_end, ocr_start, ocr_end in alignment.opcodes():
        if tag == "equal":
            if (truth, ocr) != (truth_start, ocr_start):
                yield Hunk(False, truth, truth_start, ocr, ocr_start)
            yield Hunk(True, truth_start, truth_end, ocr_start, ocr_end)
            truth, ocr = truth_end, ocr_end
    if (truth, ocr) != (ends := (len(alignment.transcript), len(alignment.ocr))):
        yield Hunk(False, truth, ends[0], ocr, ends[1])


def moved_offsets(old: str, new: str) -> list[int]:
    """For each offset into `old`, its end included, the one into `new` that it has moved to."""
    parts = hunks(align(old, new, threads=1))
    moved = [j + min(offset, j_end - j) for _, i, i_end, j, j_end in parts for offset in range(i_end - i)]
    return [*moved, len(new)]
