"""Documents for the stand-in: the project's example page, and made-up books of any length."""

import io
import random
import textwrap
from typing import NamedTuple

from example import EXAMPLES
from PIL import Image, ImageDraw

import glyphalign as ga

SOURCE = "kraken:model"
# Pixels from letter to letter, from line to line and round the text; letters on a line.
PITCH, LEADING, MARGIN, COLUMNS = 20, 60, 60, 60
# Keys of the stand-in's `BLOCK_TYPES`.
MAIN, COMMENTARY = 2, 3


def cut(symbol, x, top, bottom, confidence=0.9):
    """An entry of `graphs` as recognition leaves it: without width."""
    return {"c": symbol, "poly": [[x, top], [x, bottom], [x, bottom], [x, top]], "confidence": confidence}


def add_example(server, *, read=True):
    """The example page with kraken's reading of it, or with its lines alone."""
    page = ga.read_page(EXAMPLES / "ocr.xml")
    document = server.add_document("Genesis")
    layer = server.add_layer(document, SOURCE) if read else None
    part = server.add_part(
        document, "page.jpg", (page.width, page.height), (EXAMPLES / "page.jpg").read_bytes()
    )
    boxes = iter(page.glyph_boxes.tolist())
    for line in page.lines:
        graphs = [cut(c, (b[0] + b[2]) // 2, b[1], b[3]) for c, b in zip(line.text, boxes, strict=False)]
        added = server.add_line(part, line.baseline, line.polygon)
        if read:
            server.add_row(added, layer, line.text, graphs)
    return document


def made_up_lines(count, seed=1, letters=("bcdfglmnprstv", "aeiou")):
    chance = random.Random(seed)

    def word():
        return "".join(chance.choice(kind) for _ in range(chance.randint(1, 4)) for kind in letters)

    return textwrap.wrap(" ".join(word() for _ in range(count * 12)), COLUMNS)[:count]


UNRELATED = " ".join(made_up_lines(18, letters=("hjkqwxz", "aeiouy", "hjkqwxz")))


class Book(NamedTuple):
    document: int
    lines: list[str]

    @property
    def text(self):
        return " ".join(self.lines)


def add_book(server, pages=3, lines=6, *, texts=None, rtl=False, typology=lambda row: MAIN):
    """Each letter is a bar of ink, `PITCH` from the next. The OCR has one in twelve wrong."""
    chance = random.Random(2)
    texts = texts or made_up_lines(pages * lines)
    document = server.add_document("Invented codex")
    layer = server.add_layer(document, SOURCE)
    size = width, _ = 2 * MARGIN + PITCH * max(map(len, texts)), 2 * MARGIN + LEADING * lines
    for number in range(pages):
        image = Image.new("L", size, 255)
        draw, found = ImageDraw.Draw(image), []
        for row, text in enumerate(texts[number * lines : (number + 1) * lines]):
            top, graphs = MARGIN + row * LEADING, []
            for column, symbol in enumerate(text):
                x = MARGIN + column * PITCH + PITCH // 2
                x = width - x if rtl else x
                if symbol != " ":
                    draw.rectangle((x - 7, top + 14, x + 7, top + 40), outline=0, width=3)
                    symbol = chance.choice(text.replace(" ", "")) if chance.random() < 1 / 12 else symbol
                graphs.append(cut(symbol, x, top, top + 52))
            left, right = sorted(graph["poly"][0][0] for graph in (graphs[0], graphs[-1]))
            found.append((row, left - PITCH, right + PITCH, top, graphs))
        file = io.BytesIO()
        image.save(file, "PNG", compress_level=1)
        part = server.add_part(document, f"f{number + 1}.png", size, file.getvalue())
        for row, left, right, top, graphs in found:
            mask = [[left, top], [right, top], [right, top + 52], [left, top + 52]]
            region = server.add_region(part, mask, typology(row))
            line = server.add_line(part, [[left, top + 40], [right, top + 40]], mask, region)
            server.add_row(line, layer, "".join(graph["c"] for graph in graphs), graphs)
    return Book(document, texts)
