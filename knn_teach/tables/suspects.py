"""Spot the rows and columns that would quietly spoil a result."""

import re
from unicodedata import normalize

import numpy as np
import pandas as pd

from .kinds import CATEGORY, NUMBER, SAMPLE, Column
from .numbers import MISSING

ID_NAME = re.compile(
    r"(?i:(.*[\W_]|customer|user|passenger|student|patient|order|loan)?id"
    r"|id[_ -][^(]*|identifier|.*[编序学工证单]号)|.*[a-z]I[dD]"
)
COUNTER_NAME = re.compile(r"(?i)(.*[\W_])?(index|idx|no|nr|num|number|code|key|#)\.?|.*nummer")
BLANK_NAME = re.compile(r"(?i)column \d+|unnamed: ?\d+|row(names)?")
SUMMARY = re.compile(
    r"(?i)(\w+ )?(totals?|sum|summe|gesamt|average|mean|[合总]计|平均)( \(.*\))?:?"
)
FURTHER_SUMMARY = re.compile(r"(?i)max(imum)?|min(imum)?|median|std|stdev|count")  # or a person
LONE_CELL = "a lone cell"
LONG_RUN = 20  # fewer consecutive numbers than this are as likely to be hours or doses


def not_data(cells: pd.DataFrame, label: str) -> pd.Series:
    """The reason for each row that is not a row of the table. A blank row has an empty one."""
    counts = cells.notna().to_numpy().sum(axis=1, dtype=np.int32)
    reasons = dict.fromkeys(summaries(cells, cells.index[counts > 1], label), "a total")
    if (firsts := cells.iloc[:, 0]).dtype.kind == "O":
        for pattern, reason in (r"# .*", "a comment"), (r"(?i)sub-?total.*|小计", "a total"):
            found = [cell for cell in firsts.dropna().unique() if re.fullmatch(pattern, str(cell))]
            if found and not (is_found := firsts.isin(found)).all():
                reasons |= dict.fromkeys(cells.index[is_found], reason)
    if cells.select_dtypes("number").empty:
        is_header = (cells == cells.columns).all(axis=1)
        reasons |= dict.fromkeys(cells.index[is_header], "the header again")
    for line, row in zip(cells.index[counts < 2], cells[counts < 2].to_numpy(object, na_value="")):
        if (is_blank := not "".join(map(str, row)).strip()) or len(row) > 2:
            reasons.setdefault(line, "" if is_blank else LONE_CELL)
    return pd.Series(reasons, dtype=str)


def summaries(cells: pd.DataFrame, rows: pd.Index, label: str) -> list[int]:
    """The rows at either end that start with a word such as Total, or that add up the others."""
    starts = {
        line: row.dropna().head(1) for line, row in cells.loc[[*rows[:1], *rows[-6:]]].iterrows()
    }

    def named(pattern: re.Pattern[str]) -> list[int]:  # a category may be called "average" too
        found = {n: s for n, s in starts.items() if pattern.fullmatch(str(s.iloc[0]).strip())}
        return [n for n, s in found.items() if (cells[s.index[0]] == s.iloc[0]).sum() == 1]

    if (found := named(SUMMARY)) or len(rows) < 5:
        return found and found + named(FURTHER_SUMMARY)
    numbers = cells.select_dtypes("number")
    last = numbers.loc[rows[-1]].dropna()
    adds_up = all(np.isclose(2 * value, numbers[name].sum()) for name, value in last.items())
    is_sum = adds_up and (last.abs() > 1).sum() > 1 and label in cells
    return [rows[-1]] if is_sum and (cells[label] == cells[label][rows[-1]]).sum() <= 1 else []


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
    is_long = values.min() >= 1e4 and (values % 10).any()
    counts_rows = len(values) >= 5 and values[0] in (0, 1) and (np.diff(values) == 1).all()
    is_first_or_dense = has_names and (is_dense or name[-2:] == " 0" or name.isalpha())
    if BLANK_NAME.fullmatch(name) and (is_first_or_dense or counts_rows):
        return True
    if COUNTER_NAME.fullmatch(name) and (is_dense or is_long):
        return True
    is_years = values.min() >= 1800 and values.max() <= 2100
    is_serial = is_long and np.ptp(values) < values.min() and (np.diff(values) > 0).all()
    if len(values) >= LONG_RUN and ((is_dense and not is_years) or is_serial):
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
    labels = y.unique().tolist() if y.dtype.kind == "O" else []
    alike: dict[str, list[str]] = {}
    for label in labels:  # the signs in <=50K, A- and 1.5 do matter
        letters = re.sub(r"[\s_!'\"]|[.,;:](?!\d)|(?<=\w)-(?=\w)", "", normalize("NFKC", label))
        key = re.sub(r"(\.\d*?)0+$", r"\1", letters.casefold())  # 0.5 and 0.50
        alike.setdefault(key, []).append(label)
    return [
        f"The labels {group} differ only in how they are written, and are kept as separate classes."
        for group in alike.values()
        if len(group) > 1
    ][:5] + [
        f'The label "{label}" is kept as a class. If it means "missing", empty those cells.'
        for label in labels
        if label in [*MISSING, "-"]
    ]
