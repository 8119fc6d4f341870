"""Aligning kraken's own objects, for those who script kraken."""

# kraken imports this package on every call, so the imports that take time are inside the functions.

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import glyphalign as ga

if TYPE_CHECKING:
    from kraken.containers import Segmentation, ocr_record
    from PIL.Image import Image
    from typing_extensions import Unpack


def page_from_segmentation(
    segmentation: Segmentation,
    records: Iterable[ocr_record] | None = None,
    image_size: tuple[int, int] = (0, 0),
) -> ga.Page:
    """A page for `glyphalign.align_page` or `align_pages`, with the segmentation's IDs, regions and types.

    Args:
        segmentation: What the segmenter or an XML file gave.
        records: What the recogniser gave for its lines. Leave it out if `segmentation.lines` are records,
            or if no recogniser reads this hand.
        image_size: Width and height. Leave it out if the image will be at hand when the page is aligned.
    """
    from kraken.serialization import serialize

    name = os.fspath(segmentation.imagename or "")
    lines = segmentation.lines if records is None else list(records)
    if len(lines) != len(segmentation.lines):
        raise ga.InputError(f"{name}: {len(lines)} records for {len(segmentation.lines)} lines")
    alto = serialize(replace(segmentation, lines=lines, imagename=name), image_size, template="alto")
    return ga.read_page(name or "segmentation", alto.encode())


def align_segmentation(
    segmentation: Segmentation,
    records: Iterable[ocr_record] | None,
    transcripts: ga.Transcript | Iterable[ga.Transcript] | ga.Library,
    image: Image | str | os.PathLike[str] | None = None,
    *,
    options: ga.Options | None = None,
    spelling: ga.Spelling | None = None,
    expected: Sequence[ga.Stretch] = (),
    **keywords: Unpack[ga.OptionKeywords],
) -> ga.Result:
    """Give each transcript word its region on a page that kraken has segmented, and perhaps read.

    Args:
        segmentation: As for `page_from_segmentation`.
        records: Likewise.
        transcripts: One, several, or a `Library`, which saves indexing them for each page.
        image: The image that was read. By default the file `segmentation.imagename`.
        options: As for `glyphalign.align_page`, like the rest.
    """
    from glyphalign.plugin import image_beside, open_image

    found = image or image_beside(segmentation.imagename or "", os.fspath(segmentation.imagename or ""))
    pixels = open_image(found, grey=True) if isinstance(found, str | os.PathLike) else found
    page = page_from_segmentation(segmentation, records, pixels.size if pixels else (0, 0))
    if isinstance(image, str | os.PathLike):
        page = replace(page, image=os.fspath(image))
    return ga.align_page(
        page, transcripts, pixels, options=options, spelling=spelling, expected=expected, **keywords
    )
