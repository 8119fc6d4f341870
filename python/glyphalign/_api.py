"""The public names. `glyphalign/__init__.py` hands them out."""

from glyphalign.errors import GlyphalignWarning, InputError
from glyphalign.page import Line, Page
from glyphalign.result import AlignedLine, AlignedPage, Region, Result, Word
from glyphalign.transcript import Transcript

__all__ = [
    "AlignedLine",
    "AlignedPage",
    "GlyphalignWarning",
    "InputError",
    "Line",
    "Page",
    "Region",
    "Result",
    "Transcript",
    "Word",
]
