"""Writing a result in any format."""

from __future__ import annotations

import os
import warnings
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from glyphalign import formats
from glyphalign.errors import GlyphalignWarning, InputError, WrongCall
from glyphalign.files.disk import StrPath, identity, read_head
from glyphalign.files.image import IMAGE_SUFFIXES
from glyphalign.formats.checksum import with_checksum
from glyphalign.formats.reading import read_result
from glyphalign.model.result import Result
from glyphalign.storage.guard import Guard
from glyphalign.storage.outputs import write_output

# The formats that can say in which unit their coordinates are.
_WITH_UNITS = ("alto", "json")
# A name with such an ending would pass a result off as something else.
_OTHER_KINDS = (*IMAGE_SUFFIXES, ".xlsx", ".xls", ".docx", ".pdf", ".zip")


def serialize(result: Result, format: str, canvas: str | None = None) -> bytes:
    """See `Result.serialize`. The scans are written as they are named: see `for_folder`."""
    formats.check_output_format(format)
    if not result.pages and format != "json":
        raise InputError(f"a result without pages cannot be written as {format}")
    if len(result.pages) > 1 and formats.FORMATS[format].one_page:
        raise InputError(
            f"{result.pages[0].source}: a file in the format {format} holds one page, "
            f"not {len(result.pages)}; write each page by itself, or choose another format"
        )
    for page in result.pages:
        if page.origin and page.origin.unit != "pixel" and format not in _WITH_UNITS:
            message = (
                f"{page.source}: the coordinates are in {page.origin.unit}; give the image to get pixels"
            )
            warnings.warn(message, GlyphalignWarning, stacklevel=3)
    options = {"canvas": canvas} if format == "iiif" else {}
    content: bytes = formats.implementation(format).serialize(result, **options)
    return with_checksum(content) if formats.FORMATS[format].checksum else content


def for_folder(result: Result, folder: StrPath | None) -> Result:
    """The result with its scans named from the folder that it is written to; without, if unknown."""
    pages = [
        replace(page, scan=page.scan.seen_from(folder) if page.scan and folder else None)
        for page in result.pages
    ]
    return replace(result, pages=pages)


def write(
    result: Result, path: StrPath, format: str | None, overwrite_input: bool, canvas: str | None
) -> None:
    """See `Result.write`."""
    sources = [page.source for page in result.pages]
    images = [
        name
        for page in result.pages
        if page.image
        for name in (page.image, Path(page.source).parent / page.image)
    ]
    images += (page.scan.path for page in result.pages if page.scan)
    Guard([] if overwrite_input else sources, (one.source for one in result.transcripts), images).check(path)
    if os.fspath(path).lower().endswith(_OTHER_KINDS):
        raise WrongCall(
            f"{path}: a result is no {Path(path).suffix} file; end it in .json, .xml or .csv, say"
        )
    origin = result.pages[0].origin if result.pages else None
    format = format or formats.default_format(origin.format if origin else None, os.fspath(path))
    content = serialize(for_folder(result, Path(path).parent), format, canvas)
    as_input = identity(path) in map(identity, sources)
    # The wrong transcript must not cost an earlier result.
    write_output(path, content, as_input=as_input, keep=not result.words and _holds_words(path))


def _holds_words(path: StrPath) -> bool:
    with suppress(InputError):
        return bool(read_head(path) and read_result(path).words)
    return False
