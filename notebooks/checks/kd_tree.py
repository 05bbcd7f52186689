import math
from typing import Any

import numpy as np

from knn_teach.exercises.functions import Case, compare, seeded_cases
from knn_teach.exercises.registry import exercise
from knn_teach.exercises.values import expect
from knn_teach.translation import _


@exercise(1)
def traced(answer: Any) -> str | None:
    down, across = [(5, 6), (9, 5), (7, 1)], [(1, 4), (3, 2)]
    return expect(answer, down + across, [
        (down, _("That is the way down. Now go back up: is the first cut nearer than (7, 1)?")),
        (down + across[:1], _("After (1, 4), the search goes on down the query's own side.")),
        (down + across + [(2, 8)], _("One of those can be skipped. How far is the cut at x2 = 4?")),
        ([(7, 1)], _("That is the nearest point. List every point that is measured.")),
        ((7, 1), _("That is the nearest point. List every point that is measured.")),
        (down[:1] + across + down[1:], _("The query's own side comes first.")),
    ])


def node_and_query(rng: np.random.Generator) -> Case:
    query, point = rng.integers(-9, 10, (2, rng.choice([2, 2, 3, 5]))).tolist()
    best = int(rng.integers(12)) + 0.5  # never equal to the gap, where either answer is right
    return {"query": query, "point": point, "axis": int(rng.integers(len(query))), "best": best}


@exercise(2)
def must_look(function: Any) -> str:
    def test(distance: Any) -> Any:
        return lambda query, point, axis, best: distance(query, point, axis) < best

    return compare(function, test(lambda q, p, a: abs(q[a] - p[a])), seeded_cases(node_and_query), [
        (test(lambda q, p, a: math.dist(q, p)),
         _("That measures to the node's point. Measure to its cut.")),
        (test(lambda q, p, a: q[a] - p[a]), _("The gap can be negative. Take its absolute value.")),
        (test(lambda q, p, a: p[a] - q[a]), _("The gap can be negative. Take its absolute value.")),
        (test(lambda q, p, a: (q[a] - p[a]) ** 2), _("best is a distance, and not its square.")),
        (test(lambda q, p, a: abs(q[0] - p[0])), _("The cut is not always on the first feature.")),
        (lambda q, p, a, best: abs(q[a] - p[a]) > best,
         _("That is backward. Return True when the other side must be searched.")),
    ])
