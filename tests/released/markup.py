"""What lxml alone sees in ALTO, PAGE and hOCR, to hold the readers against."""

import json
import re
from typing import NamedTuple

from lxml import etree

from glyphalign.model.geometry import corners


class Piece(NamedTuple):
    """An aligned word, or its part on a line. `whole` is the word's text."""

    line: str
    text: str
    whole: str
    polygon: list
    confidence: float
    status: str
    ocr: str


def points(text):
    numbers = [int(number) for number in re.findall(r"-?\d+", text)]
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _property(element, attribute, name):
    """From hOCR's `title` or PAGE's `custom`."""
    found = re.search(rf"\b{name}[ :]([^;]*)", element.get(attribute, ""))
    return found and re.sub(r"\\u([0-9a-fA-F]{4})", lambda code: chr(int(code[1], 16)), found[1])


def _alto(root):
    for line in root.iterfind(".//{*}TextLine"):
        id, outline = line.get("ID"), line.find("{*}Shape/{*}Polygon").get("POINTS")
        pieces = []
        for word in line.iterfind("{*}String[{*}ALTERNATIVE]"):
            text, ocr = word.get("CONTENT"), word.find("{*}ALTERNATIVE")
            status = "inferred" if ocr.get("PURPOSE").endswith("inferred") else "matched"
            polygon = points(word.find("{*}Shape/{*}Polygon").get("POINTS"))
            whole = word.get("SUBS_CONTENT", text)
            pieces.append(Piece(id, text, whole, polygon, float(word.get("WC")), status, ocr.text or ""))
        yield id, points(outline), pieces


def _page(root):
    for line in root.iterfind(".//{*}TextLine"):
        id, pieces = line.get("id"), []
        for word in line.iterfind("{*}Word"):
            status, ocr, whole = (_property(word, "custom", name) for name in ("status", "ocr", "word"))
            if status:
                text, confidence = (
                    word.findtext("{*}TextEquiv/{*}Unicode"),
                    word.find("{*}TextEquiv").get("conf"),
                )
                polygon = points(word.find("{*}Coords").get("points"))
                pieces.append(Piece(id, text, whole or text, polygon, float(confidence), status, ocr))
        yield id, points(line.find("{*}Coords").get("points")), pieces


def _hocr(root):
    def outline(element):
        box = [side for corner in points(_property(element, "title", "bbox")) for side in corner]
        return points(_property(element, "title", "poly") or "") or corners(box)

    for line in root.iterfind(".//*[@class='ocr_line']"):
        id, pieces = line.get("id"), []
        for word in line.iterfind("*[@data-glyphalign]"):
            text, confidence = "".join(word.itertext()), int(_property(word, "title", "x_wconf")) / 100
            marks = word.get("data-glyphalign"), word.get("data-ocr")
            pieces.append(Piece(id, text, word.get("data-word", text), outline(word), confidence, *marks))
        yield id, outline(line), pieces


def lines_in(path):
    """For each line its ID, its outline and its aligned pieces."""
    root = etree.parse(path).getroot()
    return list({"alto": _alto, "PcGts": _page, "html": _hocr}[etree.QName(root).localname](root))


def embedded_ocr(path):
    """The record of the file's only page."""
    texts = etree.parse(path).xpath("//text() | //@*")
    (record,) = (text for text in texts if text.startswith('{"format":"glyphalign-ocr"'))
    (page,) = json.loads(record)["pages"]
    return page
