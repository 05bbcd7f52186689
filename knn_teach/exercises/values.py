"""Compare an answer with the expected value, and say how it differs."""

import math
import reprlib
from collections.abc import Mapping
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np

from ..translation import N_, _
from .verdicts import NotTried, NotYet, say, verdict_of

TOLERANCE = 1e-6  # room for float32, and for adding in another order
# Rounding is fair if it moves a number no more than keeping three digits can. With two decimals
# or more, as in 0.17, it may move it as much as keeping two digits can.
THREE_DIGITS, TWO_DIGITS = 0.005, 0.05
LONGEST_READ = 6  # items of a list that a message shows
WHY_NONE = N_(
    "A function without a return gives None. So do print, .sort(), shuffle and inplace=True, "
    "which return nothing."
)


class AnyOf:
    """An expected value with several right forms, such as the winner of a tied vote."""

    def __init__(self, *options: Any) -> None:
        self.options = [plain(option) for option in options]

    def __repr__(self) -> str:
        return " or ".join(map(repr, self.options))


def check(answer: Any, expected: Any, mistakes: Any = None) -> None:
    """Print whether an answer is right, wrong or not tried. A wrong answer never raises.

    mistakes maps each likely wrong answer to a message. Where the wrong answers are lists,
    give a list of (wrong answer, message) pairs.

    >>> check(25, 5, {25: "Take the root."})
    ✗ Not yet. Take the root.
    """
    say(verdict_of(lambda: judge(plain(answer), plain(expected), mistakes)))


def expect(answer: Any, expected: Any, mistakes: Any = None) -> str | None:
    """Judge one of the course's exercises, where brackets around a lone value do not matter."""
    pairs = [(unwrapped(wrong), message) for wrong, message in as_pairs(mistakes)]
    return judge(unwrapped(answer), unwrapped(expected), pairs)


def judge(answer: Any, expected: Any, mistakes: Any) -> str | None:
    """Return a remark on a right answer, or raise the verdict on any other."""
    options = [(expected, None), *((plain(wrong), text) for wrong, text in as_pairs(mistakes))]
    # An exact match comes first, so that a known mistake cannot pass for a rounding.
    matches = (text for loose in (False, True) for one, text in options if same(answer, one, loose))
    if (message := next(matches, "")) is None:
        return _("It is {number:,}.", number=tidied(expected)) if kind(expected) is Real else None
    if answer is None or (is_blank(answer) and contains(answer, None)):
        raise NotTried(_("If you did try, your answer came out as None. {why}", why=_(WHY_NONE)))
    if is_blank(answer):
        raise NotTried
    shown = _("Your answer is {yours}. The hint may help.", yours=reprlib.repr(tidied(answer)))
    raise NotYet(message or difference(answer, expected) or shown)


def as_pairs(mistakes: Any) -> list[tuple[Any, str]]:
    return list(mistakes.items() if isinstance(mistakes, Mapping) else mistakes or [])


def plain(value: Any) -> Any:
    """Arrays, Series, tables and tuples as plain lists, so that only the contents matter."""
    if hasattr(value, "__array__") and not isinstance(value, type):
        value = np.asarray(value).tolist()
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, Real | Decimal) and not isinstance(value, Integral):
        return float(value)
    return [plain(item) for item in value] if isinstance(value, list | tuple | range) else value


def unwrapped(value: Any) -> Any:
    value = plain(value)
    return unwrapped(value[0]) if isinstance(value, list) and len(value) == 1 else value


def is_blank(answer: Any) -> bool:
    if isinstance(answer, list):
        return bool(answer) and all(map(is_blank, answer))
    return answer is None or answer is ...


def contains(value: Any, item: Any) -> bool:
    return any(contains(part, item) for part in value) if isinstance(value, list) else value is item


def same(answer: Any, expected: Any, rounded: bool = False) -> bool:
    """Are two plain values equal? With rounded, the answer's numbers may be fairly rounded."""
    if isinstance(expected, AnyOf):
        return any(same(answer, option, rounded) for option in expected.options)
    if kind(answer) != kind(expected):
        return False
    if isinstance(answer, list):
        pairs = zip(answer, expected)
        return len(answer) == len(expected) and all(same(a, b, rounded) for a, b in pairs)
    if isinstance(answer, dict):
        keys = answer.keys()
        return keys == expected.keys() and all(same(answer[k], expected[k], rounded) for k in keys)
    if has_nan(answer):  # a known mistake may give NaN too
        return has_nan(expected)
    if kind(answer) is Real and float in (type(answer), type(expected)):
        return is_close(answer, expected, TOLERANCE) or (rounded and is_fair(answer, expected))
    return (answer == expected) is True


def is_close(answer: float, expected: float, tolerance: float) -> bool:
    return abs(answer) < 1e300 and math.isclose(answer, expected, rel_tol=tolerance, abs_tol=1e-12)


def is_fair(answer: float, expected: float) -> bool:
    """Is it the expected number, rounded without losing too much? A count is never rounded."""
    if isinstance(expected, int) or not is_close(answer, expected, TWO_DIGITS):
        return False
    fewest_decimals = -12 if is_close(answer, expected, THREE_DIGITS) else 2
    return any(
        is_close(answer, round(answer, decimals), TOLERANCE / 10)
        and abs(answer - expected) <= 0.500001 * 10.0**-decimals  # a half may go either way
        for decimals in range(fewest_decimals, 13)
    )


def kind(value: Any) -> type:
    return next(
        (each for each in (bool, Real, str, list, dict) if isinstance(value, each)), type(value)
    )


def describe_kind(value: Any) -> str:
    names = {
        bool: _("True or False"), Real: _("a number"), str: _("text"), list: _("a list or array"),
        dict: _("a dictionary"),
    }  # fmt: skip
    return names.get(kind(value)) or _("a {type}", type=type(value).__name__)


def shape(value: Any) -> tuple[int, ...]:
    """As in NumPy, as far down as the items are alike: a pair of a list and a label is (2,)."""
    if not isinstance(value, list):
        return ()
    inner = set(map(shape, value))
    return (len(value), *(inner.pop() if len(inner) == 1 else ()))


def layout(value: Any) -> str:
    match shape(value):
        case (items,):
            return _("{items} single values", items=items)
        case (rows, items):
            return _("{rows} rows of {items}", rows=rows, items=items)
    return _("the shape {shape}", shape=shape(value))


def tidied(value: Any) -> Any:
    """Numbers with six digits, so that 0.1 + 0.2 is shown as 0.3."""
    if isinstance(value, list):
        return [tidied(item) for item in value]
    return float(f"{value:.6g}") if isinstance(value, float) else value


def has_nan(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(has_nan, value))
    return isinstance(value, float) and math.isnan(value)


def difference(answer: Any, expected: Any) -> str:
    """Say how an unforeseen answer is wrong, if that is plain, without giving the right one."""
    expected = expected.options[0] if isinstance(expected, AnyOf) else expected
    if callable(answer):
        return _("That is the function itself. Call it, with parentheses.")
    if contains(answer, ...):
        return _("Part of the answer is still missing.")
    if contains(answer, None):
        return _("Part of the answer is None. {why}", why=_(WHY_NONE))
    if has_nan(answer):
        return _("Your answer has NaN (not a number). Look for 0 / 0, or the root of a negative.")
    if isinstance(answer, complex):
        return _("That is the root of a negative number. For a power, write ** and not ^.")
    if kind(answer) != kind(expected):
        has_commas = kind(expected) is Real and shape(answer) in [(2,), (3,), (4,), (5,)]
        commas = _(" In Python a comma divides items, so write 1234.5 without one.") * has_commas
        kinds = {"right": describe_kind(expected), "yours": describe_kind(answer)}
        return _("The answer should be {right}, and yours is {yours}.", **kinds) + commas
    if shape(answer) != shape(expected):
        if shape(answer)[1:] == shape(expected)[1:]:
            lengths = {"right": len(expected), "yours": len(answer)}
            return _("The answer should have a length of {right}. Yours has {yours}.", **lengths)
        layouts = {"right": layout(expected), "yours": layout(answer)}
        return _("The answer should have {right}, and yours has {yours}.", **layouts)
    if isinstance(answer, str) and answer.strip().lower() == expected.lower():
        return _("Nearly: look at the capital letters and spaces.")
    if isinstance(expected, float) and is_close(answer, expected, TWO_DIGITS):
        return _("That is close, but not right. Check each step, and if you rounded, round less.")
    if isinstance(expected, float) and 0 < expected < 1 and same(answer, 100 * expected, True):
        return _("Give a share between 0 and 1, not a percentage.")
    if isinstance(answer, list) and len(answer) > LONGEST_READ:
        first = next(i for i, pair in enumerate(zip(answer, expected)) if not same(*pair, True))
        return _("The first wrong item is at position {first}. The hint may help.", first=first)
    return ""
