"""Keeping a command's outputs off its inputs."""

from __future__ import annotations

import os
from collections.abc import Iterable

from glyphalign.errors import InputError


def _identity(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(path)  # noqa: PTH116 (speed)
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino


def refuse_inputs(outputs: Iterable[str], inputs: Iterable[str]) -> None:
    """Raise `InputError` if an output is one of the inputs, through any link or spelling."""
    taken = set(map(_identity, inputs)) - {None}
    for output in outputs:
        if _identity(output) in taken:
            raise InputError(f"{output}: is one of the inputs; choose another place for the output")
