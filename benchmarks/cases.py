"""The scored pages beside the checkout, as several benchmarks use them."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Any

from glyphalign.evaluation.boxes import BoxedWord
from glyphalign.geometry import bounds

SHARED = Path(__file__).resolve().parents[2] / "shared"
CASES = SHARED / "cases"


def cases(condition: str) -> list[dict[str, Any]]:
    """Those with this kind of transcript."""
    listed: list[dict[str, Any]] = json.loads((CASES / "cases.json").read_text("utf-8"))
    return [case for case in listed if case["condition"] == condition]


def true_words(case: dict[str, Any]) -> list[BoxedWord]:
    """One for each piece of a word."""
    words = json.loads((CASES / case["truth"]).read_text("utf-8"))["words"]
    return [
        BoxedWord(word["text"], bounds((round(x), round(y)) for x, y in piece))
        for word in words
        for piece in word["polygons"]
    ]


def true_text(page: str) -> str:
    """It has neither the page's line breaks nor their hyphens."""
    return (CASES / f"transcripts/{page}.page.txt").read_text("utf-8")


def unbroken(ocr: str) -> str:
    """OCR with its broken words joined, as they are in `true_text`."""
    return re.sub(r"(?<=\w) ?[-¬⸗]\s*\n", "", ocr)
