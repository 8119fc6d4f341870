"""Writing a result in any format."""

from __future__ import annotations

import os

from glyphalign import formats
from glyphalign.errors import InputError
from glyphalign.files import StrPath, is_one_of, write_atomically
from glyphalign.result import Result


def serialize(result: Result, format: str) -> bytes:
    """See `Result.serialize`."""
    formats.check_output_format(format)
    content: bytes = formats.implementation(format).serialize(result)
    return content


def write(result: Result, path: StrPath, format: str | None, overwrite_input: bool) -> None:
    """See `Result.write`."""
    if is_one_of(path, (transcript.source for transcript in result.transcripts)):
        raise InputError(f"{path}: is a transcript of this alignment; choose another name for the output")
    if not overwrite_input and is_one_of(path, (page.source for page in result.pages)):
        raise InputError(f"{path}: is an input of this alignment; choose another name for the output")
    origin = result.pages[0].origin if result.pages else None
    input_format = origin.document.format if origin and origin.document else None
    write_atomically(path, serialize(result, format or formats.default_format(input_format, os.fspath(path))))
