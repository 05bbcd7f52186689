"""Draw up shortlists from a rough distance to every row.

Both kinds of rough distance make one promise. If row A is truly no farther from a query than
row B, then rough(A) <= rough(B) * (1 + error) + slack.
"""

from itertools import pairwise

import numpy as np

from .blocks import BUDGET, CACHE, in_blocks


class RoughSquares:
    """Squared Euclidean distances from one float32 matrix product: |x|² - 2x·q + |q|²."""

    def __init__(self, X: np.ndarray) -> None:
        # Each addition in a product can be off by 2**-24 of (|x| + |q|)², which is at most
        # 8|q|² + 2|x - q|². Comparing two estimates doubles that, and we double it again.
        self.rounding = (X.shape[1] + 8) * 2.0**-23
        self.error = 5 * self.rounding
        # So rounding grows with |q|, and it pays to move the crowd of rows to the origin.
        sample = X[:: max(1, len(X) // 32)]
        self.center, self.unit = np.sort(sample, axis=0)[len(sample) // 2], 1.0
        self.rows = self.extended(X)
        if not 1e-10 < self.rows[:, -2].max() < 1e30:  # too near the limits of float32
            self.unit = max(np.ptp(X, axis=0).max(), 1e-140)
            self.rows = self.extended(X)

    def extended(self, X: np.ndarray) -> np.ndarray:
        """Each row x, centered, as [x, |x|², 1]."""
        out = np.ones((len(X), X.shape[1] + 2), dtype=np.float32)

        @np.errstate(over="ignore")
        def fill(part: slice) -> None:
            x = out[part, :-2]
            if self.unit == 1:
                np.subtract(X[part], self.center, out=x, casting="same_kind")
            else:
                x[:] = (X[part] - self.center) / self.unit
            out[part, -2] = np.einsum("ij,ij->i", x, x)

        in_blocks(fill, len(X), 2 * BUDGET // X.shape[1] + 1)
        return out

    def prepare(self, Q: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each query q as [-2q, 1, |q|²], and its slack."""
        queries = self.extended(Q)
        queries[queries[:, -2] > 1e32] = 0  # too far out for float32: every row will tie
        slack = 17 * self.rounding * queries[:, -2] + 1e-30
        queries[:, :-2] *= -2
        queries[:, [-2, -1]] = queries[:, [-1, -2]]
        return queries, slack

    def between(self, rows: np.ndarray, queries: np.ndarray) -> np.ndarray:
        return rows @ queries.T


class RoughDistances:
    """Manhattan or Chebyshev distances from SciPy, which adds in another order than NumPy."""

    def __init__(self, X: np.ndarray, metric: str) -> None:
        self.rows, self.metric = X, {"manhattan": "cityblock"}.get(metric, metric)
        self.error = X.shape[1] * 2.0**-50 if metric == "manhattan" else 0  # a maximum is exact

    def prepare(self, Q: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return Q, np.zeros(len(Q))

    def between(self, rows: np.ndarray, queries: np.ndarray) -> np.ndarray:
        from scipy.spatial.distance import cdist

        return cdist(rows, queries, self.metric)


def divide(numbers: np.ndarray, by: int) -> tuple[np.ndarray, np.ndarray]:
    quotients = numbers // by  # several times quicker than np.divmod
    return quotients, numbers - quotients * by


def shortlists(rough: RoughSquares | RoughDistances, Q: np.ndarray, k: int) -> np.ndarray | None:
    """For each query, the rows that could be among its k nearest, in order, padded with len(X).

    Sorting all the distances would be slow. But if k groups of rows each hold a row within some
    limit, no row beyond that limit is among the k nearest, and most groups need no second look.
    Returns None if ties make the lists too long to hold for so many queries.
    """
    queries, slack = rough.prepare(Q)
    total, count = len(rough.rows), len(Q)
    budget = 2 * BUDGET if count > 1 else np.inf
    size = min(32, int((total / k) ** 0.5 / 2) or 1)  # rows in a group
    tile = size * max(6 * k, 8 * CACHE // count // size, 64)  # rows scanned at once
    best = np.full((count, k), np.inf, dtype=queries.dtype)  # the k smallest group minima so far
    cells, values = [], []  # a cell is row * count + query
    starts = range(0, total, tile) if rough.error else [0, *range(size * k, total, tile)]
    for start, stop in pairwise([*starts, total]):
        table = rough.between(rough.rows[start:stop], queries)  # (rows, queries)
        if spare := -len(table) % size:
            table = np.vstack([table, np.full((spare, count), np.inf, dtype=table.dtype)])
        groups = table.reshape(size, -1)  # a column for each group and query
        minima = groups.min(axis=0).reshape(-1, count)
        # Where distances are exact, a row that only ties with k earlier rows has already lost.
        to_beat = np.inf if rough.error else np.nextafter(best[:, -1], -1)
        best = np.hstack([best, minima.T])
        best.partition(k - 1)
        best = best[:, :k]
        limits = best[:, -1] * (1 + rough.error) + slack
        bar = np.minimum(limits, to_beat)
        close = np.flatnonzero(minima <= bar)
        members = groups.take(close, axis=1)
        inside = np.flatnonzero(members <= bar[divide(close, count)[1]])
        member, group = divide(inside, len(close) or 1)
        cells.append(start * count + member * minima.size + close[group])
        values.append(members.take(inside))
        if (budget := budget - len(inside)) < 0:
            return None
    row, query = divide(np.concatenate(cells), count)
    keep = np.concatenate(values) <= limits[query]  # the limits have tightened on the way
    query, row = divide(np.sort(query[keep] * total + row[keep]), total)
    lengths = np.bincount(query)
    if count > 1 and count * lengths.max() > BUDGET:
        return None
    lists = np.full((count, lengths.max()), total)
    lists[np.arange(lengths.max()) < lengths[:, None]] = row
    return lists
