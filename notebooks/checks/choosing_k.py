from typing import Any

from knn_teach import KNNClassifier, cross_validate_k, load
from knn_teach.exercises.course import exercise
from knn_teach.exercises.values import expect


@exercise(1)
def iris_k(answer: Any) -> str | None:
    X, y = load("iris")
    ten, five = (cross_validate_k(KNNClassifier(), X, y, range(1, 31), folds) for folds in (10, 5))
    return expect(answer, ten["mean"].idxmax(), [
        (ten["mean"][::-1].idxmax(), "That k shares the top score. Give the smallest that does."),
        (ten["mean"].max(), "That is the best accuracy. idxmax gives the k that has it."),
        (ten["mean"].argmax(), "That is a position, counted from 0. idxmax gives the k."),
        (five["mean"].idxmax(), "That is the answer for five folds. Pass folds=10."),
        (ten, 'That is the whole table. Find the k with the highest "mean".'),
    ])


@exercise(2)
def largest_k(answer: Any) -> str | None:
    return expect(answer, 450, {
        500: "In each round one fold is held out, and its rows cannot vote.",
        50: "That is the size of the held-out fold. The neighbors come from the other nine.",
        499: "A whole fold is held out, not one row.",
        449: "The query is in the held-out fold, so every one of the other rows can vote.",
        400: "That is the answer for five folds.",
    })
