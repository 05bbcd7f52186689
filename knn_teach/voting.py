"""Neighbors become an answer. Arrays are (queries, neighbors), with the nearest neighbor first."""

from collections.abc import Iterator, Sequence

import numpy as np

WEIGHTS = ("uniform", "distance")
TIES = ("nearest", "label")


def weigh(distances: np.ndarray, weights: str) -> np.ndarray:
    """One vote each, or 1 / distance. Neighbors at distance zero, if any, get the whole say."""
    if weights == "uniform":
        return np.ones(distances.shape)
    return np.where(distances[:, :1] == 0, distances == 0, 1 / np.maximum(distances, 1e-300))


def tallies(
    labels: np.ndarray, weights: np.ndarray, classes: int, ks: Sequence[int]
) -> Iterator[np.ndarray]:
    """The (queries, classes) totals at each k in rising order: one array, added to each time."""
    tally = np.zeros((len(labels), classes))
    cells = labels + classes * np.arange(len(labels))[:, None]
    for counted, k in zip([0, *ks], ks):
        np.add.at(tally.ravel(), cells[:, counted:k].ravel(), weights[:, counted:k].ravel())
        yield tally


def winners(
    labels: np.ndarray, weights: np.ndarray, classes: int, ks: Sequence[int], ties: str
) -> np.ndarray:
    """The winning class of each query at each k. Of equals, argmax picks the first."""
    queries = np.arange(len(labels))
    cells = labels + classes * queries[:, None]
    won = np.empty((len(labels), len(ks)), dtype=np.min_scalar_type(classes))
    for column, (k, tally) in enumerate(zip(ks, tallies(labels, weights, classes, ks))):
        if ties == "label":
            won[:, column] = tally.argmax(axis=1)
        else:  # the first neighbor whose class has the top total
            won[:, column] = labels[queries, tally.take(cells[:, :k]).argmax(axis=1)]
    return won


def averages(values: np.ndarray, weights: np.ndarray, ks: Sequence[int]) -> np.ndarray:
    """The weighted mean of each query's neighbors at each k."""
    weights = weights / weights[:, :1]  # at most 1, so that no product overflows
    last = np.subtract(ks, 1)
    return (values * weights).cumsum(axis=1)[:, last] / weights.cumsum(axis=1)[:, last]
