"""Work in threads, in order and without running far ahead."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

_In = TypeVar("_In")
_Out = TypeVar("_Out")


def core_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_threads(
    work: Callable[[_In], _Out], items: Iterable[_In], threads: int, *, ahead: int | None = None
) -> Generator[_Out, None, None]:
    """`map` that holds at most `ahead` items at a time, by default enough to keep the threads busy.

    Closing it waits for those that were begun.
    """
    if threads == 1:
        yield from map(work, items)
        return
    with ThreadPoolExecutor(threads) as pool:
        begun: deque[Future[_Out]] = deque()
        for item in items:
            begun.append(pool.submit(work, item))
            while begun and (len(begun) >= (ahead or 2 * threads + 1) or begun[0].done()):
                yield begun.popleft().result()
        while begun:
            yield begun.popleft().result()
