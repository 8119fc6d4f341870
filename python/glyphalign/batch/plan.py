"""What a batch is to write for each input, and the key that says whether an earlier run has."""

from __future__ import annotations

import hashlib
import os
import pickle
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Any

from glyphalign import formats
from glyphalign.batch.images import ImageFinder, check_given_images
from glyphalign.batch.inputs import Inputs, OcrFile
from glyphalign.batch.names import SUMMARY_FILES, output_names
from glyphalign.batch.tasks import AlignTask, Job, Survey
from glyphalign.errors import InputError, WrongCall
from glyphalign.files.disk import identity
from glyphalign.files.image import Scan
from glyphalign.files.stored import Stored, stamp
from glyphalign.pipeline.broken_words import Cut
from glyphalign.pipeline.neighbours import Sighting, expected_at
from glyphalign.storage.guard import Guard

# A library of no more characters than this, or than this many pages have, is searched whole whatever the
# index sees. Both are twice the core's figures, which count letters.
_SMALL_LIBRARY, _SMALL_LIBRARY_PAGES = 8000, 6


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
class Entry:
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


class Plan:
    """The inputs of a run, each with its task once all are surveyed."""

    def __init__(self, inputs: Inputs, job: Job, settings: Settings, finder: ImageFinder) -> None:
        self.entries = {one.file: Entry(one, stamp(one.file.path)) for one in inputs.ocr}
        self._inputs, self._job, self._settings, self._finder = inputs, job, settings, finder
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
        self._options = _digest([_comparable(value) for value in vars(job.chosen).values()])

    def good(self) -> Iterator[Entry]:
        """The entries that have pages and have not failed."""
        return (entry for entry in self.entries.values() if entry.survey.images and not entry.failure)

    def survey_key(self, entry: Entry) -> str:
        """Sums up all that a survey depends on."""
        return f"{self._library} {entry.stamp} {entry.ocr.found}"

    def _format(self, entry: Entry) -> str:
        return self._settings.format or formats.default_format(entry.survey.format or "alto")

    def complete(self) -> None:
        """Give each input its outputs, its images and its key, and refuse what would lose data."""
        entries = [entry for entry in self.entries.values() if entry.survey.images or entry.failure]
        if not entries and not self._inputs.failures:
            raise InputError(self._inputs.none_found)
        written_as = [(self._format(entry), len(entry.survey.images)) for entry in entries]
        use_image = self._job.chosen.use_image
        for entry, names in zip(entries, output_names([e.ocr for e in entries], written_as), strict=True):
            entry.outputs, entry.first_page = names, len(self._sightings)
            self._sightings += entry.survey.sightings or [Sighting(None, 0)]
            named = entry.survey.images
            entry.images = self._finder.of_pages(entry.ocr, named) if use_image else [None] * len(named)
        self._check(entries)
        self._job.chosen.note_unknown_types({kind for entry in entries for kind in entry.survey.types})

        for entry in self.good():
            entry.key = self._key(entry)

    def new_files(self) -> list[str]:
        """The outputs, without those that replace their input."""
        pairs = ((name, entry.ocr.file.path) for entry in self.good() for name in entry.outputs)
        return [*(name for name, own in pairs if identity(self.path(name)) != identity(own)), *SUMMARY_FILES]

    def path(self, output: str) -> str:
        """Where an output goes."""
        return os.path.join(self._settings.folder, output)

    def _check(self, entries: list[Entry]) -> None:
        settings, several = self._settings, len(self._sightings) > 1
        check_given_images(settings.images, len(self._sightings))
        if several and settings.canvas and "{stem}" not in settings.canvas:
            if "{page}" not in settings.canvas:
                raise WrongCall(f"--canvas {settings.canvas}: put {{page}} or {{stem}} in it")
            if any(entry.first_page and len(entry.images) > 1 for entry in entries):
                raise WrongCall(
                    f"--canvas {settings.canvas}: each file counts its own pages; put {{stem}} in it"
                )
        images = (image.path for entry in entries for image in entry.images if image and not image.member)
        guard = Guard((entry.ocr.file.path for entry in entries), self._inputs.transcripts, images)
        for entry in self.good():
            for name in entry.outputs:
                guard.check(
                    self.path(name), made_from=entry.ocr.file.path, overwrite=settings.overwrite_input
                )
        for name in SUMMARY_FILES:
            guard.check(self.path(name))

    def task(self, entry: Entry, cuts: list[Cut], threads: int = 1) -> AlignTask:
        """The work on one input."""
        pages = range(entry.first_page, entry.first_page + len(entry.images))
        canvases = [self._settings.canvas] * len(entry.outputs)
        if len(canvases) == len(pages):
            canvases = [c and c.replace("{page}", str(n + 1)) for c, n in zip(canvases, pages, strict=True)]
        expected = [expected_at(self._sightings, page) for page in pages]
        named, format = bool(self._settings.images), self._format(entry)
        folder = os.path.dirname(self.path(entry.outputs[0]))
        scans = [Scan(image.place).seen_from(folder).path if image else None for image in entry.images]
        return AlignTask(
            entry.ocr.file, list(entry.images), scans, named, expected, cuts, format, canvases, threads
        )

    def drawn_on(self, entry: Entry, task: AlignTask) -> set[int] | None:
        """The transcripts that a file may draw on; None for all."""
        seen = entry.survey.sighted_in
        longest = max(sighting.length for sighting in entry.survey.sightings)
        if seen is None or self._characters <= max(_SMALL_LIBRARY, _SMALL_LIBRARY_PAGES * longest):
            return None
        return {*seen, *(stretch.transcript for page in task.expected for stretch in page)}

    def _key(self, entry: Entry) -> str:
        """Sums up all that the outputs depend on."""
        task = self.task(entry, [])
        near = self.drawn_on(entry, task)
        texts = self._library if near is None else (self._base, [self._texts[n] for n in sorted(near)])
        images = [image and self._finder.version(image) for image in entry.images]
        return _digest(entry.survey.digest, task, entry.outputs, images, texts, self._options)
