"""Words that are broken over two pages. Each page guesses the break by itself; here they come to agree."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from glyphalign._core.text import HYPHENS
from glyphalign.errors import InputError
from glyphalign.model.result import AlignedPage, Region, Result, Word
from glyphalign.pipeline.neighbours import REACH

# Two pages that each claim a whole word share it if together they read less than this many times its
# length. A catchword, which is written out twice, gives 2.
WRITTEN_ONCE = 1.4
# Characters between a word and the next: a space, or a stray mark between two.
_NEXT = 3


class Edge(NamedTuple):
    """A word at an end of a page's text: its place, and how many characters the page shows and reads."""

    transcript: int
    start: int
    length: int
    shown: int
    read: int


class Edges(NamedTuple):
    """The words with which a page's passages begin and end."""

    first: list[Edge]
    last: list[Edge]


class Cut(NamedTuple):
    """A page holds the `head` of the word at `start`, up to its character `at`, or else the rest."""

    transcript: int
    start: int
    at: int
    head: bool


def shown(word: Word) -> str:
    """The part of a word that has regions."""
    return "".join(region.text for region in word.regions)


def _edge(word: Word) -> Edge:
    return Edge(word.transcript, word.start, len(word.text), len(shown(word)), len(word.ocr.rstrip(HYPHENS)))


def _runs(words: list[Word]) -> Iterator[tuple[Word, Word]]:
    """The first and last word of each run of words that have regions."""
    placed = [word for word in words if word.regions]
    if placed:
        first = placed[0]
        for word, following in pairwise(placed):
            if following.transcript != word.transcript or following.start > word.end + _NEXT:
                yield first, word
                first = following
        yield first, placed[-1]


def edges_of(result: Result) -> Edges:
    """Where the text of a one-page result may go on from the page before, and on to the next."""
    runs = list(_runs(result.words))
    return Edges(
        [_edge(w) for w, _ in runs if w.regions[0].order == 0 and w.text.endswith(shown(w))],
        [_edge(w) for _, w in runs if w.text.startswith(shown(w))],
    )


def _break_between(head: Edge, tail: Edge) -> int | None:
    if guesses := [at for at in (head.shown, tail.length - tail.shown) if 0 < at < head.length]:
        # Where the pages differ, the guess that better fits what each has read.
        return min(guesses, key=lambda at: abs(at - head.read) + abs(tail.length - at - tail.read))
    if min(head.read, tail.read) and head.length > 1 and head.read + tail.read < WRITTEN_ONCE * head.length:
        return min(max(round(head.length * head.read / (head.read + tail.read)), 1), head.length - 1)
    return None


def cuts_between(before: Edges, after: Edges) -> tuple[list[Cut], list[Cut]]:
    """What each of two consecutive pages has to change, so that their pieces spell the word."""
    tails = {(edge.transcript, edge.start): edge for edge in after.first}
    cuts: tuple[list[Cut], list[Cut]] = [], []
    for head in before.last:
        tail = tails.get((head.transcript, head.start))
        at = tail and _break_between(head, tail)
        if tail and at:
            if head.shown != at:
                cuts[0].append(Cut(head.transcript, head.start, at, head=True))
            if tail.shown != tail.length - at:
                cuts[1].append(Cut(tail.transcript, tail.start, at, head=False))
        for other in after.first if not tail else ():
            # The break falls between two words, so a page that shows only part of one has misread it.
            if other.transcript == head.transcript and 0 <= other.start - head.start - head.length <= _NEXT:
                if head.shown < head.length:
                    cuts[0].append(Cut(head.transcript, head.start, head.length, head=True))
                if other.shown < other.length:
                    cuts[1].append(Cut(other.transcript, other.start, 0, head=False))
    return cuts


def apply_cuts(result: Result, cuts: Iterable[Cut]) -> None:
    """Change a one-page result."""
    for cut in cuts:
        copies = [w for w in result.words if (w.transcript, w.start) == cut[:2] and w.regions]
        if copies:
            cut_word(copies[-1 if cut.head else 0], cut, result.pages)


def cut_word(word: Word, cut: Cut, pages: list[AlignedPage]) -> None:
    """Respell the piece next to the break, unless that would leave nothing of it."""
    region: Region = word.regions[-1 if cut.head else 0]
    old, others = region.text, len(shown(word)) - len(region.text)
    new = word.text[others : cut.at] if cut.head else word.text[cut.at : len(word.text) - others]
    line = next(line for line in pages[region.page].lines if line.id == region.line)
    # A hyphen says that the word goes on, even if the rest was not found.
    if new and not (cut.head and cut.at == len(word.text) and line.hyphen):
        region.text = new
        before, found, after = line.text.rpartition(old) if cut.head else line.text.partition(old)
        line.text = before + new + after if found else line.text


def mended(results: Iterable[Result | InputError]) -> Iterator[Result | InputError]:
    """Hold each page back until the next one with text has said where their shared word breaks."""
    held: list[Result | InputError] = []
    last = None
    for result in results:
        if isinstance(result, Result) and result.words:
            edges = edges_of(result)
            if last:
                earlier, later = cuts_between(last[1], edges)
                apply_cuts(last[0], earlier)
                apply_cuts(result, later)
            yield from held
            held, last = [], (result, edges)
        held.append(result)
        if not last or len(held) > REACH:
            yield from held
            held, last = [], None
    yield from held
