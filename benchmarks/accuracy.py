"""Accuracy on the cases of ../shared, as the tables of docs/accuracy.md.

    python benchmarks/accuracy.py

Runs the `glyphalign` command on every case and measures the results with `evaluate_words`.
"""

from __future__ import annotations

import tempfile
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from cases import CASES, Case, cases, figures, region_scores
from programs import run
from table import print_head, print_row

import glyphalign as ga
from glyphalign.cli.reporting import NOTHING_MATCHED

CONDITIONS = ["page", "book", "edited", "wrong", "no image"]


def align(case: Case, *options: str | Path) -> ga.Result:
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "result.json")
        unit = "syllable" if case["condition"] == "syllables" else "word"
        files = CASES / case["ocr"], "-t", CASES / case["transcript"], "-o", out
        run("glyphalign", "align", *files, "--unit", unit, *options, allowed=NOTHING_MATCHED)
        return ga.read_result(out)


def judge(case: Case) -> dict[str, ga.Overlaps]:
    """The case's scores, also without its image."""
    result = align(case, "--image", CASES / case["image"])
    scores = {case["condition"]: region_scores(case, result)}
    if case["condition"] == "page":
        scores["no image"] = region_scores(case, align(case, "--no-image"))
    return scores


def cell(scored: list[tuple[Case, ga.Overlaps]]) -> str:
    return " / ".join(f"{figure:.1f}" for figure in figures(scored).values())


def main() -> None:
    chosen = [case for case in cases() if case["condition"] in (*CONDITIONS, "syllables")]
    scored: dict[tuple[str, str], list[tuple[Case, ga.Overlaps]]] = defaultdict(list)
    with ProcessPoolExecutor() as pool:
        for case, scores in zip(chosen, pool.map(judge, chosen), strict=True):
            for condition, own in scores.items():
                scored[case["set"], condition].append((case, own))
    print_head("Set", *CONDITIONS)
    for name in dict.fromkeys(case["set"] for case in chosen):
        print_row(name, *(cell(scored[name, condition]) for condition in CONDITIONS))
    print(f"\nSyllables: {cell(scored['chant/kraken', 'syllables'])}")


if __name__ == "__main__":
    main()
