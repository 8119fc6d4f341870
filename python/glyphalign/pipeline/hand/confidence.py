"""The chance that a piece is on its word: a logistic model of what the last pass saw there."""

from __future__ import annotations

import numpy as np

from glyphalign.pipeline.hand.chain import Chain
from glyphalign.pipeline.hand.frames import FRAMES_PER_LETTER, Frames
from glyphalign.pipeline.hand.passes import Pass
from glyphalign.pipeline.hand.spans import Piece
from glyphalign.pipeline.hand.strips import Floats

# Rounded from a fit to pages with word truth (docs/accuracy.md), in the order of `signs_of`.
WEIGHTS = np.array([-4.3, 0.9, 2.1, 2.1, 1.5, 0.1, 1.3, -0.2, -1.2, -2.3], np.float32)
# In frames: the writing on each side of a piece that speaks for it.
_SIDE = round(12 * FRAMES_PER_LETTER)
# More words than this in a row say nothing new.
_LONGEST_RUN = 12


def signs_of(found: Pass, fits: Floats, chain: Chain, frames: Frames, pieces: list[Piece]) -> Floats:
    """`(pieces, signs)`. `fits` says for each frame how much better than a free reading its letter fits."""
    _, words, starts, ends, posteriors = (np.array(column) for column in zip(*pieces, strict=True))
    summed, counted = (
        np.concatenate([[0], np.cumsum(values)]) for values in (fits * frames.inked, frames.inked)
    )

    def mean_fit(start: Floats, end: Floats) -> Floats:
        first, last = start.clip(0, len(fits)), end.clip(0, len(fits))
        return np.asarray(
            (summed[last] - summed[first]) / (counted[last] - counted[first] + FRAMES_PER_LETTER)
        )

    sides = np.sort([mean_fit(starts - _SIDE, starts), mean_fit(ends, ends + _SIDE)], axis=0)
    # A run is a stretch of pieces whose words follow each other. Odd lines do not part it.
    counts = (words >= 0) | frames.usual[starts]
    before = np.concatenate(
        [[-1], words[np.maximum.accumulate(np.where(counts, np.arange(len(words)), 0))][:-1]]
    )
    runs = np.cumsum(counts & ~((before >= 0) & (words >= before) & (words <= before + 2)))
    places = np.arange(len(words))
    reach = np.sort(
        [places - np.searchsorted(runs, runs), np.searchsorted(runs, runs, "right") - 1 - places], axis=0
    )
    in_word = chain.words >= 0
    letters = np.bincount(chain.words[in_word])[words.clip(0)]
    written = np.bincount(chain.words[in_word], found.written[in_word])[words.clip(0)]
    length = np.bincount(words.clip(0), np.where(words >= 0, ends - starts, 0))[words.clip(0)]
    sure = posteriors.clip(0.05, 0.995)
    return np.column_stack(
        [
            np.ones(len(words)),
            np.log(sure / (1 - sure)),
            mean_fit(starts, ends),
            *sides,
            *np.log1p(reach.clip(max=_LONGEST_RUN)),
            np.log(length + 1),
            np.abs(np.log((length / FRAMES_PER_LETTER + 1) / (letters + 1))),
            written > 1.5 * letters,
        ]
    ).astype(np.float32)


def confidences_of(signs: Floats) -> Floats:
    """From 0 to 1, for each piece."""
    return np.asarray(1 / (1 + np.exp(-(signs @ WEIGHTS).clip(-20, 20))))
