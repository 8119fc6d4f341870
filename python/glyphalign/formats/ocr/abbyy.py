"""ABBYY FineReader XML."""

from glyphalign.formats.coordinates import point
from glyphalign.formats.source import Source
from glyphalign.formats.xml.markup import Element
from glyphalign.formats.xml.skeleton import take_apart
from glyphalign.model.geometry import bounds, corners
from glyphalign.model.page import Line, Page


def recognises(source: Source) -> bool:
    return source.root == "document" and ("FineReader" in source.head or "blockType" in source.head)


def read_pages(source: Source) -> list[Page]:
    file, root, file_lines = take_apart(source, "abbyy")
    pages: list[Page] = []
    for page in root.iter("{*}page"):
        lines = []
        for number, block in enumerate(page.iterchildren("{*}block"), 1):
            region = block.get("id") or f"block_{len(pages) + 1}_{number}", block.get("blockType")
            lines += [(_line(x, *region), file_lines[x]) for x in block.iter("{*}line") if x in file_lines]
        pages.append(file.add_page(None, point(page.get("width"), page.get("height")), lines, []))
    return pages


def _line(element: Element, region: str, region_type: str | None) -> Line:
    first, last = point(element.get("l"), element.get("t")), point(element.get("r"), element.get("b"))
    polygon, baseline = [], []
    if first and last:
        left, top, right, bottom = box = bounds([first, last])
        polygon = corners(box)
        level = point("0", element.get("baseline"))
        # kraken writes the middle of the box, which is no baseline.
        if level and (top + bottom) // 2 < level[1] <= bottom and right - left > bottom - top:
            baseline = [(left, level[1]), (right, level[1])]
    return Line(element.get("id", ""), "", polygon, baseline, None, region, region_type)
