"""Small pages and corpora with known contents."""

import random

from alto_markup import alto_file, text_line
from example import TRUTH

# Pixels: a letter's width, the step from line to line, and a line's height.
LETTER, PITCH, HEIGHT = 20, 100, 50

SENTENCES = [
    "the modern committee will meet in the morning",
    "a farmer came home from the market with some corn",
    "Congress is in recess until the summer",
    "the members of the committee turn to the matter",
    "it is a warm morning and the barn is full of corn",
    "we burn the letters in 1983 and count 15 horses",
]


def box_of(row, start, end):
    return LETTER * (start + 1), PITCH * (row + 1), LETTER * (end + 1), PITCH * (row + 1) + HEIGHT


def alto_of_words(lines, size=(1600, 1200), image="page.png"):
    """`lines` are lists of (text, box)."""

    def line(row, words):
        left, top, right, bottom = zip(*(box for _, box in words), strict=True)
        return text_line(f"l{row}", (min(left), min(top), max(right), max(bottom)), words)

    return alto_file([(size, [line(row, words) for row, words in enumerate(lines)])], image)


def alto(*lines, words=True):
    """Each letter is 20 pixels wide. Without `words` a line is one String."""

    def placed(row, text):
        start = 0
        for word in text.split(" ") if words else [text]:
            yield word, box_of(row, start, start + len(word))
            start += len(word) + 1

    return alto_of_words([list(placed(row, text)) for row, text in enumerate(lines)])


def example_truth():
    """The example's word truth as ALTO."""
    lines = {}
    for word in TRUTH:
        for piece in word["pieces"]:
            text = word["text"] if len(word["pieces"]) == 1 else piece["written"]
            lines.setdefault(piece["line"], []).append((text, piece["box"]))
    return alto_of_words(list(lines.values()), size=(0, 0), image="page.jpg")


def misread_corpus():
    """Pairs from a recogniser that reads `rn` for `m`, `l` for `i`, `15` for `is`, and slips with spaces."""
    chance = random.Random(1)
    habits = [("m", "rn"), ("i", "l"), (" is ", " 15 "), ("8", "3"), ("tt", "t t"), ("of the", "ofthe")]

    def misread(text):
        for true, read in habits:
            first, *rest = text.split(true)
            text = first + "".join((read if chance.random() < 0.3 else true) + part for part in rest)
        return text

    documents = ["\n".join(chance.choices(SENTENCES, k=30)) for _ in range(8)]
    return [(text, misread(text)) for text in documents]
