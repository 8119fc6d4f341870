"""What `align` does with each page of a kraken run."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from itertools import tee
from pathlib import Path
from typing import Any

import glyphalign as ga
from glyphalign.files.disk import StrPath
from glyphalign.files.paths import transcript_paths
from glyphalign.storage.guard import Guard
from glyphalign_kraken.feed import Feed
from glyphalign_kraken.outcome import Outcome
from glyphalign_kraken.pipeline import Job, Pipeline


def transcript_beside(source: StrPath) -> Path:
    """`f1.gt.txt` for `f1.png`. A binarised `f1.bin.png` shares it, unless it has its own."""
    own = Path(source).with_suffix(".gt.txt")
    shared = own.with_name(f"{Path(source).stem.removesuffix('.bin')}.gt.txt")
    return shared if shared.exists() and not own.exists() else own


class Stage:
    """The callable that kraken runs for each page.

    Given transcripts are indexed once and the pages are aligned as one book, so a page may be written
    only when later ones have been read.
    """

    def __init__(
        self,
        pipeline: Pipeline,
        transcripts: Sequence[str],
        spelling: ga.Spelling | None,
        align_options: dict[str, Any],
        transcript_options: dict[str, Any],
        canvas: str | None,
    ) -> None:
        self._pipeline, self._spelling, self._canvas = pipeline, spelling, canvas
        self._align_options, self._transcript_options = align_options, transcript_options
        inputs = pipeline.inputs()
        pages = {os.path.realpath(path) for path in inputs}
        paths = transcript_paths(transcripts, leave_out=lambda path: os.path.realpath(path) in pages)
        self._guard = Guard(inputs, [*paths, *(transcript_beside(source) for source, _ in pipeline.pairs)])
        self._guard.check_all(pipeline.outputs())

        library = self._library(paths) if paths else None
        self._outcome = Outcome(pipeline.root)
        self._book: Feed[Job] | None = None
        if library:
            self._book = Feed(lambda jobs: self._align_book(jobs, library))
            pipeline.root.call_on_close(self._book.close)  # also after Ctrl-C, so that no OCR is lost

    def __call__(self, input: StrPath, output: StrPath) -> None:
        try:
            job = self._pipeline.receive(Path(input), Path(output))
            self._guard.check(job.output)
            if self._book is None:
                library = self._library([transcript_beside(job.page.source)])
                self._write(job, ga.align_page(job.page, library, job.image, **self._align_options))
                return
        except ga.InputError as error:
            self._outcome.fail(error)
        else:
            self._book.put(job)

    def _library(self, paths: Sequence[StrPath]) -> ga.Library:
        return ga.Library(
            [ga.read_transcript(path, **self._transcript_options) for path in paths], self._spelling
        )

    def _align_book(self, jobs: Iterator[Job], library: ga.Library) -> None:
        for_pages, for_images, for_results = tee(jobs, 3)
        pages, images = (job.page for job in for_pages), (job.image for job in for_images)
        results = ga.align_each(pages, library, images, keep_going=True, threads=1, **self._align_options)
        for result, job in zip(results, for_results, strict=True):
            try:
                if isinstance(result, ga.InputError):
                    raise result
                self._write(job, result)
            except ga.InputError as error:
                self._outcome.fail(error)

    def _write(self, job: Job, result: ga.Result) -> None:
        result.write(job.output, self._pipeline.format, canvas=self._canvas)
        self._outcome.done(result)
