"""Spot the rows and columns that would quietly spoil a result."""

import re
from collections.abc import Callable, Iterator
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from ..inputs.text import SAMPLE
from ..translation import N_, _
from .kinds import NUMBER, Column, tidied
from .numbers import DASHES, MISSING, as_text, find_decimal, unit_of
from .wording import as_code

TOTAL = r"(?:totals?|sum|summe|gesamt|average|mean|[合总]计|汇总|平均值?)"
SUMMARY = re.compile(rf"(?i)(\w+ )?{TOTAL}( \(.*\))?:?|points possible")
HINT = re.compile(rf"(?i)\b{TOTAL}\b")
SUBTOTAL = re.compile(r"(?i)sub-?total.*|小计|(.+) (total|汇总)")  # as North Total, after North
FURTHER_SUMMARY = re.compile(r"(?i)max(imum)?|min(imum)?|median|std|stdev|count")  # or a person
A_TOTAL, COMMENT = N_("a total"), N_("a comment")
HEADER_AGAIN, LONE_CELL = N_("the header again"), N_("a lone cell")
ROUNDING = 1e-3  # a total of rounded numbers can be off by about this share


def not_data(cells: pd.DataFrame, label: str) -> pd.Series:
    """The reason for each row that is not a row of the table. A blank row has an empty one."""
    counts = cells.notna().to_numpy().sum(axis=1, dtype=np.int32)
    reasons = dict.fromkeys(summaries(cells, cells.index[counts > 1], label), A_TOTAL)
    if (firsts := cells.iloc[:, 0]).dtype.kind == "O":
        texts = {cell for cell in firsts.dropna().unique() if isinstance(cell, str)}
        comments = [text for text in texts if text.startswith("# ")]
        subtotals = [t for t in texts if (m := SUBTOTAL.fullmatch(t)) and (m[1] or t) in texts]
        for found, reason in (comments, COMMENT), (subtotals, A_TOTAL):
            if found and not (is_found := firsts.isin(found)).all():
                reasons |= dict.fromkeys(cells.index[is_found], reason)
    if cells.select_dtypes("number").empty:
        is_header = (cells == cells.columns).all(axis=1)
        reasons |= dict.fromkeys(cells.index[is_header], HEADER_AGAIN)
    for line, row in zip(cells.index[counts < 2], cells[counts < 2].to_numpy(object, na_value="")):
        if (is_blank := not "".join(map(str, row)).strip()) or len(row) > 2:
            reasons.setdefault(line, "" if is_blank else LONE_CELL)
    return pd.Series(reasons, dtype=str)


def summaries(cells: pd.DataFrame, rows: pd.Index, label: str) -> list[int]:
    """The rows at either end that are named by a word such as Total, or that add up the others."""
    ends = {line: row.dropna() for line, row in cells.loc[[*rows[:1], *rows[-6:]]].iterrows()}

    def named(matches: Callable[[str], Any], first_cells: int | None = 1) -> list[int]:
        return [
            line for line, row in ends.items() for name, cell in row.iloc[:first_cells].items()
            if matches(str(cell).strip()) and (cells[name] == cell).sum() == 1  # else a category
        ]  # fmt: skip

    if (found := named(SUMMARY.fullmatch)) or len(rows) < 5:
        return found and found + named(FURTHER_SUMMARY.fullmatch)
    hinted = named(HINT.search, None)  # Total sales, but also Total Recall, so check the numbers
    found = [line for line in hinted if sum(sums_in(cells, ends[line], or_mean=True)) > 1]
    for line in rows[0], rows[-1]:
        sizes = [c for c in ends[line] if unit_of(c) is not None and as_text(c) not in ("0", "1")]
        is_sum = len(sizes) > 1 and all(sums_in(cells, ends[line])) and label in cells
        if is_sum and (cells[label] == cells[label][line]).sum() <= 1:
            found.append(line)
    return found


def sums_in(cells: pd.DataFrame, row: pd.Series, or_mean: bool = False) -> Iterator[bool]:
    """For each number in a row, whether it is the sum, or the mean, of the rest of its column."""
    for name, cell in row.items():
        if (unit := unit_of(cell)) is not None:
            column = Column(NUMBER, unit, find_decimal(cells[name].head(SAMPLE)) or ".")
            values = column.convert(tidied(cells[name]))
            is_mean = or_mean and abs(values[row.name] - values.mean()) < values.std() / 100
            yield bool(is_mean or np.isclose(2 * values[row.name], values.sum(), ROUNDING))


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
    spelled = _("The labels {group} differ only in how they are written, and are separate classes.")
    gap = _('The label "{label}" is kept as a class. If it stands for a gap, add missing={code}.')
    return [spelled.format(group=group) for group in alike.values() if len(group) > 1][:5] + [
        gap.format(label=label, code=as_code([label]))
        for label in labels
        if label in MISSING + DASHES
    ]
