"""The search for neighbors, with no labels. The two models add a vote to it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from .estimator import Estimator
from .preprocessing import SCALES, Preprocessor
from .search import METRICS, Index, Neighbors, concatenate
from .translation import N_, _
from .validation import check_choice, check_k
from .voting import TIES, WEIGHTS

CHOICES = {"metric": METRICS, "weights": WEIGHTS, "scale": SCALES, "ties": TIES}


class Search:
    """The training rows, ready to be searched. Results come in batches, to bound the memory."""

    def __init__(self, X: Any, k: int, metric: str, scale: str | None) -> None:
        self.preprocessor = Preprocessor(scale)
        self.matrix = self.preprocessor.fit_transform(X)
        self.row_names = X.index if hasattr(X, "iloc") else pd.RangeIndex(len(self.matrix))
        check_k(k, len(self.matrix))
        self.index = Index(self.matrix, metric, k)

    def queries(self, Q: Any, k: int, width: int = 0) -> Iterator[np.ndarray]:
        """Batches of prepared queries. The caller needs room for width numbers for each."""
        values = self.preprocessor.columns.read(Q)
        for batch in self.batches(len(values), k, width):
            yield self.preprocessor.transform(values[batch])

    def neighbors(self, Q: Any, k: int, width: int = 0) -> Iterator[Neighbors]:
        """The k nearest rows to each query."""
        for queries in self.queries(Q, k, width):
            yield self.index.search(queries, k)

    def other_rows(self, k: int, width: int = 0) -> Iterator[Neighbors]:
        """The same for each training row, with every row but itself as its possible neighbors."""
        check_k(k, len(self.matrix) - 1, N_("the number of other rows"))
        rows = np.arange(len(self.matrix))
        for batch in self.batches(len(rows), k + 1, width):
            distances, nearest = self.index.search(self.matrix[batch], k + 1)
            others = nearest != rows[batch, None]
            others[others.all(axis=1), -1] = False  # earlier copies of it have filled the list
            yield distances[others].reshape(-1, k), nearest[others].reshape(-1, k)

    def batches(self, queries: int, k: int, width: int) -> Iterator[slice]:
        if k > self.index.k:
            self.index = Index(self.matrix, self.index.metric, k)
        yield from self.index.batches(queries, width)


class NeighborsBase(Estimator):
    """What NearestNeighbors and the two models share."""

    k: int
    metric: str
    scale: str | None

    def fit(self, X: Any, y: Any = None) -> Self:
        """Remember the rows, and learn the scaling. Any y is ignored, as in scikit-learn.

        >>> NearestNeighbors(k=1).fit([[0, 0], [5, 5]]).n_features_in_
        2
        """
        check_choices(self)
        self._search = Search(X, self.k, self.metric, self.scale)
        self.n_features_in_ = len(self._search.preprocessor.columns.names)
        return self

    def kneighbors(self, Q: Any = None) -> Neighbors:
        """The distances and row numbers of each query's k neighbors, nearest first.

        With no queries, those of each training row, which is not its own neighbor.

        >>> search = NearestNeighbors(k=1).fit([[3, 4], [0, 1], [0, 0]])
        >>> search.kneighbors([3, 3])
        (array([[1.]]), array([[0]]))
        >>> search.kneighbors()[1].tolist()
        [[1], [2], [1]]
        """
        search = search_of(self)
        batches = search.other_rows(self.k) if Q is None else search.neighbors(Q, self.k)
        return concatenate(list(batches))


@dataclass(eq=False)
class NearestNeighbors(NeighborsBase):
    """Finds the k nearest rows, and predicts nothing. Settings as KNNClassifier.

    >>> distances, nearest = NearestNeighbors(k=1).fit([0, 1, 9]).kneighbors()
    >>> distances.ravel().tolist()
    [1.0, 1.0, 8.0]
    """

    k: int = 5
    metric: str = "euclidean"
    scale: str | None = None


def search_of(model: NeighborsBase) -> Search:
    """What a model learned in fit, if its settings still agree with that."""
    if not hasattr(model, "_search"):
        raise ValueError(_("This model has no training rows yet. Call model.fit first."))
    search = model._search
    check_k(model.k, len(search.matrix))
    check_choices(model)
    if (model.metric, model.scale) != (search.index.metric, search.preprocessor.scale):
        raise ValueError(_("The metric or scale has changed. Call model.fit again."))
    return search


def check_choices(model: NeighborsBase) -> None:
    for name, value in model.get_params().items():
        if name in CHOICES:
            check_choice(name, value, CHOICES[name])
