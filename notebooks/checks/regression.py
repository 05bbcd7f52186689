from typing import Any

import numpy as np

from knn_teach.exercises.course import exercise
from knn_teach.exercises.functions import compare, pairs_of_arrays
from knn_teach.exercises.values import expect


@exercise(1)
def mass(answer: Any) -> str | None:
    return expect(answer, 4200, {
        4900: "That is the nearest bird alone. Average the three nearest.",
        (4000 + 4900 + 6000) / 3: "Check the third neighbor: is 190 or 230 nearer to 207?",
        200: "That is the mean of the flippers. Average the masses.",
        12600: "That is their total. Divide by k.",
        4900 + 4000 + 3700 / 3: "Only the last mass was divided. Put parentheses around the sum.",
        4400: "That is the mean of all five. Only the three nearest count.",
    })


@exercise(2)
def mean_absolute_error(function: Any) -> str:
    canceled = "Misses in opposite directions canceled. Take np.abs before the mean."
    cases = pairs_of_arrays("truth", "predicted")
    return compare(function, lambda a, b: np.linalg.norm(a - b, 1) / len(a), cases, [
        (lambda a, b: (a - b).mean(), canceled),
        (lambda a, b: (b - a).mean(), canceled),
        (lambda a, b: abs((a - b).mean()), canceled),
        (lambda a, b: abs(a - b).sum(), "That is the total. Take the mean."),
        (lambda a, b: np.median(abs(a - b)), "That is the median. Take the mean."),
        (lambda a, b: ((a - b) ** 2).mean(), "That is the mean squared error. No squares here."),
        (lambda a, b: ((a - b) ** 2).mean() ** 0.5,
         "That is the root mean squared error. No squares here."),
        (lambda a, b: abs(a - b), "Those are the misses. Now take their mean."),
    ])
