import math
from collections import Counter
from numbers import Real
from typing import Any

import numpy as np

from knn_teach import classify, load
from knn_teach.exercises.functions import Case, compare, most_common, seeded_cases
from knn_teach.exercises.registry import exercise
from knn_teach.exercises.values import difference, expect, kind, shape, unwrapped
from knn_teach.exercises.verdicts import NotYet
from knn_teach.inputs import LARGEST
from knn_teach.translation import _


def distances(query: Any, X: Any, power: float = 2) -> np.ndarray:
    return np.linalg.norm(X - query, power, axis=1)


def points(rng: np.random.Generator) -> Case | None:
    """A query and its rows: mostly a few whole numbers, and sometimes many, or fractions."""
    rows, features = rng.choice([1, 2, 3, 4, 5, 7, 12, 40]), rng.choice([1, 2, 2, 2, 3, 4, 9])
    values = rng.integers(-9, 10, (rows + 1, features)) * rng.choice([1, 1, 1, 1, 0.25, 100])
    return {"query": values[0], "X": values[1:]} if rows * features >= 4 else None


@exercise(1)
def distances_to(function: Any) -> str:
    from_above = distances([0.4, 0.3], load("four_points")[0].to_numpy())
    return compare(function, distances, seeded_cases(points), [
        (lambda q, X: distances(q, X) ** 2, _("Those are the squared distances: take the root.")),
        (lambda q, X: np.linalg.norm(X - q, axis=0),
         _("You summed down the columns. Sum along each row, with axis=1.")),
        (lambda q, X: np.linalg.norm(X - q),
         _("You summed everything into one number. Give sum an axis.")),
        (lambda q, X: abs((X - q).sum(axis=1)), _("Square first, then sum.")),
        (lambda q, X: distances(q, X, 1), _("Take the root last, after the sum.")),
        (lambda q, X: distances(0, X),
         _("Those are distances from (0, 0). Subtract the query first.")),
        (lambda q, X: np.sort(distances(q, X)), _("Keep the distances in the order of the rows.")),
        (lambda q, X: distances(q[:2], X[:, :2]), _("It must work for any number of features.")),
        (lambda q, X: from_above,
         _("Those are the four distances from above. Start again from X - query.")),
    ])


def labeled_points(rng: np.random.Generator) -> Case | None:
    """No two rows tie for last place, even when rounded: the lesson has not said who wins then."""
    if not (case := points(rng)):
        return None
    ordered = np.sort([*distances(**case), np.inf])
    labels = [["A", "B"], ["A", "B", "C"], ["cat", "dog", "fish", "owl"]][rng.integers(3)]
    y = rng.choice(labels, len(case["X"])).astype(object)
    k = int(rng.integers(1, len(y) + 1))
    return case | {"y": y, "k": k} if ordered[k] - ordered[k - 1] > 0.1 else None


def by_distance(query: Any, X: Any, y: Any, power: float = 2) -> list[str]:
    return y[np.argsort(distances(query, X, power), kind="stable")].tolist()


@exercise(2)
def classify0(function: Any) -> str:
    def voters(query: Any, X: Any, y: Any, k: int) -> list[str]:
        return by_distance(query, X, y)[:k]

    def winner(*case: Any) -> Any:
        return most_common(voters(*case))

    fixed_k = [(lambda q, X, y, k, fixed=fixed: winner(q, X, y, fixed),
                _("Use the k that was passed in.")) for fixed in (3, 5)]
    return compare(function, winner, seeded_cases(labeled_points), [
        (lambda q, X, y, k: voters(q, X, y, k)[0],
         _("That is the nearest row's label. Let all k vote, and give max key=votes.get.")),
        (lambda q, X, y, k: voters(q, X, y, k)[-1],
         _("That is the label of the k-th row alone. Let all k vote.")),
        (lambda *case: max(voters(*case)),
         _("That is the last label in the alphabet. Give max key=votes.get.")),
        (lambda q, X, y, k: most_common(by_distance(q, X, y)[-k:]),
         _("Those are not the nearest. Compute new distances, and keep argsort's first k.")),
        (lambda q, X, y, k: winner(0, X, y, k),
         _("Those are not the nearest. Compute new distances from this query and X.")),
        (lambda q, X, y, k: most_common(y), _("Every row is voting. Keep only the nearest k.")),
        (lambda q, X, y, k: winner(q, X, y, k + 1), _("One row too many is voting. Keep [:k].")),
        *fixed_k,
        (lambda *case: "B",
         _("That is the winner from above. Hold a new vote inside the function.")),
        (lambda *case: max(Counter(voters(*case)).values()),
         _("That is the number of votes. Return the label that got them.")),
        (lambda *case: Counter(voters(*case)), _("Those are the votes. Return only the winner.")),
        (lambda *case: Counter(voters(*case)).most_common(1),
         _("most_common gives a list of pairs. Return only the label.")),
        (lambda *case: Counter(voters(*case)).most_common(1)[0],
         _("That is the label with its count. Return only the label.")),
    ])


@exercise(3)
def far_query(answer: Any) -> str | None:
    point = unwrapped(answer)
    if shape(point) != (2,) or {kind(each) for each in point} != {Real}:
        raise NotYet(difference(point, [0, 0]) or _("Give two numbers, without quotes."))
    if not all(abs(each) < LARGEST for each in point):
        raise NotYet(_("The model cannot measure that far. Give two ordinary numbers."))
    facts = [classify(point, *load("four_points"), k=3), math.hypot(*point) >= 100]
    return expect(facts, ["A", True], [
        (["A", False], _("That is an A, but it is not 100 away yet.")),
        (["B", True], _("That is far enough, but the B points are nearer. Go the other way.")),
        (["B", False], _("Go much farther, on the side of the A points.")),
    ])
