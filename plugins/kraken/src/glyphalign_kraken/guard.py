"""kraken writes over any file. The stage refuses to, if the run needs that file."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from glyphalign.errors import InputError
from glyphalign.files import StrPath


def _identity(path: StrPath) -> object:
    """The same for all names and links of a file."""
    try:
        status = Path(path).stat()
    except OSError:
        return os.path.realpath(path)
    return status.st_dev, status.st_ino


class Guard:
    """Knows the inputs and transcripts of a whole batch, since one page's output may be another's input."""

    def __init__(self, inputs: Iterable[StrPath], transcripts: Iterable[StrPath]) -> None:
        self._kept = {_identity(path): "an input" for path in inputs}
        self._kept |= {_identity(path): "a transcript" for path in transcripts}

    def check(self, output: StrPath) -> None:
        """Raise `InputError` if writing `output` would lose something."""
        if what := self._kept.get(_identity(output)):
            raise InputError(f"{output}: is {what} of this run; choose another name for the output")

    def check_all(self, outputs: Iterable[StrPath]) -> None:
        """Also refuse two pages with one output."""
        seen = set()
        for output in outputs:
            self.check(output)
            if (identity := _identity(output)) in seen:
                raise InputError(f"{output}: would be the output of two inputs")
            seen.add(identity)
