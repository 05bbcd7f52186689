from functools import cache
from typing import Any

import pandas as pd

from knn_teach import KNNClassifier, cross_validate_k, load
from knn_teach.exercises.registry import exercise
from knn_teach.exercises.values import expect
from knn_teach.translation import _


@exercise(1)
def iris_ks(answer: Any) -> str | None:
    ten, five = iris_scores(10), iris_scores(5)
    return expect(answer, ten.idxmax(), [
        (ten[::-1].idxmax(), _("Where several share the top score, give the smallest k.")),
        (ten.max(), _("Those are the best accuracies. idxmax gives the k that has each.")),
        (ten.idxmax() - 1, _("Those are positions, counted from 0. idxmax gives the k.")),
        (five.idxmax(), _("That is the answer for five folds. Pass folds=10.")),
        ([ten[0].idxmax()] * 10,
         _("Every turn had the same folds. Pass a new random_state in each.")),
        (ten[9].idxmax(), _("That is the last turn alone. Collect all ten in a list.")),
    ])


@cache
def iris_scores(folds: int) -> pd.DataFrame:
    """The mean accuracy, with a row for each k and a column for each seed."""
    X, y = load("iris")
    tables = (cross_validate_k(KNNClassifier(), X, y, range(1, 31), folds, n) for n in range(10))
    return pd.DataFrame({seed: table["mean"] for seed, table in enumerate(tables)})


@exercise(2)
def largest_k(answer: Any) -> str | None:
    return expect(answer, 450, {
        500: _("In each round one fold is held out, and its rows cannot vote."),
        50: _("That is the size of the held-out fold. The neighbors come from the other nine."),
        499: _("A whole fold is held out, not one row."),
        449: _("The query is in the held-out fold, so every one of the other rows can vote."),
        400: _("That is the answer for five folds."),
    })
