"""The public names. `glyphalign/__init__.py` hands them out."""

from glyphalign.errors import GlyphalignWarning, InputError
from glyphalign.formats.reading import read_page, read_pages, read_transcript
from glyphalign.formats.result_json import read_result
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
    "read_page",
    "read_pages",
    "read_result",
    "read_transcript",
]
