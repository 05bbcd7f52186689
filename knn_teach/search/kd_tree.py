"""Candidates from SciPy's kd-tree, which skips most rows when there are few features."""

import numpy as np

from .exact import Neighbors, Rows, concatenate
from .parallel import BUDGET

FEW_FEATURES = 4  # up to here a tree always wins
MANY_FEATURES = 15  # beyond here it wins only if a few of them have nearly all the spread
SPARE = 3  # candidates beyond k; they cost little, and get most queries past their ties
MANY_TIES = 50  # candidates beyond k, where ties are looked for
TIE_SAMPLE = 16  # queries; where most tie, the request is sized for all but one of them
LEAF_SIZE = 24  # rows in a box; the quickest to build and query, taken together
SAMPLED_NUMBERS = 16_000  # of the rows, against 16 queries: a millisecond
LARGEST_BLOCK = 8192  # queries; a larger block gains nothing, and leaves the cache
FEW_NEIGHBORS = 5000  # in all; the tree finds them too soon to repay a second thread
TREE_ERROR = 1e-12  # the tree adds in another order than NumPy, so its last digits may differ
UNDERFLOW = 1e-150  # a smaller distance loses its digits when it is squared

# For each power, the share of rows near a query at which a tree and brute force were measured to
# take the same time. Brute force has a matrix product only for 2, and a tree prunes best for inf.
BREAK_EVEN = {1: 0.03, 2: 0.025, np.inf: 0.06}
# With more than a few features, a smaller table is not worth a tree.
SMALL_TABLE = {1: 1000, 2: 3000, np.inf: 1000}


class KDTree:
    def __init__(self, rows: Rows, k: int) -> None:
        from scipy.spatial import cKDTree  # slow to import, and often not needed

        self.rows, self.power, X = rows, rows.power, rows.points
        self.block = min(LARGEST_BLOCK, BUDGET // (8 * k)) or 1  # the most queries at once
        self.alone = FEW_NEIGHBORS // k  # the most that one thread should take alone
        compact = X.shape[1] > FEW_FEATURES  # tight boxes cost more to build, and skip more
        self.tree = cKDTree(X, LEAF_SIZE, compact_nodes=compact, balanced_tree=False)

    def search(self, Q: np.ndarray, k: int) -> Neighbors:
        """The tree settles ties its own way, so it must give every row that ties with the k-th.

        A sample of the queries shows how many rows that takes, and within what radius.
        """
        if len(Q) < 32 * TIE_SAMPLE:
            return self.search_past_ties(Q, k, k + SPARE, np.inf)
        _, estimates, radii = self.ask(Q[:: len(Q) // TIE_SAMPLE], k, k + MANY_TIES, np.inf)
        counts = np.sort(np.count_nonzero(estimates <= radii[:, None], axis=1))
        if counts[len(counts) // 2] >= k + SPARE:
            return self.search_past_ties(Q, k, 2 * counts[-2], np.sort(radii)[-2])
        return self.search_past_ties(Q, k, k + (SPARE if counts[-1] > k else 1), np.inf)

    def search_past_ties(self, Q: np.ndarray, k: int, width: int, radius: float) -> Neighbors:
        """Ask for width candidates within the radius, and again wherever that was not enough."""
        if len(Q) > 1 and len(Q) * width > BUDGET:
            halves = np.array_split(Q, 2)
            return concatenate([self.search_past_ties(half, k, width, radius) for half in halves])
        candidates, estimates, radii = self.ask(Q, k, width, radius)
        is_done = (radii < estimates[:, -1]) & (radii <= radius)
        needed = np.count_nonzero((estimates <= np.where(is_done, radii, -1)[:, None]).any(axis=0))
        distances, rows = self.rows.rank(Q, candidates[:, : max(k, needed)], k)
        if len(rest := np.flatnonzero(~is_done)):
            # A small radius makes a wide query cheap, so queries of similar radius go together.
            for some in np.array_split(rest[radii[rest].argsort()], min(8, len(rest) // 200 + 1)):
                wider = self.search_past_ties(Q[some], k, 2 * width + MANY_TIES, radii[some[-1]])
                distances[some], rows[some] = wider
        return distances, rows

    def ask(self, Q: np.ndarray, k: int, width: int, radius: float) -> tuple[np.ndarray, ...]:
        """The tree's rows and distances, and for each query a radius that holds its k nearest."""
        points = self.rows.to_points(Q)
        estimates, candidates = self.tree.query(points, width, 0, self.power, radius)
        radii = estimates[:, k - 1] * (1 + TREE_ERROR) + UNDERFLOW + self.rows.margin**0.5
        return candidates, estimates, radii

    def share_nearby(self) -> float:
        """About what share of the rows a query must measure, judged from a sample.

        That is taken to be the rows within twice the radius of half a leaf. They are few if the
        rows lie in clusters or near a line or surface, however many features there are.
        """
        from scipy.spatial.distance import cdist

        X = self.rows.points
        sample = X[
            np.random.default_rng(0).integers(len(X), size=16 + SAMPLED_NUMBERS // X.shape[1])
        ]
        queries, rows = sample[:16], sample[16:]
        radii, _ = self.tree.query(queries, [LEAF_SIZE // 2], p=self.power)
        return float(np.mean(cdist(queries, rows, "minkowski", p=self.power) <= 2 * radii))


def build_tree(rows: Rows, k: int) -> KDTree | None:
    """A tree, or None if brute force will be quicker. The answers are the same either way."""
    count, features = rows.points.shape
    if count < 8 * k or (features > FEW_FEATURES and count < SMALL_TABLE[rows.power]):
        return None
    if features > MANY_FEATURES and not has_ruling_features(rows.points):
        return None
    tree = KDTree(rows, k)
    is_quicker = features <= FEW_FEATURES or tree.share_nearby() < BREAK_EVEN[rows.power]
    return tree if is_quicker else None


def has_ruling_features(X: np.ndarray) -> bool:
    """Do a few features, as in a table that is not scaled, have nearly all the spread?"""
    sample = X[:: len(X) // 32]
    spreads = np.sort(np.square(sample - sample[0]).sum(axis=0))
    return bool(spreads[-FEW_FEATURES:].sum() > 20 * spreads[:-FEW_FEATURES].sum())
