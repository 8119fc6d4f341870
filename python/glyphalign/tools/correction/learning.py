"""Counting a recogniser's confusions in pairs of truth and OCR."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from glyphalign._core import align_many
from glyphalign.errors import InputError, note
from glyphalign.text.edits import Hunk, hunks
from glyphalign.tools.correction.lexicon import Lexicon, words_of
from glyphalign.tools.correction.model import CorrectionModel

# `ill` read as `m` is one confusion. Longer ones recur only as whole words, which are counted apart.
LONGEST_FRAGMENT = 4
# A longer difference is text that one side lacks, and no misreading.
LONGEST_MISREADING = 16
# The share of a text that lies in runs of four or more equal characters is under a tenth for unrelated
# texts, and a quarter for OCR with every second character wrong.
TELLING_RUN, LEAST_TELLING_SHARE = 4, 0.15
# A single word, or a line of Han text, can have this share right without any long run.
WELL_READ_SHARE = 0.6


def learn(pairs: Iterable[tuple[str, str]], texts: Iterable[str] = ()) -> CorrectionModel:
    """Learn a recogniser's confusions, and the words that it meets.

    Args:
        pairs: The true text and the OCR of lines, pages or documents. Their line breaks need not agree.
        texts: More correct text or word lists, for the lexicon.
    """
    given = list(pairs)
    spaced = [[" ".join(unicodedata.normalize("NFC", text).split()) for text in pair] for pair in given]
    tally, unrelated = _Tally(), 0
    alignments = align_many([truth for truth, _ in spaced], [ocr for _, ocr in spaced])
    for (truth, ocr), alignment in zip(spaced, alignments, strict=True):
        parts = list(hunks(alignment))
        if _are_related(parts, min(len(truth), len(ocr))):
            for passage in _passages(parts):
                tally.add(truth, ocr, passage)
        else:
            unrelated += 1
    if not tally.truths:
        raise InputError("nothing to learn from: no OCR resembles its truth")
    if unrelated:
        note(
            f"in {unrelated} of {len(given)} pairs the OCR does not resemble the truth; they teach words only"
        )
    lexicon = Lexicon.from_texts([*(truth for truth, _ in given), *texts])
    return CorrectionModel(lexicon, tally.confusions(), [(*pair, n) for pair, n in tally.words.most_common()])


def _are_related(parts: Sequence[Hunk], shorter: int) -> bool:
    runs = [part.truth_end - part.truth_start for part in parts if part.equal]
    telling = sum(run for run in runs if run >= TELLING_RUN)
    return bool(runs) and (
        telling >= LEAST_TELLING_SHARE * shorter or sum(runs) >= WELL_READ_SHARE * parts[-1].truth_end
    )


def _passages(parts: Sequence[Hunk]) -> Iterator[Sequence[Hunk]]:
    def is_reading(part: Hunk) -> bool:
        longer_side = max(part.truth_end - part.truth_start, part.ocr_end - part.ocr_start)
        return part.equal or longer_side <= LONGEST_MISREADING

    return (list(run) for read, run in groupby(parts, is_reading) if read)


class _Tally:
    """How fragments and words of the truth were read."""

    def __init__(self) -> None:
        self.truths: list[str] = []
        self.right: Counter[str] = Counter()
        self.fragments: Counter[tuple[str, str]] = Counter()
        self.words: Counter[tuple[str, str]] = Counter()

    def add(self, truth: str, ocr: str, passage: Sequence[Hunk]) -> None:
        self.truths.append(truth[passage[0].truth_start : passage[-1].truth_end])
        self.right.update("".join(truth[part.truth_start : part.truth_end] for part in passage if part.equal))
        self.fragments.update(
            pair for part in passage if not part.equal for pair in _fragments(truth, ocr, part)
        )
        self.words.update(_word_readings(truth, ocr, passage))

    def confusions(self) -> list[tuple[str, str, int, int]]:
        text = "\n".join(self.truths)
        occurrences = Counter(text)
        occurrences[""] = len(text)
        wanted = {truth for truth, _ in self.fragments}
        for length in range(2, LONGEST_FRAGMENT + 1):
            grams = map("".join, zip(*(text[skip:] for skip in range(length)), strict=False))
            occurrences.update(filter(wanted.__contains__, grams))
        right = [((letter, letter), self.right[letter]) for letter in sorted(set(text) - {"\n"})]
        return [(*pair, n, max(n, occurrences[pair[0]])) for pair, n in self.fragments.most_common() + right]


def _fragments(truth: str, ocr: str, difference: Hunk) -> Iterator[tuple[str, str]]:
    """A difference by itself and with its neighbours, which often cause it (Brill and Moore, 2000)."""
    _, truth_start, truth_end, ocr_start, ocr_end = difference
    if truth_end - truth_start == ocr_end - ocr_start > 1:
        yield from zip(truth[truth_start:truth_end], ocr[ocr_start:ocr_end], strict=True)
    for before, after in ((0, 0), (1, 0), (0, 1), (1, 1)):
        if before <= min(truth_start, ocr_start) and truth_end + after <= len(truth):
            true = truth[truth_start - before : truth_end + after]
            read = ocr[ocr_start - before : ocr_end + after]
            # Words are corrected one at a time, so the spaces round them are no context.
            spaced = (before and true[0] == " ") or (after and true[-1] == " ")
            if not spaced and max(len(true), len(read)) <= LONGEST_FRAGMENT:
                yield true, read


def _word_readings(truth: str, ocr: str, passage: Sequence[Hunk]) -> Iterator[tuple[str, str]]:
    """The texts between the spaces that both sides have, where they are one word or two."""
    true = read = ""
    for equal, truth_start, truth_end, ocr_start, ocr_end in passage:
        if equal and " " in (same := truth[truth_start:truth_end]):
            first, *whole, last = same.split(" ")
            yield from _if_words(true + first, read + first)
            yield from ((word, word) for word in whole if word.isascii() or len(words_of(word)) == 1)
            true = read = last
        else:
            true, read = true + truth[truth_start:truth_end], read + ocr[ocr_start:ocr_end]
    yield from _if_words(true, read)


def _if_words(true: str, read: str) -> Iterator[tuple[str, str]]:
    if all(
        text and text == text.strip() and len(words_of(text)) <= 1 + (" " in text) for text in (true, read)
    ):
        yield true, read
