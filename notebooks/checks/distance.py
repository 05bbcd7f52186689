from typing import Any

import numpy as np

from knn_teach.exercises.course import exercise
from knn_teach.exercises.functions import compare, pairs_of_arrays
from knn_teach.exercises.values import expect


@exercise(1)
def scaled_mass(answer: Any) -> str | None:
    return expect(answer, 2500 / 2000, {
        1: "Use the training rows' smallest and largest, even if the query lies beyond them.",
        5500 / 5000: "Subtract the smallest first, and divide by the range.",
        2500 / 5000: "Divide by the range: the largest minus the smallest.",
        5500 / 2000: "Subtract the smallest before you divide.",
        1500 / 2000: "Subtract the smallest, not the mean.",
    })


@exercise(2)
def manhattan(function: Any) -> str:
    canceled = "A negative difference canceled a positive one. Take np.abs before the sum."
    return compare(function, lambda a, b: np.linalg.norm(a - b, 1), pairs_of_arrays("a", "b"), [
        (lambda a, b: abs(a - b)[:2].sum(), "A feature was left out. It must work for any length."),
        (lambda a, b: np.linalg.norm(a - b),
         "That is the Euclidean distance. Add the differences without squaring."),
        (lambda a, b: ((a - b) ** 2).sum(), "No squares here. Add the sizes of the differences."),
        (lambda a, b: (a - b).sum(), canceled),
        (lambda a, b: (b - a).sum(), canceled),
        (lambda a, b: abs((a - b).sum()), canceled),
        (lambda a, b: abs(a - b).max(),
         "That is the largest difference, the Chebyshev distance. Add them all."),
        (lambda a, b: abs(a - b), "Those are the differences. Now add them up."),
    ])
