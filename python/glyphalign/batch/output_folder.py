"""The folder of a batch's results: which of them stand, which are stale, and putting new ones in."""

import os
from pathlib import Path

from glyphalign.batch.plan import Entry, Plan, key_of
from glyphalign.batch.state import Done, State, Written
from glyphalign.batch.tasks import Aligned
from glyphalign.errors import GlyphalignWarning, InputError, note, notes_to
from glyphalign.files.disk import UNFINISHED, digest, read_bytes, stamp
from glyphalign.files.stored import Stored
from glyphalign.formats.checksum import is_unedited
from glyphalign.storage.listing import STATE_FOLDER, Listing
from glyphalign.storage.outputs import update_output, write_output


class OutputFolder:
    """Opened for a complete plan, whose entries then know whether they are `current`."""

    def __init__(self, folder: str, plan: Plan, state: State) -> None:
        self._folder, self._plan, self._state = folder, plan, state
        self._copies: list[GlyphalignWarning] = []
        for entry in plan.good():
            done = state.results[entry.place]
            entry.current = done.key == entry.key and self._stands(entry, done.alignment)
        # Files are listed before they are written, so that no run takes them for input.
        self._listing = Listing(Listing.of(folder).files.union(plan.new_files()), self._stale())
        self._listing.write(folder)
        # A kill may have come between writing a file and giving it its name.
        for below in {STATE_FOLDER, *map(os.path.dirname, self._listing.files)}:
            for stray in Path(folder, below).glob(UNFINISHED):
                stray.unlink(missing_ok=True)

    def _stands(self, entry: Entry, alignment: str) -> bool:
        """Whether the outputs were written with this alignment, and changed since by a person at most."""

        def stands(name: str) -> bool:
            written, path = self._state.outputs[name], self._plan.path(name)
            if (written.place, written.alignment, written.recipe) != (entry.place, alignment, entry.recipe):
                return False
            if written.stamp == stamp(path):
                return True
            # A power cut may leave a file empty, and another command may have put its own result there.
            content = read_bytes(path) if os.path.isfile(path) else b""
            return bool(content) and (digest(content) == written.digest or not is_unedited(content))

        return all(map(stands, entry.outputs))

    def _stale(self) -> dict[str, str]:
        entries = {entry.place: entry for entry in self._plan.entries.values()}
        zips = {
            os.path.realpath(path)
            for path in {e.ocr.file.path for e in entries.values() if e.ocr.file.member}
        }

        def is_stale(written: Written) -> bool:
            if entry := entries.get(written.place):
                has_input = entry.current
            else:
                file = Stored.named(
                    os.path.normpath(os.path.join(os.path.realpath(self._folder), written.place))
                )
                has_input = file.exists() and file.path not in zips
            return not has_input or written.alignment != self._state.results[written.place].alignment

        outputs = ((name, self._state.outputs[name]) for name in self._state.outputs.names())
        return {name: one.digest for name, one in outputs if one.place and is_stale(one)}

    def store(self, entry: Entry, aligned: Aligned) -> None:
        """Write the outputs of an input, unless they hold this alignment already."""
        alignment = key_of(aligned.alignment, entry.survey.digest)
        if not self._stands(entry, alignment):
            self._write(entry, aligned, alignment)
        # Without a key, the next run tries the failed pages again.
        key = "" if any(page.findings.failure for page in aligned.pages) else entry.key
        self._state.results[entry.place] = Done(key, alignment, entry.hands_key)
        self._state.pages[entry.place] = aligned.pages
        self._state.commit()
        entry.current = True

    def _write(self, entry: Entry, aligned: Aligned, alignment: str) -> None:
        # A table or TEI does not show that it had words, so the record must not vouch for it then.
        had_words = (page.findings.aligned for page in self._state.pages[entry.place])
        undone = all(output.empty for output in aligned.outputs) and any(had_words)
        # A kill from here on must not leave the old record beside a new file.
        for name in entry.outputs:
            self._state.outputs[name] = self._state.outputs[name]._replace(recipe="")
        self._state.commit()
        for name, output in zip(entry.outputs, aligned.outputs, strict=True):
            path, last = self._plan.path(name), self._state.outputs[name]
            is_input = not entry.copy and self._plan.replaces_input(entry, name)
            if is_input and stamp(path) != entry.stamp:
                raise InputError(f"{entry.ocr.file.name}: changed during the run")
            vouched = last.digest if last.place == entry.place and not undone else ""
            with notes_to(self._copies.append):
                copy = write_output(path, output, last_written=vouched, is_input=is_input)
            written = Written(entry.place, digest(output.content), stamp(path), alignment, entry.recipe)
            self._state.outputs[name] = written
            if is_input and output.input_digest:
                # The file now holds the result as well as the same OCR.
                entry.stamp = stamp(path)
                self._state.surveys[entry.place] = self._plan.survey_key(entry), entry.survey
            elif is_input:
                entry.copy = copy
        entry.written = True

    def update(self, name: str, content: bytes) -> None:
        """Write an output that belongs to the whole run."""
        with notes_to(self._copies.append):
            written = update_output(self._plan.path(name), content, self._state.outputs[name].digest)
        self._state.outputs[name] = Written(digest=written)
        self._state.commit()

    def close(self) -> None:
        """Tell of the copies that were made, and list what is stale now."""
        if self._copies:
            others = f"; likewise {len(self._copies) - 1:,} more" if self._copies[1:] else ""
            note(f"{self._copies[0]}{others}")
        if (stale := self._stale()) != self._listing.stale:
            self._listing._replace(stale=stale).write(self._folder)
