"""The image that a page's regions are fitted to."""

from __future__ import annotations

import os
import warnings
from dataclasses import replace
from typing import IO, TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from glyphalign.errors import GlyphalignWarning, InputError
from glyphalign.files.disk import StrPath
from glyphalign.files.image import Scan, grey_pixels, has_pages, same_shape
from glyphalign.model.page import Page

if TYPE_CHECKING:
    from PIL.Image import Image

ImageSource: TypeAlias = "StrPath | IO[bytes] | Image"

# Lines may stick out of their image by this share before a page of unstated size is another one.
OVERHANG = 0.05

NO_IMAGE = (
    "no page image was found, so regions are not fitted to the ink; put it beside the OCR file or name it"
)


class Ink(NamedTuple):
    """A page with its image.

    Attributes:
        page: In pixels, and with the image's size if it stated none.
        name: The image's path if it was given, else its name in the OCR file.
        pixels: None without an image.
        scan: Where the image is, if it is a file.
        scale: Image pixels to one of the page's, across and down.
    """

    page: Page
    name: str | None
    pixels: NDArray[np.uint8] | None = None
    scan: Scan | None = None
    scale: tuple[float, float] = (1.0, 1.0)


def load_ink(page: Page, image: ImageSource | None, *, wanted: bool) -> Ink:
    """Find the page's image unless it is given, and check that it can be this page's."""
    name = os.fspath(image) if isinstance(image, str | os.PathLike) else page.image
    if not wanted:
        return Ink(page, name)
    if image is None:
        image = page.find_image()
        if image is None:
            warnings.warn(NO_IMAGE, GlyphalignWarning, stacklevel=1)
            return Ink(page, name)
    pixels = grey_pixels(image, page.frame)
    height, width = pixels.shape
    scan = None
    if isinstance(image, str | os.PathLike):
        scan = Scan(os.fspath(image), page.frame if page.frame and has_pages(image) else 0)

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
