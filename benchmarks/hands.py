"""Accuracy on hands that no model reads, as the table of docs/accuracy.md: `python benchmarks/hands.py`.

Each figure is given for both halves of a set's pages. The constants were chosen mainly on the first.
"""

import warnings
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

from cases import SHARED, Case, cases, figures, region_scores
from table import print_head, print_row

import glyphalign as ga

HANDS = SHARED / "hands"
CONDITIONS = ["page", "volume", "part", "edited", "wrong"]
# The pages of a set are aligned together in these.
TOGETHER = ("volume", "part")
SURE = 0.9


def judge(run: list[Case]) -> list[tuple[ga.Overlaps, ga.Overlaps]]:
    """For each page of one run the scores of all its words, and of those that are sure."""
    warnings.simplefilter("ignore", ga.GlyphalignWarning)
    pages, images = (
        [ga.read_page(HANDS / case["ocr"]) for case in run],
        [HANDS / case["image"] for case in run],
    )
    results = ga.align_each(pages, ga.read_transcript(HANDS / run[0]["transcript"]), images, threads=1)
    scores = []
    for case, result in zip(run, results, strict=True):
        sure = replace(result, words=[word for word in result.words if word.confidence >= SURE])
        scores.append((region_scores(case, result, HANDS), region_scores(case, sure, HANDS)))
    return scores


def cell(scored: list[tuple[Case, ga.Overlaps]]) -> str:
    """Found / clean, or stray where the transcript is wrong."""
    measured = figures(scored, HANDS)
    return " / ".join(
        f"{measured[name]:.1f}" for name in (("found", "clean") if "found" in measured else measured)
    )


def main() -> None:
    runs: dict[tuple[str, ...], list[Case]] = defaultdict(list)
    for case in cases(folder=HANDS):
        runs[case["set"], case["condition"], "" if case["condition"] in TOGETHER else case["id"]].append(case)
    scored: dict[tuple[str, ...], list[tuple[Case, ga.Overlaps]]] = defaultdict(list)
    sure: dict[tuple[str, ...], list[ga.Overlaps]] = defaultdict(list)
    with ProcessPoolExecutor() as pool:
        for key, scores in zip(runs, pool.map(judge, runs.values()), strict=True):
            scored[key[:2]] += [(case, own) for case, (own, _) in zip(runs[key], scores, strict=True)]
            sure[key[:2]] += [own for _, own in scores]
    print_head("Set", "Transcript", "All pages", "Odd pages", "Even pages", "Right", labels=2)
    for key in sorted(scored, key=lambda key: (key[0], CONDITIONS.index(key[1]))):
        found, given = sum(own.found * len(own) for own in sure[key]), sum(own.given for own in sure[key])
        halves = cell(scored[key][0::2]), cell(scored[key][1::2])
        print_row(*key, cell(scored[key]), *halves, f"{100 * found / given:.1f}" if given else "")


if __name__ == "__main__":
    main()
