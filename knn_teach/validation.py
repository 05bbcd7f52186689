"""Checks on settings and labels. Each error gives the fact and the fix."""

import sys
from collections.abc import Iterable
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd


def print_anywhere(text: str) -> None:
    """Print, even where the output cannot write every character."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding))


def is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def check_k(k: Any, rows: int, of: str = "the number of training rows") -> None:
    if not is_whole(k) or not 1 <= k <= rows:
        shown = repr(k) if isinstance(k, str) else k
        raise ValueError(f"k must be a whole number from 1 to {rows}, {of}. It is {shown}.")


def check_choice(name: str, value: Any, choices: Iterable[Any]) -> None:
    if value not in list(choices):
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}. It is {value!r}.")


def check_pairing(X: Any, y: Any) -> None:
    """Rows and labels are paired by position, so one must not have been reordered alone."""
    if not (hasattr(X, "iloc") and hasattr(y, "iloc")) or X.index.equals(y.index):
        return
    if len(X) == len(y) and X.index.isin(y.index).all() and y.index.isin(X.index).all():
        raise ValueError(
            "The rows and the labels have the same index, but in another order. To pair them by "
            "index, pass y.loc[X.index]. To pair them as they stand, pass y.to_numpy()."
        )


def as_column(y: Any, rows: int) -> np.ndarray:
    """One label for each row, in order, with none missing."""
    column = np.asarray(y)
    if column.dtype.kind == "U":  # NumPy would turn the 1 of [1, "a"], or a NaN, into text
        column = np.asarray(y, dtype=object)
    if column.shape not in [(rows,), (rows, 1)]:
        raise ValueError(f"y needs one label for each of {rows} rows. Its shape is {column.shape}.")
    column = column.reshape(rows)
    if (missing := pd.isna(column)).any():
        raise ValueError(f"y has no value in row {missing.argmax()}. Fill it in or drop the row.")
    return column


def as_classes(y: Any, rows: int) -> tuple[np.ndarray, np.ndarray]:
    """The distinct labels in sorted order, and each row's position among them."""
    codes, classes = pd.factorize(as_column(y, rows), sort=True)
    if classes.dtype == object and not isinstance(classes[-1], str):
        classes = pd.Series(classes).infer_objects().to_numpy()
    if classes.dtype.kind == "f" and (fractions := classes[classes != classes.round()]).size:
        raise ValueError(
            f"y holds measurements such as {fractions[0]}, not classes. To predict a number use "
            "KNNRegressor. If these are names of classes, turn them into text."
        )
    return classes, codes


def as_codes(truth: Any, rows: int, classes: np.ndarray) -> np.ndarray:
    """Each true label's position among a model's classes, or -1 if the model never saw it."""
    codes, labels = pd.factorize(as_column(truth, rows))
    known = {label: code for code, label in enumerate(classes.tolist())}
    is_text = {isinstance(label, str) for label in labels}
    if is_text.isdisjoint(isinstance(label, str) for label in known):
        raise ValueError(
            f"The model learned labels such as {next(iter(known))!r}, but the true labels are "
            f"like {labels.tolist()[0]!r}. Make both text, or both numbers."
        )
    return np.array([known.get(label, -1) for label in labels.tolist()])[codes]


def as_measurements(y: Any, rows: int) -> np.ndarray:
    """One finite number for each row."""
    column = as_column(y, rows)
    numbers = np.array(pd.to_numeric(column, errors="coerce"), dtype=float)
    if (bad := ~np.isfinite(numbers)).any():
        raise ValueError(
            f'KNNRegressor predicts numbers, but y has "{column[bad.argmax()]}" in row '
            f"{bad.argmax()}. Correct it, or use KNNClassifier to predict a class."
        )
    return numbers
