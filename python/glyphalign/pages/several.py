"""Aligning a sequence of pages, and joining their results into one."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import groupby, repeat
from typing import Any, Literal, TypeVar, overload

from glyphalign.errors import InputError
from glyphalign.page import Page
from glyphalign.pages.ink import ImageSource
from glyphalign.pages.library import Library, Stretch
from glyphalign.pages.neighbours import REACH, Sighting, expected_at, sight
from glyphalign.pages.options import Options
from glyphalign.pages.seams import apply_cuts, cuts_between, edges_of, shown
from glyphalign.pages.single import Transcripts, align_page, as_library
from glyphalign.pages.spelling import Spelling
from glyphalign.result import AlignedLine, AlignedPage, MatchedTranscript, Passage, Result, Word

_In = TypeVar("_In")
_Out = TypeVar("_Out")
_Images = Iterable["ImageSource | None"] | None
_Given = tuple[Page, "ImageSource | None"]


def core_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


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
        for result in mended(in_threads(align, _with_expected(sighted), threads)):
            if isinstance(result, InputError) and not keep_going:
                raise result
            yield result

    return results()


def align_in_book(
    page: Page, library: Library, image: ImageSource | None, expected: list[Stretch], options: dict[str, Any]
) -> Result:
    """`align_page`, except that a blank page is no fault among others."""
    if isinstance(page, Page) and not page.lines:
        return unaligned(page, library, options)
    return align_page(page, library, image, expected=expected, **options)


def unaligned(page: Page, library: Library, options: dict[str, Any]) -> Result:
    """The result that leaves a page as it is."""
    lines = [AlignedLine(x.id, x.text, "", "unmatched", 0.0, x.baseline, x.polygon) for x in page.lines]
    nothing = [MatchedTranscript(transcript.source, []) for transcript in library.transcripts]
    aligned = AlignedPage(page.source, page.image, page.width, page.height, lines, page)
    return Result(nothing, [aligned], [], Options(**options).unit)


def in_threads(work: Callable[[_In], _Out], items: Iterable[_In], threads: int) -> Iterator[_Out]:
    """`map` that takes only as many items ahead as keep the threads busy."""
    if threads == 1:
        yield from map(work, items)
        return
    with ThreadPoolExecutor(threads) as pool:
        pending: deque[Future[_Out]] = deque()
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > 2 * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def _with_expected(sighted: Iterable[tuple[_In, Sighting]]) -> Iterator[tuple[_In, list[Stretch]]]:
    waiting: deque[_In] = deque()
    window: deque[Sighting] = deque(maxlen=2 * REACH + 1)
    for item, sighting in sighted:
        waiting.append(item)
        window.append(sighting)
        while waiting and (len(waiting) > REACH or window[-len(waiting)].anchor):
            expected = expected_at(window, len(window) - len(waiting))
            yield waiting.popleft(), expected
    while waiting:
        expected = expected_at(window, len(window) - len(waiting))
        yield waiting.popleft(), expected


def mended(results: Iterable[Result | InputError]) -> Iterator[Result | InputError]:
    """Hold each page back until the next one with text has said where their shared word breaks."""
    held: list[Result | InputError] = []
    last = None
    for result in results:
        if isinstance(result, Result) and result.words:
            edges = edges_of(result)
            if last:
                earlier, later = cuts_between(last[1], edges)
                apply_cuts(last[0], earlier)
                apply_cuts(result, later)
            yield from held
            held, last = [], (result, edges)
        held.append(result)
        if not last or len(held) > REACH:
            yield from held
            held, last = [], None
    yield from held


def join_results(results: Sequence[Result]) -> Result:
    """One result from those that `align_each` gave. Their words are used up."""
    if len(results) == 1:
        return results[0]
    words: list[Word] = []
    pages: list[AlignedPage] = []
    for result in results:
        for word in result.words:
            for region in word.regions:
                region.page += len(pages)
        pages += result.pages
        words += result.words
    words.sort(key=_place)
    joined = [word for _, copies in groupby(words, _place) for word in _join_copies(list(copies))]
    transcripts = [
        MatchedTranscript(
            same[0].source, _join_passages([passage for one in same for passage in one.passages])
        )
        for same in zip(*(result.transcripts for result in results), strict=True)
    ]
    return Result(transcripts, pages, joined, results[0].unit)


def _place(word: Word) -> tuple[int, int]:
    return word.transcript, word.start


def _join_copies(copies: list[Word]) -> list[Word]:
    """What several pages say of one word: absent only if all say so, and whole if they share it."""
    placed: list[Word] = []
    for word in (copy for copy in copies if copy.regions):
        for index in reversed(range(len(placed))):
            # The tail comes first where the pages are out of order.
            if whole := _joined(placed[index], word) or _joined(word, placed[index]):
                placed[index] = whole
                break
        else:
            placed.append(word)
    return placed or copies[:1]


def _joined(head: Word, tail: Word) -> Word | None:
    if shown(head) + shown(tail) != head.text or head.regions[-1].page == tail.regions[0].page:
        return None
    head.regions += tail.regions
    head.ocr += tail.ocr
    head.confidence = round((head.confidence + tail.confidence) / 2, 3)
    if tail.status == "matched":
        head.status = "matched"
    return head


def _join_passages(passages: list[Passage]) -> list[Passage]:
    joined: list[tuple[Passage, list[str]]] = []
    for passage in sorted(passages, key=lambda passage: passage.start):
        if not joined or passage.start > joined[-1][0].end:
            joined.append((Passage(passage.start, passage.start, ""), []))
        whole, parts = joined[-1]
        parts.append(passage.text[whole.end - passage.start :])
        whole.end = max(whole.end, passage.end)
    return [Passage(whole.start, whole.end, "".join(parts)) for whole, parts in joined]
