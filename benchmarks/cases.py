"""The example, and the scored pages beside the checkout, as several benchmarks use them."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from pathlib import Path

from PIL import Image, ImageOps

import glyphalign as ga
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


def region_scores(case: Case, result: ga.Result, folder: Path = CASES) -> ga.Overlaps:
    """Found, clean and stray of a case's result."""
    truth = json.loads((folder / case["truth"]).read_bytes())
    words = [ga.TrueWord(word["start"], word["end"], word["polygons"]) for word in truth["words"]]
    words += (ga.TrueWord(start, end, []) for start, end in truth["unscored"])
    return ga.evaluate_words(result, words, ImageOps.invert(Image.open(folder / case["ink"]).convert("L")))


def figures(scored: Iterable[tuple[Case, ga.Overlaps]], folder: Path = CASES) -> dict[str, float]:
    """Found, clean and stray of cases together, in per cent.

    Where no word is on the pages, every region is stray, so the figure is per 100 words at risk.
    """
    total, listed = ga.Overlaps(), []
    for case, scores in scored:
        total.add(scores, scores.given)
        listed.append(case)
    if total:
        return {name: 100 * getattr(total, name) for name in ("found", "clean", "stray")}
    return {"stray": 100 * total.given / sum(_words_at_risk(case, folder) for case in listed)}


def _words_at_risk(case: Case, folder: Path) -> int:
    """The page's words if they were cut out of a book, else the words of the wrong transcript."""
    decoys: int = json.loads((folder / case["truth"]).read_bytes()).get("decoys", 0)
    text = (folder / case["transcript"]).read_text("utf-8")
    return decoys or len(text.split() if " " in text else text)


def true_text(page: str) -> str:
    """It has neither the page's line breaks nor their hyphens."""
    return (CASES / f"transcripts/{page}.page.txt").read_text("utf-8")


def unbroken(ocr: str) -> str:
    """OCR with its broken words joined, as they are in `true_text`."""
    return re.sub(r"(?<=\w) ?[-¬⸗]\s*\n", "", ocr)
