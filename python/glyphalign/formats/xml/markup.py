"""Parsing XML safely, and editing its elements and text."""

import re
from collections.abc import Iterable
from typing import Any, TypeAlias

from lxml import etree

from glyphalign.formats.source import Source

Element: TypeAlias = etree._Element

XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'

_FORBIDDEN = "\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff"
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
_ENTITIES |= {space: f"&#{ord(space)};" for space in "\t\n\r"}
_FORBIDDEN_CHARACTER = re.compile(f"[{_FORBIDDEN}]")
_SPECIAL_CHARACTER = re.compile(f"[{_FORBIDDEN}{''.join(_ENTITIES)}]")


class _LoadsNothing(etree.Resolver):
    def resolve(self, system_url: str | None, public_id: str | None, context: Any, /) -> Any:
        return self.resolve_string(" ", context)


def parse_xml(source: Source, content: bytes | None = None, *, long_texts: bool = False) -> Element:
    """Parse the source, or `content` made from it. No external entity or DTD is ever loaded.

    libxml2 bounds the expansion of internal entities, the depth and, unless `long_texts`, a text's length.
    """
    parser = etree.XMLParser(resolve_entities="internal", collect_ids=False, huge_tree=long_texts)
    # Accepting a repeated `xml:id` has a side effect: libxml2 then asks for the external DTD.
    parser.resolvers.add(_LoadsNothing())
    try:
        return etree.fromstring(source.content.lstrip() if content is None else content, parser)
    except etree.XMLSyntaxError as error:
        raise source.error(f"broken XML: {error.msg}") from error


def local_name(element: Element) -> str:
    """The tag without its namespace; empty for a comment or a processing instruction."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def add_child(parent: Element, name: str, text: str | None = None, at: int | None = None) -> Element:
    """Add an element of the parent's namespace, indented like its siblings, by default as the last."""
    child = etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, name))
    child.text = text and legal(text)
    if at is not None:
        parent.insert(at, child)
    before = child.getprevious()
    if parent.text and parent.text.isspace():
        if before is None:
            child.tail = parent.text
        elif not (before.tail or "").strip():
            child.tail, before.tail = before.tail, parent.text
    return child


def remove(elements: Iterable[Element]) -> None:
    """Take each element out of its parent."""
    for element in list(elements):
        if (parent := element.getparent()) is not None:
            parent.remove(element)


def set_attribute(element: Element, name: str, value: str | None) -> None:
    """Set an attribute, or remove it if `value` is None."""
    if value is None:
        element.attrib.pop(name, "")
    else:
        element.set(name, legal(value))


def legal(text: str) -> str:
    """`text` with U+FFFD for each character that XML forbids."""
    return _FORBIDDEN_CHARACTER.sub("\ufffd", text)


def _entity(special: re.Match[str]) -> str:
    return _ENTITIES.get(special[0], "\ufffd")


def escape(text: str) -> str:
    """`text` as XML character data or as an attribute value between double quotes."""
    return text if text.isalnum() else _SPECIAL_CHARACTER.sub(_entity, text)
