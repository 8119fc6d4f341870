"""The review as a folder of static files."""

from __future__ import annotations

import os
import re
import warnings
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from glyphalign.errors import GlyphalignWarning, InputError
from glyphalign.files.disk import StrPath, read_bytes, write_atomically
from glyphalign.formats.reading import read_result
from glyphalign.model.result import Result
from glyphalign.review.document import document, page_part, script_literal
from glyphalign.review.layout import Json, PageLayout, lay_out
from glyphalign.review.web_image import for_web
from glyphalign.storage.images import PageImage, find_page_images
from glyphalign.threads import core_count, in_threads

PARTS = "glyphalign-review"  # the folder beside index.html
PART_NAME = re.compile(r"\d+\.(js|jpeg|png)")
SIGNATURE = b'<meta name="generator" content="glyphalign review">'
LONGEST_SIDE = 8000  # a larger scan takes a browser seconds and gigabytes to decode
MOST_THREADS = 8  # each may hold a decoded scan


class _Written(NamedTuple):
    summary: Json
    text: str
    names: list[str]
    checksum: int
    problem: str | None


def write_review(
    results: Result | StrPath | Iterable[Result | StrPath], folder: StrPath, *, images: StrPath | None = None
) -> Path:
    """Write a review that opens from disk, and return the path of its `index.html`.

    Args:
        results: Results or their files. They are read one at a time.
        folder: Made if missing. An earlier review in it is replaced, and nothing else.
        images: A folder to look in first for the page images.
    """
    index, parts = Path(folder, "index.html"), Path(folder, PARTS)
    if os.path.lexists(index) and SIGNATURE not in read_bytes(index):
        raise InputError(f"{index}: exists and is not a review page; choose another folder")
    several = [results] if isinstance(results, Result | str | os.PathLike) else results
    pages = enumerate(_pages(several, Path(images) if images else None), 1)
    threads = min(core_count(), MOST_THREADS)
    written = list(in_threads(lambda page: _write_page(parts, page[0], *page[1]), pages, threads))
    if not written:
        raise InputError("no page to review")

    _write_part(parts, "search", [page.text for page in written])
    stamp = zlib.crc32(str([page.checksum for page in written]).encode())
    summaries = [page.summary for page in written]
    write_atomically(index, document(summaries, {}, folder=PARTS, stamp=f"{stamp:08x}").encode())
    _remove_stale(parts, {name for page in written for name in page.names})
    if problems := [page.problem for page in written if page.problem]:
        count = f"{len(problems)} of {len(written)} pages have no image in the review"
        warnings.warn(f"{problems[0]}; {count}", GlyphalignWarning, stacklevel=2)
    return index


def _pages(
    results: Iterable[Result | StrPath], images: Path | None
) -> Iterator[tuple[PageImage, PageLayout]]:
    for given in results:
        result = given if isinstance(given, Result) else read_result(given)
        yield from zip(find_page_images(result.pages, images), lay_out(result), strict=True)


def _write_page(parts: Path, number: int, scan: PageImage, layout: PageLayout) -> _Written:
    names, url, size, problem = [f"{number}.js"], None, None, None
    try:
        image = for_web(scan, LONGEST_SIDE)
    except InputError as error:
        problem = str(error)
    else:
        names.append(f"{number}.{image.type}")
        write_atomically(parts / names[-1], image.content)
        url, size = f"{PARTS}/{names[-1]}?{zlib.crc32(image.content):08x}", image.size
    checksum = _write_part(parts, str(number), page_part(scan.page, layout, url, size))
    return _Written(layout.summary, layout.text, names, checksum, problem)


def _write_part(parts: Path, name: str, content: object) -> int:
    script = b'REVIEW.parts["%s"] = %s;\n' % (name.encode(), script_literal(content))
    write_atomically(parts / f"{name}.js", script)
    return zlib.crc32(script)


def _remove_stale(parts: Path, current: set[str]) -> None:
    """Pages of an earlier, longer review must not travel on with this one."""
    for path in parts.iterdir():
        if PART_NAME.fullmatch(path.name) and path.name not in current:
            path.unlink()
