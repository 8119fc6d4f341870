"""Aligning a sequence of pages."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import Any, Literal, overload

from glyphalign.errors import InputError
from glyphalign.model.page import Page
from glyphalign.model.result import Result
from glyphalign.model.spelling import Spelling
from glyphalign.pipeline.broken_words import mended
from glyphalign.pipeline.ink import ImageSource
from glyphalign.pipeline.joining import join_results
from glyphalign.pipeline.library import Library, Stretch
from glyphalign.pipeline.neighbours import sight, with_expected
from glyphalign.pipeline.options import Options
from glyphalign.pipeline.outcome import unaligned
from glyphalign.pipeline.page import Transcripts, align_page, as_library
from glyphalign.threads import core_count, in_threads

_Images = Iterable["ImageSource | None"] | None
_Given = tuple[Page, "ImageSource | None"]


def align_pages(
    pages: Iterable[Page],
    transcripts: Transcripts,
    images: _Images = None,
    *,
    spelling: Spelling | None = None,
    threads: int | None = None,
    **options: Any,
) -> Result:
    """Align pages in their order in the book, indexing the transcripts once.

    Neighbouring pages decide between repeated passages, and a word broken over two has a region on each.
    `images` has one entry for each page; `threads` defaults to all cores. The rest is as for `align_page`.
    """
    results = list(align_each(pages, transcripts, images, spelling=spelling, threads=threads, **options))
    if not results:
        raise ValueError("give one or more pages")
    return join_results(results)


@overload
def align_each(
    pages: Iterable[Page],
    transcripts: Transcripts,
    images: _Images = None,
    *,
    keep_going: Literal[True],
    **options: Any,
) -> Iterator[Result | InputError]: ...
@overload
def align_each(
    pages: Iterable[Page], transcripts: Transcripts, images: _Images = None, **options: Any
) -> Iterator[Result]: ...
def align_each(
    pages: Iterable[Page],
    transcripts: Transcripts,
    images: _Images = None,
    *,
    spelling: Spelling | None = None,
    threads: int | None = None,
    keep_going: bool = False,
    **options: Any,
) -> Iterator[Result | InputError]:
    """Like `align_pages`, but yield one result for each page, in order, holding only a few pages at a time.

    `pages` and `images` may be generators; they are read some pages ahead. Each page of a broken word lists
    the whole word with the region of its own piece. With `keep_going`, a page that cannot be aligned
    yields its `InputError` in place of raising it.
    """
    if isinstance(pages, Page):
        raise TypeError("give a list of pages, or use align_page for one")
    library, threads = as_library(transcripts, spelling), threads or core_count()
    Options(**options)  # a wrong keyword is refused now, not at the first page
    given = zip(pages, repeat(None) if images is None else images, strict=images is not None)

    def align(task: tuple[_Given, list[Stretch]]) -> Result | InputError:
        (page, image), expected = task
        try:
            return align_in_book(page, library, image, expected, options)
        except InputError as error:
            return error

    def results() -> Iterator[Result | InputError]:
        sighted = in_threads(lambda one: (one, sight(one[0], library)), given, threads)
        for result in mended(in_threads(align, with_expected(sighted), threads)):
            if isinstance(result, InputError) and not keep_going:
                raise result
            yield result

    return results()


def align_in_book(
    page: Page, library: Library, image: ImageSource | None, expected: list[Stretch], options: dict[str, Any]
) -> Result:
    """`align_page`, except that a blank page is no fault among others."""
    if isinstance(page, Page) and not page.lines:
        return unaligned(page, library, Options(**options).unit)
    return align_page(page, library, image, expected=expected, **options)
