"""Step 5: choose the features. A column that the user names is always used."""

import pandas as pd

from ..inputs.text import CATEGORY, SAMPLE, UNUSABLE
from . import suspects
from .header import listed
from .kinds import BOOLEAN, ID, NUMBER, STRINGS, Column, find_kind, tidied
from .numbers import unit_of
from .sheet import Sheet

SPARE_ROWS = 1 / 3  # the share of the rows that gaps may cost before a column goes instead
MANY_GAPS = 0.1  # the share of its cells that such a column must lack


def choose_features(
    cells: pd.DataFrame, y: pd.Series, named: set[str], sheet: Sheet
) -> tuple[pd.DataFrame, dict[str, Column]]:
    """X, with its gaps, and the kind of each column."""
    columns, values, reasons = {}, {}, {}
    for name, written in cells.items():
        columns[name], values[name], reasons[name] = read_feature(written, y, name in named, sheet)
    numbers = (values[name] for name in cells if columns[name].kind == NUMBER and not reasons[name])
    if not any(each.isna().mean() <= SPARE_ROWS for each in numbers):  # then use the categories
        reasons = {name: "" if why == CATEGORY else why for name, why in reasons.items()}
    X = pd.DataFrame({name: values[name] for name in cells if not reasons[name]}, copy=False)
    reasons |= dict.fromkeys(gappy := gappy_columns(X, named), "many gaps")
    groups = {why: [n for n in cells if reasons[n] == why] for why in reasons.values() if why}
    if text := "; ".join(f"{listed(names)} ({why})" for why, names in groups.items()):
        sheet.notes.append(f"Left out {text}. To use a column, name it in include=[...].")
    if X.empty:
        raise ValueError("No feature is left.")
    return X.drop(columns=gappy), columns


def read_feature(
    cells: pd.Series, y: pd.Series, is_named: bool, sheet: Sheet
) -> tuple[Column, pd.Series, str]:
    """A column's kind, its values, and the reason, if any, to leave it out."""
    name, cells = str(cells.name), tidied(cells)
    if pd.isna(cells.array[0]) and cells.isna().all():
        return Column(CATEGORY), cells, "" if is_named else "empty"
    column = find_kind(cells, sheet.decimal, sheet.separator)
    if is_named and column.kind in UNUSABLE:
        raise ValueError(UNUSABLE[column.kind].format(name=name) + " Or leave it out.")
    if not is_named and suspects.is_id(name, column, cells, sheet.has_names):
        return Column(ID), cells, ID
    values = column.convert_all(cells, f'Correct it, or add exclude=["{name}"].')
    if values.dtype == STRINGS and "" in map(unit_of, values.unique()[:SAMPLE]):
        values = values.astype("category")  # or a model would take 5more for a slip among 2 and 3
        if is_named:
            sheet.notes.append(f'Took "{name}" as categories: {listed(values.cat.categories)}.')
    reason = "" if is_named or column.kind in (NUMBER, BOOLEAN) else column.kind
    if len(sheet.names) > 2 and suspects.repeats_label(values, y):
        if is_named:
            sheet.notes.append(f'"{name}" is the label under another name.')
        reason = "" if is_named else "the label under another name"
    if name == "column 0" and not (is_named or reason) and suspects.looks_like_serial(values):
        sheet.notes.append(f'Kept "{name}", but it may be an id. If so, add exclude=[0].')
    return column, values, reason


def gappy_columns(X: pd.DataFrame, named: set[str]) -> list[str]:
    """The columns to give up, emptiest first, so as to keep most of the rows."""
    gaps, dropped = X.isna(), []
    if gaps.any(axis=1).mean() > SPARE_ROWS:
        gaps = gaps[~gaps.all(axis=1)]  # no choice of columns saves these rows
        for name, share in gaps.mean().sort_values(ascending=False, kind="stable")[:-1].items():
            if share > MANY_GAPS and name not in named and gaps.any(axis=1).mean() > SPARE_ROWS:
                dropped.append(name)
                del gaps[name]
    return dropped
