"""Estimates of Manhattan and Chebyshev distances, from rows rounded to a grid.

These metrics have no matrix product. But a processor handles four 16-bit numbers in the time of
one float64, so the rows are rounded to a few thousand levels. The promise is that of estimates.py.
"""

import numpy as np

from .estimates import EVERY_ROW, SHORT_WORK
from .exact import Rows, norms
from .parallel import CACHE, map_blocks

FEATURES_AT_ONCE = 16
# Levels run from -TOP_LEVEL to TOP_LEVEL, so that a sum of so many differences fits in 16 bits.
TOP_LEVEL = 2**15 // FEATURES_AT_ONCE - 1
MOST_FEATURES = 2**23 // TOP_LEVEL  # the sum over more might not be exact in float32


class GridEstimator:
    differences_a_second = 2**31

    def __init__(self, rows: Rows) -> None:
        X, self.power = rows.points, rows.power
        self.alone = SHORT_WORK // X.size
        sample, self.gaps = rows.sample_gaps()
        center, size = (sample.min(axis=0) + sample.max(axis=0)) / 2, 2 * CACHE // X.shape[1] + 1
        reach = max(map_blocks(lambda block: np.abs(X[block] - center).max(), len(X), size))
        # A power of two divides without rounding, so whole numbers land exactly on the grid.
        self.step = 2 ** np.ceil(np.log2(max(reach / (TOP_LEVEL - 2), 1e-140)))
        self.origin = np.rint(center / self.step)
        self.table = np.empty(X.shape, dtype=np.int16, order="F")

        def fill(block: slice) -> bool:
            self.table[block], is_on_grid = self.to_levels(X[block])
            return bool(is_on_grid.all())

        self.is_exact = all(map_blocks(fill, len(X), size))

    def to_levels(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        levels = np.rint(points / self.step)
        is_on_grid = (levels * self.step == points).all(axis=1)
        return np.subtract(levels, self.origin, out=levels), is_on_grid

    def prepare(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each query at the nearest point of the grid, and its slack: 0 if nothing was rounded."""
        levels, is_on_grid = self.to_levels(points)
        queries = levels.clip(-TOP_LEVEL, TOP_LEVEL)
        # A difference is off by up to a level, and by as much as the query lies outside the grid.
        errors = np.abs(levels - queries) + ~(is_on_grid & self.is_exact)[:, None]
        slack = np.minimum(2.01 * norms(errors, self.power), EVERY_ROW)  # for two estimates
        return queries.astype(np.float32), slack.astype(np.float32)

    def between(self, rows: np.ndarray, queries: np.ndarray) -> np.ndarray:
        combine: np.ufunc = np.add if self.power == 1 else np.maximum
        # An odd line length avoids cache conflicts when the result is read by columns.
        totals = np.zeros((len(queries), len(rows) | 1), dtype=np.float32)[:, : len(rows)]
        by_row, by_query = rows.T[:, None], queries.T.astype(np.int16)[:, :, None]
        height = CACHE // len(rows) or 1
        with np.errstate():  # this restores the setting below
            np.setbufsize(256)  # NumPy would copy lines shorter than its buffer
            for first in range(0, rows.shape[1], FEATURES_AT_ONCE):
                features = slice(first, first + FEATURES_AT_ONCE)
                for top in range(0, len(queries), height):
                    some = slice(top, top + height)
                    gaps = np.subtract(by_row[features], by_query[features, some], order="C")
                    gaps = np.abs(gaps, out=gaps).view(np.uint16)
                    combine(totals[some], combine.reduce(gaps, dtype=np.uint16), out=totals[some])
        return totals.T

    def radius(self, estimates: np.ndarray, slack: np.ndarray) -> np.ndarray:
        return estimates + slack

    def is_fine_for(self, rows: Rows) -> bool:
        """Can it tell near rows apart? Not if a huge cell makes the levels coarse, or many tie."""
        slack = float(self.prepare(rows.points[:1])[1][0]) * self.step
        gaps, eighth = self.gaps, len(self.gaps) // 8
        has_many_ties = slack > 0 and (gaps[eighth:] == gaps[:-eighth]).any()
        return bool(gaps[eighth] - gaps[2] >= slack and not has_many_ties)
