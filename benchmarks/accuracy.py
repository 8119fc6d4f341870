"""Accuracy on the cases of ../shared, as the tables of docs/accuracy.md.

    python benchmarks/accuracy.py

Runs the `glyphalign` command on every case and measures the results with `evaluate_words`.
"""

from __future__ import annotations

import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from cases import CASES, Case, cases, figures, region_scores
from programs import run
from table import print_head, print_row

import glyphalign as ga
from glyphalign.cli.reporting import NOTHING_MATCHED

# Of confidence, narrower where most words lie. The last one includes 1.
BANDS = [0.0, 0.5, 0.7, 0.9, 0.97, 0.99, 1.001]
SURE = 0.9
CONDITIONS = ["page", "book", "edited", "wrong", "no image"]


def align(case: Case, *options: str | Path) -> ga.Result:
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "result.json")
        unit = "syllable" if case["condition"] == "syllables" else "word"
        files = CASES / case["ocr"], "-t", CASES / case["transcript"], "-o", out
        run("glyphalign", "align", *files, "--unit", unit, *options, allowed=NOTHING_MATCHED)
        return ga.read_result(out)


def judge(case: Case) -> tuple[dict[str, ga.Overlaps], list[dict[str, float]]]:
    """The case's scores, also without its image, and counts for each band of confidence."""
    result = align(case, "--image", CASES / case["image"])
    scores = {case["condition"]: region_scores(case, result)}
    if case["condition"] == "page":
        scores["no image"] = region_scores(case, align(case, "--no-image"))
    bands = []
    for low, high in pairwise(BANDS):
        words = [word for word in result.words if word.regions and low <= word.confidence < high]
        own, stated = region_scores(case, replace(result, words=words)), sum(x.confidence for x in words)
        bands.append(
            {"listed": len(words), "stated": stated, "given": own.given, "found": own.found * len(own)}
        )
    return scores, bands


def cell(scored: list[tuple[Case, ga.Overlaps]]) -> str:
    return " / ".join(f"{figure:.1f}" for figure in figures(scored).values())


def percent(part: float, whole: float) -> str:
    return f"{100 * part / max(whole, 1):.1f}"


def main() -> None:
    chosen = [case for case in cases() if case["condition"] in (*CONDITIONS, "syllables")]
    scored: dict[tuple[str, str], list[tuple[Case, ga.Overlaps]]] = defaultdict(list)
    bands: dict[float, Counter[str]] = {low: Counter() for low in BANDS[:-1]}
    words = 0
    with ProcessPoolExecutor() as pool:
        for case, (scores, counts) in zip(chosen, pool.map(judge, chosen), strict=True):
            words += len(scores[case["condition"]])
            for condition, own in scores.items():
                scored[case["set"], condition].append((case, own))
            for band, count in zip(bands.values(), counts, strict=True):
                band.update(count)
    print_head("Set", *CONDITIONS)
    for name in dict.fromkeys(case["set"] for case in chosen):
        print_row(name, *(cell(scored[name, condition]) for condition in CONDITIONS))
    print(f"\nSyllables: {cell(scored['chant/kraken', 'syllables'])}")
    sure = sum((band for low, band in bands.items() if low >= SURE), Counter[str]())
    print(f"Sure: {percent(sure['found'], words)}; right: {percent(sure['found'], sure['given'])}\n")
    print_head("Confidence", "Words", "Mean confidence, %", "Found, %")
    for (low, high), band in zip(pairwise(BANDS), bands.values(), strict=True):
        stated, found = percent(band["stated"], band["listed"]), percent(band["found"], band["given"])
        print_row(f"{low} to {min(high, 1)}", f"{band['given']:,}", stated, found)


if __name__ == "__main__":
    main()
