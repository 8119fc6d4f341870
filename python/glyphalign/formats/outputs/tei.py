"""A result as a TEI text whose words point at `facsimile` zones."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from glyphalign._core.formats import VERSION
from glyphalign.formats.coordinates import on_page, point_list
from glyphalign.formats.xml.markup import XML_DECLARATION, escape
from glyphalign.model.geometry import Point, bounds, corners
from glyphalign.model.result import Region, ResultData, Word

_ELEMENTS = {"word": ("w", ""), "syllable": ("seg", ' type="syllable"'), "character": ("c", "")}


def _address(name: str) -> str:
    return escape(quote(name, safe="/:%?&=," if re.match("https?://", name) else "/", errors="replace"))


def _zone(id: str, type: str, polygon: list[Point]) -> str:
    polygon = on_page(polygon if len(polygon) > 2 else corners(bounds(polygon)))
    left, top, right, bottom = bounds(polygon)
    box = f'ulx="{left}" uly="{top}" lrx="{right}" lry="{bottom}"'
    return f'<zone xml:id="{id}" type="{type}" {box} points="{point_list(polygon)}"'


def _zone_id(word: int, piece: int) -> str:
    return f"zone_{word + 1}_{piece + 1}"


def _facsimile(result: ResultData, line_ids: dict[tuple[int, str], str]) -> Iterator[str]:
    zones: dict[tuple[int, str], list[str]] = {line: [] for line in line_ids}
    for index, word in enumerate(result.words):
        for piece, region in enumerate(word.regions):
            zones[region.page, region.line].append(
                _zone(_zone_id(index, piece), result.unit, region.polygon) + "/>"
            )
    for number, page in enumerate(result.pages):
        size = f' ulx="0" uly="0" lrx="{page.width}" lry="{page.height}"' if page.width else ""
        yield f'<surface xml:id="surface_{number + 1}"{size}>'
        if image := (page.scan.path if page.scan else page.image):
            yield f'<graphic url="{_address(image)}"/>'
        for line in page.lines:
            if held := zones[number, line.id]:
                yield _zone(line_ids[number, line.id], "line", line.polygon) + ">"
                yield from held
                yield "</zone>"
        yield "</surface>"


def _origin(result: ResultData, word: Word) -> str:
    """A pointer to the word in the TEI that it came from."""
    if not word.location or not word.location.startswith("/"):
        return ""
    id = re.fullmatch(r"//\*\[@xml:id='([^']*)'\]", word.location)
    pointer = quote(id[1] if id else f"xpath({word.location.replace('tei:', '')})", safe="/()*@:='")
    return f' corresp="{_address(result.transcripts[word.transcript].source)}#{escape(pointer)}"'


def _text(result: ResultData, line_ids: dict[tuple[int, str], str]) -> Iterator[str]:
    name, type = _ELEMENTS[result.unit]
    last: Region | None = None

    def breaks(region: Region, within_word: bool) -> str:
        nonlocal last
        before, last = last, region
        if before and (before.page, before.line) == (region.page, region.line):
            return ""
        joins = ' break="no"' if within_word else ""
        page = (
            "" if before and before.page == region.page else f'<pb facs="#surface_{region.page + 1}"{joins}/>'
        )
        return f'{page}<lb facs="#{line_ids[region.page, region.line]}"{joins}/>'

    previous: Word | None = None
    for index, word in enumerate(result.words):
        joined = bool(previous and (previous.transcript, previous.end) == (word.transcript, word.start))
        joined |= bool(word.regions and word.regions[0].joined)
        yield "" if joined else "\n"
        attributes = f'xml:id="{name}_{index + 1}"{type} ana="#{word.status}"{_origin(result, word)}'
        if word.regions:
            yield breaks(word.regions[0], joined)
            zones = " ".join(f"#{_zone_id(index, piece)}" for piece in range(len(word.regions)))
            attributes += f' facs="{zones}" cert="{word.confidence:.4g}"'
        if joined and name == "w":
            attributes += ' join="left"'
        content = "".join(breaks(region, True) + escape(region.text) for region in word.regions)
        yield f"<{name} {attributes}>{content or escape(word.text)}</{name}>"
        previous = word


def serialize(result: ResultData) -> bytes:
    line_ids = {
        (number, line.id): f"line_{number + 1}_{index + 1}"
        for number, page in enumerate(result.pages)
        for index, line in enumerate(page.lines)
    }
    sources = [text.source for text in result.transcripts] + [page.source for page in result.pages]
    xml = [
        f'{XML_DECLARATION}<TEI xmlns="http://www.tei-c.org/ns/1.0">',
        "<teiHeader>\n<fileDesc>",
        "<titleStmt><title>Transcript aligned with its pages</title></titleStmt>",
        "<publicationStmt><p>Unpublished</p></publicationStmt>",
        f"<sourceDesc><p>{escape(', '.join(dict.fromkeys(filter(None, sources))))}</p></sourceDesc>",
        "</fileDesc>\n<encodingDesc>",
        f'<appInfo><application ident="glyphalign" version="{VERSION}">',
        "<label>glyphalign</label></application></appInfo>",
        "<classDecl><taxonomy>",
        '<category xml:id="matched"><catDesc>The OCR supports it</catDesc></category>',
        '<category xml:id="inferred"><catDesc>Placed from its neighbours</catDesc></category>',
        '<category xml:id="variant"><catDesc>The page has another word in its place</catDesc></category>',
        '<category xml:id="absent"><catDesc>Not on the page</catDesc></category>',
        "</taxonomy></classDecl>\n</encodingDesc>\n</teiHeader>\n<facsimile>",
        *_facsimile(result, line_ids),
        f"</facsimile>\n<text><body><ab>{''.join(_text(result, line_ids))}\n</ab></body></text>\n</TEI>\n",
    ]
    return "\n".join(xml).encode()
