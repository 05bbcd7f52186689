"""A learner's own file becomes X and y. Nothing is dropped or changed without a word."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from .inputs import is_whole
from .layout import GROUPED, MISSING, SPACED, Layout, find_layout, fold, open_table, parse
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
    """Read delimited text or an .xlsx workbook, of up to 500 MB, and return X and y.

    label and features take column names, or positions from 0 (negative from the end). By default
    the features are the number columns, without row numbers and ids. A printed note says what
    was left out.
    """
    one = isinstance(features, str | int)
    asked: list[Any] = [label, *([] if features is None else [features] if one else features)]  # type: ignore[misc]
    try:
        with open_table(Path(path).expanduser(), sheet, encoding) as file:
            layout = find_layout(file, header, [name for name in asked if isinstance(name, str)])
            names = column_names(layout)
            target, *chosen = (position(name, names) for name in asked)
            cells = parse(file, layout, as_text=[target])
            # pandas reads a long file in parts, and may take a column for numbers in only some.
            if mixed := [i for i in cells if cells[i].dtype == object]:
                cells = parse(file, layout, as_text=[target, *mixed])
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
    table = Table(cells, layout, names)
    X, y = table.take(target, None if features is None else chosen)
    if table.notes:
        print("Note: " + "\n      ".join(table.notes))
    return X, y


def column_names(layout: Layout) -> dict[int, str]:
    """A distinct name for each position, but for the empty columns at either edge."""
    given = layout.names or [""] * len(layout.sample[0])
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


class Table:
    """Parsed cells on their way to X and y, and the notes made on the way."""

    def __init__(self, cells: pd.DataFrame, layout: Layout, names: dict[int, str]) -> None:
        self.cells, self.layout, self.names = cells, layout, names
        self.notes: list[str] = []
        if layout.skipped:
            self.notes.append(
                f"Skipped the text above the table (lines: {listed(layout.skipped)})."
            )

    def take(self, target: int, chosen: list[int] | None) -> tuple[pd.DataFrame, pd.Series]:
        blank = pd.Series(True, self.cells.index)
        for i in self.cells:
            blank &= stripped(self.cells[i]).isna() if blank.any() else False
        y = self.labels(stripped(self.cells[target]).dropna(), target)
        X = self.default_features(target, y) if chosen is None else self.named_features(chosen, y)
        if X.shape[1] == 0:
            raise ValueError(" ".join([*self.notes, "No feature is left. Name some in features=."]))
        complete = X.notna().all(axis=1)
        if not complete.any():
            raise ValueError("No row has a value in every column. Name fewer in features=[...].")
        lacking = ~blank & ~complete.reindex(blank.index, fill_value=False)
        if lacking.any():
            gaps = [self.names[target]] * bool(len(y) < (~blank).sum()) + list(
                X.columns[X.isna().any()]
            )
            self.notes.append(
                f"Left out {lacking.sum()} of {(~blank).sum()} rows that lack a value in "
                f"{listed(gaps)} (lines: {listed(self.lines()[lacking])})."
            )
        if not complete.all():
            X, y = X[complete], y[complete]
        self.notes += label_remarks(y)
        return X.reset_index(drop=True), y.reset_index(drop=True).rename(self.names[target])

    def default_features(self, target: int, y: pd.Series) -> pd.DataFrame:
        columns = {}
        left_out: dict[str, list[str]] = {}
        for i in (i for i in self.cells if i != target):
            name = self.names.get(i, f"column {i}")
            given = self.layout.names[i] if self.layout.names else None
            if self.cells[i].isna().all():
                reason = "empty" if i in self.names else ""
            elif is_row_id(given, self.cells[i]):
                reason = "a row number or id"
            elif (numbers := self.numbers(i, y.index)) is None:
                reason = "text"
            elif repeats_label(numbers, y) and len(self.names) > 2:
                reason = "the label under another name"
            else:
                columns[name], reason = numbers, ""
                if given is None and i == 0 and looks_like_serial(numbers):
                    self.notes.append(f'Kept "{name}", but it may be an id. If so, use features=.')
            if reason:
                left_out.setdefault(reason, []).append(name)
        if left_out:
            reasons = "; ".join(f"{listed(names)} ({why})" for why, names in left_out.items())
            self.notes.append(f"Left out {reasons}. To use a column, name it in features=[...].")
        return pd.DataFrame(columns, copy=False)

    def named_features(self, chosen: list[int], y: pd.Series) -> pd.DataFrame:
        columns = {}
        for i in chosen:
            column = self.numbers(i, y.index)
            if column is None:
                column = self.text(i, y.index)
            if repeats_label(column, y):
                self.notes.append(f'"{self.names[i]}" is the label under another name.')
            columns[self.names[i]] = column
        return pd.DataFrame(columns, copy=False)

    def text(self, i: int, rows: pd.Index) -> pd.Series:
        text = stripped(self.cells[i].loc[rows].astype(str))
        return text.mask(text.isin(MISSING))

    def numbers(self, i: int, rows: pd.Index) -> pd.Series | None:
        """A column as numbers, or None if most of it is text."""
        cells = numbers = self.cells[i] if len(rows) == len(self.cells) else self.cells[i].loc[rows]
        if cells.dtype.kind not in "iuf":
            cells = self.text(i, rows)
            numbers = self.to_numbers(cells, i)
            if 2 * numbers.count() < cells.count() or not numbers.count():
                return None
        if (bad := cells.notna() & ~np.isfinite(numbers)).any():
            self.fail(i, cells, bad, "Correct it, or leave the column out with features=[...].")
        return numbers

    def to_numbers(self, text: pd.Series, i: int) -> pd.Series:
        decimal = self.layout.decimal or "."
        text = text.str.replace("−", "-").str.replace(SPACED, "", regex=True)
        grouped = text.str.fullmatch(GROUPED[decimal] + rf"(?:[{decimal}]\d*)?", na=False)
        if grouped.any() and self.layout.decimal is None:
            self.fail(i, text, grouped, "Is that a decimal comma, or thousands? Save it without.")
        plain = text.mask(grouped, text.str.replace("," if decimal == "." else ".", ""))
        return pd.to_numeric(plain.str.replace(decimal, "."), errors="coerce")

    def labels(self, text: pd.Series, target: int) -> pd.Series:
        """Labels stay text unless they are all numbers and, as numbers, lose nothing."""
        if text.empty:
            raise ValueError(f'The label column "{self.names[target]}" is empty.')
        distinct = text.drop_duplicates()
        distinct = distinct[~distinct.isin(MISSING)]
        if distinct.empty or not distinct.str.fullmatch(r"-?(?!0\d)[\d.,]+(?:[eE][-+]?\d+)?").all():
            return text
        numbers = self.to_numbers(distinct, target)
        merged = numbers.duplicated().any() and len(numbers) <= 20  # such as 1.1 and 1.10
        if merged or not (numbers.abs() < 2**53).all():
            return text
        return text[text.isin(distinct)].map(dict(zip(distinct, numbers)))

    def lines(self) -> np.ndarray:
        """The line on which each row starts. A quoted cell can span several."""
        spans = np.ones(len(self.cells), dtype=int)
        for _, column in self.cells.select_dtypes(exclude=["number", "bool"]).items():
            spans += column.astype(str).str.count("\n").fillna(0).to_numpy(dtype=int)
        return self.layout.start + 1 + spans.cumsum() - spans

    def fail(self, i: int, cells: pd.Series, bad: pd.Series, fix: str) -> None:
        row = bad.idxmax()
        kind = "an infinity" if re.fullmatch(r"(?i)[-+]?inf(inity)?", str(cells[row])) else "text"
        raise ValueError(
            f'Column "{self.names.get(i, i)}" has {kind} ("{cells[row]}") on line '
            f"{self.lines()[row]}. {fix}"
        )


def stripped(column: pd.Series) -> pd.Series:
    """Text without stray spaces, and missing where nothing else is left."""
    if column.dtype.kind != "O":
        return column
    codes, distinct = column.astype(str).factorize()
    distinct = distinct.str.strip()
    return pd.Series(distinct.where(distinct != "").take(codes, fill_value=np.nan), column.index)
