"""How every command reports errors and notes, and with which status it ends."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from glyphalign.errors import GlyphalignWarning, InputError, WrongCall

SOME_FAILED, WRONG_CALL, NOTHING_MATCHED = 1, 2, 3
# A shell's status for a command that a signal ended is this plus the signal's number.
SIGNALLED = 128

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class _WrongCall(click.ClickException):
    exit_code = WRONG_CALL


def printable(value: object) -> str:
    """A file's name or a server's text, unable to steer the terminal or break a column."""
    return _CONTROLS.sub(" ", str(value))


def report_error(cause: object) -> None:
    """Tell of a failure that the run goes on after."""
    click.echo(f"Error: {printable(cause)}", err=True)


@contextmanager
def errors_in_one_line() -> Iterator[None]:
    """End the command at an `InputError`, without a traceback."""
    try:
        yield
    except InputError as error:
        ending = _WrongCall if isinstance(error, WrongCall) else click.ClickException
        raise ending(printable(error)) from error


@contextmanager
def notes_shown() -> Iterator[None]:
    """Show each of glyphalign's warnings once, as a note, whatever the filters say."""
    show_others, shown = warnings.showwarning, set()

    def show(message: Warning | str, category: type[Warning], *rest: Any, **named: Any) -> None:
        if not issubclass(category, GlyphalignWarning):
            show_others(message, category, *rest, **named)
        elif str(message) not in shown:
            shown.add(str(message))
            click.echo(f"Note: {printable(message)}", err=True)

    with warnings.catch_warnings():
        warnings.simplefilter("always", GlyphalignWarning)
        warnings.showwarning = show
        yield
