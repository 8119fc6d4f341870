"""Finding a phrase on pages although the OCR misread it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from math import isnan

from glyphalign._core import align, score_many
from glyphalign._core.text import HYPHENS, fold, word_spans
from glyphalign.errors import InputError
from glyphalign.formats.current_text import CurrentLine, CurrentPage, current_pages
from glyphalign.formats.ocr_lines import GLYPH, ocr_of
from glyphalign.model.geometry import Box, bounds, corners, enclosing, part_of
from glyphalign.model.page import Page
from glyphalign.result import Result
from glyphalign.text.edits import EDITS
from glyphalign.text.script import direction_of, ends_without_space

# One letter in four may be wrong. With a lower score, short phrases match by chance on most pages.
DEFAULT_MIN_SCORE = 0.75
_BROKEN_WORD = re.compile(rf"(?<=\w) ?[{re.escape(HYPHENS)}]$")
# A quick sieve: no Han or kana character comes before U+2E80. `re` is fastest with the space first.
_SPACE_AFTER_HAN = re.compile(r" (?<=[^\0-\u2e7f] )")


@dataclass(frozen=True, slots=True)
class Hit:
    """One place where a phrase stands.

    Attributes:
        source: The page's file.
        page: Which page of that file, from 0.
        reading: The whole words that hold the phrase, as the file has them.
        score: 1 - edit distance / length of the phrase, after folding both texts.
        regions: For each line that the phrase runs over, the line's ID and the box of the words there.
    """

    source: str
    page: int
    reading: str
    score: float
    regions: list[tuple[str, Box]]


def _without_break(line: str) -> str:
    """The line without the hyphen of a word that it breaks."""
    return _BROKEN_WORD.sub("", line) if line[-1] in HYPHENS else line


def _searched(text: str) -> tuple[str, list[int]]:
    """Like `fold`, but without the spaces that some files put between Han characters."""
    folded, offsets = fold(text)
    spaces = (space.start() for space in _SPACE_AFTER_HAN.finditer(folded))
    idle = {at for at in spaces if ends_without_space(folded[at - 1])}
    if not idle:
        return folded, offsets
    left = [at for at in range(len(folded)) if at not in idle]
    return "".join(folded[at] for at in left), [offsets[at] for at in left]


class _SearchedPage:
    """The folded text of a page, with broken words joined, and the way back to its lines."""

    def __init__(self, page: CurrentPage) -> None:
        self.page = page
        self.lines = [line for line in page.lines if line.text]
        self.starts: list[int] = []
        self.text = ""
        for line in self.lines:
            self.starts.append(len(self.text))
            head = _without_break(line.text)
            runs_on = head != line.text or ends_without_space(head)
            self.text += head if runs_on else f"{head} "
        self.folded, self.offsets = _searched(self.text)

    def whole_words(self, start: int, end: int) -> tuple[int, int]:
        """The words of `text` that `folded[start:end]` touches."""
        start, end = self.offsets[start], self.offsets[end - 1] + 1
        left, right = self.text.rfind(" ", 0, start) + 1, self.text.find(" ", end) + 1 or None
        spans = [(left + a, left + b) for a, b in word_spans(self.text[left:right])]
        touched = [(a, b) for a, b in spans if a < end and b > start] or [(start, end)]
        return touched[0][0], touched[-1][1]

    def hit(self, start: int, end: int, score: float) -> Hit:
        """The hit on `text[start:end]`."""
        numbers = range(bisect_right(self.starts, start) - 1, bisect_left(self.starts, end))
        regions = [
            (self.lines[n].id, _box(self.lines[n], max(0, start - self.starts[n]), end - self.starts[n]))
            for n in numbers
        ]
        page = self.page.page
        return Hit(page.source, page.number, self.text[start:end], score, regions)


def _box(line: CurrentLine, start: int, end: int) -> Box:
    """The box of `line.text[start:end]`."""
    text, end = line.text, min(end, len(line.text))
    words = [word for word in line.words() if word.start < end and word.end > start]
    if not words:
        return _share_of(bounds(line.polygon), text, start, end)
    box = enclosing(word.box for word in words)
    first, last = words[0].start, words[-1].end
    if start <= first and end >= last - (_without_break(text[:last]) != text[:last]):
        return box
    # The file's word element holds more than the words found, as in Han text.
    glyphs = [row for row in line.table[start:end, GLYPH].tolist() if not isnan(row[0])]
    own = bounds((round(x), round(y)) for row in glyphs for x, y in corners(row))
    if own[2] > own[0] and own[3] > own[1]:
        return own
    return _share_of(box, text[first:last], start - first, end - first)


def _share_of(box: Box, text: str, start: int, end: int) -> Box:
    """An estimate of where `text[start:end]` stands in the box of the whole text."""
    return part_of(box, max(start, 0) / len(text), min(end / len(text), 1), direction_of(text, box))


def _matches(folded: str, phrase: str, most_edits: int) -> Iterator[tuple[int, int, int]]:
    """Start, end and edit distance of the best match, then of the best before and after it, and so on."""
    waiting = [(0, len(folded))]
    while waiting:
        start, end = waiting.pop()
        best = align(folded[start:end], phrase, EDITS, "infix", threads=1)
        first, last = best.transcript_span
        if -best.score <= most_edits and last > first:
            yield start + first, start + last, -best.score
            waiting += (start, start + first), (start + last, end)


def _bare(folded: str) -> str:
    return re.sub(r"^\W+|\W+$", "", folded) or folded


def _current(given: Page | Result | Iterable[Page | Result | CurrentPage]) -> Iterator[CurrentPage]:
    for one in [given] if isinstance(given, Page | Result) else given:
        if isinstance(one, Result):
            yield from current_pages(one, list(map(ocr_of, one.pages)))
        else:
            yield one if isinstance(one, CurrentPage) else CurrentPage.of_ocr(one)


def find(
    phrase: str,
    pages: Page | Result | Iterable[Page | Result | CurrentPage],
    *,
    min_score: float = DEFAULT_MIN_SCORE,
    whole_words: bool = False,
) -> list[Hit]:
    """Every place where the phrase stands, best first and else in the pages' order.

    Letter case, accents and old letter forms do not count, and the phrase may run over the end of a line.

    Args:
        phrase: What to look for.
        pages: From `read_pages`; or results, or pages from `read_shown`, to search their new words.
        min_score: 1 finds only exact matches.
        whole_words: Letters beyond the phrase count as errors, so that `total` misses `subtotal`.
    """
    wanted = _searched(" ".join(fold(phrase)[0].split()))[0]
    if not wanted:
        raise InputError("the phrase is empty")
    if not 0 < min_score <= 1:
        raise InputError(f"min_score is {min_score}, not a number above 0 and up to 1")
    most_edits = int(len(wanted) * (1 - min_score) + 1e-6)  # 10 * (1 - 0.9) is a little less than 1
    hits = []
    for page in _current(pages):
        searched = _SearchedPage(page)
        matches = _matches(searched.folded, wanted, most_edits)
        found = [(searched.whole_words(start, end), edits) for start, end, edits in matches]
        if whole_words and found:
            spans = [span for span, _ in found]
            texts = [_bare(_searched(searched.text[start:end])[0]) for start, end in spans]
            scores = score_many(texts, [_bare(wanted)] * len(spans), EDITS, threads=1).tolist()
            found = [
                (span, -score) for span, score in zip(spans, scores, strict=True) if -score <= most_edits
            ]
        for (start, end), same in groupby(sorted(found), lambda match: match[0]):
            hits.append(searched.hit(start, end, round(1 - next(same)[1] / len(wanted), 4)))
    return sorted(hits, key=lambda hit: -hit.score)
