"""Search the default grid on the scored pages: do other scores, or asymmetric gaps, beat the defaults?

python benchmarks/tune.py [CONDITION]    `page`, or by default `edited`; a few minutes
"""

from __future__ import annotations

import sys
import warnings
from dataclasses import replace
from itertools import groupby

import numpy as np
from cases import CASES, Case, cases, true_words
from clock import timed
from table import print_head, print_row

import glyphalign as ga
from glyphalign.tools.pairs import read_text_file

# Few words, or OCR without errors, tell nothing about scores.
SETS = (
    "fraktur/kraken",
    "washington/kraken",
    "saint-gall/kraken",
    "chant/kraken",
    "forms/tesseract",
    "arabic/kraken",
    "vertical/simulated",
)
# As many pages as a user might have word truth for.
TIMED = ("dta-1515", "gw-278", "gw-300", "nzz-1780", "sg-004")


def pages_of(chosen: list[Case]) -> list[ga.TuningPage]:
    return [
        ga.TuningPage(
            ga.read_page(CASES / x["ocr"]),
            ga.Library(ga.read_transcript(CASES / x["transcript"])),
            true_words(x),
        )
        for x in chosen
    ]


def print_tuning(name: str, tuning: ga.Tuning) -> None:
    rows = [n for n, x in enumerate(tuning.settings) if x.skip_ocr == x.skip_transcript]
    symmetric = ga.Tuning([tuning.settings[n] for n in rows], tuning.overlaps[rows], tuning.counts[rows])
    measures = sorted(map(tuning.measure, range(len(tuning.settings))))
    figures = (
        tuning.measure(0),
        symmetric.held_out().measure(1),
        tuning.held_out().measure(1),
        measures[0],
        measures[-1],
    )
    print_row(name, tuning.counts.shape[1], *(f"{100 * x:.2f}" for x in figures))


def confusions() -> None:
    """Each page with the confusions learnt from the other pages of its set."""
    print_head("Set", "Default", "With learnt confusions")
    for name in ("fraktur/kraken", "washington/kraken", "arabic/kraken"):
        own = [case for case in cases("page") if case["set"] == name]
        pairs = [
            (read_text_file(CASES / x["transcript"]).text, read_text_file(CASES / x["ocr"]).text) for x in own
        ]
        sums = np.zeros((2, 2))
        for number, page in enumerate(pages_of(own)):
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", ga.GlyphalignWarning)
                scoring = ga.learn(pairs[:number] + pairs[number + 1 :]).scoring()
            tuning = ga.tune([page, page], [scoring])
            sums += np.column_stack([tuning.overlaps[:, 0], tuning.counts[:, 0]])
        print_row(name, *(f"{100 * overlap / count:.2f}" for overlap, count in sums))


def main() -> None:
    pages = pages_of([case for case in cases("page") if case["id"].removesuffix(".kraken.page") in TIMED])
    search = timed(lambda: ga.tune(pages))
    tuning = search.outcome
    print(
        f"{len(tuning.settings)} settings on {len(pages)} pages "
        f"of {sum(len(x.truth) for x in pages):,} words: "
        f"{search.wall:.1f} s ({search.cpu:.1f} s of CPU time)\n"
    )
    print_head("Set", "Pages", "Default", "Symmetric", "Asymmetric", "Worst setting", "Best setting")
    chosen = [case for case in cases(sys.argv[1] if len(sys.argv) > 1 else "edited") if case["set"] in SETS]
    tunings = []
    for name, own in groupby(sorted(chosen, key=lambda case: case["set"]), lambda case: case["set"]):
        tunings.append(ga.tune(pages_of(list(own))))
        print_tuning(name, tunings[-1])
    overlaps, counts = np.hstack([x.overlaps for x in tunings]), np.hstack([x.counts for x in tunings])
    together = replace(tuning, overlaps=overlaps, counts=counts)
    print_tuning("all, one setting", together)
    print(f"\nDefault: {together.settings[0]}\nBest on all pages: {together.settings[together.best()]}\n")
    confusions()


if __name__ == "__main__":
    main()
