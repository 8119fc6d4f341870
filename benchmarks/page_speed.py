"""Time the whole job on real pages, beside what any program must spend on the same files.

    python benchmarks/page_speed.py [CASES]

CASES is a folder with a `cases.json`, by default `../shared/cases`. Its cases of the condition `page` are
used. Times are CPU time on one core, summed over the pages; each page counts with its best of several runs,
which alternate between the rows.
"""

from __future__ import annotations

import os
import sys
import tempfile
import warnings
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np
from cases import CASES, cases
from clock import timed
from lxml import etree
from PIL import Image
from programs import run
from scipy import ndimage  # type: ignore[import-untyped]
from table import print_head, print_row

import glyphalign as ga

# A page takes milliseconds, which one run cannot measure.
RUNS = 5


def best_times(jobs: dict[str, Callable[[], object]]) -> dict[str, float]:
    best = dict.fromkeys(jobs, float("inf"))
    for _ in range(RUNS):
        for name, job in jobs.items():
            best[name] = min(best[name], timed(job).cpu)
    return best


def time_page(ocr: Path, transcript: Path, image: Path, output: Path) -> dict[str, float]:
    def whole(format: str | None, *, with_image: bool = False) -> None:
        page, text = ga.read_page(ocr), ga.read_transcript(transcript)
        ga.align_page(page, text, image if with_image else None, use_image=with_image).write(output, format)

    def decode() -> None:
        with Image.open(image) as opened:
            opened.load()

    page, text = ga.read_page(ocr), ga.read_transcript(transcript)
    result = ga.align_page(page, text, use_image=False)
    with Image.open(image) as opened:
        ink = np.asarray(opened.convert("L")) < 128
    return best_times(
        {
            "lxml": lambda: etree.tostring(etree.parse(ocr)),
            "read": lambda: (ga.read_page(ocr), ga.read_transcript(transcript)),
            "align": lambda: ga.align_page(page, text, use_image=False),
            "write json": lambda: result.write(output, "json"),
            "write own": lambda: result.write(output),
            "json": lambda: whole("json"),
            "own": lambda: whole(None),
            "with image": lambda: whole("json", with_image=True),
            "decode": decode,
            "label": lambda: ndimage.label(ink),
        }
    )


def command_line_seconds(ocr: Path, transcript: Path, image: Path, output: Path) -> float:
    """Wall-clock time from start to exit, with the image."""
    arguments = "align", ocr, "-t", transcript, "--image", image, "-o", output
    return timed(lambda: run("glyphalign", *arguments), RUNS).wall


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else CASES
    files = [
        (folder / x["ocr"], folder / x["transcript"], folder / x["image"]) for x in cases("page", folder)
    ]
    files.sort(key=lambda paths: paths[0].stat().st_size)
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    warnings.simplefilter("ignore", ga.GlyphalignWarning)
    total: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch) / "aligned.xml"
        for ocr, transcript, image in files:
            total.update(time_page(ocr, transcript, image, output))
        commands = [command_line_seconds(*files[index], output) for index in (len(files) // 2, -1)]

    def row(title: str, seconds: float, reference: float, limit: str = "") -> None:
        print_row(title, f"{1000 * seconds:.0f}", f"{seconds / reference:.2f}", limit)

    megabytes = sum(paths[0].stat().st_size for paths in files) / 1e6
    print_head(f"{len(files)} files, {megabytes:.1f} MB", "ms", "Ratio", "At most")
    xml, pixels = total["lxml"], total["decode"] + total["label"]
    row("lxml parses and serialises them", xml, xml)
    row("Read", total["read"], xml)
    row("Align, without the image", total["align"], xml)
    row("Write JSON", total["write json"], xml)
    row("Write the input's format", total["write own"], xml)
    row("**Whole job, JSON**", total["json"], xml, "4")
    row("**Whole job, the input's format**", total["own"], xml, "4")
    row("Pillow decodes the images, and `scipy.ndimage.label` labels them", pixels, pixels)
    row("**What the image adds**", total["with image"] - total["json"], pixels, "2")
    for title, seconds in zip(("median", "largest"), commands, strict=True):
        print_row(
            f"`glyphalign align` with the image, {title} file, wall clock", f"{1000 * seconds:.0f}", "", ""
        )


if __name__ == "__main__":
    main()
