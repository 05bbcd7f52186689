"""Labels become numbers: positions among the classes, or measurements."""

from typing import Any

import numpy as np
import pandas as pd

from ..translation import _
from .text import holds_dates


def as_column(y: Any, rows: int) -> np.ndarray:
    """One label for each row, in order, with none missing."""
    column = np.asarray(y)
    if np.issubdtype(column.dtype, np.str_):  # the 1 of [1, "a"], or a NaN, has become text
        column = np.asarray(y, dtype=object)
    if column.shape not in [(rows,), (rows, 1)]:
        problem = _("y needs one label for each of {rows} rows. Its shape is {shape}.")
        raise ValueError(problem.format(rows=rows, shape=column.shape))
    column = column.reshape(rows)
    if (missing := pd.isna(column)).any():
        problem = _("y has no value in row {row}. Fill it in or drop the row.")
        raise ValueError(problem.format(row=missing.argmax()))
    return column


def as_classes(y: Any, rows: int) -> tuple[np.ndarray, np.ndarray]:
    """The distinct labels in sorted order, and each row's position among them."""
    codes, classes = pd.factorize(as_column(y, rows), sort=True)
    if classes.dtype == object and not isinstance(classes[-1], str):
        classes = pd.Series(classes).infer_objects().to_numpy()
    if np.issubdtype(classes.dtype, np.inexact):
        measured = classes[(classes != classes.round()) | np.isinf(classes)]
        if measured.size:
            problem = _(
                "y holds continuous measurements such as {label}, not classes. To predict a number "
                "use KNNRegressor. If these are names of classes, turn them into text."
            )
            raise ValueError(problem.format(label=measured[0]))
    return classes, codes


def as_codes(truth: Any, rows: int, classes: np.ndarray) -> np.ndarray:
    """Each true label's position among a model's classes, or -1 if the model never saw it."""
    codes, labels = pd.factorize(as_column(truth, rows))
    known = {label: code for code, label in enumerate(classes.tolist())}
    is_text = {isinstance(label, str) for label in labels}
    if is_text.isdisjoint(isinstance(label, str) for label in known):
        problem = _(
            "The model learned labels such as {learned!r}, but the true labels are like {given!r}. "
            "Make both text, or both numbers."
        )
        raise ValueError(problem.format(learned=next(iter(known)), given=labels.tolist()[0]))
    return np.array([known.get(label, -1) for label in labels.tolist()])[codes]


def as_measurements(y: Any, rows: int) -> np.ndarray:
    """One finite number for each row."""
    column = as_column(y, rows)
    if holds_dates(pd.Series(column[:1]).infer_objects()):
        problem = _("y holds dates or times. Turn them into numbers, such as days since the first.")
        raise ValueError(problem)
    numbers = pd.to_numeric(column, errors="coerce")
    if (bad := ~np.isfinite(numbers) | np.iscomplex(numbers)).any():
        problem = _(
            'KNNRegressor predicts numbers, but y has "{label}" in row {row}. Correct it, or use '
            "KNNClassifier to predict a class."
        )
        raise ValueError(problem.format(label=column[bad.argmax()], row=bad.argmax()))
    return np.array(numbers.real, dtype=float)
