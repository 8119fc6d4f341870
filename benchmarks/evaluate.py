"""Agreement and speed of `evaluate` beside jiwer and the `cleval` package.

pip install --group evaluation-peers
python benchmarks/evaluate.py
"""

from __future__ import annotations

import csv
import unicodedata
import warnings
from functools import partial, reduce

import jiwer
import numpy as np
from cases import CASES, SHARED, cases, text_pairs, true_words
from cleval.torchmetric import CLEvalMetric
from clock import timed
from table import print_head, print_row

import glyphalign as ga
from glyphalign.model.geometry import corners
from glyphalign.tools.evaluation.boxes import BoxedWord
from glyphalign.tools.evaluation.cleval import CharacterCounts, cleval
from glyphalign.tools.evaluation.regions import boxed_words

# The best of these counts. cleval is so slow that it gets one.
RUNS = 3

Pages = list[tuple[list[BoxedWord], list[BoxedWord]]]


def text_sets() -> dict[str, list[tuple[str, str]]]:
    texts = SHARED / "texts"
    with (texts / "han-nom/lines.csv").open(encoding="utf-8") as file:
        lines = [(row["labels"], row["pred_labels"]) for row in csv.DictReader(file)]
    truth, ocr = ((texts / f"nzz/{side}.txt").read_text("utf-8").split("\f") for side in ("truth", "ocr"))
    return {
        "Han-Nom lines": lines,
        "Tesseract documents": list(text_pairs(texts / "tesseract-pairs").values()),
        "NZZ pages": list(zip(truth, ocr, strict=True)),
    }


def with_jiwer(pairs: list[tuple[str, str]]) -> tuple[float, float]:
    truths, ocrs = (
        [" ".join(unicodedata.normalize("NFC", x).split()) for x in side] for side in zip(*pairs, strict=True)
    )
    return jiwer.cer(truths, ocrs), jiwer.wer(truths, ocrs)


def with_ours(pages: Pages) -> list[float]:
    sides = zip(*(cleval(truth, given) for truth, given in pages), strict=True)
    return [reduce(CharacterCounts.plus, side).hmean for side in sides]


def with_cleval(pages: Pages) -> list[float]:
    metric = CLEvalMetric()
    for truth, given in pages:
        quads = [
            np.array([corners(word.box) for word in side], np.float32).reshape(-1, 8)
            for side in (given, truth)
        ]
        metric.update(*quads, [word.text for word in given], [word.text for word in truth])
    scores = metric.compute()
    return [float(scores["det_h"]), float(scores["e2e_h"])]


def main() -> None:
    warnings.simplefilter("ignore")
    print_head("Texts", "Pairs", "CER", "jiwer's", "WER", "jiwer's", "Line accuracy", "Time", "jiwer's")
    for name, pairs in text_sets().items():
        ours, theirs = timed(partial(ga.evaluate_texts, pairs), RUNS), timed(partial(with_jiwer, pairs), RUNS)
        scores, (cer, wer) = ours.outcome, theirs.outcome
        rates = (f"{rate:.3%}" for rate in (scores.cer, cer, scores.wer, wer))
        times = f"{ours.cpu:.2f} s", f"{theirs.cpu:.2f} s"
        print_row(name, f"{len(pairs):,}", *rates, f"{scores.line_accuracy:.1%}", *times)
    print()
    print_head("OCR words", "Pages", "Detection", "cleval's", "End to end", "cleval's", "Time", "cleval's")
    for name in ("forms/tesseract", "washington/kraken", "vertical/simulated", "arabic/kraken"):
        chosen = [case for case in cases("page") if case["set"] == name]
        pages = [(true_words(case), boxed_words(next(ga.read_shown(CASES / case["ocr"])))) for case in chosen]
        with_cleval([(pages[0][0][:2], pages[0][0][:2])])  # compiles it
        own, other = timed(partial(with_ours, pages), RUNS), timed(partial(with_cleval, pages))
        means = (f"{mean:.2%}" for both in zip(own.outcome, other.outcome, strict=True) for mean in both)
        print_row(name, len(pages), *means, f"{own.cpu:.3f} s", f"{other.cpu:.2f} s")


if __name__ == "__main__":
    main()
