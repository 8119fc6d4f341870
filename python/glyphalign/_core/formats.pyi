import numpy as np
from numpy.typing import NDArray

_OldWord = tuple[str, str, str, str]
_Line = tuple[str, str | None, str | None, tuple[int, int], str, list[_OldWord], NDArray[np.float32]]

SLOT: bytes
VERSION: str

def scan(xml: bytes, dialect: str) -> tuple[bytes, list[_Line], NDArray[np.float32]]: ...
def points(text: str) -> list[tuple[int, int]]: ...
def forerunners(
    old: NDArray[np.float32], new: list[tuple[int, int, int, int]]
) -> list[tuple[int, bool] | None]: ...
