from typing import Any

import numpy as np

from knn_teach import KNNClassifier, load, sweep_k
from knn_teach.exercises.course import exercise
from knn_teach.exercises.values import expect

KS = [*range(1, 21), 30, 50, 100]
PUBLISHED = [
    191, 190, 190, 191, 189, 191, 188, 187, 186, 187, 186, 187,
    186, 186, 186, 186, 187, 187, 186, 186, 186, 183, 180,
]


@exercise(1)
def zero_to_zero(answer: Any) -> str | None:
    X = load("digits")[0].to_numpy()
    gap = X[0] - X[10]
    return expect(answer, np.linalg.norm(gap), [
        (gap @ gap, "That is the squared distance: take the root."),
        (abs(gap.sum()), "Square first, then sum."),
        (abs(gap).sum(), "Take the root last, after the sum."),
        (abs(gap), "That is one number for each pixel. Sum the squares before the root."),
        (np.linalg.norm(X[0] - X[1]), "That is the distance to the one. Measure to X[10]."),
    ])


@exercise(2)
def agreeing(answer: Any) -> str | None:
    X, y = load("digits")

    def matches(ties: str) -> Any:
        model = KNNClassifier(ties=ties).fit(X[:-200], y[:-200])
        return sweep_k(model, X[-200:], y[-200:], KS)["correct"] == PUBLISHED

    by_label = matches("label")
    return expect(answer, by_label.sum(), [
        (matches("nearest").sum(), 'That is the default rule. Pass ties="label".'),
        (by_label, "Those are the 23 comparisons. Count the True ones with .sum()."),
        ((~by_label).sum(), "That is how many differ."),
        (0, 'Compare the column "correct" with published.'),
    ])
