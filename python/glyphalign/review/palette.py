"""How the kinds of region look, in pictures and on the review page alike."""

from __future__ import annotations

from glyphalign.model.result import Word

# A matched word is doubtful below this: more than one in five such regions is expected to be wrong.
DOUBTFUL_BELOW = 0.8

# Blue against vermilion survives every common colour blindness. The other two also differ by their dashes.
COLOURS = {"sure": "#0072b2", "doubtful": "#d55e00", "inferred": "#7b2d8e", "unmatched": "#555555"}


def kind_of(word: Word, doubtful_below: float) -> str:
    """The key in `COLOURS` of a word that has regions."""
    if word.status == "inferred":
        return "inferred"
    return "doubtful" if word.confidence < doubtful_below else "sure"
