"""The image that a page's regions are fitted to."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import IO, TYPE_CHECKING, NamedTuple, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from glyphalign._core.page import shows_lines
from glyphalign.errors import InputError, note
from glyphalign.files.disk import StrPath
from glyphalign.files.image import grey_pixels, has_pages, same_shape
from glyphalign.model.geometry import Point
from glyphalign.model.page import Page, Scan
from glyphalign.storage.images import ScanFile, find_scan, open_scan

if TYPE_CHECKING:
    from PIL.Image import Image

ImageSource: TypeAlias = "StrPath | Scan | IO[bytes] | Image"

# Lines may stick out of their image by this share before a page of unstated size is another one.
OVERHANG = 0.05

NO_IMAGE = (
    "no page image was found, so regions are not fitted to the ink; put it beside the OCR file or name it"
)
FOREIGN_IMAGE = "the image does not show the page's lines, so it is left out: another page's, or upside down?"


class Ink(NamedTuple):
    """A page with its image.

    Attributes:
        page: In pixels, and with the image's size if it stated none.
        name: The image's path if it was given, else its name in the OCR file.
        pixels: None without an image.
        scan: Where the image is, if it is a file.
        scale: Image pixels to one of the page's, across and down.
        holes: For each line that is a mended row, the two ends of each stretch that the OCR never saw.
    """

    page: Page
    name: str | None
    pixels: NDArray[np.uint8] | None = None
    scan: Scan | None = None
    scale: tuple[float, float] = (1.0, 1.0)
    holes: Sequence[Sequence[Sequence[Point]]] = ()


def _decoded(page: Page, image: ImageSource) -> tuple[NDArray[np.uint8], Scan | None]:
    if isinstance(image, str | os.PathLike):
        image = Scan(os.fspath(image), page.frame if page.frame and has_pages(image) else 0)
    if isinstance(image, Scan):
        return np.asarray(open_scan(image, grey=True)), image
    if isinstance(image, ScanFile):
        return grey_pixels(image, image.scan.frame), image.scan
    in_turn = page.frame and hasattr(image, "read") and has_pages(cast("IO[bytes]", image))
    return grey_pixels(image, page.frame if in_turn else 0), None


def load_ink(
    page: Page,
    image: ImageSource | None,
    *,
    wanted: bool,
    search: bool = True,
    is_noise: Callable[[Ink], bool] | None = None,
) -> Ink:
    """Decode the page's image, and check that it can be this page's. If none is given, `search` for it.

    `is_noise` is asked about a page that contradicts its image. OCR that is noise says nothing of the image.
    """
    name = os.fspath(image) if isinstance(image, str | os.PathLike) else page.image
    if not wanted:
        return Ink(page, name)
    if image is None and (image := find_scan(page) if search else None) is None:
        note(NO_IMAGE)
        return Ink(page, name)
    pixels, scan = _decoded(page, image)
    ink = _scaled(page, name, pixels, scan)
    if shows_lines(ink.page, pixels, ink.scale):
        return ink
    if is_noise and is_noise(Ink(ink.page, name)) and shows_lines(ink.page.unread(), pixels, ink.scale):
        return ink
    note(FOREIGN_IMAGE, page.source)
    return Ink(ink.page, name)


def _scaled(page: Page, name: str | None, pixels: NDArray[np.uint8], scan: Scan | None) -> Ink:
    """The page with an image of its shape."""
    height, width = pixels.shape
    label = f"{page.source}: the image {scan.path if scan else name} is {width} x {height}"
    if not (page.width and page.height):
        reach = np.array([(0, 0), *(point for line in page.lines for point in line.polygon)]).max(axis=0)
        if (reach > (1 + OVERHANG) * np.array([width, height])).any():
            raise InputError(f"{label}, but the lines reach to {reach[0]} x {reach[1]}")
        return Ink(replace(page, width=width, height=height), name, pixels, scan)
    if not same_shape((width, height), (page.width, page.height)):
        raise InputError(
            f"{label}, which is not the shape of the page, {page.width} x {page.height}: cropped or turned?"
        )
    if page.unit != "pixel":
        return Ink(page.in_pixels_of(width, height), name, pixels, scan)
    return Ink(page, name, pixels, scan, (width / page.width, height / page.height))
