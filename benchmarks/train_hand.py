"""From images of a Greek hand and a transcript to a kraken model, and its errors on pages it has not seen.

python benchmarks/train_hand.py [EPOCHS]
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from cases import SHARED, unbroken
from programs import run
from table import print_head, print_row
from training_loop import MODEL, read_lines, train

import glyphalign as ga

HANDS = SHARED / "hands"
TRAINED_ON = [f"greek-{number:02}" for number in range(1, 9)]
UNSEEN = ["greek-09", "greek-10"]
EPOCHS = 30


def true_text(page: str) -> str:
    return (HANDS / f"transcripts/{page}.page.txt").read_text("utf-8")


def main() -> None:
    epochs = int(sys.argv[1]) if sys.argv[1:] else EPOCHS
    os.environ["OMP_NUM_THREADS"] = "1"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "scans").mkdir()
        for page in TRAINED_ON:
            shutil.copy(HANDS / f"pages/{page}.jpg", folder / "scans")
        for page in UNSEEN:
            shutil.copy(HANDS / f"pages/{page}.jpg", folder)
            shutil.copy(HANDS / f"pages/{page}.lines.xml", folder / f"{page}.xml")
        (folder / "transcript.txt").write_text(" ".join(map(true_text, TRAINED_ON)), "utf-8")
        stages = "segment", "-bl", "align", "-t", "transcript.txt"
        run("kraken", "-a", "-I", "scans/*.jpg", "-o", ".xml", *stages, folder=folder)
        models = {"before": MODEL, "after": train(folder, ["scans"], epochs)}
        print_head("Model", "CER", "WER")
        for label, model in models.items():
            texts = (
                "\n".join(line.text for line in page.lines) for page in read_lines(folder, UNSEEN, model)
            )
            scores = ga.evaluate_texts(zip(map(true_text, UNSEEN), map(unbroken, texts), strict=True))
            print_row(label, f"{scores.cer:.1%}", f"{scores.wer:.1%}")


if __name__ == "__main__":
    main()
