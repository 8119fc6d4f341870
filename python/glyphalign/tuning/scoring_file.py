"""The file that `tune` writes and `align --scoring` reads."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from glyphalign._core import Gap, Scoring
from glyphalign._core.page import default_scores
from glyphalign.data_files import read_data, write_data
from glyphalign.files import StrPath

_FORMAT, _VERSION = "glyphalign-scoring", 1
_GAPS = ("skip_ocr", "skip_transcript")


def scoring_of(scores: Sequence[int], substitutions: Any = None) -> Scoring:
    """From match, mismatch, and the opening and extension of skips in the OCR and in the transcript."""
    return Scoring(
        scores[0],
        scores[1],
        skip_ocr=Gap(*scores[2:4]),
        skip_transcript=Gap(*scores[4:6]),
        substitutions=substitutions,
    )


def scores_of(scoring: Scoring) -> tuple[int, ...]:
    """The reverse of `scoring_of`."""
    ocr, transcript = scoring.skip_ocr, scoring.skip_transcript
    return scoring.match, scoring.mismatch, ocr.open, ocr.extend, transcript.open, transcript.extend


def page_scoring() -> Scoring:
    """The scores that pages are aligned with by default."""
    return scoring_of(default_scores())


def write_scoring(scoring: Scoring, path: StrPath) -> None:
    """Write scores as JSON."""
    gaps = {
        name: {"open": getattr(scoring, name).open, "extend": getattr(scoring, name).extend} for name in _GAPS
    }
    substitutions = [{"transcript": a, "ocr": b, "score": n} for (a, b), n in scoring.substitutions.items()]
    fields = {"match": scoring.match, "mismatch": scoring.mismatch, **gaps, "substitutions": substitutions}
    write_data(path, _FORMAT, _VERSION, fields, indent=True)


def read_scoring(path: StrPath) -> Scoring:
    """Read scores that `glyphalign tune` wrote, or that were written by hand in its form."""

    def build(data: Any) -> Scoring:
        if unknown := data.keys() - {"format", "version", "match", "mismatch", *_GAPS, "substitutions"}:
            raise ValueError(f"there is no field {min(unknown)!r}")
        substitutions = {
            (row["transcript"], row["ocr"]): row["score"] for row in data.get("substitutions", ())
        }
        if not all(isinstance(symbol, str) and len(symbol) == 1 for pair in substitutions for symbol in pair):
            raise ValueError("a substitution is not between two single characters")
        gaps = [data[name][part] for name in _GAPS for part in ("open", "extend")]
        return scoring_of([data["match"], data["mismatch"], *gaps], substitutions)

    return read_data(path, _FORMAT, _VERSION, "tune", build)
