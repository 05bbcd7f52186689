"""Is the mark in 1.900 or 1,900 a decimal mark? Decide from what the file shows, or ask."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from ..translation import _
from .numbers import CURRENCY, find_decimal, split_number


@dataclass(frozen=True)
class Habits:
    """What is known of how a file writes its numbers."""

    given: str | None = None  # the decimal mark that the user named
    shown: str | None = None  # the one that the file's first rows show
    separator: str | None = None


def decimal_of(cells: pd.Series, habits: Habits) -> str:
    """A column's decimal mark: the one that its own numbers show, or else the user's."""
    distinct = cells.dropna().unique()
    if mark := find_decimal(distinct) or habits.given:
        return mark
    if not (doubtful := in_doubt(distinct, habits)):
        return habits.shown or "."
    line = cells.isin(doubtful).idxmax()
    problem = _(
        'Column "{name}" has "{cell}" on line {line}. Is that a decimal mark, or thousands? Name '
        'the file\'s decimal mark, with decimal="." or decimal=",".'
    )
    raise ValueError(problem.format(name=cells.name, cell=cells[line], line=line))


def in_doubt(distinct: Iterable[Any], habits: Habits) -> list[str]:
    """Of a column whose numbers do not show their mark, the cells that habits do not settle."""
    numbers = {c: number for c in distinct if isinstance(c, str) and (number := split_number(c))}
    has_bare = any(not set(".,") & set(digits) for digits, _unit in numbers.values())  # as 950

    def is_settled(digits: str, unit: str) -> bool:
        if "," in digits:
            return habits.shown == "," or (habits.shown == "." and (has_bare or not semicolons))
        if "." not in digits:
            return True
        if habits.shown == ",":  # but coordinates are often pasted in with points
            return has_bare
        if has_bare and (unit or digits.endswith("0")):  # 950 is not written 950.000
            return False
        is_money = re.fullmatch(CURRENCY, unit)
        has_cause = semicolons or is_money or (has_bare and habits.separator != ",")
        return habits.shown == "." or not has_cause

    semicolons = habits.separator == ";"
    return [cell for cell, number in numbers.items() if not is_settled(*number)]
