from collections.abc import Sequence
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from glyphalign.tools.correction.lexicon import Lexicon

@final
class Corrector:
    def __new__(
        cls,
        lexicon: Lexicon,
        confusions: Sequence[tuple[str, str, int, int]],
        readings: Sequence[tuple[str, str, int]],
    ) -> Corrector: ...
    def correct(self, text: str, odds: float) -> list[dict[str, Any]]: ...  # fields of `Suspect`

@final
class Decoder:
    def __new__(cls, lexicon: Lexicon, labels: Sequence[str], weight: float, beam_width: int) -> Decoder: ...
    def decode(self, chances: NDArray[np.float32]) -> list[tuple[int, int, int, float]]: ...
