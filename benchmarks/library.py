"""Align a library of real pages with its editions, from the command line, and time the start-up.

    python benchmarks/library.py [LIBRARY]

LIBRARY has `pages/`, `editions/` and `passim-lines-per-page.tsv`, and is `../shared/library` by default.
Times are wall clock, the best of several runs.
"""

from __future__ import annotations

import csv
import random
import sys
import tempfile
import warnings
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from statistics import mean

from cases import EXAMPLES, SHARED
from clock import timed
from programs import run
from table import print_head, print_row

import glyphalign as ga

# Starting Python is noisy, so the best of these counts.
RUNS = 5
# Chance matches are rare, so the worst of these counts.
SHUFFLES = 3
# The similarity from which the passim pipeline keeps a line, and that of a line which is still recognisable.
SIMILAR, LOOSE = 0.8, 0.6
# The passim pipeline's similarity is `Levenshtein.ratio`, in which a substitution counts as two edits.
INDELS = ga.Scoring(match=0, mismatch=-2, gap=ga.Gap(-1, -1))


def best_time(arguments: Callable[[], tuple[object, ...]]) -> str:
    """Of a command, with its CPU time, which tells more on a busy machine."""
    best = timed(lambda: run("glyphalign", *arguments()), RUNS)
    return f"{best.wall:.2f} s ({best.cpu:.2f} s of CPU)"


def lines_of(pages: Path, editions: Path, folder: Path) -> list[tuple[str, ga.AlignedLine]]:
    """Each line, after the name of its page."""
    summary = ga.align_files(pages, editions, folder, format="json", use_image=False)
    if summary.failed:
        sys.exit(f"{summary.failed} pages failed with {editions}")
    results = (file for file in folder.glob("*.json") if file.stem != "summary")
    return [(file.stem, line) for file in results for line in ga.read_result(file).pages[0].lines]


def similarity(line: ga.AlignedLine) -> float:
    return 1 + ga.score(line.text, line.ocr, INDELS) / (len(line.text) + len(line.ocr)) if line.text else 0


def shuffled(editions: Path, folder: Path, seed: int) -> Path:
    folder.mkdir()
    for edition in sorted(editions.iterdir()):
        words = ga.read_transcript(edition).text.split()
        random.Random(seed).shuffle(words)
        (folder / edition.name).write_text(" ".join(words), encoding="utf-8")
    return folder


def main() -> None:
    library = Path(sys.argv[1]) if sys.argv[1:] else SHARED / "library"
    pages, editions = library / "pages", library / "editions"
    with (library / "passim-lines-per-page.tsv").open(encoding="utf-8") as file:
        passim = sum(int(row["total_aligned_lines_1"] or 0) for row in csv.DictReader(file, delimiter="\t"))

    def row(title: str, figure: object, target: object = "") -> None:
        print_row(title, figure, target)

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        print_head("", "Measured", "Target")
        call, new = ("align", pages, "-t", editions, "-j", 2, "-o"), (scratch / f"{n}" for n in range(RUNS))
        row("The whole command on two cores", best_time(lambda: (*call, next(new))), "3 s")
        row("The same command again", best_time(lambda: (*call, scratch / "0")))

        lines = [line for _, line in lines_of(pages, editions, scratch / "all")]
        close = [line for line in lines if similarity(line) >= SIMILAR]
        row(
            f"Lines of {len(lines):,} at similarity {SIMILAR} or more",
            f"{len(close):,}",
            f"{passim} (passim)",
        )
        best = Counter[str]()
        for edition in editions.iterdir():
            alone = lines_of(pages, edition, scratch / edition.stem)
            best |= Counter(page for page, line in alone if similarity(line) >= SIMILAR)
        row("The same, counting only each page's best edition", f"{best.total():,}", f"{passim} (passim)")
        row("Their mean confidence", f"{mean(line.confidence for line in close):.2f}")
        for low, high in ((LOOSE, SIMILAR), (0, LOOSE)):
            band = [line.confidence for line in lines if line.text and low <= similarity(line) < high]
            row(
                f"Lines at {low} to {high}, and their mean confidence",
                f"{len(band)}, {mean(band or [0]):.2f}",
            )
        false = max(
            sum(bool(line.text) for _, line in lines_of(pages, texts, texts.with_suffix(".out")))
            for texts in (shuffled(editions, scratch / f"shuffled{n}", n) for n in range(SHUFFLES))
        )
        title = f"Lines matched with the editions' words shuffled, worst of {SHUFFLES}"
        row(title, f"{false} ({false / len(lines):.1%})".replace("%", " %"), "1 %")

        row("`glyphalign --help`", best_time(lambda: ("--help",)), "0.15 s")
        page, text = EXAMPLES / "ocr.xml", EXAMPLES / "transcript.txt"
        one = best_time(lambda: ("align", page, "-t", text, "-o", scratch / "page.xml", "--no-image"))
        row("The example page without its image", one, "0.5 s")


if __name__ == "__main__":
    warnings.simplefilter("ignore", ga.GlyphalignWarning)
    main()
