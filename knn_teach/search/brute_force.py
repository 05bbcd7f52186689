"""Candidates from an estimate of the distance to every row.

Sorting all those estimates would be slow, so the rows are taken in small groups. If k groups each
hold a row within some radius of a query, no row beyond that radius is among its k nearest, and
most groups need no second look.
"""

from itertools import pairwise
from typing import Any

import numpy as np

from .doubt import Vote, in_doubt, settle
from .estimates import CdistEstimator, ProductEstimator
from .exact import Neighbors, Rows, concatenate, nearest_first, sorted_together
from .grid import MOST_FEATURES, GridEstimator
from .parallel import BUDGET, CACHE

EFFICIENT_BLOCK = 384  # queries; a matrix product with fewer is held up by reading the rows
FEW_ROWS = 500  # so few are quick to measure, even if all are candidates
TILE = 8 * CACHE  # estimates at once
LARGEST_GROUP = 32  # rows; a larger group takes longer to open than it saves

Lists = tuple[np.ndarray, np.ndarray]  # rows padded with len(X), and estimates padded with infinity


class BruteForce:
    def __init__(self, rows: Rows, k: int) -> None:
        self.rows, X = rows, rows.points
        self.estimator: Any = choose_estimator(rows)
        # The most queries at once: few enough to fit in memory, and to finish in a second.
        efficient = max(EFFICIENT_BLOCK, X.shape[1], TILE // len(X))
        in_time = self.estimator.differences_a_second // X.size
        self.block = min(efficient, in_time, BUDGET // (4 * k)) or 1
        self.alone = self.estimator.alone

    def search(self, Q: np.ndarray, k: int, vote: Vote | None = None) -> Neighbors:
        """For a vote, the distances are NaN, and the order is only as exact as the vote needs."""
        queries, slack = self.estimator.prepare(self.rows.to_points(Q))
        if not (found := self.find_candidates(queries, slack, k)):
            return concatenate([self.search(half, k, vote) for half in np.array_split(Q, 2)])
        candidates, estimates = found
        if self.estimator.is_exact and not slack.any():
            steps, rows = nearest_first(estimates, candidates, k)
            return steps * np.float64(self.estimator.step), rows
        if not vote:
            return self.rows.rank(Q, candidates, k)
        estimates, candidates = sorted_together(estimates, candidates)
        radii = self.estimator.radius(estimates, slack[:, None])
        settle(self.rows, Q, candidates, in_doubt(vote.cutoffs(candidates), estimates, radii))
        return np.full((len(Q), k), np.nan), candidates[:, :k]

    def find_candidates(self, queries: np.ndarray, slack: np.ndarray, k: int) -> Lists | None:
        """For each query, the rows that could be among its k nearest, and their estimates.

        Returns None if ties make the lists too long to hold for so many queries.
        """
        estimator, budget = self.estimator, BUDGET if len(queries) > 1 else np.inf
        group_size, tiles = self.plan_tiles(len(queries), k)
        smallest = np.full((len(queries), k), np.inf, queries.dtype)  # of the groups' minima
        query_type = np.min_scalar_type(len(queries))  # small whole numbers sort much faster
        is_exact, found = estimator.is_exact & (slack == 0), []
        for start, stop in tiles:
            groups = in_groups(estimator.between(estimator.table[start:stop], queries), group_size)
            minima = groups.min(axis=0)
            # Where estimates are exact, a row that only ties with k earlier rows has already lost.
            to_beat = np.where(is_exact, np.nextafter(smallest[:, -1], -1), np.inf)
            smallest = keep_smallest(smallest, minima.T)
            radii = estimator.radius(smallest[:, -1], slack)
            row, query, estimate = rows_within(groups, minima, np.minimum(radii, to_beat))
            found.append((start + row, query.astype(query_type), estimate))
            if sum(len(part[0]) for part in found) > 2 * budget:
                return None
        row, query, estimate = map(np.concatenate, zip(*found))
        del found
        inside = estimate <= radii[query]  # the radii have shrunk since the first tiles
        lengths = np.bincount(query[inside])
        if len(lengths) * lengths.max() > budget:
            return None
        by_query = np.flatnonzero(inside)[query[inside].argsort(kind="stable")]
        rows = padded(row[by_query], lengths, len(self.rows.X))
        return rows, padded(estimate[by_query], lengths, np.inf)

    def plan_tiles(self, queries: int, k: int) -> tuple[int, list[tuple[int, int]]]:
        """The rows in a group, and the start and stop of each tile of rows to estimate at once."""
        rows = len(self.rows.X)
        # This balances the work of selecting among the groups with that of opening k of them.
        group_size = min(LARGEST_GROUP, int((rows / k) ** 0.5 / 2) or 1)
        # A tile stays near the cache, but has enough groups that the first radii are small.
        tile = group_size * max(6 * k, TILE // queries // group_size, 64)
        # With exact estimates, short first tiles soon rule out the later rows that tie.
        starts, size = [0], group_size * k if self.estimator.is_exact else tile
        while starts[-1] < rows:
            starts.append(starts[-1] + min(size, tile))
            size *= 3
        return group_size, list(pairwise(starts))


def choose_estimator(rows: Rows) -> Any:
    if rows.power == 2:
        return ProductEstimator(rows)
    suits_a_grid = len(rows.X) >= FEW_ROWS and rows.X.shape[1] <= MOST_FEATURES
    if suits_a_grid and (grid := GridEstimator(rows)).is_fine_for(rows):
        return grid
    return CdistEstimator(rows)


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


def padded(values: np.ndarray, lengths: np.ndarray, padding: float) -> np.ndarray:
    """Lists of these lengths, which lie end to end, as the rows of a table."""
    table = np.full((len(lengths), lengths.max()), padding, dtype=values.dtype)
    table[np.arange(lengths.max()) < lengths[:, None]] = values
    return table
