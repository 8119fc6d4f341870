"""How text is written: its direction, its letters, and where its words end."""

from __future__ import annotations

from glyphalign._core.text import fold, is_right_to_left, word_spans
from glyphalign.model.geometry import Box, Direction, is_tall


def ends_without_space(text: str) -> bool:
    """Whether its last word ends with no need of a space, as in Han text."""
    return len(word_spans(f"{text[-1:]}x")) > 1


def direction_of(text: str, box: Box) -> Direction:
    """The way that a line of this text and this box reads."""
    if is_right_to_left(text):
        return "rtl"
    # A letter or two of an alphabet are taller than wide in a row too.
    return "ttb" if is_tall(box) and (len(text) > 2 or ends_without_space(text)) else "ltr"


def letters_of(text: str) -> str:
    """Its letters and digits, folded as pages are compared."""
    return "".join(filter(str.isalnum, fold(text)[0]))
