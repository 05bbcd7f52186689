"""The second step of every search: measure the candidates exactly, and keep the k nearest."""

from functools import reduce
from typing import NamedTuple

import numpy as np

from .parallel import CACHE

# Each metric is a Minkowski distance of some power. Cosine is one between unit vectors.
METRICS = {"euclidean": 2, "manhattan": 1, "chebyshev": np.inf, "cosine": 2}
PAIRWISE_SUM = 8  # from this many numbers up, NumPy no longer adds from left to right
SHORT_AXIS = 32  # NumPy is slow to find the largest of fewer numbers
SAMPLE = 64  # rows, which show the table's middle and its spread
SAFE_SQUARES = 1e-100, 1e100  # a product of two such numbers is well inside the range of float64

Neighbors = tuple[np.ndarray, np.ndarray]  # distances and row numbers, each (queries, k)


class Candidates(NamedTuple):
    """For some of the queries, rows that are sure to include the k nearest."""

    queries: np.ndarray  # their positions
    rows: np.ndarray  # (queries, k or more), by rising estimate, and then padded with len(X)
    low: np.ndarray  # the least that each distance can be
    high: np.ndarray  # and the most


class Rows:
    """Rows under a Minkowski metric. The strategies find candidates among their points."""

    margin = 0.0  # how far a squared distance between points may be from the order of `measure`

    def __init__(self, X: np.ndarray, power: float) -> None:
        self.X, self.power = X, power
        self.points = self.to_points(X)
        self.sample = self.points[:: len(X) // SAMPLE + 1]

    @staticmethod
    def simplified(X: np.ndarray) -> np.ndarray:
        """Rows with the same distances to every query, of which more may be identical."""
        return X

    def to_points(self, Q: np.ndarray) -> np.ndarray:
        return Q

    def measure(self, candidates: np.ndarray, Q: np.ndarray) -> np.ndarray:
        differences = self.X.take(candidates, axis=0, mode="clip")
        differences -= Q[:, None]
        return norms(differences, self.power)

    def to_distances(self, low: np.ndarray, high: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Bounds on distances between points, as bounds on what `measure` would give."""
        return low, high

    def rank(self, Q: np.ndarray, candidates: np.ndarray, k: int) -> Neighbors:
        """The k nearest of each query's candidates, which are padded at the end with len(X)."""
        distances = np.full(candidates.shape, np.inf)
        is_row = candidates < len(self.X)
        # Measure a patch of the candidates at a time, so that the differences stay in the cache.
        width = max(1, CACHE // Q.shape[1])
        height = max(1, width // candidates.shape[1])
        for top in range(0, len(Q), height):
            longest = np.count_nonzero(is_row[top : top + height].any(axis=0))
            for left in range(0, longest, width):
                patch = slice(top, top + height), slice(left, min(left + width, longest))
                distances[patch] = self.measure(candidates[patch], Q[patch[0]])
        distances[~is_row] = np.inf
        return nearest_first(distances, candidates, k)

    def choose(self, Q: np.ndarray, found: Candidates, k: int) -> tuple[np.ndarray, ...]:
        """The bounds and rows of the k nearest, in any order. Only those in doubt are measured."""
        _queries, rows, low, high = found
        if rows.shape[1] > k and (some := np.flatnonzero(rows[:, k] < len(self.X))).size:
            # A row is among the k nearest if it is surely nearer than all but the first k.
            is_sure = high[some, :k] < low[some, k, None]
            sure = min(k - 1, is_sure.all(axis=0).sum())
            distances, rows[some, sure:k] = self.rank(Q[some], rows[some, sure:], k - sure)
            low[some, sure:k] = high[some, sure:k] = distances
        return low[:, :k], high[:, :k], rows[:, :k]


class CosineRows(Rows):
    """Cosine distance is half the squared distance between unit vectors, which are the points.

    Rounding a unit vector would break ties, so it is measured from the rows as they were given.
    """

    def __init__(self, X: np.ndarray, power: float) -> None:
        self.margin = 8 * (X.shape[1] + 8) * 2.0**-52  # both ways of computing it round this often
        self.scaled, self.squares = with_squares(X)
        super().__init__(X, power)

    @staticmethod
    def simplified(X: np.ndarray) -> np.ndarray:
        """In few features, many rows may lie along one axis, and all of those tie."""
        if X.shape[1] >= PAIRWISE_SUM:
            return X
        return np.where(np.count_nonzero(X, axis=1, keepdims=True) == 1, np.sign(X), X)

    def to_points(self, Q: np.ndarray) -> np.ndarray:
        return unit_vectors(*with_squares(Q))

    def to_distances(self, low: np.ndarray, high: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return (low**2 / 2 - self.margin).clip(0), high**2 / 2 + self.margin

    def measure(self, candidates: np.ndarray, Q: np.ndarray) -> np.ndarray:
        """For whole numbers nothing rounds before the one division, so equal angles are equal."""
        Q, own = with_squares(Q)
        dots = np.vecdot(self.scaled.take(candidates, axis=0, mode="clip"), Q[:, None])
        theirs = self.squares.take(candidates, mode="clip")
        products = theirs * own[:, None]
        cosines = np.sign(dots) * np.sqrt(dots**2 / np.where(products == 0, 1, products))
        return np.where(theirs + own[:, None] == 0, 0, 1 - cosines.clip(-1, 1))


def with_squares(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows and their squared lengths. Extreme rows are halved or doubled, which is exact."""
    squares = np.vecdot(X, X)
    if (extreme := (squares < SAFE_SQUARES[0]) | (squares > SAFE_SQUARES[1])).any():
        _, exponents = np.frexp(np.abs(X).max(axis=1) * extreme)
        X = np.ldexp(X, -exponents[:, None])
        squares = np.vecdot(X, X)
    return X, squares


def unit_vectors(X: np.ndarray, squares: np.ndarray) -> np.ndarray:
    """A row of zeros has no direction, so it gets one of its own, at right angles to all others."""
    points = np.empty((len(X), X.shape[1] + 1))
    points[:, -1] = squares == 0
    np.multiply(X, (squares + points[:, -1])[:, None] ** -0.5, out=points[:, :-1])
    return points


def norms(differences: np.ndarray, power: float) -> np.ndarray:
    """The length of each vector along the last axis. Overwrites its input, to save time."""
    parts = (np.square if power == 2 else np.abs)(differences, out=differences)
    combine: np.ufunc = np.maximum if power == np.inf else np.add
    if parts.shape[-1] < (SHORT_AXIS if power == np.inf else PAIRWISE_SUM):
        total = reduce(combine, np.moveaxis(parts, -1, 0))  # the same as below, and quicker
    else:
        total = combine.reduce(parts, axis=-1)
    return np.sqrt(total, out=total) if power == 2 else total


def nearest_first(distances: np.ndarray, rows: np.ndarray, k: int) -> Neighbors:
    """The k nearest in order, and of equals the earlier row. A stable sort would be slower."""
    distances, rows = sorted_together(distances, rows)
    is_farther = distances[:, 1:] != distances[:, :-1]
    if not is_farther[:, :k].all():
        # Sort again by one whole number: the rank of the distance, and then the row.
        bits = int(rows.max()).bit_length()
        rows[:, 1:] += is_farther.cumsum(axis=1) << bits
        rows = np.sort(rows)[:, :k] & (2**bits - 1)
    return distances[:, :k], rows[:, :k]


def sorted_together(distances: np.ndarray, rows: np.ndarray) -> Neighbors:
    order = distances.argsort() + np.arange(0, rows.size, rows.shape[1])[:, None]
    return distances.take(order), rows.take(order)


def concatenate(parts: list[Neighbors]) -> Neighbors:
    distances, rows = zip(*parts)
    return np.concatenate(distances), np.concatenate(rows)
