"""The example, and the scored pages beside the checkout, as several benchmarks use them."""

from __future__ import annotations

import json
import re
from pathlib import Path

from glyphalign.model.geometry import bounds
from glyphalign.tools.evaluation.boxes import BoxedWord

CHECKOUT = Path(__file__).resolve().parents[1]
EXAMPLES = CHECKOUT / "examples"
SHARED = CHECKOUT.parent / "shared"
CASES = SHARED / "cases"

# An entry of `cases.json`. Its paths start at the folder of that file.
Case = dict[str, str]


def cases(condition: str | None = None, folder: Path = CASES) -> list[Case]:
    """Those with this kind of transcript, or all."""
    listed: list[Case] = json.loads((folder / "cases.json").read_bytes())
    return [case for case in listed if condition in (None, case["condition"])]


def text_pairs(folder: Path) -> dict[Path, tuple[str, str]]:
    """For each file in `ocr/`, the text of its namesake in `truth/` and its own."""
    return {
        path: ((folder / "truth" / path.name).read_text("utf-8"), path.read_text("utf-8"))
        for path in sorted((folder / "ocr").iterdir())
    }


def true_words(case: Case) -> list[BoxedWord]:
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
