"""Compare an answer with the expected value, and say how it differs."""

import math
import reprlib
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

RIGHT, WRONG, NOT_TRIED = "✓ Right.", "✗ Not yet.", "○ Not tried yet."


def check(answer: Any, expected: Any, mistakes: Any = None) -> None:
    """Print whether an answer is right, wrong or not tried. A wrong answer never raises.

    mistakes maps each likely wrong answer to a message. Where the wrong answers are lists,
    give a list of (wrong answer, message) pairs.

    >>> check(25, 5, {25: "Take the root."})
    ✗ Not yet. Take the root.
    """
    answer, expected = plain(answer), plain(expected)
    pairs = mistakes.items() if isinstance(mistakes, Mapping) else mistakes or []
    if same(answer, expected) or is_rounded(answer, expected):
        print(RIGHT + (f" It is {answer:g}." if kind(answer) == "a number" else ""))
    elif is_blank(answer):
        print(NOT_TRIED, "Replace the ... with your answer, and run that cell first.")
    else:
        known = (message for wrong, message in pairs if same(answer, plain(wrong)))
        print(WRONG, next(known, None) or difference(answer, expected))


def plain(value: Any) -> Any:
    """Arrays, Series, tables and tuples as plain lists, so that only the contents matter."""
    if hasattr(value, "__array__") and not isinstance(value, type):
        value = np.asarray(value).tolist()
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list | tuple | range) else value


def is_blank(answer: Any) -> bool:
    if isinstance(answer, list):
        return bool(answer) and all(map(is_blank, answer))
    return answer is None or answer is ...


def same(a: Any, b: Any, tolerance: float = 1e-6) -> bool:
    if kind(a) != kind(b):
        return False
    if isinstance(a, list):
        return len(a) == len(b) and all(same(x, y, tolerance) for x, y in zip(a, b))
    if isinstance(a, dict):
        return a.keys() == b.keys() and all(same(a[key], b[key], tolerance) for key in a)
    if kind(a) == "a number" and not (isinstance(a, int) and isinstance(b, int)):
        return abs(a) < 1e300 and math.isclose(a, b, rel_tol=tolerance, abs_tol=1e-12)
    return (a == b) is True


def is_rounded(answer: Any, expected: Any) -> bool:
    """Is it the right number, fairly rounded to two decimals or more?"""
    is_close = isinstance(expected, float) and same(answer, expected, tolerance=0.01)
    return is_close and any(answer == round(expected, places) for places in range(2, 7))


def kind(value: Any) -> str:
    kinds = {
        bool: "True or False", Real: "a number", str: "text", list: "a list or array",
        dict: "a dictionary",
    }  # fmt: skip
    names = (name for type_, name in kinds.items() if isinstance(value, type_))
    return next(names, f"a {type(value).__name__}")


def shape(value: Any) -> tuple[int, ...]:
    return (len(value), *shape(value[0] if value else None)) if isinstance(value, list) else ()


def has_nan(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(has_nan, value))
    return isinstance(value, float) and math.isnan(value)


def difference(answer: Any, expected: Any) -> str:
    """Say how an unforeseen answer is wrong, without giving the right one away."""
    if callable(answer):
        return "That is the function itself. Call it, with parentheses."
    if isinstance(answer, list) and any(map(is_blank, answer)):
        return "Part of the answer is still missing."
    if has_nan(answer):
        return "Your answer has NaN (not a number). Look for 0 / 0, or the root of a negative."
    if kind(answer) != kind(expected):
        return f"The answer should be {kind(expected)}, and yours is {kind(answer)}."
    if shape(answer) != shape(expected):
        if shape(answer)[1:] == shape(expected)[1:]:
            return f"The answer should have {len(expected)} items, and yours has {len(answer)}."
        return f"The answer should have shape {shape(expected)}, and yours has {shape(answer)}."
    if isinstance(answer, str) and answer.strip().lower() == expected.lower():
        return "Nearly: look at the capital letters and spaces."
    if same(answer, expected, tolerance=0.005):
        return "Very close. If you rounded, let Python keep all the digits."
    return f"Your answer is {reprlib.repr(answer)}. The hint may help."
