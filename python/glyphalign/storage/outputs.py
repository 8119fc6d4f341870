"""Writing an output without losing what stood in its place."""

from __future__ import annotations

import os
import shutil
import warnings
from itertools import count
from pathlib import Path

from glyphalign.errors import GlyphalignWarning, InputError
from glyphalign.files.disk import MAX_FILE_BYTES, StrPath, identity, read_bytes, write_atomically
from glyphalign.formats.checksum import has_checksum, is_unedited


def back_up(path: StrPath) -> str:
    """Copy a file to `NAME.~1~` or the next free number, as `cp --backup` does, and return a note of it."""
    copy = next(name for number in count(1) if not os.path.lexists(name := f"{path}.~{number}~"))
    try:
        shutil.copy2(path, copy)
    except OSError as error:
        raise InputError(f"{path}: cannot be kept as {copy}: {error.strerror or error}") from error
    return f"{path} is replaced, and kept as {copy}"


def would_be_lost(path: StrPath, content: bytes, *, as_input: bool = False) -> bool:
    """Whether writing `content` to `path` would destroy someone's work.

    A file that is replaced `as_input` lives on in its result, except for edits to an earlier result.
    """
    if identity(path) is None or not Path(path).is_file():
        return False
    if Path(path).stat().st_size > MAX_FILE_BYTES:
        return True
    old = read_bytes(path)
    return old not in (b"", content) and not is_unedited(old) and (not as_input or has_checksum(old))


def write_output(path: StrPath, content: bytes, *, as_input: bool = False, keep: bool = False) -> None:
    """Write atomically, after backing up what `would_be_lost`, or what the caller knows it must `keep`."""
    if keep or would_be_lost(path, content, as_input=as_input):
        warnings.warn(back_up(path), GlyphalignWarning, stacklevel=1)
    write_atomically(path, content)
