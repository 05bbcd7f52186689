"""A column that is not numbers holds categories, dates or free text. Only the first can be used."""

import datetime
import re
from collections import Counter
from typing import Any

import numpy as np
import pandas as pd

from ..translation import N_, _

CATEGORY, DATE, TEXT = N_("text"), N_("dates"), N_("free text")
UNUSABLE = {
    DATE: N_(
        'Column "{name}" holds dates or times. Turn them into numbers, such as days since the '
        "first."
    ),
    TEXT: N_(
        'Column "{name}" holds free text, where no two rows match. Turn it into numbers, such as '
        "word counts."
    ),
}
MOST_CATEGORIES = 1000  # each becomes a column, and more would fill the memory
SAMPLE = 1000  # cells, which are enough to show a column's kind
SENTENCE = 4  # words; a shorter cell may be a name
MONTH = (
    r"(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    r"|oct(ober)?|nov(ember)?|dec(ember)?)\.?"
)
DATES = re.compile(
    rf"(?i)(\d{{1,4}}([-/.])\d\d?\2\d{{1,4}}|\d{{4}}[-/年](0[1-9]|1[0-2])\b|\d{{4}}年\d+月\w*"
    rf"|(\d\d?[- ])?{MONTH}[- ]\d+(, \d+)?|\d\d?:\d\d(:\d\d)?)"
    r"([T ][\d:. +apmZ-]+(GMT|UTC)?[-+\d:]*)?"
)
TIMES = datetime.date, datetime.time, datetime.timedelta, pd.Period, np.datetime64, np.timedelta64


def holds_dates(column: Any) -> bool:
    """Is its type one of dates or of durations?"""
    return issubclass(column.dtype.type, TIMES)


def sample_counts(cells: pd.Series) -> pd.Series:
    """How often each value comes in a sample. Every n-th cell could miss a value that cycles."""
    cells = cells.dropna()
    rows = np.random.default_rng(0).choice(len(cells), min(len(cells), SAMPLE), replace=False)
    counts = Counter(cells.iloc[rows])
    return pd.Series(counts.values(), pd.Index(counts, dtype=object), dtype=int)


def kind_of_words(cells: pd.Series) -> str:
    """DATE, TEXT or CATEGORY, for cells that are not numbers."""
    counts = sample_counts(cells)
    is_date = [isinstance(c, TIMES) or bool(DATES.fullmatch(str(c))) for c in counts.index]
    if 2 * counts[is_date].sum() > counts.sum():
        return DATE
    # A Chinese character counts as half a word.
    words = [len(re.findall(r"[一-鿿]{2}|[^\s一-鿿]+", str(cell))) for cell in counts.index]
    return TEXT if 2 * len(counts) > counts.sum() and np.median(words) >= SENTENCE else CATEGORY


def categories_of(column: pd.Series) -> pd.Index | None:
    """The distinct values of a column of names, or None if most of it is numbers."""
    counts = column.value_counts(sort=False)
    if not isinstance(column.dtype, pd.CategoricalDtype):
        if (kind := kind_of_words(column)) in UNUSABLE:
            fix = _('If they are names of categories, mark them with .astype("category").')
            raise ValueError(f"{_(UNUSABLE[kind], name=column.name)} {fix}")
        is_number = pd.to_numeric(counts.index, errors="coerce").notna()
        if is_number.all() and counts.index.inferred_type == "string":
            problem = _(
                'Column "{name}" holds numbers stored as text. Use .astype(float) if they are '
                'measurements, or .astype("category") if they are names.'
            )
            raise ValueError(problem.format(name=column.name))
        if 2 * counts[is_number].sum() >= counts.sum():
            return None
    if len(counts) > MOST_CATEGORIES:
        problem = _(
            'Column "{name}" has {count:,} different text values, and the limit is {most:,}. '
            "Leave it out: a name or an id says nothing about nearness."
        )
        raise ValueError(problem.format(name=column.name, count=len(counts), most=MOST_CATEGORIES))
    return pd.Index(sorted(counts.index[counts > 0], key=str), dtype=object)
