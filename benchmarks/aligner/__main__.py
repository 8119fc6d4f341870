"""Time the aligner beside its peers, and print Markdown tables. See docs/aligner-speed.md."""

from __future__ import annotations

import argparse
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

import chart
import tables

import glyphalign as ga

CHART = Path(__file__).resolve().parents[2] / "docs" / "aligner-speed.svg"


def main() -> None:
    names = ["path", "score", "scorings", "shapes", "threads", "memory", "real"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", nargs="+", choices=names, default=names)
    parser.add_argument("--rows", default="", metavar="REGEX", help="only the rows whose name matches")
    parser.add_argument(
        "--real", nargs="+", type=Path, default=[], metavar="FOLDER", help="each with truth.txt and ocr.txt"
    )
    arguments = parser.parse_args()
    makers: list[Callable[[tables.Wanted], tables.Rows]] = [
        tables.with_path,
        tables.score_only,
        tables.scorings,
        tables.shapes,
        tables.threads,
        tables.memory,
        partial(tables.real, folders=arguments.real),
    ]
    for name, make in zip(names, makers, strict=True):
        if name in arguments.tables and (name != "real" or arguments.real):
            rows = make(re.compile(arguments.rows).search)
            headings = next(rows)
            print(f"\n<!-- {name} -->\n| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
            for row in rows:
                print(f"| {' | '.join(row)} |", flush=True)
    if tables.leads and not arguments.rows:
        chart.draw(tables.leads, ga.simd_level(), CHART)


if __name__ == "__main__":
    main()
