"""Step 3: among the first rows, find the names of the columns and the start of the data."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from ..validation import is_whole
from .numbers import MISSING, as_text, unit_of

Row = list[str]
MOST_LISTED = 8  # names or lines in a note, which should stay short enough to be read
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
    used, columns = commonest(map(filled, body)), zip(*body[len(body) // 2 :])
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
    above = [i for i in above if len(rows[i]) == len(body[-1])]
    if above and (numeric or first == len(rows)):
        top = max(above, key=lambda i: (min(filled(rows[i]), used), rows[i][0][:1] != "#", -i))
        return (top, top) if header is False and rows[top][0][:1] != "#" else (top, top + 1)
    if header is None:
        header = is_header(rows[first], list(filter(any, rows[first + 1 :])), numeric, named)
    return first, first + header


def is_header(row: Row, below: list[Row], numeric: list[int], named: list[str]) -> bool:
    """Decide about a first row that has the same kinds of cell as the rest, or ask."""
    columns = [Counter(column) for column in zip(*below)] or [Counter() for _ in row]
    unique = [cell for cell, column in zip(row, columns) if cell not in column]
    if {fold(name) for name in named} & {fold(cell) for cell in unique}:
        return True
    if not numeric and len(unique) == len(row):
        return True
    has_odd_word = any(
        cell not in column and cell not in MISSING and unit_of(cell) is None
        and (i in numeric or min(column.values(), default=0) > 2)
        for i, (cell, column) in enumerate(zip(row, columns))
    )  # fmt: skip
    years = [sum(bool(YEAR.fullmatch(cell)) for cell in each) for each in [row, *below[:3]]]
    counts_columns = is_scale(row) and not any(map(is_scale, below[:3]))
    if has_odd_word or counts_columns or years[0] >= max(years[1:], default=0) + 2:
        raise ValueError(
            f"The first row, {row[:8]}, could be a header or data. Say which, with header=True "
            "or header=False."
        )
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
    raise ValueError(
        f"The header has {len(names)} names, but the rows have {len(names) + 1} cells. Which one "
        f"is missing? Give them all, as in header={[*names, 'another']}."
    )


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
    found = [i for i, name in enumerate(names) if name == wanted]
    found = found or [i for i, name in enumerate(names) if fold(name) == fold(str(wanted))]
    if len(found) != 1:
        raise ValueError(
            f"There is no single column {wanted!r}. Give a position from 0 to {len(names) - 1}, "
            f"or one of these names: {listed(names, 60)}."
        )
    return found[0]


def listed(items: Iterable[Any], most: int = MOST_LISTED) -> str:
    shown = [f'"{item}"' if isinstance(item, str) else str(item) for item in items]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most} more" if shown[most:] else "")
