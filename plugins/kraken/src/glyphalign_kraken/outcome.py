"""What the user is told, and the exit status. kraken itself logs a failed page and exits with 0."""

from __future__ import annotations

import logging
import sys

import click

import glyphalign as ga
from glyphalign.cli.reporting import NOTHING_MATCHED, SOME_FAILED, notes_shown, printable, report_error


class Outcome(logging.Handler):
    """Notes what became of the pages, in whichever stage, and sets the exit status when kraken is done."""

    def __init__(self, root: click.Context) -> None:
        super().__init__(logging.ERROR)
        self.failed = False
        self.matched = False
        self._raise_on_error = root.meta["raise_failed"]
        logging.getLogger("kraken").addHandler(self)
        root.call_on_close(self._exit)
        root.with_resource(notes_shown())  # kraken hides all user warnings

    def emit(self, record: logging.LogRecord) -> None:
        # This log record is the only trace of a page that never reaches our stage.
        self.failed |= record.funcName == "process_pipeline"

    def done(self, result: ga.Result) -> None:
        """Report a page that has been written."""
        self.matched |= bool(result.words)
        page = result.pages[0]
        name = printable(page.source)

        lines = sum(line.status == "matched" for line in page.lines)
        placed = sum(bool(word.regions) for word in result.words)
        if result.words:
            click.echo(f"Aligned {name}: {placed} {result.unit}s on {lines} of {len(page.lines)} lines")
        else:
            click.echo(f"{name}: nothing in the transcripts matches this page", err=True)

    def fail(self, error: Exception) -> None:
        """Report a page in one line, and let the others go on unless kraken was given `-r`."""
        self.failed = True
        if self._raise_on_error:
            raise error
        report_error(error)

    def _exit(self) -> None:
        logging.getLogger("kraken").removeHandler(self)
        ending = sys.exc_info()[1]
        if ending is not None and not isinstance(ending, click.exceptions.Exit):
            return  # an error or Ctrl-C sets its own status
        if self.failed or not self.matched:
            raise click.exceptions.Exit(SOME_FAILED if self.failed else NOTHING_MATCHED)
