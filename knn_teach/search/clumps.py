"""Brute force for rows that lie in clumps, far apart for their size.

Salary bands, or 999999 for "missing", make such clumps. Seen from one center, float32 cannot tell
the rows of a far clump apart. So queries that lie together are searched together, among only the
rows near them and from a center of their own.
"""

import numpy as np

from .brute_force import FEW_ROWS, BruteForce
from .exact import Neighbors, Rows, concatenate, norms
from .parallel import BUDGET, equal_slices

MOST_LONERS = 128  # queries; with so many in no group, the rest are unlikely to form any
REACH = 10  # a clump's radius, in distances between near rows
SMALLEST_GROUP = 3  # fewer queries do not repay measuring every row against their center


class Clumps:
    def __init__(self, whole: BruteForce, spacing: float, k: int) -> None:
        self.whole, self.rows, self.reach = whole, whole.rows, REACH * spacing
        self.block = max(whole.block, min(2048, BUDGET // (8 * k)))  # so that groups are large
        self.alone = self.block

    def search(self, Q: np.ndarray, k: int) -> Neighbors:
        points, waiting = self.rows.to_points(Q), np.arange(len(Q))
        distances, rows = np.empty((len(Q), k)), np.empty((len(Q), k), dtype=int)
        loners: list[int] = []
        while len(waiting) and len(loners) < MOST_LONERS:
            center = points[waiting[0]]
            gaps = norms(points[waiting] - center, 2)
            group, waiting = waiting[gaps <= self.reach], waiting[gaps > self.reach]
            if len(group) < SMALLEST_GROUP:
                loners += group.tolist()
                continue
            near = self.rows_near(center, gaps[gaps <= self.reach].max(), k)
            local = BruteForce(type(self.rows)(self.rows.X[near], 2), k)
            distances[group], found = in_blocks(local, Q[group], k)
            rows[group] = near[found]
        if rest := [*loners, *waiting]:
            distances[rest], rows[rest] = in_blocks(self.whole, Q[rest], k)
        return distances, rows

    def rows_near(self, center: np.ndarray, radius: float, k: int) -> np.ndarray:
        """The rows that could be among the k nearest of any query within radius of the center."""
        from scipy.spatial.distance import cdist  # slow to import, and often not needed

        [gaps] = cdist(center[None], self.rows.points)
        farthest = np.partition(gaps, k - 1)[k - 1] + 2 * radius  # by the triangle inequality
        return np.flatnonzero(gaps <= farthest * 1.000001 + self.rows.margin**0.5 + 1e-150)


def in_blocks(strategy: BruteForce, Q: np.ndarray, k: int) -> Neighbors:
    blocks = equal_slices(len(Q), len(Q) // strategy.block + 1)
    return concatenate([strategy.search(Q[block], k) for block in blocks])


def brute_force(rows: Rows, k: int) -> BruteForce | Clumps:
    """Clumps, if for some rows the estimates' slack is larger than the distance to a near row."""
    whole = BruteForce(rows, k)
    if rows.power != 2 or len(rows.X) < FEW_ROWS:
        return whole
    sample, gaps = rows.sample_gaps()
    spacing = gaps[gaps > 0][:3].max(initial=0)
    is_blurred = whole.estimator.slack_at(sample) > spacing**2
    return Clumps(whole, spacing, k) if is_blurred.sum() > 1 else whole
