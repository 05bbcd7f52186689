"""Candidates from an estimate of the distance to every row.

Sorting all those estimates would be slow, so the rows are taken in small groups. If k groups each
hold a row within some radius of a query, no row beyond that radius is among its k nearest, and
most groups need no second look.
"""

from itertools import pairwise
from typing import Any

import numpy as np

from .estimates import CdistEstimator, ProductEstimator
from .exact import Neighbors, Rows, concatenate
from .parallel import BUDGET, CACHE

EFFICIENT_BLOCK = 384  # queries; a matrix product with fewer is held up by reading the rows
LARGEST_GROUP = 32  # rows; a larger group takes longer to open than it saves


class BruteForce:
    def __init__(self, rows: Rows, k: int) -> None:
        self.rows, X = rows, rows.points
        self.estimator: Any = (ProductEstimator if rows.power == 2 else CdistEstimator)(rows)
        # The most queries at once: few enough to fit in memory, and to finish in a second.
        efficient = max(EFFICIENT_BLOCK, X.shape[1], 4 * CACHE // len(X))
        in_time = self.estimator.differences_a_second // X.size
        self.block = min(efficient, in_time, BUDGET // (4 * k)) or 1

    def search(self, Q: np.ndarray, k: int) -> Neighbors:
        candidates = self.find_candidates(Q, k)
        if candidates is None:
            return concatenate([self.search(half, k) for half in np.array_split(Q, 2)])
        return self.rows.rank(Q, candidates, k)

    def find_candidates(self, Q: np.ndarray, k: int) -> np.ndarray | None:
        """For each query, the rows that could be among its k nearest, in order, padded with len(X).

        Returns None if ties make the lists too long to hold for so many queries.
        """
        estimator, budget = self.estimator, BUDGET if len(Q) > 1 else np.inf
        queries, slack = estimator.prepare(self.rows.to_points(Q))
        group_size, tiles = self.plan_tiles(len(Q), k)
        smallest = np.full((len(Q), k), np.inf, dtype=queries.dtype)  # of the groups' minima
        found = []
        for start, stop in tiles:
            groups = in_groups(estimator.between(estimator.table[start:stop], queries), group_size)
            minima = groups.min(axis=0)
            # Where estimates are exact, a row that only ties with k earlier rows has already lost.
            to_beat = np.nextafter(smallest[:, -1], -1) if estimator.is_exact else np.inf
            smallest = keep_smallest(smallest, minima.T)
            radii = estimator.radius(smallest[:, -1], slack)
            row, query, estimate = rows_within(groups, minima, np.minimum(radii, to_beat))
            found.append((start + row, query, estimate))
            if sum(len(part[0]) for part in found) > 2 * budget:
                return None
        row, query, estimate = map(np.concatenate, zip(*found))
        inside = estimate <= radii[query]  # the radii have shrunk since the first tiles
        return as_padded_lists(query[inside], row[inside], len(self.rows.X), budget)

    def plan_tiles(self, queries: int, k: int) -> tuple[int, list[tuple[int, int]]]:
        """The rows in a group, and the start and stop of each tile of rows to estimate at once."""
        rows = len(self.rows.X)
        # This balances the work of selecting among the groups with that of opening k of them.
        group_size = min(LARGEST_GROUP, int((rows / k) ** 0.5 / 2) or 1)
        # A tile stays near the cache, but has enough groups that the first radii are small.
        tile = group_size * max(6 * k, 8 * CACHE // queries // group_size, 64)
        # With exact estimates, a short first tile soon rules out the later rows that tie.
        first = group_size * k if self.estimator.is_exact else tile
        return group_size, list(pairwise([0, *range(first, rows, tile), rows]))


def in_groups(estimates: np.ndarray, size: int) -> np.ndarray:
    """A (rows, queries) table as (members, groups, queries), padded with infinity."""
    if spare := -len(estimates) % size:
        padding = np.full((spare, estimates.shape[1]), np.inf, dtype=estimates.dtype)
        estimates = np.vstack([estimates, padding])
    return estimates.reshape(size, -1, estimates.shape[1])


def keep_smallest(smallest: np.ndarray, more: np.ndarray) -> np.ndarray:
    """The k smallest of both, for each query, with the largest of them last."""
    k = smallest.shape[1]
    both = np.hstack([smallest, more])
    both.partition(k - 1)
    return both[:, :k]


def rows_within(
    groups: np.ndarray, minima: np.ndarray, radii: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The row, query and estimate of each pair within its radius. Only near groups are opened."""
    near = np.flatnonzero(minima <= radii)
    group, query = np.divmod(near, len(radii))
    members = groups.reshape(len(groups), -1).take(near, axis=1)
    inside = np.flatnonzero(members <= radii[query])
    member, pair = np.divmod(inside, len(near) or 1)
    return member * len(minima) + group[pair], query[pair], members.take(inside)


def as_padded_lists(
    query: np.ndarray, row: np.ndarray, rows: int, budget: float
) -> np.ndarray | None:
    """Pairs as a table with each query's rows in order, or None if that would be over budget."""
    lengths = np.bincount(query)
    if len(lengths) * lengths.max() > budget:
        return None
    lists = np.full((len(lengths), lengths.max()), rows)
    lists[np.arange(lengths.max()) < lengths[:, None]] = np.sort(query * rows + row) % rows
    return lists
