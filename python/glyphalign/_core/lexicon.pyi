from collections.abc import Sequence
from typing import Literal, TypedDict, final, type_check_only

import numpy as np
from numpy.typing import NDArray

from glyphalign.tools.correction.lexicon import Lexicon

__all__ = ["Corrector", "Decoder"]

@type_check_only
class _Finding(TypedDict):  # fields of `Suspect`
    start: int
    end: int
    reason: Literal["context", "unknown", "garbage"]
    correction: str | None

@final
class Corrector:
    def __new__(
        cls,
        lexicon: Lexicon,
        confusions: Sequence[tuple[str, str, int, int]],
        readings: Sequence[tuple[str, str, int]],
    ) -> Corrector: ...
    def correct(self, text: str, odds: float) -> list[_Finding]: ...

@final
class Decoder:
    def __new__(cls, lexicon: Lexicon, labels: Sequence[str], weight: float, beam_width: int) -> Decoder: ...
    def decode(self, chances: NDArray[np.float32]) -> list[tuple[int, int, int, float]]: ...
