"""The forms in which people pass rows, brought to one of two: a DataFrame or an array."""

from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from ..translation import _

MOST_SPARSE_CELLS = 10**8  # the zeros are filled in, and then a model takes 2 to 3 GB


def is_sparse(X: Any) -> bool:
    return hasattr(X, "toarray")


def has_names(X: Any) -> bool:
    return isinstance(X, pd.DataFrame | pd.Series | dict) and not is_sparse(X)


def as_table(X: Any) -> Any:
    """A DataFrame, or a 2-D array of numbers. A flat list is taken as one column."""
    if has_names(X):
        table = X if isinstance(X, pd.DataFrame) else pd.DataFrame(X)
    else:
        table = from_array(filled_in(X) if is_sparse(X) else X)
    if 0 in table.shape:
        problem = _("The table is empty: {rows} rows and {columns} columns.")
        raise ValueError(problem.format(rows=table.shape[0], columns=table.shape[1]))
    return table


def filled_in(sparse: Any) -> np.ndarray:
    if sparse.shape[0] * sparse.shape[-1] > MOST_SPARSE_CELLS:
        problem = _(
            "A sparse table may have {most:,} cells, zeros included, and this one's shape is "
            "{shape}. Keep fewer rows or columns, as with max_features=5000."
        )
        raise ValueError(problem.format(most=MOST_SPARSE_CELLS, shape=sparse.shape))
    return sparse.toarray()


def from_array(X: Any) -> Any:
    try:
        array = np.asarray(X)
    except ValueError:
        raise ValueError(_("The rows differ in length. Give each one value a feature.")) from None
    if array.ndim not in (1, 2):
        problem = _(
            "Expected a table of rows and features, but the shape is {shape}. "
            "To make each image one row, use images.reshape(len(images), -1)."
        )
        raise ValueError(problem.format(shape=array.shape))
    if is_numeric_dtype(array.dtype):
        return array[:, None] if array.ndim == 1 else array
    # NumPy turns every cell of a list into text if one is, so a list is read again.
    return pd.DataFrame(X if isinstance(X, np.ndarray) else np.asarray(X, dtype=object))


def as_rows(Q: Any, names: list[Any]) -> Any:
    """Put a single query, however it is written, in a table of one row with these columns."""
    if isinstance(Q, dict) and not is_sparse(Q):
        return pd.DataFrame([Q]) if all(np.ndim(value) == 0 for value in Q.values()) else Q
    if isinstance(Q, pd.Series):
        first = names[0]
        if len(names) > 1 or (first in Q.index and (isinstance(first, str) or len(Q) == 1)):
            return Q.to_frame().T
        return Q.rename(first) if Q.name is None else Q  # many values of the only feature
    if np.isscalar(Q):
        return [[Q]]
    is_flat = isinstance(Q, list | tuple | np.ndarray) and len(Q) and np.ndim(Q[0]) == 0
    return [Q] if is_flat and len(names) > 1 else Q
