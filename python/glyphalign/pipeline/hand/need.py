"""Whether a page's OCR is too poor to go by."""

from __future__ import annotations

from glyphalign.model.geometry import bounds
from glyphalign.model.page import Page
from glyphalign.model.result import AlignedLine
from glyphalign.result import Result
from glyphalign.text.edits import edit_distance
from glyphalign.text.script import letters_of

# OCR that gets more than this share of its matched lines' letters wrong is poor.
POOR_ERROR_RATE = 0.3
# The error rate is measured on about this many lines.
_MEASURED_LINES = 8
# A page needs the hand if lines that have no OCR and were given no text make up this share of its writing.
UNREAD_SHARE = 0.05


def _length(line: AlignedLine) -> int:
    left, top, right, bottom = bounds(line.polygon or line.baseline or [(0, 0)])
    return max(right - left, bottom - top)


def error_rate(lines: list[AlignedLine]) -> float:
    """Of the OCR's letters against those of the text that the lines were given."""
    pairs = [
        (letters_of(line.text), letters_of(line.ocr)) for line in lines[:: len(lines) // _MEASURED_LINES + 1]
    ]
    return sum(edit_distance(*pair) for pair in pairs) / max(sum(len(text) for text, _ in pairs), 1)


def needs_hand(page: Page, result: Result) -> bool:
    """Whether a page may gain from a hand. `result` is what its OCR matched."""
    lines = result.pages[0].lines[: len(page.lines)]
    matched = [line for line in lines if line.text]
    if not matched or error_rate(matched) > POOR_ERROR_RATE:
        return bool(lines)
    unread = sum(_length(line) for line in lines if not (line.text or line.ocr))
    return (
        bool(unread)
        and unread > UNREAD_SHARE * sum(map(_length, lines))
        and not all(w.regions for w in result.words)
    )
