"""A shortcut for votes with equal weights: measure only the candidates that could change them.

Such a vote needs no distances. It needs to know which rows are among the k nearest and, to settle
a tie, the order in which the classes first appear. The estimates already prove most of that.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .exact import Rows


class Vote(NamedTuple):
    ks: Sequence[int]
    labels: np.ndarray | None = None  # each row's class, if a tie goes to the nearest member

    def cutoffs(self, candidates: np.ndarray) -> np.ndarray:
        """True at each place where it matters which rows come up to it, and which after."""
        queries, width = candidates.shape
        is_cutoff = np.zeros((queries, width + 1), dtype=bool)  # the last is for absent classes
        is_cutoff[:, np.subtract(self.ks, 1)] = True
        if self.labels is not None:
            labels = self.labels.take(candidates, mode="clip")
            first = np.full((queries, labels.max() + 1), width)
            positions = labels + first.shape[1] * np.arange(queries)[:, None]
            np.minimum.at(first.ravel(), positions.ravel(), np.tile(np.arange(width), queries))
            np.put_along_axis(is_cutoff, first, True, axis=1)
        return is_cutoff[:, : width - 1]


def in_doubt(is_cutoff: np.ndarray, estimates: np.ndarray, radii: np.ndarray) -> np.ndarray:
    """Which candidates, sorted by estimate, could belong on the other side of a cutoff?"""
    later, reach = estimates[:, 1:], radii[:, :-1]
    reach_from_before = np.maximum.accumulate(np.where(is_cutoff, reach, -np.inf), axis=1)
    next_beyond = np.minimum.accumulate(np.where(is_cutoff, later, np.inf)[:, ::-1], axis=1)
    doubt = np.zeros(estimates.shape, dtype=bool)
    doubt[:, 1:] = later <= reach_from_before
    doubt[:, :-1] |= reach >= next_beyond[:, ::-1]
    return doubt & (estimates < np.inf)


def settle(rows: Rows, Q: np.ndarray, candidates: np.ndarray, doubt: np.ndarray) -> None:
    """Measure the candidates in doubt, and put them back in their places in their true order."""
    padding, longest = len(rows.X), doubt.sum(axis=1).max()
    if longest:
        lists = np.sort(np.where(doubt, candidates, padding))[:, :longest]
        _, ranked = rows.rank(Q, lists, longest)
        candidates[doubt] = ranked[ranked < padding]
