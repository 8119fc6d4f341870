"""The texts, page files and results among the files, folders and globs that a user names."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from glyphalign.errors import InputError
from glyphalign.files.disk import StrPath, read_head
from glyphalign.files.paths import expand, files_in
from glyphalign.formats.reading import ocr_format
from glyphalign.formats.source import Source

_TEXT_SUFFIXES = (".txt", ".text", ".docx", ".tei", "")
_PAGE_SUFFIXES = (".xml", ".hocr", ".html", ".json", ".tsv", ".txt")
_RESULT_SUFFIXES = (".json", ".xml", ".hocr", ".html")


def named_files(arguments: StrPath | Iterable[StrPath], *, texts: bool = True) -> list[str]:
    """The page files, and the texts if wanted."""

    def inside(folder: str) -> list[str]:
        if found := [name for name in files_in(folder) if _is_wanted(name, texts)]:
            return found
        raise InputError(f"{folder}: the folder holds no {'text or ' if texts else ''}page file")

    return expand(arguments, inside)


def result_files(arguments: Iterable[StrPath]) -> list[str]:
    """The files that glyphalign has aligned."""
    return expand(arguments, _results_in)


def _is_wanted(path: str, texts: bool) -> bool:
    suffix = Path(path).suffix.lower()
    if texts and suffix in _TEXT_SUFFIXES:
        return True
    if suffix not in _PAGE_SUFFIXES:
        return False
    head = read_head(path)
    # Whoever reads an empty or unreadable file says what is wrong with it.
    return not head or bool(ocr_format(path, head)) or (texts and Source(path, head).root == "TEI")


def _results_in(folder: str) -> list[str]:
    found = [name for name in files_in(folder, with_results=True) if _is_result(name)]
    if not found:
        raise InputError(
            f"{folder}: the folder holds no result of `glyphalign align` in JSON, ALTO, PAGE or hOCR"
        )
    # A page that was written in several formats is taken once, from the one that holds the most.
    whole = {name.removesuffix(".json") for name in found if name.endswith(".json")}
    return [name for name in found if name.endswith(".json") or name.rpartition(".")[0] not in whole]


def _is_result(path: str) -> bool:
    if not path.lower().endswith(_RESULT_SUFFIXES):
        return False
    if not os.access(path, os.R_OK):
        return True  # reading it will name the cause
    head = read_head(path)
    return b"glyphalign" in head and ocr_format(path, head) is not None
