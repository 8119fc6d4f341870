"""Error rates, and which characters are confused."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from glyphalign._core import Alignment, Alignments, align_many, score_many
from glyphalign.errors import InputError
from glyphalign.text.edits import COMMON, EDITS, hunks
from glyphalign.text.script import ends_without_space

# A longer difference is missing or garbled text, not a confusion.
_LONGEST_CONFUSION = 3


def share(part: float, whole: float) -> float:
    """`part / whole`, and 0 of nothing."""
    return part / whole if whole else 0.0


class Edits(NamedTuple):
    """The fewest edits that turn the truth into the OCR, counted in characters or in words."""

    matches: int
    substitutions: int
    deletions: int
    insertions: int

    @property
    def truth(self) -> int:
        """The length of the truth."""
        return self.matches + self.substitutions + self.deletions

    @property
    def errors(self) -> int:
        """The edit distance."""
        return self.substitutions + self.deletions + self.insertions

    @property
    def error_rate(self) -> float:
        """Edits for each unit of the truth. It can exceed 1."""
        return share(self.errors, self.truth)

    @property
    def precision(self) -> float:
        """The share of the OCR that is right."""
        return share(self.matches, self.matches + self.substitutions + self.insertions)

    @property
    def recall(self) -> float:
        """The share of the truth that was read."""
        return share(self.matches, self.truth)


@dataclass(frozen=True)
class TextScores:
    """How well OCR agrees with its truth, over all pairs together.

    Attributes:
        characters: Code points, with one space for each run of spaces and line breaks.
        words: Runs between spaces.
        lines: How many the truth has, without blank ones.
        right_lines: How many of them the OCR has exactly, in the same order.
        alignments: Of the characters of each pair.
    """

    characters: Edits
    words: Edits
    lines: int
    right_lines: int
    alignments: Alignments = field(repr=False)

    @cached_property
    def confusions(self) -> list[tuple[str, str, int]]:
        """True text, its reading and the count, commonest first."""
        counts = Counter(pair for one in self.alignments for pair in _confusions(one))
        return [(*pair, count) for pair, count in counts.most_common()]

    @property
    def cer(self) -> float:
        """The character error rate."""
        return self.characters.error_rate

    @property
    def wer(self) -> float:
        """The word error rate."""
        return self.words.error_rate

    @property
    def character_accuracy(self) -> float:
        """One less the character error rate, and at least 0."""
        return max(0.0, 1 - self.cer)

    @property
    def line_accuracy(self) -> float:
        """The share of lines without any error."""
        return share(self.right_lines, self.lines)


def normalised(text: str, *, ignore_case: bool = False, ignore_punctuation: bool = False) -> str:
    """The text in NFC, and without what is not to count."""
    text = unicodedata.normalize("NFC", text.casefold() if ignore_case else text)
    if ignore_punctuation:
        text = text.translate({ord(c): None for c in set(text) if unicodedata.category(c).startswith("P")})
    return text


def _running_texts(truth: list[str], ocr: list[str]) -> tuple[str, str]:
    """A space for each line break, but none after Han text that the two sides break into other lines."""
    if len(truth) == len(ocr):
        return " ".join(truth), " ".join(ocr)
    true, read = (
        "".join(line if ends_without_space(line) else f"{line} " for line in lines).rstrip()
        for lines in (truth, ocr)
    )
    return true, read


def _total(alignments: Alignments) -> Edits:
    rows = [(one.matches, one.mismatches, one.deletions, one.insertions) for one in alignments]
    return Edits(*map(sum, zip(*rows, strict=True)))


def _confusions(alignment: Alignment) -> Iterator[tuple[str, str]]:
    truth, ocr = str(alignment.transcript), str(alignment.ocr)
    for equal, truth_start, truth_end, ocr_start, ocr_end in hunks(alignment):
        if not equal:
            true, read = truth[truth_start:truth_end], ocr[ocr_start:ocr_end]
            if len(true) == len(read):
                yield from zip(true, read, strict=True)
            elif max(len(true), len(read)) <= _LONGEST_CONFUSION:
                yield true, read


def evaluate_texts(
    pairs: Iterable[tuple[str, str]], *, ignore_case: bool = False, ignore_punctuation: bool = False
) -> TextScores:
    """Compare each true text with its OCR. A pair may be a line, a page or a book."""

    def lines_of(text: str) -> list[str]:
        text = normalised(text, ignore_case=ignore_case, ignore_punctuation=ignore_punctuation)
        return [" ".join(words) for line in text.splitlines() if (words := line.split())]

    lines: Sequence[Sequence[list[str]]] = list(zip(*(map(lines_of, pair) for pair in pairs), strict=True))
    if not lines or not any(lines[0]):
        raise InputError("the truth has no text")
    truths, ocrs = zip(*map(_running_texts, *lines), strict=True)
    characters = align_many(truths, ocrs, EDITS)
    words = align_many([text.split() for text in truths], [text.split() for text in ocrs], EDITS)
    right_lines = int(score_many(lines[0], lines[1], COMMON).sum())
    return TextScores(_total(characters), _total(words), sum(map(len, lines[0])), right_lines, characters)
