from collections.abc import Hashable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, ClassVar, Final, Literal, SupportsFloat, TypeAlias, final, overload

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

from . import formats as formats
from . import hand as hand
from . import lexicon as lexicon
from . import page as page
from . import text as text

_Text: TypeAlias = Sequence[Hashable] | NDArray[Any]
_Mode: TypeAlias = Literal["global", "infix", "overlap", "local"]
_Tag: TypeAlias = Literal["equal", "replace", "delete", "insert"]

@final
class Gap:
    def __new__(cls, open: int, extend: int) -> Self: ...
    open: Final[int]
    extend: Final[int]

@final
class Scoring:
    def __new__(
        cls,
        match: int = 8,
        mismatch: int = -4,
        gap: Gap | None = None,
        *,
        skip_ocr: Gap | None = None,
        skip_transcript: Gap | None = None,
        substitutions: Mapping[tuple[Any, Any], int] | None = None,
    ) -> Self: ...
    @staticmethod
    def from_matrix(
        alphabet: Iterable[Hashable], matrix: Iterable[Iterable[SupportsFloat]], **scores: int | Gap
    ) -> Scoring: ...
    match: Final[int]
    mismatch: Final[int]
    skip_ocr: Final[Gap]
    skip_transcript: Final[Gap]
    substitutions: Final[MappingProxyType[tuple[Any, Any], int]]
    def __getnewargs_ex__(self) -> tuple[tuple[int, int], dict[str, Any]]: ...

@final
class Alignment:
    def __new__(
        cls, transcript: _Text, ocr: _Text, score: int, cigar: str, start: tuple[int, int]
    ) -> Self: ...
    transcript: Final[_Text]
    ocr: Final[_Text]
    score: Final[int]
    cigar: Final[str]
    pairs: Final[NDArray[np.int64]]
    transcript_span: Final[tuple[int, int]]
    ocr_span: Final[tuple[int, int]]
    matches: Final[int]
    mismatches: Final[int]
    insertions: Final[int]
    deletions: Final[int]
    def opcodes(self) -> list[tuple[_Tag, int, int, int, int]]: ...
    def format(self, width: int | None = None) -> str: ...
    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None: ...
    def __len__(self) -> int: ...
    def __eq__(self, other: object, /) -> bool: ...
    __hash__: ClassVar[None]  # type: ignore[assignment]

@final
class Alignments(Sequence[Alignment]):
    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, index: int, /) -> Alignment: ...
    @overload
    def __getitem__(self, index: slice, /) -> list[Alignment]: ...
    def index(self, value: object, start: int = 0, stop: int | None = None) -> int: ...
    def count(self, value: object) -> int: ...
    def __eq__(self, other: object, /) -> bool: ...
    __hash__: ClassVar[None]  # type: ignore[assignment]

def align(
    transcript: _Text,
    ocr: _Text,
    scoring: Scoring | None = None,
    mode: _Mode = "global",
    *,
    threads: int | None = None,
) -> Alignment: ...
def score(
    transcript: _Text,
    ocr: _Text,
    scoring: Scoring | None = None,
    mode: _Mode = "global",
    *,
    threads: int | None = None,
) -> int: ...
def align_many(
    transcripts: Iterable[_Text],
    ocrs: Iterable[_Text],
    scoring: Scoring | None = None,
    mode: _Mode = "global",
    *,
    threads: int | None = None,
) -> Alignments: ...
def score_many(
    transcripts: Iterable[_Text],
    ocrs: Iterable[_Text],
    scoring: Scoring | None = None,
    mode: _Mode = "global",
    *,
    threads: int | None = None,
) -> NDArray[np.int64]: ...
def simd_level() -> Literal["avx512", "avx2", "sse", "neon", "scalar"]: ...
