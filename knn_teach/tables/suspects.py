"""Spot the rows and columns that would quietly spoil a result."""

import re
from unicodedata import normalize

import numpy as np
import pandas as pd

from .kinds import CATEGORY, NUMBER, SAMPLE, Column
from .numbers import MISSING

ID_NAME = re.compile(r"(?i:(.*[\W_])?id|id[_ -][^(]*|identifier|.*[编序学工证单]号)|.*[a-z]I[dD]")
COUNTER_NAME = re.compile(r"(?i)(.*[\W_])?(index|idx|no|nr|num|number|code|key|#)\.?|.{4,}id")
BLANK_NAME = re.compile(r"(?i)column \d+|unnamed: ?\d+|row(names)?")
TOTAL = re.compile(
    r"(?i)((?:grand )?totals?:?|gesamt|summe?|[合总]计)|(sub-?total|小计)|mean|average"
)
LONG_RUN = 20  # fewer consecutive numbers than this are as likely to be hours or doses


def not_data(cells: pd.DataFrame, label: str | None = None) -> pd.Series:
    """The reason for each row that is not a row of the table. A blank row has an empty one."""
    reasons: dict[int, str] = {}
    counts = cells.notna().to_numpy().sum(axis=1, dtype=np.int32)
    last, texts = cells.index[counts > 1][-3:], cells.select_dtypes(exclude="number")
    for name, text in texts.items():
        for word in (cell for cell in text.unique() if isinstance(cell, str)):
            if (
                word.startswith("# ")
                and name == cells.columns[0]
                and not text.str[:2].eq("# ").all()
            ):
                reasons |= dict.fromkeys(cells.index[text == word], "a comment")
            elif total := TOTAL.fullmatch(word.strip()):
                lines = cells.index[text == word]  # a class, too, may be called "average"
                is_last = len(lines) == 1 and lines[0] in last and (total[1] or name != label)
                reasons |= dict.fromkeys(lines if is_last or total[2] else [], "a total")
    if texts.shape == cells.shape:
        reasons |= dict.fromkeys(
            cells.index[(cells == cells.columns).all(axis=1)], "the header again"
        )
    elif len(cells) > 4 and is_sum(cells.select_dtypes("number")):
        reasons[cells.index[-1]] = "a total"
    for line, row in zip(cells.index[counts < 2], cells[counts < 2].to_numpy(object, na_value="")):
        if (is_blank := not "".join(map(str, row)).strip()) or len(row) > 2:
            reasons.setdefault(line, "" if is_blank else "a lone cell")
    return pd.Series(reasons, dtype=str)


def is_sum(numbers: pd.DataFrame) -> bool:
    """Is the last row the sum of the others, in two columns or more?"""
    last = numbers.iloc[-1].dropna()
    sums = (np.isclose(2 * value, numbers[name].sum()) for name, value in last.items())
    return (last.abs() > 1).sum() > 1 and all(sums)


def is_id(name: str, column: Column, cells: pd.Series, has_names: bool) -> bool:
    """Does a column only tell rows apart? Where it could as well be a feature, ask."""
    if column.kind != NUMBER or column.unit:
        return column.kind == CATEGORY and bool(ID_NAME.fullmatch(name))
    values = column.convert(cells.iloc[:SAMPLE] if cells.dtype.kind == "O" else cells).to_numpy()[
        :SAMPLE
    ]
    values = values[~np.isnan(values)]
    if len(values) < 2 or (values % 1).any() or values.max() <= 1:  # has_id is 0 or 1
        return False
    if ID_NAME.fullmatch(name):
        return True
    if len(np.unique(values)) < 0.95 * len(values):
        return False
    is_dense = np.ptp(values) < 1.2 * len(cells)
    is_serial = values.min() >= 1e4 and np.ptp(values) < values.min() and (values % 10).any()
    counts_rows = values[0] in (0, 1) and (np.diff(values) == 1).all()
    if BLANK_NAME.fullmatch(name) and (has_names or (counts_rows and len(values) >= 5)):
        return True
    if COUNTER_NAME.fullmatch(name) and (is_dense or is_serial):
        return True
    is_years = values.min() >= 1800 and values.max() <= 2100
    is_run = np.ptp(values) < len(cells) and not is_years
    if len(values) >= LONG_RUN and (is_run or (is_serial and (np.diff(values) > 0).all())):
        raise ValueError(
            f'Column "{name}" has a new number in each row, from {values.min():.0f} up. If it only '
            f'tells rows apart, add exclude=["{name}"]. If it is a feature, add include=["{name}"].'
        )
    return False


def looks_like_serial(column: pd.Series) -> bool:
    """Long, nearly distinct whole numbers: probably ids, but they could be prices."""
    values = pd.to_numeric(column.head(SAMPLE), errors="coerce").dropna()
    return values.median() >= 1e5 and not (values % 1).any() and values.duplicated().mean() < 0.1


def repeats_label(column: pd.Series, y: pd.Series) -> bool:
    """Does each value go with one label, and each label with one value, too often for chance?"""
    for step in len(y) // 300 + 1, 1:  # a sample clears most columns
        values, labels = np.asarray(column.array[::step]), np.asarray(y.array[::step])
        values, labels = values[~pd.isna(values)], labels[~pd.isna(values)]
        codes, distinct = pd.factorize(values)  # numbered in order of appearance
        if len(values) < 10 or len(distinct) < 2 or (codes != pd.factorize(labels)[0]).any():
            return False
        if 2 * len(distinct) > len(values):  # with few repeats, it must be like grams and kilograms
            is_numeric = values.dtype.kind in "iuf" and labels.dtype.kind in "iuf"
            if is_numeric and abs(np.corrcoef(values, labels)[0, 1]) < 1 - 1e-12:
                return False
            if step == 1:
                return is_numeric
    return True


def label_remarks(y: pd.Series) -> list[str]:
    """Labels are kept as written, so point out those that may not be what was meant."""
    labels = y.unique().tolist() if y.dtype == "str" else []
    alike: dict[str, list[str]] = {}
    for label in labels:  # the signs in <=50K, A- and 1.5 do matter
        letters = re.sub(r"[\s_!'\"]|[.,;:](?!\d)|(?<=\w)-(?=\w)", "", normalize("NFKC", label))
        alike.setdefault(letters.casefold(), []).append(label)
    return [
        f"The labels {group} differ only in case or punctuation, and are kept as separate classes."
        for group in alike.values()
        if len(group) > 1
    ][:5] + [
        f'The label "{label}" is kept as a class. If it means "missing", empty those cells.'
        for label in labels
        if label in MISSING
    ]
