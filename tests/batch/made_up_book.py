"""Books in a made-up language, and ALTO pages of them with known errors. The benchmark uses them too."""

import random
from itertools import accumulate, product
from xml.sax.saxutils import quoteattr

# No j or v, which fold to i and u.
LETTERS = "abcdefghilmnopqrstuxz"
_SYLLABLES = ["".join(parts) for parts in product("bcdfghlmnpqrstxz", "aeiou", ["", "", "n", "s", "r", "t"])]
_random = random.Random(0)
_WORDS = ["".join(_random.choices(_SYLLABLES, k=_random.choice([1, 2, 2, 3, 3, 4]))) for _ in range(30_000)]
# Zipf's law, as in real text: the common words are in every passage.
_WEIGHTS = list(accumulate(1 / (rank + 3) for rank in range(len(_WORDS))))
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


def misread(lines, rate, seed=0):
    """Each character is replaced (three times in five), dropped or followed by another at this rate."""
    chance = random.Random(seed)

    def read(character):
        if chance.random() >= rate:
            return character
        other = chance.choice(LETTERS.replace(character, ""))
        return chance.choice([other, other, other, "", character + other])

    return ["".join(map(read, line)) for line in lines]


def size(lines):
    return 1500, 60 * len(lines) + 200


def _box(column, row, length):
    return f'HPOS="{100 + PITCH * column}" VPOS="{100 + 60 * row}" WIDTH="{PITCH * length}" HEIGHT="40"'


def _line(id, row, text):
    words, column = [], 0
    for word in text.split():
        words.append(f"<String CONTENT={quoteattr(word)} {_box(column, row, len(word))}/>")
        column += len(word) + 1
    return f'<TextLine ID="{id}" {_box(0, row, len(text))}>{"<SP/>".join(words)}</TextLine>\n'


def alto(*pages, image=""):
    """A file of one or more pages, each given as its lines."""
    layout = ""
    for number, lines in enumerate(pages, 1):
        width, height = size(lines)
        rows = "".join(_line(f"p{number}l{row + 1}", row, text) for row, text in enumerate(lines))
        layout += (
            f'<Page ID="p{number}" PHYSICAL_IMG_NR="{number}" WIDTH="{width}" HEIGHT="{height}">'
            f'<PrintSpace><TextBlock ID="b{number}">\n{rows}</TextBlock></PrintSpace></Page>'
        )
    return (
        '<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#"><Description><MeasurementUnit>pixel'
        f"</MeasurementUnit><sourceImageInformation><fileName>{image}</fileName></sourceImageInformation>"
        f"</Description><Layout>{layout}</Layout></alto>"
    ).encode()
