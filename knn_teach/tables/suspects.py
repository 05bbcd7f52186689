"""Spot the columns and labels of a table that would quietly spoil a result."""

import re
from unicodedata import normalize

import numpy as np
import pandas as pd

from .layout import MISSING

ID = re.compile(r"(?i:(.*[\W_])?id|id[\W_].*|identifier|编号|序号)|.*[a-z]I[dD]")
COUNTER = re.compile(r"(?i)|#|unnamed: ?\d+|(.*[\W_])?(index|idx|row|rownames|no|nr|number)\.?")


def is_row_id(name: str | None, column: pd.Series) -> bool:
    """Does a column only tell rows apart? name is None in a file with no header.

    Rising or distinct whole numbers are not enough: years and sorted weights are like that too.
    """
    is_id, is_counter = (name is not None and kind.fullmatch(name) for kind in (ID, COUNTER))
    values = np.array(pd.to_numeric(np.asarray(column.array[:1000]), errors="coerce"), dtype=float)
    values = values[~np.isnan(values)]
    if len(values) < 2 or not np.isfinite(values).all() or (values % 1).any():
        return False
    if is_id:
        return True
    if is_counter:  # "NO" and "index" can be measurements too
        distinct = len(set(values)) == len(values)
        is_dense = np.ptp(values) < 1.2 * len(column)
        return distinct and (is_dense or not name or name.lower().startswith(("unnamed", "row")))
    counts_rows = values[0] in (0, 1) and (np.diff(values) == 1).all()
    return bool(counts_rows and len(values) >= (20 if name else 5))


def looks_like_serial(column: pd.Series) -> bool:
    """Long, nearly distinct whole numbers: probably ids, but they could be prices."""
    values = column.dropna().head(1000)
    return bool(
        values.median() >= 1e5 and not (values % 1).any() and values.duplicated().mean() < 0.1
    )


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
    if y.dtype.kind != "O":
        return []
    alike: dict[str, list[str]] = {}
    for label in (labels := y.unique().tolist()):
        alike.setdefault(re.sub(r"[\W_]", "", normalize("NFKC", label).casefold()), []).append(
            label
        )
    remarks = [
        f"The labels {group} differ only in case or punctuation, and are kept as separate classes."
        for letters, group in alike.items()
        if letters and len(group) > 1
    ]
    return remarks[:5] + [
        f'The label "{label}" is kept as a class. If it means "missing", empty those cells.'
        for label in labels
        if label in MISSING
    ]
