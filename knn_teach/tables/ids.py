"""Ids, dates and counters tell rows apart, and say nothing about which rows are alike."""

import re

import numpy as np
import pandas as pd

from ..inputs.text import CATEGORY, SAMPLE
from ..translation import _
from .kinds import FEWEST_IDS, NUMBER, Column
from .wording import as_code, listed

ID_NAME = re.compile(
    r"(?i)(.*[\W_]|customer|client|user|member|employee|passenger|student|patient|subject|sample"
    r"|record|order|product|item|loan)?id|id[_ -][^(]*|identifier|.*[编序学工证单]号"
)
COUNTER_NAME = re.compile(
    r"(?i)(.*[\W_])?(index|idx|no|nr|num|number|code|key|#|roll|serial|phone)\.?|.*nummer"
)
BLANK_NAME = re.compile(r"(?i)column \d+|unnamed: ?\d+|row(names)?")
PADDED = re.compile(r"0\d\d+")  # no measurement is written 007
RUN = 8  # so many numbers are in order, or fill a range, by chance under 1 time in 400
CHANCE_REPEATS = 6  # where chance gives so many repeats, it gives none 1 time in 400


def whole_numbers(column: Column, cells: pd.Series) -> np.ndarray:
    """The first values, if the column holds bare whole numbers other than 0 and 1, or none."""
    if column.kind != NUMBER or column.unit:
        return np.empty(0)
    values = column.convert(cells.iloc[:SAMPLE]).to_numpy(float)
    values = values[~np.isnan(values)]
    return values if len(values) > 1 and values.max() > 1 and not (values % 1).any() else values[:0]


def is_id(name: str, column: Column, cells: pd.Series, has_names: bool) -> bool:
    """Do its name and its values both say so?"""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)  # as in PassengerId
    values = whole_numbers(column, cells)
    if ID_NAME.fullmatch(words):
        return column.kind == CATEGORY or len(values) > 0
    if not len(values) or len(np.unique(values)) < 0.95 * len(values):
        return False
    is_dense = np.ptp(values) < 1.2 * len(cells)
    if BLANK_NAME.fullmatch(name):
        is_first_or_dense = has_names and (is_dense or name.endswith(" 0") or name.isalpha())
        return is_first_or_dense or (values[0] in (0, 1) and counts_up(values))
    is_long = values.min() >= 1e4 and (values % 10).any()
    return bool(COUNTER_NAME.fullmatch(words)) and (is_dense or is_long or is_in_order(values))


def may_be_id(column: Column, cells: pd.Series) -> bool:
    """Do its values alone say so? Measurements can look the same, so this leads to a question."""
    if not len(values := whole_numbers(column, cells)) or not np.ptp(values):
        return False
    texts = (
        [cell for cell in cells[:SAMPLE] if isinstance(cell, str)]
        if cells.dtype.kind == "O"
        else []
    )
    if any(set(".,") & set(text) for text in texts):  # only an amount is written 52,000
        return False
    is_padded = any(map(PADDED.fullmatch, texts))
    is_round = not (values % 10).any()
    is_code = is_in_order(values) or has_too_few_repeats(values) or is_long_code(values)
    return is_padded or counts_up(values) or (is_code and not is_round)


def counts_up(values: np.ndarray) -> bool:
    return len(values) >= FEWEST_IDS and set(np.diff(values)) in ({1}, {-1})


def is_in_order(values: np.ndarray) -> bool:
    return len(values) >= RUN and set(np.sign(np.diff(values))) in ({1}, {-1})


def has_too_few_repeats(values: np.ndarray) -> bool:
    """Measurements in so narrow a range would often be equal."""
    n, distinct, choices = len(values), len(np.unique(values)), np.ptp(values) + 1
    expected = n + choices * np.expm1(n * np.log1p(-1 / choices))
    fills_range = distinct == n == choices >= RUN
    return fills_range or (expected >= CHANCE_REPEATS and n - distinct <= expected / 10)


def is_long_code(values: np.ndarray) -> bool:
    """Many digits that all matter, as in account numbers, postcodes, and dates like 20200105."""
    if values.min() < 1e4:
        return np.median(values) >= 1e5 and np.mean(values % 10 == 0) < 0.5
    digits = np.log10(values).astype(int) + 1
    is_narrow = len(values) > 2 and np.ptp(values) < values.min() / 10
    is_fixed_length = np.ptp(digits) == 0 and (len(values) >= RUN or digits[0] >= 8)
    is_exact = np.mean(values % 10 == 0) < 0.5
    return is_narrow or (is_exact and (is_fixed_length or np.median(values) >= 1e5))


def question(names: list[str]) -> ValueError:
    problem = _(
        "The numbers in {names} could be ids, dates or counters, which say nothing about which "
        "rows are alike. If they are, add exclude={code}. If they are measurements, add "
        "include={code}."
    )
    both = _("Each column goes in one of the two lists.") if names[1:] else ""
    return ValueError(f"{problem.format(names=listed(names), code=as_code(names))} {both}".strip())
