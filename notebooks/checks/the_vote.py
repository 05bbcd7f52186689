from typing import Any

from knn_teach.exercises.registry import exercise
from knn_teach.exercises.values import expect, unwrapped
from knn_teach.translation import _


def folded_text(value: Any) -> Any:
    """A label, however it is capitalized."""
    value = unwrapped(value)
    return value.strip().lower() if isinstance(value, str) else value


@exercise(1)
def winner(answer: Any) -> str | None:
    return expect(folded_text(answer), "dog", {
        "fish": _("The fish is nearest, but it has one vote. Only the tied classes can win."),
        "cat": _("That is the alphabetical rule. Which tied class has the nearest member?"),
    })


@exercise(2)
def share(answer: Any) -> str | None:
    return expect(answer, 4 / 7, {
        1 / 3: _("That gives each neighbor one vote. Weigh each by 1 / distance."),
        1 / 7:
            _("That weighs by the distance itself, so far neighbors count more. Use 1 / distance."),
        1: _("That is the triangle's weight. Divide it by the total of all three."),
        3 / 7: _("That is the squares' share."),
        4 / 3: _("Divide by the total of all three weights, the triangle's included."),
        7 / 4: _("That is the total weight. Divide the triangle's weight by it."),
    })
