from typing import Any

from knn_teach.exercises.registry import exercise
from knn_teach.exercises.values import expect
from knn_teach.translation import _


@exercise(1)
def rows_needed(answer: Any) -> str | None:
    return expect(answer, 10**8, {
        80: _("Each new feature multiplies the cells by 10. It does not add 10."),
        8**10: _("The base and the exponent are swapped."),
        10 ^ 8: _("In Python, ^ is not a power. Use **."),
        10e8: _("That is ten times too many. In Python, 10e2 is 1000. Use ** for a power."),
        (100, 0, 0): _("Leave out the commas: Python reads them as separate numbers."),
        800: _("Go on from 10, 100: three features make 1,000 cells."),
    })


@exercise(2)
def precision(answer: Any) -> str | None:
    return expect(answer, 30 / 40, {
        30 / 50: _("That is the recall. Precision is about the messages that it marked."),
        10 / 40: _("That is the share of its marks that are wrong. Precision is the share right."),
        40 / 30: _("That is upside down. Divide the right marks by all the marks."),
    })


@exercise(2)
def recall(answer: Any) -> str | None:
    return expect(answer, 30 / 50, {
        30 / 40: _("That is the precision. Recall is about all the messages that are spam."),
        30 / 60: _("There are 30 + 20 spam messages in all."),
        20 / 50: _("That is the share it missed. Recall is the share it found."),
        30 / 20: _("Divide by all the spam: the 30 found and the 20 missed."),
    })
