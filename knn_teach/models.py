"""KNNClassifier and KNNRegressor: the search of neighbors.py, and then a vote."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from . import voting
from .neighbors import Search
from .search import Neighbors, Vote
from .validation import as_classes, as_codes, as_measurements, check_pairing


@dataclass(eq=False)
class KNN(Search, ABC):
    """What the two models share. They differ in their labels, their vote and their score."""

    k: int = 5
    metric: str = "euclidean"
    weights: str = "uniform"
    scale: str | None = None

    def fit(self, X: Any, y: Any) -> Self:
        """Remember the training rows and their labels, and learn the scaling from them.

        >>> KNNClassifier(k=1).fit([[0, 0], [5, 5]], ["near", "far"]).classes_.tolist()
        ['far', 'near']
        """
        check_pairing(X, y)
        return self._learn(X, y)

    def predict(self, Q: Any) -> np.ndarray:
        """An answer for each row of Q.

        >>> model = KNNClassifier(k=1).fit([[0, 0], [5, 5]], ["near", "far"])
        >>> model.predict([[1, 0], [4, 4]]).tolist()
        ['near', 'far']
        """
        return self._decode(self._answers(Q, [self.k]).ravel())

    def explain(self, query: Any) -> pd.DataFrame:
        """One query's neighbors, nearest first, with the distance, label and weight of each.

        >>> KNNClassifier(k=2).fit([[3, 4], [0, 1], [9, 9]], ["a", "b", "c"]).explain([0, 0])
           distance label  weight
        1       1.0     b     1.0
        0       5.0     a     1.0
        """
        self._check_fitted()
        self._preprocessor.read_one(query)
        distances, [rows] = self.kneighbors(query)
        columns = {
            "distance": distances[0],
            "label": self._decode(self._y[rows]),
            "weight": voting.weigh(distances, self.weights)[0],
        }
        return pd.DataFrame(columns, self._row_names[rows])

    def _answers(self, Q: Any, ks: Sequence[int]) -> np.ndarray:
        """The (queries, ks) results of the vote. One search serves all the ks, which must rise."""
        return np.concatenate([self._vote(*batch, ks) for batch in self._voters(Q, ks)])

    def _voters(self, Q: Any, ks: Sequence[int]) -> Iterable[Neighbors]:
        """The neighbors. The search can skip work if it is told that their weights are equal."""
        labels = getattr(self, "_y", None) if getattr(self, "ties", None) == "nearest" else None
        return self._neighbors(Q, ks[-1], Vote(ks, labels) if self.weights == "uniform" else None)

    # Each model fills these in, so no other code asks which of the two it has.

    _estimator_type: ClassVar[str]

    @abstractmethod
    def _decode(self, answers: np.ndarray) -> np.ndarray:
        """Those numbers as labels again."""

    @abstractmethod
    def _vote(self, distances: np.ndarray, rows: np.ndarray, ks: Sequence[int]) -> np.ndarray:
        """Each query's answer at each k."""

    @abstractmethod
    def _grade(self, answers: np.ndarray, truth: Any) -> np.ndarray:
        """For each answer, whether it is right or how far off it is."""

    @abstractmethod
    def _sweep_columns(self, grades: np.ndarray) -> dict[str, np.ndarray]:
        """The columns of sweep_k's table."""

    @abstractmethod
    def _name_mean(self, mean: np.ndarray) -> dict[str, np.ndarray]:
        """The mean grade, as the first column of cross_validate_k's table."""

    def __sklearn_tags__(self) -> Any:
        """What scikit-learn's pipelines and searches need to know about a model."""
        from sklearn import utils

        kind = self._estimator_type
        details = {f"{kind}_tags": getattr(utils, f"{kind.title()}Tags")()}
        inputs = utils.InputTags(sparse=True)
        return utils.Tags(kind, utils.TargetTags(required=True), input_tags=inputs, **details)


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

    def score(self, Q: Any, truth: Any) -> float:
        """The accuracy: the share of queries whose prediction is their true label.

        >>> KNNClassifier(k=1).fit([[1], [9]], ["a", "b"]).score([[2], [3]], ["a", "b"])
        0.5
        """
        check_pairing(Q, truth)
        return float(self._grade(self._answers(Q, [self.k]), truth).mean())

    def _learn_labels(self, y: Any, rows: int) -> None:
        self.classes_, self._y = as_classes(y, rows)

    def _decode(self, answers: np.ndarray) -> np.ndarray:
        return self.classes_[answers]

    def _vote(self, distances: np.ndarray, rows: np.ndarray, ks: Sequence[int]) -> np.ndarray:
        weights = voting.weigh(distances, self.weights)
        return voting.winners(self._y[rows], weights, len(self.classes_), ks, self.ties)

    def _grade(self, answers: np.ndarray, truth: Any) -> np.ndarray:
        return answers == as_codes(truth, len(answers), self.classes_)[:, None]

    def _sweep_columns(self, grades: np.ndarray) -> dict[str, np.ndarray]:
        correct, total = grades.sum(axis=0), len(grades)
        return {"correct": correct, "wrong": total - correct, "accuracy": correct / total}

    def _name_mean(self, mean: np.ndarray) -> dict[str, np.ndarray]:
        # Rounding away the last digits lets equal means be equal, so that idxmax takes the first.
        return {"mean": mean.round(12)}


class KNNRegressor(KNN):
    """Predicts a number as the mean of the k nearest training rows. Settings as KNNClassifier.

    >>> KNNRegressor(k=2).fit([[1], [2], [9]], [10, 20, 90]).predict([0])
    array([15.])
    """

    _estimator_type = "regressor"

    def score(self, Q: Any, truth: Any) -> float:
        """R², as in scikit-learn: 1 is perfect, and 0 is no better than guessing the mean.

        >>> KNNRegressor(k=1).fit([[1], [9]], [10, 30]).score([[2], [8]], [0, 40])
        0.75
        """
        check_pairing(Q, truth)
        predicted = self.predict(Q)
        truth = as_measurements(truth, len(predicted))
        if len(truth) == 1:  # one row has no spread to explain
            return np.nan
        error = np.mean((predicted - truth) ** 2)
        return float(1 - error / truth.var() if np.ptp(truth) else error == 0)

    def _learn_labels(self, y: Any, rows: int) -> None:
        self._y = as_measurements(y, rows)

    def _decode(self, answers: np.ndarray) -> np.ndarray:
        return answers

    def _vote(self, distances: np.ndarray, rows: np.ndarray, ks: Sequence[int]) -> np.ndarray:
        return voting.averages(self._y[rows], voting.weigh(distances, self.weights), ks)

    def _grade(self, answers: np.ndarray, truth: Any) -> np.ndarray:
        return np.abs(answers - as_measurements(truth, len(answers))[:, None])

    def _sweep_columns(self, grades: np.ndarray) -> dict[str, np.ndarray]:
        return self._name_mean(grades.mean(axis=0))

    def _name_mean(self, mean: np.ndarray) -> dict[str, np.ndarray]:
        return {"mean_absolute_error": mean}


def check_model(model: Any) -> None:
    if not isinstance(model, KNN):
        raise ValueError(f"Expected a model such as KNNClassifier(), not a {type(model).__name__}.")
