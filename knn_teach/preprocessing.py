"""A table becomes a checked matrix of floats: columns by name, one-hot text, scaling."""

from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from .tables.kinds import UNUSABLE, kind_of_words

SCALES = (None, "standard", "minmax")
LARGEST = 1e150  # the square of anything much larger overflows
MOST_SPARSE_CELLS = 10**8  # the zeros are filled in, and then a model takes 2 to 3 GB
MOST_CATEGORIES = 1000  # each becomes a column, and more would fill the memory


def as_table(X: Any) -> Any:
    """A DataFrame, or a 2-D array of numbers. A flat list is taken as one column."""
    if hasattr(X, "toarray"):  # a sparse matrix, as from scikit-learn's encoders
        if X.shape[0] * X.shape[-1] > MOST_SPARSE_CELLS:
            raise ValueError(
                f"A sparse table may have {MOST_SPARSE_CELLS:,} cells, zeros included, and this "
                f"one's shape is {X.shape}. Keep fewer rows or columns, as with max_features=5000."
            )
        X = X.toarray()
    if isinstance(X, pd.Series | dict):
        X = pd.DataFrame(X)
    elif not isinstance(X, pd.DataFrame):
        try:
            array = np.asarray(X)
        except ValueError:
            raise ValueError("The rows differ in length. Give each one value a feature.") from None
        if array.ndim not in (1, 2):
            raise ValueError(
                f"Expected a table of rows and features, but the shape is {array.shape}. "
                "To make each image one row, use images.reshape(len(images), -1)."
            )
        if array.dtype.kind in "biuf":
            X = array[:, None] if array.ndim == 1 else array
        else:
            X = pd.DataFrame(np.asarray(X, dtype=object))
    if 0 in X.shape:
        raise ValueError(f"The table is empty: {X.shape[0]} rows and {X.shape[1]} columns.")
    return X


class Preprocessor:
    """Remembers the columns and scales of the training rows, and treats every query alike."""

    def __init__(self, scale: str | None = None) -> None:
        self.scale = scale
        self.categories: dict[int, pd.Index] = {}  # for the position of each text column

    def fit_transform(self, X: Any) -> np.ndarray:
        """Learn from the training rows, and return their matrix."""
        table = as_table(X)
        self.by_name = isinstance(X, pd.DataFrame | pd.Series | dict)
        self.names = list(table.columns) if self.by_name else list(range(table.shape[1]))
        for position in text_columns(table):
            if (found := categories_of(table.iloc[:, position])) is not None:
                self.categories[position] = found
        values = self.read(table)
        self.shift, self.spread = np.zeros(len(self.names)), np.ones(len(self.names))
        if self.scale:
            self._learn_scaling(np.ascontiguousarray(values, dtype=float))
        return self.transform(values)

    def _learn_scaling(self, values: np.ndarray) -> None:
        low, high = values.min(axis=0), values.max(axis=0)
        standard = self.scale == "standard"
        self.shift = values.mean(axis=0) if standard else low
        self.spread = values.std(axis=0) if standard else high - low
        self.spread[(low == high) | (self.spread == 0)] = 1  # a constant has no scale

    def read(self, Q: Any) -> np.ndarray:
        """Checked numbers in the training order of columns, with a code for each text value."""
        table = as_table(self._as_rows(Q))
        if self.by_name and isinstance(Q, pd.DataFrame | pd.Series | dict):
            table = self._in_order(table)
        if table.shape[1] != len(self.names):
            raise ValueError(
                f"The training rows have {len(self.names)} features, but the query has "
                f"{table.shape[1]}. Give one value for each feature, in the same order."
            )
        if self.categories or text_columns(table):
            table = pd.DataFrame(table)
            columns = [self._numbers(table.iloc[:, i], i) for i in range(len(self.names))]
            table = np.column_stack(columns)
        values = np.asarray(table)
        if values.dtype == object:  # booleans beside numbers, or pandas' nullable types
            values = table.to_numpy(dtype=float, na_value=np.nan)
        if not -LARGEST < float(values.min()) <= float(values.max()) < LARGEST:
            row, column = np.argwhere(~(np.abs(values, dtype=float) < LARGEST))[0]
            value = values[row, column]
            fact = "no value (NaN)" if np.isnan(value) else f"{value}, which is too large,"
            raise ValueError(
                f'Column "{self.names[column]}" has {fact} in row {row}, counting from 0. '
                "Correct it, or drop the row."
            )
        return values

    def read_one(self, query: Any) -> np.ndarray:
        """As read, for exactly one query."""
        values = self.read(query)
        if len(values) != 1:
            raise ValueError(f"Expected one query, not {len(values)}. For many, use model.predict.")
        return values

    def transform(self, values: np.ndarray) -> np.ndarray:
        """A new matrix in which numbers are scaled, and each category has a column of 0 and 1."""
        matrix = np.array(values, dtype=float, order="C")
        if self.scale:
            matrix -= self.shift
            with np.errstate(over="ignore"):
                matrix /= self.spread
            if not -LARGEST < matrix.min() <= matrix.max() < LARGEST:
                name = self.names[np.abs(matrix).max(axis=0).argmax()]
                raise ValueError(f'A query\'s "{name}" is too large, once scaled. Correct it.')
        if self.categories:
            hot = [values[:, [i]] == np.arange(len(c)) for i, c in self.categories.items()]
            numbers = np.delete(matrix, list(self.categories), axis=1)
            matrix = np.ascontiguousarray(np.hstack([numbers, *hot]))
        return matrix

    def _as_rows(self, Q: Any) -> Any:
        """Put a single query, however it is written, in a table of one row."""
        if isinstance(Q, dict):
            return pd.DataFrame([Q]) if all(np.ndim(value) == 0 for value in Q.values()) else Q
        if isinstance(Q, pd.Series):
            first = self.names[0]
            if len(self.names) > 1 or (
                first in Q.index and (isinstance(first, str) or len(Q) == 1)
            ):
                return Q.to_frame().T
            return Q.rename(first) if Q.name is None else Q  # many values of the only feature
        if np.isscalar(Q):
            return [[Q]]
        is_flat = isinstance(Q, list | tuple | np.ndarray) and len(Q) and np.ndim(Q[0]) == 0
        return [Q] if is_flat and len(self.names) > 1 else Q

    def _in_order(self, table: pd.DataFrame) -> pd.DataFrame:
        if table.columns.has_duplicates:
            twice = table.columns[table.columns.duplicated()][0]
            raise ValueError(f'Two columns are named "{twice}". Rename or drop one.')
        if table.columns.tolist() == self.names:
            return table
        if missing := [name for name in self.names if name not in table.columns]:
            raise ValueError(f"The query lacks the columns {missing}, which the training rows had.")
        return table[self.names]

    def _numbers(self, column: pd.Series, position: int) -> np.ndarray:
        if position in self.categories:  # an unseen value gets the code -1, and matches none
            return np.where(column.isna(), np.nan, self.categories[position].get_indexer(column))
        numbers = pd.to_numeric(column, errors="coerce").to_numpy(dtype=float, na_value=np.nan)
        if (text := np.isnan(numbers) & column.notna().to_numpy()).any():
            raise ValueError(
                f'Column "{self.names[position]}" holds numbers, but has text '
                f'("{column.iloc[text.argmax()]}") in row {text.argmax()}, counting from 0. '
                'Correct it, or mark a column of names with .astype("category").'
            )
        return numbers


def text_columns(table: Any) -> list[int]:
    dtypes = table.dtypes.tolist() if isinstance(table, pd.DataFrame) else []
    text = {dtype for dtype in set(dtypes) if not is_numeric_dtype(dtype)}
    return [position for position, dtype in enumerate(dtypes) if dtype in text]


def categories_of(column: pd.Series) -> pd.Index | None:
    """The distinct values of a column of names, or None if most of it is numbers."""
    counts = column.value_counts(sort=False)
    if not isinstance(column.dtype, pd.CategoricalDtype):
        if (kind := kind_of_words(column)) in UNUSABLE:
            raise ValueError(
                f'Column "{column.name}" {UNUSABLE[kind]}. If they are names of categories, mark '
                'them with .astype("category").'
            )
        is_number = pd.to_numeric(counts.index, errors="coerce").notna()
        if is_number.all() and counts.index.inferred_type == "string":
            raise ValueError(
                f'Column "{column.name}" holds numbers stored as text. Use .astype(float) if they '
                'are measurements, or .astype("category") if they are names.'
            )
        if 2 * counts[is_number].sum() >= counts.sum():
            return None
    if len(counts) > MOST_CATEGORIES:
        raise ValueError(
            f'Column "{column.name}" has {len(counts):,} different text values, and the limit is '
            f"{MOST_CATEGORIES:,}. Leave it out: a name or an id says nothing about nearness."
        )
    return pd.Index(sorted(counts.index[counts > 0], key=str), dtype=object)
