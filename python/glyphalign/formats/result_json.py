"""glyphalign's own JSON."""

from __future__ import annotations

import orjson

from glyphalign.files import StrPath, read_bytes
from glyphalign.result import AlignedLine, AlignedPage, MatchedTranscript, Passage, Region, Result, Word


def serialize(result: Result) -> bytes:
    pages = [
        {"source": p.source, "image": p.image, "width": p.width, "height": p.height, "lines": p.lines}
        for p in result.pages
    ]
    document = {"format": "glyphalign", "version": 1, "unit": result.unit}
    document |= {"transcripts": result.transcripts, "pages": pages, "words": result.words}
    return orjson.dumps(document, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE)


def read_result(path: StrPath) -> Result:
    """Read a result that was written as JSON."""
    data = orjson.loads(read_bytes(path))

    def points(item, *names):
        return item | {name: [tuple(point) for point in item[name]] for name in names}

    def region(item):
        return Region(**points(item, "polygon") | {"box": tuple(item["box"])})

    def lines(page):
        return [AlignedLine(**points(line, "polygon", "baseline")) for line in page["lines"]]

    return Result(
        [MatchedTranscript(t["source"], [Passage(**p) for p in t["passages"]]) for t in data["transcripts"]],
        [AlignedPage(**page | {"lines": lines(page)}) for page in data["pages"]],
        [Word(**word | {"regions": [region(r) for r in word["regions"]]}) for word in data["words"]],
        data["unit"],
    )
