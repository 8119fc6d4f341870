"""Turning the files, folders and globs that a user names into files, in natural order. Quick to import."""

from __future__ import annotations

import glob
import json
import os
import re
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path

from glyphalign.errors import GlyphalignWarning, InputError
from glyphalign.files.disk import StrPath, identity

# What counts as a transcript inside a folder. A file that is named outright may be called anything.
TRANSCRIPT_SUFFIXES = frozenset({".txt", ".text", ".xml", ".tei", ".docx", ".csv", ".hocr", ""})
# What may well be meant as one, and so is not left out in silence.
_OTHER_DOCUMENTS = (".doc", ".odt", ".rtf", ".pdf", ".md", ".xlsx", ".tsv")
# Where a folder of results keeps what a rerun needs, and the list of the files that were written to it.
STATE_FOLDER = ".glyphalign"
WRITTEN_LIST = f"{STATE_FOLDER}/written.json"

_DIGITS = re.compile(r"(\d+)")


def natural_key(path: StrPath) -> tuple[list[list[str | int]], str]:
    """Sorts `f2r` before `f2v` before `f10r`, whatever the letter case, and folder by folder."""
    name = os.fspath(path)
    # Without its suffix, `f2.xml` comes before `f2-bis.xml`.
    parts = os.path.splitext(name.casefold())[0].replace(os.sep, "/").split("/")
    return [[int(run) if n % 2 else run for n, run in enumerate(_DIGITS.split(part))] for part in parts], name


def is_hidden(name: str) -> bool:
    """Whether a file or folder is one that systems and editors leave lying about."""
    return name.startswith((".", "~$")) or name.endswith("~") or name == "__MACOSX"


def results_in(folder: StrPath) -> set[str]:
    """The absolute paths of what earlier runs wrote to a folder."""
    try:
        names = json.loads(Path(folder, WRITTEN_LIST).read_bytes())["files"]
        return {os.path.abspath(Path(folder, name)) for name in names}
    except (OSError, ValueError, KeyError, TypeError):
        return set()


def files_in(folder: str, *, with_results: bool = False) -> list[str]:
    """The files in a folder and those below it, without hidden ones or, unless asked, results below."""

    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename}: {error.strerror}") from error

    found, results, seen = [], set(), set()
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        if identity(parent) in seen:  # links may go round in a circle
            folders.clear()
            continue
        seen.add(identity(parent))
        if STATE_FOLDER in folders and parent != folder and not with_results:
            results |= results_in(parent)
        folders[:] = sorted(name for name in folders if not is_hidden(name))
        found += [os.path.join(parent, name) for name in names if not is_hidden(name)]
    return sorted((path for path in found if os.path.abspath(path) not in results), key=natural_key)


def is_glob(argument: str) -> bool:
    """Whether an argument is a pattern, and not the name of a file that happens to hold `[` or `*`."""
    return glob.escape(argument) != argument and not os.path.lexists(argument)


def names_a_folder(output: str) -> bool:
    """Whether an output is a folder already, or ends in a slash."""
    return output.endswith(("/", os.sep)) or os.path.isdir(output)


def matches(argument: str) -> list[str]:
    """What a glob names; any other argument names itself."""
    if not is_glob(argument):
        return [argument]
    found = glob.glob(argument, recursive=True)
    if not found:
        raise InputError(f"{argument}: no such file, and none matches it as a pattern")
    return sorted(found, key=natural_key)


def as_names(given: StrPath | Iterable[StrPath]) -> list[str]:
    """One path or several, as a list."""
    return [os.fspath(given)] if isinstance(given, str | os.PathLike) else [os.fspath(one) for one in given]


def expand(arguments: StrPath | Iterable[StrPath], inside: Callable[[str], list[str]]) -> list[str]:
    """The files that are named, each once and in the order given. `inside` chooses among a folder's."""
    files: dict[object, str] = {}
    for named in (path for argument in as_names(arguments) for path in matches(argument)):
        for path in inside(named) if os.path.isdir(named) else [named]:
            files.setdefault(identity(path) or path, path)
    return list(files.values())


def transcript_paths(
    arguments: Iterable[StrPath], leave_out: Callable[[str], bool] | None = None
) -> list[str]:
    """The transcripts that are named. `leave_out` is asked about each file that was found in a folder."""

    def inside(folder: str) -> list[str]:
        files = files_in(folder)
        found = [name for name in files if Path(name).suffix.lower() in TRANSCRIPT_SUFFIXES]
        found = [name for name in found if not (leave_out and leave_out(name))]
        if not found:
            raise InputError(f"{folder}: the folder holds no transcript (.txt, .xml, .docx or .csv)")
        if unread := [name for name in files if name.lower().endswith(_OTHER_DOCUMENTS)]:
            others = f" and {len(unread) - 1} more" if unread[1:] else ""
            message = f"{unread[0]}{others}: left out; save a transcript as .txt, .docx or TEI"
            warnings.warn(message, GlyphalignWarning, stacklevel=1)
        return found

    return expand(arguments, inside)
