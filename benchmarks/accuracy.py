"""Accuracy on the cases of ../shared, as the tables of docs/accuracy.md.

    python benchmarks/accuracy.py

Runs the `glyphalign` command on every case and lets the cases' own scorer judge the results.
"""

from __future__ import annotations

import json
import sys
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from typing import Any

from cases import CASES, SHARED, Case, cases
from programs import run
from table import print_head, print_row

from glyphalign.cli.reporting import NOTHING_MATCHED

# Of confidence, narrower where most words lie. The last one includes 1.
BANDS = [0.0, 0.5, 0.7, 0.9, 0.97, 0.99, 1.001]

Counts = Counter[str]


def align(case: Case, *options: str | Path) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "result.json")
        unit = "syllable" if case["condition"] == "syllables" else "word"
        files = CASES / case["ocr"], "-t", CASES / case["transcript"], "-o", out
        run("glyphalign", "align", *files, "--unit", unit, *options, allowed=NOTHING_MATCHED)
        return json.loads(out.read_bytes())


def judge(case: Case) -> dict[str, Counts]:
    """The scorer's counts: for the case, for it without its image, and for each band of confidence."""
    sys.path.insert(0, str(SHARED / "tools"))
    tally = import_module("score").tally
    result = align(case, "--image", CASES / case["image"])
    counts = {case["condition"]: tally(CASES, case, result)}
    if case["condition"] == "page":
        counts["no image"] = tally(CASES, case, align(case, "--no-image"))
    for low, high in pairwise(BANDS):
        words = [word for word in result["words"] if word["regions"] and low <= word["confidence"] < high]
        band = counts[f"{low}"] = (
            tally(CASES, {**case, "condition": "page"}, {"words": words}) if words else Counter()
        )
        band["stated"] = sum(word["confidence"] for word in words)
        band["listed"] = len(words)
    return counts


def share(counts: Counts, part: str, whole: str) -> str:
    return f"{100 * counts[part] / max(counts[whole], 1):.1f}"


def cell(counts: Counts, condition: str) -> str:
    figures = [("found", "words"), ("clean", "words"), ("stray", "placed")]
    return " / ".join(share(counts, *figure) for figure in figures[2 * (condition == "wrong") :])


def main() -> None:
    by_set: dict[str, dict[str, Counts]] = defaultdict(lambda: defaultdict(Counter))
    overall: dict[str, Counts] = defaultdict(Counter)
    with ProcessPoolExecutor() as pool:
        for case, judged in zip(cases(), pool.map(judge, cases()), strict=True):
            overall["all"].update(judged[case["condition"]])
            for name, counts in judged.items():
                by_set[case["set"]][name].update(counts)
                overall[name].update(counts)
    conditions = ["page", "book", "edited", "wrong", "no image"]
    print_head("Set", *conditions)
    for name, counts_of in by_set.items():
        print_row(name, *(cell(counts_of[one], one) for one in conditions))
    print(f"\nSyllables: {cell(overall['syllables'], 'syllables')}")
    total = overall["all"]
    print(f"Sure: {share(total, 'sure', 'words')}; right: {share(total, 'sure', 'confident')}\n")
    print_head("Confidence", "Words", "Mean confidence, %", "Found, %")
    for low, high in pairwise(BANDS):
        band = overall[f"{low}"]
        stated, found = share(band, "stated", "listed"), share(band, "found", "placed")
        print_row(f"{low} to {min(high, 1)}", f"{band['placed']:,}", stated, found)


if __name__ == "__main__":
    main()
