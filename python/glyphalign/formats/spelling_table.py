"""The file of a user's equivalences and abbreviations."""

import re

from glyphalign.errors import InputError
from glyphalign.files.disk import StrPath
from glyphalign.formats.source import Source
from glyphalign.model.spelling import Spelling


def _bare(text: str) -> str:
    """The text without any quotes round it, which users of TOML or YAML add from habit."""
    return re.sub(r"""^(["'])(.*)\1$""", r"\2", text.strip())


def read_spelling(path: StrPath) -> Spelling:
    """Read lines of `written = meant` under the headings `[equivalences]` and `[abbreviations]`."""
    tables: dict[str, dict[str, str]] = {"[equivalences]": {}, "[abbreviations]": {}}
    table, text = None, Source.read(path).text()
    if not text.strip():
        raise InputError(f"{path}: the file is empty")
    for number, raw in enumerate(text.split("\n"), 1):
        line = " ".join(raw.split()).partition(" # ")[0]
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
        elif table.setdefault(_bare(line[0] + written).lower(), _bare(meant)) != _bare(meant):
            raise InputError(f"{path}: line {number} gives {_bare(line[0] + written)!r} a second meaning")
    return Spelling(*tables.values())
