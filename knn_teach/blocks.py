"""Long work is cut into blocks. That bounds its memory, uses every core and lets Ctrl-C in."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

from threadpoolctl import ThreadpoolController
from tqdm import tqdm

USABLE = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
CORES = min(USABLE or 1, 8)  # each core holds a block in memory
CACHE = 2**16  # this many numbers stay in the processor's cache
BUDGET = 2**20  # about the most numbers in any one array that a block makes
PATIENCE = 3  # seconds before a progress bar appears

libraries = cache(ThreadpoolController)


def progress(steps: Iterable[Any], total: int, what: str) -> Iterable[Any]:
    return tqdm(steps, total=total, desc=what, delay=PATIENCE, leave=False)


def in_blocks(work: Callable[[slice], Any], rows: int, size: int) -> list[Any]:
    """Call work on consecutive slices of at most size rows, and return the results in order."""
    if rows <= size:
        return [work(slice(0, rows))]
    count = CORES * -(-rows // (size * CORES))  # so that every core gets an equal share
    size = -(-rows // count)
    blocks = [slice(start, min(start + size, rows)) for start in range(0, rows, size)]
    # Our threads fill the cores, so the matrix library must not start its own as well.
    with libraries().limit(limits=1, user_api="blas"):
        pool = ThreadPoolExecutor(CORES)
        try:
            return list(progress(pool.map(work, blocks), len(blocks), "Finding neighbors"))
        finally:
            pool.shutdown(cancel_futures=True)
