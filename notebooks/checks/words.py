from typing import Any

import numpy as np

from knn_teach.exercises.functions import compare, pairs_of_arrays
from knn_teach.exercises.registry import exercise
from knn_teach.exercises.values import AnyOf, expect
from knn_teach.translation import _


def cosine(a: np.ndarray, b: np.ndarray) -> Any:
    return a @ b / np.linalg.norm(a) / np.linalg.norm(b)


@exercise(1)
def cosine_distance(function: Any) -> str:
    pairs = pairs_of_arrays("a", "b")
    cases = [case for case in pairs if all(len(row) > 1 and row.any() for row in case.values())]
    return compare(function, lambda a, b: 1 - cosine(a, b), cases, [
        (cosine, _("That is the cosine itself. The distance is 1 minus that.")),
        (lambda a, b: 1 - a @ b, _("Divide by the two lengths, so that size does not count.")),
        (lambda a, b: 1 - a @ b / len(a) ** 2,
         _("len counts the features. Here a length is a distance from the point of all zeros.")),
        (lambda a, b: 1 - a @ b / (a @ a) / (b @ b), _("Each length needs a square root.")),
        (lambda a, b: 1 - cosine(a, b) * (b @ b),
         _("That multiplies by the second length. Put parentheses around the two.")),
        (lambda a, b: 1 - a @ b / (np.linalg.norm(a) + np.linalg.norm(b)),
         _("Multiply the two lengths. Do not add them.")),
    ])


@exercise(2)
def best_cells(answer: Any) -> str | None:
    return expect(answer, 2000, [
        (4000, _("With the best number of cells, that is the number of measurements.")),
        (1000, _("That would be best if a query opened one cell. It opens four.")),
        (AnyOf(99_999, 100_000, 250_000, 1_000_000), _("Every center must be measured too.")),
    ])
