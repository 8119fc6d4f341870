"""Pages to tune on, from files."""

from __future__ import annotations

from glyphalign.errors import InputError
from glyphalign.files.disk import StrPath
from glyphalign.model.spelling import Spelling
from glyphalign.model.transcript import Transcript
from glyphalign.pipeline.library import Library
from glyphalign.tools.evaluation.regions import boxed_words, in_coordinates_of
from glyphalign.tools.pairs import check_page_counts, paired_files, read_text_file
from glyphalign.tools.tuning.search import TuningPage


def read_tuning_pages(
    truth: StrPath, ocr: StrPath, library: Library | None = None, spelling: Spelling | None = None
) -> list[TuningPage]:
    """Pair files of word truth with OCR files. Without a library, a page gets its truth's text."""
    pages = []
    for truth_path, ocr_path in paired_files(truth, ocr):
        true, read = read_text_file(truth_path, truth=True), read_text_file(ocr_path)
        if not true.has_word_positions():
            raise InputError(f"{truth_path}: has no word positions; tuning needs ALTO or PAGE with words")
        if not read.pages:
            raise InputError(f"{ocr_path}: is no OCR file with positions")
        check_page_counts(true, read)
        for a, b in zip(true.pages, read.pages, strict=True):
            if words := in_coordinates_of(b.page, boxed_words(a), a.page):
                text = Transcript.from_text(" ".join(line.text for line in a.lines))
                pages.append(TuningPage(b.page, library or Library(text, spelling), words))
    return pages
