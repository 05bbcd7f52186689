"""Step 4: decide once what kind of thing a column holds, and convert its cells to match."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..inputs.text import CATEGORY, SAMPLE, kind_of_words, sample_counts
from ..translation import N_, _
from .decimals import Habits, decimal_of
from .numbers import DASHES, MISSING, MOST_CODES, as_text, find_decimal, to_number, unit_of
from .wording import MOST_LISTED, as_code

NUMBER, BOOLEAN, ID = N_("a number"), N_("true or false"), N_("a row number or id")
TRUTH = {"true": 1, "false": 0}
# Answers such as 5more, >3, 1-2 hours and More than 3.
OPEN_ENDED = (
    r"\d+ ?(\+.*|(or )?more|st|nd|rd|th)|[<>≤≥]=? ?\d+.*|\d+ ?[-–~] ?\d+\D*"
    r"|([A-Za-z]+ ){2,}\d+\D*|\d+( [A-Za-z]+){2,}|[一-鿿]+ ?\d+\D*|\d+ ?[一-鿿]{3,}"
)
FEWEST_IDS = 5  # with fewer rows, any column may count up, or have no two cells alike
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

    def misfits(self, cells: pd.Series, values: pd.Series) -> pd.Series:
        """The cells that convert could not turn into values. A dash is a gap, and not one."""
        if values is cells or values.dtype != float:
            return cells.iloc[:0]
        odd = cells[values.isna() & cells.notna()]
        return odd[~odd.isin(DASHES)]

    def complaint(self, misfits: pd.Series) -> str:
        cell, line = misfits.iloc[0], misfits.index[0]
        is_infinite = re.fullmatch(r"(?i)[-+]?inf(inity)?", str(cell))
        return _(
            'Column "{name}" has {what} ("{cell}") on line {line}. If it is a slip, correct it. '
            "If it stands for a gap, add missing={code}.",
            name=misfits.name,
            what=_("an infinity") if is_infinite else _("text"),
            cell=cell,
            line=line,
            code=as_code([as_text(each) for each in misfits.unique()[:MOST_LISTED]]),
        )


def each_distinct(cells: pd.Series, function: Any, dtype: Any = "category") -> pd.Series:
    """Apply a function once to each distinct cell. It may give None."""
    codes, distinct = cells.factorize()
    results = pd.array([*map(function, distinct), None], dtype=object)
    results = pd.Categorical.from_codes(*results.factorize()) if dtype == "category" else results
    return pd.Series(results.astype(dtype).take(codes), cells.index, name=cells.name, copy=False)


def tidied(cells: pd.Series, missing: list[str] = MISSING) -> pd.Series:
    """Text without stray spaces, each accent spelled one way, and NaN for what means missing."""

    def tidy(cell: Any) -> Any:
        text = as_text(cell)
        return None if text in missing else text if isinstance(cell, str) else cell

    if cells.dtype.kind not in "iuf":
        return each_distinct(cells, tidy)
    codes = [number for text in missing if (number := to_number(text, "", ".")) is not None]
    return cells.mask(cells.isin(codes)) if codes else cells


def find_kind(cells: pd.Series, habits: Habits) -> Column:
    """The kind of a column of tidied cells, of which some are not missing."""
    if cells.dtype.kind in "iuf":
        return Column(NUMBER)
    if (counts := counts_of(cells)).empty:
        return Column(CATEGORY)
    if all(as_text(cell).lower() in TRUTH for cell in counts.index):
        return Column(BOOLEAN)
    units, shares = units_of(counts)
    is_mixed = shares.sum() > 0.9 and len(counts) > FEW_LEVELS and find_decimal(counts.index)
    is_numeric = is_mixed or shares.max() >= 0.5  # a mix of units is an error later
    if is_numeric and not are_codes(counts, units, shares.idxmax()):
        return number_column(cells, habits)
    kind = kind_of_words(cells)
    is_unique = len(counts) == counts.sum() >= FEWEST_IDS or len(counts) > max(20, counts.sum() / 2)
    return Column(ID if kind == CATEGORY and is_unique else kind)


def number_column(cells: pd.Series, habits: Habits) -> Column:
    """How tidied cells write their numbers: in their commonest unit, with their decimal mark."""
    if cells.dtype.kind in "iuf" or (shares := units_of(counts_of(cells))[1]).empty:
        return Column(NUMBER)
    return Column(NUMBER, shares.idxmax(), decimal_of(cells, habits))


def counts_of(cells: pd.Series) -> pd.Series:
    return sample_counts(cells).drop(DASHES, errors="ignore")


def units_of(counts: pd.Series) -> tuple[pd.Series, pd.Series]:
    """The unit of each distinct cell, and each unit's share of all the cells."""
    units = pd.Series([unit_of(cell) for cell in counts.index], counts.index, dtype=object)
    return units, counts.groupby(units.to_numpy()).sum() / counts.sum()


def are_codes(counts: pd.Series, units: pd.Series, unit: str) -> bool:
    """Are cells that are mostly numbers really names? If not, the odd ones are slips."""
    odd, numbers = counts[units != unit], counts.index[units == unit]
    if odd.empty or not all(re.fullmatch(r"\d+\D*", as_text(cell)) for cell in numbers):
        return False
    words, least = odd.index.astype(str), max(2, counts.sum() / 10)
    is_open = words.str.fullmatch(OPEN_ENDED)
    is_level = is_open | (words.str.isalpha() & (odd >= least))
    is_no_slip = counts.min() > 1 or is_open.all()
    if len(counts) <= FEW_LEVELS and is_level.all() and is_no_slip:
        return True
    lettered = odd[words.str.fullmatch(r"[A-Z].*\d{3,}|\d+[A-Z]")]  # tickets, invoices, rooms
    return 20 * lettered.sum() >= counts.sum()


def label_kind(cells: pd.Series, habits: Habits) -> Column:
    """Labels are text, unless they are measurements, or are numbers that lose nothing as such."""
    if cells.dtype.kind in "iuf":
        return Column(NUMBER)
    distinct = pd.Series([cell for cell in cells.unique() if cell not in MISSING], dtype=object)
    if (others := distinct[~distinct.isin(DASHES)]).size > 1 and None not in map(unit_of, others):
        distinct = others
    units = set(distinct.head(SAMPLE).map(unit_of))
    is_code = distinct.map(as_text).str.fullmatch(r"0\d+|\d{16,}").any()  # 007, or too long
    has_decimals = any(re.fullmatch(r"-?\d+[.,]\d+", as_text(cell)) for cell in distinct[:SAMPLE])
    is_few = len(distinct) <= MOST_CODES and not has_decimals
    if distinct.empty or is_code or (len(units) > 1 and is_few):
        return Column(CATEGORY)
    column = find_kind(tidied(cells), habits)
    if column.kind != NUMBER or len(distinct) > MOST_CODES:
        return column if column.kind == NUMBER else Column(CATEGORY)
    is_sized = column.unit and 2 * len(distinct) <= len(cells)  # classes such as 5kg and 10kg
    numbers = column.convert(distinct).dropna()
    merged = numbers.duplicated().any() and (numbers % 1).any()  # as versions 1.1 and 1.10
    return Column(CATEGORY) if is_sized or merged else column
