"""What a folder of results remembers of its runs, so that the next one does only what is left."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import sqlite3
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from glyphalign.batch.differences import Difference
from glyphalign.batch.findings import Findings
from glyphalign.batch.tasks import Survey
from glyphalign.errors import GlyphalignWarning, InputError
from glyphalign.files.disk import UNFINISHED, read_bytes, write_atomically
from glyphalign.files.paths import STATE_FOLDER, WRITTEN_LIST, results_in
from glyphalign.pipeline.broken_words import Cut, Edge, Edges
from glyphalign.pipeline.library import Stretch
from glyphalign.pipeline.neighbours import Sighting

_FORMAT, _VERSION = "glyphalign-run", 1
_SCHEMA = f"""
    CREATE TABLE about AS SELECT '{_FORMAT}' AS format, {_VERSION} AS version;
    CREATE TABLE surveys (place BLOB PRIMARY KEY, key TEXT, survey TEXT);
    CREATE TABLE results (place BLOB PRIMARY KEY, key TEXT, seams TEXT, findings TEXT);
    CREATE TABLE owners (output BLOB PRIMARY KEY, place BLOB, digest TEXT);
"""


class Seams(NamedTuple):
    """A file's edges as it was aligned by itself, and the cuts with which it was written."""

    edges: Edges | None
    cuts: list[Cut]


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class State:
    """One run at a time holds it. Each entry has a key that sums up all that it was made from.

    It lies on disk, so that memory does not grow with the pages. A file is written before its entry is.
    """

    def __init__(self, folder: str) -> None:
        self._folder = Path(folder)
        self._home = self._folder / STATE_FOLDER
        self._made = [path for path in (self._home, *self._home.parents) if not path.exists()]
        try:
            self._home.mkdir(parents=True, exist_ok=True)
            if not self._open():
                message = f"{self._home} is damaged or from another version, so all pages are aligned again"
                warnings.warn(message, GlyphalignWarning, stacklevel=1)
                self._db.close()
                for file in self._home.glob("state.sqlite*"):
                    file.unlink()
                self._open()
        except (OSError, sqlite3.Error) as error:
            if "locked" in str(error):
                raise InputError(f"{folder}: another glyphalign is writing to this folder") from error
            raise InputError(
                f"{folder}: cannot be written: {getattr(error, 'strerror', None) or error}"
            ) from error

    def _open(self) -> bool:
        """False, if the file is of no use."""
        self._db = sqlite3.connect(self._home / "state.sqlite", timeout=0)
        try:
            # Held exclusively, the log needs no shared memory, which network drives lack.
            self._db.executescript(
                "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            )
            tables = [name for (name,) in self._db.execute("SELECT name FROM sqlite_master")]
            if not tables:
                self._db.executescript(f"BEGIN; {_SCHEMA} COMMIT;")
            elif "about" not in tables or self._one("PRAGMA quick_check") != ("ok",):
                return False
            return self._one("SELECT format, version FROM about") == (_FORMAT, _VERSION)
        except sqlite3.OperationalError:
            self._db.close()
            raise
        except sqlite3.DatabaseError:
            return False

    def _one(self, query: str, *places: str) -> tuple[Any, ...] | None:
        row: tuple[Any, ...] | None = self._db.execute(query, [os.fsencode(p) for p in places]).fetchone()
        return row

    def survey(self, place: str, key: str) -> Survey | None:
        """The survey of an input, if it was made under this key."""
        row = self._one("SELECT key, survey FROM surveys WHERE place = ?", place)
        if not row or row[0] != key:
            return None
        survey = Survey(*json.loads(row[1]))
        return survey._replace(
            sightings=[Sighting(at and Stretch(*at), size) for at, size in survey.sightings]
        )

    def keep_survey(self, place: str, key: str, survey: Survey) -> None:
        """Replace the survey of an input."""
        with self._db:
            self._db.execute(
                "REPLACE INTO surveys VALUES (?, ?, ?)", (os.fsencode(place), key, json.dumps(survey))
            )

    def holds(self, place: str, key: str, outputs: Sequence[str]) -> bool:
        """Whether the outputs are there, and were last written for this input under this key."""

        def is_there(name: str) -> bool:
            # One that the user has edited stays as it is.
            owner = self._one("SELECT place FROM owners WHERE output = ?", name)
            return owner == (os.fsencode(place),) and self._has_content(name)

        return self._one("SELECT key FROM results WHERE place = ?", place) == (key,) and all(
            map(is_there, outputs)
        )

    def _has_content(self, output: str) -> bool:
        """A power cut may leave a file empty."""
        return os.path.isfile(self._folder / output) and os.path.getsize(self._folder / output) > 0

    def was_edited(self, output: str) -> bool | None:
        """Whether a file has changed since a run wrote it; None if none has."""
        written = self._one("SELECT digest FROM owners WHERE output = ?", output)
        if written is None:
            return None
        return self._has_content(output) and written != (_digest(read_bytes(self._folder / output)),)

    def forget(self, place: str, outputs: Sequence[str]) -> None:
        """Say that the outputs are about to change."""
        with self._db:
            self._db.execute("DELETE FROM results WHERE place = ?", (os.fsencode(place),))
            self._db.executemany("DELETE FROM owners WHERE output = ?", [(os.fsencode(o),) for o in outputs])

    def keep(
        self, place: str, key: str, outputs: Mapping[str, bytes], seams: Seams, findings: list[Findings]
    ) -> None:
        """Say that the outputs were written, with these contents."""
        own = os.fsencode(place)
        with self._db:
            row = own, key, json.dumps(seams), json.dumps(findings)
            self._db.execute("REPLACE INTO results VALUES (?, ?, ?, ?)", row)
            self._db.executemany(
                "REPLACE INTO owners VALUES (?, ?, ?)",
                [(os.fsencode(name), own, _digest(content)) for name, content in outputs.items()],
            )

    def seams(self, place: str) -> Seams:
        """Of an input that was kept."""
        (stored,) = self._one("SELECT seams FROM results WHERE place = ?", place) or ("[null, []]",)
        edges, cuts = json.loads(stored)
        edges = edges and Edges(*([Edge(*edge) for edge in side] for side in edges))
        return Seams(edges, [Cut(*cut) for cut in cuts])

    def findings(self, place: str) -> Iterator[Findings]:
        """Of each page of an input that was kept."""
        (stored,) = self._one("SELECT findings FROM results WHERE place = ?", place) or ("[]",)
        for *counts, passages, differences, failure in json.loads(stored):
            yield Findings(*counts)._replace(
                passages=tuple(Stretch(*passage) for passage in passages),
                differences=tuple(Difference(*difference) for difference in differences),
                failure=failure,
            )

    def announce(self, outputs: Iterable[str]) -> set[str]:
        """List files before they are written, so that no run takes them for input. Returns the old list."""
        earlier = {os.path.relpath(path, self._folder) for path in results_in(self._folder)}
        names = sorted(earlier.union(outputs))
        listed = {"format": f"{_FORMAT}-files", "version": _VERSION, "files": names}
        write_atomically(self._folder / WRITTEN_LIST, json.dumps(listed).encode())
        self._made = []
        # A kill may have come between writing a file and giving it its name.
        for folder in {self._home, *(self._folder / name for name in {os.path.dirname(n) for n in names})}:
            for stray in folder.glob(UNFINISHED):
                stray.unlink(missing_ok=True)
        return earlier

    def close(self, *, refused: bool = False) -> None:
        """Let go. A run that was `refused` before it wrote anything leaves nothing behind."""
        self._db.close()
        if refused and self._made:
            shutil.rmtree(self._home, ignore_errors=True)
            with suppress(OSError):
                for folder in self._made[1:]:
                    folder.rmdir()
