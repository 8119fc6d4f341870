"""A `Scoring` as the six numbers that the page level takes."""

from collections.abc import Sequence
from typing import Any

from glyphalign._core import Gap, Scoring
from glyphalign._core.page import default_scores


def scoring_of(scores: Sequence[int], substitutions: Any = None) -> Scoring:
    """The scoring with six scores: match, mismatch, then open and extend for skips of OCR and transcript."""
    ocr, text = Gap(*scores[2:4]), Gap(*scores[4:6])
    return Scoring(scores[0], scores[1], skip_ocr=ocr, skip_transcript=text, substitutions=substitutions)


def scores_of(scoring: Scoring) -> tuple[int, ...]:
    """The reverse of `scoring_of`."""
    ocr, transcript = scoring.skip_ocr, scoring.skip_transcript
    return scoring.match, scoring.mismatch, ocr.open, ocr.extend, transcript.open, transcript.extend


def page_scoring() -> Scoring:
    """The scores that pages are aligned with by default."""
    return scoring_of(default_scores())
