"""The training rows, arranged for searching. This chooses the strategy."""

import math
from collections.abc import Iterable
from functools import partial

import numpy as np
import pandas as pd

from .brute_force import BruteForce
from .clumps import brute_force
from .doubt import Vote
from .exact import METRICS, CosineRows, Neighbors, Rows, concatenate
from .kd_tree import build_tree
from .parallel import BUDGET, CACHE, CORES, equal_slices, map_blocks, progress

SMALL_SEARCH = 4096  # so few differences are quicker to measure than to narrow down
COSTLY_FEATURES = 32  # with fewer, to measure a candidate is as quick as to prove it needless
BLOCKS_IN_A_BATCH = 4 * CORES  # enough that the cores seldom wait for each other
DUPLICATE_SAMPLE = 500  # rows looked at to see whether many are the same


class Index:
    """Finds up to k neighbors of any query among the rows of X."""

    def __init__(self, X: np.ndarray, metric: str, k: int) -> None:
        self.metric, self.k = metric, k
        self.kept, codes = np.arange(len(X)), duplicate_codes(X)
        self.has_duplicates = codes is not None
        if self.has_duplicates:  # of identical rows, only the first k can ever be neighbors
            self.kept = np.flatnonzero(pd.Series(codes).groupby(codes).cumcount() < k)
            X = X[self.kept]
        self.rows = (CosineRows if metric == "cosine" else Rows)(X, METRICS[metric])
        self.strategy = build_tree(self.rows, k) or brute_force(self.rows, k)

    def batches(self, queries: int, width: int) -> Iterable[slice]:
        """Slices of the queries to search at once, if the caller needs width numbers for each."""
        in_memory = CORES * BUDGET // max(width, self.rows.X.shape[1], 4 * self.k) + 1
        count = math.ceil(queries / min(BLOCKS_IN_A_BATCH * self.strategy.block, in_memory))
        return progress(equal_slices(queries, count), count, "Finding neighbors")

    def search(self, Q: np.ndarray, k: int, vote: Vote | None = None) -> Neighbors:
        """The k nearest rows to each query, nearest first. See doubt.py for what a vote gets."""
        if not self.has_duplicates or (codes := duplicate_codes(Q)) is None:
            return self.search_each(Q, k, vote)
        distances, rows = self.search_each(Q[np.unique(codes, return_index=True)[1]], k, vote)
        return distances[codes], rows[codes]

    def search_each(self, Q: np.ndarray, k: int, vote: Vote | None) -> Neighbors:
        is_costly = Q.shape[1] >= COSTLY_FEATURES and Q.size * k > CACHE
        strategy, search = self.strategy, partial(self.measure, k=k)
        if vote and is_costly and isinstance(strategy, BruteForce):
            labels = None if vote.labels is None else vote.labels[self.kept]
            search = partial(strategy.search, k=k, vote=Vote(vote.ks, labels))
        found = map_blocks(lambda block: search(Q[block]), len(Q), strategy.block, strategy.alone)
        return concatenate([(distances, self.kept[rows]) for distances, rows in found])

    def measure(self, Q: np.ndarray, k: int) -> Neighbors:
        X = self.rows.X
        if len(Q) * X.size <= SMALL_SEARCH or 2 * k > len(X):
            return self.rows.rank(Q, np.tile(np.arange(len(X)), (len(Q), 1)), k)
        return self.strategy.search(Q, k)


def duplicate_codes(X: np.ndarray) -> np.ndarray | None:
    """A number for each row, shared by identical rows. None if they are too few to repay it."""

    def as_bytes(rows: np.ndarray) -> pd.Series:
        return pd.Series(rows.view(f"V{rows[0].nbytes}").ravel().tolist(), dtype=object)

    step = len(X) // DUPLICATE_SAMPLE + 7  # even a small table is sampled, not copied whole
    if len(X) < DUPLICATE_SAMPLE or as_bytes(X[::step].copy()).duplicated().sum() < 5:
        return None
    return as_bytes(X).factorize()[0]
