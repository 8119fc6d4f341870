"""The summary of a batch: the pages, worst first; the text that no page holds; the differences."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from glyphalign.batch.findings import SMALL_GAP, Findings
from glyphalign.batch.names import SUMMARY_FILES
from glyphalign.batch.tasks import Job
from glyphalign.formats.outputs.word_csv import as_csv

Row = dict[str, Any]
_Cells = tuple[object, ...]

# As many of the worst pages as a terminal shows without scrolling.
WORST_SHOWN = 10
# An unplaced passage may be a whole book. So many characters of each end let the reader recognise it.
_QUOTED = 80

_COLUMNS = {
    "pages": "source page output status lines aligned_lines aligned_share error_rate differences "
    "passages failure refusal",
    "differences": "source page line kind transcript start end text ocr",
    "unplaced": "transcript start end after before text",
}


class PageName(NamedTuple):
    """A page's file as seen from the folder, its number in it from 1, and its result's name in the folder."""

    source: str
    page: int
    output: str


@dataclass
class Summary:
    """The totals of a batch. The rows are in the files `summary*` of its folder.

    Attributes:
        pages: All, where a file that cannot be read counts as one.
        aligned: Pages that hold transcript words.
        unmatched: Pages that hold none.
        failed: Pages that could not be read, aligned or written.
        redone: Pages that this run wrote; the others were up to date.
        lines: On all pages.
        aligned_lines: Lines that hold transcript words.
        differences: Variants, and other places where a confidently read page disagrees with the transcript.
        unplaced: Passages of the transcripts that no page holds.
        worst: The first rows of `summary.json`'s `pages`.
    """

    pages: int = 0
    aligned: int = 0
    unmatched: int = 0
    failed: int = 0
    redone: int = 0
    lines: int = 0
    aligned_lines: int = 0
    differences: int = 0
    unplaced: int = 0
    worst: list[Row] = field(default_factory=list, repr=False)


def write_summary(
    write: Callable[[str, bytes], None], pages: Iterable[tuple[PageName, Findings]], job: Job, redone: int
) -> Summary:
    """Hand the name and content of each of `SUMMARY_FILES` to `write`."""
    summary, ranked = Summary(redone=redone), []
    tables: dict[str, list[_Cells]] = {table: [] for table in _COLUMNS}
    placed = defaultdict(list)
    for name, found in pages:
        ranked.append(_page_row(summary, name, found, job))
        tables["differences"] += (
            (*name[:2], line, kind, job.names[transcript], *rest)
            for kind, line, transcript, *rest in found.differences
        )
        for transcript, start, end in found.passages:
            placed[transcript].append((start, end, name.source))
    tables["pages"] = [row for _, row in sorted(ranked, key=lambda one: one[0])]
    for index, (path, whole) in enumerate(zip(job.names, job.transcripts, strict=True)):
        tables["unplaced"] += ((path, *row) for row in _unplaced(whole.text, placed[index]))
    summary.differences, summary.unplaced = len(tables["differences"]), len(tables["unplaced"])
    summary.worst = [_named("pages", row) for row in tables["pages"][:WORST_SHOWN]]
    totals = {key: value for key, value in vars(summary).items() if key not in ("redone", "worst")}
    text = f'{{"format": "glyphalign-summary", "version": 1,\n "totals": {json.dumps(totals)}'
    for output, (table, rows) in zip(SUMMARY_FILES[1:], tables.items(), strict=True):
        listed = ",".join(f"\n  {json.dumps(_named(table, row), ensure_ascii=False)}" for row in rows)
        text += f',\n "{table}": [{listed}]'
        write(output, as_csv(_COLUMNS[table].split(), (map(_cell, row) for row in rows)))
    # A file's name may hold bytes that are no text.
    write(SUMMARY_FILES[0], f"{text}}}\n".encode(errors="replace"))
    return summary


def _named(table: str, cells: _Cells) -> Row:
    return dict(zip(_COLUMNS[table].split(), cells, strict=True))


def _page_row(summary: Summary, name: PageName, found: Findings, job: Job) -> tuple[float, _Cells]:
    """Count a page in the totals, and return its row after a figure that is lowest for the worst page."""
    status = "failed" if found.failure else "aligned" if found.aligned else "unmatched"
    setattr(summary, status, getattr(summary, status) + 1)
    summary.pages += 1
    summary.lines += found.lines
    summary.aligned_lines += found.aligned
    share = round(found.aligned / found.lines, 4) if found.lines else None
    rate = round(found.errors / found.letters, 4) if found.letters else None
    passages = [{"transcript": job.names[t], "start": a, "end": b} for t, a, b in found.passages]
    figures = found.lines, found.aligned, share, rate, len(found.differences)
    # The share of the page that is both aligned and rightly read. A blank page has nothing wrong with it.
    quality = -1 if found.failure else 1 if share is None else share * (1 - min(rate or 0, 0.999))
    return quality, (*name, status, *figures, passages, found.failure or None, found.refusal)


def _unplaced(whole: str, placed: list[tuple[int, int, str]]) -> Iterator[_Cells]:
    """The gaps in a text between the passages that are `placed`, each with its start, end and file."""
    reached, after = 0, None
    for start, end, source in (*sorted(placed, key=lambda one: one[0]), (len(whole), 0, None)):
        gap = whole[reached:start]
        if len(text := gap.strip()) > SMALL_GAP and any(map(str.isalnum, text)):
            begins = reached + len(gap) - len(gap.lstrip())
            quoted = text if len(text) <= 3 * _QUOTED else f"{text[:_QUOTED]} … {text[-_QUOTED:]}"
            yield begins, begins + len(text), after, source, quoted
        if end > reached:
            reached, after = end, source


def _cell(value: object) -> object:
    if isinstance(value, list):
        return "; ".join("{transcript}:{start}-{end}".format_map(passage) for passage in value)
    return value
