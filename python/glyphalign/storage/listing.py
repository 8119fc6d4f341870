"""The list in a folder of results that says which files runs wrote there, and which of them are stale."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import NamedTuple

from glyphalign.files.disk import StrPath, write_atomically

# Where a folder of results keeps what a rerun needs.
STATE_FOLDER = ".glyphalign"
_NAME = f"{STATE_FOLDER}/written.json"
_HEADER = {"format": "glyphalign-run-files", "version": 1}


class Listing(NamedTuple):
    """Files by their names in the folder.

    Attributes:
        files: The outputs, without those that replaced their input.
        stale: Results that a later run has overtaken, or whose input is gone, each with its digest.
    """

    files: set[str]
    stale: dict[str, str]

    @classmethod
    def of(cls, folder: StrPath) -> Listing:
        """The list of a folder; empty if it has none."""
        try:
            listed = json.loads(Path(folder, _NAME).read_bytes())
            return cls(set(listed["files"]), dict(listed.get("stale", ())))
        except (OSError, ValueError, KeyError, TypeError):
            return cls(set(), {})

    def write(self, folder: StrPath) -> None:
        """Replace the list of a folder."""
        listed = _HEADER | {"files": sorted(self.files), "stale": self.stale}
        write_atomically(Path(folder, _NAME), json.dumps(listed).encode())


def written_to(folder: StrPath) -> set[str]:
    """The absolute paths of what runs wrote to a folder."""
    return {os.path.abspath(os.path.join(folder, name)) for name in Listing.of(folder).files}
