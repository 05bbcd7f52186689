"""KNNClassifier and KNNRegressor: the search of neighbors.py, and then a vote."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from . import voting
from .inputs import as_classes, as_codes, as_measurements, as_table
from .neighbors import NeighborsBase, search_of
from .search import Neighbors
from .shortcuts.votes import QuickVote, unordered_neighbors
from .translation import _
from .validation import check_pairing


@dataclass(eq=False)
class KNN(NeighborsBase, ABC):
    """What the two models share. They differ in their labels, their vote and their score."""

    k: int = 5
    metric: str = "euclidean"
    weights: str = "uniform"
    scale: str | None = None

    def fit(self, X: Any, y: Any) -> Self:  # type: ignore[override]
        """Remember the training rows and their labels, and learn the scaling from them.

        >>> KNNClassifier(k=1).fit([[0, 0], [5, 5]], ["near", "far"]).classes_.tolist()
        ['far', 'near']
        """
        check_pairing(X, y)
        labels = self._encode(y, len(as_table(X)))
        super().fit(X)
        self._classes, self._y = labels  # only now, so that a failed fit changes nothing
        return self

    def predict(self, Q: Any) -> np.ndarray:
        """An answer for each row of Q.

        >>> model = KNNClassifier(k=1).fit([[0, 0], [5, 5]], ["near", "far"])
        >>> model.predict([[1, 0], [4, 4]]).tolist()
        ['near', 'far']
        """
        return self._decode(answers_at(self, Q, [self.k]).ravel())

    def explain(self, query: Any) -> pd.DataFrame:
        """One query's neighbors, nearest first, with the distance, label and weight of each.

        >>> KNNClassifier(k=2).fit([[3, 4], [0, 1], [9, 9]], ["a", "b", "c"]).explain([0, 0])
           distance label  weight
        1       1.0     b     1.0
        0       5.0     a     1.0
        """
        search = search_of(self)
        search.preprocessor.columns.read_one(query)
        distances, [rows] = self.kneighbors(query)
        columns = {
            "distance": distances[0],
            "label": self._decode(self._y[rows]),
            "weight": voting.weigh(distances, self.weights)[0],
        }
        return pd.DataFrame(columns, search.row_names[rows])

    def _answers(self, Q: Any, ks: Sequence[int]) -> Iterator[np.ndarray]:
        return (self._vote(*batch, ks) for batch in self._voters(Q, ks))

    def _voters(self, Q: Any, ks: Sequence[int]) -> Iterator[Neighbors]:
        search, classes = search_of(self), len(self._classes)
        if self.weights == "uniform" and len(ks) == 1:
            return unordered_neighbors(search, Q, ks[0], classes)
        return search.neighbors(Q, ks[-1], classes)

    @abstractmethod
    def _encode(self, y: Any, rows: int) -> tuple[np.ndarray, np.ndarray]:
        """The classes, if any, and the labels as numbers."""

    @abstractmethod
    def _decode(self, answers: np.ndarray) -> np.ndarray:
        """Those numbers as labels again."""

    @abstractmethod
    def _vote(self, distances: np.ndarray, rows: np.ndarray, ks: Sequence[int]) -> np.ndarray:
        """Each query's answer at each k."""

    @abstractmethod
    def _grade(self, answers: np.ndarray, truth: Any) -> np.ndarray:
        """For each answer, whether it is right or how far off it is."""


@dataclass(eq=False)
class KNNClassifier(KNN):
    """Predicts a class by a vote among the k nearest training rows.

    metric: "euclidean", "manhattan", "chebyshev" or "cosine".
    weights: "uniform" gives each neighbor one vote; "distance" gives it 1 / distance.
    scale: None, "standard" or "minmax", learned in fit from the training rows alone.
    ties: a tied vote goes to the class with the "nearest" member, or the first sorted "label".

    >>> KNNClassifier(k=3).fit([[1], [2], [3], [9]], ["a", "b", "b", "c"]).predict([0]).tolist()
    ['b']
    """

    ties: str = "nearest"
    _estimator_type = "classifier"

    @property
    def classes_(self) -> np.ndarray:
        """The distinct training labels, sorted."""
        return self._classes

    def predict_proba(self, Q: Any) -> np.ndarray:
        """Each class's share of the vote, with columns in the order of classes_.

        >>> KNNClassifier(k=4).fit([[1], [2], [3], [9]], ["a", "b", "b", "b"]).predict_proba([0])
        array([[0.25, 0.75]])
        """
        shares = []
        for distances, rows in self._voters(Q, [self.k]):
            weights = voting.weigh(distances, self.weights)
            shares.append(voting.shares(self._y[rows], weights, len(self.classes_)))
        return np.concatenate(shares)

    def score(self, X: Any, y: Any) -> float:
        """The accuracy: the share of the rows of X whose prediction is their true label in y.

        >>> KNNClassifier(k=1).fit([[1], [9]], ["a", "b"]).score([[2], [3]], ["a", "b"])
        0.5
        """
        return float(grades_at(self, X, y, [self.k]).mean())

    def _answers(self, Q: Any, ks: Sequence[int]) -> Iterator[np.ndarray]:
        if len(ks) > 1:
            return super()._answers(Q, ks)
        search, vote, [k] = search_of(self), quick_vote_of(self), ks
        return (vote.winners(search.index, each, k) for each in search.queries(Q, k, vote.classes))

    def _encode(self, y: Any, rows: int) -> tuple[np.ndarray, np.ndarray]:
        return as_classes(y, rows)

    def _decode(self, answers: np.ndarray) -> np.ndarray:
        return self.classes_[answers]

    def _vote(self, distances: np.ndarray, rows: np.ndarray, ks: Sequence[int]) -> np.ndarray:
        weights = voting.weigh(distances, self.weights)
        return voting.winners(self._y[rows], weights, len(self.classes_), ks, self.ties)

    def _grade(self, answers: np.ndarray, truth: Any) -> np.ndarray:
        return answers == as_codes(truth, len(answers), self.classes_)[:, None]


class KNNRegressor(KNN):
    """Predicts a number as the mean of the k nearest training rows. Settings as KNNClassifier.

    >>> KNNRegressor(k=2).fit([[1], [2], [9]], [10, 20, 90]).predict([0])
    array([15.])
    """

    _estimator_type = "regressor"

    def score(self, X: Any, y: Any) -> float:
        """R², as in scikit-learn: 1 is perfect, and 0 is no better than guessing the mean.

        >>> KNNRegressor(k=1).fit([[1], [9]], [10, 30]).score([[2], [8]], [0, 40])
        0.75
        """
        misses = grades_at(self, X, y, [self.k])
        truth = as_measurements(y, len(misses))
        if len(truth) == 1:  # one row has no spread to explain
            return np.nan
        error = np.mean(misses**2)
        return float(1 - error / truth.var() if np.ptp(truth) else error == 0)

    def _encode(self, y: Any, rows: int) -> tuple[np.ndarray, np.ndarray]:
        return np.array([]), as_measurements(y, rows)

    def _decode(self, answers: np.ndarray) -> np.ndarray:
        return answers

    def _vote(self, distances: np.ndarray, rows: np.ndarray, ks: Sequence[int]) -> np.ndarray:
        return voting.averages(self._y[rows], voting.weigh(distances, self.weights), ks)

    def _grade(self, answers: np.ndarray, truth: Any) -> np.ndarray:
        return np.abs(answers - as_measurements(truth, len(answers))[:, None])


def answers_at(model: KNN, Q: Any, ks: Sequence[int]) -> np.ndarray:
    """The (queries, ks) results of the vote. One search serves all the ks, which must rise."""
    return np.concatenate(list(model._answers(Q, ks)))


def grades_at(model: KNN, Q: Any, truth: Any, ks: Sequence[int]) -> np.ndarray:
    """For each query and k, whether a classifier is right, or how far off a regressor is."""
    check_pairing(Q, truth)
    return model._grade(answers_at(model, Q, ks), truth)


def grades_left_out(model: KNN, y: Any, ks: Sequence[int]) -> np.ndarray:
    """The same for each training row, predicted from all the others."""
    batches = search_of(model).other_rows(ks[-1], len(model._classes))
    return model._grade(np.concatenate([model._vote(*batch, ks) for batch in batches]), y)


def quick_vote_of(model: KNNClassifier) -> QuickVote:
    return QuickVote(model._y, len(model._classes), model.weights, model.ties)


def check_model(model: Any) -> None:
    if not isinstance(model, KNN):
        problem = _("Expected a model such as KNNClassifier(), not a {kind}.")
        raise ValueError(problem.format(kind=type(model).__name__))
