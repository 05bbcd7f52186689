"""Neighbors become an answer. Arrays are (queries, neighbors), with the nearest neighbor first."""

from collections.abc import Iterator, Sequence

import numpy as np

WEIGHTS = ("uniform", "distance")
TIES = ("nearest", "label")
MANY_KS = 100  # for more, a pass for each class is quicker than a pass for each k
SMALLEST_DISTANCE = 1e-300  # 1 / distance overflows a little below this


def weigh(distances: np.ndarray, weights: str) -> np.ndarray:
    """One vote each, or 1 / distance. Neighbors at distance zero, if any, share the whole vote."""
    if weights == "uniform":
        return np.ones(distances.shape)
    inverses = 1 / np.maximum(distances, SMALLEST_DISTANCE)
    return np.where(distances[:, :1] == 0, distances == 0, inverses)


def tallies(
    labels: np.ndarray, weights: np.ndarray, classes: int, ks: Sequence[int]
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Count the votes up to each k in rising order, adding to one (queries, classes) tally.

    With the tally comes the position of each voter's class in it, once it is flattened.
    """
    tally = np.zeros((len(labels), classes))
    positions = labels + classes * np.arange(len(labels))[:, None]
    for counted, k in zip([0, *ks], ks):
        np.add.at(tally.ravel(), positions[:, counted:k].ravel(), weights[:, counted:k].ravel())
        yield tally, positions[:, :k]


def winners(
    labels: np.ndarray, weights: np.ndarray, classes: int, ks: Sequence[int], ties: str
) -> np.ndarray:
    """The winning class of each query at each k. Of equals, argmax picks the first."""
    if len(ks) > max(MANY_KS, classes):
        return winners_class_by_class(labels, weights, ties)[:, np.subtract(ks, 1)]
    queries = np.arange(len(labels))
    won = np.empty((len(labels), len(ks)), dtype=np.min_scalar_type(classes))
    for column, (tally, positions) in enumerate(tallies(labels, weights, classes, ks)):
        if ties == "label":
            won[:, column] = tally.argmax(axis=1)
        else:  # the first neighbor whose class has the top total
            won[:, column] = labels[queries, tally.take(positions).argmax(axis=1)]
    return won


def winners_class_by_class(labels: np.ndarray, weights: np.ndarray, ties: str) -> np.ndarray:
    """The winners at every k, in time that grows only in step with k."""
    won, top, top_place = np.zeros_like(labels), np.zeros(labels.shape), np.zeros_like(labels)
    for label in np.flatnonzero(np.bincount(labels.ravel())):
        is_member = labels == label
        totals = np.cumsum(weights * is_member, axis=1)
        place = is_member.argmax(axis=1, keepdims=True) if ties == "nearest" else label
        leads = (totals > top) | ((totals == top) & (place < top_place))
        for best, own in (won, label), (top, totals), (top_place, place):
            np.copyto(best, own, where=leads)
    return won.astype(np.min_scalar_type(won.max()))


def totals(labels: np.ndarray, weights: np.ndarray | None, classes: int) -> np.ndarray:
    """The (queries, classes) votes of all the neighbors, in any order. None is one vote each."""
    positions = labels + classes * np.arange(len(labels))[:, None]
    flat = None if weights is None else weights.ravel()
    return np.bincount(positions.ravel(), flat, len(labels) * classes).reshape(-1, classes)


def shares(labels: np.ndarray, weights: np.ndarray, classes: int) -> np.ndarray:
    """Each class's share of each query's vote."""
    tally = totals(labels, weights, classes)
    return tally / tally.sum(axis=1, keepdims=True)


def averages(values: np.ndarray, weights: np.ndarray, ks: Sequence[int]) -> np.ndarray:
    """The weighted mean of each query's neighbors at each k."""
    weights = weights / weights[:, :1]  # at most 1, so that no product overflows
    last = np.subtract(ks, 1)
    return (values * weights).cumsum(axis=1)[:, last] / weights.cumsum(axis=1)[:, last]
