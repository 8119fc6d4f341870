"""Write lines in a book hand on aged parchment, and say where each word's ink lies."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter, ImageFont

FONT = "/usr/share/fonts/truetype/isabella/Isabella.ttf"  # from Debian's fonts-isabella
RUBRIC = "# "  # starts a line that is written in red

# Pixels, as in a modest scan. The lines are close, as in a manuscript.
WIDTH, MARGIN, LEADING, LETTER_SIZE = 1200, 130, 72, 58
PARCHMENT, STAIN, BROWN, RED = np.array([(236, 221, 186), (176, 140, 90), (48, 30, 18), (165, 42, 28)])

Box = tuple[int, int, int, int]
Field = NDArray[np.float64]


@dataclass
class WrittenLine:
    """A line as it came out: the box of each word's ink, and the baseline."""

    words: list[tuple[str, Box]]
    baseline: list[tuple[int, int]]
    rubric: bool


def write_page(texts: list[str], rng: np.random.Generator) -> tuple[Image.Image, list[WrittenLine]]:
    size = WIDTH, 2 * MARGIN + LEADING * len(texts)
    black, red = Image.new("L", size), Image.new("L", size)
    lines = [
        _write_line(red if text.startswith(RUBRIC) else black, text, MARGIN + LEADING * (row + 0.7), rng)
        for row, text in enumerate(texts)
    ]
    return _age(black, red, rng), lines


def _write_line(ink: Image.Image, text: str, level: float, rng: np.random.Generator) -> WrittenLine:
    words = text.removeprefix(RUBRIC).split()
    fonts = [ImageFont.truetype(FONT, LETTER_SIZE * rng.uniform(0.97, 1.03)) for _ in words]
    widths = [font.getlength(word) for font, word in zip(fonts, words, strict=True)]
    space = np.clip((WIDTH - 2 * MARGIN - sum(widths)) / max(len(words) - 1, 1), 14, 26)
    phase, slope = rng.uniform(0, 2 * np.pi), rng.normal(0, 0.003)

    def baseline_at(x: float) -> int:
        return round(level + 2.5 * float(np.sin(x / 170 + phase)) + slope * (x - WIDTH / 2))

    x = MARGIN + rng.normal(0, 2)
    line = WrittenLine([], [], text.startswith(RUBRIC))
    for word, font, width in zip(words, fonts, widths, strict=True):
        origin = round(x), baseline_at(x + width / 2)
        stroke = Image.new("L", ink.size)
        ImageDraw.Draw(stroke).text(origin, word, fill=int(rng.uniform(205, 255)), font=font, anchor="ls")
        box = stroke.getbbox()
        assert box is not None
        ink.paste(255, mask=stroke)
        line.words.append((word, box))
        line.baseline.append(origin)
        x += width + space + rng.normal(0, 2)
    line.baseline.append((line.words[-1][1][2], baseline_at(x)))
    return line


def _noise(size: tuple[int, int], grain: int, rng: np.random.Generator) -> Field:
    """Smooth noise of about unit spread, with features `grain` pixels wide."""
    coarse = rng.standard_normal((size[1] // grain + 2, size[0] // grain + 2), dtype=np.float32)
    return np.asarray(Image.fromarray(coarse).resize(size, Image.Resampling.BICUBIC), dtype=np.float64)


def _age(black: Image.Image, red: Image.Image, rng: np.random.Generator) -> Image.Image:
    size = black.size
    y, x = np.mgrid[-1 : 1 : size[1] * 1j, -1 : 1 : size[0] * 1j]
    thumbed = 0.55 * np.maximum(abs(x), abs(y)) ** 10
    stains = 0.10 * _noise(size, 260, rng) + 0.04 * _noise(size, 40, rng) + 0.04 * _noise(size, 2, rng)
    verso = black.transpose(Image.Transpose.FLIP_LEFT_RIGHT).filter(ImageFilter.GaussianBlur(2.5))
    showing_through = 0.16 * np.roll(np.asarray(verso) / 255, LEADING // 3, axis=0)
    page = _blend(PARCHMENT, STAIN, 0.14 + thumbed + stains + showing_through)

    rubbed = np.clip(_noise(size, 110, rng) - 0.6, 0, 1.2)
    flaked = np.clip(0.25 * rubbed + (0.08 + 0.30 * rubbed) * _noise(size, 3, rng), 0, 1)
    for ink, colour in (black, BROWN), (red, RED):
        spread = np.asarray(ink.filter(ImageFilter.GaussianBlur(0.9))) / 255
        ragged = np.clip(1.25 * spread * (1 + 0.15 * _noise(size, 3, rng)) - 0.1, 0, 1)
        page = _blend(page, colour, ragged * (1 - flaked))
    return Image.fromarray(page.astype(np.uint8))


def _blend(under: Field, over: Field, share: Field) -> Field:
    return under + (over - under) * np.clip(share, 0, 1)[..., None]
