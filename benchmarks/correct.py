"""Learn on three quarters of some pairs of documents, and correct the rest.

python benchmarks/correct.py [FOLDER]    FOLDER holds truth/ and ocr/
"""

from __future__ import annotations

import sys
import tempfile
from functools import partial
from pathlib import Path

from cases import SHARED, text_pairs
from clock import timed
from programs import run
from table import print_head, print_row

import glyphalign as ga
from glyphalign.text.edits import EDITS

# A quarter of the documents is held out at a time.
FOLDS = 4


def harmed(truth: str, ocr: str, suspects: list[ga.Suspect]) -> tuple[int, int]:
    """How many right words were changed, and how many were right."""
    changed = {start for x in suspects if x.correction is not None for start in range(x.start, x.end)}
    words, starts, at = ocr.split(), [], 0
    for word in words:
        starts.append(ocr.index(word, at))
        at = starts[-1] + len(word)
    runs = ga.align(truth.split(), words, EDITS).opcodes()
    right = [starts[n] for tag, _, _, start, end in runs if tag == "equal" for n in range(start, end)]
    return sum(start in changed for start in right), len(right)


def command_seconds(model: ga.CorrectionModel, paths: list[Path]) -> float:
    """CPU time of the whole command, with its start and the loading of the model."""
    with tempfile.TemporaryDirectory() as folder:
        model.write(f"{folder}/model.json")
        options = "--model", f"{folder}/model.json", "-o", f"{folder}/out/"
        return timed(lambda: run("glyphalign", "correct", *paths, *options)).cpu


def main() -> None:
    files = text_pairs(Path(sys.argv[1]) if sys.argv[1:] else SHARED / "texts/tesseract-pairs")
    paths, pairs = list(files), list(files.values())
    rates = "WER before", "after", "Cut", "CER before", "after"
    print_head("Held out", "Words", *rates, "Right words changed", "Words/s", "Learning")
    size = len(pairs) // FOLDS
    splits = {f"every fourth, from no. {n + 1}": range(n, len(pairs), FOLDS) for n in range(FOLDS)}
    splits |= {"first quarter": range(size), "last quarter": range(len(pairs) - size, len(pairs))}
    for name, held in splits.items():
        learning = timed(partial(ga.learn, [pair for n, pair in enumerate(pairs) if n not in held]))
        model = learning.outcome
        test = [pairs[n] for n in held]
        before, after = ga.evaluate_texts(test), ga.evaluate_texts((t, model.correct(o)) for t, o in test)
        changed, right = map(sum, zip(*(harmed(t, o, model.suspects(o)) for t, o in test), strict=True))
        speed = sum(len(ocr.split()) for _, ocr in test) / command_seconds(model, [paths[n] for n in held])
        print_row(
            name,
            f"{before.words.truth:,}",
            *(f"{x:.1%}" for x in (before.wer, after.wer, 1 - after.wer / before.wer, before.cer, after.cer)),
            f"{changed / right:.2%}",
            f"{round(speed, -3):,.0f}",
            f"{learning.cpu:.1f} s",
        )


if __name__ == "__main__":
    main()
