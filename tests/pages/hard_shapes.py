"""Pages of awkward shapes, as files, with the true place of each letter. The benchmark uses them too."""

import random
import re
from dataclasses import dataclass
from pathlib import Path

from alto_markup import alto_file
from batch.made_up_book import LETTERS, misread, prose, wrap
from PIL import Image, ImageDraw

import glyphalign as ga

HAN = "Han columns"
SHAPES = ("columns", "no spaces", "one line", "one verse", HAN)
PITCH, LEADING, MARGIN = 12, 36, 40
ROWS, COLUMN = 110, 50
ERROR_RATE = 0.08
# Han characters are square, and a text draws on a few thousand.
HAN_PITCH, HAN_LETTERS = 30, "".join(chr(0x4E00 + 5 * rank) for rank in range(3000))


@dataclass
class Sample:
    shape: str
    ocr: Path
    transcript: Path
    # ALTO with the true words and their boxes.
    truth: Path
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
    if shape == HAN:
        zipf = [1 / (rank + 10) for rank in range(len(HAN_LETTERS))]
        return "".join(random.Random(seed).choices(HAN_LETTERS, zipf, k=size))
    text = f"{prose(8, seed)} " * size if shape == "one verse" else prose(size, seed)
    return text.replace(" ", "")[:size] if shape == "no spaces" else text[: text.rindex(" ", 0, size)]


@dataclass
class _Sheet:
    """Rows that run to the right. A Han sheet is turned clockwise, which makes columns from the right."""

    han: bool
    pitch: int
    height: int

    def point(self, x, y):
        return (self.height - y, x) if self.han else (x, y)

    def box(self, left, top, width):
        (x0, y0), (x1, y1) = self.point(left, top), self.point(left + width, top + 30)
        return f'HPOS="{min(x0, x1)}" VPOS="{y0}" WIDTH="{abs(x1 - x0)}" HEIGHT="{y1 - y0}"'

    def line(self, id, row, left, top, readings, word_pattern=r"\S+"):
        """ALTO with a box for each glyph that was read."""
        pitch = self.pitch
        read = [(letter, left + pitch * at) for at, letters in enumerate(readings) for letter in letters]
        words = []
        for word in re.finditer(word_pattern, "".join(letter for letter, _ in read)):
            glyphs = read[word.start() : word.end()]
            inner = "".join(f'<Glyph CONTENT="{c}" {self.box(x + 1, top, pitch - 2)}/>' for c, x in glyphs)
            box = self.box(glyphs[0][1], top, glyphs[-1][1] + pitch - glyphs[0][1])
            words.append(f'<String CONTENT="{word[0]}" {box}>{inner}</String>')
        whole = self.box(left, top, pitch * len(row))
        return f'<TextLine ID="{id}" {whole}>{"<SP/>".join(words)}</TextLine>\n'


def write_sample(folder, shape, size, seed=0):
    """A page of about `size` characters in block letters, its OCR, its transcript and its word truth."""
    text, chance, han = _text(shape, size, seed), random.Random(seed), shape == HAN
    if shape in ("no spaces", HAN):
        rows = re.findall(".{1,45}", text)
    else:
        rows = [text] if shape == "one line" else wrap(text)
    pitch, letters = (HAN_PITCH, HAN_LETTERS) if han else (PITCH, LETTERS)
    starts = [
        (MARGIN + pitch * COLUMN * (n // ROWS), MARGIN + LEADING * (n % ROWS)) for n in range(len(rows))
    ]
    width = starts[-1][0] + pitch * max(map(len, rows)) + MARGIN
    height = max(top for _, top in starts) + LEADING + MARGIN
    image, sheet = Image.new("L", (width, height), 225), _Sheet(han, pitch, height)
    pen, middles, read, true, offset = ImageDraw.Draw(image), {}, [], [], 0
    for number, (row, (left, top)) in enumerate(zip(rows, starts, strict=True)):
        offset = text.index(row, offset)
        for at, letter in enumerate(row):
            if letter != " ":
                x = left + pitch * at
                rise, fall = (7, 5) if han else (7 * (letter in "bdfhlt"), 5 * (letter in "gpq"))
                pen.rectangle((x + 2, top + 10 - rise, x + pitch - 3, top + 22 + fall), outline=30, width=4)
                middles[offset + at] = sheet.point(x + pitch // 2, top + 16)
        offset += len(row)
        read.append(
            sheet.line(f"l{number}", row, left, top, misread(row, ERROR_RATE, chance.random(), letters))
        )
        true.append(sheet.line(f"l{number}", row, left, top, row, r"\S" if han else r"\S+"))
    image = image.transpose(Image.Transpose.ROTATE_270) if han else image
    folder.mkdir()
    image.save(folder / "page.png")
    (folder / "transcript.txt").write_text(text, encoding="utf-8")
    for name, lines in ("page.xml", read), ("truth.xml", true):
        (folder / name).write_bytes(alto_file([(image.size, lines)], "page.png"))
    return Sample(shape, folder / "page.xml", folder / "transcript.txt", folder / "truth.xml", middles)
