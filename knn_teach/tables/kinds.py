"""Step 4: decide once what kind of thing a column holds, and convert its cells to match."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..inputs.text import CATEGORY, SAMPLE, kind_of_words, sample_counts
from .numbers import MISSING, MOST_CODES, as_text, find_decimal, split_number, to_number, unit_of

NUMBER, BOOLEAN, ID = "a number", "true or false", "a row number or id"
TRUTH = {"true": 1, "false": 0}
OPEN_ENDED = r"\d+ ?(\+|(or )?more|st|nd|rd|th)|[<>]=? ?\d+"
STRINGS = pd.Series(["text"]).dtype  # str from pandas 3 on, and object before
FEW_LEVELS = 12  # the most values that a column such as 2, 3, 4 and 5more is taken to have


@dataclass
class Column:
    kind: str
    unit: str = ""
    decimal: str = "."

    def convert(self, cells: pd.Series) -> pd.Series:
        """The values of tidied cells. Those that do not fit this kind become NaN."""
        if self.kind == BOOLEAN:
            return each_distinct(cells, lambda cell: TRUTH.get(as_text(cell).lower()), float)
        if self.kind != NUMBER:
            return each_distinct(cells, as_text, STRINGS)
        if self.unit or cells.dtype.kind not in "iuf":
            cells = each_distinct(
                cells, lambda cell: to_number(cell, self.unit, self.decimal), float
            )
        return cells.mask(np.isinf(cells)) if np.isinf(cells.to_numpy()).any() else cells

    def convert_all(self, cells: pd.Series, fix: str) -> pd.Series:
        """As convert, but a cell that does not fit is an error."""
        values = self.convert(cells)
        may_fail = values is not cells and values.dtype == float
        if may_fail and (odd := values.isna() & cells.notna()).any():
            cell, line = cells[odd.idxmax()], odd.idxmax()
            what = "an infinity" if re.fullmatch(r"(?i)[-+]?inf(inity)?", str(cell)) else "text"
            raise ValueError(f'Column "{cells.name}" has {what} ("{cell}") on line {line}. {fix}')
        return values


def each_distinct(cells: pd.Series, function: Any, dtype: Any = "category") -> pd.Series:
    """Apply a function once to each distinct cell. It may give None."""
    codes, distinct = cells.factorize()
    results = pd.array([*map(function, distinct), None], dtype=object)
    results = pd.Categorical.from_codes(*results.factorize()) if dtype == "category" else results
    return pd.Series(results.astype(dtype).take(codes), cells.index, name=cells.name, copy=False)


def tidied(cells: pd.Series, missing: list[str] = MISSING) -> pd.Series:
    """Text without stray spaces, each accent spelled one way, and NaN for what means missing."""

    def tidy(cell: Any) -> Any:
        cell = as_text(cell) if isinstance(cell, str) else cell
        return None if cell in missing else cell

    return cells if cells.dtype.kind in "iuf" else each_distinct(cells, tidy)


def find_kind(cells: pd.Series, decimal: str | None, separator: str | None) -> Column:
    """The kind of a column of tidied cells, of which some are not missing."""
    if cells.dtype.kind in "iuf":
        return Column(NUMBER, decimal=decimal or ".")
    counts = sample_counts(cells)
    if all(as_text(cell).lower() in TRUTH for cell in counts.index):
        return Column(BOOLEAN)
    units = pd.Series([unit_of(cell) for cell in counts.index], counts.index, dtype=object)
    shares = counts.groupby(units.to_numpy()).sum() / counts.sum()
    is_mixed = shares.sum() > 0.9 and len(counts) > FEW_LEVELS and find_decimal(counts.index)
    is_numeric = is_mixed or shares.max() >= 0.5  # a mix of units is an error later
    if not is_numeric or are_codes(counts, units, unit := shares.idxmax()):
        kind = kind_of_words(cells)
        is_unique = len(counts) == counts.sum() >= 10 or len(counts) > max(20, counts.sum() / 2)
        return Column(ID if kind == CATEGORY and is_unique else kind)
    distinct = cells.dropna().unique()
    decimal = find_decimal(distinct) or decimal or ask_decimal(cells, separator)
    return Column(NUMBER, unit, decimal)


def are_codes(counts: pd.Series, units: pd.Series, unit: str) -> bool:
    """Are cells that are mostly numbers really names? If not, the odd ones are slips."""
    odd, numbers = counts[units != unit], counts.index[units == unit]
    if odd.empty or not all(re.fullmatch(r"\d+\D*", as_text(cell)) for cell in numbers):
        return False
    words, least = odd.index.astype(str), max(2, counts.sum() / 10)
    is_level = words.str.fullmatch(OPEN_ENDED) | (words.str.isalpha() & (odd >= least))
    is_no_slip = counts.min() > 1 or words.str.fullmatch(OPEN_ENDED).all()
    if len(counts) <= FEW_LEVELS and is_level.all() and is_no_slip:
        return True
    lettered = odd[words.str.fullmatch(r"[A-Z].*\d{3,}|\d+[A-Z]")]  # tickets, invoices, rooms
    return 20 * lettered.sum() >= counts.sum()


def ask_decimal(cells: pd.Series, separator: str | None) -> str:
    """No number shows the mark. A point is one unless the file gives cause for doubt."""
    numbers = {cell: split_number(as_text(cell)) for cell in cells.dropna().unique()}
    digits = {cell: number[0] for cell, number in numbers.items() if number}
    has_bare = any(each.isdigit() for each in digits.values())  # as 950 beside 1.900
    marks = ",." if separator == ";" or (separator != "," and has_bare) else ","
    unclear = [cell for cell in digits if isinstance(cell, str) and set(marks) & set(digits[cell])]
    if unclear and (doubtful := cells.isin(unclear)).any():
        raise ValueError(
            f'Column "{cells.name}" has "{cells[doubtful.idxmax()]}" on line {doubtful.idxmax()}. '
            'Is that a decimal mark, or thousands? Name the file\'s decimal mark, with decimal="." '
            'or decimal=",".'
        )
    return "."


def label_kind(cells: pd.Series, decimal: str | None, separator: str | None) -> Column:
    """Labels are text, unless they are measurements, or are numbers that lose nothing as such."""
    if cells.dtype.kind in "iuf":
        return Column(NUMBER)
    distinct = pd.Series([cell for cell in cells.unique() if cell not in MISSING], dtype=object)
    units = set(distinct.head(SAMPLE).map(unit_of))
    is_code = distinct.map(as_text).str.fullmatch(r"0\d+|\d{16,}").any()  # 007, or too long
    has_decimals = any(re.fullmatch(r"-?\d+[.,]\d+", as_text(cell)) for cell in distinct[:SAMPLE])
    is_few = len(distinct) <= MOST_CODES and not has_decimals
    if distinct.empty or is_code or (len(units) > 1 and is_few):
        return Column(CATEGORY)
    column = find_kind(tidied(cells), decimal, separator)
    if column.kind != NUMBER or len(distinct) > MOST_CODES:
        return column if column.kind == NUMBER else Column(CATEGORY)
    is_sized = column.unit and 2 * len(distinct) <= len(cells)  # classes such as 5kg and 10kg
    numbers = column.convert(distinct).dropna()
    merged = numbers.duplicated().any() and (numbers % 1).any()  # as versions 1.1 and 1.10
    return Column(CATEGORY) if is_sized or merged else column
