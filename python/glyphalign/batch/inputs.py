"""The OCR files and transcripts that a call names."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from glyphalign.errors import InputError
from glyphalign.files import paths
from glyphalign.files.archive import Archive, is_zip
from glyphalign.files.disk import HEAD_BYTES, identity, read_head
from glyphalign.files.image import IMAGE_SUFFIXES
from glyphalign.files.stored import Stored
from glyphalign.formats.reading import ocr_format
from glyphalign.formats.source import Source

# A file with such a name is OCR or broken, unless it is XML of another kind.
_LIKELY_OCR = (".xml", ".hocr", ".alto", ".page", ".abbyy")
# One with such a name is OCR only if it looks like it.
_POSSIBLE_OCR = (".html", ".htm", ".xhtml", ".json", ".tsv", ".txt", ".cach")


class OcrFile(NamedTuple):
    """An input.

    Attributes:
        file: Where it is.
        relative: Its name below the folder or zip that was given.
        found: It was not named, but found in a folder or zip or by a pattern, and may be something else.
    """

    file: Stored
    relative: str
    found: bool


class Inputs(NamedTuple):
    """What a call names.

    Attributes:
        ocr: In natural order.
        transcripts: Their paths.
        failures: A message for each zip that is broken.
        none_found: The message for the case that no file is OCR.
    """

    ocr: list[OcrFile]
    transcripts: list[str]
    failures: dict[str, str]
    none_found: str


def is_collection(argument: str) -> bool:
    """Whether an argument is a folder, a zip or a pattern."""
    return os.path.isdir(argument) or paths.is_glob(argument) or _is_export(argument)


def _is_export(path: str) -> bool:
    return path.lower().endswith(".zip") or (
        not path.lower().endswith(_LIKELY_OCR) and is_zip(read_head(path))
    )


def is_something_else(name: str, content: bytes, *, found: bool) -> bool:
    """Whether to pass a file over in silence, like the METS of an export, which a shell's `*` names."""
    head = content[:HEAD_BYTES]
    if ocr_format(name, head):
        return False
    root = Source(name, head).root
    if not found:
        return root == "mets"
    # A web page is what a failed download leaves.
    return not name.lower().endswith(_LIKELY_OCR) or root.lower() not in ("", "html")


def _may_be_ocr(name: str) -> bool:
    return name.lower().endswith(_LIKELY_OCR + _POSSIBLE_OCR)


def _in_zip(path: str) -> list[OcrFile]:
    with Archive(path) as archive:
        names = [n for n in archive.names if _may_be_ocr(n) and not any(map(paths.is_hidden, n.split("/")))]
    top = len(posixpath.commonpath(map(posixpath.dirname, names))) if names else 0
    zipped = Stored.on_disk(path)
    return [OcrFile(zipped.inside(name), name[top:].lstrip("/"), True) for name in names]


def _candidates(arguments: Sequence[str], failures: dict[str, str]) -> Iterator[OcrFile]:
    for argument in arguments:
        for path in paths.matches(argument):
            if os.path.isdir(path):
                start = len(os.path.join(path, ""))
                names = filter(_may_be_ocr, paths.files_in(path))
                yield from (OcrFile(Stored.on_disk(name), name[start:], True) for name in names)
            elif _is_export(path):
                try:
                    yield from _in_zip(path)
                except InputError as error:
                    failures[path] = str(error)
            # A shell's `*` names the images too.
            elif len(arguments) > 1 and path.lower().endswith(IMAGE_SUFFIXES):
                continue
            elif path == argument or _may_be_ocr(path):
                yield OcrFile(Stored.on_disk(path), os.path.basename(path), path != argument)


def _is_below(path: str, folder: str) -> bool:
    return os.path.abspath(path).startswith(os.path.join(os.path.abspath(folder), ""))


def find_inputs(ocr: Sequence[str], transcripts: Sequence[str], output: str) -> Inputs:
    """Sort out pages, transcripts and the results in `output`, which may all share a folder."""
    failures: dict[str, str] = {}
    results = paths.results_in(output)
    named = [path for argument in transcripts for path in paths.matches(argument)]
    named_files = {identity(path) for path in named}
    # Ground truth in ALTO may lie in a folder of its own among the pages.
    nested = [
        t for t in named if os.path.isdir(t) and any(_is_below(t, o) for o in ocr) and not _holds(t, ocr)
    ]

    files: dict[object, OcrFile] = {}
    for one in _candidates(ocr, failures):
        file = identity(one.file.path) or one.file.path
        other = file in named_files or any(_is_below(one.file.path, folder) for folder in nested)
        if not (other and (one.found or len(ocr) > 1)):
            files.setdefault((file, one.file.member), one)
    # Results are input only where there is no other.
    files = {key: one for key, one in files.items() if one.file.place not in results} or files

    def is_no_transcript(path: str) -> bool:
        if os.path.abspath(path) in results:
            return True
        if (identity(path), "") not in files:
            return False
        head = read_head(path)
        return bool(ocr_format(path, head)) or Source(path, head).root == "mets"

    in_order = sorted(files.values(), key=lambda one: paths.natural_key(one.file.place))
    none_found = (
        f"{', '.join(ocr[:3])}: holds no ALTO, PAGE, hOCR, ABBYY XML, Tesseract TSV or PPOCRLabel file"
    )
    return Inputs(in_order, paths.transcript_paths(transcripts, is_no_transcript), failures, none_found)


def _holds(folder: str, arguments: Sequence[str]) -> bool:
    return any(_is_below(os.path.join(argument, "file"), folder) for argument in arguments)
