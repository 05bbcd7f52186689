"""Quick estimates of the distance from each of many rows to each of a block of queries."""

from typing import Any

import numpy as np

from .exact import Rows, norms
from .parallel import CACHE, map_blocks

LARGEST_SQUARE = 1e30  # float32 could overflow on anything much larger


class TooCoarse(Exception):
    """float32 cannot tell these rows apart, or cannot hold them."""


class Estimator:
    """Manhattan or Chebyshev distances, from SciPy if it is there.

    Every estimate is within slack + rounding * itself of what Rows.measure would give.
    """

    exponent = 1  # an estimate is the distance to this power

    def __init__(self, rows: Rows, queries: np.ndarray) -> None:
        self.queries, self.power, self.dtype = queries, rows.power, np.dtype(float)
        # SciPy adds in another order than NumPy, but a maximum is exact.
        self.rounding = queries.shape[1] * 2.0**-51 if rows.power == 1 else 0
        self.slack = np.zeros(len(queries))

    def to(self, rows: np.ndarray, shared: bool) -> np.ndarray:
        """The (rows, queries) estimates. If shared, the cores share the rows."""
        out = np.empty((len(rows), len(self.queries)), self.dtype)
        height = 2 * CACHE // rows.shape[1] + 1
        map_blocks(lambda some: self.fill(rows[some], out[some]), len(rows), height, shared)
        return out

    def fill(self, rows: np.ndarray, out: np.ndarray) -> None:
        try:
            from scipy.spatial.distance import cdist  # slow to import, and often not needed
        except ImportError:
            for column, query in enumerate(self.queries):
                out[:, column] = norms(rows - query, self.power)
        else:
            cdist(rows, self.queries, "cityblock" if self.power == 1 else "chebyshev", out=out)

    def radius(self, estimates: np.ndarray) -> np.ndarray:
        """For each query, the largest estimate of a row that could be as near as this estimate."""
        radii = (estimates * (1 + self.rounding) + 2 * self.slack) / (1 - self.rounding)
        return radii.astype(self.dtype)

    def bounds(self, estimates: np.ndarray) -> list[np.ndarray]:
        """The least and the most that each distance could be, given (queries, rows) estimates."""
        estimates, slack = estimates.astype(float), self.slack[:, None]
        low, high = estimates * (1 - self.rounding) - slack, estimates * (1 + self.rounding) + slack
        return [each.clip(0) ** (1 / self.exponent) for each in (low, high)]


class ProductEstimator(Estimator):
    """Squared Euclidean distances from one matrix product: |x|² - 2x·q + |q|²."""

    exponent = 2

    def __init__(self, rows: Rows, queries: np.ndarray, dtype: Any) -> None:
        # Rounding grows with the size of the numbers, so a far middle becomes the origin.
        middle = np.sort(rows.sample, axis=0)[len(rows.sample) // 2]
        gaps = np.square(np.diff(rows.sample, axis=0)).sum(axis=1)
        spacing = np.sort(gaps[gaps > 0])[:2].max(initial=0)  # between near rows, squared
        self.center = middle if middle @ middle > 10 * spacing else None
        self.queries, self.dtype = self.centered(queries), np.dtype(dtype)
        squares = np.einsum("ij,ij->i", self.queries, self.queries)
        # Each addition can be off by half a step of (|x| + |q|)², which is below 8|q|² + 2|x - q|².
        # The additions in |x|², and those in Rows.measure, add a little.
        step, tiny = float(np.finfo(dtype).eps), float(np.finfo(dtype).tiny)
        self.rounding = 2.5 * (queries.shape[1] + 8) * step
        self.slack = self.rounding * (2.5 * squares + tiny / step**2) + rows.margin
        is_sharp = self.slack.mean() < spacing * (1 - 10 * self.rounding)
        if dtype == np.float32 and not (is_sharp and squares.max() < LARGEST_SQUARE):
            raise TooCoarse
        self.factors = np.vstack([-2 * self.queries.T, np.ones(len(queries)), squares], dtype=dtype)

    def centered(self, points: np.ndarray) -> np.ndarray:
        return points if self.center is None else points - self.center

    @np.errstate(over="ignore")
    def fill(self, rows: np.ndarray, out: np.ndarray) -> None:
        """Each row becomes [x, |x|², 1], and the factors are [-2q, 1, |q|²]."""
        X = np.empty((len(rows), rows.shape[1] + 2), self.dtype)
        X[:, :-2] = self.centered(rows)
        X[:, -2], X[:, -1] = np.einsum("ij,ij->i", X[:, :-2], X[:, :-2]), 1
        if self.dtype == np.float32 and X[:, -2].max() > LARGEST_SQUARE:
            raise TooCoarse
        np.matmul(X, self.factors, out=out)
