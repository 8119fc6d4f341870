"""Learn on three quarters of some pairs of documents, and correct the rest.

python benchmarks/correct.py [FOLDER]    FOLDER holds truth/ and ocr/
"""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import glyphalign as ga
from glyphalign.edits import EDITS

FOLDS = 4
DEFAULT = Path(__file__).resolve().parents[2] / "shared/texts/tesseract-pairs"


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
        before = sum(os.times()[2:4])
        call = [Path(sys.executable).with_name("glyphalign"), "correct", *paths]
        subprocess.run(
            [*call, "--model", f"{folder}/model.json", "-o", f"{folder}/out/"],
            check=True,
            capture_output=True,
        )
        return sum(os.times()[2:4]) - before


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else DEFAULT
    paths = sorted((folder / "ocr").iterdir())
    pairs = [((folder / "truth" / p.name).read_text("utf-8"), p.read_text("utf-8")) for p in paths]
    print(
        "| Held out | Words | WER before | after | Cut | CER before | after "
        "| Right words changed | Words/s | Learning |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|")
    size = len(pairs) // FOLDS
    splits = {f"every fourth, from no. {n + 1}": range(n, len(pairs), FOLDS) for n in range(FOLDS)}
    splits |= {"first quarter": range(size), "last quarter": range(len(pairs) - size, len(pairs))}
    for name, held in splits.items():
        start = time.process_time()
        model = ga.learn(pair for n, pair in enumerate(pairs) if n not in held)
        learning = time.process_time() - start
        test = [pairs[n] for n in held]
        before, after = ga.evaluate_texts(test), ga.evaluate_texts((t, model.correct(o)) for t, o in test)
        changed, right = map(sum, zip(*(harmed(t, o, model.suspects(o)) for t, o in test), strict=True))
        speed = sum(len(ocr.split()) for _, ocr in test) / command_seconds(model, [paths[n] for n in held])
        print(
            f"| {name} | {before.words.truth:,} | {before.wer:.1%} | {after.wer:.1%} "
            f"| {1 - after.wer / before.wer:.1%} | {before.cer:.1%} | {after.cer:.1%} "
            f"| {changed / right:.2%} | {round(speed, -3):,.0f} | {learning:.1f} s |",
            flush=True,
        )


if __name__ == "__main__":
    main()
