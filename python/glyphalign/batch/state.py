"""What a folder of results remembers of its runs, so that the next one does only what is left."""

import json
import os
import shutil
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from glyphalign.batch.differences import Difference
from glyphalign.batch.findings import Findings
from glyphalign.batch.tasks import PageRecord, Survey
from glyphalign.errors import InputError, note
from glyphalign.files.paths import seen_from
from glyphalign.pipeline.broken_words import Cut, Edge, Edges
from glyphalign.pipeline.library import Stretch
from glyphalign.pipeline.neighbours import Landmark
from glyphalign.storage.listing import STATE_FOLDER

_FORMAT, _VERSION = "glyphalign-run", 2
# A place is an input's path from the folder. Paths are blobs, since a file's name need not be text.
_SCHEMA = f"""
    CREATE TABLE about AS SELECT '{_FORMAT}' AS format, {_VERSION} AS version;
    CREATE TABLE surveys (place BLOB PRIMARY KEY, key TEXT, survey TEXT);
    CREATE TABLE results (place BLOB PRIMARY KEY, key TEXT, alignment TEXT, hands TEXT, pages TEXT);
    CREATE TABLE learnt (key TEXT PRIMARY KEY, content BLOB);
    CREATE TABLE outputs (
        name BLOB PRIMARY KEY, place BLOB, digest TEXT, stamp TEXT, alignment TEXT, recipe TEXT
    );
"""
# Of version 1, only who wrote which output cannot be worked out again. Its places were absolute.
_FROM_VERSION_1 = f"""
    DROP TABLE about; DROP TABLE surveys; DROP TABLE results; {_SCHEMA}
    INSERT INTO outputs SELECT output, from_folder(place), digest, '', '', '' FROM owners;
    DROP TABLE owners;
"""


class Written(NamedTuple):
    """An output as a run last wrote it. `recipe` is its `Entry`'s, and empty while it is being replaced."""

    place: str = ""
    digest: str = ""
    stamp: str = ""
    alignment: str = ""
    recipe: str = ""


class Done(NamedTuple):
    """An input as a run last aligned it. `key` is its `Entry`'s, and empty if it must be tried again."""

    key: str = ""
    alignment: str = ""
    hands: str = ""


class State(AbstractContextManager["State"]):
    """One run at a time holds it.

    It lies on disk, so that memory does not grow with the pages. A file is written before its entry is.
    """

    def __init__(self, folder: str) -> None:
        self._folder, self._home = folder, Path(folder, STATE_FOLDER)
        self._made = [path for path in (self._home, *self._home.parents) if not path.exists()]
        try:
            self._home.mkdir(parents=True, exist_ok=True)
            if not self._open():
                note(f"{self._home} is damaged or from a later version, so all pages are aligned again")
                self._db.close()
                for file in self._home.glob("state.sqlite*"):
                    file.unlink()
                self._open()
        except (OSError, sqlite3.Error) as error:
            raise InputError(
                f"{folder}: cannot be written: {getattr(error, 'strerror', None) or error}"
            ) from error

    def _open(self) -> bool:
        """False, if the file is of no use."""
        self._db = sqlite3.connect(self._home / "state.sqlite", timeout=0)
        self._db.create_function(
            "from_folder", 1, lambda p: os.fsencode(seen_from(self._folder, os.fsdecode(p)))
        )
        try:
            # Held exclusively, the log needs no shared memory, which network drives lack.
            self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
            tables = self._tables()
            self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")
            if not tables:
                self._db.executescript(f"BEGIN; {_SCHEMA} COMMIT;")
            elif "about" not in tables or self._one("PRAGMA quick_check") != ("ok",):
                return False
            elif self._one("SELECT format, version FROM about") == (_FORMAT, 1):
                self._db.executescript(f"BEGIN; {_FROM_VERSION_1} COMMIT; VACUUM;")
            return self._one("SELECT format, version FROM about") == (_FORMAT, _VERSION)
        except sqlite3.OperationalError:
            self._db.close()
            raise
        except sqlite3.DatabaseError:
            return False

    def _tables(self) -> list[str]:
        try:
            return [name for (name,) in self._db.execute("SELECT name FROM sqlite_master")]
        except sqlite3.OperationalError as error:
            # In a folder that may be written, only another's lock stops the first read.
            if not os.access(self._home, os.W_OK):
                raise
            self._db.close()
            raise InputError(f"{self._folder}: another glyphalign is writing to this folder") from error

    def _one(self, query: str, *paths: str) -> tuple[Any, ...] | None:
        row: tuple[Any, ...] | None = self._db.execute(query, [os.fsencode(p) for p in paths]).fetchone()
        return row

    def survey(self, place: str, key: str) -> Survey | None:
        """The survey of an input, if it was made under this key."""
        row = self._one("SELECT key, survey FROM surveys WHERE place = ?", place)
        if not row or row[0] != key:
            return None
        survey = Survey(*json.loads(row[1]))
        return survey._replace(
            landmarks=[Landmark(at and Stretch(*at), size) for at, size in survey.landmarks]
        )

    def keep_survey(self, place: str, key: str, survey: Survey) -> None:
        """Replace the survey of an input."""
        with self._db:
            self._db.execute(
                "REPLACE INTO surveys VALUES (?, ?, ?)", (os.fsencode(place), key, json.dumps(survey))
            )

    def done(self, place: str) -> Done:
        """What is on record of an input."""
        return Done(*self._one("SELECT key, alignment, hands FROM results WHERE place = ?", place) or ())

    def pages(self, place: str) -> Iterator[PageRecord]:
        """What is on record of each page of an input."""
        (stored,) = self._one("SELECT pages FROM results WHERE place = ?", place) or ("[]",)
        for (*counts, passages, differences, failure, refusal), edges, cuts, *of_hands in json.loads(stored):
            findings = Findings(*counts)._replace(
                passages=tuple(Stretch(*passage) for passage in passages),
                differences=tuple(Difference(*difference) for difference in differences),
                failure=failure,
                refusal=refusal,
            )
            edges = edges and Edges(*([Edge(*edge) for edge in side] for side in edges))
            yield PageRecord(findings, edges, [Cut(*cut) for cut in cuts], *of_hands)

    def written(self, name: str) -> Written:
        """What is on record of an output."""
        _, place, *rest = self._one("SELECT * FROM outputs WHERE name = ?", name) or (b"", b"")
        return Written(os.fsdecode(place), *rest)

    def all_written(self) -> Iterator[tuple[str, Written]]:
        """Every output on record, with its name."""
        for name, place, *rest in self._db.execute("SELECT * FROM outputs"):
            yield os.fsdecode(name), Written(os.fsdecode(place), *rest)

    def forget(self, place: str, outputs: Sequence[str]) -> None:
        """Say that the outputs of an input are about to change."""
        with self._db:
            self._db.execute("DELETE FROM results WHERE place = ?", (os.fsencode(place),))
            self._db.executemany(
                "UPDATE outputs SET recipe = '' WHERE name = ?", [(os.fsencode(o),) for o in outputs]
            )

    def keep(self, place: str, done: Done, pages: list[PageRecord], outputs: Mapping[str, Written]) -> None:
        """Say that an input was aligned, and which outputs were written."""
        with self._db:
            self._db.execute(
                "REPLACE INTO results VALUES (?, ?, ?, ?, ?)", (os.fsencode(place), *done, json.dumps(pages))
            )
            self.keep_outputs(outputs)

    def keep_outputs(self, outputs: Mapping[str, Written]) -> None:
        """Say that these outputs were written."""
        rows = [(os.fsencode(name), os.fsencode(one.place), *one[1:]) for name, one in outputs.items()]
        with self._db:
            self._db.executemany("REPLACE INTO outputs VALUES (?, ?, ?, ?, ?, ?)", rows)

    def learnt(self, key: str) -> bytes | None:
        """Hands, or whether some hands read a page, if that is on record under this key."""
        row = self._db.execute("SELECT content FROM learnt WHERE key = ?", [key]).fetchone()
        return bytes(row[0]) if row else None

    def keep_learnt(self, key: str, content: bytes) -> None:
        """See `learnt`."""
        with self._db:
            self._db.execute("REPLACE INTO learnt VALUES (?, ?)", (key, content))

    def forget_learning(self, but: set[str]) -> None:
        """Drop what was learnt under other keys than these."""
        with self._db:
            unused = [row for row in self._db.execute("SELECT key FROM learnt") if row[0] not in but]
            self._db.executemany("DELETE FROM learnt WHERE key = ?", unused)

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        """Let go. A run that was refused before it wrote anything leaves nothing behind."""
        self._db.close()
        if isinstance(error, InputError) and self._made and len(os.listdir(self._home)) == 1:
            shutil.rmtree(self._home, ignore_errors=True)
            with suppress(OSError):
                for folder in self._made[1:]:
                    folder.rmdir()
