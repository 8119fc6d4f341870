"""Where two aligned texts agree and where they differ."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

_RUN = re.compile(r"(\d+)([=XID])")


class Stretch(NamedTuple):
    """Equal text, or everything between two equal texts, with its offsets in the truth and in the OCR."""

    equal: bool
    truth_start: int
    truth_end: int
    ocr_start: int
    ocr_end: int


def stretches(cigar: str) -> Iterator[Stretch]:
    """The stretches of a global alignment. Equal ones and others take turns."""
    truth = ocr = truth_start = ocr_start = 0
    for digits, operation in _RUN.findall(cigar):
        length = int(digits)
        if operation == "=":
            if truth > truth_start or ocr > ocr_start:
                yield Stretch(False, truth_start, truth, ocr_start, ocr)
            truth_start, ocr_start = truth + length, ocr + length
            yield Stretch(True, truth, truth_start, ocr, ocr_start)
        truth += 0 if operation == "I" else length
        ocr += 0 if operation == "D" else length
    if truth > truth_start or ocr > ocr_start:
        yield Stretch(False, truth_start, truth, ocr_start, ocr)
