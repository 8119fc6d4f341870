"""Work in threads, in order and without running far ahead."""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from contextvars import copy_context
from functools import cache
from typing import Generic, TypeVar

from threadpoolctl import ThreadpoolController

_In = TypeVar("_In")
_Out = TypeVar("_Out")


def core_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class ThreadPool(Generic[_In, _Out]):
    """Is handed items one by one, and gives back what `work` makes of them in the same order.

    It holds at most `ahead` items, by default enough to keep the threads busy. One thread is the caller's.
    """

    def __init__(self, work: Callable[[_In], _Out], threads: int, ahead: int | None = None) -> None:
        self._work, self._ahead = work, ahead or 2 * threads + 1
        self._executor = ThreadPoolExecutor(threads) if threads > 1 else None
        self._begun: deque[Future[_Out]] = deque()

    def add(self, item: _In) -> Iterator[_Out]:
        """Begin an item, and yield the outcomes that are due."""
        if self._executor is None:
            yield self._work(item)
            return
        # The context says where notes go.
        self._begun.append(self._executor.submit(copy_context().run, self._work, item))
        while self._begun and (len(self._begun) >= self._ahead or self._begun[0].done()):
            yield self._begun.popleft().result()

    def drain(self) -> Iterator[_Out]:
        """Yield the remaining outcomes."""
        while self._begun:
            yield self._begun.popleft().result()

    def close(self) -> None:
        """Wait for the items that were begun, and end the threads."""
        if self._executor:
            self._executor.shutdown()


def in_threads(
    work: Callable[[_In], _Out], items: Iterable[_In], threads: int, *, ahead: int | None = None
) -> Generator[_Out, None, None]:
    """`map` through a `ThreadPool`."""
    with closing(ThreadPool(work, threads, ahead)) as pool:
        for item in items:
            yield from pool.add(item)
        yield from pool.drain()


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


_blas_lock, _blas_limit, _blas_users = threading.Lock(), ExitStack(), 0


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Keep NumPy's linear algebra on the calling thread, since pages are parallel already.

    Its rounding then does not depend on the number of cores. The limit is the process's, so it lasts until
    the last of several threads has left.
    """
    global _blas_users
    with _blas_lock:
        if not _blas_users:
            _blas_limit.enter_context(_blas().limit(limits=1))
        _blas_users += 1
    try:
        yield
    finally:
        with _blas_lock:
            _blas_users -= 1
            if not _blas_users:
                _blas_limit.close()
