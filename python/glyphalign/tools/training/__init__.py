"""Training data from alignments."""

from typing import Literal

Kind = Literal["alto", "page", "lines", "words", "characters"]
DEFAULT_MIN_CONFIDENCE = 0.8
# The share of the pages that is kept for validation.
DEFAULT_VALIDATION = 0.1
