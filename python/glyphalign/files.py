"""Reading files within a size limit, and writing them so that no partial file is ever left."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from glyphalign.errors import InputError

StrPath = str | os.PathLike[str]

# A newspaper page with glyphs is 3 MB and a whole volume in one ABBYY file some 300 MB.
MAX_FILE_BYTES = 1 << 30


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


def check_size(path: StrPath, size: int, limit: int) -> None:
    """Refuse a file of `size` bytes if that is past `limit`."""
    if size > limit:
        raise InputError(f"{path}: larger than the limit of {limit >> 20} MiB")


def is_one_of(path: StrPath, others: Iterable[StrPath]) -> bool:
    """Whether `path` is an existing file that one of `others` also names, through any link or spelling."""
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises for a name that is too long)
        return False
    return any(os.path.exists(other) and Path(path).samefile(other) for other in others)  # noqa: PTH110


def write_atomically(path: StrPath, data: bytes) -> None:
    """Write `data` so that `path` holds either what it held or all of `data`. Makes missing folders."""
    try:
        if Path(path).is_char_device() or Path(path).is_fifo():
            Path(path).write_bytes(data)  # /dev/stdout and the like must not be renamed over
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror or error}") from error


def _replace(target: Path, data: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary = target.with_name(f".glyphalign-{os.urandom(8).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            if target.is_file():
                temporary.chmod(target.stat().st_mode)
            file.write(data)
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)
