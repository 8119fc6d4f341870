"""Time each feature through each interface on pages of hard shapes: `python benchmarks/everything.py`."""

from __future__ import annotations

import resource
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import Literal

import glyphalign as ga
from glyphalign.formats import OUTPUT_FORMATS

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from pages.hard_shapes import SHAPES, Sample, write_sample  # type: ignore[import-not-found]

# A full page of a book, and of a newspaper.
SIZES = (3_000, 30_000)
# A job is repeated, up to this often, until it has taken this many seconds.
MOST_RUNS, ENOUGH = 3, 0.1

Job = tuple[str, Callable[[], object]]


def cpu_seconds() -> float:
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def milliseconds(action: Callable[[], object]) -> str:
    times: list[float] = []
    while len(times) < MOST_RUNS and sum(times) < ENOUGH:
        start = cpu_seconds()
        action()
        times.append(cpu_seconds() - start)
    best = 1000 * min(times)
    return f"{best:.1f}" if best < 10 else f"{best:,.0f}"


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

    def run(program: str, *arguments: object) -> None:
        command = [Path(sys.executable).with_name(program), *map(str, arguments)]
        subprocess.run(command, check=True, capture_output=True)

    cli = partial(run, "glyphalign")
    yield "`glyphalign align`", lambda: cli("align", ocr, "-t", text, "-o", next(new))
    yield "`glyphalign diff`", lambda: cli("diff", text, ocr)
    yield "`glyphalign review`", lambda: cli("review", aligned, "-o", next(new))
    yield "`glyphalign find`", lambda: cli("find", phrase, ocr)
    yield "`glyphalign evaluate`", lambda: cli("evaluate", "--truth", text, "--ocr", ocr)
    yield "`glyphalign export`", lambda: cli("export", aligned, "--as", crops, "-o", next(new))
    yield "`glyphalign correct`", lambda: cli("correct", ocr, "--model", model, "-o", next(new))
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
        taught = write_sample(Path(temporary, "taught"), "columns", SIZES[-1], seed=1)
        model = Path(temporary, "model.json")
        truth, read = (ga.read_transcript(path).text for path in (taught.transcript, taught.ocr))
        ga.learn([(truth, read)]).write(model)
        for shape in SHAPES:
            for size in SIZES:
                sample = write_sample(Path(temporary, f"{shape}{size}"), shape, size)
                for row, action in jobs(sample, model):
                    note(row, shape, milliseconds(action))
                for unit in ("word", "character"):
                    share = sample.share_in_place(sample.align(unit=unit))
                    note(f"% of letters in the region of their {unit}", shape, f"{100 * share:.1f}")
    print(f"| CPU ms for {SIZES[0]:,} / {SIZES[1]:,} characters | {' | '.join(SHAPES)} |")
    print("|---|" + "--:|" * len(SHAPES))
    for row, shapes in cells.items():
        print(f"| {row} | {' | '.join(' / '.join(figures) for figures in shapes.values())} |")


if __name__ == "__main__":
    main()
