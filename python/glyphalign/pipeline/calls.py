"""`align_page`, `align_pages` and `align_each`: a `Book` in one call."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import Literal, overload

from typing_extensions import Unpack

from glyphalign.errors import InputError
from glyphalign.model.page import Page
from glyphalign.model.spelling import Spelling
from glyphalign.pipeline.book import Book, LoosePage
from glyphalign.pipeline.ink import ImageSource
from glyphalign.pipeline.joining import join_results
from glyphalign.pipeline.leaves import BookPage, Hints, Leaf
from glyphalign.pipeline.library import Stretch
from glyphalign.pipeline.options import OptionKeywords, Options
from glyphalign.pipeline.page import Transcripts
from glyphalign.result import Result

_Images = Iterable["ImageSource | None"] | None


def align_page(
    page: Page,
    transcripts: Transcripts,
    image: ImageSource | None = None,
    *,
    options: Options | None = None,
    spelling: Spelling | None = None,
    expected: Sequence[Stretch] = (),
    **keywords: Unpack[OptionKeywords],
) -> Result:
    """Find the page's text in the transcripts and give each word of it a region.

    If the transcripts do not belong to the page, the result has no words and no matched line.

    Args:
        page: From `read_page`.
        transcripts: One, several, or a `Library`, which saves indexing them for each page.
        image: A file or a Pillow image, in place of the one that the page names.
        options: How to align.
        spelling: The user's equivalences and abbreviations.
        expected: Where the neighbouring pages suggest this one; it decides between repeats.
        keywords: The fields of `Options`.
    """
    if not isinstance(page, Page):
        raise TypeError("give a page from read_page(path)")
    book = LoosePage[None](transcripts, options=options, spelling=spelling, threads=1, **keywords)
    if not page.lines:
        raise InputError(f"{page.source}: the page has no text")
    return _result(book.align(Leaf(BookPage(page, image, None), Hints(list(expected)))))


def align_pages(
    pages: Iterable[Page],
    transcripts: Transcripts,
    images: _Images = None,
    *,
    options: Options | None = None,
    spelling: Spelling | None = None,
    threads: int | None = None,
    **keywords: Unpack[OptionKeywords],
) -> Result:
    """Align pages in their order in the book, indexing the transcripts once.

    Neighbouring pages decide between repeated passages, and a word broken over two has a region on each.
    `images` has one entry for each page; `threads` defaults to all cores. The rest is as for `align_page`.
    """
    options = Options.of(options, keywords)
    results = list(
        align_each(pages, transcripts, images, options=options, spelling=spelling, threads=threads)
    )
    if not results:
        raise ValueError("give one or more pages")
    return join_results(results)


@overload
def align_each(
    pages: Iterable[Page],
    transcripts: Transcripts,
    images: _Images = None,
    *,
    options: Options | None = None,
    spelling: Spelling | None = None,
    threads: int | None = None,
    keep_going: Literal[False] = False,
    **keywords: Unpack[OptionKeywords],
) -> Iterator[Result]: ...
@overload
def align_each(
    pages: Iterable[Page],
    transcripts: Transcripts,
    images: _Images = None,
    *,
    options: Options | None = None,
    spelling: Spelling | None = None,
    threads: int | None = None,
    keep_going: bool,
    **keywords: Unpack[OptionKeywords],
) -> Iterator[Result | InputError]: ...
def align_each(
    pages: Iterable[Page],
    transcripts: Transcripts,
    images: _Images = None,
    *,
    options: Options | None = None,
    spelling: Spelling | None = None,
    threads: int | None = None,
    keep_going: bool = False,
    **keywords: Unpack[OptionKeywords],
) -> Iterator[Result | InputError]:
    """Like `align_pages`, but yield one result for each page, in order, holding only a few pages at a time.

    `pages` and `images` may be generators; they are read some pages ahead. Each page of a broken word lists
    the whole word with the region of its own piece. With `keep_going`, a page that cannot be aligned
    yields its `InputError` in place of raising it.
    """
    if isinstance(pages, Page):
        raise TypeError("give a list of pages, or use align_page for one")
    book = Book[None](transcripts, options=options, spelling=spelling, threads=threads, **keywords)
    given = zip(pages, repeat(None) if images is None else images, strict=images is not None)

    done = book.align_all((page, image, None) for page, image in given)
    return (one.error if one.error and keep_going else _result(one) for one in done)


def _result(done: BookPage[None]) -> Result:
    if done.result is None:
        raise done.error or TypeError("give a page from read_page(path)")
    return done.result
