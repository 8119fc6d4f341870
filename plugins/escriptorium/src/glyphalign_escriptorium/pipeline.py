"""What the ways through the server and through a zip have in common."""

from __future__ import annotations

import io
import os
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Protocol, TypeAlias, TypeVar

import glyphalign as ga
from glyphalign.files.disk import StrPath
from glyphalign.files.paths import transcript_paths
from glyphalign_escriptorium.report import PageReport

Transcripts: TypeAlias = "StrPath | ga.Transcript | Iterable[StrPath | ga.Transcript]"


class Loaded(Protocol):
    """A page that is ready to be aligned; `page` is None if it could not be read."""

    @property
    def report(self) -> PageReport: ...
    @property
    def page(self) -> ga.Page | None: ...
    @property
    def image(self) -> io.BytesIO | None: ...


_Loaded = TypeVar("_Loaded", bound=Loaded)


def read_transcripts(given: Transcripts, options: Mapping[str, Any] | None) -> list[ga.Transcript]:
    """The transcripts that were given as such, then those in the files, folders and globs."""
    items = [given] if isinstance(given, str | os.PathLike | ga.Transcript) else list(given)
    paths = transcript_paths(item for item in items if not isinstance(item, ga.Transcript))
    ready = [item for item in items if isinstance(item, ga.Transcript)]
    return ready + [ga.read_transcript(path, **(options or {})) for path in paths]


def align_loaded(
    loaded: Iterable[_Loaded], library: ga.Library, options: Mapping[str, Any]
) -> Iterator[tuple[_Loaded, ga.Result | None]]:
    """Each page with its result, in order. Where there is none, the page's report says why."""
    waiting: deque[_Loaded] = deque()
    # Not `itertools.tee`, which frees its items only in blocks of 57: that many images are too large.
    images: deque[io.BytesIO | None] = deque()

    def pages() -> Iterator[ga.Page]:
        for one in loaded:
            waiting.append(one)
            if one.page:
                images.append(one.image)
                yield one.page

    def their_images() -> Iterator[io.BytesIO | None]:
        while images:
            yield images.popleft()

    for result in ga.align_each(pages(), library, their_images(), keep_going=True, **options):
        while not waiting[0].page:
            yield waiting.popleft(), None
        one = waiting.popleft()
        if isinstance(result, ga.InputError):
            one.report.error = str(result)
            yield one, None
        else:
            yield one, result
    yield from ((one, None) for one in waiting)


def take_unwritten(result: ga.Result, page: ga.Page, report: PageReport) -> None:
    """Move the lines that only the ink shows from a one-page result into the report, and count the others."""
    own, aligned = {line.id for line in page.lines}, result.pages[0]
    report.unwritten = [line.text for line in aligned.lines if line.id not in own]
    if report.unwritten:
        aligned.lines = [line for line in aligned.lines if line.id in own]
        for word in result.words:
            word.regions = [region for region in word.regions if region.line in own]
            if not word.regions:
                word.status = "absent"
    report.matched = sum(line.status == "matched" for line in aligned.lines)
