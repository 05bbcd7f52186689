"""Checks on settings. Each error gives the fact and the fix."""

from collections.abc import Iterable
from numbers import Integral
from typing import Any

from .translation import N_, _

TRAINING_ROWS = N_("the number of training rows")


def is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def check_k(k: Any, most: int, what: str = TRAINING_ROWS) -> None:
    """what says where the limit comes from."""
    if not is_whole(k) or not 1 <= k <= most:
        problem = _("k must be a whole number from 1 to {most}, {what}. It is {k}.")
        shown = repr(k) if isinstance(k, str) else k
        raise ValueError(problem.format(most=most, what=_(what), k=shown))


def check_choice(name: str, value: Any, choices: Iterable[Any]) -> None:
    if value not in list(choices):
        problem = _("{name} must be one of {choices}. It is {value!r}.")
        listed = ", ".join(map(repr, choices))
        raise ValueError(problem.format(name=name, choices=listed, value=value))


def check_pairing(X: Any, y: Any) -> None:
    """Rows and labels are paired by position, so one must not have been reordered alone."""
    if not (hasattr(X, "iloc") and hasattr(y, "iloc")) or X.index.equals(y.index):
        return
    if len(X) == len(y) and X.index.isin(y.index).all() and y.index.isin(X.index).all():
        problem = _(
            "The rows and the labels have the same index, but in another order. To pair them by "
            "index, pass y.loc[X.index]. To pair them as they stand, pass y.to_numpy()."
        )
        raise ValueError(problem)
