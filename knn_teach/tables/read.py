"""A learner's own file becomes X and y. Nothing is dropped or changed without a word."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..validation import is_whole
from .cells import Cells, is_measured
from .layout import Layout, find_layout, fold, open_table
from .suspects import is_row_id, label_remarks, looks_like_serial, repeats_label


def read_table(
    path: str | Path,
    label: str | int,
    features: Sequence[str | int] | None = None,
    *,
    header: bool | None = None,
    sheet: int | str = 0,
    encoding: str = "utf-8-sig",
) -> tuple[pd.DataFrame, pd.Series]:
    """Read delimited text or an .xlsx workbook, and return X and y.

    label and features take column names, or positions from 0 (negative from the end). By default
    the features are the number columns, without row numbers and ids. A printed note says what
    was left out.

    >>> X, y = read_table(DATA / "iris.csv", label=-1)
    >>> X.shape, y[0]
    ((150, 4), 'setosa')
    """
    asked = [label, *([] if features is None else np.array(features, dtype=object).ravel())]
    try:
        with open_table(Path(path).expanduser(), sheet, encoding) as file:
            layout = find_layout(file, header, [name for name in asked if isinstance(name, str)])
            names = column_names(layout)
            target, *chosen = (position(name, names) for name in asked)
            cells = Cells(file, layout, names, [] if is_measured(layout, target) else [target])
    except UnicodeError:
        was = "UTF-8" if encoding.startswith("utf-8") else encoding
        raise ValueError(
            f'The file is not {was} text. Name its encoding, as in encoding="gbk" (Chinese), '
            '"cp1252" (Western European) or "utf-16", or save it from Excel as "CSV UTF-8".'
        ) from None
    except csv.Error:
        raise ValueError(
            'A cell is far too long. Look for a quote (") that never closes.'
        ) from None
    if target in chosen or len(set(chosen)) < len(chosen):
        raise ValueError("features must name each column once, and must not include the label.")
    notes = []
    if layout.skipped:
        notes.append(f"Skipped the text above the table (lines: {listed(layout.skipped)}).")
    y = cells.labels(target).rename(names[target])
    if features is None:
        columns = default_features(cells, target, y, notes)
    else:
        columns = named_features(cells, chosen, y, notes)
    if not columns:
        raise ValueError(" ".join([*notes, "No feature is left."]))
    X, y = complete_rows(cells, pd.DataFrame(columns, copy=False), y, notes)
    if notes := notes + label_remarks(y):
        print("Note: " + "\n      ".join(notes))
    return X, y


def column_names(layout: Layout) -> dict[int, str]:
    """A distinct name for each position, but for the empty columns at either edge."""
    given = layout.names or [""] * layout.width
    used = [i for i, name in enumerate(given) if name or any(row[i] for row in layout.sample)]
    names: dict[int, str] = {}
    for i in range(used[0], used[-1] + 1):
        name = " ".join(given[i].split()) or f"column {i - used[0]}"
        names[i] = (
            f"{name} (column {i - used[0]})" if given.count(given[i]) > 1 and given[i] else name
        )
    return names


def position(wanted: Any, names: dict[int, str]) -> int:
    if is_whole(wanted) and -len(names) <= wanted < len(names):
        return list(names)[wanted]
    found = [i for i, name in names.items() if name == wanted]
    if isinstance(wanted, str):
        found = found or [i for i, name in names.items() if fold(name) == fold(wanted)]
    if len(found) != 1:
        raise ValueError(
            f"There is no single column {wanted!r}. Give a position from 0 to {len(names) - 1}, "
            f"or one of these names: {listed(names.values(), 60)}."
        )
    return found[0]


def listed(items: Iterable[Any], most: int = 8) -> str:
    shown = [f'"{item}"' if isinstance(item, str) else str(item) for item in items]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most} more" if shown[most:] else "")


def default_features(cells: Cells, target: int, y: pd.Series, notes: list[str]) -> dict[str, Any]:
    """The number columns, but for those that would give the answer away."""
    columns = {}
    left_out: dict[str, list[str]] = {}
    for i in (i for i in cells.table if i != target):
        name, column = cells.names.get(i, f"column {i}"), cells.table[i]
        given = cells.layout.names[i] if cells.layout.names else None
        if pd.isna(column.array[0]) and column.isna().all():
            reason = "empty" if i in cells.names else ""
        elif is_row_id(given, column):
            reason = "a row number or id"
        elif (numbers := cells.numbers(i, y.index)) is None:
            reason = "text"
        elif len(cells.names) > 2 and repeats_label(numbers, y):
            reason = "the label under another name"
        else:
            columns[name], reason = numbers, ""
            if given is None and i == 0 and looks_like_serial(numbers):
                notes.append(f'Kept "{name}", but it may be an id. If so, use features=[...].')
        if reason:
            left_out.setdefault(reason, []).append(name)
    if left_out:
        reasons = "; ".join(f"{listed(names)} ({why})" for why, names in left_out.items())
        notes.append(f"Left out {reasons}. To use a column, name it in features=[...].")
    return columns


def named_features(
    cells: Cells, chosen: list[int], y: pd.Series, notes: list[str]
) -> dict[str, Any]:
    columns = {}
    for i in chosen:
        name, numbers = cells.names[i], cells.numbers(i, y.index)
        columns[name] = cells.text(i, y.index) if numbers is None else numbers
        if repeats_label(columns[name], y):
            notes.append(f'"{name}" is the label under another name.')
    return columns


def complete_rows(cells: Cells, X: pd.DataFrame, y: pd.Series, notes: list[str]) -> tuple[Any, Any]:
    """Keep the rows that have a label and every feature, and say which others were not blank."""
    gaps = X.isna()
    if (incomplete := gaps.any(axis=1).to_numpy()).all():
        raise ValueError("No row has a value in every column. Name fewer in features=[...].")
    unlabeled = cells.not_blank(cells.table.index.difference(y.index))
    if len(lacking := np.union1d(unlabeled, y.index[incomplete])):
        where = ([y.name] if len(unlabeled) else []) + list(X.columns[gaps.any()])
        notes.append(
            f"Left out {len(lacking)} of {len(y) + len(unlabeled)} rows that lack a value in "
            f"{listed(where)} (lines: {listed(cells.lines()[lacking])})."
        )
        X, y = X[~incomplete], y[~incomplete]
    return X.reset_index(drop=True), y.reset_index(drop=True)
