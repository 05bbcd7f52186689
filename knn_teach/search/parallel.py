"""Long work is cut into blocks. That bounds its memory, uses every core and lets Ctrl-C in."""

import math
import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from threading import Lock, current_thread
from typing import TypeVar

from threadpoolctl import ThreadpoolController
from tqdm import tqdm

USABLE = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
CORES = min(USABLE or 1, 8)  # each core holds a block in memory
CACHE = 2**16  # this many numbers stay in the processor's cache
BUDGET = 2**20  # about the most numbers in any one array that a block makes
PROGRESS_DELAY = 3  # seconds; a bar for shorter work would only flicker
WORKER = "knn_teach"  # the name of our threads, which must not wait for each other

T = TypeVar("T")
libraries = cache(ThreadpoolController)


class OneBlasThread:
    """Our threads fill the cores, so the matrix library must not start its own as well.

    Its setting is the whole program's. Of searches that overlap, the last to end puts it back.
    """

    def __init__(self) -> None:
        self.lock, self.searches = Lock(), 0

    def __enter__(self) -> None:
        with self.lock:
            if not self.searches:
                self.limit = libraries().limit(limits=1, user_api="blas")
            self.searches += 1

    def __exit__(self, *error: object) -> None:
        with self.lock:
            self.searches -= 1
            if not self.searches:
                self.limit.restore_original_limits()


ONE_BLAS_THREAD = OneBlasThread()


def progress(steps: Iterable[T], total: int, what: str) -> Iterable[T]:
    if total == 1:
        return steps
    return tqdm(steps, total=total, desc=what, delay=PROGRESS_DELAY, leave=False)


def equal_slices(rows: int, count: int) -> list[slice]:
    size = math.ceil(rows / count)
    return [slice(start, start + size) for start in range(0, rows, size)]


@cache
def workers(process: int) -> ThreadPoolExecutor:
    """Threads are kept: starting them takes as long as a small search. Each fork has its own."""
    return ThreadPoolExecutor(CORES, WORKER)


def map_blocks(
    work: Callable[[slice], T], rows: int, size: int, alone: float = math.inf
) -> list[T]:
    """Call work on consecutive slices of at most size rows, and return the results in order.

    The cores share the work if it has several slices, or more rows than one should take alone.
    """
    count = math.ceil(rows / size)
    if (count == 1 and rows <= alone) or current_thread().name.startswith(WORKER):
        return list(map(work, equal_slices(rows, count)))
    blocks = equal_slices(rows, CORES * math.ceil(count / CORES))  # the same for each core
    with ONE_BLAS_THREAD:
        results = [workers(os.getpid()).submit(work, block) for block in blocks]
        try:
            return [result.result() for result in results]
        finally:  # after Ctrl-C, drop the blocks that have not started
            wait([result for result in results if not result.cancel()])
