"""Quick estimates of the distance from each of many queries to each of many rows.

Every estimator makes one promise. If row A is truly no farther from a query than row B, then
estimate(A) <= radius(estimate(B)).
"""

import numpy as np

from .exact import Rows
from .parallel import BUDGET, map_blocks

FLOAT32_STEP = 2.0**-23  # the gap between 1 and the next float32
UNDERFLOW = 1e-30  # far more than float32 can lose on numbers that are too small for it
SHORT_WORK = 2**21  # differences; they take too little time to repay a second thread
# Squares beyond these could overflow. Such a row is taken to be at FAR_ROW, which is less than the
# truth, and a query that is too far out, or whose radius is, gets every row.
FAR_QUERY, FAR_RADIUS, FAR_ROW, EVERY_ROW = 1e28, 1e30, 1e31, 1e37


class ProductEstimator:
    """Squared Euclidean distances from one float32 matrix product: |x|² - 2x·q + |q|²."""

    differences_a_second = 2**36
    is_exact = False

    def __init__(self, rows: Rows) -> None:
        # Each addition in a product can be off by half a step of (|x| + |q|)², which is at most
        # 8|q|² + 2|x - q|². Comparing two estimates doubles that, and we double it again. So the
        # error is a little over 4 roundings of the distance, and the slack over 16 of |q|².
        X = rows.points
        self.alone = max(400, 16 * SHORT_WORK // X.size)  # the product has threads of its own
        self.rounding = (X.shape[1] + 8) * FLOAT32_STEP
        # The slack grows with |q|, so it pays to move the median row to the origin.
        sample = X[:: max(1, len(X) // 16)]
        self.center = np.sort(sample, axis=0)[len(sample) // 2]
        # A typical row sets the unit, so that one huge cell does not make all the others vanish.
        sizes = np.sort(np.abs(sample - self.center).max(axis=1))
        typical = max(sizes[len(sizes) // 2] or sizes[-1] or 1, 1e-140)
        self.unit = 1 if 1e-4 < typical < 1e4 else typical
        self.least_slack = UNDERFLOW + min(rows.margin / self.unit**2, EVERY_ROW)
        self.table = self.extended(X)
        is_far = self.table[:, -2] > 10 * FAR_ROW
        self.table[is_far, :-2], self.table[is_far, -2] = 0, FAR_ROW

    def extended(self, X: np.ndarray) -> np.ndarray:
        """Each row x, centered, as [x, |x|², 1]."""
        out = np.empty((len(X), X.shape[1] + 2), dtype=np.float32)

        @np.errstate(over="ignore")
        def fill(block: slice) -> None:
            x = out[block, :-2]
            if self.unit == 1:  # this saves a pass over the rows
                np.subtract(X[block], self.center, out=x, casting="same_kind")
            else:
                x[:] = (X[block] - self.center) / self.unit
            out[block, -2], out[block, -1] = np.einsum("ij,ij->i", x, x), 1

        map_blocks(fill, len(X), 2 * BUDGET // X.shape[1] + 1)
        return out

    def slack_at(self, points: np.ndarray) -> np.ndarray:
        return 17 * self.rounding * np.square(points - self.center).sum(axis=1)

    def prepare(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each query q as [-2q, 1, |q|²], and its slack."""
        queries = self.extended(points)
        queries[is_far := queries[:, -2] > FAR_QUERY] = 0
        slack = 17 * self.rounding * queries[:, -2] + self.least_slack
        queries[:, :-2] *= -2
        queries[:, [-2, -1]] = queries[:, [-1, -2]]
        return queries, np.where(is_far, EVERY_ROW, slack)

    def between(self, rows: np.ndarray, queries: np.ndarray) -> np.ndarray:
        return rows @ queries.T

    def radius(self, estimates: np.ndarray, slack: np.ndarray) -> np.ndarray:
        radii = estimates * (1 + 5 * self.rounding) + slack
        return np.where(radii > FAR_RADIUS, EVERY_ROW, radii)


class CdistEstimator:
    """Manhattan or Chebyshev distances from SciPy, which adds in another order than NumPy."""

    differences_a_second = 2**30
    step = 1  # the distance that an estimate of 1 stands for

    def __init__(self, rows: Rows) -> None:
        self.table, self.metric = rows.points, "cityblock" if rows.power == 1 else "chebyshev"
        self.is_exact = rows.power == np.inf  # a maximum is
        self.alone = SHORT_WORK // rows.X.size

    def prepare(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return points, np.zeros(len(points))

    def between(self, rows: np.ndarray, queries: np.ndarray) -> np.ndarray:
        from scipy.spatial.distance import cdist  # slow to import, and often not needed

        return cdist(rows, queries, self.metric)

    def radius(self, estimates: np.ndarray, slack: np.ndarray) -> np.ndarray:
        return estimates if self.is_exact else estimates * (1 + self.table.shape[1] * 2.0**-50)
