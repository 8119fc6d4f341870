"""Aligning a sequence of pages, and joining their results into one."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from typing import Any

from glyphalign.page import Page
from glyphalign.pages.ink import ImageSource
from glyphalign.pages.neighbours import expected_at, sight
from glyphalign.pages.single import Transcripts, align_page, as_library
from glyphalign.pages.spelling import Spelling
from glyphalign.result import AlignedPage, MatchedTranscript, Passage, Result, Word


def align_pages(
    pages: Iterable[Page],
    transcripts: Transcripts,
    images: Sequence[ImageSource | None] | None = None,
    *,
    spelling: Spelling | None = None,
    threads: int | None = None,
    **options: Any,
) -> Result:
    """Align pages in their order in the book, indexing the transcripts once.

    Neighbouring pages decide between repeated passages, and a word broken over two pages has a region on each.
    `images` has one entry for each page; `threads` defaults to all cores. The rest is as for `align_page`.
    """
    sequence, library = list(pages), as_library(transcripts, spelling)
    if not sequence or (images is not None and len(images) != len(sequence)):
        raise ValueError("give one or more pages, and either no images or one for each")
    sightings = [sight(page, library) for page in sequence]

    def align(index: int) -> Result:
        image = images[index] if images else None
        return align_page(sequence[index], library, image, expected=expected_at(sightings, index), **options)

    with ThreadPoolExecutor(threads or os.cpu_count()) as pool:
        return join_results(list(pool.map(align, range(len(sequence)))))


def join_results(results: Sequence[Result]) -> Result:
    """One result from those of consecutive pages against one library. Their words are used up."""
    words: list[Word] = []
    pages: list[AlignedPage] = []
    for result in results:
        for word in result.words:
            for region in word.regions:
                region.page += len(pages)
        pages += result.pages
        words += result.words
    words.sort(key=_place)
    joined = [word for _, copies in groupby(words, _place) for word in _join_copies(list(copies), pages)]
    transcripts = [
        MatchedTranscript(
            same[0].source, _join_passages([passage for one in same for passage in one.passages])
        )
        for same in zip(*(result.transcripts for result in results), strict=True)
    ]
    return Result(transcripts, pages, joined, results[0].unit)


def _place(word: Word) -> tuple[int, int]:
    return word.transcript, word.start


def _join_copies(copies: list[Word], pages: list[AlignedPage]) -> list[Word]:
    """What several pages say of one word: absent only if all say so, and whole if they share it."""
    placed: list[Word] = []
    for word in copies:
        if not word.regions:
            continue
        if placed and _continues(placed[-1], word):
            _continue(placed[-1], word, pages)
        else:
            placed.append(word)
    return placed or copies[:1]


def _shown(word: Word) -> str:
    return "".join(region.text for region in word.regions)


def _continues(first: Word, second: Word) -> bool:
    """Whether two pages each have only a piece of a word, the first its head and the second its tail."""
    partial = _shown(first) != first.text or _shown(second) != first.text
    return (
        partial
        and first.regions[-1].page != second.regions[0].page
        and first.text.startswith(_shown(first))
        and first.text.endswith(_shown(second))
    )


def _continue(first: Word, second: Word, pages: list[AlignedPage]) -> None:
    # Each page guessed the break by itself. The pieces must spell the word, so one of them gives way.
    head, tail = _shown(first), _shown(second)
    surplus = len(head) + len(tail) - len(first.text)
    region = first.regions[-1] if head == first.text else second.regions[0]
    line = next(line for line in pages[region.page].lines if line.id == region.line)
    old = region.text
    if head == first.text:
        region.text = old[: len(old) - surplus] or old
        line.text = line.text.removesuffix(old) + region.text if line.text.endswith(old) else line.text
    else:
        region.text = first.text[len(head) : len(first.text) - len(tail) + len(old)] or old
        line.text = region.text + line.text.removeprefix(old) if line.text.startswith(old) else line.text
    first.regions += second.regions
    first.ocr += second.ocr
    first.confidence = round((first.confidence + second.confidence) / 2, 3)
    if second.status == "matched":
        first.status = "matched"


def _join_passages(passages: list[Passage]) -> list[Passage]:
    joined: list[tuple[Passage, list[str]]] = []
    for passage in sorted(passages, key=lambda passage: passage.start):
        if not joined or passage.start > joined[-1][0].end:
            joined.append((Passage(passage.start, passage.start, ""), []))
        whole, parts = joined[-1]
        parts.append(passage.text[whole.end - passage.start :])
        whole.end = max(whole.end, passage.end)
    return [Passage(whole.start, whole.end, "".join(parts)) for whole, parts in joined]
