"""Reading files within a size limit, and writing them so that no partial file is ever left."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from glyphalign.errors import InputError

StrPath = str | os.PathLike[str]

# A newspaper page with glyphs is 3 MB and a whole volume in one ABBYY file some 300 MB.
MAX_FILE_BYTES = 1 << 30
# Formats show what they are within this many bytes, even after a long licence comment.
HEAD_BYTES = 1 << 16
# What a file is called until it is whole.
UNFINISHED = ".glyphalign-*.tmp"


def read_bytes(path: StrPath, limit: int = MAX_FILE_BYTES) -> bytes:
    """Return the content of a file, or raise `InputError` if it is unreadable or past `limit` bytes."""
    try:
        with Path(path).open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            check_size(path, size, limit)
            # A pipe or a device states no size.
            content = file.read() if size else file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from error
    check_size(path, len(content), limit)
    return content


def read_head(path: StrPath) -> bytes:
    """Enough of a file to tell its format by; nothing if it cannot be read, or is a pipe."""
    if os.path.isfile(path):  # noqa: PTH113 (never raises)
        with suppress(OSError), Path(path).open("rb") as file:
            return file.read(HEAD_BYTES)
    return b""


def check_size(path: StrPath, size: int, limit: int) -> None:
    """Refuse a file of `size` bytes if that is past `limit`."""
    if size > limit:
        raise InputError(f"{path}: larger than the limit of {limit >> 20} MiB")


def identity(path: StrPath) -> object:
    """Equal for all names of one file; None if there is no such file."""
    try:
        status = os.stat(path)  # noqa: PTH116 (quicker)
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path)


@contextmanager
def replacing(path: StrPath) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is written whole. Makes missing folders."""
    try:
        if Path(path).is_char_device() or Path(path).is_fifo():
            with Path(path).open("wb") as file:  # /dev/stdout and the like must not be renamed over
                yield file
            return
        target = Path(os.path.realpath(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        temporary = target.with_name(UNFINISHED.replace("*", os.urandom(8).hex()))
        try:
            with temporary.open("xb") as file:
                if target.is_file():
                    temporary.chmod(target.stat().st_mode)
                yield file
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror or error}") from error


def write_atomically(path: StrPath, data: bytes) -> None:
    """Write `data` so that `path` holds either what it held or all of `data`."""
    with replacing(path) as file:
        file.write(data)
