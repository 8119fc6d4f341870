"""The whole loop on Fraktur: a weak model's OCR, `align`, `export`, `ketos train`, and pages it has not seen.

python benchmarks/train.py [EPOCHS]    about three minutes on one core
"""

from __future__ import annotations

import os
import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
import shapely
from cases import CASES, true_text, true_words, unbroken
from programs import run
from table import print_head, print_row
from training_loop import MODEL, read_lines, train

import glyphalign as ga

TRAINED_ON = ("dta-1515", "dta-1548", "nzz-1780", "nzz-1800", "nzz-1850")
UNSEEN = ("kant-0017", "nzz-1810", "nzz-1830")
# As many as fit into a few minutes on one core.
EPOCHS = 16


def in_true_order(name: str, page: ga.Page) -> str:
    """The lines by the true words that they hold. kraken mixes up columns, which no recogniser can mend."""
    boxes = np.array([word.box for word in true_words({"truth": f"truth/{name}.page.json"})])
    x, y = (boxes[:, :2] + boxes[:, 2:]).T / 2

    def place(line: ga.Line) -> float:
        (inside,) = shapely.contains_xy(shapely.Polygon(line.polygon), x, y).nonzero()
        return float(np.median(inside)) if len(inside) else len(boxes)

    return "\n".join(line.text for line in sorted(page.lines, key=place))


def read_unseen(folder: Path, model: Path) -> list[tuple[str, str]]:
    """The truth of the unseen pages, and the model's reading of their lines."""
    pages = zip(UNSEEN, read_lines(folder, list(UNSEEN), model), strict=True)
    return [(true_text(name), unbroken(in_true_order(name, page))) for name, page in pages]


def main() -> None:
    epochs = int(sys.argv[1]) if sys.argv[1:] else EPOCHS
    os.environ["OMP_NUM_THREADS"] = "1"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for page in TRAINED_ON + UNSEEN:
            shutil.copy(CASES / f"pages/{page}.kraken.xml", folder / f"{page}.xml")
            shutil.copy(CASES / f"pages/{page}.tif", folder)
        pages, book = (f"{page}.xml" for page in TRAINED_ON), CASES / "transcripts/fraktur.book.txt"
        run("glyphalign", "align", *pages, "-t", book, "-o", "aligned/", "--format", "json", folder=folder)
        after = read_unseen(folder, train(folder, ["aligned"], epochs))
        before = read_unseen(folder, MODEL)
    print_head("Page not trained on", "CER before", "after", "WER before", "after")
    rows = {page: slice(n, n + 1) for n, page in enumerate(UNSEEN)} | {"all": slice(None)}
    for page, part in rows.items():
        old, new = ga.evaluate_texts(before[part]), ga.evaluate_texts(after[part])
        print_row(page, *(f"{rate:.1%}" for rate in (old.cer, new.cer, old.wer, new.wer)))


if __name__ == "__main__":
    main()
