from collections.abc import Callable, Sequence
from typing import ClassVar, Literal, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from glyphalign.model.geometry import Direction, Point
from glyphalign.model.page import Page
from glyphalign.model.transcript import Transcript

__all__ = ["Library", "default_scores", "folded_letters", "logical_orders", "mended_rows", "sighted_in"]

# transcript, start, end
_Passage: TypeAlias = tuple[int, int, int]
# ocr, text, confidence, direction, hyphen, estimated
_Line: TypeAlias = tuple[str, str, float, Direction, str, bool]
# baseline and polygon of a line that the OCR missed
_Outline: TypeAlias = tuple[list[Point], list[Point]]
# the line's index, then the fields of `Region` from its polygon on
_Region: TypeAlias = tuple[int, list[Point], tuple[int, int, int, int], str, int, bool, str]
# the fields of `Word`, without its location
_Word: TypeAlias = tuple[
    str, int, int, int, Literal["matched", "inferred", "absent"], float, str, list[_Region]
]

_Outcome: TypeAlias = tuple[list[_Line], list[_Outline], list[_Word], list[_Passage]]

@final
class Library:
    MOST_CHARACTERS: ClassVar[int]
    def __new__(
        cls,
        transcripts: Sequence[Transcript],
        equivalences: Sequence[tuple[str, str]],
        abbreviations: Sequence[tuple[str, str]],
    ) -> Library: ...
    def anchor(self, page: Page) -> _Passage | None: ...
    def align(
        self,
        page: Page,
        *,
        excluded: Sequence[bool],
        image: NDArray[np.uint8] | None,
        scale: tuple[float, float],
        scoring: tuple[Sequence[int], Sequence[tuple[tuple[str, str], int]]] | None,
        characters: bool,
        split: Callable[[str], list[tuple[int, int]]] | None,
        least_confidence: float,
        expected: Sequence[_Passage],
        given: Sequence[_Passage] | None,
    ) -> _Outcome: ...

def default_scores() -> list[int]: ...
def folded_letters(library: Library, texts: Sequence[str]) -> list[str]: ...
def logical_orders(page: Page) -> list[tuple[list[int], str] | None]: ...
def mended_rows(
    page: Page,
    *,
    zones: Sequence[tuple[int | None, int] | None],
    image: NDArray[np.uint8] | None,
    scale: tuple[float, float],
    rtl: bool | None,
) -> list[tuple[list[int], bool, list[list[Point]] | None]]: ...
def sighted_in(library: Library, page: Page) -> list[int]: ...
