"""Where a doubtful page is expected, judging by the pages before and after it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from glyphalign.page import Page
from glyphalign.pages.library import Library, Stretch

# An anchored page speaks for pages up to this many before and after it: a whole office may be repeated.
REACH = 16
# Lengths of OCR and transcript differ, so an expected stretch is widened by this share of the way to it.
DRIFT = 0.2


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
