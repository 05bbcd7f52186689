"""Most votes are won so clearly that the neighbors need not be measured, or put in order."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import voting
from ..neighbors import Search
from ..search import Index, Neighbors

LEAST_LEAD = 1e-9  # as a share of the winner's total; a smaller lead could be rounding


def unordered_neighbors(search: Search, Q: Any, k: int, width: int) -> Iterator[Neighbors]:
    """Enough for a mean or a share with equal weights: the rows in their own order, all at 1."""
    for queries in search.queries(Q, k, width):
        rows = search.index.search_roughly(queries, k)[-1]
        yield np.ones(rows.shape), np.sort(rows)


@dataclass
class QuickVote:
    """Gives the winners that voting.winners would give from the exact neighbors."""

    labels: np.ndarray  # of the training rows, as positions among the classes
    classes: int
    weights: str
    ties: str

    def winners(self, index: Index, Q: np.ndarray, k: int) -> np.ndarray:
        """A column with the winner of each prepared query."""
        low, high, rows = index.search_roughly(Q, k)
        voters = self.labels[rows]
        if self.weights == "uniform":
            least = most = voting.totals(voters, None, self.classes)
        else:  # a neighbor that may be at distance 0 may take the whole vote
            with np.errstate(divide="ignore"):
                least = voting.totals(voters, 1 / high.clip(voting.SMALLEST_DISTANCE), self.classes)
                most = voting.totals(
                    voters, 1 / (low * (low > voting.SMALLEST_DISTANCE)), self.classes
                )
        won = least.argmax(axis=1, keepdims=True)
        could_win = most >= np.take_along_axis(least, won, axis=1) * (1 - LEAST_LEAD)
        if (is_close := could_win.sum(axis=1) > 1).any():
            distances, rows = index.put_in_order(Q[is_close], rows[is_close])
            weights = voting.weigh(distances, self.weights)
            won[is_close] = voting.winners(self.labels[rows], weights, self.classes, [k], self.ties)
        return won
