"""A page's image, in a form that a browser or a drawing can use."""

from __future__ import annotations

import io
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from glyphalign.errors import InputError
from glyphalign.files import read_bytes
from glyphalign.image import find_image, frames, open_image
from glyphalign.result import AlignedPage

if TYPE_CHECKING:
    from PIL.Image import Image

JPEG_QUALITY = 88  # no ringing shows round ink at the page's own size


class WebImage(NamedTuple):
    """The content of a JPEG or PNG file. `size` is that of the original."""

    content: bytes
    type: str
    size: tuple[int, int]


class Scan(NamedTuple):
    """Where a page's image is.

    Attributes:
        page: The page.
        path: None if it was not found.
        frame: From 0, for pages of one OCR file that share an image, as with a TIFF of many pages.
    """

    page: AlignedPage
    path: Path | None
    frame: int

    def open(self) -> Image:
        """Decode it, or raise `InputError`."""
        if self.path is None:
            cause = f"its image {self.page.image} was not found" if self.page.image else "names no image"
            raise InputError(f"{self.page.source}: {cause}")
        return open_image(self.path, frame=self.frame)

    def for_web(self, longest_side: int) -> WebImage:
        """The file itself if a browser shows it as Pillow does, else a converted copy."""
        if self.path and not self.frame and (same := _as_it_is(self.path, longest_side)):
            return same
        image = self.open()
        size, content = image.size, io.BytesIO()
        kind = "png" if image.getcolors(2) else "jpeg"
        image.thumbnail((longest_side, longest_side))
        image.save(content, kind, quality=JPEG_QUALITY, compress_level=1)
        return WebImage(content.getvalue(), kind, size)


def _as_it_is(path: Path, longest_side: int) -> WebImage | None:
    from PIL import Image

    # Whatever is wrong with the file, decoding it will say.
    with suppress(OSError, ValueError, Image.DecompressionBombError), Image.open(path) as image:
        plain = image.mode in ("1", "L", "P", "RGB") and "exif" not in image.info
        if plain and image.format in ("JPEG", "PNG") and max(image.size) <= longest_side:
            return WebImage(read_bytes(path), image.format.lower(), image.size)
    return None


def find_scans(pages: list[AlignedPage], folder: Path | None = None) -> list[Scan]:
    """Look for each page's image in `folder`, then where its OCR file says."""
    paths = [
        (folder and find_image(folder / (Path(page.source).name or "page"), page.image))
        or find_image(page.source, page.image)
        for page in pages
    ]
    return list(map(Scan, pages, paths, frames(zip((page.source for page in pages), paths, strict=True))))


def coordinate_space(page: AlignedPage, image_size: tuple[int, int] | None) -> tuple[int, int]:
    """The width and height that the page's polygons refer to."""
    if page.width and page.height:
        return page.width, page.height
    if image_size:
        return image_size
    points = np.array([point for line in page.lines for point in line.polygon] or [(1, 1)])
    width, height = points.max(0) + points.min(0).clip(0)  # the same margin on both sides
    return max(int(width), 1), max(int(height), 1)
