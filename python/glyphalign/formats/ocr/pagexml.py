"""PAGE XML, 2010 to 2019."""

import html
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from lxml import etree

from glyphalign._core.formats import VERSION, points
from glyphalign.formats.coordinates import on_page, point, point_list
from glyphalign.formats.embedded_ocr import RECORD_START, Original, decode_record
from glyphalign.formats.line_words import LineWord, spelled
from glyphalign.formats.ocr import page_custom
from glyphalign.formats.source import Source
from glyphalign.formats.xml.blank import BlankPage
from glyphalign.formats.xml.editing import Edit, Editor
from glyphalign.formats.xml.markup import (
    Element,
    add_child,
    escape,
    legal,
    local_name,
    parse_xml,
    remove,
    set_attribute,
)
from glyphalign.formats.xml.skeleton import FileLine, ScannedFile, rewritten, scan_content, take_apart
from glyphalign.model.geometry import Box, Point, bounds, corners
from glyphalign.model.page import Line, Page
from glyphalign.model.result import ResultData

_NAMESPACE = "http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15"
# The versions that brought `points` and `custom`, several `TextEquiv`s, and `MetadataItem`.
_ATTRIBUTES, _ALTERNATIVES, _METADATA_ITEMS = 2013, 2016, 2018
_AFTER_TEXT = {"TextLine": ["{*}TextStyle", "{*}UserDefined", "{*}Labels"]}
_DIRECTIONS = {"rtl": "right-to-left", "ttb": "top-to-bottom"}
_STEP = "Transcript aligned with the OCR by glyphalign"


def recognises(source: Source) -> bool:
    return source.root == "PcGts"


def _year(namespace: str) -> int:
    found = re.search(r"/(20\d\d)-", namespace)
    return int(found[1]) if found else 2019


def read_pages(source: Source) -> list[Page]:
    file, root, file_lines = take_apart(source, "page")
    regions = enumerate(root.iter("{*}TextRegion"))
    if unlined := {number for number, region in regions if _has_text_only(region, file_lines)}:
        whole = parse_xml(source, file.content, long_texts=True)
        for number, region in enumerate(list(whole.iter("{*}TextRegion"))):
            if number in unlined:
                _move_text_to_lines(region, _year(file.namespace))
        file, root, file_lines = scan_content(source, "page", rewritten(whole))
    notes = [item.get("value", "") for item in root.iterfind("{*}Metadata/{*}MetadataItem")]
    notes += [x for text in root.iterfind("{*}Metadata/{*}Comments") for x in (text.text or "").split("\n")]
    record = decode_record(source, (note for note in notes if note.lstrip().startswith(RECORD_START)))
    pages = []
    for page in root.iterfind("{*}Page"):
        ranks = {id: rank for rank, id in enumerate(dict.fromkeys(_references(page.find("{*}ReadingOrder"))))}
        ranked = sorted(_ranked_lines(page, ranks, len(ranks)), key=lambda line: line[0])
        lines = [(_line(line, region), file_lines[line]) for _, line, region in ranked if line in file_lines]
        size = point(page.get("imageWidth"), page.get("imageHeight"))
        marks_words = _year(file.namespace) >= _ATTRIBUTES
        pages.append(file.add_page(page.get("imageFilename"), size, lines, record, marks_words=marks_words))
    return pages


def _index(element: Element) -> int | None:
    stated = re.fullmatch(r"\s*-?\d{1,9}\s*", element.get("index", ""))
    return int(stated[0]) if stated else page_custom.reading_index(element.get("custom", ""))


def _by_index(elements: list[Element]) -> list[Element]:
    """The elements by their indices, and after them those that have none."""
    return sorted(elements, key=lambda element: ((index := _index(element)) is None, index or 0))


def _references(group: Element | None) -> Iterator[str]:
    for member in [] if group is None else _by_index(list(group.iterchildren("{*}*"))):
        if id := member.get("regionRef"):
            yield id
        yield from _references(member)


def _ranked_lines(
    region: Element, ranks: dict[str, int], rank: int
) -> Iterator[tuple[int, Element, Element]]:
    """Each line with its region and the rank of the innermost element that the reading order names."""
    for child in _by_index(list(region.iterchildren("{*}*"))):
        own = ranks.get(child.get("id", ""), rank)
        if local_name(child) == "TextLine":
            yield own, child, region
        else:
            yield from _ranked_lines(child, ranks, own)


def _outline(element: Element, name: str = "{*}Coords") -> list[Point]:
    for coords in element.iterchildren(name):
        return points(coords.get("points") or " ".join(f"{p.get('x')},{p.get('y')}" for p in coords))
    return []


def _type(element: Element) -> str | None:
    return page_custom.structure_type(element.get("custom", "")) or element.get("type")


def _line(element: Element, region: Element) -> Line:
    baseline = _outline(element, "{*}Baseline")
    baseline = baseline if len(baseline) > 1 else []
    labels = _type(element), region.get("id"), _type(region)
    return Line(element.get("id", ""), "", _outline(element), baseline, *labels)


def _texts(element: Element) -> list[Element]:
    """An element's `TextEquiv`s, the main one first."""
    return sorted(element.iterchildren("{*}TextEquiv"), key=lambda equiv: _index(equiv) or 0)


def _main_text(element: Element) -> str:
    return next(filter(None, (equiv.findtext("{*}Unicode") for equiv in _texts(element))), "")


def _has_text_only(region: Element, file_lines: dict[Element, FileLine]) -> bool:
    """Whether the region has text that none of its lines or inner regions has."""
    if any(file_lines[line].current_text for line in region.iter("{*}TextLine") if line in file_lines):
        return False
    return bool(_main_text(region).strip()) and region.find(".//{*}TextRegion") is None


def _move_text_to_lines(region: Element, year: int) -> None:
    """Put a region's text into its lines if they are as many, and else into new ones of equal height."""
    texts = [text for text in _main_text(region).split("\n") if text.strip()]
    lines = _by_index(region.findall("{*}TextLine"))
    if len(lines) != len(texts):
        left, top, right, bottom = bounds(on_page(_outline(region)))
        edges = [round(top + row * (bottom - top) / len(texts)) for row in range(len(texts) + 1)]
        lines = [_add_line(region, corners((left, y0, right, y1)), year) for y0, y1 in pairwise(edges)]
    for line, text in zip(lines, texts, strict=True):
        remove(_texts(line))
        _put_texts(line, [_add_text(line, text, year)])


def _add_line(region: Element, outline: list[Point], year: int) -> Element:
    line = add_child(region, "TextLine", at=region.index(next(region.iterchildren("{*}TextEquiv"))))
    coords = add_child(line, "Coords")
    if year >= _ATTRIBUTES:
        coords.set("points", point_list(outline))
    else:
        for x, y in outline:
            add_child(coords, "Point").attrib.update({"x": str(x), "y": str(y)})
    return line


def _add_text(element: Element, text: str, year: int) -> Element:
    equiv = add_child(element, "TextEquiv")
    if year < _ATTRIBUTES:
        add_child(equiv, "PlainText")
    add_child(equiv, "Unicode", text)
    return equiv


def _put_texts(element: Element, texts: list[Element]) -> None:
    """Move `texts` to where the schema has them."""
    element.extend(texts)
    element.extend(list(element.iterchildren(*_AFTER_TEXT.get(local_name(element), ["{*}TextStyle"]))))


def _texts_xml(element: Element) -> str:
    return "".join(etree.tostring(x, encoding="unicode") for x in element.iterchildren("{*}TextEquiv"))


class _PageEditor(Editor):
    format = "page"

    def __init__(self, file: ScannedFile, result: ResultData) -> None:
        super().__init__(file, result)
        self.year = _year(file.namespace)
        self.changed_regions: dict[Element | None, list[Edit]] = {}

    @staticmethod
    def blank(pages: Sequence[BlankPage]) -> str:
        def start(name: str, id: str, type: str | None, outline: list[Point]) -> str:
            custom = f' custom="structure {{type:{escape(page_custom.encode(type))};}}"' if type else ""
            coords = point_list(on_page(outline if len(outline) > 1 else corners(bounds(outline))))
            return f'<{name} id="{id}"{custom}>\n<Coords points="{coords}"/>'

        ((group, image, (width, height), _, blocks),) = pages
        xml = [
            f'<PcGts xmlns="{_NAMESPACE}" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"'
            f' xsi:schemaLocation="{_NAMESPACE} {_NAMESPACE}/pagecontent.xsd">',
            f'<Page imageFilename="{escape(image)}" imageWidth="{width}" imageHeight="{height}">',
        ]
        if blocks:
            xml.append(f'<ReadingOrder><OrderedGroup id="{group}">')
            xml += (f'<RegionRefIndexed index="{n}" regionRef="{b.id}"/>' for n, b in enumerate(blocks))
            xml.append("</OrderedGroup></ReadingOrder>")
        for block in blocks:
            xml.append(start("TextRegion", block.id, block.type, block.outline))
            for line in block.lines:
                xml.append(start("TextLine", line.id, line.type, line.polygon))
                if len(line.baseline) > 1:
                    xml.append(f'<Baseline points="{point_list(on_page(line.baseline))}"/>')
                xml.append("</TextLine>")
            xml.append("</TextRegion>")
        return "\n".join([*xml, "</Page>", "</PcGts>"])

    def words_xml(self, edit: Edit, indent: str) -> str:
        return indent.join(map(self._word, edit.words))

    def line_xml(self, edit: Edit) -> str:
        p, line = self.file.prefix, edit.line
        xml = f'<{p}TextLine id="{edit.file_line.id}">{self._coords(line.polygon, bounds(line.polygon))}'
        if len(line.baseline) > 1 and self.year >= _ATTRIBUTES:
            xml += f'<{p}Baseline points="{point_list(on_page(line.baseline))}"/>'
        return f"{xml}{self.words_xml(edit, '')}</{p}TextLine>"

    def remove_line(self, element: Element) -> None:
        self.changed_regions.setdefault(element.getparent(), [])
        super().remove_line(element)

    def _word(self, word: LineWord) -> str:
        p, id = self.file.prefix, escape(word.id)
        custom = page_custom.marked(html.unescape(word.properties), word.marks())
        custom = f' custom="{escape(custom)}"' if custom and self.year >= _ATTRIBUTES else ""
        glyphs = "".join(
            f'<{p}Glyph id="{id}.{number}">{self._coords(g.polygon, g.box)}{self._text(g)}</{p}Glyph>'
            for number, g in enumerate(word.glyphs, 1)
        )
        content = f"{self._coords(word.polygon, word.box)}{glyphs}{self._text(word)}{word.children}"
        return f'<{p}Word id="{id}"{custom}{word.attributes}>{content}</{p}Word>'

    def _coords(self, polygon: list[Point], box: Box) -> str:
        p = self.file.prefix
        outline = on_page(polygon) if min(box) < 0 else polygon
        if self.year >= _ATTRIBUTES:
            return f'<{p}Coords points="{point_list(outline)}"/>'
        return f"<{p}Coords>" + "".join(f'<{p}Point x="{x}" y="{y}"/>' for x, y in outline) + f"</{p}Coords>"

    def _text(self, word: LineWord) -> str:
        p = self.file.prefix
        known = word.confidence is not None and self.year >= _ATTRIBUTES
        confidence = f' conf="{word.confidence:.4g}"' if known else ""
        # The oldest schemas demand `PlainText`.
        plain = f"<{p}PlainText/>" if self.year < _ATTRIBUTES else ""
        text = f"<{p}Unicode>{escape(word.text + word.hyphen)}</{p}Unicode>"
        return f"<{p}TextEquiv{confidence}>{plain}{text}</{p}TextEquiv>"

    def edit_line(self, element: Element, edit: Edit) -> None:
        ocr = edit.file_line.ocr.text
        text = spelled(edit.words) + edit.words[-1].hyphen if edit.matched else ocr
        custom = element.get("custom", "")
        marked = page_custom.is_marked(custom)
        if self.year >= _ATTRIBUTES and (edit.matched or marked):
            # Where the user's own `custom` is back, its spans count in the OCR's text.
            spanned = ocr if edit.file_line.aligned and not marked else _main_text(element)
            custom = page_custom.with_moved_spans(custom, spanned, text)
            # Where there can be only one `TextEquiv`, the OCR's text goes into `custom`.
            marks = {"status": "matched"} | ({"ocr": ocr} if self.year < _ALTERNATIVES else {})
            custom = page_custom.marked(custom, marks if edit.matched else {})
            set_attribute(element, "custom", custom or None)
        self.changed_regions.setdefault(element.getparent(), []).append(edit)
        if not edit.matched:
            self._restore_texts(element, edit.original, ocr)
            return
        if not edit.file_line.aligned:
            edit.original.texts = _texts_xml(element)
        if self.year >= _ALTERNATIVES and edit.line.direction in _DIRECTIONS:
            element.set("readingDirection", _DIRECTIONS[edit.line.direction])
        main = self._set_text(element, text, ocr)
        if self.year >= _ATTRIBUTES:
            main.set("conf", f"{edit.line.confidence:.4g}")

    def edit_regions(self) -> None:
        originals = self.originals[0]
        regions = [region for region in self.changed_regions if region is not None and _main_text(region)]
        ids = Counter(region.get("id", "") for region in regions)
        for region in regions:
            id, edits = region.get("id", ""), self.changed_regions[region]
            text = "\n".join(map(_main_text, _by_index(list(region.iterchildren("{*}TextLine")))))
            if not any(edit.matched for edit in edits):
                self._restore_texts(region, originals.pop(id, Original()), text)
                continue
            if ids[id] == 1 and not any(x.file_line.aligned and not x.file_line.added for x in edits):
                originals.setdefault(id, Original(texts=_texts_xml(region)))
            self._set_text(region, text, _main_text(region))

    def _restore_texts(self, element: Element, original: Original, ocr: str) -> None:
        """Give a line or region the user's `TextEquiv`s back, or at least take ours away."""
        if original.texts is None:
            self._set_text(element, None, ocr)
        else:
            remove(_texts(element))
            _put_texts(element, self.parse_fragment(original.texts, ""))

    def _set_text(self, element: Element, aligned: str | None, ocr: str) -> Element:
        """Put any `aligned` text before the user's texts, or else before `ocr`. Return the first."""
        earlier = _texts(element)
        remove(earlier)
        texts = [equiv for equiv in earlier if equiv.get("comments") != "glyphalign"]
        if self.year < _ALTERNATIVES:
            texts = [_add_text(element, ocr if aligned is None else aligned, self.year)]
        else:
            texts = texts or [_add_text(element, ocr, self.year)]
            if aligned is not None:
                shift = 1 - min(1, _index(texts[0]) or 0)
                for equiv in texts:
                    equiv.set("index", str((_index(equiv) or 0) + shift))
                texts.insert(0, _add_text(element, aligned, self.year))
                texts[0].attrib.update({"index": "0", "comments": "glyphalign"})
        _put_texts(element, texts)
        return texts[0]

    def name_image(self, root: Element, page: int, image: str) -> None:
        root.findall("{*}Page")[page].set("imageFilename", legal(image))

    def finish(self, root: Element, record: str) -> None:
        metadata = root.find("{*}Metadata")
        if metadata is None:
            metadata = add_child(root, "Metadata", at=0)
            required = {"Creator": f"glyphalign {VERSION}", "Created": self.now, "LastChange": ""}
            for name, value in required.items():
                add_child(metadata, name, value)
        for changed in metadata.iterfind("{*}LastChange"):
            changed.text = self.now
        if self.year >= _METADATA_ITEMS:
            self._add_items(root, metadata, record)
        else:
            self._add_comments(root, metadata, record)

    def _add_items(self, root: Element, metadata: Element, record: str) -> None:
        items = {"glyphalign": ("processingStep", f"{_STEP} {VERSION}"), "glyphalign:ocr": ("other", record)}
        remove(item for item in root.iterfind("{*}Metadata/{*}MetadataItem") if item.get("name") in items)
        for name, (type, value) in items.items():
            attributes = {"type": type, "name": name, "date": self.now, "value": legal(value)}
            add_child(metadata, "MetadataItem").attrib.update(attributes)

    def _add_comments(self, root: Element, metadata: Element, record: str) -> None:
        for earlier in root.iterfind("{*}Metadata/{*}Comments"):
            notes = (earlier.text or "").split("\n")
            earlier.text = "\n".join(x for x in notes if not x.lstrip().startswith((_STEP, RECORD_START)))
        comments = metadata.find("{*}Comments")
        if comments is None:
            before = list(metadata.iterchildren("{*}Creator", "{*}Created", "{*}LastChange"))
            comments = add_child(metadata, "Comments", at=metadata.index(before[-1]) + 1 if before else 0)
        comments.text = legal(f"{comments.text or ''}\n{_STEP} {VERSION}\n{record}".lstrip())


serialize = _PageEditor.serialize
