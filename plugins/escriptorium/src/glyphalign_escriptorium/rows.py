"""The rows that a result gives, and how to know them again.

The first entry of a row's `graphs` carries a seal: a digest of the text, the outlines and the confidences.
Whatever changes one of these breaks the seal, so a row with a whole one holds nobody's work but ours.
"""

import hashlib
import re
from typing import NamedTuple

import orjson

import glyphalign as ga
from glyphalign.plugin import Piece
from glyphalign_escriptorium.server import Record
from glyphalign_escriptorium.slices import character_outlines, gap_outline, line_axis

SEAL_KEY = "glyphalign"
SEAL_VERSION = 1
# The server refuses or replaces these, and its XML export could not hold them.
_UNSTORABLE = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


class Row(NamedTuple):
    """What a line is to hold in the target layer."""

    content: str
    graphs: list[Record]
    avg_confidence: float | None


# No edit gives this: the editor leaves `graphs` null, and deleting the text leaves them as they were.
CLEARED = Row("", [], None)


def _digest(content: str, graphs: list[Record]) -> str:
    # The database reorders keys, and may respell a confidence of 1.0.
    values = [
        (g.get("c"), g.get("poly"), 1 if g.get("confidence") == 1 else g.get("confidence") or 0)
        for g in graphs
    ]
    return f"{SEAL_VERSION}:{hashlib.blake2b(orjson.dumps([content, values]), digest_size=8).hexdigest()}"


def seal_of(graphs: list[Record] | None) -> str | None:
    """The seal that some `graphs` carry, whole or broken."""
    return graphs[0].get(SEAL_KEY) if graphs else None


def _is_sealed(stored: Record) -> bool:
    seal = seal_of(stored.get("graphs"))
    return seal is not None and seal == _digest(stored["content"], stored["graphs"])


def is_ours(stored: Record) -> bool:
    """Whether a row on the server is exactly as some run left it."""
    if (stored["content"], stored["graphs"]) == CLEARED[:2]:
        return bool(stored["versions"]) and _is_sealed(stored["versions"][0]["data"])
    return _is_sealed(stored)


def was_ours(stored: Record) -> bool:
    """Whether a run wrote a row before someone else did, as far as its history tells."""
    states = [stored, *(version["data"] for version in stored["versions"])]
    return any(seal_of(state.get("graphs")) for state in states)


def make_row(line: ga.AlignedLine, placed: list[Piece], *, hyphens: bool = False) -> Row:
    """One entry for each code point, spaces included, each with all three keys: the export needs that."""
    axis = line_axis(line, [region for _, region in placed])
    graphs: list[Record] = []
    for index, (word, region) in enumerate(placed):
        confidence = round(word.confidence, 3)
        if index and not region.joined:
            gap = gap_outline(placed[index - 1][1], region, axis)
            graphs.append({"c": " ", "poly": gap, "confidence": min(confidence, graphs[-1]["confidence"])})
        text = _UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", region.text)
        if hyphens and index == len(placed) - 1 and not text.endswith(line.hyphen):
            text += line.hyphen
        outlines = character_outlines(text, region.polygon, axis, line.direction)
        graphs += [{"c": c, "poly": p, "confidence": confidence} for c, p in zip(text, outlines, strict=True)]
    content = "".join([graph["c"] for graph in graphs])
    graphs[0][SEAL_KEY] = _digest(content, graphs)
    return Row(content, graphs, round(sum(graph["confidence"] for graph in graphs) / len(graphs), 3))
