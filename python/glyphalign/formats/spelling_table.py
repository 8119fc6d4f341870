"""The file of a user's equivalences and abbreviations."""

from __future__ import annotations

from glyphalign.errors import InputError
from glyphalign.files import StrPath
from glyphalign.formats.reading import read_transcript
from glyphalign.spelling import Spelling


def read_spelling(path: StrPath) -> Spelling:
    """Read lines of `written = meant` under the headings `[equivalences]` and `[abbreviations]`."""
    tables: dict[str, dict[str, str]] = {"[equivalences]": {}, "[abbreviations]": {}}
    table = None
    for number, raw in enumerate(read_transcript(path).text.split("\n"), 1):
        line = " ".join(raw.split())
        # The first character may itself be the sign that is being defined.
        written, equals, meant = line[1:].partition("=")
        if line.lower() in tables:
            table = tables[line.lower()]
        elif not line or line.startswith("#"):
            continue
        elif table is None:
            raise InputError(f"{path}: line {number} comes before [equivalences] or [abbreviations]")
        elif not equals:
            raise InputError(f"{path}: line {number} is not of the form `written = meant`")
        elif table.setdefault((line[0] + written).strip().lower(), meant.strip()) != meant.strip():
            raise InputError(f"{path}: line {number} gives {(line[0] + written).strip()!r} a second meaning")
    return Spelling(*tables.values())
