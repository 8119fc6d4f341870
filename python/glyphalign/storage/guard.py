"""Keeping the outputs of a run off the files that it reads."""

from __future__ import annotations

import os
from collections.abc import Iterable

from glyphalign.errors import WrongCall
from glyphalign.files.disk import StrPath, identity

_INPUT = "an input"


class Guard:
    """The files that a run reads, known by any link or spelling."""

    def __init__(
        self,
        inputs: Iterable[StrPath] = (),
        transcripts: Iterable[StrPath] = (),
        images: Iterable[StrPath] = (),
    ) -> None:
        kinds = ((_INPUT, inputs), ("a page image", images), ("a transcript", transcripts))
        self._kinds = {file: kind for kind, paths in kinds for path in paths if (file := identity(path))}

    def check(self, output: StrPath, *, made_from: StrPath | None = None, overwrite: bool = False) -> None:
        """Raise `WrongCall` if writing `output` would replace one of them.

        With `overwrite`, it may replace the input that it is `made_from`.
        """
        file = identity(output)
        if kind := self._kinds.get(file):
            own = kind == _INPUT and made_from is not None and file == identity(made_from)
            if not (own and overwrite):
                remedy = ", or give --overwrite-input" if own else ""
                raise WrongCall(f"{output}: is {kind} of this run; choose another output{remedy}")

    def check_all(self, outputs: Iterable[StrPath]) -> None:
        """Also refuse two outputs that are one file."""
        seen = set()
        for output in outputs:
            self.check(output)
            if (file := identity(output) or os.path.realpath(output)) in seen:
                raise WrongCall(f"{output}: two outputs would have this name")
            seen.add(file)
