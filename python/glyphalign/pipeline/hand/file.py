"""Hands as a file. It is JSON, with each array as the base64 of its little-endian 32-bit floats."""

from __future__ import annotations

import base64
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np
import orjson

from glyphalign._core.hand import STATES
from glyphalign.files.disk import StrPath
from glyphalign.formats.data_files import data_in, encode_data
from glyphalign.formats.source import Source
from glyphalign.pipeline.hand.frames import DIMENSIONS, WINDOW_VALUES
from glyphalign.pipeline.hand.model import Hand, Statistics
from glyphalign.pipeline.hand.strips import Floats
from glyphalign.storage.outputs import write_output

_FORMAT, _VERSION = "glyphalign-hand", 1
# In the columns of a strip. No frame that was learnt is outside these.
_LEAST_STEP, _MOST_STEP = 0.1, 100


def _text(array: Floats) -> str:
    return base64.b64encode(array.astype("<f4").tobytes()).decode()


def _array(text: str, *shape: int) -> Floats:
    array = np.frombuffer(base64.b64decode(text, validate=True), "<f4").reshape(shape).astype(np.float32)
    if not np.isfinite(array).all():
        raise ValueError("it holds a number that is not finite")
    return array


def _fields(hand: Hand) -> dict[str, Any]:
    pages = {
        digest: {
            "letters": page.letters,
            "sums": _text(page.sums),
            "scatter": _text(page.scatter),
            "counts": _text(page.counts),
            "drops": page.drops,
        }
        for digest, page in hand.pages.items()
    }
    return {"step": hand.step, "axes": _text(hand.axes), "pages": pages}


def _statistics(fields: dict[str, Any]) -> Statistics:
    letters, features = fields["letters"], DIMENSIONS + 1
    if not all(isinstance(letter, str) and letter for letter in letters):
        raise ValueError("a letter is no text")
    return Statistics(
        letters,
        _array(fields["sums"], len(letters), STATES, features),
        _array(fields["scatter"], features, features),
        _array(fields["counts"], len(letters)),
        {key: (float(seen), float(dropped)) for key, (seen, dropped) in fields["drops"].items()},
    )


def _hand(fields: dict[str, Any]) -> Hand:
    if not _LEAST_STEP < fields["step"] < _MOST_STEP:
        raise ValueError(f"{fields['step']} is no width of a frame")
    hand = Hand(fields["step"], _array(fields["axes"], WINDOW_VALUES + 1, DIMENSIONS))
    hand.pages = {digest: _statistics(page) for digest, page in fields["pages"].items()}
    return hand


def _checksum(hands: Any) -> int:
    """A changed digit would leave a model that still loads, and reads worse."""
    return zlib.crc32(orjson.dumps(hands, option=orjson.OPT_SORT_KEYS))


def hands_to_bytes(hands: Sequence[Hand]) -> bytes:
    """The content of a file of these hands."""
    fields = [_fields(hand) for hand in hands]
    return encode_data(_FORMAT, _VERSION, {"checksum": _checksum(fields), "hands": fields}, indent=False)


def hands_from_bytes(content: bytes, name: str = "the hand") -> list[Hand]:
    """The hands of a file's content. Damage raises `InputError`, which calls the file `name`."""
    with data_in(Source(name, content), _FORMAT, _VERSION, "align --save-hand") as data:
        if data["checksum"] != _checksum(data["hands"]):
            raise ValueError("its checksum does not match")
        return [_hand(fields) for fields in data["hands"]]


def write_hands(path: StrPath, hands: Sequence[Hand]) -> None:
    """Write hands to a file."""
    write_output(path, hands_to_bytes(hands))


def read_hands(path: StrPath) -> list[Hand]:
    """Read the hands that `write_hands` wrote."""
    source = Source.read(path)
    return hands_from_bytes(source.content, source.name)
