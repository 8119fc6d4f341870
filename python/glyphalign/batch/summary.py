"""The summary of a batch: the pages, worst first; the text that no page holds; the differences.

The tables pass through a temporary database and are encoded row by row, so memory holds one file at most.
"""

from __future__ import annotations

import csv
import io
import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, NamedTuple, TextIO

from glyphalign.batch.findings import SMALL_GAP, Findings
from glyphalign.batch.names import SUMMARY_FILES
from glyphalign.batch.tasks import Job
from glyphalign.formats.outputs.word_csv import as_cell_text
from glyphalign.model.transcript import Transcript

Row = dict[str, Any]

# As many of the worst pages as a terminal shows without scrolling.
WORST_SHOWN = 10
# An unplaced passage may be a whole book. So many characters of each end let the reader recognise it.
_QUOTED = 80

_COLUMNS = {
    "pages": "source page output status lines aligned_lines aligned_share error_rate differences "
    "passages failure",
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
        differences: Places where a confidently read page disagrees with the transcript.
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
    transcripts = [replace(one, source=name) for one, name in zip(job.transcripts, job.names, strict=True)]
    summary = Summary(redone=redone)
    with closing(sqlite3.connect("")) as db:
        db.executescript(
            "CREATE TABLE pages (quality, row); CREATE TABLE differences (row); CREATE TABLE unplaced (row);"
            "CREATE TABLE passages (transcript, start, stop, source);"
        )
        for name, findings in pages:
            _add_page(db, summary, name, findings, transcripts)
        unplaced = db.cursor().executemany(
            "INSERT INTO unplaced VALUES (?)", _encoded(_unplaced(db, transcripts))
        )
        summary.unplaced = max(unplaced.rowcount, 0)

        def rows(table: str, limit: int = -1) -> Iterator[str]:
            order = "quality, rowid" if table == "pages" else "rowid"
            return (row for (row,) in db.execute(f"SELECT row FROM {table} ORDER BY {order} LIMIT {limit}"))

        summary.worst = [json.loads(row) for row in rows("pages", WORST_SHOWN)]
        totals = {key: value for key, value in vars(summary).items() if key not in ("redone", "worst")}
        with _text_file(write, SUMMARY_FILES[0], "utf-8") as file:
            file.write(f'{{"format": "glyphalign-summary", "version": 1,\n "totals": {json.dumps(totals)}')
            for table in _COLUMNS:
                file.write(f',\n "{table}": [')
                file.writelines(f"{',' if n else ''}\n  {row}" for n, row in enumerate(rows(table)))
                file.write("]")
            file.write("}\n")
        for output, (table, columns) in zip(SUMMARY_FILES[1:], _COLUMNS.items(), strict=True):
            # Without the byte-order mark Excel does not take the file for UTF-8.
            with _text_file(write, output, "utf-8-sig") as file:
                writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
                writer.writerow(columns.split())
                writer.writerows(map(_cell, json.loads(row).values()) for row in rows(table))
    return summary


def _encoded(rows: Iterable[Row]) -> Iterator[tuple[str]]:
    # A file's name may hold bytes that are no text.
    return ((json.dumps(row, ensure_ascii=False).encode(errors="replace").decode(),) for row in rows)


def _row(table: str, *cells: object) -> Row:
    return dict(zip(_COLUMNS[table].split(), cells, strict=True))


def _add_page(
    db: sqlite3.Connection,
    summary: Summary,
    name: PageName,
    found: Findings,
    transcripts: Sequence[Transcript],
) -> None:
    status = "failed" if found.failure else "aligned" if found.aligned else "unmatched"
    setattr(summary, status, getattr(summary, status) + 1)
    summary.pages += 1
    summary.lines += found.lines
    summary.aligned_lines += found.aligned
    summary.differences += len(found.differences)
    share = round(found.aligned / found.lines, 4) if found.lines else None
    rate = round(found.errors / found.letters, 4) if found.letters else None
    passages = [{"transcript": transcripts[t].source, "start": a, "end": b} for t, a, b in found.passages]
    figures = found.lines, found.aligned, share, rate, len(found.differences)
    (row,) = next(_encoded([_row("pages", *name, status, *figures, passages, found.failure or None)]))
    # The share of the page that is both aligned and rightly read. A blank page has nothing wrong with it.
    quality = -1 if found.failure else 1 if share is None else share * (1 - min(rate or 0, 0.999))
    db.execute("INSERT INTO pages VALUES (?, ?)", (quality, row))
    source = json.dumps(name.source)
    db.executemany(
        "INSERT INTO passages VALUES (?, ?, ?, ?)", [(*passage, source) for passage in found.passages]
    )
    differences = (
        _row("differences", *name[:2], line, kind, transcripts[transcript].source, *rest)
        for kind, line, transcript, *rest in found.differences
    )
    db.executemany("INSERT INTO differences VALUES (?)", _encoded(differences))


def _unplaced(db: sqlite3.Connection, transcripts: Sequence[Transcript]) -> Iterator[Row]:
    db.execute("CREATE INDEX in_order ON passages (transcript, start)")
    query = "SELECT start, stop, source FROM passages WHERE transcript = ? ORDER BY start"
    for index, transcript in enumerate(transcripts):
        reached, after = 0, "null"
        for start, stop, source in chain(db.execute(query, (index,)), [(len(transcript.text), 0, "null")]):
            gap = transcript.text[reached:start]
            if len(text := gap.strip()) > SMALL_GAP and any(map(str.isalnum, text)):
                begins = reached + len(gap) - len(gap.lstrip())
                quoted = text if len(text) <= 3 * _QUOTED else f"{text[:_QUOTED]} … {text[-_QUOTED:]}"
                between = json.loads(after), json.loads(source)
                yield _row("unplaced", transcript.source, begins, begins + len(text), *between, quoted)
            if stop > reached:
                reached, after = stop, source


def _cell(value: object) -> object:
    if isinstance(value, list):
        value = "; ".join("{transcript}:{start}-{end}".format_map(passage) for passage in value)
    return as_cell_text(value)


@contextmanager
def _text_file(write: Callable[[str, bytes], None], name: str, encoding: str) -> Iterator[TextIO]:
    with io.TextIOWrapper(content := io.BytesIO(), encoding, newline="") as text:
        yield text
        text.flush()
        write(name, content.getvalue())
