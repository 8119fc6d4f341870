"""Aligning a book: the one way by which a sequence of pages goes from OCR to results."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain, repeat
from typing import Generic, Literal, NamedTuple, TypeVar, overload

from typing_extensions import Unpack

from glyphalign.errors import InputError
from glyphalign.model.page import Page
from glyphalign.model.spelling import Spelling
from glyphalign.pipeline.broken_words import Cut, Edges, PageBreaks, apply_cuts, edges_of
from glyphalign.pipeline.ink import ImageSource, load_ink
from glyphalign.pipeline.joining import join_results
from glyphalign.pipeline.library import Stretch
from glyphalign.pipeline.neighbours import Landmark, Neighbours, landmark_of
from glyphalign.pipeline.options import OptionKeywords, Options
from glyphalign.pipeline.outcome import unaligned
from glyphalign.pipeline.page import Transcripts, align_mended, as_library
from glyphalign.result import Result
from glyphalign.threads import ThreadPool, core_count

_Tag = TypeVar("_Tag")
_Images = Iterable["ImageSource | None"] | None


@dataclass
class BookPage(Generic[_Tag]):
    """A page on its way through a `Book`.

    Attributes:
        page: None for one that could not be read. It keeps its place, and gets neither result nor error.
        image: As for `align_page`.
        tag: Anything by which the caller knows the page again.
        result: Of this page alone. A word that is broken over pages has only this page's region.
        error: Why there is no result.
    """

    page: Page | None
    image: ImageSource | None
    tag: _Tag
    result: Result | None = None
    error: InputError | None = None


class Hints(NamedTuple):
    """What the rest of the book says about a page, for a `Book` that is handed only a part.

    Attributes:
        expected: Where the neighbours put the page.
        cuts: For the words that it shares with them. None leaves those to the pages of the part.
    """

    expected: list[Stretch]
    cuts: list[Cut] | None = None


@dataclass
class Leaf(Generic[_Tag]):
    """What a `Book` knows of a page besides: its edges as it was aligned alone, and the cuts made since."""

    own: BookPage[_Tag]
    hints: Hints
    edges: Edges | None = None
    cuts: list[Cut] = field(default_factory=list)


class Book(Generic[_Tag]):
    """Is handed the pages of a book one by one, and gives them back aligned, in the same order.

    Neighbouring pages decide between repeated passages, and a word broken over two has a region on each. So
    a page may come back only when later ones have been added. The arguments are those of `align_pages`.
    """

    # Looking for the image of a page that comes without one.
    _searches_images = True

    def __init__(
        self,
        transcripts: Transcripts,
        *,
        options: Options | None = None,
        spelling: Spelling | None = None,
        threads: int | None = None,
        **keywords: Unpack[OptionKeywords],
    ) -> None:
        self._library, self._options = as_library(transcripts, spelling), Options.of(options, keywords)
        # The stages, in their order. Each holds back as many pages as it needs to see.
        self._neighbours = Neighbours[BookPage[_Tag]]()
        self._aligning = ThreadPool(self._align, threads or core_count())
        self._breaks = PageBreaks[Leaf[_Tag]]()

    def add(self, page: Page | None, image: ImageSource | None, tag: _Tag) -> Iterator[BookPage[_Tag]]:
        """Take the next page, and yield those that are done. The work happens as they are asked for."""
        if not isinstance(page, Page | None):
            raise TypeError("give a page from read_page(path)")
        landmark = landmark_of(page, self._library) if page else Landmark()
        located = self._neighbours.add(BookPage(page, image, tag), landmark)
        return (leaf.own for leaf in self._advance(Leaf(one, Hints(near)) for one, near in located))

    def finish(self) -> Iterator[BookPage[_Tag]]:
        """Yield the pages that are left, at the end of the book."""
        rest = (Leaf(one, Hints(near)) for one, near in self._neighbours.drain())
        return (leaf.own for leaf in self._advance(rest, last=True))

    def align_all(
        self, pages: Iterable[tuple[Page | None, ImageSource | None, _Tag]]
    ) -> Iterator[BookPage[_Tag]]:
        """`add` each page, and `finish`."""
        with closing(self._aligning):
            for page in pages:
                yield from self.add(*page)
            yield from self.finish()

    def _advance(self, leaves: Iterable[Leaf[_Tag]], *, last: bool = False) -> Iterator[Leaf[_Tag]]:
        aligned = chain(
            chain.from_iterable(map(self._aligning.add, leaves)), self._aligning.drain() if last else ()
        )
        settled = (one for leaf in aligned for one in self._breaks.add(leaf, leaf.edges))
        for leaf, cuts in chain(settled, self._breaks.drain() if last else ()):
            leaf.cuts = cuts if leaf.hints.cuts is None else leaf.hints.cuts
            if leaf.own.result:
                apply_cuts(leaf.own.result, leaf.cuts)
            yield leaf

    def _align(self, leaf: Leaf[_Tag]) -> Leaf[_Tag]:
        own, options = leaf.own, self._options
        try:
            if own.page and own.page.lines:
                ink = load_ink(own.page, own.image, wanted=options.use_image, search=self._searches_images)
                own.result = align_mended(ink, self._library, options, leaf.hints.expected)
                leaf.edges = edges_of(own.result)
            elif own.page:  # a blank page is no fault among others
                own.result = unaligned(own.page, self._library, options.unit)
        except InputError as error:
            own.error = error
        return leaf


class BookPart(Book[_Tag]):
    """Consecutive pages of a book whose others are aligned elsewhere. No image is searched for."""

    _searches_images = False

    def align_part(self, leaves: Iterable[Leaf[_Tag]]) -> Iterator[Leaf[_Tag]]:
        """Align pages that come with their hints."""
        with closing(self._aligning):
            yield from self._advance(leaves, last=True)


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

    def outcome(done: BookPage[None]) -> Result | InputError:
        if done.error and keep_going:
            return done.error
        if done.result is None:
            raise done.error or TypeError("give a page from read_page(path)")
        return done.result

    return map(outcome, book.align_all((page, image, None) for page, image in given))
