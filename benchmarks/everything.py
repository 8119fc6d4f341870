"""Time each feature through each interface on pages of hard shapes: `python benchmarks/everything.py`."""

from __future__ import annotations

import shutil
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import Literal

from clock import timed
from programs import run
from table import print_head, print_row

import glyphalign as ga
from glyphalign.formats import OUTPUT_FORMATS

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from pages.hard_shapes import HAN, SHAPES, Sample, write_sample  # type: ignore[import-not-found]

# A full page of a book, and of a newspaper.
SIZES = (3_000, 30_000)
# A job is repeated, up to this often, until it has taken this many seconds.
MOST_RUNS, ENOUGH = 3, 0.1
# Of the scores, `tune` varies those of match and mismatch only: 9 settings, where all 729 would take minutes.
OCR_GAP, TRANSCRIPT_GAP = ga.page_scoring().skip_ocr, ga.page_scoring().skip_transcript
FIXED_SCORES = {
    "--ocr-open": OCR_GAP.open,
    "--ocr-extend": OCR_GAP.extend,
    "--transcript-open": TRANSCRIPT_GAP.open,
    "--transcript-extend": TRANSCRIPT_GAP.extend,
}

Job = tuple[str, Callable[[], object]]


def milliseconds(action: Callable[[], object]) -> str:
    best = 1000 * timed(action, MOST_RUNS, ENOUGH).cpu
    return f"{best:.1f}" if best < 10 else f"{best:,.0f}"


def twice(path: Path, folder: Path) -> Path:
    """A folder with two copies of a page, which is the least that `tune` takes."""
    folder.mkdir()
    for name in "a.xml", "b.xml":
        shutil.copy(path, folder / name)
    return folder


def teach(folder: Path, shape: str) -> Path:
    """A correction model, learnt from another text than those that are timed."""
    sample = write_sample(folder, shape, SIZES[-1], seed=1)
    truth, read = (ga.read_transcript(path).text for path in (sample.transcript, sample.ocr))
    ga.learn([(truth, read)]).write(folder / "model.json")
    return folder / "model.json"


def jobs(sample: Sample, model: Path) -> Iterator[Job]:
    folder, ocr, text = sample.ocr.parent, sample.ocr, sample.transcript
    page, transcript = ga.read_page(ocr), ga.read_transcript(text)
    read, phrase = ga.read_transcript(ocr).text, transcript.text[1000:1025]
    result, aligned = ga.align_page(page, transcript), folder / "aligned.json"
    result.write(aligned)
    new = (folder / f"out{number}" for number in count())

    yield "read ALTO", lambda: ga.read_page(ocr)
    yield "align, no image", lambda: ga.align_page(page, transcript, use_image=False)
    for unit in ("word", "syllable", "character"):
        yield f"align, {unit}s", partial(ga.align_page, page, transcript, unit=unit)
    for name in OUTPUT_FORMATS:
        yield f"write {name}", partial(result.serialize, name)
    yield "read a result", lambda: ga.read_result(aligned)
    yield "diff", lambda: ga.align(transcript.text, read).format(100)
    yield "review", lambda: ga.write_review(result, next(new))
    yield "find", lambda: ga.find(phrase, page)
    yield "evaluate", lambda: ga.evaluate(text, ocr)
    # A line is exported whole or not at all, and the enormous one is not.
    crops: Literal["words", "lines"] = "words" if sample.shape == "one line" else "lines"
    yield "export", lambda: ga.export(result, next(new), crops)
    yield "learn", lambda: ga.learn([(transcript.text, read)])
    # A model remembers the words that it has corrected, so each run reads it anew.
    yield "correct", lambda: ga.correct_pages([page], ga.read_model(model))
    truths, ocrs = twice(sample.truth, folder / "truth"), twice(ocr, folder / "ocr")
    pages = ga.read_tuning_pages(truths, ocrs, ga.Library(transcript))
    settings = ga.scoring_grid([], [], *([score] for score in FIXED_SCORES.values()))
    yield f"tune, {len(settings)} settings on 2 pages", lambda: ga.tune(pages, settings)

    cli = partial(run, "glyphalign")
    yield "`glyphalign align`", lambda: cli("align", ocr, "-t", text, "-o", next(new))
    yield "`glyphalign diff`", lambda: cli("diff", text, ocr)
    yield "`glyphalign review`", lambda: cli("review", aligned, "-o", next(new))
    yield "`glyphalign find`", lambda: cli("find", phrase, ocr)
    yield "`glyphalign evaluate`", lambda: cli("evaluate", "--truth", text, "--ocr", ocr)
    yield "`glyphalign export`", lambda: cli("export", aligned, "--as", crops, "-o", next(new))
    yield "`glyphalign learn`", lambda: cli("learn", "--truth", text, "--ocr", ocr, "-o", next(new))
    yield "`glyphalign correct`", lambda: cli("correct", ocr, "--model", model, "-o", next(new))
    tune = (
        "tune",
        "--truth",
        truths,
        "--ocr",
        ocrs,
        "-t",
        text,
        *(f"{k}={v}" for k, v in FIXED_SCORES.items()),
    )
    yield "`glyphalign tune`, likewise", lambda: cli(*tune, "-o", next(new))
    # kraken takes seconds to start, so it gets the ordinary shape only.
    if sample.shape == "columns":
        stage = ("align", "-t", text)
        yield "`kraken align`", lambda: run("kraken", "-x", "-f", "xml", "-i", ocr, next(new), *stage)


def main() -> None:
    warnings.simplefilter("ignore", ga.GlyphalignWarning)
    cells: dict[str, dict[str, list[str]]] = {}

    def note(row: str, shape: str, figure: str) -> None:
        cells.setdefault(row, {name: [] for name in SHAPES})[shape].append(figure)

    with tempfile.TemporaryDirectory() as temporary:
        models = {script: teach(Path(temporary, f"taught {script}"), script) for script in ("columns", HAN)}
        for shape in SHAPES:
            model = models.get(shape, models["columns"])
            for size in SIZES:
                sample = write_sample(Path(temporary, f"{shape}{size}"), shape, size)
                for row, action in jobs(sample, model):
                    note(row, shape, milliseconds(action))
                for unit in ("word", "character"):
                    share = sample.share_in_place(sample.align(unit=unit))
                    note(f"% of letters in the region of their {unit}", shape, f"{100 * share:.1f}")
    print_head(f"CPU ms for {SIZES[0]:,} / {SIZES[1]:,} characters", *SHAPES)
    for row, shapes in cells.items():
        print_row(row, *(" / ".join(figures) for figures in shapes.values()))


if __name__ == "__main__":
    main()
