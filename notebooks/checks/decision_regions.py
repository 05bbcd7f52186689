from typing import Any

import numpy as np

from knn_teach import train_test_split
from knn_teach.exercises.course import exercise
from knn_teach.exercises.values import expect


@exercise(1)
def walk(answer: Any) -> str | None:
    return expect(answer, [[east, 3] for east in range(11)], [
        ([[east, 3] for east in range(10)], "range stops before its end, so 10 is missing."),
        ([[east, 3] for east in range(1, 11)], "The walk starts at 0 km east."),
        ([[east, 3] for east in range(0, 11, 2)], "Stop at every kilometer, not every second one."),
        ([[3, north] for north in range(11)], "That walk goes north. East comes first, as in X."),
        (range(11), "Each query needs both features: [east, 3]."),
    ])


def forest() -> np.ndarray:
    """The kinds of the lesson's trees."""
    rng = np.random.default_rng(0)
    east, north = rng.uniform(0, 10, (400, 2)).T
    kinds = np.select([north > 5.5 + abs(east - 6) / 2, east > 6], ["pine", "oak"], "birch")
    stray = rng.random(400) < 1 / 5
    kinds[stray] = rng.choice(["birch", "oak", "pine"], stray.sum())
    return kinds


@exercise(2)
def always_oak(answer: Any) -> str | None:
    *_, y_train, y_test = train_test_split(range(400), forest(), test_size=0.5)
    is_oak = y_test == "oak"
    return expect(answer, is_oak.mean(), [
        (is_oak.sum(), "That is how many it gets right. Divide by the number of rows."),
        ((~is_oak).mean(), "That is the share it gets wrong."),
        ((y_train == "oak").mean(), "That is the share among the training rows. Use y_test."),
        ((forest() == "oak").mean(), "That is the share among all the trees. Use y_test."),
        (1 / 3, "The three kinds are not equally common. Count the oaks."),
        (0, 'No label matched. It is spelled "oak".'),
        (is_oak, "That marks the oaks. Now take the share of them that are True."),
    ])
