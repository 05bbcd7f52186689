"""The training rows, ready for searching. This chooses the strategy, and shares out the work."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from ..translation import _
from .brute_force import by_brute_force
from .exact import METRICS, Candidates, CosineRows, Neighbors, Rows
from .kd_tree import KDTree, build_tree
from .parallel import BUDGET, CORES, equal_slices, map_blocks, progress

SMALL_SEARCH = 2**13  # so few differences are quicker to measure than to narrow down
SHORT_WORK = 2**21  # differences; they take too little time to repay a second thread
LONG_WORK = 2**31  # differences; they take about a second, for which Ctrl-C can wait
PRODUCT_GAIN = 20  # a matrix product takes in this many differences in the time of one
NEIGHBOR_WORK = 100  # differences take as long as to list one neighbor
BLOCK = 512  # queries; a matrix product with fewer is held up by reading the rows
LARGEST_BLOCK = 8192  # queries; a larger block gains nothing, and leaves the cache
FEW_QUERIES = 200  # they repay neither building a tree, nor two cores that each read every row
COPIES_SAMPLE = 500  # rows that are looked at to see whether many are the same


class Index:
    """Finds up to k neighbors of any query among the rows of X."""

    def __init__(self, X: np.ndarray, metric: str, k: int) -> None:
        self.metric, self.k, self.asked = metric, k, 0
        kind = CosineRows if metric == "cosine" else Rows
        X = kind.simplified(X)
        self.kept, firsts = np.arange(len(X)), first_copies(X)
        self.has_copies = firsts is not None
        if firsts is not None:  # of identical rows, only the first k can ever be neighbors
            order = firsts.argsort(kind="stable")
            self.kept = np.delete(self.kept, order[k:][firsts[order[k:]] == firsts[order[:-k]]])
            X = X[self.kept]
        self.rows = kind(X, METRICS[metric])
        # What brute force costs for one query, in differences. Selecting takes about 2 a row.
        self.work_for_one = X.size / (PRODUCT_GAIN if self.rows.power == 2 else 1) + 2 * len(X)

    def search(self, Q: np.ndarray, k: int) -> Neighbors:
        """The distances and positions of the k nearest rows to each query, nearest first."""
        if len(Q) * self.rows.X.size <= SMALL_SEARCH:
            every_row = np.tile(np.arange(len(self.kept)), (len(Q), 1))
            distances, rows = self.rows.rank(Q, every_row, k)
        else:
            distances, rows = self.run(Q, k, lambda Q, found, k: self.rows.rank(Q, found.rows, k))
        return distances, self.kept[rows]

    def search_roughly(self, Q: np.ndarray, k: int) -> tuple[np.ndarray, ...]:
        """The same k rows in any order, after a lower and an upper bound on each distance."""
        if len(Q) * self.rows.X.size <= SMALL_SEARCH:
            distances, rows = self.search(Q, k)
            return distances, distances, rows
        low, high, rows = self.run(Q, k, self.rows.choose)
        return low, high, self.kept[rows]

    def put_in_order(self, Q: np.ndarray, rows: np.ndarray) -> Neighbors:
        """What search gives, from the rows that search_roughly gave."""
        places = self.kept.searchsorted(rows) if self.has_copies else rows
        distances, places = self.rows.rank(Q, places, rows.shape[1])
        return distances, self.kept[places]

    def batches(self, queries: int, width: int) -> Iterable[slice]:
        """Slices of the queries to search at once, if the caller needs width numbers for each."""
        self.asked += queries
        in_memory = CORES * BUDGET // max(width, self.rows.X.shape[1], 4 * self.k) + 1
        block = self.block(bool(self.tree_if_useful()))
        count = math.ceil(queries / min(4 * CORES * block, in_memory))
        return progress(equal_slices(queries, count), count, _("Finding neighbors"))

    @cached_property
    def tree(self) -> KDTree | None:
        return build_tree(self.rows, self.k)

    def tree_if_useful(self) -> KDTree | None:
        return self.tree if self.asked > FEW_QUERIES else None

    def block(self, by_tree: bool) -> int:
        """The most queries at once: few enough to fit in memory, and to finish in a second."""
        rows, features = self.rows.X.shape
        efficient = min(
            max(BLOCK, 4 * features, BUDGET // 2 // rows), LONG_WORK / self.work_for_one
        )
        return int(min(np.inf if by_tree else efficient, LARGEST_BLOCK, BUDGET / (4 * self.k))) or 1

    def run(self, Q: np.ndarray, k: int, finish: Callable[..., Any]) -> list[np.ndarray]:
        """What finish makes of each query's candidates. Identical queries are searched once."""
        copies: Any = slice(None)
        if self.has_copies and (firsts := first_copies(Q)) is not None:
            copies, distinct = pd.factorize(firsts)
            Q = Q[distinct]
        is_long = len(Q) * (self.work_for_one + NEIGHBOR_WORK * k) > SHORT_WORK
        by_queries = is_long and len(Q) > FEW_QUERIES

        def finished(start: int, found: Candidates) -> list[np.ndarray]:
            positions = start + found.queries
            # A slice of a long list would keep all of that list in memory.
            return [positions, *map(np.ascontiguousarray, finish(Q[positions], found, k))]

        def work(block: slice) -> list[list[np.ndarray]]:
            found = self.candidates(Q[block], k, is_long and not by_queries)
            return list(map(partial(finished, block.start), found))

        size = self.block(bool(self.tree_if_useful()))
        parts = sum(map_blocks(work, len(Q), size, by_queries), [])
        positions, *results = map(np.concatenate, zip(*parts))
        order = positions.argsort(kind="stable")[copies]
        return [result.take(order, axis=0) for result in results]

    def candidates(self, Q: np.ndarray, k: int, shared: bool) -> Iterator[Candidates]:
        tree = self.tree_if_useful()
        waiting = (yield from tree.candidates(Q, k)) if tree else np.arange(len(Q))
        for start in range(0, len(waiting), size := self.block(by_tree=False)):
            yield from by_brute_force(self.rows, Q, waiting[start : start + size], k, shared)


def first_copies(X: np.ndarray) -> np.ndarray | None:
    """For each row, the first that is identical to it. None if too few are copies to repay that."""

    def fingerprints(rows: np.ndarray) -> np.ndarray:
        return np.einsum("ij,j", rows, np.sqrt(np.arange(X.shape[1]) + np.pi))

    sample = X[:: len(X) // COPIES_SAMPLE + 7]  # an odd step does not follow a table's own period
    if len(X) < COPIES_SAMPLE or len(np.unique(fingerprints(sample))) > len(sample) - 5:
        return None
    codes = pd.factorize(fingerprints(X))[0]  # numbered in order of appearance
    firsts = np.flatnonzero(np.diff(np.maximum.accumulate(codes), prepend=-1))[codes]
    return np.where((X[firsts] == X).all(axis=1), firsts, np.arange(len(X)))
