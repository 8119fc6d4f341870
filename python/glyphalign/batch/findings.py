"""What the summary says of one page."""

from functools import partial
from statistics import median
from typing import NamedTuple

from glyphalign._core.page import folded_letters
from glyphalign.batch.differences import Difference, differences, variants
from glyphalign.model.result import AlignedLine, AlignedPage
from glyphalign.pipeline.library import Library, Stretch
from glyphalign.pipeline.options import Options
from glyphalign.result import Result
from glyphalign.text.edits import edit_distance

# Text of up to this many characters between placed words is a word or two, not a passage of its own.
SMALL_GAP = 12
# Up to this error rate a page counts as confidently read. Beyond it, nearly all differences are the OCR's.
CONFIDENT_RATE = 0.05


class Findings(NamedTuple):
    """Of a page.

    Attributes:
        lines: The `counted_lines` that the choice of types admits.
        aligned: How many of them hold transcript words.
        letters: Of those words.
        errors: The edit distance of these letters and what the OCR read in their regions.
        passages: The stretches of the transcripts that are on the page.
        differences: Only the variants, unless the page is confidently read.
        failure: Why it was not aligned.
        refusal: As in `AlignedPage`.
    """

    lines: int = 0
    aligned: int = 0
    letters: int = 0
    errors: int = 0
    passages: tuple[Stretch, ...] = ()
    differences: tuple[Difference, ...] = ()
    failure: str = ""
    refusal: str | None = None


def counted_lines(page: AlignedPage) -> list[AlignedLine]:
    """The lines that have text, or all on a page that has no OCR."""
    has_ocr = page.origin and any(line.text for line in page.origin.lines)
    return [line for line in page.lines if line.ocr or line.text or not has_ocr]


def findings_of(result: Result, library: Library, options: Options) -> Findings:
    """Of a result of one page."""
    page, fold = result.pages[0], partial(folded_letters, library.core)
    excluded = {line.id for line in (page.origin.lines if page.origin else ()) if options.excludes(line)}
    lines = [line for line in counted_lines(page) if line.id not in excluded]
    compared = [line for line in lines if line.text and line.ocr]
    texts = fold([line.text for line in compared])
    errors = list(map(edit_distance, texts, fold([line.ocr for line in compared])))
    rates = [count / max(len(text), 1) for count, text in zip(errors, texts, strict=True)]
    # The median, since the very differences that are sought make a few lines look badly read.
    confident = rates and median(rates) <= CONFIDENT_RATE
    differing = {line.id for line, count in zip(compared, errors, strict=True) if count}
    # A rubric or a note beside the words is no error of the OCR.
    pieces = result.by_line()
    readings = fold([" ".join(region.ocr for _, region in pieces.get((0, line.id), ())) for line in compared])
    return Findings(
        lines=len(lines),
        aligned=sum(bool(line.text) for line in lines),
        letters=sum(map(len, texts)),
        errors=sum(map(min, errors, map(edit_distance, texts, readings))),
        passages=_passages(result),
        differences=differences(result, lines, differing, library, fold) if confident else variants(result),
        refusal=page.refusal,
    )


def _passages(result: Result) -> tuple[Stretch, ...]:
    runs: list[list[int]] = []
    for word in (word for word in result.words if word.regions):
        if runs and runs[-1][0] == word.transcript and word.start <= runs[-1][2] + SMALL_GAP:
            runs[-1][2] = word.end
        else:
            runs.append([word.transcript, word.start, word.end])
    return tuple(Stretch(*run) for run in runs)
