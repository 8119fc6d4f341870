"""Running a chunk of tasks, so that neither a fault nor a warning is lost in a worker."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from glyphalign.batch.tasks import Answer, Failure, Job, Task
from glyphalign.errors import GlyphalignWarning, InputError, notes_to, out_of_memory
from glyphalign.files.stored import Stored


class Reply(NamedTuple):
    """An answer to each task of a chunk, and the warnings that a worker has had no one to show to."""

    answers: list[Answer]
    notes: list[GlyphalignWarning]


def work_on(
    job: Job, tasks: Sequence[Task], contents: Mapping[Stored, bytes | InputError] | None = None
) -> Reply:
    """Run tasks. `contents` stands in for the files, on a machine that cannot see them."""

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
