"""Candidates from SciPy's kd-tree, which skips most rows when they have few dimensions."""

from collections.abc import Generator

import numpy as np

from .exact import Candidates, Rows, norms
from .parallel import BUDGET

BREAK_EVEN = 15  # a tree wins with more rows than this, times k, times 2 for each dimension
MOST_FEATURES = 32  # with more, brute force wins even if the rows have few dimensions
SAMPLE_BIAS = 1.25  # a small sample shows fewer dimensions than the whole table has
TIES = 40  # further rows to ask for, where the first list ended in a tie
LEAF_SIZE = 24  # rows in a box; the quickest to build and query, taken together
TREE_ERROR = 1e-12  # the tree adds in another order than NumPy, so its last digits may differ
UNDERFLOW = 1e-150  # a smaller distance loses its digits when it is squared


class KDTree:
    def __init__(self, rows: Rows, widest: float) -> None:
        from scipy import spatial  # slow to import, and often not needed

        self.rows, self.widest = rows, widest  # the most rows that are worth asking it for
        self.tree = spatial.KDTree(rows.points, LEAF_SIZE, compact_nodes=False, balanced_tree=False)

    def candidates(self, Q: np.ndarray, k: int) -> Generator[Candidates, None, np.ndarray]:
        """The tree settles ties its own way, so we ask it for more rows until we are past the tie.

        Returns the positions of the queries that have too many ties for that.
        """
        rows, waiting, width = self.rows, np.arange(len(Q)), k + 1
        error, radius = UNDERFLOW + rows.margin**0.5, np.inf
        while len(waiting) and width <= min(self.widest, BUDGET / len(waiting)):
            points = rows.to_points(Q[waiting])
            estimates, nearest = self.tree.query(points, width, 0, rows.power, radius)
            low, high = estimates * (1 - TREE_ERROR) - error, estimates * (1 + TREE_ERROR) + error
            is_near = low <= high[:, k - 1 : k]
            if (is_done := ~is_near[:, -1]).any():
                done = is_done, slice(is_near[is_done].any(axis=0).sum())
                nearest[~is_near] = len(rows.X)
                bounds = rows.to_distances(low[done].clip(0), high[done])
                yield Candidates(waiting[is_done], nearest[done], *bounds)
            # Now that the radius is known, a much longer list costs little more.
            radius = (high[~is_done, k - 1].max(initial=0) + error) * (1 + 2 * TREE_ERROR)
            waiting, width = waiting[~is_done], 2 * width + TIES
        return waiting


def build_tree(rows: Rows, k: int) -> KDTree | None:
    """A tree, or None if brute force will be quicker or there is no SciPy."""
    count, features = rows.X.shape
    if features > MOST_FEATURES or count < 4 * BREAK_EVEN * (k + 1):
        return None
    most_neighbors = count / BREAK_EVEN / 2**features
    if most_neighbors <= k:
        most_neighbors = count / BREAK_EVEN / 2 ** min(features, dimensions(rows))
    try:
        return KDTree(rows, min(4 * most_neighbors, count)) if most_neighbors > k else None
    except ImportError:
        return None


def dimensions(rows: Rows) -> float:
    """How many the rows really fill: few if they lie near a surface, or a few features rule.

    In d dimensions, the log of the ratio of a far neighbor's distance to a nearer one's is 1 / d
    on average (Levina and Bickel, 2004). We take ten neighbors of 16 rows, among 500.
    """
    queries, sample = rows.sample[::4], rows.points[1 :: len(rows.X) // 500 + 1]
    nearest = np.sort(norms(sample - queries[:, None], 2))[:, :10] + UNDERFLOW
    logs = np.log(nearest[:, -1:] / nearest[:, :-1]).mean(axis=1)
    return SAMPLE_BIAS / (np.median(logs) + TREE_ERROR)
