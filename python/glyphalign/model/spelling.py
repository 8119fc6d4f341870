"""The user's own equivalences and abbreviations."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Spelling:
    """What to compare text as, on the page and in the transcript alike. Letter case does not count.

    Attributes:
        equivalences: Replaced wherever they stand, such as `{"þ": "th"}`. An empty value drops the key.
        abbreviations: Replaced where they are a whole word, such as `{"dñs": "dominus"}`.
    """

    equivalences: Mapping[str, str] = field(default_factory=dict)
    abbreviations: Mapping[str, str] = field(default_factory=dict)
