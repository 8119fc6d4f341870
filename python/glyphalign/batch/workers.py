"""Handing tasks to the cores of this machine, and going on when a worker dies."""

import gc
import signal
import sys
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from itertools import islice
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import NamedTuple

from glyphalign.batch.tasks import Answer, Failure, Job, Task
from glyphalign.errors import GlyphalignWarning, InputError, notes_to, out_of_memory
from glyphalign.files.stored import Stored
from glyphalign.threads import in_threads


class Reply(NamedTuple):
    """An answer to each task of a chunk, and the warnings that a worker has had no one to show to."""

    answers: list[Answer]
    notes: list[GlyphalignWarning]


Chunk = list[Task]
# None, if the worker died.
Replies = Generator[tuple[Chunk, Reply | None], None, None]

# More files to a chunk save no measurable time, and an interruption would lose more.
_LARGEST_CHUNK = 8
# Each worker gets at least this many chunks, so that all finish at about the same time.
_CHUNKS_EACH = 12
# macOS has it, but its system libraries do not survive it.
_CAN_FORK = sys.platform == "linux"


def work_on(job: Job, tasks: Chunk, contents: Mapping[Stored, bytes | InputError] | None = None) -> Reply:
    """Run tasks, losing no fault or note. `contents` stands in for files that this machine cannot see."""

    def read(file: Stored) -> bytes:
        content = job.zips.read(file) if contents is None else contents[file]
        if isinstance(content, InputError):
            raise content
        return content

    def answer(task: Task) -> Answer:
        try:
            return task.run(job, read)
        except InputError as error:
            return Failure(str(error))
        except MemoryError as error:
            return Failure(f"{task.file.name}: {out_of_memory(error)}")
        except (KeyboardInterrupt, SystemExit):
            raise
        # Even a fault of ours is reported as this file's failure. A panic in Rust is no `Exception`.
        except BaseException as error:
            cause = " ".join(f"{type(error).__name__}: {error}".split())
            return Failure(f"{task.file.name}: internal error, {cause}")

    notes: list[GlyphalignWarning] = []
    with notes_to(notes.append):
        return Reply(list(map(answer, tasks)), notes)


class Workers:
    """Runs tasks in threads, where reading and writing hold the GIL. Subclasses run them in other processes.

    `notes` gathers the first note of each cause.
    """

    def __init__(self, job: Job, count: int) -> None:
        self.job, self.count = job, count
        self.notes: dict[str, GlyphalignWarning] = {}

    def replies(self, chunks: Iterator[Chunk]) -> Replies:
        """`work_on` for each chunk, in any order, taking no more chunks ahead than keep the workers busy."""
        yield from in_threads(lambda chunk: (chunk, work_on(self.job, chunk)), chunks, self.count)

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
    return Forks(job, count) if count > 1 and _CAN_FORK else Workers(job, count)
