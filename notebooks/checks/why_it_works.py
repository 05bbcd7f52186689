from typing import Any

import numpy as np

from knn_teach.exercises.functions import Case, compare, seeded_cases
from knn_teach.exercises.registry import exercise
from knn_teach.exercises.values import expect
from knn_teach.translation import _


@exercise(1)
def lowest_error(answer: Any) -> str | None:
    return expect(answer, 0.17, {
        0.83: _("That is the best accuracy. The error is the rest."),
        0.57:
            _("That is the share of visitors who buy. Count those that the best rule gets wrong."),
        0.43: _("That gives every visitor the same answer. Choose the best one for each kind."),
        0.23: _("For a new visitor, which answer is more probable?"),
        0.5: _("Weigh each kind's error by its share of the visitors."),
        0.5 / 3:
            _("The three kinds are not equally common. Weigh each by its share of the visitors."),
    })


def probabilities(rng: np.random.Generator) -> Case:
    classes = rng.choice([2, 3, 3, 3, 4, 10])
    return {"chances": rng.multinomial(10, rng.dirichlet(np.ones(classes))) / 10}


@exercise(2)
def one_neighbor_error(function: Any) -> str:
    return compare(function, lambda p: p @ (1 - p), seeded_cases(probabilities), [
        (lambda p: p @ p, _("That is the probability that the two labels are the same.")),
        (lambda p: 1 - p.max(), _("That is the best rule's error. A neighbor is random too.")),
        (lambda p: 2 * p[0] * (1 - p[0]), _("That holds for two classes only. Use every class.")),
        (lambda p: 2 * p @ (1 - p), _("That counts each pair of different labels twice.")),
        (lambda p: p * (1 - p), _("That is one number for each class. Add them up.")),
    ])
