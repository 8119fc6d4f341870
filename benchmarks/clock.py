"""How long a piece of work takes."""

from __future__ import annotations

import math
import resource
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

_T = TypeVar("_T")


@dataclass(frozen=True)
class Timing(Generic[_T]):
    """What the last run gave, and the least seconds of any run."""

    outcome: _T
    wall: float
    cpu: float


def _cpu_seconds() -> float:
    """Of this process, and of those of its children that have ended."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(work: Callable[[], _T], runs: int = 1, enough: float = math.inf) -> Timing[_T]:
    """Do the work `runs` times, or fewer once they have taken `enough` seconds of CPU time."""
    walls, cpus = [], []
    while True:
        wall, cpu = time.perf_counter(), _cpu_seconds()
        outcome = work()
        cpus.append(_cpu_seconds() - cpu)
        walls.append(time.perf_counter() - wall)
        if len(cpus) >= runs or sum(cpus) >= enough:
            return Timing(outcome, min(walls), min(cpus))
        del outcome  # or the next run would pay for freeing it
