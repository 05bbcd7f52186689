"""Long work is cut into blocks. That bounds its memory, uses every core and lets Ctrl-C in."""

import math
import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from threading import Lock
from typing import Any, TypeVar

from tqdm import tqdm

USABLE = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
CORES = min(USABLE or 1, 8)  # each core holds a block in memory
CACHE = 2**17  # this many numbers stay in the processor's cache
BUDGET = 2**20  # about the most numbers in any one array that a block makes
PROGRESS_DELAY = 3  # seconds; a bar for shorter work would only flicker

T = TypeVar("T")


class Bar(tqdm):
    monitor_interval = 0  # or it would start a thread, which a browser cannot


def progress(steps: Iterable[T], total: int, what: str) -> Iterable[T]:
    return steps if total == 1 else Bar(steps, what, total, leave=False, delay=PROGRESS_DELAY)


def equal_slices(rows: int, count: int) -> list[slice]:
    size = math.ceil(rows / count)
    return [slice(start, start + size) for start in range(0, rows, size)]


class Workers:
    """A thread for each core. While they work, the matrix library must not start its own as well.

    Its setting is the whole program's. Of searches that overlap, the last to end puts it back.
    """

    def __init__(self) -> None:
        self.pool, self.lock, self.searches = ThreadPoolExecutor(CORES), Lock(), 0
        self.pool.submit(int).result()  # this fails where there are no threads
        from threadpoolctl import ThreadpoolController

        self.libraries = ThreadpoolController()

    def map(self, work: Callable[[slice], T], blocks: list[slice], shared: bool) -> list[T]:
        with self.lock:
            if not self.searches:
                self.limit: Any = self.libraries.limit(limits=1, user_api="blas")
            self.searches += 1
        jobs: list[Any] = []
        try:
            if not shared:
                return list(map(work, blocks))
            jobs += [self.pool.submit(work, block) for block in blocks]
            return [job.result() for job in jobs]
        finally:
            wait([job for job in jobs if not job.cancel()])  # after Ctrl-C, drop the waiting blocks
            with self.lock:
                self.searches -= 1
                if not self.searches:
                    self.limit.restore_original_limits()


@cache
def workers_of(process: int) -> Workers | None:
    """Threads are kept: starting them takes as long as a small search. Each fork has its own."""
    try:
        return Workers()
    except RuntimeError:  # as in a browser
        return None


def map_blocks(work: Callable[[slice], T], rows: int, size: int, shared: bool) -> list[T]:
    """Call work on consecutive slices of at most size rows. If shared, the cores share them."""
    count = math.ceil(rows / size)
    if workers := workers_of(os.getpid()):
        count = CORES * math.ceil(count / CORES) if shared else count
        return workers.map(work, equal_slices(rows, count), shared)
    return list(map(work, equal_slices(rows, count)))
