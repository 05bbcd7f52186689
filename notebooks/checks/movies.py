import math
from typing import Any

from knn_teach import KNNClassifier, load
from knn_teach.exercises.registry import exercise
from knn_teach.exercises.values import AnyOf, expect
from knn_teach.translation import _


@exercise(1)
def my_distance(answer: Any) -> str | None:
    return expect(answer, math.dist([18, 90], [2, 100]), {
        356: _("That is the squared distance: take the root."),
        26: _("You added the two differences. Square each one first, and take the root at the "
              "end."),
        178: _("** 1/2 divides by two. Write ** 0.5 for a square root."),
        266: _("The root must be of the whole sum. Put parentheses around it."),
        18.7: _("That is the book's figure. Let Python work it out."),
    })


@exercise(2)
def fewest_kisses(answer: Any) -> str | None:
    model = KNNClassifier(k=3).fit(*load("movies"))
    fewest = model.predict([[60, kisses] for kisses in range(101)]).tolist().index("Romance")
    return expect(answer, fewest, [
        (AnyOf(*range(fewest)), _("With that many kisses it is still an action film. Try more.")),
        (AnyOf(*range(fewest + 1, 1000)),
         _("That is a romance, but so is a film with fewer kisses.")),
        ("Romance", _("That is the prediction. Give the number of kisses.")),
    ])
