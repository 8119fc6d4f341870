"""What glyphalign raises, and how it gives notes and tells of its progress."""

import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from itertools import takewhile
from typing import TypeVar

_T = TypeVar("_T")


class InputError(ValueError):
    """A file or an option cannot be used. The message is one line that names it and the cause."""


class WrongCall(InputError):
    """The arguments contradict each other. Nothing was written."""


class ImageError(InputError):
    """An image cannot be read. The message names the image, but not its page."""


def out_of_memory(error: MemoryError) -> str:
    """What to tell the user."""
    detail = f" ({error})" if str(error) else ""
    return f"the input does not fit in the memory that is free{detail}; give less of it at a time"


class GlyphalignWarning(UserWarning):
    """The result is usable, but the user should know how it came about."""

    def __init__(self, cause: str, subject: str = "") -> None:
        super().__init__(cause, subject)
        self.cause, self.subject = cause, subject

    def __str__(self) -> str:
        return f"{self.subject}: {self.cause}" if self.subject else self.cause


def _warn(warning: GlyphalignWarning) -> None:
    """Through Python's warnings, from the line that called glyphalign."""
    packages = (str(frame.f_globals.get("__package__")) for frame, _ in traceback.walk_stack(sys._getframe()))
    ours = takewhile(lambda name: name.startswith("glyphalign"), packages)
    warnings.warn(warning, stacklevel=len(list(ours)) + 1)


_listener: ContextVar[Callable[[GlyphalignWarning], object]] = ContextVar("listener", default=_warn)


def note(cause: str, subject: str = "") -> None:
    """Tell the user something, about the file `subject` if one is given."""
    _listener.get()(GlyphalignWarning(cause, subject))


@contextmanager
def _set(variable: ContextVar[_T], value: _T) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def notes_to(listener: Callable[[GlyphalignWarning], object]) -> AbstractContextManager[None]:
    """Give the notes of this thread, and of the pools that it starts, to `listener` and not to `warnings`."""
    return _set(_listener, listener)


# Takes the name of a stage, how much of it is done and how much there is.
Progress = Callable[[str, int, int], None]
_progress: ContextVar[Progress] = ContextVar("progress", default=lambda *_: None)


def report_progress(stage: str, done: int, total: int) -> None:
    """Tell whoever listens."""
    _progress.get()(stage, done, total)


def progress_to(listener: Progress) -> AbstractContextManager[None]:
    """Like `notes_to`, for progress."""
    return _set(_progress, listener)
