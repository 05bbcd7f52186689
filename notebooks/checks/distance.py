from itertools import cycle
from typing import Any

import numpy as np

from knn_teach.exercises.functions import compare, pairs_of_arrays
from knn_teach.exercises.registry import exercise
from knn_teach.exercises.values import expect
from knn_teach.translation import _


@exercise(1)
def scaled_mass(answer: Any) -> str | None:
    return expect(answer, 2500 / 2000, {
        1: _("Use the training rows' smallest and largest, even if the query lies beyond them."),
        5500 / 5000: _("Subtract the smallest first, and divide by the range."),
        2500 / 5000: _("Divide by the range: the largest minus the smallest."),
        5500 / 2000: _("Subtract the smallest before you divide."),
        1500 / 2000: _("Subtract the smallest, not the mean."),
    })


@exercise(2)
def minkowski(function: Any) -> str:
    powers = cycle([3, 1, 2, 1.5, 4])
    cases = [case | {"p": next(powers)} for case in pairs_of_arrays("a", "b")]
    negative = _("A negative difference must count like a positive one. Take np.abs first.")
    return compare(function, lambda a, b, p: np.linalg.norm(a - b, p), cases, [
        (lambda a, b, p: np.linalg.norm(a - b), _("That is the Euclidean distance. Use p.")),
        (lambda a, b, p: abs(a - b).sum(), _("Take the root last, after the sum.")),
        (lambda a, b, p: (abs(a - b) ** p).sum(),
         _("The root is missing: raise the sum to 1 / p.")),
        (lambda a, b, p: (abs(a - b) ** p).sum() ** 0.5, _("The root depends on p too.")),
        (lambda a, b, p: (abs(a - b) ** p).sum() / p, _("Put parentheses around 1 / p.")),
        (lambda a, b, p: ((a - b) ** p).sum() ** (1 / p), negative),
        (lambda a, b, p: ((b - a) ** p).sum() ** (1 / p), negative),
        (lambda a, b, p: abs(a - b),
         _("That is one number for each feature. Sum before the root.")),
    ])
