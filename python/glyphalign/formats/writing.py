"""Writing a result in any format."""

from __future__ import annotations

import os
import warnings
from itertools import chain
from pathlib import Path

from glyphalign import formats
from glyphalign.errors import GlyphalignWarning, InputError
from glyphalign.files import StrPath, write_atomically
from glyphalign.guard import Guard
from glyphalign.result import Result

# The formats that can say in which unit their coordinates are.
_WITH_UNITS = ("alto", "json")


def serialize(result: Result, format: str, canvas: str | None = None) -> bytes:
    """See `Result.serialize`."""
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
    return content


def write(
    result: Result, path: StrPath, format: str | None, overwrite_input: bool, canvas: str | None
) -> None:
    """See `Result.write`."""
    images = [(page.image, Path(page.source).parent / page.image) for page in result.pages if page.image]
    sources = [] if overwrite_input else [page.source for page in result.pages]
    Guard(sources, (one.source for one in result.transcripts), chain.from_iterable(images)).check(path)
    origin = result.pages[0].origin if result.pages else None

    format = format or formats.default_format(origin.format if origin else None, os.fspath(path))
    write_atomically(path, serialize(result, format, canvas))
