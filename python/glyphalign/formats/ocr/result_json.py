"""glyphalign's own JSON: a whole result, with the OCR that it came from."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar, get_args

import orjson

from glyphalign._core.formats import MAX_COORDINATE
from glyphalign.errors import InputError
from glyphalign.formats.checksum import BLANK_CHECKSUM
from glyphalign.formats.data_files import read_data
from glyphalign.formats.embedded_ocr import decode_readings, decode_scan, encode_readings
from glyphalign.formats.ocr_lines import make_page, ocr_of, readings_of
from glyphalign.formats.source import Source
from glyphalign.model.geometry import Box, Direction, Point, bounds
from glyphalign.model.page import Document, Line, Page
from glyphalign.model.result import (
    AlignedLine,
    AlignedPage,
    MatchedTranscript,
    Passage,
    Region,
    ResultData,
    Unit,
    Word,
)

_FORMAT, _VERSION = "glyphalign", 1
_T = TypeVar("_T")


def _name(path: str) -> str:
    """A file's name may hold bytes that are no text."""
    return path.encode(errors="replace").decode()


def _ocr(page: Page) -> dict[str, Any]:
    labels = [(line.type, line.region, line.region_type) for line in page.lines]
    return {"unit": page.unit, "labels": labels, **encode_readings(readings_of(page))}


def serialize(result: ResultData) -> bytes:
    transcripts = [replace(transcript, source=_name(transcript.source)) for transcript in result.transcripts]
    pages = [
        {
            "source": _name(page.source),
            "image": page.image and _name(page.image),
            "scan": page.scan and list(page.scan),
            "width": page.width,
            "height": page.height,
            "lines": page.lines,
            "ocr": page.origin and _ocr(page.origin),
        }
        for page in result.pages
    ]
    document = {
        "format": _FORMAT,
        "version": _VERSION,
        "seal": BLANK_CHECKSUM,
        "unit": result.unit,
        "transcripts": transcripts,
        "pages": pages,
        "words": result.words,
    }
    try:
        return orjson.dumps(document, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE)
    except orjson.JSONEncodeError as error:
        raise InputError(f"the result cannot be written as JSON: {error}") from error


def recognises(source: Source) -> bool:
    # Tools that sort keys keep "format" in front.
    return bool(re.match(r'\s*\{.*?"format"\s*:\s*"glyphalign"', source.head, re.DOTALL | re.IGNORECASE))


def read_pages(source: Source) -> list[Page]:
    pages = read_result(source).pages
    return [
        replace(ocr_of(page), source=source.name, document=Document("json", None, index, aligned=True))
        for index, page in enumerate(pages)
    ]


def read_result(source: Source) -> ResultData:
    """The result in a JSON file."""
    return read_data(source, _FORMAT, _VERSION, "align --format json", _result)


def _typed(value: object, kind: type[_T]) -> _T:
    if not isinstance(value, kind):
        raise TypeError(f"{value!r:.40} is no {kind.__name__}")
    return value


def _text(value: object) -> str:
    return _typed(value, str)


def _optional_text(value: object) -> str | None:
    return None if value is None else _text(value)


def _one_of(value: Any, allowed: tuple[str, ...]) -> Any:
    if value not in allowed:
        raise ValueError(f"{value!r:.40} is not one of {', '.join(allowed)}")
    return value


def _within(value: object, low: float, high: float) -> float:
    if not isinstance(value, int | float) or not low <= value <= high:
        raise ValueError(f"{value!r:.40} is no number from {low:.0f} to {high:.0f}")
    return value


def _index(value: object, count: float = 2**53) -> int:
    return round(_within(value, 0, count - 1))


def _outline(value: Any) -> tuple[list[Point], Box]:
    points = [(round(x), round(y)) for x, y in value]
    box = bounds(points)
    if max(-min(box), *box) <= MAX_COORDINATE:
        return points, box
    # A margin round a word, or scaling to the image, can take an outline past the limit.
    return _outline(
        [[max(-MAX_COORDINATE, min(value, MAX_COORDINATE)) for value in point] for point in points]
    )


def _each(items: object, read: Callable[[Any], _T]) -> list[_T]:
    return [read(item) for item in _typed(items, list)]


def _line(data: Any) -> AlignedLine:
    return AlignedLine(
        id=_text(data["id"]),
        ocr=_text(data["ocr"]),
        text=_text(data["text"]),
        status=_one_of(data["status"], ("matched", "unmatched")),
        confidence=float(_within(data["confidence"], 0, 1)),
        baseline=_outline(data["baseline"])[0],
        polygon=_outline(data["polygon"])[0],
        direction=_one_of(data.get("direction", "ltr"), get_args(Direction)),
        hyphen=_text(data.get("hyphen", "")),
        estimated=bool(data.get("estimated")),
        added=bool(data.get("added")),
    )


def _origin(page: AlignedPage, ocr: Any) -> Page:
    own = [line for line in page.lines if not line.added]
    readings, labels = decode_readings(ocr), ocr["labels"]
    if not len(readings) == len(labels) == len(own):
        raise ValueError("a page's `ocr` does not fit its lines")
    lines = [
        Line(line.id, "", line.polygon, line.baseline, *map(_optional_text, label))
        for line, label in zip(own, labels, strict=True)
    ]
    origin = make_page(page.source, page.image, (page.width, page.height), lines, readings, None)
    return replace(origin, unit=_text(ocr["unit"]))


def _page(data: Any) -> AlignedPage:
    size = _index(data["width"], MAX_COORDINATE + 1), _index(data["height"], MAX_COORDINATE + 1)
    page = AlignedPage(
        _text(data["source"]), _optional_text(data["image"]), *size, _each(data["lines"], _line)
    )
    if len({line.id for line in page.lines}) < len(page.lines):
        raise ValueError("two lines of a page have one ID")
    page.scan = decode_scan(data.get("scan"))
    if data.get("ocr"):
        page.origin = _origin(page, data["ocr"])
    return page


def _transcript(data: Any) -> MatchedTranscript:
    passages = _each(
        data["passages"], lambda p: Passage(_index(p["start"]), _index(p["end"]), _text(p["text"]))
    )
    return MatchedTranscript(_text(data["source"]), passages)


def _result(data: Any) -> ResultData:
    transcripts, pages = _each(data["transcripts"], _transcript), _each(data["pages"], _page)
    filled = Counter({(number, line.id): 0 for number, page in enumerate(pages) for line in page.lines})

    def region(data: Any, text: str) -> Region:
        place = _index(data["page"]), _text(data["line"])
        polygon, box = _outline(data["polygon"])
        if place not in filled or len(polygon) < 3:
            raise ValueError(f"a region of {text!r:.40} has no line or no outline")
        filled[place] += 1
        piece, order = _text(data.get("text", text)), _index(data.get("order", filled[place] - 1))
        joined, ocr = bool(data.get("joined")), _text(data.get("ocr", ""))
        return Region(*place, polygon, box, piece, order, joined, ocr)

    def word(data: Any) -> Word:
        return Word(
            text=_text(data["text"]),
            transcript=_index(data["transcript"], len(transcripts)),
            start=_index(data["start"]),
            end=_index(data["end"]),
            status=_one_of(data["status"], ("matched", "inferred", "absent")),
            confidence=float(_within(data["confidence"], 0, 1)),
            ocr=_text(data["ocr"]),
            regions=_each(data["regions"], lambda item: region(item, data["text"])),
            location=_optional_text(data.get("location")),
        )

    return ResultData(
        transcripts, pages, _each(data["words"], word), _one_of(data.get("unit", "word"), get_args(Unit))
    )
