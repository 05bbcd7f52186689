from typing import Any

import numpy as np

from knn_teach import KNNClassifier, train_test_split
from knn_teach.exercises.registry import exercise
from knn_teach.exercises.values import expect
from knn_teach.translation import _


def forest() -> tuple[np.ndarray, np.ndarray]:
    """The lesson's trees, and their kinds."""
    rng = np.random.default_rng(0)
    places = rng.uniform(0, 10, (400, 2))
    east, north = places.T
    kinds = np.select([north > 5.5 + abs(east - 6) / 2, east > 6], ["pine", "oak"], "birch")
    stray = rng.random(400) < 1 / 5
    kinds[stray] = rng.choice(["birch", "oak", "pine"], stray.sum())
    return places, kinds


@exercise(1)
def crossings(answer: Any, walk: Any) -> str | None:
    """The walk is the notebook's own, because released copies have another."""
    X_train, _X_test, y_train, _y_test = train_test_split(*forest(), test_size=0.5)

    def kinds(k: int, X: Any = X_train, y: Any = y_train) -> np.ndarray:
        return KNNClassifier(k).fit(X, y).predict(walk)

    def changes(k: int, *rows: Any) -> np.ndarray:
        answers = kinds(k, *rows)
        return answers[1:] != answers[:-1]

    return expect(answer, changes(1).sum(), [
        (changes(15).sum(), _("That is the lesson's model, with k = 15. Fit one with k = 1.")),
        (changes(1).sum() + 1, _("That counts the stretches. Count the changes between them.")),
        (changes(1, *forest()).sum(),
         _("That model has seen all the trees. Use the training rows.")),
        (len(set(kinds(1))), _("That counts the kinds of tree. A kind can come back later.")),
        ((~changes(1)).sum(), _("That is how often the answer stays the same.")),
        (changes(1), _("That marks the changes. Count the True ones with .sum().")),
    ])


@exercise(2)
def ceiling(answer: Any) -> str | None:
    return expect(answer, 13 / 15, {
        4 / 5: _("A tree of a random kind is sometimes of the kind that you predict."),
        1: _("The borders cannot tell you which trees are of a random kind."),
        9 / 10:
            _("There are three kinds, so you are right about one in three of the random trees."),
        14 / 15: _("You are right about one in three of the random trees, not two in three."),
        2 / 15: _("That is the error rate. The accuracy is the rest."),
    })
