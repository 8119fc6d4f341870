"""One OCR file to one result, leaving nothing else behind."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from glyphalign import formats
from glyphalign.batch.images import ImageFinder
from glyphalign.batch.inputs import find_inputs
from glyphalign.batch.names import Guard, WrongCall
from glyphalign.batch.stored import Shelf, Stored
from glyphalign.errors import InputError
from glyphalign.formats.reading import read_pages, read_transcript
from glyphalign.pages.several import align_pages
from glyphalign.pages.spelling import Spelling
from glyphalign.result import Result


def align_file(
    ocr: str,
    transcripts: Sequence[str],
    output: str,
    *,
    format: str | None,
    images: str | None,
    canvas: str | None,
    overwrite_input: bool,
    spelling: Spelling | None,
    transcript_options: Mapping[str, Any],
    workers: int | None,
    **options: Any,
) -> Result:
    """Like `align_files`, but any fault raises `InputError`, and then nothing is written."""
    paths = find_inputs([ocr], transcripts, str(Path(output).parent)).transcripts
    guard = Guard()
    guard.protect("an input", [ocr])
    guard.protect("a page image", [images] if images else [])
    guard.protect("a transcript", paths)
    guard.check(output, ocr if overwrite_input else None)
    pages = read_pages(ocr)
    document = pages[0].document
    format = format or formats.default_format(document.format if document else None, output)
    if len(pages) > 1 and formats.FORMATS[format].one_page:
        raise WrongCall(
            f"{ocr}: has {len(pages)} pages, and the format {format} holds one; give a folder to -o"
        )
    if len(pages) > 1 and images and not Path(images).is_dir():
        raise WrongCall(f"--image {images}: for several pages, name the folder of their images")
    if images and not Path(images).exists():
        raise InputError(f"{images}: No such file or directory")

    found = ImageFinder(Shelf(), images).of_pages(Stored.on_disk(ocr), [page.image for page in pages])
    names = [image.name if image else None for image in found]
    guard.protect("a page image", filter(None, names))
    guard.check(output, ocr if overwrite_input else None)
    texts = [read_transcript(path, **transcript_options) for path in paths]
    threads = 1 if len(pages) == 1 else workers
    result = align_pages(
        pages, texts, names if images else None, spelling=spelling, threads=threads, **options
    )
    result.write(output, format, overwrite_input=overwrite_input, canvas=canvas)
    return result
