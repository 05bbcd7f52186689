"""The search for neighbors, with no labels. The two models add a vote to it."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
import pandas as pd

from .preprocessing import SCALES, Preprocessor
from .search import METRICS, Index, Neighbors, Vote, concatenate
from .validation import check_choice, check_k
from .voting import TIES, WEIGHTS

CHOICES = {"metric": METRICS, "weights": WEIGHTS, "scale": SCALES, "ties": TIES}


class Search:
    """Remembers rows, and finds the nearest. Each subclass is a dataclass of its settings."""

    k: int
    metric: str
    scale: str | None
    _y: np.ndarray  # a model's training labels, as numbers

    def kneighbors(self, Q: Any = None) -> Neighbors:
        """The distances and row numbers of each query's k neighbors, nearest first.

        With no queries, those of each training row, which is not its own neighbor.

        >>> search = NearestNeighbors(k=1).fit([[3, 4], [0, 1], [0, 0]])
        >>> search.kneighbors([3, 3])
        (array([[1.]]), array([[0]]))
        >>> search.kneighbors()[1].tolist()
        [[1], [2], [1]]
        """
        found = self._other_rows(self.k) if Q is None else self._neighbors(Q, self.k)
        return concatenate(list(found))

    def _learn(self, X: Any, y: Any) -> Self:
        """Check everything before keeping anything, so that a failed fit changes nothing."""
        preprocessor = Preprocessor(self.scale)
        matrix = preprocessor.fit_transform(X)
        self._check_settings(len(matrix))
        self._learn_labels(y, len(matrix))
        self._preprocessor, self.n_features_in_ = preprocessor, len(preprocessor.names)
        self._matrix, self._index = matrix, Index(matrix, self.metric, self.k)
        self._row_names = X.index if hasattr(X, "iloc") else pd.RangeIndex(len(matrix))
        return self

    def _learn_labels(self, y: Any, rows: int) -> None:
        """A search has none to learn."""

    def _neighbors(self, Q: Any, k: int, vote: Vote | None = None) -> Iterator[Neighbors]:
        """As kneighbors, in batches so that any number of queries fits in memory."""
        self._check_fitted()
        check_k(k, len(self._matrix))
        values = self._preprocessor.read(Q)
        for batch in self._batches(len(values), k):
            yield self._index.search(self._preprocessor.transform(values[batch]), k, vote)

    def _other_rows(self, k: int) -> Iterator[Neighbors]:
        """The same for each training row, with every row but itself as its possible neighbors."""
        self._check_fitted()
        check_k(k, len(self._matrix) - 1, "the number of other rows")
        rows = np.arange(len(self._matrix))
        for batch in self._batches(len(rows), k + 1):
            distances, nearest = self._index.search(self._matrix[batch], k + 1)
            others = nearest != rows[batch, None]
            others[others.all(axis=1), -1] = False  # earlier copies of it have filled the list
            yield distances[others].reshape(-1, k), nearest[others].reshape(-1, k)

    def _batches(self, queries: int, k: int) -> Iterator[slice]:
        if k > self._index.k:
            self._index = Index(self._matrix, self.metric, k)
        yield from self._index.batches(queries, len(getattr(self, "classes_", [])))

    def _check_settings(self, rows: int) -> None:
        check_k(self.k, rows)
        for name, value in self.get_params().items():
            if name in CHOICES:
                check_choice(name, value, CHOICES[name])

    def _check_fitted(self) -> None:
        if not hasattr(self, "_index"):
            raise ValueError("This model has no training rows yet. Call model.fit first.")
        self._check_settings(len(self._matrix))
        if (self.metric, self.scale) != (self._index.metric, self._preprocessor.scale):
            raise ValueError("The metric or scale has changed. Call model.fit again.")

    # These two let scikit-learn's pipelines and searches copy and configure a model.

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings, by name.

        >>> KNNRegressor(k=3).get_params()
        {'k': 3, 'metric': 'euclidean', 'weights': 'uniform', 'scale': None}
        """
        return {field.name: getattr(self, field.name) for field in fields(self)}  # type: ignore[arg-type]

    def set_params(self, **settings: Any) -> Self:
        """Change settings by name, and return the model.

        >>> KNNRegressor(k=3).set_params(k=7).k
        7
        """
        for name, value in settings.items():
            check_choice("A setting", name, self.get_params())
            setattr(self, name, value)
        return self


@dataclass(eq=False)
class NearestNeighbors(Search):
    """Finds the k nearest rows, and predicts nothing. Settings as KNNClassifier.

    >>> distances, nearest = NearestNeighbors(k=1).fit([0, 1, 9]).kneighbors()
    >>> distances.ravel().tolist()
    [1.0, 1.0, 8.0]
    """

    k: int = 5
    metric: str = "euclidean"
    scale: str | None = None

    def fit(self, X: Any, y: Any = None) -> Self:
        """Remember the rows, and learn the scaling. Any y is ignored, as in scikit-learn.

        >>> NearestNeighbors(k=1).fit([[0, 0], [5, 5]]).n_features_in_
        2
        """
        return self._learn(X, y)
