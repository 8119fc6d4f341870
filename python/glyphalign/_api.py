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
from glyphalign.correction.files import correct_file, correct_pages
from glyphalign.correction.learning import learn
from glyphalign.correction.lexicon import Lexicon
from glyphalign.correction.model import CorrectionModel, Suspect, read_model
from glyphalign.correction.sources import read_lexicon
from glyphalign.errors import GlyphalignWarning, InputError
from glyphalign.evaluation.files import Evaluation, evaluate
from glyphalign.evaluation.text import TextScores, evaluate_texts
from glyphalign.formats.reading import read_page, read_pages, read_result, read_transcript
from glyphalign.page import Line, Page
from glyphalign.pages.library import Library
from glyphalign.pages.options import Options
from glyphalign.pages.several import align_each, align_pages
from glyphalign.pages.single import align_page
from glyphalign.pages.spelling import Spelling, read_spelling
from glyphalign.result import AlignedLine, AlignedPage, Region, Result, Word
from glyphalign.review.site import write_review
from glyphalign.search import Hit, find
from glyphalign.shown import read_shown
from glyphalign.training.export import TrainingSet, export
from glyphalign.transcript import Transcript
from glyphalign.tuning.files import read_tuning_pages
from glyphalign.tuning.scoring_file import page_scoring, read_scoring, write_scoring
from glyphalign.tuning.search import Tuning, TuningPage, scoring_grid, tune

__all__ = [
    "AlignedLine",
    "AlignedPage",
    "Alignment",
    "Alignments",
    "CorrectionModel",
    "Evaluation",
    "Gap",
    "GlyphalignWarning",
    "Hit",
    "InputError",
    "Lexicon",
    "Library",
    "Line",
    "Options",
    "Page",
    "Region",
    "Result",
    "Scoring",
    "Spelling",
    "Suspect",
    "TextScores",
    "TrainingSet",
    "Transcript",
    "Tuning",
    "TuningPage",
    "Word",
    "align",
    "align_each",
    "align_files",
    "align_many",
    "align_page",
    "align_pages",
    "correct_file",
    "correct_pages",
    "evaluate",
    "evaluate_texts",
    "export",
    "find",
    "learn",
    "page_scoring",
    "read_lexicon",
    "read_model",
    "read_page",
    "read_pages",
    "read_result",
    "read_scoring",
    "read_shown",
    "read_spelling",
    "read_transcript",
    "read_tuning_pages",
    "score",
    "score_many",
    "scoring_grid",
    "simd_level",
    "tune",
    "write_review",
    "write_scoring",
]
