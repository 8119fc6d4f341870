"""Books in a made-up language, and ALTO pages of them with known errors. The benchmarks use them too."""

import io
import random
from itertools import accumulate, pairwise, product

from alto_markup import alto_file, text_line
from PIL import Image, ImageDraw

# No j or v, which fold to i and u.
LETTERS = "abcdefghilmnopqrstuxz"
_SYLLABLES = ["".join(parts) for parts in product("bcdfghlmnpqrstxz", "aeiou", ["", "", "n", "s", "r", "t"])]
_random = random.Random(0)
# Zipf's laws, as in real text: the common words are in every passage, and they are short.
_WORDS = [
    "".join(_random.choices(_SYLLABLES, k=max(len(str(rank)) - _random.choice([0, 1, 1]), 1)))
    for rank in range(30_000)
]
_WEIGHTS = list(accumulate(1 / (rank + 3) for rank in range(len(_WORDS))))
# Pixels from one letter to the next.
PITCH = 20


def prose(words, seed):
    return " ".join(random.Random(seed).choices(_WORDS, cum_weights=_WEIGHTS, k=words))


def wrap(text, width=45):
    lines, start = [], 0
    while len(text) - start > width:
        end = text.rindex(" ", start, start + width)
        lines.append(text[start:end])
        start = end + 1
    return [*lines, text[start:]]


def paginate(text, lines=12):
    """The lines of each page."""
    rows = wrap(text)
    return [rows[start : start + lines] for start in range(0, len(rows), lines)]


def misread(lines, rate, seed=0, letters=LETTERS):
    """Each character is replaced (three times in five), dropped or followed by another at this rate."""
    chance = random.Random(seed)

    def read(character):
        if chance.random() >= rate:
            return character
        other = chance.choice(letters.replace(character, ""))
        return chance.choice([other, other, other, "", character + other])

    return ["".join(map(read, line)) for line in lines]


def size(lines):
    return 1500, 60 * len(lines) + 200


def _box(column, row, length):
    return 100 + PITCH * column, 100 + 60 * row, 100 + PITCH * (column + length), 140 + 60 * row


def _line(id, row, text):
    words, column = [], 0
    for word in text.split():
        words.append((word, _box(column, row, len(word))))
        column += len(word) + 1
    return text_line(id, _box(0, row, len(text)), words)


def alto(*pages, image=""):
    """A file of one or more pages, each given as its lines."""
    layout = [
        (size(lines), [_line(f"p{number}l{row + 1}", row, text) for row, text in enumerate(lines)])
        for number, lines in enumerate(pages, 1)
    ]
    return alto_file(layout, image)


def picture(lines):
    """Ink in the upper half of each word's box, so that fitted regions differ from estimated ones."""
    image, file = Image.new("L", size(lines), 255), io.BytesIO()
    for row, line in enumerate(lines):
        for column in (column for column, letter in enumerate(line) if letter != " "):
            x, y = 100 + PITCH * column, 100 + 60 * row
            ImageDraw.Draw(image).rectangle((x + 3, y + 4, x + 9, y + 20), fill=0)
    image.save(file, "PNG")
    return file.getvalue()


def broken(text, count, hyphen):
    """Pages of which each but the last ends inside a word, and the offsets of those words."""
    pages, starts, chance = paginate(text)[:count], [], random.Random(0)
    for before, after in pairwise(pages):
        if len(word := after[0].split()[0]) >= 4:
            at = chance.randint(2, len(word) - 2)
            starts.append(text.index(after[0]))
            before[-1], after[0] = f"{before[-1]} {word[:at]}{hyphen}", after[0][at:]
    return pages, starts
