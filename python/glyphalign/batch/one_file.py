"""One OCR file to one result, leaving nothing else behind."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from glyphalign import formats
from glyphalign.batch.images import ImageFinder, check_given_images
from glyphalign.batch.inputs import OcrFile, find_inputs
from glyphalign.errors import WrongCall
from glyphalign.files.image import has_pages
from glyphalign.files.stored import Shelf, Stored
from glyphalign.formats.reading import read_pages, read_transcript
from glyphalign.model.result import Result
from glyphalign.model.spelling import Spelling
from glyphalign.pipeline.book import align_pages
from glyphalign.pipeline.options import Options, types_of
from glyphalign.storage.guard import Guard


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

    pages = read_pages(ocr)

    format = format or formats.default_format(pages[0].format, output)
    if len(pages) > 1 and formats.FORMATS[format].one_page:
        raise WrongCall(
            f"{ocr}: has {len(pages)} pages, and the format {format} holds one; give a folder to -o"
        )
    check_given_images(images, len(pages))

    Options(**options).note_unknown_types(types_of(pages))
    file = OcrFile(Stored.on_disk(ocr), Path(ocr).name, found=False)
    found = ImageFinder(Shelf(), images).of_pages(file, [page.image for page in pages])
    names = [
        image.name if image and (not page.frame or has_pages(image.path)) else None
        for image, page in zip(found, pages, strict=True)
    ]
    Guard([ocr], paths, filter(None, names)).check(output, made_from=ocr, overwrite=overwrite_input)
    texts = [read_transcript(path, **transcript_options) for path in paths]
    threads = 1 if len(pages) == 1 else workers
    result = align_pages(
        pages, texts, names if images else None, spelling=spelling, threads=threads, **options
    )
    result.write(output, format, overwrite_input=overwrite_input, canvas=canvas)
    return result
