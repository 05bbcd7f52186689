"""How good is a model? Split the rows, sweep k, cross-validate."""

import math
from collections.abc import Iterable
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from .blocks import progress
from .features import as_table
from .inputs import as_column, as_measurements, check_k, is_whole
from .models import KNN, KNNClassifier, check_ours


def train_test_split(
    X: Any, y: Any, test_size: float = 0.33, random_state: int | None = 0
) -> tuple[Any, Any, Any, Any]:
    """Return X_train, X_test, y_train, y_test: shuffled, with each class in proportion.

    test_size is a share of the rows, or a whole number of rows.
    """
    X = X if isinstance(X, pd.Series) else as_table(X)
    rows, labels = len(X), as_column(y, len(X))
    tests = 0
    if isinstance(test_size, Real) and 0 < test_size < rows:
        tests = int(test_size) if is_whole(test_size) else math.ceil(round(test_size * rows, 9))
    if not 0 < tests < rows:
        raise ValueError(
            f"test_size={test_size!r} does not split {rows} rows in two. Give a share between 0 "
            f"and 1, or a number of rows from 1 to {rows - 1}."
        )
    order, seats = shuffle(labels, random_state)
    is_test = (seats + 1) * tests // rows > seats * tests // rows  # evenly spaced seats
    train, test = order[~is_test], order[is_test]
    y = y if hasattr(y, "iloc") else labels
    return pick(X, train), pick(X, test), pick(y, train), pick(y, test)


def sweep_k(fitted_model: KNN, X_test: Any, y_test: Any, ks: Iterable[int]) -> pd.DataFrame:
    """Test a fitted model at each k, with one search for all of them.

    The columns are correct, wrong and accuracy or, for a regressor, mean_absolute_error.
    """
    check_ours(fitted_model)
    index, rising, place = checked_ks(ks, fitted_model.check_fitted())
    results = marks(fitted_model, X_test, y_test, rising)
    if not isinstance(fitted_model, KNNClassifier):
        return pd.DataFrame({"mean_absolute_error": results.mean(axis=0)[place]}, index)
    correct, total = results.sum(axis=0)[place], len(results)
    columns = {"correct": correct, "wrong": total - correct, "accuracy": correct / total}
    return pd.DataFrame(columns, index)


def cross_validate_k(
    model: KNN, X: Any, y: Any, ks: Iterable[int], folds: int = 5, random_state: int | None = 0
) -> pd.DataFrame:
    """Hold out each fold in turn, and test every k on it. The model itself is left as it is.

    The columns are the mean and std of the folds' accuracies. For a regressor the first is
    mean_absolute_error.
    """
    check_ours(model)
    X = as_table(X)
    y = as_column(y, len(X))
    if not is_whole(folds) or not 2 <= folds <= len(X):
        raise ValueError(f"folds must be a whole number from 2 to {len(X)}. It is {folds!r}.")
    smallest = len(X) - math.ceil(len(X) / folds)
    index, rising, place = checked_ks(ks, smallest, f"the rows left by {folds} folds")
    # Fitting the whole table first makes an error name the row as the user numbers it.
    features = replace(model, k=1, scale=None).fit(X, y).features_
    X = X if features.categories else features.read(X)
    order, seats = shuffle(y, random_state)
    scores = []
    for fold in progress(range(folds), folds, "Folds"):
        train, test = order[seats % folds != fold], order[seats % folds == fold]
        fitted = replace(model, k=rising[-1]).fit(pick(X, train), y[train])
        scores.append(marks(fitted, pick(X, test), y[test], rising).mean(axis=0)[place])
    name = "mean" if isinstance(model, KNNClassifier) else "mean_absolute_error"
    # Rounding away the last digits lets equal means be equal, so that idxmax takes the first.
    mean = np.mean(scores, axis=0)
    mean = mean.round(12) if name == "mean" else mean
    return pd.DataFrame({name: mean, "std": np.std(scores, axis=0)}, index)


def marks(model: KNN, Q: Any, truth: Any, ks: list[int]) -> np.ndarray:
    """For each query at each k: right or wrong for a class, the size of the miss for a number."""
    if isinstance(model, KNNClassifier):
        return model.is_right(Q, truth, ks)
    answers = model.answers(Q, ks)
    return np.abs(answers - as_measurements(truth, len(answers))[:, None])


def shuffle(y: np.ndarray, seed: int | None) -> tuple[np.ndarray, np.ndarray]:
    """The rows in random order, and for each a seat in a line where classes sit together.

    Taking every third seat then takes a third of each class. Measurements rarely repeat, so for
    them this is a plain shuffle.
    """
    order = np.random.default_rng(seed).permutation(len(y))
    seats = np.empty(len(y), dtype=np.int64)
    seats[np.argsort(pd.factorize(y[order])[0], kind="stable")] = np.arange(len(y))
    return order, seats


def pick(table: Any, rows: np.ndarray) -> Any:
    return table.iloc[rows] if hasattr(table, "iloc") else table[rows]


def checked_ks(ks: Any, *limit: Any) -> tuple[pd.Index, list[int], np.ndarray]:
    """The ks as given, the distinct ones in rising order, and where each is in that order."""
    given = []
    for k in ks if isinstance(ks, Iterable) else []:
        check_k(k, *limit)
        given.append(k)
    if not given:
        raise ValueError(f"ks must list the values to try, as in range(1, 11). It is {ks!r}.")
    rising, place = np.unique(given, return_inverse=True)
    return pd.Index(given, name="k"), rising.tolist(), place
