"""A batch from start to end: survey all files, align those that changed, mend the seams, sum up."""

from __future__ import annotations

import hashlib
import os
import pickle
import sqlite3
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

from glyphalign import formats
from glyphalign.batch.findings import Findings
from glyphalign.batch.images import ImageFinder
from glyphalign.batch.inputs import Inputs, OcrFile
from glyphalign.batch.names import SUMMARY_FILES, Guard, WrongCall, output_names
from glyphalign.batch.paths import identity
from glyphalign.batch.state import Seams, State
from glyphalign.batch.stored import Shelf, Stored, stamp
from glyphalign.batch.summary import PageName, Summary, write_summary
from glyphalign.batch.tasks import Aligned, AlignTask, Failure, Job, Survey, SurveyTask
from glyphalign.batch.workers import Workers
from glyphalign.errors import GlyphalignWarning, InputError
from glyphalign.files import write_atomically
from glyphalign.pages.ink import NO_IMAGE
from glyphalign.pages.neighbours import Sighting, expected_at
from glyphalign.pages.options import Options
from glyphalign.pages.seams import Cut, cuts_between

# A library of fewer characters than this many times a page's is searched whole, whatever the index sees.
_SMALL_LIBRARY_PAGES, _SMALL_LIBRARY = 6, 8000


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The arguments of `align_files` that say where and how to write."""

    folder: str
    format: str | None
    images: str | None
    canvas: str | None
    overwrite_input: bool
    progress: Callable[[str, int, int], None]
    on_failure: Callable[[str], None]


@dataclass(slots=True)
class _Entry:
    """What the run holds in memory of one input."""

    ocr: OcrFile
    stamp: str
    survey: Survey = field(default=Survey())
    first_page: int = 0
    outputs: Sequence[str] = ()
    images: Sequence[Stored | None] = ()
    key: str = ""
    failure: str = ""
    written: bool = False


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def _comparable(value: Any) -> object:
    """An option in a form that is spelled the same in every run."""
    if isinstance(value, str | int | float | None):
        return value
    return sorted(value) if isinstance(value, list | tuple | set | frozenset) else pickle.dumps(value)


class Run:
    """See `align_files`."""

    def __init__(self, inputs: Inputs, job: Job, settings: Settings, workers: Workers, state: State) -> None:
        self._inputs, self._job, self._settings = inputs, job, settings
        self._workers, self._state, self._shelf = workers, state, Shelf()
        self._finder = ImageFinder(self._shelf, settings.images)
        self._entries = {one.file: _Entry(one, stamp(one.file.path)) for one in inputs.ocr}
        self._sightings: list[Sighting] = []
        self._texts = [
            _digest(
                hashlib.sha256(one.text.encode(errors="replace")).digest(),
                (one.variants, one.lost, one.breaks, one.places),
            )
            for one in job.transcripts
        ]
        self._characters = sum(len(one.text) for one in job.transcripts)
        spelling = job.spelling and [list(table.items()) for table in vars(job.spelling).values()]
        self._base = _digest(version("glyphalign"), [one.source for one in job.transcripts], spelling)
        self._library = _digest(self._base, self._texts)
        self._options = _digest([_comparable(value) for value in vars(Options(**job.options)).values()])

    def run(self) -> Summary:
        """Do it."""
        try:
            for message in self._inputs.failures.values():
                self._settings.on_failure(message)
            self._survey()
            self._plan()
            stale = (e for e in self._good() if not self._state.holds(e.ocr.file.place, e.key, e.outputs))
            self._align("Aligning", [(entry, []) for entry in stale])
            self._align("Joining broken words", list(self._unmended()))
            for note in self._workers.notes.values():
                warnings.warn(note, GlyphalignWarning, stacklevel=1)
            written = sum(len(entry.images) for entry in self._good() if entry.written)
            return write_summary(self._settings.folder, self._pages(), self._job.transcripts, written)
        except sqlite3.Error as error:
            raise InputError(f"{self._settings.folder}: cannot be written: {error}") from error
        finally:
            self._shelf.close()

    def _good(self) -> Iterator[_Entry]:
        return (entry for entry in self._entries.values() if entry.survey.images and not entry.failure)

    def _fail(self, entry: _Entry, message: str) -> None:
        entry.failure = message
        self._settings.on_failure(message)

    def _survey_key(self, entry: _Entry) -> str:
        return f"{self._library} {entry.stamp} {entry.ocr.found}"

    def _survey(self) -> None:
        unknown = []
        for entry in self._entries.values():
            if known := self._state.survey(entry.ocr.file.place, self._survey_key(entry)):
                entry.survey = known
            else:
                unknown.append(entry)
        tasks = (SurveyTask(entry.ocr.file, entry.ocr.found) for entry in unknown)
        if unknown:
            self._settings.progress("Finding the pages", 0, len(unknown))
        with closing(self._workers.run(tasks, len(unknown))) as answers:
            for done, (task, answer) in enumerate(answers, 1):
                entry = self._entries[task.file]
                if isinstance(answer, Survey):
                    entry.survey = answer
                    self._state.keep_survey(task.file.place, self._survey_key(entry), answer)
                elif isinstance(answer, Failure):
                    self._fail(entry, answer.message)
                self._settings.progress("Finding the pages", done, len(unknown))

    def _format(self, entry: _Entry) -> str:
        return self._settings.format or formats.default_format(entry.survey.format or "alto")

    def _plan(self) -> None:
        """Give each input its outputs, its images and its key, and refuse what would lose data."""
        entries = [entry for entry in self._entries.values() if entry.survey.images or entry.failure]
        if not entries and not self._inputs.failures:
            raise InputError(self._inputs.none_found)
        written_as = [(self._format(entry), len(entry.survey.images)) for entry in entries]
        use_image = Options(**self._job.options).use_image
        for entry, names in zip(entries, output_names([e.ocr for e in entries], written_as), strict=True):
            entry.outputs, entry.first_page = names, len(self._sightings)
            self._sightings += entry.survey.sightings or [Sighting(None, 0)]
            named = entry.survey.images
            entry.images = self._finder.of_pages(entry.ocr.file, named) if use_image else [None] * len(named)
        self._check(entries)
        for entry in self._good():
            entry.key = self._key(entry)
        own = (
            n for e in self._good() for n in e.outputs if identity(self._path(n)) != identity(e.ocr.file.path)
        )
        self._state.announce([*own, *SUMMARY_FILES])

    def _path(self, output: str) -> str:
        return os.path.join(self._settings.folder, output)

    def _check(self, entries: list[_Entry]) -> None:
        settings, several = self._settings, len(self._sightings) > 1
        if several and settings.images and not Path(settings.images).is_dir():
            raise WrongCall(f"--image {settings.images}: for several pages, name the folder of their images")
        if several and settings.canvas and "{stem}" not in settings.canvas:
            if "{page}" not in settings.canvas:
                raise WrongCall(f"--canvas {settings.canvas}: put {{page}} or {{stem}} in it")
            if any(entry.first_page and len(entry.images) > 1 for entry in entries):
                raise WrongCall(
                    f"--canvas {settings.canvas}: each file counts its own pages; put {{stem}} in it"
                )
        guard = Guard()
        guard.protect("an input", [entry.ocr.file.path for entry in entries])
        guard.protect(
            "a page image", [i.path for entry in entries for i in entry.images if i and not i.member]
        )
        guard.protect("a transcript", self._inputs.transcripts)
        for entry in self._good():
            for name in entry.outputs:
                guard.check(self._path(name), entry.ocr.file.path if settings.overwrite_input else None)
        for name in SUMMARY_FILES:
            guard.check(self._path(name), may_replace=settings.folder)

    def _task(self, entry: _Entry, cuts: list[Cut], threads: int = 1) -> AlignTask:
        pages = range(entry.first_page, entry.first_page + len(entry.images))
        canvases = [self._settings.canvas] * len(entry.outputs)
        if len(canvases) == len(pages):
            canvases = [c and c.replace("{page}", str(n + 1)) for c, n in zip(canvases, pages, strict=True)]
        expected = [expected_at(self._sightings, page) for page in pages]
        named, format = bool(self._settings.images), self._format(entry)
        return AlignTask(entry.ocr.file, list(entry.images), named, expected, cuts, format, canvases, threads)

    def _drawn_on(self, entry: _Entry, task: AlignTask) -> set[int] | None:
        """The transcripts that a file may draw on; None for all."""
        seen = entry.survey.sighted_in
        longest = max(sighting.length for sighting in entry.survey.sightings)
        if seen is None or self._characters <= max(_SMALL_LIBRARY, _SMALL_LIBRARY_PAGES * longest):
            return None
        return {*seen, *(stretch.transcript for page in task.expected for stretch in page)}

    def _key(self, entry: _Entry) -> str:
        """Sums up all that the outputs depend on."""
        task = self._task(entry, [])
        near = self._drawn_on(entry, task)
        texts = self._library if near is None else (self._base, [self._texts[n] for n in sorted(near)])
        images = [image and self._finder.version(image) for image in entry.images]
        return _digest(entry.survey.digest, task, entry.outputs, images, texts, self._options)

    def _align(self, stage: str, work: list[tuple[_Entry, list[Cut]]]) -> None:
        if not work:
            return
        if Options(**self._job.options).use_image and not all(all(entry.images) for entry, _ in work):
            self._workers.notes[NO_IMAGE] = NO_IMAGE
        # The cores that have no file of their own help with the pages of the others.
        threads = max(self._workers.count // len(work), 1)
        tasks = (self._task(entry, cuts, threads) for entry, cuts in work)
        done, total = 0, sum(len(entry.images) for entry, _ in work)
        self._settings.progress(stage, 0, total)
        with closing(self._workers.run(tasks, len(work))) as answers:
            for task, answer in answers:
                entry = self._entries[task.file]
                if isinstance(task, AlignTask) and isinstance(answer, Aligned):
                    self._write(entry, task, answer)
                elif isinstance(answer, Failure):
                    self._fail(entry, answer.message)
                done += len(entry.images)
                self._settings.progress(stage, done, total)

    def _write(self, entry: _Entry, task: AlignTask, aligned: Aligned) -> None:
        file, failures = entry.ocr.file, [page.failure for page in aligned.findings if page.failure]
        self._state.forget(file.place, entry.outputs)
        try:
            if self._settings.overwrite_input and stamp(file.path) != entry.stamp:
                raise InputError(f"{file.name}: changed during the run")
            for name, content in zip(entry.outputs, aligned.contents, strict=True):
                write_atomically(self._path(name), content)
        except InputError as error:
            return self._fail(entry, str(error))
        if self._settings.overwrite_input:
            # The file now holds the result as well as the same OCR.
            entry.stamp = stamp(file.path)
            self._state.keep_survey(file.place, self._survey_key(entry), entry.survey)
        for message in () if entry.written else failures:
            self._settings.on_failure(message)
        entry.written = True
        near = self._drawn_on(entry, task)
        used = {stretch.transcript for page in aligned.findings for stretch in page.passages}
        # Without a key the next run redoes it: a page failed, or drew on a text that the key leaves out.
        key = "" if failures or (near is not None and not used <= near) else entry.key
        return self._state.keep(
            file.place, key, entry.outputs, Seams(aligned.edges, task.cuts), aligned.findings
        )

    def _unmended(self) -> Iterator[tuple[_Entry, list[Cut]]]:
        """The files that were written with other cuts than their neighbours now call for."""
        last: tuple[_Entry, Seams, list[Cut]] | None = None
        for entry in self._good():
            seams, cuts = self._state.seams(entry.ocr.file.place), list[Cut]()
            if not seams.edges:
                continue
            if last and last[1].edges:
                earlier, cuts = cuts_between(last[1].edges, seams.edges)
                if last[2] + earlier != last[1].cuts:
                    yield last[0], last[2] + earlier
            last = entry, seams, cuts
        if last and last[2] != last[1].cuts:
            yield last[0], last[2]

    def _pages(self) -> Iterator[tuple[PageName, Findings]]:
        for name, message in self._inputs.failures.items():
            yield PageName(name, 1, ""), Findings(failure=message)
        for file, entry in self._entries.items():
            if entry.failure:
                yield PageName(file.name, 1, ""), Findings(failure=entry.failure)
            elif entry.survey.images:
                for index, findings in enumerate(self._state.findings(file.place)):
                    yield PageName(file.name, index + 1, entry.outputs[index % len(entry.outputs)]), findings
