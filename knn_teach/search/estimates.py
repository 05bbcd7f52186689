"""Quick estimates of the distance from each of many queries to each of many rows.

Both estimators make one promise. If row A is truly no farther from a query than row B, then
estimate(A) <= estimate(B) * (1 + error) + slack.
"""

import numpy as np

from .parallel import BUDGET, map_blocks

FLOAT32_STEP = 2.0**-23  # the gap between 1 and the next float32
SAFE_SQUARES = 1e-10, 1e30  # squared lengths well inside the range of float32
FARTHEST_QUERY = 1e32  # a larger squared length could overflow float32 in the product
UNDERFLOW = 1e-30  # far more than float32 can lose on numbers that are too small for it


class ProductEstimator:
    """Squared Euclidean distances from one float32 matrix product: |x|² - 2x·q + |q|²."""

    differences_a_second = 2**36

    def __init__(self, X: np.ndarray) -> None:
        # Each addition in a product can be off by half a step of (|x| + |q|)², which is at most
        # 8|q|² + 2|x - q|². Comparing two estimates doubles that, and we double it again. So the
        # error is a little over 4 roundings of the distance, and the slack over 16 of |q|².
        self.rounding = (X.shape[1] + 8) * FLOAT32_STEP
        self.error = 5 * self.rounding
        # The slack grows with |q|, so it pays to move the median row to the origin.
        sample = X[:: max(1, len(X) // 32)]
        self.center, self.unit = np.sort(sample, axis=0)[len(sample) // 2], 1.0
        self.rows = self.extended(X)
        if not SAFE_SQUARES[0] < self.rows[:, -2].max() < SAFE_SQUARES[1]:
            self.unit = max(np.ptp(X, axis=0).max(), 1e-140)  # no quotient may overflow
            self.rows = self.extended(X)

    def extended(self, X: np.ndarray) -> np.ndarray:
        """Each row x, centered, as [x, |x|², 1]."""
        out = np.ones((len(X), X.shape[1] + 2), dtype=np.float32)

        @np.errstate(over="ignore")
        def fill(block: slice) -> None:
            x = out[block, :-2]
            x[:] = (X[block] - self.center) / self.unit
            out[block, -2] = np.einsum("ij,ij->i", x, x)

        map_blocks(fill, len(X), 2 * BUDGET // X.shape[1] + 1)
        return out

    def prepare(self, Q: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each query q as [-2q, 1, |q|²], and its slack."""
        queries = self.extended(Q)
        queries[queries[:, -2] > FARTHEST_QUERY] = 0  # every row will tie, and be a candidate
        slack = 17 * self.rounding * queries[:, -2] + UNDERFLOW
        queries[:, :-2] *= -2
        queries[:, [-2, -1]] = queries[:, [-1, -2]]
        return queries, slack

    def between(self, rows: np.ndarray, queries: np.ndarray) -> np.ndarray:
        return rows @ queries.T


class CdistEstimator:
    """Manhattan or Chebyshev distances from SciPy, which adds in another order than NumPy."""

    differences_a_second = 2**30

    def __init__(self, X: np.ndarray, power: float) -> None:
        self.rows, self.metric = X, "cityblock" if power == 1 else "chebyshev"
        self.error = X.shape[1] * 2.0**-50 if power == 1 else 0  # a maximum is exact

    def prepare(self, Q: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return Q, np.zeros(len(Q))

    def between(self, rows: np.ndarray, queries: np.ndarray) -> np.ndarray:
        from scipy.spatial.distance import cdist  # slow to import, and often not needed

        return cdist(rows, queries, self.metric)
