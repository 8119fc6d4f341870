"""An XML file of OCR, taken apart into a skeleton and the words of each line.

The Rust core reads the words, which are most of the file, and leaves a slot in each line. A format's
module reads the skeleton with lxml. `editing` fills the slots again.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from lxml import etree

from glyphalign._core.formats import SLOT, scan
from glyphalign.formats.embedded_ocr import KeptPage
from glyphalign.formats.ocr_lines import Reading, make_page, split_table, unique_line_ids
from glyphalign.formats.source import Source
from glyphalign.formats.xml.markup import Element, parse_xml
from glyphalign.model.geometry import Point
from glyphalign.model.page import Document, Floats, Line, Page, Scan

_SLOT_TARGET = SLOT[2:-2].decode()
# Another encoding than UTF-8, or entities of its own, which only lxml reads.
_NEEDS_REWRITING = re.compile(
    r"""\A\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf-8)|<!DOCTYPE[^>]*\[""", re.IGNORECASE
)
all_ids = etree.XPath("//@ID | //@id", smart_strings=False)


@dataclass(slots=True)
class Slot:
    """The words of one line of the file.

    Attributes:
        shown: The words as they stand.
        kept: If glyphalign wrote them, the OCR text that it left beside them.
        hyphen: Not None if the markup says that the last word is broken: the mark that ends `shown`.
        span: Their bytes in the file.
        foreign: Other elements that stand among them.
        words: Each word's ID, and its attributes, children and properties that outlast its text.
        boxes: Four numbers for each word.
        index: Which of the skeleton's slots this is.
        ocr: The OCR's reading: `shown`, unless an earlier alignment kept it elsewhere.
        id: The line's unique ID.
        aligned: The words are not the OCR's.
        added: The whole line is ours.
        recorded: `ocr` belongs into the record in the file's metadata.
    """

    shown: Reading
    kept: str | None
    hyphen: str | None
    span: tuple[int, int]
    foreign: str
    words: list[tuple[str, str, str, str]]
    boxes: Floats
    index: int
    ocr: Reading
    id: str = ""
    aligned: bool = False
    added: bool = False
    recorded: bool = False

    @classmethod
    def of_added_line(cls, index: int, id: str) -> Slot:
        """The slot of a line that the file does not have yet."""
        nothing = Reading.of_text("")
        return cls(nothing, "", None, (0, 0), "", [], np.empty(0, np.float32), index, nothing, id, True, True)


class FilePage(NamedTuple):
    """A page as the file states it: the slots of all lines in reading order, and the lines that we added."""

    size: Point
    image: str | None
    slots: list[Slot]
    added: list[Line]
    scan: Scan | None


@dataclass
class ScannedFile:
    """`Document.content` of the XML formats. All pages of a file share one.

    Attributes:
        format: The name of its format.
        name: Its path.
        content: In UTF-8.
        skeleton: The content with `SLOT` for each line's words.
        slots: In the order of the file.
        ids: All that stand in the skeleton.
        namespace: Of the root.
        prefix: Of the lines' tags, with its colon.
        pages: Filled as they are read.
        has_record: Its metadata holds what an earlier alignment kept.
    """

    format: str
    name: str
    content: bytes
    skeleton: bytes
    slots: list[Slot]
    ids: set[str]
    namespace: str
    prefix: str
    pages: list[FilePage] = field(default_factory=list)
    has_record: bool = False

    @property
    def is_result(self) -> bool:
        """Whether glyphalign wrote it. If nothing matched, it has the record but no words of ours."""
        return self.has_record or any(slot.kept is not None for slot in self.slots)

    def fragments(self) -> list[bytes]:
        """What the file has in each slot."""
        return [self.content[slice(*slot.span)] for slot in self.slots]

    def filled(self, fragments: Sequence[bytes]) -> bytes:
        """The skeleton with a fragment after each slot."""
        first, *rest = self.skeleton.split(SLOT)
        parts = [first]
        for fragment, following in zip(fragments, rest, strict=True):
            parts += SLOT, fragment, following
        return b"".join(parts)

    def add_page(
        self,
        image: str | None,
        size: Point | None,
        lines: Sequence[tuple[Line, Slot]],
        record: Sequence[KeptPage],
        *,
        marks_words: bool = True,
    ) -> Page:
        """Make the file's next page, from the kept reading wherever a line holds words of ours.

        Args:
            image: Its name, if the file gives one.
            size: Likewise.
            lines: In reading order, without their texts.
            record: What an earlier alignment kept.
            marks_words: This version of the format lets us mark our words.
        """
        index = len(self.pages)
        size = size or (0, 0)
        self.has_record = bool(record)
        kept = record[index] if index < len(record) else KeptPage(size, None, {})
        slots = [slot for _, slot in lines]
        for slot, id in zip(
            slots, unique_line_ids([line.id for line, _ in lines], index, self.ids), strict=True
        ):
            slot.id, slot.aligned = id, slot.kept is not None
            reading = kept.readings.get(id)
            if reading and (slot.aligned or reading.text == slot.shown.text or not marks_words):
                # Positions from before another tool resized the page are no use.
                slot.ocr = reading if kept.size == size else Reading.of_text(reading.text)
                slot.recorded = True
                slot.aligned |= not marks_words
                slot.added = slot.aligned and id in kept.added
            elif slot.kept is not None:
                slot.ocr = Reading.of_text(slot.kept)
        image = image or kept.image
        named = [(line if line.id == slot.id else replace(line, id=slot.id), slot) for line, slot in lines]
        self.pages.append(
            FilePage(size, image, slots, [line for line, slot in named if slot.added], kept.scan)
        )
        own, readings = (
            [line for line, slot in named if not slot.added],
            [s.ocr for s in slots if not s.added],
        )
        return make_page(self.name, image, size, own, readings, Document(self.format, self, index))


class Skeleton(NamedTuple):
    """A file, the tree of its skeleton, and the slot of each line element."""

    file: ScannedFile
    root: Element
    slots: dict[Element, Slot]


def line_elements(root: Element) -> Iterator[Element]:
    """The elements that hold the slots, in their order."""
    for instruction in root.iter(etree.ProcessingInstruction):
        if (
            getattr(instruction, "target", "") == _SLOT_TARGET
            and (line := instruction.getparent()) is not None
        ):
            yield line


def rewritten(root: Element) -> bytes:
    """A parsed file in UTF-8, with its entities resolved."""
    tree = root.getroottree()
    if tree.docinfo.internalDTD is not None and any(True for _ in tree.docinfo.internalDTD.iterentities()):
        return etree.tostring(root, encoding="utf-8", with_tail=False)
    return etree.tostring(tree, encoding="utf-8")


def take_apart(source: Source, format: str, parse: Callable[[Source], Element] = parse_xml) -> Skeleton:
    """Scan a file. One that is not plain XML in UTF-8 goes through `parse` first, which may refuse it."""
    if source.encoding.startswith("utf-8") and not _NEEDS_REWRITING.search(source.prolog):
        try:
            return scan_content(source, format, source.content.removeprefix(b"\xef\xbb\xbf").lstrip())
        except ValueError:
            pass  # `parse` says better what is wrong, or mends it.
    return scan_content(source, format, rewritten(parse(source)))


def scan_content(source: Source, format: str, content: bytes) -> Skeleton:
    """Scan `content`, which is the source's in UTF-8."""
    try:
        skeleton, rows, table = scan(content, format)
    except ValueError as error:
        raise source.error(f"broken XML: {error}") from error
    root = parse_xml(source, skeleton, long_texts=True)
    readings = split_table([row[0] for row in rows], table)
    slots = [
        Slot(reading, *row[1:], index, reading)
        for index, (reading, row) in enumerate(zip(readings, rows, strict=True))
    ]
    lines = list(line_elements(root))
    if len(lines) != len(slots) or len(set(lines)) != len(slots):
        raise source.error(f"broken XML: {SLOT.decode()} is reserved")
    prefix = f"{lines[0].prefix}:" if lines and lines[0].prefix else ""
    namespace = etree.QName(root).namespace or ""
    file = ScannedFile(format, source.name, content, skeleton, slots, set(all_ids(root)), namespace, prefix)
    return Skeleton(file, root, dict(zip(lines, slots, strict=True)))
