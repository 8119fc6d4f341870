"""What the user is told, and the exit status. kraken itself logs a failed page and exits with 0."""

import sys

import click

import glyphalign as ga
from glyphalign.plugin import NOTHING_MATCHED, SOME_FAILED, notes_shown, printable, report_error, why_refused


class Outcome:
    """Counts the pages that were written, and sets the exit status when kraken is done.

    A page that fails in an earlier stage never reaches ours, and shows only by being missing from the count.
    """

    def __init__(self, root: click.Context, page_count: int) -> None:
        self._unwritten, self._matched = page_count, False
        self._raise_on_error = root.meta["raise_failed"]
        root.call_on_close(self._exit)
        root.with_resource(notes_shown())  # kraken hides all user warnings

    def done(self, result: ga.Result) -> None:
        """Report a page that has been written."""
        self._unwritten -= 1
        self._matched |= bool(result.words)
        page = result.pages[0]
        name = printable(page.source)

        lines = sum(line.status == "matched" for line in page.lines)
        placed = sum(bool(word.regions) for word in result.words)
        if result.words:
            click.echo(f"Aligned {name}: {placed} {result.unit}s on {lines} of {len(page.lines)} lines")
        else:
            click.echo(f"{name}: {why_refused([page.refusal], 'the transcripts')}", err=True)

    def fail(self, error: Exception) -> None:
        """Report a page in one line, and let the others go on unless kraken was given `-r`."""
        if self._raise_on_error:
            raise error
        report_error(error)

    def _exit(self) -> None:
        ending = sys.exc_info()[1]
        if ending is not None and not isinstance(ending, click.exceptions.Exit):
            return  # an error or Ctrl-C sets its own status
        if self._unwritten or not self._matched:
            raise click.exceptions.Exit(SOME_FAILED if self._unwritten else NOTHING_MATCHED)
