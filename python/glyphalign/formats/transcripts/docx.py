"""Word's `.docx`: the text of the body, with tracked changes accepted, and without notes or hidden text."""

from collections.abc import Iterator
from itertools import count

from glyphalign.files.archive import Archive, is_zip
from glyphalign.formats.source import Source
from glyphalign.formats.transcripts.text_builder import TextBuilder
from glyphalign.formats.xml.markup import Element, local_name, parse_xml
from glyphalign.model.transcript import TeiReading, Transcript

# Word for the web numbers the main part.
_MAIN_PARTS = ("word/document.xml", "word/document2.xml")
# A thousand pages of heavily formatted text are some 50 MB of XML.
_MAX_XML_BYTES = 256 << 20
# Deleted and moved text, the second copy of a text box, a ruby annotation, and formatting.
_SKIPPED = {"del", "moveFrom", "Fallback", "rt", "pPr", "rPr"}
_CHARACTERS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-"}


def recognises(source: Source) -> bool:
    return is_zip(source.content)


def read_transcript(source: Source, _: TeiReading) -> Transcript:
    with Archive(source.name, source.content) as archive:
        name = next((name for name in _MAIN_PARTS if name in archive.names), None)
        if "xl/workbook.xml" in archive.names:
            raise source.error(
                "is an Excel workbook; save a Cantus export as CSV, and other text as plain text"
            )
        if name is None:
            raise source.error("is a zip file but no .docx; give the transcript as plain text, .docx or TEI")
        root = parse_xml(source, archive.read(name, _MAX_XML_BYTES))
    text = TextBuilder()
    _read(root, text, count(1), "")
    return text.build(source.name)


def _attribute(element: Element, name: str) -> str | None:
    return element.get(f"{{{element.nsmap.get(element.prefix)}}}{name}")


def _is_hidden(run: Element) -> bool:
    return any(
        _attribute(flag, "val") not in ("0", "false", "off") for flag in run.iterfind("{*}rPr/{*}vanish")
    )


def _read(element: Element, text: TextBuilder, numbers: Iterator[int], location: str) -> None:
    for child in element.iterchildren("{*}*"):
        name = local_name(child)
        if name == "t" or name in _CHARACTERS:
            text.add(_CHARACTERS.get(name, child.text or ""), location)
        elif name in ("br", "cr"):
            text.separate("\n")
            text.mark_break("page" if _attribute(child, "type") == "page" else "line")
        elif name == "p":
            text.separate("\n")
            _read(child, text, numbers, f"paragraph {next(numbers)}")
            text.separate("\n")
        elif name not in _SKIPPED and not (name == "r" and _is_hidden(child)):
            _read(child, text, numbers, location)
