"""A batch from start to end: survey all files, align those that changed, mend the seams, sum up."""

from __future__ import annotations

import os
import sqlite3
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing

from glyphalign.batch.findings import Findings
from glyphalign.batch.images import ImageFinder
from glyphalign.batch.inputs import Inputs
from glyphalign.batch.names import SUMMARY_FILES
from glyphalign.batch.plan import Entry, Plan, Settings
from glyphalign.batch.state import Seams, State
from glyphalign.batch.summary import PageName, Summary, write_summary
from glyphalign.batch.tasks import Aligned, AlignTask, Failure, Job, Survey, SurveyTask
from glyphalign.batch.workers import Workers
from glyphalign.errors import GlyphalignWarning, InputError
from glyphalign.files.disk import identity, write_atomically
from glyphalign.files.stored import Shelf, stamp
from glyphalign.pipeline.broken_words import Cut, cuts_between
from glyphalign.pipeline.ink import NO_IMAGE
from glyphalign.storage.outputs import back_up, would_be_lost


def _has_matches(pages: Iterable[Findings]) -> bool:
    return any(page.aligned for page in pages)


class Run:
    """See `align_files`."""

    def __init__(self, inputs: Inputs, job: Job, settings: Settings, workers: Workers, state: State) -> None:
        self._inputs, self._job, self._settings = inputs, job, settings
        self._workers, self._state, self._shelf = workers, state, Shelf()
        self._backups: list[str] = []
        self._plan = Plan(inputs, job, settings, ImageFinder(self._shelf, settings.images))

    def run(self) -> Summary:
        """Bring the folder up to date."""
        try:
            for message in self._inputs.failures.values():
                self._settings.on_failure(message)
            self._survey()
            self._plan.complete()
            listed = self._state.announce(self._plan.new_files())
            for name in SUMMARY_FILES:
                if name not in listed and would_be_lost(self._plan.path(name), b""):
                    self._backups.append(back_up(self._plan.path(name)))
            stale = (
                e for e in self._plan.good() if not self._state.holds(e.ocr.file.place, e.key, e.outputs)
            )
            self._align("Aligning", [(entry, []) for entry in stale])
            self._align("Joining broken words", list(self._unmended()))
            for note in self._workers.notes.values():
                warnings.warn(note, GlyphalignWarning, stacklevel=1)
            written = sum(len(entry.images) for entry in self._plan.good() if entry.written)
            return write_summary(self._settings.folder, self._pages(), self._job.transcripts, written)
        except sqlite3.Error as error:
            raise InputError(f"{self._settings.folder}: cannot be written: {error}") from error
        finally:
            self._shelf.close()
            if self._backups:
                others = f"; likewise {len(self._backups) - 1:,} more" if self._backups[1:] else ""
                warnings.warn(self._backups[0] + others, GlyphalignWarning, stacklevel=1)

    def _fail(self, entry: Entry, message: str) -> None:
        entry.failure = message
        self._settings.on_failure(message)

    def _survey(self) -> None:
        unknown = []
        for entry in self._plan.entries.values():
            if known := self._state.survey(entry.ocr.file.place, self._plan.survey_key(entry)):
                entry.survey = known
            else:
                unknown.append(entry)
        tasks = (SurveyTask(entry.ocr.file, entry.ocr.found) for entry in unknown)
        if unknown:
            self._settings.progress("Finding the pages", 0, len(unknown))
        with closing(self._workers.run(tasks, len(unknown))) as answers:
            for done, (task, answer) in enumerate(answers, 1):
                entry = self._plan.entries[task.file]
                if isinstance(answer, Survey):
                    entry.survey = answer
                    self._state.keep_survey(task.file.place, self._plan.survey_key(entry), answer)
                elif isinstance(answer, Failure):
                    self._fail(entry, answer.message)
                self._settings.progress("Finding the pages", done, len(unknown))

    def _align(self, stage: str, work: list[tuple[Entry, list[Cut]]]) -> None:
        if not work:
            return
        if self._job.chosen.use_image and (bare := [e.ocr.file.name for e, _ in work if not all(e.images)]):
            others = f" and {len(bare) - 1:,} more" if bare[1:] else ""
            self._workers.notes.setdefault(NO_IMAGE, f"{bare[0]}{others}: {NO_IMAGE}")
        # The cores that have no file of their own help with the pages of the others.
        threads = max(self._workers.count // len(work), 1)
        tasks = (self._plan.task(entry, cuts, threads) for entry, cuts in work)
        done, total = 0, sum(len(entry.images) for entry, _ in work)
        self._settings.progress(stage, 0, total)
        with closing(self._workers.run(tasks, len(work))) as answers:
            for task, answer in answers:
                entry = self._plan.entries[task.file]
                if isinstance(task, AlignTask) and isinstance(answer, Aligned):
                    self._write(entry, task, answer)
                elif isinstance(answer, Failure):
                    self._fail(entry, answer.message)
                done += len(entry.images)
                self._settings.progress(stage, done, total)

    def _write(self, entry: Entry, task: AlignTask, aligned: Aligned) -> None:
        file, failures = entry.ocr.file, [page.failure for page in aligned.findings if page.failure]
        try:
            if self._settings.overwrite_input and stamp(file.path) != entry.stamp:
                raise InputError(f"{file.name}: changed during the run")
            self._replace(entry, aligned)
        except InputError as error:
            self._fail(entry, str(error))
            return
        if self._settings.overwrite_input:
            # The file now holds the result as well as the same OCR.
            entry.stamp = stamp(file.path)
            self._state.keep_survey(file.place, self._plan.survey_key(entry), entry.survey)
        for message in () if entry.written else failures:
            self._settings.on_failure(message)
        entry.written = True
        near = self._plan.drawn_on(entry, task)
        used = {stretch.transcript for page in aligned.findings for stretch in page.passages}
        # Without a key the next run redoes it: a page failed, or drew on a text that the key leaves out.
        key = "" if failures or (near is not None and not used <= near) else entry.key
        outputs = dict(zip(entry.outputs, aligned.contents, strict=True))
        self._state.keep(file.place, key, outputs, Seams(aligned.edges, task.cuts), aligned.findings)

    def _replace(self, entry: Entry, aligned: Aligned) -> None:
        contents, place = aligned.contents, entry.ocr.file.place
        # The wrong transcript must not cost an earlier result.
        undone = not _has_matches(aligned.findings) and _has_matches(self._state.findings(place))
        paths = list(map(self._plan.path, entry.outputs))
        for name, path, content in zip(entry.outputs, paths, contents, strict=True):
            as_input = self._settings.overwrite_input and identity(path) == identity(entry.ocr.file.path)
            edited = self._state.was_edited(name)
            lost = would_be_lost(path, content, as_input=as_input) if edited is None else edited
            if lost or (undone and os.path.isfile(path)):
                self._backups.append(back_up(path))
        self._state.forget(place, entry.outputs)
        for path, content in zip(paths, contents, strict=True):
            write_atomically(path, content)

    def _unmended(self) -> Iterator[tuple[Entry, list[Cut]]]:
        """The files that were written with other cuts than their neighbours now call for."""
        last: tuple[Entry, Seams, list[Cut]] | None = None
        for entry in self._plan.good():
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
        for file, entry in self._plan.entries.items():
            if entry.failure:
                yield PageName(file.name, 1, ""), Findings(failure=entry.failure)
            elif entry.survey.images:
                for index, findings in enumerate(self._state.findings(file.place)):
                    yield PageName(file.name, index + 1, entry.outputs[index % len(entry.outputs)]), findings
