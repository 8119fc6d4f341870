"""The target layer: which rows may change, and writing them whatever fails on the way."""

import html
import re
import threading
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from glyphalign import InputError
from glyphalign_escriptorium.errors import AccessDenied, ServerError, Unavailable
from glyphalign_escriptorium.report import LineReport
from glyphalign_escriptorium.rows import CLEARED, Row, is_ours, seal_of, was_ours
from glyphalign_escriptorium.server import Record, RemoteDocument

# The server's limit.
LONGEST_CONTENT = 2048
# The server cleans `content` as HTML and then unescapes it, which would change these.
_READ_AS_MARKUP = re.compile(r"<|&#|&\w+;")
_WRITES = ("create", "update", "clear")


class Wanted(NamedTuple):
    """A line that the run covers: its number on the page, and its row unless nothing matched there."""

    number: int
    row: Row | None


class Step(NamedTuple):
    """A write: the line's `pk`, the row that it is to hold, and the row that it holds."""

    line: int
    row: Row
    stored: Record | None


def _sent_text(content: str) -> str:
    return html.escape(content, quote=False) if _READ_AS_MARKUP.search(content) else content


def _holds(stored: Record | None, row: Row) -> bool:
    return stored is not None and seal_of(stored["graphs"]) == seal_of(row.graphs) and is_ours(stored)


def _judge(wanted: Wanted, stored: Record | None, *, page_matched: bool) -> LineReport | None:
    """What is to happen to a line; None if it is as it should be."""
    number, row = wanted.number, wanted.row or CLEARED
    if _holds(stored, row) if stored else row is CLEARED:
        return None
    before = stored["content"] if stored else None
    if stored and not is_ours(stored):
        if row is CLEARED and not before:
            return None
        reason = "edited since it was aligned" if was_ours(stored) else "not written by glyphalign"
        return LineReport(number, "left", row.content, before, reason)
    if row is CLEARED:
        # A run with the wrong transcript, or with the next volume's, must not wipe the layer.
        if not page_matched:
            return LineReport(number, "left", "", before, "from an earlier run; nothing matches this page")
        return LineReport(number, "clear", "", before)
    if len(_sent_text(row.content)) > LONGEST_CONTENT:
        reason = f"longer than the server's limit of {LONGEST_CONTENT:,} characters"
        return LineReport(number, "failed", row.content, before, reason)
    return LineReport(number, "update" if stored else "create", row.content, before)


class Target:
    """The layer that a run writes. It is created with its first row. Threads may share it."""

    def __init__(
        self, document: RemoteDocument, name: str, source: int | None, comments: str, dry_run: bool
    ) -> None:
        self._document, self._name, self._source = document, name, source
        self._comments, self._dry_run = comments, dry_run
        self._lock = threading.Lock()
        found = document.layer_named(name)
        self._pk = self._checked(found) if found else None

    def bring_about(self, part: int, lines: Mapping[int, Wanted]) -> list[LineReport]:
        """Make a page's rows those of `lines`, which are keyed by `pk`, as far as they are ours to change.

        No write is ever repeated blindly. After a failure the rows are read and judged anew, which also
        covers a bulk request that was half applied, and a row that someone has typed meanwhile.
        """
        page_matched = any(wanted.row for wanted in lines.values())
        reports: dict[int, LineReport] = {}
        singly = False
        for last in self._document.connection.attempts():
            # Read as late as can be: the API has no conditional write.
            stored = {} if self._pk is None else self._document.rows(part, self._pk)
            steps = []
            for line, wanted in lines.items():
                # A row that an earlier attempt wrote keeps that attempt's report.
                if report := _judge(wanted, stored.get(line), page_matched=page_matched):
                    reports[line] = report
                    if report.action in _WRITES:
                        steps.append(Step(line, wanted.row or CLEARED, stored.get(line)))
            if self._dry_run or not steps:
                break
            failures = dict(self._write(part, steps, singly=singly))
            lost = next((error for error in failures.values() if isinstance(error, Unavailable)), None)
            if lost and last:
                raise lost
            if not failures or last or (singly and not lost):
                for line, error in failures.items():
                    reports[line].action, reports[line].reason = "failed", str(error)
                break
            # A refusal does not name its row, and one bad row must not cost the page.
            singly = singly or not lost
        return sorted(reports.values(), key=lambda report: report.line)

    def _checked(self, layer: Record) -> int:
        if layer["pk"] == self._source:
            raise InputError(f"the server takes {self._name!r} for the source layer, which is never written")
        return int(layer["pk"])

    def _layer(self) -> int:
        with self._lock:
            if self._pk is None:
                self._pk = self._checked(self._document.ensure_layer(self._name, self._comments))
            return self._pk

    def _write(self, part: int, steps: list[Step], *, singly: bool) -> Iterator[tuple[int, ServerError]]:
        """Yield the lines that may not have been written."""
        layer = self._layer()
        kinds = [step for step in steps if not step.stored], [step for step in steps if step.stored]
        for batch in [[step] for step in steps] if singly else filter(None, kinds):
            send = self._document.update_rows if batch[0].stored else self._document.create_rows
            try:
                saved = {row["line"]: row for row in send(part, [_body(step, layer) for step in batch])}
            except AccessDenied:
                raise
            except ServerError as error:
                yield from ((step.line, error) for step in batch)
                if isinstance(error, Unavailable):
                    return
                continue
            for step in batch:
                if not _holds(saved.get(step.line), step.row):
                    raise ServerError(f"the server stored {step.row.content!r} otherwise than it was sent")


def _body(step: Step, layer: int) -> Record:
    place = {"pk": step.stored["pk"]} if step.stored else {"line": step.line, "transcription": layer}
    return {**place, **step.row._asdict(), "content": _sent_text(step.row.content)}
