"""Files on disk or in a zip, named so that another process can read them."""

from __future__ import annotations

import os
import threading
from typing import NamedTuple

from glyphalign.errors import InputError
from glyphalign.files.archive import Archive
from glyphalign.files.disk import read_bytes

# A batch goes through its zips in order, so few are in use at once.
_OPEN_ARCHIVES = 16


class Stored(NamedTuple):
    """A file.

    Attributes:
        name: As the user knows it.
        path: Absolute; of the zip for a member.
        member: Its name in the zip, or empty.
    """

    name: str
    path: str
    member: str = ""

    @classmethod
    def on_disk(cls, name: str) -> Stored:
        """A file that is in no zip."""
        return cls(name, os.path.join(os.getcwd(), name))

    def inside(self, member: str) -> Stored:
        """A member of this zip."""
        return Stored(f"{self.name}/{member}", self.path, member)

    @property
    def place(self) -> str:
        """The same from any working directory."""
        return os.path.normpath(os.path.join(self.path, self.member))


def stamp(path: str) -> str:
    """Changes when the file does; empty if there is none."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return ""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


class Shelf:
    """Reads stored files, keeping zips open in between. For the threads of one process."""

    def __init__(self) -> None:
        self._archives: dict[str, Archive] = {}
        self._lock = threading.Lock()

    def archive(self, file: Stored) -> Archive:
        """The zip that is or holds `file`."""
        with self._lock:
            if file.path not in self._archives:
                if len(self._archives) >= _OPEN_ARCHIVES:
                    del self._archives[next(iter(self._archives))]  # it closes when its last reader is done
                self._archives[file.path] = Archive(file.path)
            return self._archives[file.path]

    def read(self, file: Stored) -> bytes:
        """The content. An error names the file as the user does."""
        try:
            return self.archive(file).read(file.member) if file.member else read_bytes(file.path)
        except InputError as error:
            typed = file.name.removesuffix(f"/{file.member}")
            raise InputError(str(error).replace(file.path, typed, 1)) from error

    def close(self) -> None:
        """Close the zips."""
        while self._archives:
            self._archives.popitem()[1].close()
