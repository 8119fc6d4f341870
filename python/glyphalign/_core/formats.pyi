from typing import Any, TypedDict, type_check_only

import numpy as np
from numpy.typing import NDArray

from glyphalign.model.geometry import Box, Point

MAX_COORDINATE: int
PLACEHOLDER: bytes
VERSION: str

@type_check_only
class _File(TypedDict):
    skeleton: bytes
    marked: bool
    lines: list[dict[str, Any]]  # fields of `FileLine`
    texts: list[str]
    table: NDArray[np.float32]

@type_check_only
class _LineWords(TypedDict):
    words: list[dict[str, Any]]  # fields of `LineWord`
    own_text: str

# The keys of the file. `words` holds `Word`s, and each page's `ocr` is still JSON.
def parse_result(json: str) -> dict[str, Any]: ...
def scan(xml: bytes, dialect: str) -> _File: ...
def read_words(xml: bytes, dialect: str) -> list[_LineWords]: ...
def points(text: str) -> list[Point]: ...
def predecessors(old: NDArray[np.float32], new: list[Box]) -> list[tuple[int, bool] | None]: ...
