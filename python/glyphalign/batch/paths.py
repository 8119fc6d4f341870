"""Turning the files, folders and globs that a user names into files, in natural order. Quick to import."""

from __future__ import annotations

import glob
import json
import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from glyphalign.errors import GlyphalignWarning, InputError
from glyphalign.files import StrPath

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


def files_in(folder: str) -> list[str]:
    """The files in a folder and those below it, without hidden ones and the results in folders below."""

    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename}: {error.strerror}") from error

    found, results, seen = [], set(), set()
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        if identity(parent) in seen:  # links may go round in a circle
            folders.clear()
            continue
        seen.add(identity(parent))
        if STATE_FOLDER in folders and parent != folder:
            results |= results_in(parent)
        folders[:] = sorted(name for name in folders if not is_hidden(name))
        found += [os.path.join(parent, name) for name in names if not is_hidden(name)]
    return sorted((path for path in found if os.path.abspath(path) not in results), key=natural_key)


def is_glob(argument: str) -> bool:
    """Whether an argument is a pattern, and not the name of a file that happens to hold `[` or `*`."""
    return glob.escape(argument) != argument and not os.path.lexists(argument)


def matches(argument: str) -> list[str]:
    """What a glob names; any other argument names itself."""
    if not is_glob(argument):
        return [argument]
    found = glob.glob(argument, recursive=True)
    if not found:
        raise InputError(f"{argument}: no such file, and none matches it as a pattern")
    return sorted(found, key=natural_key)


def identity(path: StrPath) -> object:
    """Equal for all names of one file; None if there is no such file."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path)


def without_repeats(paths: Iterable[str]) -> Iterator[str]:
    """Each file once, however it is spelled or linked."""
    seen = set()
    for path in paths:
        if (file := identity(path) or path) not in seen:
            seen.add(file)
            yield path


def transcript_paths(
    arguments: Iterable[StrPath], leave_out: Callable[[str], bool] | None = None
) -> list[str]:
    """The transcripts that files, folders and globs name: in the order given, each folder in natural order.

    `leave_out` is asked about each file that was found in a folder.
    """
    paths = []
    for path in (path for argument in arguments for path in matches(os.fspath(argument))):
        if not os.path.isdir(path):
            paths.append(path)
            continue
        files = files_in(path)
        inside = [name for name in files if Path(name).suffix.lower() in TRANSCRIPT_SUFFIXES]
        inside = [name for name in inside if not (leave_out and leave_out(name))]
        if not inside:
            raise InputError(f"{path}: the folder holds no transcript (.txt, .xml, .docx or .csv)")
        if unread := [name for name in files if name.lower().endswith(_OTHER_DOCUMENTS)]:
            others = f" and {len(unread) - 1} more" if unread[1:] else ""
            message = f"{unread[0]}{others}: left out; save a transcript as .txt, .docx or TEI"
            warnings.warn(message, GlyphalignWarning, stacklevel=2)
        paths += inside
    return list(without_repeats(paths))
