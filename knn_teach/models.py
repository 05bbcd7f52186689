"""KNNClassifier and KNNRegressor: features, then search, then the vote."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
import pandas as pd

from . import voting
from .blocks import BUDGET, in_blocks
from .features import SCALES, Features
from .inputs import as_classes, as_column, as_measurements, check_choice, check_k
from .search import POWERS, Index, Neighbors, joined

CHOICES = {"metric": POWERS, "weights": voting.WEIGHTS, "scale": SCALES, "ties": voting.TIES}


@dataclass(eq=False)
class KNN(ABC):
    """What the two models share: everything up to the moment when the neighbors are known."""

    k: int = 5
    metric: str = "euclidean"
    weights: str = "uniform"
    scale: str | None = None

    def fit(self, X: Any, y: Any) -> Self:
        """Remember the training rows and their labels, and learn the scaling from them."""
        features = Features(self.scale)
        matrix = features.learn(X)
        self._check_settings(len(matrix))
        self._learn_labels(y, len(matrix))
        self.features_, self.n_features_in_ = features, len(features.names)
        self.matrix_, self._index = matrix, Index(matrix, self.metric, self.k)
        self._row_names = getattr(X, "index", None) if hasattr(X, "iloc") else None
        return self

    def predict(self, Q: Any) -> np.ndarray:
        """An answer for each row of Q."""
        return self._decode(self.answers(Q, [self.k])[:, 0])

    def kneighbors(self, Q: Any) -> Neighbors:
        """The distances and row numbers of each query's k neighbors, nearest first."""
        return joined(self._search(Q, self.k, lambda distances, rows: (distances, rows)))

    def explain(self, query: Any) -> pd.DataFrame:
        """One query's neighbors, nearest first, with the distance, label and weight of each."""
        self.check_fitted()
        self.features_.read_one(query)
        distances, [rows] = self.kneighbors(query)
        columns = {
            "distance": distances[0],
            "label": self._decode(self._y[rows]),
            "weight": voting.weigh(distances, self.weights)[0],
        }
        return pd.DataFrame(columns, rows if self._row_names is None else self._row_names[rows])

    def answers(self, Q: Any, ks: Sequence[int]) -> np.ndarray:
        """From one search, a (queries, ks) array of class positions or numbers. ks must rise."""

        def answer(distances: np.ndarray, rows: np.ndarray) -> np.ndarray:
            return self._vote(self._y[rows], voting.weigh(distances, self.weights), ks)

        return np.concatenate(self._search(Q, ks[-1], answer))

    def _search(self, Q: Any, k: int, then: Callable[[np.ndarray, np.ndarray], Any]) -> list[Any]:
        """Find k neighbors for a block of queries at a time, and hand them to `then`."""
        check_k(k, self.check_fitted())
        values = self.features_.read(Q)
        if k > self._index.k:
            self._index = Index(self.matrix_, self.metric, k)
        widest = max(self.matrix_.shape[1], len(getattr(self, "classes_", [])))
        return in_blocks(
            lambda block: then(*self._index.search(self.features_.encode(values[block]), k)),
            len(values),
            min(self._index.block, BUDGET // widest + 1),
        )

    def _check_settings(self, rows: int) -> None:
        check_k(self.k, rows)
        for name, value in self.get_params().items():
            if name in CHOICES:
                check_choice(name, value, CHOICES[name])

    def check_fitted(self) -> int:
        """Raise an error unless the model is ready to predict. Return its number of rows."""
        if not hasattr(self, "features_"):
            raise ValueError("This model has no training rows yet. Call model.fit(X, y) first.")
        self._check_settings(len(self.matrix_))
        if (self.metric, self.scale) != (self._index.metric, self.features_.scale):
            raise ValueError("The metric or scale has changed. Call model.fit(X, y) again.")
        return len(self.matrix_)

    _y = np.empty(0)

    @abstractmethod
    def _learn_labels(self, y: Any, rows: int) -> None: ...

    @abstractmethod
    def _vote(self, labels: np.ndarray, weights: np.ndarray, ks: Sequence[int]) -> np.ndarray: ...

    def _decode(self, answers: np.ndarray) -> np.ndarray:
        return answers

    # These three let scikit-learn's pipelines and searches copy and configure a model.

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **settings: Any) -> Self:
        for name, value in settings.items():
            check_choice("A setting", name, self.get_params())
            setattr(self, name, value)
        return self

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, RegressorTags, Tags, TargetTags

        if isinstance(self, KNNClassifier):
            return Tags("classifier", TargetTags(True), classifier_tags=ClassifierTags())
        return Tags("regressor", TargetTags(True), regressor_tags=RegressorTags())


@dataclass(eq=False)
class KNNClassifier(KNN):
    """Predicts a class by a vote among the k nearest training rows.

    metric: "euclidean", "manhattan", "chebyshev" or "cosine".
    weights: "uniform" gives each neighbor one vote; "distance" gives it 1 / distance.
    scale: None, "standard" or "minmax", learned in fit from the training rows alone.
    ties: a tied vote goes to the class with the "nearest" member, or the first sorted "label".
    """

    ties: str = "nearest"

    def predict_proba(self, Q: Any) -> np.ndarray:
        """Each class's share of the vote, with columns in the order of classes_."""

        def shares(distances: np.ndarray, rows: np.ndarray) -> np.ndarray:
            weights = voting.weigh(distances, self.weights)
            [tally] = voting.tallies(self._y[rows], weights, len(self.classes_), [self.k])
            return tally / tally.sum(axis=1, keepdims=True)

        return np.concatenate(self._search(Q, self.k, shares))

    def score(self, Q: Any, truth: Any) -> float:
        """The accuracy: the share of queries whose prediction is their true label."""
        return float(self.is_right(Q, truth, [self.k]).mean())

    def is_right(self, Q: Any, truth: Any, ks: Sequence[int]) -> np.ndarray:
        """A (queries, ks) array that is True where the prediction is the true label."""
        answers = self.answers(Q, ks)
        codes, labels = pd.factorize(as_column(truth, len(answers)))
        known = {label: code for code, label in enumerate(self.classes_.tolist())}
        if {isinstance(label, str) for label in labels}.isdisjoint(
            isinstance(label, str) for label in known
        ):
            raise ValueError(
                f"The model learned labels such as {next(iter(known))!r}, but the true labels are "
                f"like {labels.tolist()[0]!r}. Make both text, or both numbers."
            )
        return answers == np.array([known.get(label, -1) for label in labels.tolist()])[codes, None]

    def _learn_labels(self, y: Any, rows: int) -> None:
        self.classes_, self._y = as_classes(y, rows)

    def _vote(self, labels: np.ndarray, weights: np.ndarray, ks: Sequence[int]) -> np.ndarray:
        return voting.winners(labels, weights, len(self.classes_), ks, self.ties)

    def _decode(self, answers: np.ndarray) -> np.ndarray:
        return self.classes_[answers]


class KNNRegressor(KNN):
    """Predicts a number as the mean of the k nearest training rows. Settings as KNNClassifier."""

    def score(self, Q: Any, truth: Any) -> float:
        """R², as in scikit-learn: 1 is perfect, and 0 is no better than guessing the mean."""
        predicted = self.predict(Q)
        truth = as_measurements(truth, len(predicted))
        error = np.mean((predicted - truth) ** 2)
        return float(1 - error / truth.var() if np.ptp(truth) else error == 0)

    def _learn_labels(self, y: Any, rows: int) -> None:
        self._y = as_measurements(y, rows)

    def _vote(self, labels: np.ndarray, weights: np.ndarray, ks: Sequence[int]) -> np.ndarray:
        return voting.averages(labels, weights, ks)


def check_ours(model: Any) -> None:
    if not isinstance(model, KNN):
        raise ValueError(f"Expected a model such as KNNClassifier(), not a {type(model).__name__}.")
