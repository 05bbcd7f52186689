from typing import Any

import numpy as np

from knn_teach.exercises.functions import Case, compare, seeded_cases
from knn_teach.exercises.registry import exercise
from knn_teach.exercises.values import expect
from knn_teach.translation import _


@exercise(1)
def mass(answer: Any) -> str | None:
    return expect(answer, 4200, {
        4900: _("That is the nearest bird alone. Average the three nearest."),
        (4000 + 4900 + 6000) / 3: _("Check the third neighbor: is 190 or 230 nearer to 207?"),
        200: _("That is the mean of the flippers. Average the masses."),
        12600: _("That is their total. Divide by k."),
        4900 + 4000 + 3700 / 3:
            _("Only the last mass was divided. Put parentheses around the sum."),
        4400: _("That is the mean of all five. Only the three nearest count."),
    })


@exercise(2)
def weighted_mean(function: Any) -> str:
    return compare(function, lambda y, d: np.average(y, weights=1 / d), seeded_cases(neighbors), [
        (lambda y, d: y.mean(), _("That is the plain mean. Weigh each label by 1 / distance.")),
        (lambda y, d: (y / d).sum(), _("Divide that by the total of the weights.")),
        (lambda y, d: (y / d).mean(),
         _("Divide by the total of the weights, not by their number.")),
        (lambda y, d: (y / d).sum() / d.sum(),
         _("Divide by the total of the weights, not of the distances.")),
        (lambda y, d: np.average(y, weights=d),
         _("That gives far neighbors more weight. Use 1 / distance.")),
        (lambda y, d: np.average(y, weights=d**-2.0), _("A weight is 1 / distance, not squared.")),
    ])


def neighbors(rng: np.random.Generator) -> Case:
    k = rng.choice([2, 2, 3, 3, 4, 5, 20])
    distances = rng.integers(1, 9, k) * rng.choice([1, 1, 0.25])
    return {"labels": rng.integers(-2, 9, k) * 10, "distances": distances}
