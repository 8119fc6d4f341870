"""The steps from aligned pages to a kraken model and its reading of others, for two benchmarks."""

from pathlib import Path

from cases import SHARED
from clock import timed
from programs import run

import glyphalign as ga

MODEL = SHARED / "models/catmus-print-tiny.mlmodel"


def train(folder: Path, results: list[str], epochs: int) -> Path:
    """Export the results, fine-tune `MODEL` on them, and return the best model."""
    print(run("glyphalign", "export", *results, "-o", "set", folder=folder), flush=True)
    options = f"-f alto -t set/train.lst -e set/validation.lst --resize union -u NFD -q fixed -N {epochs}"
    arguments = "--workers", 0, "--seed", 1, "train", "-i", MODEL, *options.split(), "-o", "model"
    training = timed(lambda: run("ketos", *arguments, folder=folder))
    print(f"{epochs} epochs took {training.cpu:.0f} s of CPU time.\n")
    return next((folder / "model").glob("best*.safetensors"))


def read_lines(folder: Path, pages: list[str], model: Path) -> list[ga.Page]:
    """The model's reading of the lines in the ALTO file of each page."""
    files = [part for page in pages for part in ("-i", f"{page}.xml", f"{page}.read")]
    run(
        "kraken", "-r", "-a", "-f", "alto", *files, "ocr", "-m", model, "--num-line-workers", 0, folder=folder
    )
    return [ga.read_page(folder / f"{page}.read") for page in pages]
