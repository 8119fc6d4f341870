"""The work on one file, which is the same in this process, in a local pool and on a cluster.

A worker only computes. The process that runs the batch writes every file, so a worker may die at any time.
"""

from __future__ import annotations

import hashlib
import io
import threading
import warnings
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from glyphalign._core.page import sighted_in
from glyphalign.batch.findings import Findings, findings_of
from glyphalign.batch.inputs import is_something_else
from glyphalign.errors import GlyphalignWarning, InputError
from glyphalign.files.image import Scan, has_pages
from glyphalign.files.stored import Shelf, Stored
from glyphalign.formats.reading import read_pages
from glyphalign.formats.writing import serialize
from glyphalign.model.page import Page
from glyphalign.model.result import Result
from glyphalign.model.spelling import Spelling
from glyphalign.model.transcript import Transcript
from glyphalign.pipeline.book import align_in_book
from glyphalign.pipeline.broken_words import Cut, Edges, apply_cuts, edges_of, mended
from glyphalign.pipeline.ink import NO_IMAGE
from glyphalign.pipeline.joining import join_results
from glyphalign.pipeline.library import Library, Stretch
from glyphalign.pipeline.neighbours import Sighting, sight
from glyphalign.pipeline.options import Options, types_of
from glyphalign.pipeline.outcome import unaligned
from glyphalign.threads import in_threads

_Read = Callable[[Stored], bytes]


class Job:
    """What all tasks of a run share. The index is built when it is first needed, once in each process."""

    def __init__(
        self, transcripts: Sequence[Transcript], spelling: Spelling | None, options: dict[str, Any]
    ) -> None:
        self.transcripts, self.spelling, self.options = transcripts, spelling, options
        self.chosen = Options(**options)
        self.shelf = Shelf()
        self._library: Library | None = None
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return Job, (self.transcripts, self.spelling, self.options)

    def library(self) -> Library:
        """The transcripts with their index."""
        with self._lock:
            self._library = self._library or Library(self.transcripts, self.spelling)
            return self._library


class Failure(NamedTuple):
    """One line that names a file and what is wrong."""

    message: str


class Survey(NamedTuple):
    """What must be known of a file before any is aligned. It has no pages if it is no OCR.

    Attributes:
        digest: Of its content.
        format: Its OCR format.
        images: What each page calls its image.
        sightings: What each page tells its neighbours.
        sighted_in: The transcripts that the result may draw on; None for all.
        types: Of its lines and regions.
    """

    digest: str = ""
    format: str | None = None
    images: Sequence[str | None] = ()
    sightings: Sequence[Sighting] = ()
    sighted_in: Sequence[int] | None = None
    types: Sequence[str] = ()


@dataclass(frozen=True)
class SurveyTask:
    """Read a file and look its pages up in the index."""

    file: Stored
    found: bool

    @property
    def files(self) -> list[Stored]:
        """Those that it reads."""
        return [self.file]

    def run(self, job: Job, read: _Read) -> Survey:
        """Survey the file, whose bytes `read` gives."""
        content = read(self.file)
        if is_something_else(self.file.name, content, found=self.found):
            return Survey()
        pages, library = read_pages(self.file.name, content), job.library()
        # The search is the costly part, and with one transcript its answer changes nothing.
        seen = [sighted_in(library.core, page) if len(job.transcripts) > 1 else [] for page in pages]
        return Survey(
            hashlib.sha256(content).hexdigest(),
            pages[0].format,
            [page.image for page in pages],
            [sight(page, library) for page in pages],
            sorted(set().union(*seen)) if all(seen) else None,
            types_of(pages),
        )


class Aligned(NamedTuple):
    """The content of each output, the file's edges before any cut, and the findings of each page."""

    contents: list[bytes]
    edges: Edges | None
    findings: list[Findings]


@dataclass(frozen=True)
class AlignTask:
    """Align the pages of a file.

    Attributes:
        file: The OCR.
        images: For each page.
        scans: The same as the outputs are to name them.
        name_images: The result is to name these, not the ones that the OCR names.
        expected: For each page, where its neighbours put it.
        cuts: For the words that it shares with the files before and after it.
        format: Of the outputs.
        canvases: For each output: the whole file has one, or else each page.
        threads: For a file of many pages.
    """

    file: Stored
    images: list[Stored | None]
    scans: list[str | None]
    name_images: bool
    expected: list[list[Stretch]]
    cuts: list[Cut]
    format: str
    canvases: list[str | None]
    threads: int

    @property
    def files(self) -> list[Stored]:
        """Those that it reads."""
        return [self.file, *dict.fromkeys(filter(None, self.images))]

    def run(self, job: Job, read: _Read) -> Aligned:
        """Align the file, whose bytes `read` gives."""
        pages, library = read_pages(self.file.name, read(self.file)), job.library()
        if len(pages) != len(self.images):
            raise InputError(f"{self.file.name}: changed during the run")
        failures: dict[int, str] = {}
        read = lru_cache(maxsize=1)(read)  # all pages may be in one TIFF

        def align(index: int) -> Result:
            try:
                return self._align(pages[index], index, job, read)
            except InputError as error:
                if len(pages) == 1:
                    raise
                failures[index] = f"{error} (page {index + 1})"
                return unaligned(pages[index], library, job.chosen.unit)

        results = list(in_threads(align, range(len(pages)), min(self.threads, len(pages))))
        edges = self._mend([result for result in results if result.words])
        findings = [
            Findings(failure=failures[n]) if n in failures else findings_of(one, library, job.chosen)
            for n, one in enumerate(results)
        ]
        outputs = results if len(self.canvases) > 1 else [join_results(results)]
        contents = [serialize(one, self.format, c) for one, c in zip(outputs, self.canvases, strict=True)]
        return Aligned(contents, edges, findings)

    def _align(self, page: Page, index: int, job: Job, read: _Read) -> Result:
        image, content = self.images[index], None
        if image:
            content = io.BytesIO(read(image))
            content.name = image.name
            if page.frame and not has_pages(content):
                warnings.warn(NO_IMAGE, GlyphalignWarning, stacklevel=1)
                image = content = None
        options = {**job.options, "use_image": bool(image)}
        result = align_in_book(page, job.library(), content, self.expected[index], options)
        if image and self.name_images:
            result.pages[0].image = image.name
        scan = self.scans[index]
        result.pages[0].scan = Scan(scan, page.frame) if image and scan else None

        return result

    def _mend(self, results: list[Result]) -> Edges | None:
        if not results:
            return None
        first, last = results[0], results[-1]
        edges = edges_of(first) if first is last else Edges(edges_of(first).first, edges_of(last).last)
        if first is not last:
            deque(mended(results), maxlen=0)
        apply_cuts(first, (cut for cut in self.cuts if not cut.head))
        apply_cuts(last, (cut for cut in self.cuts if cut.head))
        return edges


Task: TypeAlias = SurveyTask | AlignTask
Answer: TypeAlias = Survey | Aligned | Failure
