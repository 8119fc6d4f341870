"""Writing a result into the XML file that its pages came from, or else into a blank one."""

from __future__ import annotations

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timezone
from itertools import count
from typing import ClassVar, NamedTuple

from lxml import etree

from glyphalign import formats
from glyphalign._core.formats import SLOT, forerunners
from glyphalign.errors import InputError
from glyphalign.formats.embedded_ocr import KeptPage, encode_record
from glyphalign.formats.line_words import LineWord, ocr_words, scaled, with_glyphs, words_by_line
from glyphalign.formats.ocr_lines import Reading, readings_of, unused_name
from glyphalign.formats.source import Source
from glyphalign.formats.xml.blank import BlankPage, blank_page, xml_name
from glyphalign.formats.xml.markup import XML_DECLARATION, Element, escape, parse_xml
from glyphalign.formats.xml.skeleton import FilePage, ScannedFile, Slot, all_ids, line_elements
from glyphalign.model.geometry import Box, bounds, rows, stretched, turned
from glyphalign.model.page import Scan
from glyphalign.model.result import AlignedLine, AlignedPage, ResultData

_WORD_REFERENCES = etree.XPath("//*[@REF or @regionRef]")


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

    def __init__(self, file: ScannedFile, result: ResultData) -> None:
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
    def line_xml(self, edit: Edit) -> str:
        """A new line with its words."""

    @abstractmethod
    def edit_line(self, element: Element, edit: Edit) -> None:
        """Change a line's own attributes and children to suit its new words."""

    @abstractmethod
    def name_image(self, root: Element, page: int, image: str) -> None:
        """Set the name of a page's image."""

    @abstractmethod
    def finish(self, root: Element, record: str) -> None:
        """Put the processing step and the record into the metadata, in place of earlier ones."""

    def remove_line(self, element: Element) -> None:
        """Remove a line that an earlier alignment added."""
        if (block := element.getparent()) is not None:
            block.remove(element)

    @classmethod
    def serialize(cls, result: ResultData) -> bytes:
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
    def _blank_file(cls, result: ResultData) -> tuple[ScannedFile, list[dict[str, Slot]]]:
        names: set[str] = set()
        blanks = [blank_page(page, number, names) for number, page in enumerate(result.pages, 1)]
        source = Source(result.pages[0].source, (XML_DECLARATION + cls.blank(blanks)).encode())
        file: ScannedFile = formats.implementation(cls.format).read_pages(source)[0].document.content
        slots = []
        for index, page in enumerate(result.pages):
            file.pages[index] = blank = file.pages[index]._replace(image=page.image)
            own = [line for line in page.lines if not line.added]
            readings = (
                readings_of(page.origin) if page.origin else [Reading.of_text(line.ocr) for line in own]
            )
            for slot, reading in zip(blank.slots, readings, strict=True):
                slot.ocr, slot.aligned = reading, True
            slots.append({line.id: slot for line, slot in zip(own, blank.slots, strict=True)})
        return file, slots

    def _write(self, indices: Sequence[int], slots: list[dict[str, Slot]]) -> bytes:
        file = self.file
        by_page = dict(zip(indices, self._edits(indices, slots), strict=True))
        edits = {edit.slot.index: edit for page in by_page.values() for edit in page}
        self._name_words(edits)
        fragments = file.fragments()
        for index, before in enumerate(file.skeleton.split(SLOT)[:-1]):
            if edit := edits.get(index):
                fragments[index] = (self.words_xml(edit, _indent(before)) + edit.slot.foreign).encode()
        root = self._parse(file.filled(fragments))
        elements = list(line_elements(root))
        for slot, element in zip(file.slots, elements, strict=True):
            if slot.id:
                element.set(self.id_attribute, slot.id)
            if slot.index in edits:
                self.edit_line(element, edits[slot.index])
        added = {index: [edit for edit in page if edit.slot.added] for index, page in by_page.items()}
        for (index, lines), page, named in zip(added.items(), self.result.pages, slots, strict=True):
            stated = file.pages[index]
            for earlier in (elements[slot.index] for slot in stated.slots if slot.added):
                self.remove_line(earlier)
            if lines:
                own = (_in_file(line, page, stated) for line in page.lines if not line.added)
                self._add_lines(lines, {elements[named[line.id].index]: bounds(line.polygon) for line in own})
            image = (page.origin and page.origin.image) or stated.image or page.image
            if image and image != stated.image:
                self.name_image(root, index, image)
        if b"REF=" in file.skeleton or b"regionRef=" in file.skeleton:
            self._redirect_references(root, edits)
        scans = {index: page.scan for index, page in zip(indices, self.result.pages, strict=True)}
        kept = [_kept(page, edits, added.get(n), scans.get(n)) for n, page in enumerate(file.pages)]
        self.finish(root, encode_record(kept))
        content = etree.tostring(root.getroottree(), encoding="utf-8")
        return XML_DECLARATION.encode() + content.replace(SLOT, b"") + b"\n"

    def _parse(self, content: bytes) -> Element:
        return parse_xml(Source(self.file.name, b""), content, long_texts=True)

    def _edits(self, indices: Sequence[int], slots: list[dict[str, Slot]]) -> Iterator[list[Edit]]:
        placed = words_by_line(self.result)
        new_indices = count(len(self.file.slots))
        names = self.file.ids - {slot.id for named in slots for slot in named.values() if slot.added}
        for number, page in enumerate(self.result.pages):
            stated, edits = self.file.pages[indices[number]], []
            for line in page.lines:
                if words := placed.get((number, line.id)):
                    if factors := _factors(page, stated):
                        words = [scaled(word, *factors) for word in words]
                    if self.result.unit == "character" and self.has_glyphs:
                        words = with_glyphs(words)
                    if line.added:
                        slot = Slot.of_added_line(next(new_indices), xml_name(line.id, names))
                    else:
                        slot = slots[number][line.id]
                    edits.append(Edit(slot, _in_file(line, page, stated), words, matched=True))
                elif not line.added and (slot := slots[number][line.id]).aligned:
                    edits.append(Edit(slot, _in_file(line, page, stated), ocr_words(slot.ocr), matched=False))
            yield edits

    def _add_lines(self, edits: list[Edit], others: dict[Element, Box]) -> None:
        """Put each line beside the nearest one, in that one's block."""
        if not others:
            raise InputError(f"{self.file.name}: a page has added lines only")
        for edit in edits:
            box = bounds(edit.line.polygon)
            nearest, comes_first = _neighbour(box, edit.line.direction == "ttb", others)
            xmlns = f"xmlns:{self.file.prefix}".rstrip(":")
            xml = f'<x {xmlns}="{escape(self.file.namespace)}">{self.line_xml(edit)}</x>'
            element = self._parse(xml.encode())[0]
            (nearest.addnext if comes_first else nearest.addprevious)(element)
            element.tail = "\n"
            self.edit_line(element, edit)
            others[element] = box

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


def _factors(page: AlignedPage, stated: FilePage) -> tuple[float, float] | None:
    """What takes the result's coordinates to the file's, if they differ."""
    if stated.size == (page.width, page.height) or min(*stated.size, page.width, page.height) <= 0:
        return None
    return stated.size[0] / page.width, stated.size[1] / page.height


def _in_file(line: AlignedLine, page: AlignedPage, stated: FilePage) -> AlignedLine:
    if factors := _factors(page, stated):
        return replace(
            line, polygon=stretched(line.polygon, *factors), baseline=stretched(line.baseline, *factors)
        )
    return line


def _same(a: ScannedFile, b: ScannedFile) -> bool:
    # Pages that went through another process no longer share the object.
    return a is b or (a.name, a.content) == (b.name, b.content)


def _indent(before: bytes) -> str:
    space = before[len(before.rstrip()) :]
    return space[space.rfind(b"\n") :].decode() if b"\n" in space else "\n"


def _kept(page: FilePage, edits: dict[int, Edit], added: list[Edit] | None, scan: Scan | None) -> KeptPage:
    """The record of a page. `added` replaces the lines that we added before, unless it is None."""
    slots = page.slots if added is None else [s for s in page.slots if not s.added] + [e.slot for e in added]
    readings = {slot.id: slot.ocr for slot in slots if slot.recorded or slot.index in edits}
    return KeptPage(page.size, page.image, readings, [slot.id for slot in slots if slot.added], scan)


def _neighbour(box: Box, vertical: bool, others: dict[Element, Box]) -> tuple[Element, bool]:
    """The nearest of the other lines, and whether it is read before this one."""

    def gaps(other: Box) -> tuple[int, int]:
        return max(other[0] - box[2], box[0] - other[2], 0), max(other[1] - box[3], box[1] - other[3], 0)

    nearest = min(others, key=lambda line: math.hypot(*gaps(others[line])))
    pair = [others[nearest], box]
    first = rows([turned(each) for each in pair] if vertical else pair)[0][0]
    return nearest, first == 0
