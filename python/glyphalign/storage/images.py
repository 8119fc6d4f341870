"""The image of a result's page, for showing it or cutting it up."""

from __future__ import annotations

import io
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from glyphalign.errors import InputError
from glyphalign.files.archive import Archive
from glyphalign.files.disk import StrPath, read_bytes
from glyphalign.files.image import Scan, find_image, frames, open_image
from glyphalign.model.result import AlignedPage

if TYPE_CHECKING:
    from PIL.Image import Image


class PageImage(NamedTuple):
    """A page, and its scan if that was found."""

    page: AlignedPage
    scan: Scan | None

    def file(self) -> io.BytesIO:
        """The content of the scan's file, under its name."""
        if self.scan is None:
            cause = f"its image {self.page.image} was not found" if self.page.image else "names no image"
            raise InputError(f"{self.page.source}: {cause}; name the folder of the images with --images")
        path = Path(self.scan.path)
        holder = _holder(path) or path
        if holder == path:
            file = io.BytesIO(read_bytes(path))
        else:
            with Archive(holder) as archive:
                file = io.BytesIO(archive.read(path.relative_to(holder).as_posix()))
        file.name = self.scan.path
        return file

    def open(self) -> Image:
        """Decode it, or raise `InputError`."""
        # Of a volume in one TIFF, only the page is read.
        if self.scan and _holder(Path(self.scan.path)) == Path(self.scan.path):
            return open_image(self.scan.path, frame=self.scan.frame)
        return open_image(self.file(), frame=self.scan.frame if self.scan else 0)


def _holder(path: Path) -> Path | None:
    """The file itself, or the zip that its path leads through."""
    return next((place for place in (path, *path.parents) if os.path.isfile(place)), None)


def find_page_images(pages: Sequence[AlignedPage], folder: StrPath | None = None) -> list[PageImage]:
    """Look in `folder`, then where each page was aligned, and then where its OCR file says."""

    def path_of(page: AlignedPage) -> str | None:
        found = folder and find_image(Path(folder, Path(page.source).name or "page"), page.image)
        if not found and page.scan and _holder(Path(page.scan.path)):
            return page.scan.path
        found = found or find_image(page.source, page.image)
        return str(found) if found else None

    paths = list(map(path_of, pages))
    counted = frames(zip((page.source for page in pages), paths, strict=True))
    return [
        PageImage(page, Scan(path, page.scan.frame if page.scan else frame) if path else None)
        for page, path, frame in zip(pages, paths, counted, strict=True)
    ]
