"""Writing a result into the XML file that its pages came from, or else into a blank one."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timezone
from itertools import groupby
from typing import ClassVar, NamedTuple

from lxml import etree

from glyphalign import formats
from glyphalign._core.formats import SLOT, forerunners
from glyphalign.formats.kept import KeptPage, encode_record
from glyphalign.formats.line_words import LineWord, ocr_words, scaled, with_glyphs, words_by_line
from glyphalign.formats.markup import XML_DECLARATION, Element, parse_xml
from glyphalign.formats.ocr_lines import Reading, readings_of, unused_name
from glyphalign.formats.shapes import bounds, corners
from glyphalign.formats.skeleton import FilePage, ScannedFile, Slot, all_ids, line_elements
from glyphalign.formats.source import Source
from glyphalign.page import Line, Point
from glyphalign.result import AlignedLine, AlignedPage, Result

_WORD_REFERENCES = etree.XPath("//*[@REF or @regionRef]")


class Block(NamedTuple):
    """A region of a blank file."""

    id: str
    type: str | None
    outline: list[Point]
    lines: list[Line]


class BlankPage(NamedTuple):
    """A page of a blank file. All IDs are XML names and unique in the file."""

    id: str
    image: str
    size: Point
    unit: str
    blocks: list[Block]


class Edit(NamedTuple):
    """What a line is to hold: transcript words if `matched`, else the OCR's again, which may be none."""

    slot: Slot
    line: AlignedLine
    words: list[LineWord]
    matched: bool


class Editor(ABC):
    """The steps of writing a page format. A subclass knows the markup."""

    format: ClassVar[str]
    id_attribute: ClassVar[str] = "id"
    has_glyphs = True

    def __init__(self, file: ScannedFile, result: Result) -> None:
        self.file = file
        self.result = result
        self.now = datetime.now(timezone.utc).isoformat(timespec="seconds")

    @staticmethod
    @abstractmethod
    def blank(pages: Sequence[BlankPage]) -> str:
        """A file with these lines and no text."""

    @abstractmethod
    def words_xml(self, edit: Edit, indent: str) -> str:
        """What goes into a line's slot."""

    @abstractmethod
    def edit_line(self, element: Element, edit: Edit) -> None:
        """Change a line's own attributes and children to suit its new words."""

    @abstractmethod
    def name_image(self, root: Element, page: int, image: str) -> None:
        """Set the name of a page's image."""

    @abstractmethod
    def finish(self, root: Element, record: str) -> None:
        """Put the processing step and the record into the metadata, in place of earlier ones."""

    def to_bytes(self, root: Element) -> bytes:
        """The finished tree as a file."""
        return XML_DECLARATION.encode() + etree.tostring(root.getroottree(), encoding="utf-8") + b"\n"

    @classmethod
    def serialize(cls, result: Result) -> bytes:
        """The result as a file of this format."""
        documents = [page.origin and page.origin.document for page in result.pages]
        own = [d for d in documents if d and d.format == cls.format]
        indices = [document.index for document in own]
        if own and len(set(indices)) == len(documents) and all(_same(d.content, own[0].content) for d in own):
            file: ScannedFile = own[0].content
            slots = [{slot.id: slot for slot in file.pages[index].slots} for index in indices]
            return cls(file, result)._write(indices, slots)
        file, slots = cls._blank_file(result)
        return cls(file, result)._write(range(len(slots)), slots)

    @classmethod
    def _blank_file(cls, result: Result) -> tuple[ScannedFile, list[dict[str, Slot]]]:
        names: set[str] = set()
        blanks = [_blank_page(page, number, names) for number, page in enumerate(result.pages, 1)]
        source = Source(result.pages[0].source, (XML_DECLARATION + cls.blank(blanks)).encode())
        file: ScannedFile = formats.implementation(cls.format).read_pages(source)[0].document.content
        slots = []
        for index, page in enumerate(result.pages):
            file.pages[index] = blank = file.pages[index]._replace(image=page.image)
            readings = (
                readings_of(page.origin) if page.origin else [Reading.of_text(x.ocr) for x in page.lines]
            )
            for slot, reading in zip(blank.slots, readings, strict=True):
                slot.ocr, slot.aligned = reading, True
            slots.append({line.id: slot for line, slot in zip(page.lines, blank.slots, strict=True)})
        return file, slots

    def _write(self, indices: Sequence[int], slots: list[dict[str, Slot]]) -> bytes:
        file = self.file
        edits = {edit.slot.index: edit for edit in self._edits(indices, slots)}
        self._name_words(edits)
        indents = [_indent(before) for before in file.skeleton.split(SLOT)]
        fragments = file.fragments()
        for index, edit in edits.items():
            fragments[index] = (self.words_xml(edit, indents[index]) + edit.slot.foreign).encode()
        root = parse_xml(Source(file.name, b""), file.filled(fragments), long_texts=True)
        for slot, element in zip(file.slots, list(line_elements(root)), strict=True):
            if slot.id:
                element.set(self.id_attribute, slot.id)
            if slot.index in edits:
                self.edit_line(element, edits[slot.index])
        if b"REF=" in file.skeleton or b"regionRef=" in file.skeleton:
            self._redirect_references(root, edits)
        for index, page in zip(indices, self.result.pages, strict=True):
            stated = file.pages[index].image
            image = (page.origin and page.origin.image) or stated or page.image
            if image and image != stated:
                self.name_image(root, index, image)
        self.finish(root, encode_record([_kept(page, edits) for page in file.pages]))
        return self.to_bytes(root).replace(SLOT, b"")

    def _edits(self, indices: Sequence[int], slots: list[dict[str, Slot]]) -> Iterator[Edit]:
        placed = words_by_line(self.result)
        for number, page in enumerate(self.result.pages):
            width, height = self.file.pages[indices[number]].size
            resized = min(width, height, page.width, page.height) > 0 and (width, height) != (
                page.width,
                page.height,
            )
            for line in page.lines:
                slot = slots[number][line.id]
                if words := placed.get((number, line.id)):
                    if resized:
                        words = [scaled(word, width / page.width, height / page.height) for word in words]
                    if self.result.unit == "character" and self.has_glyphs:
                        words = with_glyphs(words)
                    yield Edit(slot, line, words, matched=True)
                elif slot.aligned:
                    yield Edit(slot, line, ocr_words(slot.ocr), matched=False)

    def _name_words(self, edits: dict[int, Edit]) -> None:
        """Give each word the ID and the styles of the one that it replaces, or else a new ID."""
        slots = self.file.slots
        staying = self.file.ids | {old[0] for slot in slots if slot.index not in edits for old in slot.words}
        staying.add("")
        taken = staying | {old[0] for slot in slots for old in slot.words}
        for slot, _, words, _ in edits.values():
            matches = forerunners(slot.boxes, [word.box for word in words])
            for number, (word, found) in enumerate(zip(words, matches, strict=True), 1):
                if found:
                    id, word.attributes, children, word.properties = slot.words[found[0]]
                    if found[1]:
                        word.children = children
                        if id not in staying:
                            word.id = id
                            staying.add(id)
                if not word.id:
                    word.id = unused_name(f"word_{slot.index + 1}_{number}", taken)

    def _redirect_references(self, root: Element, edits: dict[int, Edit]) -> None:
        """Point a reading order or relation at the line, where it named a word or glyph that is gone."""
        present = set(all_ids(root))
        lines: dict[str, str] = {}
        for element in _WORD_REFERENCES(root):
            name = "REF" if "REF" in element.attrib else "regionRef"
            targets = element.get(name).split()
            if not present.issuperset(targets):
                lines = lines or {
                    id: slot.id
                    for slot, *_ in edits.values()
                    for id in re.findall(
                        r"""\s(?:ID|id)=["']([^"']*)""", self.file.content[slice(*slot.span)].decode()
                    )
                }
                element.set(name, " ".join(id if id in present else lines.get(id, id) for id in targets))


def _same(a: ScannedFile, b: ScannedFile) -> bool:
    # Pages that went through another process no longer share the object.
    return a is b or (a.name, a.content) == (b.name, b.content)


def _indent(before: bytes) -> str:
    space = before[len(before.rstrip()) :]
    return space[space.rfind(b"\n") :].decode() if b"\n" in space else "\n"


def _kept(page: FilePage, edits: dict[int, Edit]) -> KeptPage:
    readings = {slot.id: slot.ocr for slot in page.slots if slot.recorded or slot.index in edits}
    return KeptPage(page.size, page.image, readings)


def _xml_name(wanted: str, names: set[str]) -> str:
    name = re.sub(r"[^\w.-]", "_", wanted, flags=re.ASCII)
    return unused_name(name if re.match("[A-Za-z_]", name) else f"_{name}", names)


def _blank_page(page: AlignedPage, number: int, names: set[str]) -> BlankPage:
    lines = page.origin.lines if page.origin else [Line(x.id, "", x.polygon, x.baseline) for x in page.lines]
    lines = [replace(line, id=_xml_name(line.id, names)) for line in lines]
    blocks = []
    for (region, region_type), run in groupby(lines, lambda line: (line.region, line.region_type)):
        held = list(run)
        outline = corners(bounds(point for line in held for point in line.polygon + line.baseline))
        blocks.append(Block(_xml_name(region or "region", names), region_type, outline, held))
    _, _, right, bottom = bounds(point for block in blocks for point in block.outline)
    size = (page.width, page.height) if page.width and page.height else (max(right, 0), max(bottom, 0))
    unit = page.origin.unit if page.origin else "pixel"
    return BlankPage(_xml_name(f"page_{number}", names), page.image or "", size, unit, blocks)
