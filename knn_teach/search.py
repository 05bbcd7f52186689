"""Exact nearest neighbors, fast.

Every search has two steps. A quick, rough method draws up a shortlist that is sure to hold the k
nearest rows. Then the shortlist is ranked with the arithmetic of `classify`, so that rounding in
the first step never reaches the answer. Lesson 10 introduces the rough methods: a kd-tree for few
features, and a scan of all rows for many.
"""

from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd

from .blocks import BUDGET, CACHE
from .scan import RoughDistances, RoughSquares, shortlists

POWERS = {"euclidean": 2, "manhattan": 1, "chebyshev": np.inf, "cosine": 2}

Neighbors = tuple[np.ndarray, np.ndarray]  # distances and row numbers, each (queries, k)


def lengths(differences: np.ndarray, power: float) -> np.ndarray:
    """The length of each vector along the last axis. Overwrites its input, to save time."""
    parts = (np.square if power == 2 else np.abs)(differences, out=differences)
    combine = np.maximum if power == np.inf else np.add
    if parts.shape[-1] < 8:  # NumPy adds so few from left to right too, but far more slowly
        total = parts[..., 0].copy()
        for feature in range(1, parts.shape[-1]):
            combine(total, parts[..., feature], out=total)
    else:
        total = combine.reduce(parts, axis=-1)
    return np.sqrt(total, out=total) if power == 2 else total


def first_in_order(distances: np.ndarray, k: int) -> np.ndarray:
    """Where each row's k smallest are in the flattened array. Of equals, the earlier is first."""
    starts = np.arange(0, distances.size, distances.shape[1])[:, None]
    if k < 32:
        return starts + np.argsort(distances, kind="stable")[:, :k]
    # On long rows the unstable sort is several times quicker, and it is right unless values tie.
    order = np.argsort(distances)[:, : k + 1]
    tied = (np.diff(distances.take(starts + order)) == 0).any(axis=1)
    order[tied] = np.argsort(distances[tied], kind="stable")[:, : k + 1]
    return starts + order[:, :k]


def directions(X: np.ndarray) -> np.ndarray:
    """Each row at length 1. Cosine distance is half the squared distance between these.

    A row of zeros has no direction, so it gets one of its own, at right angles to all others.
    """
    largest = np.maximum(X.max(axis=1), -X.min(axis=1))
    X = np.column_stack([X, largest == 0])
    X /= np.where(largest == 0, 1, largest)[:, None]  # now (1, 2) and (3, 6) are the very same
    X /= np.sqrt(np.einsum("ij,ij->i", X, X))[:, None]
    return X


def first_copies(X: np.ndarray, k: int) -> np.ndarray:
    """The rows worth searching: of identical rows, only the first k can ever be neighbors."""

    def as_bytes(rows: np.ndarray) -> pd.Series:
        return pd.Series(rows.view(f"V{rows[0].nbytes}").ravel().tolist(), dtype=object)

    if len(X) < 500 or as_bytes(X[:: len(X) // 500 + 7].copy()).duplicated().sum() < 5:
        return np.arange(len(X))  # a sample shows too few copies to pay for finding them all
    codes = as_bytes(X).factorize()[0]
    return np.flatnonzero(pd.Series(codes).groupby(codes).cumcount() < k)


class Index:
    """The training rows, arranged for finding up to k neighbors of any query."""

    def __init__(self, X: np.ndarray, metric: str, k: int) -> None:
        self.metric, self.k, self.power = metric, k, POWERS[metric]
        self.kept = first_copies(X, k)
        X = X if len(self.kept) == len(X) else X[self.kept]
        self.X = directions(X) if metric == "cosine" else X
        self.tree = self.plant()
        # How many queries to take at once: few enough to fit in memory and finish in a second.
        if self.tree:
            self.block = min(8192, BUDGET // (8 * k)) or 1
        else:
            self.rough = RoughSquares(self.X) if self.power == 2 else RoughDistances(self.X, metric)
            in_time = (2**36 if self.power == 2 else 2**30) // self.X.size
            efficient = max(384, self.X.shape[1], 4 * CACHE // len(self.X))
            self.block = min(efficient, in_time, BUDGET // (4 * k)) or 1

    def plant(self) -> Any:
        """A kd-tree, or None if a scan is quicker. The answers are the same either way."""
        rows, features = self.X.shape
        if features > 15 or rows < 8 * self.k or (features > 4 and rows < 500):
            return None
        from scipy.spatial import cKDTree  # slow to import, and often not needed

        tree = cKDTree(self.X, leafsize=24, balanced_tree=False, compact_nodes=features > 4)
        if features <= 4:
            return tree
        # In between, it depends on the shape of the data, so time a few queries.
        sample, start = self.X[:: rows // 16], perf_counter()
        tree.query(sample, 2 * self.k, p=self.power)
        scan = 5e-6 + rows * (1e-9 if self.power == 2 else 5e-10 * features)  # seconds a query
        return tree if perf_counter() - start < scan * len(sample) else None

    def search(self, Q: np.ndarray, k: int) -> Neighbors:
        """The k nearest rows to each of a block of queries, nearest first."""
        if self.metric == "cosine":
            Q = directions(Q)
        if len(Q) * self.X.size <= CACHE // 16 or 2 * k > len(self.X):  # no shortlist would help
            distances, rows = self.rank(Q, np.tile(np.arange(len(self.X)), (len(Q), 1)), k)
        else:
            distances, rows = self.climb(Q, k, k + 1) if self.tree else self.scan(Q, k)
        return distances**2 / 2 if self.metric == "cosine" else distances, self.kept[rows]

    def rank(self, Q: np.ndarray, shortlist: np.ndarray, k: int) -> Neighbors:
        """The k nearest of each query's shortlist, which is in row order, padded with len(X)."""
        distances = np.empty(shortlist.shape)
        # Measure a patch of the shortlists at a time, so that the differences stay in the cache.
        width = max(1, 2 * CACHE // Q.shape[1])
        height = max(1, width // shortlist.shape[1])
        for top in range(0, len(Q), height):
            for left in range(0, shortlist.shape[1], width):
                part = slice(top, top + height), slice(left, left + width)
                differences = self.X.take(shortlist[part], axis=0, mode="clip")
                differences -= Q[part[0], None]
                distances[part] = lengths(differences, self.power)
        distances[shortlist == len(self.X)] = np.inf
        nearest = first_in_order(distances, k)
        return distances.take(nearest), shortlist.take(nearest)

    def climb(self, Q: np.ndarray, k: int, width: int, within: float = np.inf) -> Neighbors:
        """Shortlist with the tree. It settles ties its own way, so ask until we are past them."""
        if len(Q) > 1 and len(Q) * width > BUDGET:
            return joined([self.climb(half, k, width, within) for half in np.array_split(Q, 2)])
        rough, shortlist = self.tree.query(Q, width, p=self.power, distance_upper_bound=within)
        limits = rough[:, k - 1] * (1 + 1e-12) + 1e-150
        shortlist = shortlist[:, : np.count_nonzero((rough <= limits[:, None]).any(axis=0))]
        distances, rows = self.rank(Q, np.sort(shortlist, axis=1), k)
        if len(tied := np.flatnonzero(rough[:, -1] <= limits)):
            # A limit makes a wide question cheap, so ask about similar limits together.
            for some in np.array_split(tied[limits[tied].argsort()], min(8, len(tied) // 200 + 1)):
                distances[some], rows[some] = self.climb(
                    Q[some], k, 2 * width + 50, limits[some[-1]]
                )
        return distances, rows

    def scan(self, Q: np.ndarray, k: int) -> Neighbors:
        """Shortlist by a rough distance to every row, for fewer queries at once if need be."""
        shortlist = shortlists(self.rough, Q, k)
        if shortlist is None:
            return joined([self.scan(half, k) for half in np.array_split(Q, 2)])
        return self.rank(Q, shortlist, k)


def joined(parts: list[Neighbors]) -> Neighbors:
    distances, rows = zip(*parts)
    return np.concatenate(distances), np.concatenate(rows)
