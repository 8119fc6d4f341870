"""Which letters of the transcript the scribe leaves out.

Any letter but a word's first may be left out, and one after another more readily: that is a contraction or a
suspension. How often is learnt for each letter, then among its neighbours, then in its word, each rate being
the prior of the next.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from glyphalign.pipeline.hand.chain import Chain
from glyphalign.pipeline.hand.strips import Flags, Floats, Integers

# Before anything is learnt: the share of inner letters and of punctuation marks that are left out.
USUAL_RATE, MARK_RATE = 0.05, 0.3
# In letters: the weight of the usual rate in the page's, and of the wider context's rate in a context's.
PRIOR_LETTERS, PRIOR_CONTEXTS = 20, 1.5
# How much of the way to certainty a letter's rate goes if the letter before it is left out.
RUN_ON = 0.5
# The chance that a word's first letter is left out, or that two words have no gap.
FIRST_RATE, GAP_RATE = 0.003, 0.01


class DropRates(NamedTuple):
    """For each link the chance that it is left out: in all, after a written link, and after one left out."""

    overall: Floats
    opening: Floats
    extending: Floats


class _Level(NamedTuple):
    keys: list[str]
    key_of_link: Integers
    # For each key, how often other pages have it and leave it out.
    known: Floats


class Abbreviations:
    """The drops in a chain, as other pages and the chain's other words show them."""

    def __init__(self, chain: Chain, marks: Flags, known: dict[str, tuple[float, float]]) -> None:
        self._gaps, self._marks = chain.words < 0, marks
        self._firsts = ~self._gaps & np.roll(self._gaps, 1)
        self._first_of = np.maximum.accumulate(np.where(self._firsts, np.arange(len(marks)), 0))
        self._levels = []
        for level, contexts in enumerate((chain.letters, *chain.contexts)):
            index: dict[str, int] = {}
            numbers = np.array([index.setdefault(context, len(index)) for context in contexts])
            keys = [f"{level}{context}" for context in index]
            self._levels.append(
                _Level(keys, numbers, np.array([known.get(key, (0, 0)) for key in keys], np.float32))
            )
        # For each link, how often it is on the page, and how often it is left out there.
        self._own = np.zeros((len(marks), 2), np.float32)

    def _sums(self, level: _Level) -> Floats:
        return np.stack([np.bincount(level.key_of_link, counts) for counts in self._own.T], axis=1)

    def rates(self) -> DropRates:
        """Each link is judged without its own count."""
        seen, dropped = self._own[~self._marks].sum(axis=0) + self._levels[0].known.sum(axis=0)
        rate = np.where(
            self._marks, MARK_RATE, (dropped + PRIOR_LETTERS * USUAL_RATE) / (seen + PRIOR_LETTERS)
        )
        for level in self._levels:
            seen, dropped = ((self._sums(level) + level.known)[level.key_of_link] - self._own).T
            rate = (dropped + PRIOR_CONTEXTS * rate) / (seen + PRIOR_CONTEXTS)
        rate = rate.clip(FIRST_RATE, 0.9)
        rate[self._firsts & ~self._marks], rate[self._gaps] = FIRST_RATE, GAP_RATE
        extending = np.where(self._gaps, GAP_RATE, RUN_ON + (1 - RUN_ON) * rate)
        before = np.roll(rate, 1)
        opening = ((rate - before * extending) / (1 - before)).clip(0.3 * rate, 0.9)
        return DropRates(rate, np.where(self._gaps, GAP_RATE, opening), extending)

    def learn(self, written: Floats) -> None:
        """Count from how often each link was written. A word is there as often as its first letter."""
        present = np.where(self._marks[self._first_of], written[self._first_of - 1], written[self._first_of])
        seen = np.where(self._gaps, 0, present.clip(0, 1))
        self._own = np.stack([seen, (seen - written).clip(0)], axis=1)

    def counts(self) -> dict[str, tuple[float, float]]:
        """The page's own counts, as `Statistics.drops` has them."""
        return {
            key: (round(seen, 1), round(dropped, 1))
            for level in self._levels
            for key, (seen, dropped) in zip(level.keys, self._sums(level).tolist(), strict=True)
            if seen > 0.5
        }
