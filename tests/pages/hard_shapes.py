"""Pages of awkward shapes, as files, with the true place of each letter. The benchmark uses them too."""

import random
import re
from dataclasses import dataclass
from pathlib import Path

from batch.made_up_book import misread, prose, wrap
from PIL import Image, ImageDraw

import glyphalign as ga

SHAPES = ("columns", "no spaces", "one line", "one verse")
PITCH, LEADING, MARGIN = 12, 36, 40
ROWS, COLUMN = 110, 50
ERROR_RATE = 0.08


@dataclass
class Sample:
    shape: str
    ocr: Path
    transcript: Path
    # The middle of each letter's ink, by its offset in the transcript.
    middles: dict[int, tuple[int, int]]

    def align(self, **options):
        return ga.align_page(ga.read_page(self.ocr), ga.read_transcript(self.transcript), **options)

    def share_in_place(self, result):
        """The share of the letters that lie within the bounds of a region of their own unit."""
        held = set()
        for word in result.words:
            for region in word.regions:
                xs, ys = zip(*region.polygon, strict=True)
                left, right, top, bottom = min(xs), max(xs), min(ys), max(ys)
                for offset in range(word.start, word.end):
                    x, y = self.middles[offset]
                    if left <= x <= right and top <= y <= bottom:
                        held.add(offset)
        return len(held) / len(self.middles)


def _text(shape, size, seed):
    text = f"{prose(8, seed)} " * size if shape == "one verse" else prose(size, seed)
    return text.replace(" ", "")[:size] if shape == "no spaces" else text[: text.rindex(" ", 0, size)]


def _box(left, top, width):
    return f'HPOS="{left}" VPOS="{top}" WIDTH="{width}" HEIGHT="30"'


def _line(id, row, left, top, chance):
    """ALTO with a box for each glyph that was read."""
    readings = misread(row, ERROR_RATE, chance.random())
    read = [(letter, left + PITCH * at) for at, letters in enumerate(readings) for letter in letters]
    words = []
    for word in re.finditer(r"\S+", "".join(letter for letter, _ in read)):
        glyphs = read[word.start() : word.end()]
        inner = "".join(f'<Glyph CONTENT="{letter}" {_box(x + 1, top, PITCH - 2)}/>' for letter, x in glyphs)
        box = _box(glyphs[0][1], top, glyphs[-1][1] + PITCH - glyphs[0][1])
        words.append(f'<String CONTENT="{word[0]}" {box}>{inner}</String>')
    return f'<TextLine ID="{id}" {_box(left, top, PITCH * len(row))}>{"<SP/>".join(words)}</TextLine>\n'


def write_sample(folder, shape, size, seed=0):
    """A page of about `size` characters in block letters, its OCR and its transcript."""
    text, chance = _text(shape, size, seed), random.Random(seed)
    rows = (
        re.findall(".{1,45}", text) if shape == "no spaces" else [text] if shape == "one line" else wrap(text)
    )
    starts = [
        (MARGIN + PITCH * COLUMN * (n // ROWS), MARGIN + LEADING * (n % ROWS)) for n in range(len(rows))
    ]
    width = starts[-1][0] + PITCH * max(map(len, rows)) + MARGIN
    height = max(top for _, top in starts) + LEADING + MARGIN
    image = Image.new("L", (width, height), 225)
    pen, middles, lines, offset = ImageDraw.Draw(image), {}, [], 0
    for number, (row, (left, top)) in enumerate(zip(rows, starts, strict=True)):
        offset = text.index(row, offset)
        for at, letter in enumerate(row):
            if letter != " ":
                x = left + PITCH * at
                rise, fall = 7 * (letter in "bdfhlt"), 5 * (letter in "gpq")
                pen.rectangle((x + 2, top + 10 - rise, x + PITCH - 3, top + 22 + fall), fill=30)
                middles[offset + at] = (x + PITCH // 2, top + 16)
        offset += len(row)
        lines.append(_line(f"l{number}", row, left, top, chance))
    folder.mkdir()
    image.save(folder / "page.png")
    (folder / "transcript.txt").write_text(text, encoding="utf-8")
    (folder / "page.xml").write_text(
        '<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#"><Description><MeasurementUnit>pixel'
        "</MeasurementUnit><sourceImageInformation><fileName>page.png</fileName></sourceImageInformation>"
        f'</Description><Layout><Page ID="p" PHYSICAL_IMG_NR="1" WIDTH="{width}" HEIGHT="{height}">'
        f'<PrintSpace><TextBlock ID="b">\n{"".join(lines)}</TextBlock></PrintSpace></Page></Layout></alto>',
        encoding="utf-8",
    )
    return Sample(shape, folder / "page.xml", folder / "transcript.txt", middles)
