"""Step 3: among the first rows, find the names of the columns and the start of the data."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import prod
from typing import Any

from ..inputs.text import DATES
from ..translation import _
from ..validation import is_whole
from .numbers import MISSING, as_text, unit_of
from .wording import as_code, listed

Row = list[str]
BY_CHANCE = 0.02  # a row of text is a header if a row of data is less likely than this to be so new
MOST_HEADER_ROWS = 4
YEAR = re.compile(r"(18|19|20)\d\d")


def filled(row: Row) -> int:
    return sum(map(bool, row))


def commonest(items: Iterable[Any]) -> Any:
    """Of equally common items, the last met: the top of a file is the least typical part."""
    tally = Counter(items)
    return max(reversed(tally), key=lambda item: tally[item], default=1)


def shared_unit(cells: Row) -> str | None:
    """The unit of most of the cells, if most of them are numbers."""
    units = list(map(unit_of, cells))
    return unit if 2 * units.count(unit := commonest(units)) > len(units) else None


def find_top(rows: list[Row], header: bool | None, named: list[str]) -> tuple[int, int]:
    """The positions of the header and of the first row of data: equal if there is no header."""
    if not (body := [row for row in rows if filled(row) > 1 and row[0][:2] != "# "][-50:]):
        return 0, int(fold(rows[0][0]) in map(fold, named) if header is None else header)
    used, width = commonest(map(filled, body)), min(map(len, body))
    body = [row for row in body if len(row) == width]  # a longer row is an error later
    columns = zip(*body[len(body) // 2 :])
    units = [shared_unit([cell for cell in column if cell not in MISSING]) for column in columns]
    numeric = [i for i, unit in enumerate(units) if unit is not None]

    def is_data(row: Row) -> bool:
        fits = [unit_of(row[i]) == units[i] for i in numeric if row[i] not in MISSING]
        is_comment = row[0].startswith("#") and not body[-1][0].startswith("#")
        if is_comment or filled(row) <= max(1, used // 2) or (numeric and not fits):
            return False
        return 2 * sum(fits) >= len(fits) if numeric else filled(row) >= used - 1

    first = next((i for i, row in enumerate(rows) if is_data(row)), len(rows))
    above = [i for i in range(first) if filled(rows[i]) >= max(2, used - 1)]
    above = [i for i in above if len(rows[i]) == width]
    if above and (numeric or first == len(rows)):
        top = max(above, key=lambda i: (min(filled(rows[i]), used), rows[i][0][:1] != "#", -i))
        header = header is not False or rows[top][0].startswith("#")
    else:
        top, below = first, list(filter(any, rows[first + 1 :]))
        header = is_header(rows[top], below, numeric, named) if header is None else header
    if not header:
        return top, top
    first = top + 1
    while first < top + MOST_HEADER_ROWS and continues_header(rows[first:], numeric):
        first += 1
    return top, first


def continues_header(rows: list[Row], numeric: list[int]) -> bool:
    """Is the first a row of units or questions: text where the rest have numbers or few answers?"""
    if len(rows) < 3:
        return False
    columns = list(zip(*filter(any, rows[1:])))
    cells = {i: c for i, c in enumerate(rows[0][: len(columns)]) if c not in MISSING}
    if any(unit_of(cell) is not None or cell in columns[i] for i, cell in cells.items()):
        return False
    has_few = [4 * len(set(columns[i][MOST_HEADER_ROWS:])) < len(columns[i]) for i in cells]
    return any(i in numeric for i in cells) or (sum(has_few) > 1 and len(cells) == len(columns))


def is_header(row: Row, below: list[Row], numeric: list[int], named: list[str]) -> bool:
    """Decide about a first row that has the same kinds of cell as the rest, or ask."""
    columns = [Counter(column) for column in zip(*below)] or [Counter() for _ in row]
    unique = [cell for cell, column in zip(row, columns) if cell not in column]
    if {fold(name) for name in named} & {fold(cell) for cell in unique}:
        return True
    is_new = not numeric and len(unique) == len(row)
    # The share of a column's cells that come only once is the chance that another would be new.
    chances = (([*column.values()].count(1) + 1) / (len(below) + 1) for column in columns)
    has_dates = any(
        not DATES.fullmatch(cell) and all(map(DATES.fullmatch, column))
        for cell, column in zip(row, columns)
    )
    if is_new and (has_dates or prod(chances) < BY_CHANCE):
        return True
    has_odd_word = any(
        cell not in column and cell not in MISSING and unit_of(cell) is None
        and (i in numeric or min(column.values(), default=0) > 2)
        for i, (cell, column) in enumerate(zip(row, columns))
    )  # fmt: skip
    years = [sum(bool(YEAR.fullmatch(cell)) for cell in each) for each in [row, *below[:3]]]
    counts_columns = is_scale(row) and not any(map(is_scale, below[:3]))
    if is_new or has_odd_word or counts_columns or years[0] >= max(years[1:], default=0) + 2:
        problem = _(
            "The first row, {row}, could be a header or data. Say which, with header=True or "
            "header=False."
        )
        raise ValueError(problem.format(row=listed(row)))
    return False


def is_scale(row: Row) -> bool:
    """Do its numbers rise in equal steps, as the numbers of weeks or wavelengths do?"""
    numbers = [int(cell) for cell in row if cell.isdecimal()]
    steps = {after - before for before, after in pairwise(numbers)}
    return len(numbers) > max(2, len(row) // 2) and len(steps) == 1 and min(steps) > 0


def with_row_names(names: Row, rows: list[Row], is_quoted: bool) -> Row:
    """Names for rows that have one cell more. R gives its column of row names none."""
    firsts = [row[0] for row in rows]
    counts = [[str(start + i) for i in range(len(rows))] for start in (0, 1)]
    if firsts in counts or (is_quoted and len(set(firsts)) == len(firsts)):
        return ["", *names]
    problem = _(
        "The header has {names} names, but the rows have {cells} cells. Which one is missing? "
        "Give them all, as in header={code}."
    )
    code = as_code([*names, "another"])
    raise ValueError(problem.format(names=len(names), cells=len(names) + 1, code=code))


def distinct_names(given: Row, rows: list[Row]) -> dict[int, str]:
    """A name for each position, but for the empty columns at either edge."""
    used = [i for i, name in enumerate(given) if name or any(row[i] for row in rows)]
    names = [" ".join(name.split()) for name in given[used[0] : used[-1] + 1]]
    names[0], counts = re.sub(r"^# ?(?=\w)", "", names[0]), Counter(names)  # a header as a comment
    names = [f"{n} (column {i})" if n and counts[n] > 1 else n for i, n in enumerate(names)]
    return {used[0] + i: name or f"column {i}" for i, name in enumerate(names)}


def fold(name: str) -> str:
    return "".join(as_text(name).split()).casefold().lstrip("#")


def position(wanted: Any, names: Sequence[str]) -> int:
    if is_whole(wanted) and -len(names) <= wanted < len(names):
        return wanted
    if len(found := matches(str(wanted), names)) != 1:
        problem = _(
            "There is no single column {wanted!r}. Give a position from 0 to {last}, or one of "
            "these names: {names}."
        )
        raise ValueError(
            problem.format(wanted=wanted, last=len(names) - 1, names=listed(names, 60))
        )
    return found[0]


def matches(wanted: str, names: Sequence[str]) -> list[int]:
    """The columns of that name or, if there is none, of that name but for case and spaces."""
    found = [i for i, name in enumerate(names) if name == wanted]
    return found or [i for i, name in enumerate(names) if fold(name) == fold(wanted)]
