"""Pages drawn in block letters, so that any script works without a font and every true box is known."""

import math
import unicodedata
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from shapely import MultiPolygon, Polygon

import glyphalign as ga

EXAMPLE = Path(__file__).resolve().parents[2] / "examples"
GENESIS = " ".join((EXAMPLE / "transcript.txt").read_text(encoding="utf-8").split())
CAESAR = (
    "Gallia est omnis divisa in partes tres, quarum unam incolunt Belgae, aliam Aquitani, tertiam qui "
    "ipsorum lingua Celtae, nostra Galli appellantur. Hi omnes lingua, institutis, legibus inter se "
    "differunt. Gallos ab Aquitanis Garumna flumen, a Belgis Matrona et Sequana dividit. Horum omnium "
    "fortissimi sunt Belgae, propterea quod a cultu atque humanitate provinciae longissime absunt, "
    "minimeque ad eos mercatores saepe commeant."
)
PITCH, LEADING, MARGIN = 16, 56, 80
NOWHERE = (math.nan,) * 4


@dataclass
class Row:
    """`written` is drawn, in its order along the line; `read` is the OCR, by default the same.

    `order` gives the index in `written` of each character of `read`.
    """

    written: str
    read: str | None = None
    order: list[int] | None = None
    type: str | None = None
    at: tuple[int, int] | None = None
    missed: bool = False


@dataclass
class Drawn:
    page: ga.Page
    image: Image.Image
    # For each row, the polygons of the letters of each written word.
    words: list[list[list[list[tuple[float, float]]]]]

    def align(self, text, **options):
        return ga.align_page(self.page, ga.Transcript.from_text(text), self.image, **options)

    def holds(self, region, row, word):
        """Whether the region covers that written word and touches no other."""
        shape = Polygon(region.polygon)

        def covered(letters):
            ink = MultiPolygon([(letter, []) for letter in letters])
            return shape.intersection(ink).area / ink.area

        others = (
            w
            for r, words in enumerate(self.words)
            for n, w in enumerate(words)
            if (r, n) != (row, word) and abs(r - row) <= 1
        )
        return covered(self.words[row][word]) > 0.93 and all(covered(other) < 0.07 for other in others)

    def all_held(self, result):
        """Whether the result's regions are the written words, one for one, in order."""
        places = [(row, word) for row, words in enumerate(self.words) for word in range(len(words))]
        regions = [region for word in result.words for region in word.regions]
        return len(regions) == len(places) and all(
            self.holds(r, *p) for r, p in zip(regions, places, strict=True)
        )


def _bounds(points):
    return (*np.min(points, axis=0), *np.max(points, axis=0))


def _counterparts(written, read):
    """For each character that was read, the written one in whose place it stands."""
    changes = SequenceMatcher(None, written, read, autojunk=False).get_opcodes()
    return [
        min(a + n * (b - a) // (d - c), len(written) - 1) for _, a, b, c, d in changes for n in range(d - c)
    ]


def draw(rows, geometry="points", direction="ltr", slant=0.0, sag=0.0, ruled=False):
    """`geometry` is what the OCR knows: `points` (as kraken), `boxes`, `words` or `lines`."""
    rows = [Row(row) if isinstance(row, str) else row for row in rows]
    vertical = direction == "ttb"
    pitch = 2 * PITCH if vertical else PITCH
    starts = [row.at or (0, number) for number, row in enumerate(rows)]
    length = (
        pitch * max(column + len(row.written) for (column, _), row in zip(starts, rows, strict=True))
        + 2 * MARGIN
    )
    depth = LEADING * max(number for _, number in starts) + 2 * MARGIN
    image = Image.new("L", (depth, length) if vertical else (length, depth), 225)
    pen = ImageDraw.Draw(image)
    lines, glyphs, word_boxes, truth = [], [], [], []
    for number, (row, (column, level)) in enumerate(zip(rows, starts, strict=True)):

        def point(s, t, column=column, level=level, slant=slant):
            s += MARGIN + pitch * column - slant * t
            t += MARGIN + LEADING * level + sag * math.sin(math.pi * s / length)
            return (depth - t, s) if vertical else (length - s if direction == "rtl" else s, t)

        def block(start, end, top, bottom, point=point, **how):
            return [point(s, t, **how) for s, t in ((start, top), (end, top), (end, bottom), (start, bottom))]

        words, cells, end = [[]], [], 0
        for letter in row.written:
            if not unicodedata.combining(letter):
                end += pitch
                top, bottom = (
                    (-13, 13) if vertical else (-28 if letter in "bdfhklt" else -16, 10 * (letter in "gpq"))
                )
                if letter != " ":
                    words[-1].append(block(end - pitch + 2, end - 2, top, bottom))
                    pen.polygon(words[-1][-1], fill=30)
                if letter == " " or vertical:
                    words.append([])
            cells.append((end - pitch, end, None if letter == " " else len(words) - 1 - vertical))
        truth.append([word for word in words if word])
        if ruled:
            pen.line([point(-60, 14), point(end + 60, 14)], fill=30, width=2)
        if row.missed:
            continue
        read = row.written if row.read is None else row.read
        order = row.order or _counterparts(row.written, read)
        for letter, (start, stop, word) in zip(read, (cells[index] for index in order), strict=True):
            fired = start + (0.5 if vertical else 0.7) * pitch
            extent = (fired, fired) if geometry == "points" else (start + 2, stop - 2)
            glyphs.append(
                _bounds(block(*extent, -20, 8, slant=0)) if geometry in ("points", "boxes") else NOWHERE
            )
            boxed = geometry in ("boxes", "words") and letter != " " and word is not None and words[word]
            word_boxes.append(_bounds([p for shape in words[word] for p in shape]) if boxed else NOWHERE)
        steps = np.linspace(0, end, 9)
        top, bottom = (-22, 22) if vertical else (-34, 18)
        outline = [point(s, top, slant=0) for s in steps] + [point(s, bottom, slant=0) for s in steps[::-1]]
        outline, baseline = (
            [(round(x), round(y)) for x, y in p] for p in (outline, [point(s, 0) for s in steps])
        )
        lines.append(ga.Line(f"l{number}", read, outline, baseline, row.type))
    glyphs, word_boxes = (np.array(boxes, np.float32).reshape(-1, 4) for boxes in (glyphs, word_boxes))
    page = ga.Page(
        "drawn.xml", None, *image.size, tuple(lines), glyphs, word_boxes, np.ones(len(glyphs), np.float32)
    )
    return Drawn(page, image, truth)


def texts(result):
    return [line.text for line in result.pages[0].lines]
