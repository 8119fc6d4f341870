"""Reading OCR and transcripts."""

from __future__ import annotations

import os
import re

import numpy as np
from lxml import etree

from glyphalign.errors import InputError
from glyphalign.files import StrPath, read_bytes
from glyphalign.page import Document, Line, Page
from glyphalign.transcript import Transcript

NONE = (np.nan,) * 4


def read_transcript(path: StrPath) -> Transcript:
    """Read a transcript."""
    text = read_bytes(path).decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    return Transcript(text, os.fspath(path))


def read_page(path: StrPath, content: bytes | None = None) -> Page:
    """Read a file that holds one page."""
    return read_pages(path, content)[0]


def _points(text):
    numbers = [round(float(n)) for n in (text or "").replace(",", " ").split()]
    return list(zip(numbers[::2], numbers[1::2], strict=False))


def _corners(box):
    return [] if box is NONE else [(int(box[x]), int(box[y])) for x, y in ((0, 1), (2, 1), (2, 3), (0, 3))]


def _alto(page):
    def box(e):
        if e.get("HPOS") is None:
            return NONE
        x, y, w, h = (float(e.get(k, 0)) for k in ("HPOS", "VPOS", "WIDTH", "HEIGHT"))
        return x, y, x + w, y + h

    for line in page.iter("{*}TextLine"):
        words = [
            (
                w.get("CONTENT", " "),
                box(w),
                float(w.get("WC", "nan")),
                [(g.get("CONTENT"), box(g), float(g.get("GC", "nan"))) for g in w.iterfind("{*}Glyph")],
            )
            for w in line.iterchildren("{*}String", "{*}SP")
        ]
        shape = line.find("{*}Shape/{*}Polygon")
        polygon = _corners(box(line)) if shape is None else _points(shape.get("POINTS"))
        yield line.get("ID"), polygon, _points(line.get("BASELINE")), line.getparent().get("ID"), words


def _page(page):
    def points(e, name="{*}Coords"):
        return [] if (c := e.find(name)) is None else _points(c.get("points"))

    def item(e):
        p = np.array(points(e))
        equiv = e.find("{*}TextEquiv")
        conf = np.nan if equiv is None else float(equiv.get("conf", "nan"))
        return e.findtext("{*}TextEquiv/{*}Unicode", ""), (*p.min(0), *p.max(0)) if len(p) else NONE, conf

    for line in page.iter("{*}TextLine"):
        words = [(*item(w), [item(g) for g in w.iterfind("{*}Glyph")]) for w in line.iterfind("{*}Word")]
        words = words or [(item(line)[0], NONE, np.nan, [])]
        yield line.get("id"), points(line), points(line, "{*}Baseline"), line.getparent().get("id"), words


def _title(e, name):
    found = re.search(rf"(?:^|;)\s*{name} ([^;]*)", e.get("title", ""))
    return [float(n) for n in found[1].split()] if found else []


def _hocr(page):
    for line in page.xpath(".//*[*[@class='ocrx_word']]"):
        words = []
        for w in line:
            glyphs = [(g.text, _title(g, "x_bboxes"), _title(g, "x_conf")[0] / 100) for g in w if g.get("title")]
            text = "".join(g[0] for g in glyphs) or "".join(w.itertext())
            words.append((text, _title(w, "bbox"), (_title(w, "x_wconf") or [np.nan])[0] / 100, glyphs))
        left, _, right, bottom = box = _title(line, "bbox")
        baseline = []
        if b := _title(line, "baseline"):
            baseline = [(int(x), round(bottom + b[1] + b[0] * (x - left))) for x in (left, right)]
        yield line.get("id"), _corners(box), baseline, line.getparent().get("id"), words


def read_pages(path: StrPath, content: bytes | None = None) -> list[Page]:
    """Read all pages of a file."""
    content = read_bytes(path) if content is None else content
    try:
        root = etree.fromstring(content, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise InputError(f"{path}: broken XML: {error.msg}") from error
    name = {"alto": "alto", "PcGts": "page"}.get(etree.QName(root).localname, "hocr")
    pages = []
    for page in root.xpath("//*[@class='ocr_page']") if name == "hocr" else root.iter("{*}Page"):
        lines, rows = [], []
        for id, polygon, baseline, region, words in {"alto": _alto, "page": _page, "hocr": _hocr}[name](page):
            text = ""
            for word, box, confidence, glyphs in words:
                if text and text[-1] != " ":
                    text += " "
                    rows.append((*(NONE if word.strip() else box), *NONE, np.nan))
                for letters, where, sure in (glyphs or [(word, NONE, confidence)]) if word.strip() else []:
                    text += letters
                    rows += [(*where, *box, sure)] * len(letters)
            if text.endswith(" "):
                text = text[:-1]
                rows.pop()
            lines.append(Line(id, text, polygon, baseline, region=region))
        table = np.array(rows, np.float32).reshape(-1, 9)
        if name == "hocr":
            size, image = _title(page, "bbox")[2:], re.search(r'image "?([^;"]*)', page.get("title"))[1]
        else:
            size = [page.get(k) or page.get("image" + k.title()) for k in ("WIDTH", "HEIGHT")]
            image = page.get("imageFilename") or root.findtext(".//{*}fileName")
        arrays = table[:, :4].copy(), table[:, 4:8].copy(), table[:, 8].copy()
        document = Document(name, content, len(pages))
        pages.append(Page(os.fspath(path), image, *map(int, size), tuple(lines), *arrays, document))
    return pages
