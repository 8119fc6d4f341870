"""Writing an output without losing what stood in its place."""

from __future__ import annotations

import os
import re
import shutil
import warnings
import zlib
from itertools import count
from pathlib import Path

from glyphalign.errors import GlyphalignWarning, InputError
from glyphalign.files import MAX_FILE_BYTES, StrPath, identity, read_bytes, write_atomically

# Results in JSON and XML carry this in their metadata, with the file's checksum for the zeros.
BLANK_SEAL = "crc32-00000000"
_SEAL = re.compile(rb"crc32-[0-9a-f]{8}")


def sealed(content: bytes) -> bytes:
    """The content with its checksum in the blank seal, which shows later whether it was edited."""
    return content.replace(BLANK_SEAL.encode(), b"crc32-%08x" % zlib.crc32(content), 1)


def has_seal(content: bytes) -> bool:
    """Whether it was sealed, even if it has been edited since."""
    return _SEAL.search(content) is not None


def _is_untouched_result(content: bytes) -> bool:
    return has_seal(content) and sealed(_SEAL.sub(BLANK_SEAL.encode(), content, 1)) == content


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
    return old not in (b"", content) and not _is_untouched_result(old) and (not as_input or has_seal(old))


def write_output(path: StrPath, content: bytes, *, as_input: bool = False, keep: bool = False) -> None:
    """Write atomically, after backing up what `would_be_lost`, or what the caller knows it must `keep`."""
    if keep or would_be_lost(path, content, as_input=as_input):
        warnings.warn(back_up(path), GlyphalignWarning, stacklevel=1)
    write_atomically(path, content)
