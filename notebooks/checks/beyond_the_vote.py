from typing import Any

import numpy as np

from knn_teach.exercises.functions import Case, compare, seeded_cases
from knn_teach.exercises.registry import exercise
from knn_teach.exercises.values import AnyOf, expect
from knn_teach.translation import _


@exercise(1)
def revealing_k(answer: Any) -> str | None:
    return expect(answer, 4, [
        (AnyOf(1, 2, 3), _("At that k, the k-th neighbor is still a copy, at distance 0.")),
        (5, _("That works, but so does a smaller k. A row is not its own neighbor.")),
    ])


def two_viewers(rng: np.random.Generator) -> Case | None:
    a, b = rng.integers(0, 2, (2, rng.choice([3, 4, 5, 6, 20])))
    return {"a": a, "b": b} if (a | b).any() else None


@exercise(2)
def jaccard(function: Any) -> str:
    return compare(function, lambda a, b: sum(a ^ b) / sum(a | b), seeded_cases(two_viewers), [
        (lambda a, b: sum(a & b) / sum(a | b),
         _("That is the share that both liked, the similarity. The distance is the rest.")),
        (lambda a, b: np.mean(a != b), _("Films that neither viewer liked must not count.")),
        (lambda a, b: sum(a ^ b),
         _("Divide that by the number of films that either viewer liked.")),
        (lambda a, b: sum(a ^ b) / sum(a + b), _("A film that both liked is counted twice there.")),
    ])
