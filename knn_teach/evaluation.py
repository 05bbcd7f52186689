"""How good is a model? Split the rows, sweep k, cross-validate."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from .inputs import as_column, as_table
from .models import KNN, KNNRegressor, check_model, grades_at, grades_left_out
from .neighbors import search_of
from .search import progress
from .translation import N_, _
from .validation import check_k, check_pairing, is_whole


def train_test_split(
    X: Any, y: Any, test_size: float = 0.33, random_state: int | None = 0
) -> tuple[Any, Any, Any, Any]:
    """Return X_train, X_test, y_train, y_test: shuffled, with each class in proportion.

    test_size is a share of the rows, or a whole number of rows.

    >>> X_train, X_test, y_train, y_test = train_test_split(*load("iris"))
    >>> len(X_train), len(X_test)
    (100, 50)
    """
    check_pairing(X, y)
    X = X if isinstance(X, pd.Series) else as_table(X)
    rows, labels = len(X), as_column(y, len(X))
    tests = 0
    if isinstance(test_size, Real) and 0 < test_size < rows:
        tests = int(test_size) if is_whole(test_size) else math.ceil(round(test_size * rows, 9))
    if not 0 < tests < rows:
        problem = _(
            "test_size={size!r} does not split {rows} rows in two. Give a share between 0 and 1, "
            "or a number of rows from 1 to {most}."
        )
        raise ValueError(problem.format(size=test_size, rows=rows, most=rows - 1))
    order, ranks = stratified_shuffle(labels, random_state)
    is_test = (ranks + 1) * tests // rows > ranks * tests // rows  # evenly spaced ranks
    train, test = order[~is_test], order[is_test]
    y = y if hasattr(y, "iloc") else labels
    return take_rows(X, train), take_rows(X, test), take_rows(y, train), take_rows(y, test)


def sweep_k(fitted_model: KNN, X_test: Any, y_test: Any, ks: Iterable[int]) -> pd.DataFrame:
    """Test a fitted model at each k, with one search for all of them.

    The columns are correct, wrong and accuracy or, for a regressor, mean_absolute_error.

    >>> X_train, X_test, y_train, y_test = train_test_split(*load("iris"))
    >>> sweep_k(KNNClassifier().fit(X_train, y_train), X_test, y_test, [3, 99])["correct"].tolist()
    [47, 16]
    """
    check_model(fitted_model)
    index, rising, positions = checked_ks(ks, len(search_of(fitted_model).matrix))
    grades = grades_at(fitted_model, X_test, y_test, rising)
    if isinstance(fitted_model, KNNRegressor):
        return pd.DataFrame({"mean_absolute_error": grades.mean(axis=0)[positions]}, index)
    correct, total = grades.sum(axis=0)[positions], len(grades)
    columns = {"correct": correct, "wrong": total - correct, "accuracy": correct / total}
    return pd.DataFrame(columns, index)


def cross_validate_k(
    model: KNN, X: Any, y: Any, ks: Iterable[int], folds: int = 5, random_state: int | None = 0
) -> pd.DataFrame:
    """Hold out each fold in turn, and test every k on it. The model itself is left as it is.

    The columns are the mean and std of the folds' accuracies. For a regressor the first is
    mean_absolute_error.

    >>> scores = cross_validate_k(KNNClassifier(), *load("iris"), ks=[5, 50])
    >>> print(scores["mean"].idxmax())
    5
    """
    check_model(model)
    check_pairing(X, y)
    X = as_table(X)
    y = as_column(y, len(X))
    if not is_whole(folds) or not 2 <= folds <= len(X):
        problem = _("folds must be a whole number from 2 to {rows}. It is {folds!r}.")
        raise ValueError(problem.format(rows=len(X), folds=folds))
    smallest = len(X) - math.ceil(len(X) / folds)
    index, rising, positions = checked_ks(ks, smallest, N_("the rows left by the folds"))
    scores = fold_scores(replace(model, k=rising[-1]), X, y, rising, folds, random_state)
    mean, std = scores.mean(axis=0)[positions], scores.std(axis=0)[positions]
    if isinstance(model, KNNRegressor):
        return pd.DataFrame({"mean_absolute_error": mean, "std": std}, index)
    # Rounding away the last digits lets equal means be equal, so that idxmax takes the first.
    return pd.DataFrame({"mean": mean.round(12), "std": std}, index)


def fold_scores(
    model: KNN, X: Any, y: np.ndarray, ks: list[int], folds: int, seed: int | None
) -> np.ndarray:
    """The (folds, ks) scores. This fits the model."""
    # Fitting the whole table first makes an error name the row as the user numbers it.
    columns = search_of(replace(model, k=1, scale=None).fit(X, y)).preprocessor.columns
    X = X if columns.categories else columns.read(X)
    if folds == len(X) and not (model.scale or columns.categories):
        # Nothing is learned from the other rows, so one search serves every round.
        order = stratified_shuffle(y, seed)[0]
        fitted = model.set_params(k=ks[-1] + 1).fit(X[order], y[order])
        return grades_left_out(fitted, y[order], ks)
    scores = []
    for train, test in progress(stratified_folds(y, folds, seed), folds, _("Folds")):
        model.fit(take_rows(X, train), y[train])
        scores.append(grades_at(model, take_rows(X, test), y[test], ks).mean(axis=0))
    return np.array(scores)


def stratified_shuffle(y: np.ndarray, seed: int | None) -> tuple[np.ndarray, np.ndarray]:
    """The rows in random order, and the rank of each when that order is grouped by class.

    Taking every third rank then takes a third of each class. Measurements rarely repeat, so for
    them this is a plain shuffle.
    """
    order = np.random.default_rng(seed).permutation(len(y))
    ranks = np.empty(len(y), dtype=np.int64)
    ranks[np.argsort(pd.factorize(y[order])[0], kind="stable")] = np.arange(len(y))
    return order, ranks


def stratified_folds(
    y: np.ndarray, folds: int, seed: int | None
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The training rows and the held-out rows of each round of cross-validation."""
    order, ranks = stratified_shuffle(y, seed)
    for fold in range(folds):
        held_out = ranks % folds == fold
        yield order[~held_out], order[held_out]


def take_rows(table: Any, rows: np.ndarray) -> Any:
    return table.iloc[rows] if hasattr(table, "iloc") else table[rows]


def checked_ks(ks: Any, *limit: Any) -> tuple[pd.Index, list[int], np.ndarray]:
    """The ks as given, the distinct ones in rising order, and where each is in that order."""
    given = []
    for k in ks if isinstance(ks, Iterable) else []:
        check_k(k, *limit)
        given.append(k)
    if not given:
        problem = _("ks must list the values to try, as in range(1, 11). It is {ks!r}.")
        raise ValueError(problem.format(ks=ks))
    rising, positions = np.unique(given, return_inverse=True)
    return pd.Index(given, name="k"), rising.tolist(), positions
