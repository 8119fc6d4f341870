"""Running a chunk of tasks, so that neither a fault nor a warning is lost in a worker."""

from __future__ import annotations

import warnings
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from glyphalign.batch.tasks import Answer, Failure, Job, Task
from glyphalign.errors import GlyphalignWarning, InputError
from glyphalign.files.stored import Stored


class Reply(NamedTuple):
    """An answer to each task of a chunk, and the warnings that a worker has had no one to show to."""

    answers: list[Answer]
    notes: list[str]


_notes: deque[str] = deque()


def keep_notes() -> None:
    """From now on, this process puts glyphalign's warnings into its replies."""
    show = warnings.showwarning

    def keep(message: Warning | str, *others: Any, **keywords: Any) -> None:
        if isinstance(message, GlyphalignWarning):
            _notes.append(str(message))
        else:
            show(message, *others, **keywords)

    warnings.simplefilter("always", GlyphalignWarning)
    warnings.showwarning = keep


def work_on(
    job: Job, tasks: Sequence[Task], contents: Mapping[Stored, bytes | InputError] | None = None
) -> Reply:
    """Run tasks. `contents` stands in for the files, on a machine that cannot see them."""

    def read(file: Stored) -> bytes:
        content = job.shelf.read(file) if contents is None else contents[file]
        if isinstance(content, InputError):
            raise content
        return content

    answers: list[Answer] = []
    for task in tasks:
        try:
            answers.append(task.run(job, read))
        except InputError as error:
            named = str(error).startswith(task.file.name)
            answers.append(Failure(str(error) if named else f"{task.file.name}: {error}"))
        except (KeyboardInterrupt, SystemExit):
            raise
        # Even a fault of ours is reported as this file's failure. A panic in Rust is no `Exception`.
        except BaseException as error:
            cause = " ".join(f"{type(error).__name__}: {error}".split())
            answers.append(Failure(f"{task.file.name}: internal error, {cause}"))
    notes = set()
    with suppress(IndexError):  # another thread may take the last
        while True:
            notes.add(_notes.popleft())
    return Reply(answers, sorted(notes))
