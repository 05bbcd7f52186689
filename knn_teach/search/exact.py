"""The second step of every search: measure the candidates exactly, and keep the k nearest."""

import numpy as np

from .parallel import CACHE

# Each metric is a Minkowski distance of some power. Cosine is one between unit vectors.
METRICS = {"euclidean": 2, "manhattan": 1, "chebyshev": np.inf, "cosine": 2}
LONG_SORT = 32  # from this k up, the unstable sort repays the test for ties

Neighbors = tuple[np.ndarray, np.ndarray]  # distances and row numbers, each (queries, k)


def rank(X: np.ndarray, Q: np.ndarray, candidates: np.ndarray, k: int, power: float) -> Neighbors:
    """The k nearest of each query's candidates, which are in row order, padded with len(X)."""
    distances = np.empty(candidates.shape)
    # Measure a patch of the candidates at a time, so that the differences stay in the cache.
    width = max(1, 2 * CACHE // Q.shape[1])
    height = max(1, width // candidates.shape[1])
    for top in range(0, len(Q), height):
        for left in range(0, candidates.shape[1], width):
            patch = slice(top, top + height), slice(left, left + width)
            differences = X.take(candidates[patch], axis=0, mode="clip")
            differences -= Q[patch[0], None]
            distances[patch] = norms(differences, power)
    distances[candidates == len(X)] = np.inf
    nearest = stable_smallest(distances, k) + candidates.shape[1] * np.arange(len(Q))[:, None]
    return distances.take(nearest), candidates.take(nearest)


def norms(differences: np.ndarray, power: float) -> np.ndarray:
    """The length of each vector along the last axis. Overwrites its input, to save time."""
    parts = (np.square if power == 2 else np.abs)(differences, out=differences)
    total = parts.max(axis=-1) if power == np.inf else parts.sum(axis=-1)
    return np.sqrt(total, out=total) if power == 2 else total


def stable_smallest(distances: np.ndarray, k: int) -> np.ndarray:
    """The columns of each row's k smallest, in order. Of equals, the earlier is first."""
    if k < LONG_SORT:
        return np.argsort(distances, kind="stable")[:, :k]
    order = np.argsort(distances)[:, : k + 1]
    tied = (np.diff(np.take_along_axis(distances, order, axis=1)) == 0).any(axis=1)
    order[tied] = np.argsort(distances[tied], kind="stable")[:, : k + 1]
    return order[:, :k]


def unit_vectors(X: np.ndarray) -> np.ndarray:
    """Each row at length 1. Cosine distance is half the squared distance between these.

    A row of zeros has no direction, so it gets one of its own, at right angles to all others.
    """
    largest = np.maximum(X.max(axis=1), -X.min(axis=1))
    X = np.column_stack([X, largest == 0])
    X /= np.where(largest == 0, 1, largest)[:, None]  # now (1, 2) and (3, 6) are the very same
    X /= np.sqrt(np.einsum("ij,ij->i", X, X))[:, None]
    return X


def concatenate(parts: list[Neighbors]) -> Neighbors:
    distances, rows = zip(*parts)
    return np.concatenate(distances), np.concatenate(rows)
