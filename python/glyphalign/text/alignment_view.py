"""An alignment as three rows of text: the transcript, the OCR, and O, X or a blank for each column."""

from __future__ import annotations

import shutil
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from glyphalign._core import Alignment

GAP = "_"
# Carries a combining mark that has a column to itself.
DOTTED_CIRCLE = "◌"
# Symbols that show nothing, or would move the cursor, and have no picture of their own.
UNSEEN = "·"
# Terminals that lay out right-to-left text would reverse stretches of a row, and so its columns.
LEFT_TO_RIGHT_OVERRIDE, END_OVERRIDE = "\u202d", "\u202c"
# The Control Pictures block has a picture for each C0 control, in order.
CONTROL_PICTURES = 0x2400
# Controls, format characters, lone surrogates, and separators of lines and paragraphs.
UNSEEN_CATEGORIES = ("Cc", "Cf", "Cs", "Zl", "Zp")
# These letters join the one before them, as marks do.
JOINING_LETTERS = ("HANGUL JUNGSEONG", "HANGUL JONGSEONG")
# A notebook shows this many blocks, which is about a screenful.
PREVIEW_BLOCKS = 10

# The text of a symbol, and its width in terminal cells.
Cell = tuple[str, int]
# Columns of the three rows, each padded to one width.
Block = list[tuple[str, str, str]]


def format_alignment(alignment: Alignment, width: int | None = None) -> str:
    """Blocks of three rows, each at most `width` cells wide, with an empty line between them."""
    width = shutil.get_terminal_size().columns if width is None else width
    if width < 1:
        raise ValueError(f"width must be 1 or more, not {width}")
    return "\n\n".join(map(_rows, _blocks(alignment, width)))


def pretty_print(alignment: Alignment, printer: Any) -> None:
    """Give IPython's printer the summary and, unless it is inside a list or the like, the first blocks."""
    blocks = (
        [] if printer.indentation else list(islice(_blocks(alignment, printer.max_width), PREVIEW_BLOCKS))
    )
    parts = [repr(alignment), *map(_rows, blocks)]
    if blocks and (rest := len(alignment) - sum(map(len, blocks))):
        parts.append(f"... and {rest:,} more of {len(alignment):,} columns; print() shows them all")
    printer.text("\n\n".join(parts))


def _blocks(alignment: Alignment, width: int) -> Iterator[Block]:
    characters = isinstance(alignment.transcript, (str, bytes)) and isinstance(alignment.ocr, (str, bytes))
    between = "" if characters else " "
    block: Block = []
    used = 0
    for above, below, mark in _columns(alignment):
        cells = max(cell[1] for cell in (above, below) if cell)
        if block and used + len(between) + cells > width:
            yield block
            block, used = [], 0
        lead = between if block else ""
        used += len(lead) + cells
        block.append((lead + _padded(above, cells), lead + _padded(below, cells), lead + mark.ljust(cells)))
    if block:
        yield block


def _rows(block: Block) -> str:
    return "\n".join(_left_to_right("".join(row)) for row in zip(*block, strict=True))


def _columns(alignment: Alignment) -> Iterator[tuple[Cell | None, Cell | None, str]]:
    transcript, ocr = alignment.transcript, alignment.ocr
    for tag, i1, i2, j1, j2 in alignment.opcodes():
        mark = {"equal": "O", "replace": "X"}.get(tag, " ")
        for k in range(max(i2 - i1, j2 - j1)):
            above = None if tag == "insert" else _cell(transcript, i1 + k)
            below = None if tag == "delete" else _cell(ocr, j1 + k)
            yield above, below, mark


def _cell(text: Any, index: int) -> Cell:
    return _cell_of(chr(text[index]) if isinstance(text, bytes) else str(text[index]))


# An alphabet's worth of symbols is looked up once.
@lru_cache(maxsize=1 << 14)
def _cell_of(symbol: str) -> Cell:
    text = "".join(map(_visible, symbol)) or UNSEEN
    if _width(text[0]) == 0:
        text = DOTTED_CIRCLE + text
    return text, sum(map(_width, text))


def _width(character: str) -> int:
    """The width in terminal cells. Importing `wcwidth` would take longer than drawing a chapter."""
    if unicodedata.category(character)[0] == "M" or unicodedata.name(character, "").startswith(
        JOINING_LETTERS
    ):
        return 0
    return 2 if unicodedata.east_asian_width(character) in ("W", "F") else 1


def _visible(character: str) -> str:
    if character < " ":
        return chr(CONTROL_PICTURES + ord(character))
    return UNSEEN if unicodedata.category(character) in UNSEEN_CATEGORIES else character


def _padded(cell: Cell | None, cells: int) -> str:
    return GAP * cells if cell is None else cell[0] + " " * (cells - cell[1])


def _left_to_right(row: str) -> str:
    if row.isascii() or not any(unicodedata.bidirectional(character) in ("R", "AL") for character in row):
        return row
    return LEFT_TO_RIGHT_OVERRIDE + row + END_OVERRIDE
