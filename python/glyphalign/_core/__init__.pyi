from collections.abc import Hashable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, ClassVar, Literal, SupportsFloat, TypeAlias, final, overload

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

from . import lexicon as lexicon
from . import page as page
from . import text as text

__all__ = [
    "Alignment",
    "Alignments",
    "Gap",
    "Scoring",
    "align",
    "align_many",
    "lexicon",
    "page",
    "score",
    "score_many",
    "simd_level",
    "text",
]

_Text: TypeAlias = Sequence[Hashable] | NDArray[Any]
_Mode: TypeAlias = Literal["global", "infix", "overlap", "local"]
_Tag: TypeAlias = Literal["equal", "replace", "delete", "insert"]

@final
class Gap:
    def __new__(cls, open: int, extend: int) -> Self: ...
    @property
    def open(self) -> int: ...
    @property
    def extend(self) -> int: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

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
    @property
    def match(self) -> int: ...
    @property
    def mismatch(self) -> int: ...
    @property
    def skip_ocr(self) -> Gap: ...
    @property
    def skip_transcript(self) -> Gap: ...
    @property
    def substitutions(self) -> MappingProxyType[tuple[Any, Any], int]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __getnewargs_ex__(self) -> tuple[tuple[int, int], dict[str, Any]]: ...

@final
class Alignment:
    def __new__(
        cls, transcript: _Text, ocr: _Text, score: int, cigar: str, start: tuple[int, int]
    ) -> Self: ...
    @property
    def transcript(self) -> _Text: ...
    @property
    def ocr(self) -> _Text: ...
    @property
    def score(self) -> int: ...
    @property
    def cigar(self) -> str: ...
    @property
    def pairs(self) -> NDArray[np.int64]: ...
    @property
    def transcript_span(self) -> tuple[int, int]: ...
    @property
    def ocr_span(self) -> tuple[int, int]: ...
    @property
    def matches(self) -> int: ...
    @property
    def mismatches(self) -> int: ...
    @property
    def insertions(self) -> int: ...
    @property
    def deletions(self) -> int: ...
    def opcodes(self) -> list[tuple[_Tag, int, int, int, int]]: ...
    def format(self, width: int | None = None) -> str: ...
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
