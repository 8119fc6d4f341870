"""kraken pushes pages one by one, and `align_each` pulls them. This joins the two."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from threading import Semaphore
from typing import Generic, TypeVar

_Item = TypeVar("_Item")


class Feed(Generic[_Item]):
    """Runs `consume` over the items that are put in.

    Its thread runs only while `put` or `close` waits for it, never beside kraken, which forks and
    draws progress bars.
    """

    def __init__(self, consume: Callable[[Iterator[_Item]], None]) -> None:
        self._queue: SimpleQueue[_Item | None] = SimpleQueue()
        self._waiting = Semaphore(0)
        self._thread = ThreadPoolExecutor(1)
        self._consumer = self._thread.submit(consume, self._items())
        self._consumer.add_done_callback(lambda _: self._waiting.release())
        self._waiting.acquire()

    def _items(self) -> Iterator[_Item]:
        while True:
            self._waiting.release()
            if (item := self._queue.get()) is None:
                return
            yield item

    def put(self, item: _Item) -> None:
        """Return when the consumer asks for the next item. If it has failed, raise its error."""
        if not self._consumer.done():
            self._queue.put(item)
            self._waiting.acquire()
        if self._consumer.done():
            self._consumer.result()

    def close(self) -> None:
        """End the items and wait for the consumer."""
        self._queue.put(None)
        self._thread.shutdown()
        self._consumer.result()
