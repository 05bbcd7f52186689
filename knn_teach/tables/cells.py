"""Have pandas parse a table, and take its columns as numbers, text or labels."""

import csv
import re
import warnings
from io import StringIO
from typing import Any, TextIO

import numpy as np
import pandas as pd

from .layout import GROUPED, MISSING, SPACED, Layout, find_decimal, fit_row, is_number, split

PLAIN_NUMBER = r"-?(?!0\d)[\d.,]+(?:[eE][-+]?\d+)?"  # a label that can be a number: 7, not 007
MOST_CODES = 20  # a label column with more distinct numbers than this holds measurements


class Cells:
    """Every row below the header, blank ones too, with a column for each position."""

    def __init__(
        self, file: TextIO, layout: Layout, names: dict[int, str], as_text: list[int]
    ) -> None:
        self.layout, self.names = layout, names
        self.table = parse(file, layout, as_text)
        # pandas reads a long file in parts, and may take a column for numbers in only some.
        if mixed := [i for i, dtype in self.table.dtypes.items() if dtype.name == "object"]:
            self.table = parse(file, layout, as_text + mixed)

    def text(self, i: int, rows: pd.Index) -> pd.Series:
        text = stripped(self.table[i].loc[rows])
        return text.mask(text.isin(MISSING))

    def numbers(self, i: int, rows: pd.Index) -> pd.Series | None:
        """A column as numbers, or None if most of it is text."""
        cells = numbers = self.table[i] if len(rows) == len(self.table) else self.table[i].loc[rows]
        if cells.dtype.kind not in "iuf":
            sample = self.text(i, rows[:: len(rows) // 2000 + 1]).dropna()
            if 2 * sample.map(is_number).astype(bool).sum() < max(1, len(sample)):
                return None
            cells = self.text(i, rows)
            numbers = self.to_numbers(cells, i)
        if not np.isfinite(numbers.to_numpy()).all():
            bad = cells.notna() & ~np.isfinite(numbers)
            self.refuse(i, cells, bad, "Correct it, or leave the column out with features=[...].")
        return numbers

    def to_numbers(self, text: pd.Series, i: int) -> pd.Series:
        text = text.str.replace("−", "-").str.replace(SPACED, "", regex=True)
        known = find_decimal(text.dropna()) or self.layout.decimal
        decimal, thousands = ",." if known == "," else ".,"
        grouped = text.str.fullmatch(GROUPED[decimal] + rf"(?:[{decimal}]\d*)?", na=False)
        if not known:
            self.refuse(i, text, grouped, "Is that a decimal comma, or thousands? Save it without.")
        plain = text.mask(grouped, text[grouped].str.replace(thousands, ""))
        return pd.to_numeric(plain.str.replace(decimal, "."), errors="coerce")

    def labels(self, i: int) -> pd.Series:
        """The labels that are there: text, unless all are numbers and, as numbers, lose nothing."""
        if self.table[i].dtype.kind in "iuf":
            return self.table[i].dropna()
        text = stripped(self.table[i]).dropna()
        distinct = text.drop_duplicates()
        if distinct.empty:
            raise ValueError(f'The label column "{self.names[i]}" is empty.')
        distinct = distinct[~distinct.isin(MISSING)]
        if distinct.empty or not distinct.str.fullmatch(PLAIN_NUMBER).all():
            return text
        numbers = self.to_numbers(distinct, i)
        merged = numbers.duplicated().any() and len(numbers) <= MOST_CODES  # as 1.1 and 1.10
        if merged or not (numbers.abs() < 2**53).all():
            return text
        return text[text.isin(distinct)].map(dict(zip(distinct, numbers)))

    def not_blank(self, rows: pd.Index) -> pd.Index:
        cells = self.table.loc[rows].to_numpy(dtype=object, na_value="")
        return rows[[any(str(cell).strip() for cell in row) for row in cells]]

    def lines(self) -> np.ndarray:
        """The line on which each row starts. A quoted cell can span several."""
        spans = np.ones(len(self.table), dtype=int)
        for _, column in self.table.select_dtypes(exclude=["number", "bool"]).items():
            if "\n" in column.str.cat():
                spans += column.str.count("\n").fillna(0).to_numpy(dtype=int)
        return self.layout.start + 1 + spans.cumsum() - spans

    def refuse(self, i: int, cells: pd.Series, bad: pd.Series, fix: str) -> None:
        """Raise an error about the first bad cell, if there is one."""
        if bad.any():
            cell, line = str(cells[bad.idxmax()]), self.lines()[bad.idxmax()]
            kind = "an infinity" if re.fullmatch(r"(?i)[-+]?inf(inity)?", cell) else "text"
            name = self.names.get(i, i)
            raise ValueError(f'Column "{name}" has {kind} ("{cell}") on line {line}. {fix}')


def is_measured(layout: Layout, i: int) -> bool:
    """Is a label column plainly numbers, so that pandas can parse it as such?"""
    distinct = {row[i] for row in layout.sample}
    return len(distinct) > MOST_CODES and all(re.fullmatch(PLAIN_NUMBER, cell) for cell in distinct)


def stripped(column: pd.Series) -> pd.Series:
    """Text without stray spaces, and missing where nothing else is left."""
    column = column.astype(str)
    distinct = pd.Series(column.unique()).dropna()
    if distinct.str.strip().equals(distinct):
        return column
    return column.str.strip().replace("", np.nan)


def parse(file: TextIO, layout: Layout, as_text: list[int]) -> pd.DataFrame:
    width = layout.width

    def read(source: TextIO | str, separator: str, **options: Any) -> pd.DataFrame:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            return pd.read_csv(
                source, sep=separator, names=range(width), decimal=layout.decimal or ".",
                skip_blank_lines=False, skipinitialspace=layout.padded,
                dtype=dict.fromkeys(as_text, str), keep_default_na=False,
                na_values={i: [""] if i in as_text else MISSING for i in range(width)}, **options,
            )  # fmt: skip

    def body() -> TextIO:
        file.seek(0)
        for _ in range(layout.start):
            file.readline()
        return file

    try:
        if len(next(split(body(), layout.separator))) <= width:
            separator = r"\s+" if layout.separator == " " else layout.separator
            if hasattr(file, "name") and layout.start <= 1 and file.newlines in ("\n", "\r\n"):
                # Given the path of so plain a file, pandas reads it on every core.
                return read(file.name, separator, encoding=file.encoding, skiprows=layout.start)
            return read(body(), separator)
    except pd.errors.ParserError as error:
        if "EOF inside string" in str(error):
            reader = split(body(), layout.separator)
            line = layout.start + [0, *(reader.line_num for _ in reader)][-2] + 1  # the last row's
            raise ValueError(f'Line {line} opens a quote (") that never closes.') from None
    # Some row has too many cells. Even out the rows, or say which one is at fault.
    even, reader = StringIO(), split(body(), layout.separator)
    writer, line = csv.writer(even), layout.start + 1
    for cells in reader:
        row = fit_row(cells, layout.separator, width)
        if len(row) > width and row[0].startswith("#"):
            row = [""] * width
        if len(row) > width:
            raise ValueError(
                f"Line {line} has {len(row)} cells, and the table has {width} columns. Look for "
                "a stray separator, or put quotes around a cell that holds one."
            )
        writer.writerow(row)
        line = layout.start + reader.line_num + 1
    even.seek(0)
    return read(even, ",")
