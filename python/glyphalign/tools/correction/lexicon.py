"""The words of a collection, counted."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from glyphalign._core.text import word_spans


def words_of(line: str) -> list[str]:
    """The words of a line: runs between spaces, and single Han and kana characters."""
    return line.split() if line.isascii() else [line[start:end] for start, end in word_spans(line)]


@dataclass(frozen=True)
class Lexicon:
    """Words as they are written, with their capitals and punctuation, in NFC.

    Attributes:
        words: Each word with its count.
        pairs: A word, the word after it, and the count.
        line_ends: How often a word ends a line.
    """

    words: list[tuple[str, int]] = field(repr=False)
    pairs: list[tuple[str, str, int]] = field(repr=False)
    line_ends: list[tuple[str, int]] = field(repr=False)

    @classmethod
    def from_texts(cls, texts: Iterable[str]) -> Lexicon:
        """Count running texts, or lists with one word on each line."""
        if isinstance(texts, str):
            raise TypeError("give a list of texts")
        words: Counter[str] = Counter()
        pairs: Counter[tuple[str, str]] = Counter()
        line_ends: Counter[str] = Counter()
        for text in texts:
            lines = list(filter(None, map(words_of, unicodedata.normalize("NFC", text).splitlines())))
            sequence = [word for line in lines for word in line]
            words.update(sequence)
            # The order of a list says nothing about context.
            if len(sequence) > len(lines):
                pairs.update(pairwise(sequence))
                line_ends.update(line[-1] for line in lines)
        return cls(
            words.most_common(), [(*pair, n) for pair, n in pairs.most_common()], line_ends.most_common()
        )
