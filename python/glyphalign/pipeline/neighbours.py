"""Where a doubtful page is expected, judging by the pages before and after it."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from glyphalign.model.page import Page
from glyphalign.pipeline.library import Library, Stretch

# An anchored page speaks for pages up to this many before and after it: a whole office may be repeated.
REACH = 16
# Lengths of OCR and transcript differ, so an expected stretch is widened by this share of the way to it.
DRIFT = 0.2

_Item = TypeVar("_Item")


class Sighting(NamedTuple):
    """What a page tells its neighbours: where it lies, if that is beyond doubt, and its characters."""

    anchor: Stretch | None
    length: int


def sight(page: Page, library: Library) -> Sighting:
    """Look a page up in the index."""
    return Sighting(library.anchor(page), sum(len(line.text) + 1 for line in page.lines))


def expected_at(sightings: Sequence[Sighting], index: int) -> list[Stretch]:
    """The `expected` of `align_page` for one page of a sequence. Empty for a page that needs no help."""
    own = sightings[index]
    expected = []
    for step in () if own.anchor else (-1, 1):
        between = 0
        for other in range(index + step, min(max(index + step * (REACH + 1), -1), len(sightings)), step):
            anchor, length = sightings[other]
            if anchor:
                start = anchor.end + between if step < 0 else anchor.start - between - own.length
                slack = int(DRIFT * (between + own.length))
                expected.append(
                    Stretch(anchor.transcript, max(start - slack, 0), max(start + own.length + slack, 0))
                )
                break
            between += length
    return expected


def with_expected(sighted: Iterable[tuple[_Item, Sighting]]) -> Iterator[tuple[_Item, list[Stretch]]]:
    """Each item with its `expected_at`, as soon as the pages after it allow."""
    waiting: deque[_Item] = deque()
    window: deque[Sighting] = deque(maxlen=2 * REACH + 1)
    for item, sighting in sighted:
        waiting.append(item)
        window.append(sighting)
        while waiting and (len(waiting) > REACH or window[-len(waiting)].anchor):
            expected = expected_at(window, len(window) - len(waiting))
            yield waiting.popleft(), expected
    while waiting:
        expected = expected_at(window, len(window) - len(waiting))
        yield waiting.popleft(), expected
