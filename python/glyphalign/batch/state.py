"""What a folder of results remembers of its runs, so that the next one does only what is left."""

import json
import os
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from itertools import starmap
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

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
# Each table holds JSON by name. Names are blobs, since a file's name need not be text.
_SCHEMA = f"CREATE TABLE about AS SELECT '{_FORMAT}' AS format, {_VERSION} AS version;" + "".join(
    f"CREATE TABLE {table} (name BLOB PRIMARY KEY, record TEXT);"
    for table in ("surveys", "results", "pages", "outputs", "learnt")
)
# Of version 1, only who wrote which output cannot be worked out again. Its places were absolute.
_FROM_VERSION_1 = f"""
    DROP TABLE about; DROP TABLE surveys; DROP TABLE results; {_SCHEMA}
    INSERT INTO outputs SELECT output, written(place, digest) FROM owners;
    DROP TABLE owners;
"""

_Record = TypeVar("_Record")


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


def _survey(key: str = "", fields: Any = ()) -> tuple[str, Survey]:
    survey = Survey(*fields)
    landmarks = [Landmark(at and Stretch(*at), size) for at, size in survey.landmarks]
    return key, survey._replace(landmarks=landmarks)


def _page(findings: Any, edges: Any, cuts: Any, *of_hands: bool) -> PageRecord:
    found = Findings(*findings)
    passages, differences = starmap(Stretch, found.passages), starmap(Difference, found.differences)
    found = found._replace(passages=tuple(passages), differences=tuple(differences))
    edges = edges and Edges(*(list(starmap(Edge, side)) for side in edges))
    return PageRecord(found, edges, list(starmap(Cut, cuts)), *of_hands)


class Table(Generic[_Record]):
    """Records by name. `decode` makes one of its fields, and without any the blank one of an unknown name."""

    def __init__(self, db: sqlite3.Connection, table: str, decode: Callable[..., _Record]) -> None:
        self._db, self._table, self._decode = db, table, decode

    def __getitem__(self, name: str) -> _Record:
        found = self._db.execute(f"SELECT record FROM {self._table} WHERE name = ?", [os.fsencode(name)])
        return self._decode(*json.loads(next(found, ["[]"])[0]))

    def __setitem__(self, name: str, record: _Record) -> None:
        self._db.execute(f"REPLACE INTO {self._table} VALUES (?, ?)", (os.fsencode(name), json.dumps(record)))

    def __delitem__(self, name: str) -> None:
        self._db.execute(f"DELETE FROM {self._table} WHERE name = ?", [os.fsencode(name)])

    def names(self) -> list[str]:
        """Those that have a record."""
        return [os.fsdecode(name) for (name,) in self._db.execute(f"SELECT name FROM {self._table}")]


class State(AbstractContextManager["State"]):
    """One run at a time holds it.

    It lies on disk, so that memory does not grow with the pages. A file is written before its entry is.

    Attributes:
        surveys: By the place of an input, a key of all that its survey depends on, and that survey.
        results: By its place, how an input was last aligned.
        pages: By its place, what became of each page of an input.
        outputs: By their names in the folder.
        learnt: By a key of all that it depends on, a file of hands or whether some hands read a page.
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
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"{folder}: cannot be written: {cause}") from error
        self.surveys = Table(self._db, "surveys", _survey)
        self.results = Table(self._db, "results", Done)
        self.pages = Table(self._db, "pages", lambda *pages: list(starmap(_page, pages)))
        self.outputs = Table(self._db, "outputs", Written)
        self.learnt = Table(self._db, "learnt", lambda *fields: fields)
        self.commit = self._db.commit

    def _open(self) -> bool:
        """False, if the file is of no use."""
        self._db = sqlite3.connect(self._home / "state.sqlite", timeout=0)
        self._db.create_function("written", 2, self._written_by_version_1)
        try:
            # Held exclusively, the log needs no shared memory, which network drives lack.
            self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
            tables = self._tables()
            self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")
            if not tables:
                self._db.executescript(f"BEGIN; {_SCHEMA} COMMIT;")
            elif "about" not in tables or self._db.execute("PRAGMA quick_check").fetchone() != ("ok",):
                return False
            elif self._db.execute("SELECT * FROM about").fetchone() == (_FORMAT, 1):
                self._db.executescript(f"BEGIN; {_FROM_VERSION_1} COMMIT; VACUUM;")
            return list(self._db.execute("SELECT * FROM about")) == [(_FORMAT, _VERSION)]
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

    def _written_by_version_1(self, place: bytes, digest: str) -> str:
        return json.dumps(Written(seen_from(self._folder, os.fsdecode(place)), digest))

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        """Let go. A run that was refused before it wrote anything leaves nothing behind."""
        self._db.close()
        if isinstance(error, InputError) and self._made and len(os.listdir(self._home)) == 1:
            shutil.rmtree(self._home, ignore_errors=True)
            with suppress(OSError):
                for folder in self._made[1:]:
                    folder.rmdir()
