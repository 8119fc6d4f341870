"""Files on disk or in a zip, named so that another process can read them."""

from __future__ import annotations

import os
from functools import lru_cache
from typing import NamedTuple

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

    @classmethod
    def named(cls, name: str) -> Stored:
        """The file that a path names, which may lead through a zip."""
        holder = name
        while not os.path.exists(holder) and holder != (holder := os.path.dirname(holder)):
            if os.path.isfile(holder):
                return cls.on_disk(holder).inside(name[len(holder) + 1 :].replace(os.sep, "/"))
        return cls.on_disk(name)

    @property
    def holder(self) -> Stored:
        """The zip that holds it, or else itself."""
        return Stored(self.name.removesuffix(f"/{self.member}"), self.path) if self.member else self

    def exists(self) -> bool:
        """Whether the file, or the zip that should hold it, is there."""
        return os.path.isfile(self.path)

    def inside(self, member: str) -> Stored:
        """A member of this zip."""
        return Stored(f"{self.name}/{member}", self.path, member)

    @property
    def place(self) -> str:
        """Its absolute path, through the zip for a member."""
        return os.path.normpath(os.path.join(self.path, self.member))


class ZipCache:
    """Reads stored files, keeping zips open in between. For the threads of one process."""

    def __init__(self) -> None:
        # A zip that drops out is closed when its last reader is done.
        self._open = lru_cache(_OPEN_ARCHIVES)(lambda file: Archive(file.path, name=file.name))

    def archive(self, file: Stored) -> Archive:
        """The zip that holds `file`."""
        return self._open(file.holder)

    def read(self, file: Stored) -> bytes:
        """The content of a file."""
        return self.archive(file).read(file.member) if file.member else read_bytes(file.path, name=file.name)

    def close(self) -> None:
        self._open.cache_clear()
