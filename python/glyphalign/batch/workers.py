"""Handing tasks to the cores of this machine, and going on when a worker dies."""

from __future__ import annotations

import gc
import signal
import sys
from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, suppress
from itertools import islice
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from glyphalign.batch.replies import Reply, work_on
from glyphalign.batch.tasks import Answer, Failure, Job, Task
from glyphalign.errors import GlyphalignWarning
from glyphalign.threads import in_threads

Chunk = list[Task]
# None, if the worker died.
Replies = Generator[tuple[Chunk, Reply | None], None, None]

# More files to a chunk save no measurable time, and an interruption would lose more.
_LARGEST_CHUNK = 8
# Each worker gets at least this many chunks, so that all finish at about the same time.
_CHUNKS_EACH = 12
# macOS has it, but its system libraries do not survive it.
_CAN_FORK = sys.platform == "linux"


class Workers(ABC):
    """A way to run tasks. `notes` gathers the first note of each cause."""

    def __init__(self, job: Job, count: int) -> None:
        self.job, self.count = job, count
        self.notes: dict[str, GlyphalignWarning] = {}

    @abstractmethod
    def replies(self, chunks: Iterator[Chunk]) -> Replies:
        """`work_on` for each chunk, in any order, taking no more chunks ahead than keep the workers busy."""

    def close(self) -> None:
        """Stop whatever was started."""
        self.job.zips.close()

    def run(self, tasks: Iterable[Task], about: int) -> Generator[tuple[Task, Answer], None, None]:
        """The answer to each of `about` so many tasks, in any order."""
        size, rest = min(max(about // (self.count * _CHUNKS_EACH), 1), _LARGEST_CHUNK), iter(tasks)
        lost: list[Task] = []
        yield from self._answers(iter(lambda: list(islice(rest, size)), []), lost)
        # One file may have killed the worker, or none. Each gets a second try, by itself.
        fatal: list[Task] = []
        if lost:
            yield from self._answers(([task] for task in lost), fatal)
        for task in fatal:
            yield task, Failure(f"{task.file.name}: its worker died twice, perhaps for lack of memory")

    def _answers(self, chunks: Iterator[Chunk], lost: list[Task]) -> Iterator[tuple[Task, Answer]]:
        with closing(self.replies(chunks)) as replies:
            for chunk, reply in replies:
                if reply is None:
                    lost += chunk
                    continue
                for note in reply.notes:
                    self.notes.setdefault(note.cause, note)
                yield from zip(chunk, reply.answers, strict=True)


class Threads(Workers):
    """In this process. Reading and writing hold the GIL, so this does not keep many cores busy."""

    def replies(self, chunks: Iterator[Chunk]) -> Replies:
        yield from in_threads(lambda chunk: (chunk, work_on(self.job, chunk)), chunks, self.count)


class Forks(Workers):
    """Processes that share this one's index.

    The standard library's pools will not do: one dead worker breaks or hangs them, and their workers
    outlive a killed parent. Here each worker has a pipe of its own, and either end sees the other go.
    """

    def __init__(self, job: Job, count: int) -> None:
        super().__init__(job, count)
        self._processes: dict[Connection, BaseProcess] = {}

    def replies(self, chunks: Iterator[Chunk]) -> Replies:
        idle = list(self._processes)
        busy: dict[Connection, Chunk] = {}
        done: list[tuple[Chunk, Reply | None]] = []
        while True:
            for chunk in islice(chunks, self.count - len(busy)):
                pipe = idle.pop() if idle else self._start()
                busy[pipe] = chunk
                with suppress(OSError):  # a dead worker is found out below
                    pipe.send(chunk)
            # Only now, so that the workers go on while the results are written.
            yield from done
            if not busy:
                return
            done = []
            for ready in wait(list(busy)):
                assert isinstance(ready, Connection)
                try:
                    done.append((busy[ready], ready.recv()))
                    idle.append(ready)
                except (EOFError, OSError):
                    done.append((busy[ready], None))
                    self._stop(ready)
                del busy[ready]

    def _start(self) -> Connection:
        self.job.library()
        context = get_context("fork")
        ours, theirs = context.Pipe()
        process = context.Process(
            target=_serve, args=(self.job, theirs, [ours, *self._processes]), daemon=True
        )
        process.start()
        theirs.close()
        self._processes[ours] = process
        return ours

    def _stop(self, pipe: Connection) -> None:
        process = self._processes.pop(pipe)
        process.kill()
        process.join()
        pipe.close()

    def close(self) -> None:
        for pipe in list(self._processes):
            self._stop(pipe)
        super().close()


def _serve(job: Job, pipe: Connection, inherited: list[Connection]) -> None:
    # Ctrl-C reaches the whole group, and it is for the parent to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    for other in inherited:
        other.close()
    # The collector would touch, and so copy, every page of the parent's objects.
    gc.freeze()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(work_on(job, pipe.recv()))


def local_workers(job: Job, count: int) -> Workers:
    """Without forking, threads share the index, which processes could not."""
    return Forks(job, count) if count > 1 and _CAN_FORK else Threads(job, count)
