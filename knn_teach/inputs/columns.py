"""The columns of the training rows, which every query must have too."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from ..translation import _
from .forms import as_rows, as_table, has_names
from .text import categories_of, holds_dates

LARGEST = 1e150  # the square of anything much larger overflows


def read_rows(X: Any) -> tuple["Columns", np.ndarray]:
    """The columns of the training rows, and their values."""
    table = as_table(X)
    names = list(table.columns) if has_names(X) else list(range(table.shape[1]))
    found = {position: categories_of(table.iloc[:, position]) for position in text_columns(table)}
    columns = Columns(names, has_names(X), {i: c for i, c in found.items() if c is not None})
    return columns, columns.read(table)


@dataclass
class Columns:
    names: list[Any]
    by_name: bool  # or else by position
    categories: dict[int, pd.Index]  # for the position of each text column

    def read(self, Q: Any) -> np.ndarray:
        """Checked numbers in the training order of columns, with a code for each text value."""
        table = as_table(as_rows(Q, self.names))
        if self.by_name and has_names(Q):
            table = self.in_order(table)
        if table.shape[1] != len(self.names):
            problem = _(
                "The training rows have {theirs} features, but the query has {own}. "
                "Give one value for each feature, in the same order."
            )
            raise ValueError(problem.format(theirs=len(self.names), own=table.shape[1]))
        if self.categories or text_columns(table):
            table = pd.DataFrame(table)
            table = np.column_stack([self.numbers(table, i) for i in range(len(self.names))])
        values = np.asarray(table)
        if values.dtype == object:  # booleans beside numbers, or pandas' nullable types
            values = table.to_numpy(dtype=float, na_value=np.nan)
        self.check_values(values)
        return values

    def read_one(self, query: Any) -> np.ndarray:
        """As read, for exactly one query."""
        values = self.read(query)
        if len(values) != 1:
            problem = _("Expected one query, not {count}. For many, use model.predict.")
            raise ValueError(problem.format(count=len(values)))
        return values

    def in_order(self, table: pd.DataFrame) -> pd.DataFrame:
        if table.columns.has_duplicates:
            twice = table.columns[table.columns.duplicated()][0]
            raise ValueError(_('Two columns are named "{name}". Rename or drop one.', name=twice))
        if table.columns.tolist() == self.names:
            return table
        if missing := [name for name in self.names if name not in table.columns]:
            problem = _("The query lacks the columns {names}, which the training rows had.")
            raise ValueError(problem.format(names=missing))
        return table[self.names]

    def numbers(self, table: pd.DataFrame, position: int) -> np.ndarray:
        column = table.iloc[:, position]
        if position in self.categories:  # an unseen value gets the code -1, and matches none
            return np.where(column.isna(), np.nan, self.categories[position].get_indexer(column))
        cells = column.astype(str) if holds_dates(column) else column  # pandas would count seconds
        numbers = pd.to_numeric(cells, errors="coerce").to_numpy(dtype=float, na_value=np.nan)
        if (is_text := np.isnan(numbers) & column.notna().to_numpy()).any():
            problem = _(
                'Column "{name}" holds numbers, but has text ("{cell}") in row {row}, counting '
                'from 0. Correct it, or mark a column of names with .astype("category").'
            )
            name, row = self.names[position], is_text.argmax()
            raise ValueError(problem.format(name=name, cell=column.iloc[row], row=row))
        return numbers

    def check_values(self, values: np.ndarray) -> None:
        if np.iscomplexobj(values):
            raise ValueError(_("Complex data not supported. Use a real number for each feature."))
        if np.can_cast(values.dtype, int) or float(np.einsum("ij,ij", values, values)) < LARGEST:
            return  # one quick pass settles most tables
        if -LARGEST < float(values.min()) <= float(values.max()) < LARGEST:
            return
        row, column = np.argwhere(~(np.abs(values, dtype=float) < LARGEST))[0]
        value = values[row, column]
        too_large = _("{value}, which is too large,", value=value)
        fact = _("no value (NaN)") if np.isnan(value) else too_large
        problem = _(
            'Column "{name}" has {fact} in row {row}, counting from 0. Correct it, or drop the row.'
        )
        raise ValueError(problem.format(name=self.names[column], fact=fact, row=row))


def text_columns(table: Any) -> list[int]:
    dtypes = table.dtypes.tolist() if isinstance(table, pd.DataFrame) else []
    text = {dtype for dtype in set(dtypes) if not is_numeric_dtype(dtype)}
    return [position for position, dtype in enumerate(dtypes) if dtype in text]
