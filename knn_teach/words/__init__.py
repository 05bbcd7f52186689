"""Sentences as vectors. Lesson 15's are bundled, and any other needs the model itself."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from ..inputs.large_files import EMBEDDINGS, large_file
from ..translation import _
from .model import FEATURES, run_model


def embed(texts: str | Iterable[str]) -> np.ndarray:
    """A row of 384 numbers, of length 1, for each text. Similar meanings get similar rows.

    >>> embed(["a hot drink for the morning"]).shape
    (1, 384)
    """
    texts = [texts] if isinstance(texts, str) or not isinstance(texts, Iterable) else list(texts)
    for row, text in enumerate(texts):
        if not isinstance(text, str):
            problem = _("embed takes text, and row {row}, counting from 0, is {text!r}.")
            raise ValueError(problem.format(row=row, text=text))
        if not any(map(str.isalnum, text)):
            problem = _("The text {text!r} has no words, so it has no meaning to search for.")
            raise ValueError(problem.format(text=text))
    known = bundled()
    if new := [text for text in dict.fromkeys(texts) if text not in known]:
        known = known | dict(zip(new, run_model(new)))
    vectors = np.array([known[text] for text in texts], dtype=float).reshape(-1, FEATURES)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@cache
def bundled() -> dict[str, np.ndarray]:
    with np.load(large_file(EMBEDDINGS)) as file:
        return dict(zip(file["texts"].tolist(), file["vectors"]))
