"""Candidates from an estimate of the distance to every row.

Sorting all those estimates would be slow, so the rows are taken in small groups. If k groups each
hold a row within some radius of a query, no row beyond that radius is among its k nearest, and
most groups need no second look.
"""

from collections.abc import Iterator

import numpy as np

from .estimates import Estimator, ProductEstimator, TooCoarse
from .exact import Candidates, Neighbors, Rows, nearest_first, sorted_together
from .parallel import BUDGET, CACHE

TILE = 3 * CACHE  # estimates at once
LARGEST_GROUP = 32  # rows; a larger group takes longer to open than it saves


def by_brute_force(
    rows: Rows, Q: np.ndarray, which: np.ndarray, k: int, shared: bool
) -> Iterator[Candidates]:
    """For the queries at these positions. If shared, the cores share the rows."""
    waiting: list[tuple[np.ndarray, type]] = [(which, np.float32)]
    while waiting:
        which, dtype = waiting.pop()
        try:
            yield Candidates(which, *shortlist(rows, Q[which], k, shared, dtype))
        except TooCoarse:
            waiting.append((which, np.float64))
        except TooManyTies:
            waiting += [(half, dtype) for half in np.array_split(which, 2)]


def shortlist(rows: Rows, Q: np.ndarray, k: int, shared: bool, dtype: type) -> list[np.ndarray]:
    """Each query's candidates, and the bounds on their distances."""
    points = rows.to_points(Q)
    quick = ProductEstimator(rows, points, dtype) if rows.power == 2 else Estimator(rows, points)
    estimates, nearest = rows_within_radius(quick, rows.points, k, shared)
    if not quick.rounding:  # exact estimates settle the ties too
        estimates, nearest = nearest_first(estimates, nearest, k)
    else:  # the k-th estimate gives a smaller radius than the k-th group did
        estimates, nearest = sorted_together(estimates, nearest)
        nearest[estimates > quick.radius(estimates[:, k - 1])[:, None]] = len(rows.X)
        width = (nearest < len(rows.X)).any(axis=0).sum()
        estimates, nearest = estimates[:, :width], nearest[:, :width]
    return [nearest, *rows.to_distances(*quick.bounds(estimates))]


class TooManyTies(Exception):
    """The lists of candidates are too long to hold for so many queries."""


def rows_within_radius(estimator: Estimator, points: np.ndarray, k: int, shared: bool) -> Neighbors:
    """The estimates of each query's candidates, padded with infinity, and the candidates."""
    queries, is_exact = len(estimator.queries), not estimator.rounding
    budget = BUDGET if queries > 1 else np.inf
    smallest, found = np.full((queries, k), np.inf, estimator.dtype), []  # of the groups' minima
    for start, stop, size in tiles(len(points), queries, k, is_exact):
        groups = estimator.to(points[start:stop], shared).reshape(size, -1, queries)
        minima = groups.min(axis=0)
        # Where estimates are exact, a row that only ties with k earlier rows has already lost.
        to_beat = np.nextafter(smallest[:, -1], -1) if is_exact else np.inf
        smallest = np.hstack([smallest, minima.T])
        smallest.partition(k - 1)
        smallest = smallest[:, :k]
        radii = estimator.radius(smallest[:, -1])
        row, query, estimate = open_groups(groups, minima, np.minimum(radii, to_beat))
        found.append((start + row, query.astype(np.uint16), estimate))  # that sorts much faster
        if sum(len(part[0]) for part in found) > 2 * budget:
            raise TooManyTies
    row, query, estimate = map(np.concatenate, zip(*found))
    del found
    inside = estimate <= radii[query]  # the radii have shrunk since the first tiles
    lengths = np.bincount(query[inside])
    if queries * lengths.max() > budget:
        raise TooManyTies
    inside = np.flatnonzero(inside)[query[inside].argsort(kind="stable")]
    return padded(estimate[inside], lengths, np.inf), padded(row[inside], lengths, len(points))


def tiles(rows: int, queries: int, k: int, is_exact: bool) -> Iterator[tuple[int, int, int]]:
    """The start and stop of each tile of rows to estimate at once, and the size of its groups."""
    # This balances the work of selecting among the groups with that of opening k of them.
    size = min(LARGEST_GROUP, int((rows / k) ** 0.5 / 2) or 1)
    # A tile stays near the cache, but has enough groups that the first radii are small.
    longest = size * max(6 * k, TILE // queries // size, 64)
    # With exact estimates, short first tiles soon rule out the later rows that tie.
    start, length, end = 0, size * k if is_exact else longest, rows - rows % size
    while start < end:
        yield start, (stop := min(start + length, end)), size
        start, length = stop, min(4 * length, longest)
    if end < rows:
        yield end, rows, rows - end


def open_groups(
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
