"""How often `find` gets three true words of a page first, among all pages of a set, and how fast.

python benchmarks/find.py
"""

from __future__ import annotations

import random
from functools import partial
from itertools import groupby

from cases import CASES, cases, true_words
from clock import timed
from table import print_head, print_row

import glyphalign as ga

# Print and handwriting, two recognisers, and both directions.
SETS = ("fraktur/kraken", "fraktur/tesseract", "washington/kraken", "saint-gall/kraken", "arabic/kraken")
# Three words are about the least that tell one place from all others.
PHRASES_A_PAGE, WORDS = 25, 3


def is_on(hit: ga.Hit, source: str, box: tuple[int, int, int, int]) -> bool:
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    return hit.source == source and any(a <= x <= c and b <= y <= d for _, (a, b, c, d) in hit.regions)


def main() -> None:
    print_head("Set", "Phrases", "Exact search", "Default score", "First hit, from score 0.5", "Pages/s")
    chosen = sorted((case for case in cases("page") if case["set"] in SETS), key=lambda case: case["set"])
    for name, group in groupby(chosen, lambda case: case["set"]):
        own, chance = list(group), random.Random(0)
        pages = [page for case in own for page in ga.read_shown(CASES / case["ocr"])]
        exact = usual = first = count = 0
        seconds = 0.0
        for case in own:
            words = true_words(case)
            runs = [words[start : start + WORDS] for start in range(len(words) - WORDS)]
            # A word in several pieces is listed once for each.
            whole = [run for run in runs if len({word.text for word in run}) == WORDS]
            for run in chance.sample(whole, PHRASES_A_PAGE):
                phrase, place = " ".join(word.text for word in run), (str(CASES / case["ocr"]), run[1].box)
                search = timed(partial(ga.find, phrase, pages))
                hits, seconds = search.outcome, seconds + search.cpu
                count += 1
                exact += any(hit.score == 1 and is_on(hit, *place) for hit in hits)
                usual += any(is_on(hit, *place) for hit in hits)
                first += any(is_on(hit, *place) for hit in ga.find(phrase, pages, min_score=0.5)[:1])
        speed = round(count * len(pages) / seconds, -2)
        print_row(name, count, *(f"{right / count:.0%}" for right in (exact, usual, first)), f"{speed:,.0f}")


if __name__ == "__main__":
    main()
