from typing import Any, TypedDict, type_check_only

import numpy as np
from numpy.typing import NDArray

from glyphalign.model.geometry import Box, Point
from glyphalign.model.result import Unit, Word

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

@type_check_only
class _Page(TypedDict):
    source: str
    image: str | None
    scan: tuple[str, int] | None
    width: int
    height: int
    lines: list[dict[str, Any]]  # fields of `AlignedLine`
    ocr: str | None  # still JSON

@type_check_only
class _Result(TypedDict):
    format: str
    version: float
    unit: Unit
    transcripts: list[dict[str, Any]]  # `source`, and `passages` with the fields of `Passage`
    pages: list[_Page]
    words: list[Word]

def parse_result(json: str) -> _Result: ...
def scan(xml: bytes, dialect: str) -> _File: ...
def read_words(xml: bytes, dialect: str) -> list[_LineWords]: ...
def points(text: str) -> list[Point]: ...
def predecessors(old: NDArray[np.float32], new: list[Box]) -> list[tuple[int, bool] | None]: ...
