"""Where a doubtful page is expected, judging by the pages before and after it."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from glyphalign.model.page import Page
from glyphalign.pipeline.library import Library, Stretch

# An anchored page speaks for pages up to this many before and after it: a whole office may be repeated.
REACH = 16
# Lengths of OCR and transcript differ, so an expected stretch is widened by this share of the way to it.
DRIFT = 0.2

_Item = TypeVar("_Item")


class Landmark(NamedTuple):
    """What a page tells its neighbours: where it lies, if that is beyond doubt, and its character count."""

    anchor: Stretch | None = None
    length: int = 0


def landmark_of(page: Page, library: Library) -> Landmark:
    """Look a page up in the index."""
    return Landmark(library.anchor(page), sum(len(line.text) + 1 for line in page.lines))


def _expected_at(landmarks: Sequence[Landmark], index: int) -> list[Stretch]:
    """The `expected` of `align_page` for one page of a sequence. Empty for a page that needs no help."""
    own = landmarks[index]
    expected = []
    for step in () if own.anchor else (-1, 1):
        between = 0
        for other in range(index + step, min(max(index + step * (REACH + 1), -1), len(landmarks)), step):
            anchor, length = landmarks[other]
            if anchor:
                start = anchor.end + between if step < 0 else anchor.start - between - own.length
                slack = int(DRIFT * (between + own.length))
                expected.append(
                    Stretch(anchor.transcript, max(start - slack, 0), max(start + own.length + slack, 0))
                )
                break
            between += length
    return expected


class Neighbours(Generic[_Item]):
    """Is handed pages in order, and gives each back with its expected stretches once those are known."""

    def __init__(self) -> None:
        self._waiting: deque[_Item] = deque()
        self._window: deque[Landmark] = deque(maxlen=2 * REACH + 1)

    def add(self, item: _Item, landmark: Landmark) -> Iterator[tuple[_Item, list[Stretch]]]:
        """Take the next page, and yield those that need no more pages after them."""
        self._waiting.append(item)
        self._window.append(landmark)
        while self._waiting and (len(self._waiting) > REACH or landmark.anchor):
            yield self._next()

    def drain(self) -> Iterator[tuple[_Item, list[Stretch]]]:
        """Yield the rest, at the end of the book."""
        while self._waiting:
            yield self._next()

    def _next(self) -> tuple[_Item, list[Stretch]]:
        expected = _expected_at(self._window, len(self._window) - len(self._waiting))
        return self._waiting.popleft(), expected
