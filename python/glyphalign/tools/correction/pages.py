"""Correcting pages, keeping the outlines of their words."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from glyphalign.formats.current_text import CurrentLine, CurrentPage, PlacedWord
from glyphalign.formats.line_words import LineWord, WordCollector
from glyphalign.model.geometry import Box, Direction, Point, bounds, corners, enclosing, part_of
from glyphalign.model.page import Page
from glyphalign.model.result import AlignedLine, AlignedPage
from glyphalign.result import Result
from glyphalign.text.script import direction_of
from glyphalign.tools.correction.model import DEFAULT_ODDS, CorrectionModel, Suspect, with_corrections

# No transcript vouches for corrected words, so their confidence is below what `export` trains on.
_CONFIDENCE = 0.5


def correct_pages(pages: Sequence[Page], model: CorrectionModel, *, odds: float = DEFAULT_ODDS) -> Result:
    """Correct the OCR of pages.

    The result holds the words of the lines that changed, in their old outlines and with their old
    readings. A changed word is `inferred`. The other lines are `unmatched`, so writing leaves them alone.
    """
    return corrected(pages, model, odds)[0]


def corrected(pages: Sequence[Page], model: CorrectionModel, odds: float) -> tuple[Result, list[Suspect]]:
    """The result of `correct_pages`, and the suspects in the lines of all pages with a break after each."""
    views = [CurrentPage.of_ocr(page) for page in pages]
    suspects = model.suspects("".join(f"{x.text}\n" for page in views for x in page.lines), odds=odds)
    changes = _by_line(suspects, [len(line.text) for page in views for line in page.lines])
    aligned, collector = [], WordCollector(between_lines="\n")
    for number, (page, origin) in enumerate(zip(views, pages, strict=True)):
        lines = []
        for current, original, own in zip(page.lines, origin.lines, changes, strict=False):
            ocr, polygon = current.text, current.polygon
            direction = direction_of(ocr, bounds(polygon))
            line = AlignedLine(original.id, ocr, "", "unmatched", 0.0, original.baseline, polygon, direction)
            lines.append(line)
            if own:
                line.text, line.status, line.confidence = with_corrections(ocr, own), "matched", _CONFIDENCE
                collector.add_line(number, line.id, _words(page, current, own, direction))
        aligned.append(AlignedPage(origin.source, origin.image, origin.width, origin.height, lines, origin))
    return Result(collector.transcripts(""), aligned, collector.words), suspects


def _by_line(suspects: list[Suspect], lengths: list[int]) -> Iterator[list[Suspect]]:
    """For each line of these lengths its corrections, with offsets from its start."""
    changes = [suspect for suspect in suspects if suspect.correction is not None]
    starts, offset = [change.start for change in changes], 0
    for length in lengths:
        own = changes[bisect_left(starts, offset) : bisect_left(starts, offset + length)]
        yield [change._replace(start=change.start - offset, end=change.end - offset) for change in own]
        offset += length + 1


def _word(text: str, ocr: str, polygon: list[Point], *, joined: bool = False) -> LineWord:
    status = "matched" if text == ocr else "inferred"
    return LineWord(text, polygon, bounds(polygon), _CONFIDENCE, status, ocr, joined)


def _words(
    page: CurrentPage, line: CurrentLine, changes: list[Suspect], direction: Direction
) -> Iterator[LineWord]:
    """The words of a line with its corrections. Words that one correction spans share their boxes."""
    ocr = line.text
    starts = [change.start for change in changes]
    inside = {offset for change in changes for offset in range(change.start + 1, change.end)}
    runs: list[list[PlacedWord]] = []
    for word in line.words():
        if runs and runs[-1][-1].end in inside:
            runs[-1].append(word)
        else:
            runs.append([word])
    if not runs:
        yield _word(with_corrections(ocr, changes), ocr, line.polygon or corners(bounds([])))
    for run in runs:
        start, end = run[0].start, run[-1].end
        own = changes[bisect_left(starts, start) : bisect_left(starts, end)]
        parts = with_corrections(ocr[start:end], own, start).split(" ")
        box = enclosing(word.box for word in run)
        outlines = [page.outline(box)] if len(run) == len(parts) == 1 else _divided(box, parts, direction)
        for index, (part, outline) in enumerate(zip(parts, outlines, strict=True)):
            joined = index == 0 and start > 0 and ocr[start - 1] != " "
            yield _word(part, "" if index else ocr[start:end], outline, joined=joined)


def _divided(box: Box, parts: list[str], direction: Direction) -> list[list[Point]]:
    """A box shared out among the words that it turned out to hold, by their lengths."""
    ends = list(accumulate(map(len, parts), initial=0))
    return [corners(part_of(box, a / ends[-1], b / ends[-1], direction)) for a, b in pairwise(ends)]
