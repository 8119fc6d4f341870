"""The public names. `glyphalign/__init__.py` hands them out."""

from glyphalign._core import (
    Alignment,
    Alignments,
    Gap,
    Scoring,
    align,
    align_many,
    score,
    score_many,
    simd_level,
)
from glyphalign.batch.folders import align_files
from glyphalign.errors import GlyphalignWarning, InputError
from glyphalign.formats.reading import read_page, read_pages, read_result, read_transcript
from glyphalign.page import Line, Page
from glyphalign.pages.library import Library
from glyphalign.pages.options import Options
from glyphalign.pages.several import align_each, align_pages
from glyphalign.pages.single import align_page
from glyphalign.pages.spelling import Spelling, read_spelling
from glyphalign.result import AlignedLine, AlignedPage, Region, Result, Word
from glyphalign.review.site import write_review
from glyphalign.transcript import Transcript

__all__ = [
    "AlignedLine",
    "AlignedPage",
    "Alignment",
    "Alignments",
    "Gap",
    "GlyphalignWarning",
    "InputError",
    "Library",
    "Line",
    "Options",
    "Page",
    "Region",
    "Result",
    "Scoring",
    "Spelling",
    "Transcript",
    "Word",
    "align",
    "align_each",
    "align_files",
    "align_many",
    "align_page",
    "align_pages",
    "read_page",
    "read_pages",
    "read_result",
    "read_spelling",
    "read_transcript",
    "score",
    "score_many",
    "simd_level",
    "write_review",
]
