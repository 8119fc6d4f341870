"""Page images: their names, and decoding them."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import PureWindowsPath
from typing import IO, TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from glyphalign.errors import ImageError
from glyphalign.files.disk import StrPath

if TYPE_CHECKING:
    from PIL.Image import Image

# Resizing rounds each side to whole pixels; a larger difference of shape means another crop.
_SHAPE_TOLERANCE = 0.01


def same_shape(size: tuple[int, int], other: tuple[int, int]) -> bool:
    """Whether one width and height is the other, resized."""
    return abs(size[0] * other[1] / (size[1] * other[0]) - 1) <= _SHAPE_TOLERANCE


def stem_of(name: str | None) -> str:
    """Of an image's name, which may be a path with either kind of slash."""
    return PureWindowsPath(name or "").stem


def frames(images: Iterable[Hashable]) -> list[int]:
    """For the image of each page, how many earlier pages have it too."""
    counters: dict[Hashable, Iterator[int]] = defaultdict(count)
    return [next(counters[image]) for image in images]


def has_pages(path: StrPath | IO[bytes]) -> bool:
    """Whether an image holds several pages. The second frame of a camera's JPEG is only a preview."""
    from PIL import Image

    with suppress(OSError), Image.open(path) as image:
        return image.format == "TIFF" and bool(getattr(image, "is_animated", False))
    return False


def open_image(path: StrPath | IO[bytes], *, grey: bool = False, frame: int = 0) -> Image:
    """Decode an image, upright as kraken and viewers show it, in 8 bits and without transparency."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    try:
        with Image.open(path) as image:
            if frame:
                image.seek(frame)
            if grey:
                image.draft("L", image.size)
            ImageOps.exif_transpose(image, in_place=True)
            return _plain(image, grey=grey)
    except (OSError, EOFError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        known = not isinstance(error, UnidentifiedImageError)
        reason = (getattr(error, "strerror", None) or error) if known else "not an image that Pillow reads"
        name = path if isinstance(path, str | os.PathLike) else getattr(path, "name", "the image")
        raise ImageError(f"{name}: {f'page {frame + 1}: ' if frame else ''}{reason}") from error


def _plain(image: Image, *, grey: bool) -> Image:
    from PIL import Image

    if image.mode.startswith(("I", "F")):
        # Pillow's own conversion clips at 255 instead of scaling.
        deep = np.asarray(image, np.float32)
        image = Image.fromarray((deep.clip(0) * (255 / max(float(deep.max()), 1e-6))).astype(np.uint8))
    elif image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    mode = "L" if grey or image.mode in ("1", "L") else "RGB"
    return image if image.mode == mode else image.convert(mode)


def grey_pixels(image: StrPath | IO[bytes] | Image, frame: int = 0) -> NDArray[np.uint8]:
    """The rows of an image, from its file or already open."""
    from PIL.Image import Image

    return np.asarray(
        _plain(image, grey=True) if isinstance(image, Image) else open_image(image, grey=True, frame=frame)
    )
