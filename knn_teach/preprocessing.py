"""A table becomes a matrix: numbers are scaled, and each category gets a column of 0 and 1."""

from typing import Any

import numpy as np

from .inputs import LARGEST, read_rows
from .translation import _

SCALES = (None, "standard", "minmax")
ROUNDING_STEPS = 16  # values this few steps of a float apart, as 0.1 + 0.2 and 0.3, count as equal


class Preprocessor:
    """Learns the columns and scales of the training rows, and treats every query alike."""

    def __init__(self, scale: str | None = None) -> None:
        self.scale = scale

    def fit_transform(self, X: Any) -> np.ndarray:
        """Learn from the training rows, and return their matrix."""
        self.columns, values = read_rows(X)
        self.shift, self.spread = np.zeros(values.shape[1]), np.ones(values.shape[1])
        if self.scale:
            self.learn_scaling(values)
        return self.transform(values)

    def learn_scaling(self, values: np.ndarray) -> None:
        step = np.finfo(np.result_type(values, np.float32)).eps
        values = np.ascontiguousarray(values, dtype=float)
        low, high = values.min(axis=0), values.max(axis=0)
        if self.scale == "standard":
            self.shift, self.spread = values.mean(axis=0), values.std(axis=0)
        else:
            self.shift, self.spread = low, high - low
        is_constant = high - low <= ROUNDING_STEPS * step * np.abs(high)
        self.spread[is_constant | (self.spread == 0)] = 1  # dividing would enlarge the rounding

    def transform(self, values: np.ndarray) -> np.ndarray:
        """A new matrix, from values that self.columns has read."""
        matrix = np.array(values, dtype=float, order="C")
        if self.scale:
            matrix -= self.shift
            with np.errstate(over="ignore"):
                matrix /= self.spread
            if not -LARGEST < matrix.min() <= matrix.max() < LARGEST:
                problem = _('A query\'s "{name}" is too large, once scaled. Correct it.')
                name = self.columns.names[np.abs(matrix).max(axis=0).argmax()]
                raise ValueError(problem.format(name=name))
        if categories := self.columns.categories:
            one_hot = [values[:, [i]] == np.arange(len(names)) for i, names in categories.items()]
            numbers = np.delete(matrix, list(categories), axis=1)
            matrix = np.ascontiguousarray(np.hstack([numbers, *one_hot]))
        return matrix
