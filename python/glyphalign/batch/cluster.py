"""Handing tasks to a Dask cluster. Needs the extra `dask`."""

import logging
import os
import socket
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from itertools import islice
from typing import Any

import distributed

from glyphalign.batch.tasks import Job
from glyphalign.batch.workers import Chunk, Replies, Reply, Workers, work_on
from glyphalign.errors import InputError, note
from glyphalign.files.disk import stamp
from glyphalign.files.stored import Stored

# Seconds between looks at the size of the cluster, which may grow during the run.
_RECOUNT = 2.0
# Chunks under way for each thread: one running, and enough behind it to hide the scheduler's delay.
_AHEAD = 3

_Contents = dict[Stored, bytes | InputError]


class _JobPlugin(distributed.WorkerPlugin):  # type: ignore[misc]
    """Brings the job to each worker once, also to one that joins or restarts later."""

    def __init__(self, job: Job) -> None:
        self.job, self.version = job, version("glyphalign")

    def setup(self, worker: Any) -> None:
        self.same_version = self.version == version("glyphalign")

    def teardown(self, worker: Any) -> None:
        self.job.zips.close()


def _work(plugin: str, chunk: Chunk, stamps: dict[str, str], contents: _Contents | None) -> Reply | None:
    """None, if this machine does not see the files that the client sees."""
    own = distributed.get_worker().plugins[plugin]
    if not own.same_version:
        raise InputError(f"it has glyphalign {version('glyphalign')}, not {own.version}")
    if contents is None and any(stamp(path) != seen for path, seen in stamps.items()):
        return None
    return work_on(own.job, chunk, contents)


class Cluster(Workers):
    """The workers of a scheduler. They read the files themselves if they can, and else are sent them."""

    def __init__(self, job: Job, address: str, folder: str) -> None:
        self._address, self._send_files, self._counted = address, False, 0.0
        # A run that was killed leaves its job behind. The next one to the same folder replaces it.
        self._plugin = f"glyphalign {socket.gethostname()}:{os.path.realpath(folder)}"
        self._registered = False
        # Its complaints come with tracebacks, and each ends in an exception that is reported here.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        try:
            self._client = distributed.Client(address, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise self._error(error) from error
        super().__init__(job, 1)
        if not self._recount():
            note(f"{address} has no workers yet; waiting")

    def _error(self, cause: object) -> InputError:
        return InputError(f"--scheduler {self._address}: {' '.join(str(cause).split())}")

    def _recount(self) -> int:
        threads: int = sum(self._client.nthreads().values())
        self.count, self._counted = max(threads, 1), time.monotonic()
        return threads

    def replies(self, chunks: Iterator[Chunk]) -> Replies:
        try:
            yield from self._replies(chunks)
        except (OSError, CancelledError, distributed.client.ClosedClientError) as error:
            raise self._error("the connection was lost; the same command carries on") from error
        except ImportError as error:
            raise self._error(f"the scheduler and each worker need glyphalign: {error}") from error

    def _replies(self, chunks: Iterator[Chunk]) -> Replies:
        pending: dict[Any, Chunk] = {}
        finished = distributed.as_completed(loop=self._client.loop)

        def submit(chunk: Chunk) -> None:
            future = self._submit(chunk)
            pending[future] = chunk
            finished.add(future)

        while True:
            if time.monotonic() > self._counted + _RECOUNT:
                self._recount()
            for chunk in islice(chunks, max(_AHEAD * self.count - len(pending), 0)):
                submit(chunk)
            if not pending:
                return
            future = next(finished)
            chunk = pending.pop(future)
            try:
                reply = future.result()
            except distributed.KilledWorker:
                yield chunk, None
                continue
            except InputError as error:
                raise self._error(f"a worker cannot be used: {error}") from error
            if reply is None:
                self._send_files = True
                submit(chunk)
            else:
                yield chunk, reply

    def _submit(self, chunk: Chunk) -> Any:
        if not self._registered:
            self._client.register_plugin(_JobPlugin(self.job), name=self._plugin)
            self._registered = True
        files = [file for task in chunk for file in task.files]
        stamps = {file.path: stamp(file.path) for file in files}
        contents = {file: self._content(file) for file in files} if self._send_files else None
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            # Bound beforehand, or Dask would search the arguments for tasks and keys of its own.
            return self._client.submit(partial(_work, self._plugin, chunk, stamps, contents), pure=False)

    def _content(self, file: Stored) -> bytes | InputError:
        try:
            return self.job.zips.read(file)
        except InputError as error:
            return error

    def close(self) -> None:
        if self._registered and self._client.status == "running":
            with suppress(OSError, ValueError, KeyError):  # then the scheduler is gone, and the job with it
                self._client.unregister_worker_plugin(self._plugin)
        self._client.close()
        super().close()
