"""Whether a page's OCR is too poor to go by."""

from __future__ import annotations

from glyphalign._core import score
from glyphalign.model.geometry import bounds
from glyphalign.model.page import Page
from glyphalign.model.result import AlignedLine, Word
from glyphalign.result import Result
from glyphalign.text.edits import COMMON
from glyphalign.text.script import letters_of

# OCR is poor if it and the text share no more than this of their letters. Above it a hand has added little.
POOR_AGREEMENT = 0.66
# OCR with this share of its own letters right is good, even if the text has many more, as for abbreviations.
GOOD_PRECISION = 0.85
# Those shares are measured on about this many words.
_MEASURED_WORDS = 80
# A page needs the hand if lines that have no OCR and were given no text make up this share of its writing.
UNREAD_SHARE = 0.05


def _length(line: AlignedLine) -> int:
    left, top, right, bottom = bounds(line.polygon or line.baseline or [(0, 0)])
    return max(right - left, bottom - top)


def _is_poor(words: list[Word]) -> bool:
    """Whether the OCR under these placed words has too few of their letters, in order."""
    sample = words[:: len(words) // _MEASURED_WORDS + 1]
    text, ocr = (
        letters_of("".join(word.text for word in sample)),
        letters_of("".join(word.ocr for word in sample)),
    )
    common = score(text, ocr, COMMON, threads=1)
    return 2 * common <= POOR_AGREEMENT * (len(text) + len(ocr)) and common <= GOOD_PRECISION * len(ocr)


def needs_hand(page: Page, result: Result) -> bool:
    """Whether a page may gain from a hand. `result` is what its OCR matched."""
    lines = result.pages[0].lines[: len(page.lines)]
    if _is_poor([word for word in result.words if word.regions]):
        return bool(lines)
    unread = sum(_length(line) for line in lines if not (line.text or line.ocr))
    return (
        bool(unread)
        and unread > UNREAD_SHARE * sum(map(_length, lines))
        and not all(w.regions for w in result.words)
    )
