import math
from typing import Any

from knn_teach import KNNClassifier, load
from knn_teach.exercises.course import exercise
from knn_teach.exercises.values import expect, folded_text


@exercise(1)
def my_distance(answer: Any) -> str | None:
    return expect(answer, math.dist([18, 90], [2, 100]), {
        356: "That is the squared distance: take the root.",
        26: "You added the two differences. Square each one first, and take the root at the end.",
        178: "** 1/2 divides by two. Write ** 0.5 for a square root.",
        266: "The root must be of the whole sum. Put parentheses around it.",
        18.7: "That is the book's figure. Let Python work it out.",
    })


@exercise(2)
def prediction(answer: Any) -> str | None:
    label = KNNClassifier(k=3).fit(*load("movies")).predict([60, 50])
    return expect(folded_text(answer), folded_text(label), [
        ("romance", "The model disagrees. Did you ask about this film, with its kicks first?"),
        ([60, 50], "That is the query. Pass it to model.predict."),
    ])
