"""The hands of a batch. What is learnt is kept in its state, so that a resumed run does not learn again."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby

from glyphalign.batch.plan import Entry, Plan, key_of
from glyphalign.batch.state import State
from glyphalign.batch.tasks import Job, PageRecord
from glyphalign.errors import InputError, report_progress
from glyphalign.files.disk import digest
from glyphalign.pipeline.hand.file import hands_from_bytes, hands_to_bytes
from glyphalign.pipeline.hand.model import Hand
from glyphalign.pipeline.leaves import Leaf, LeafAligner
from glyphalign.pipeline.schedule import HandSchedule

# An input, and the index of one of its pages.
_Page = tuple[Entry, int]
# Aligns the pages with these indices of each input, and yields their records unless it fails.
Aligner = Callable[[dict[Entry, list[int]]], Iterator[tuple[Entry, list[PageRecord]]]]


class BatchHands:
    """Runs the `HandSchedule` on the entries of a plan, and gives each the hands of its pages."""

    def __init__(self, plan: Plan, job: Job, state: State, align: Aligner) -> None:
        self._plan, self._job, self._state, self._align = plan, job, state, align
        self._used: set[str] = set()

    def assign(self) -> None:
        """Go through all pages."""
        schedule = HandSchedule[_Page](self._job.options, self._read, self._learn)
        done, total = 0, sum(needs for entry in self._plan.good() for needs, _ in entry.needs)
        for entry in self._plan.good():
            for index, (needs, has_ocr) in enumerate(entry.needs):
                settled = schedule.add((entry, index), needs_hand=needs, has_ocr=has_ocr)
                if more := sum(one.needs[n][0] for one, n in settled):
                    report_progress("Reading the hand", done := done + more, total)
        deque(schedule.drain(), maxlen=0)
        for key in set(self._state.learnt.names()) - self._used:
            del self._state.learnt[key]

    def _key(self, *parts: object) -> str:
        self._used.add(key := key_of(*parts))
        return key

    def _read(self, pages: list[_Page], hands: Sequence[Hand]) -> list[_Page]:
        known_as = digest(hands_to_bytes(hands))
        keys = {(entry, index): self._key(entry.input_key, index, known_as) for entry, index in pages}
        untried: dict[Entry, list[int]] = {}
        for (entry, index), key in keys.items():
            entry.hands[index] = known_as, hands
            if not self._state.learnt[key]:
                untried.setdefault(entry, []).append(index)
        for entry, records in self._align(untried):
            for index, record in zip(untried[entry], records, strict=True):
                self._state.learnt[keys[entry, index]] = (record.read_by_hand,)
        return [page for page, key in keys.items() if self._state.learnt[key] == (False,)]

    def _learn(self, pages: list[_Page]) -> list[Hand]:
        key = self._key([(entry.input_key, entry.first_page, index) for entry, index in pages])
        if not self._state.learnt[key]:
            aligner = LeafAligner(self._job.library(), self._job.options, search=False)
            self._state.learnt[key] = (hands_to_bytes(aligner.learn(list(self._leaves(pages)))).decode(),)
            self._state.commit()
        return hands_from_bytes(self._state.learnt[key][0].encode())

    def _leaves(self, pages: list[_Page]) -> Iterator[Leaf[None]]:
        for entry, own in groupby(pages, lambda page: page[0]):
            with suppress(InputError):  # the file has changed, and aligning it will say so
                yield from self._plan.task(entry, [index for _, index in own]).leaves(self._job.zips.read)
