"""Agreement and speed of `evaluate` beside jiwer and the `cleval` package.

pip install --group evaluation-peers
python benchmarks/evaluate.py
"""

from __future__ import annotations

import csv
import time
import unicodedata
import warnings
from collections.abc import Callable
from functools import partial, reduce
from typing import TypeVar

import jiwer
import numpy as np
from cases import CASES, SHARED, cases, true_words
from cleval.torchmetric import CLEvalMetric

import glyphalign as ga
from glyphalign.evaluation.boxes import BoxedWord
from glyphalign.evaluation.cleval import CharacterCounts, cleval
from glyphalign.evaluation.regions import boxed_words
from glyphalign.geometry import corners

_T = TypeVar("_T")
Pages = list[tuple[list[BoxedWord], list[BoxedWord]]]


def timed(work: Callable[[], _T], runs: int = 3) -> tuple[_T, float]:
    times = []
    for _ in range(runs):
        start = time.process_time()
        outcome = work()
        times.append(time.process_time() - start)
    return outcome, min(times)


def text_sets() -> dict[str, list[tuple[str, str]]]:
    texts = SHARED / "texts"
    with (texts / "han-nom/lines.csv").open(encoding="utf-8") as file:
        lines = [(row["labels"], row["pred_labels"]) for row in csv.DictReader(file)]
    documents = [
        ((path.parents[1] / "truth" / path.name).read_text("utf-8"), path.read_text("utf-8"))
        for path in sorted((texts / "tesseract-pairs/ocr").iterdir())
    ]
    truth, ocr = ((texts / f"nzz/{side}.txt").read_text("utf-8").split("\f") for side in ("truth", "ocr"))
    return {
        "Han-Nom lines": lines,
        "Tesseract documents": documents,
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
    print(
        "| Texts | Pairs | CER | jiwer's | WER | jiwer's | Line accuracy | Time | jiwer's |\n|---|"
        + "--:|" * 8
    )
    for name, pairs in text_sets().items():
        (ours, seconds), ((cer, wer), theirs) = (
            timed(partial(ga.evaluate_texts, pairs)),
            timed(partial(with_jiwer, pairs)),
        )
        print(
            f"| {name} | {len(pairs):,} | {ours.cer:.3%} | {cer:.3%} | {ours.wer:.3%} | {wer:.3%} "
            f"| {ours.line_accuracy:.1%} | {seconds:.2f} s | {theirs:.2f} s |"
        )
    print(
        "\n| OCR words | Pages | Detection | cleval's | End to end | cleval's | Time | cleval's |\n|---|"
        + "--:|" * 7
    )
    for name in ("forms/tesseract", "washington/kraken", "vertical/simulated", "arabic/kraken"):
        chosen = [case for case in cases("page") if case["set"] == name]
        pages = [(true_words(case), boxed_words(next(ga.read_shown(CASES / case["ocr"])))) for case in chosen]
        with_cleval([(pages[0][0][:2], pages[0][0][:2])])  # compiles it
        (own, seconds), (other, theirs) = (
            timed(partial(with_ours, pages)),
            timed(partial(with_cleval, pages), 1),
        )
        print(
            f"| {name} | {len(pages)} | {own[0]:.2%} | {other[0]:.2%} | {own[1]:.2%} | {other[1]:.2%} "
            f"| {seconds:.3f} s | {theirs:.2f} s |",
            flush=True,
        )


if __name__ == "__main__":
    main()
