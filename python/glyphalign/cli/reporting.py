"""How every command reports errors and notes, and with which status it ends."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cache
from typing import TypeVar

import click

from glyphalign.errors import InputError, WrongCall, notes_to, out_of_memory

SOME_FAILED, WRONG_CALL, NOTHING_MATCHED = 1, 2, 3
# A shell's status for a command that a signal ended is this plus the signal's number.
SIGNALLED = 128

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_Done = TypeVar("_Done")


class _WrongCall(click.ClickException):
    exit_code = WRONG_CALL


def printable(value: object) -> str:
    """A file's name or a server's text, unable to steer the terminal or break a column."""
    return _CONTROLS.sub(" ", str(value))


def report_error(cause: object) -> None:
    """Tell of a failure that the run goes on after."""
    click.echo(f"Error: {printable(cause)}", err=True)


def going_on(work: Callable[[str], _Done], paths: Iterable[str], failed: list[str]) -> Iterator[_Done]:
    """`map`, but a file that raises `InputError` is reported, added to `failed` and left out."""
    for path in paths:
        try:
            yield work(path)
        except InputError as error:
            report_error(error)
            failed.append(path)


@contextmanager
def errors_in_one_line() -> Iterator[None]:
    """End the command without a traceback at bad input, a full disk or a lack of memory."""
    try:
        yield
    except InputError as error:
        ending = _WrongCall if isinstance(error, WrongCall) else click.ClickException
        raise ending(printable(error)) from error
    except MemoryError as error:
        raise click.ClickException(printable(out_of_memory(error))) from error
    except BrokenPipeError:
        raise  # click ends quietly, as `| head` expects
    except OSError as error:
        # Python would try again to write what is left as it exits, and report that with a traceback.
        with suppress(OSError):
            sys.stdout.close()
        name = error.filename or "the output"
        raise click.ClickException(printable(f"{name}: {error.strerror}")) from error


def notes_shown() -> AbstractContextManager[None]:
    """Show each different note once."""
    show = cache(lambda text: click.echo(f"Note: {printable(text)}", err=True))
    return notes_to(lambda warning: show(str(warning)))
