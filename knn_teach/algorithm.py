"""The definition of k-nearest neighbors. The models are faster, and are tested against it."""

from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .inputs import as_classes
from .preprocessing import Preprocessor
from .validation import check_k, check_pairing


def classify(query: ArrayLike, X: ArrayLike, y: ArrayLike, k: int) -> Any:
    """Return the most common label among the k rows of X that are nearest to the query.

    >>> classify([0, 0], [[0, 1], [1, 1], [2, 0], [9, 9]], ["a", "b", "b", "a"], k=3)
    'b'
    """
    query, X, y = checked_arrays(query, X, y, k)
    differences = X - query  # (rows, features)
    squares = differences**2
    sums = squares.sum(axis=1)  # (rows,)
    distances = np.sqrt(sums)
    nearest = np.argsort(distances, kind="stable")[:k]  # equal distances: the earlier row
    votes = Counter(y[nearest].tolist())
    return max(votes, key=lambda label: votes[label])  # equal votes: the label met first


def checked_arrays(query: Any, X: Any, y: Any, k: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Turn lists and tables into arrays, or raise an error that says what is wrong with them."""
    check_pairing(X, y)
    preprocessor = Preprocessor()
    X = preprocessor.fit_transform(X)
    classes, codes = as_classes(y, len(X))
    check_k(k, len(X))
    return preprocessor.transform(preprocessor.columns.read_one(query))[0], X, classes[codes]
