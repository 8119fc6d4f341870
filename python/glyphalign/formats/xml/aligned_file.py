"""A result read back from the ALTO, PAGE or hOCR that glyphalign wrote.

Such a file has the placed words, but not the absent ones nor the transcripts' offsets. So the result has
one transcript, made of its words in the pages' order.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import Literal

from glyphalign import formats
from glyphalign.formats.line_words import LineWord, spelled
from glyphalign.formats.source import Source
from glyphalign.formats.xml.markup import parse_xml
from glyphalign.formats.xml.skeleton import ScannedFile, line_elements
from glyphalign.model.geometry import bounds
from glyphalign.model.page import Line, Page
from glyphalign.model.result import (
    AlignedLine,
    AlignedPage,
    MatchedTranscript,
    Passage,
    Region,
    ResultData,
    Word,
)
from glyphalign.text.script import direction_of


def result_of(source: Source, pages: Sequence[Page]) -> ResultData:
    """The result that the file of `pages` holds."""
    file = pages[0].document and pages[0].document.content
    if not isinstance(file, ScannedFile) or not file.is_result:
        raise source.error(
            "holds no words that glyphalign has aligned; align it first, best with --format json"
        )
    elements = list(line_elements(parse_xml(source, file.filled(file.fragments()), long_texts=True)))
    read_words = formats.implementation(file.format).aligned_words
    text = _Words()
    aligned = []
    for number, (page, stated) in enumerate(zip(pages, file.pages, strict=True)):
        lines = []
        slots = {slot.id: slot for slot in stated.slots}
        for line in (*page.lines, *stated.added):
            slot = slots[line.id]
            words = [word for word in read_words(elements[slot.index]) if word.text and len(word.polygon) > 2]
            lines.append(replace(_line(line, words, slot.hyphen), added=slot.added))
            for order, word in enumerate(words):
                text.add(
                    word,
                    Region(number, line.id, word.polygon, word.box, word.text, order, word.joined, word.ocr),
                )
        scan = stated.scan
        aligned.append(AlignedPage(page.source, page.image, page.width, page.height, lines, page, scan))
    whole = "".join(text.parts)
    return ResultData([MatchedTranscript(source.name, [Passage(0, len(whole), whole)])], aligned, text.words)


def _line(line: Line, words: list[LineWord], hyphen: str | None) -> AlignedLine:
    if not words:
        return AlignedLine(line.id, line.text, "", "unmatched", 0.0, line.baseline, line.polygon)
    text = spelled(words)
    direction = direction_of(text, bounds(line.polygon))
    # The file may have right-to-left OCR in display order, but never the words' own.
    ocr = " ".join(word.ocr for word in words if word.ocr) if direction == "rtl" else line.text
    confidence = fmean(word.confidence or 0 for word in words)
    return AlignedLine(
        line.id,
        ocr,
        text,
        "matched",
        confidence,
        line.baseline,
        line.polygon,
        direction,
        hyphen or words[-1].hyphen,
    )


class _Words:
    """Collects the pieces on the lines into words."""

    def __init__(self) -> None:
        self.words: list[Word] = []
        self.parts: list[str] = []
        self._broken: dict[str, Word] = {}

    def add(self, piece: LineWord, region: Region) -> None:
        if piece.part == 2 and (word := self._broken.get(piece.whole)):
            word.regions.append(region)
            word.ocr += piece.ocr
            return
        space = " " if self.words and not piece.joined else ""
        start, text = (self.words[-1].end if self.words else 0) + len(space), piece.whole or piece.text
        status: Literal["matched", "inferred"] = "inferred" if piece.status == "inferred" else "matched"
        self.parts += space, text
        self.words.append(
            Word(text, 0, start, start + len(text), status, piece.confidence or 0, piece.ocr, [region])
        )
        if piece.part == 1:
            self._broken[piece.whole] = self.words[-1]
