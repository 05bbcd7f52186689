"""Helpers for a course on k-nearest neighbors. Start reading at algorithm.py."""

from importlib import import_module
from typing import Any

from .algorithm import classify
from .datasets import DATA, load
from .evaluation import cross_validate_k, sweep_k, train_test_split
from .exercises import check, show_source
from .models import KNNClassifier, KNNRegressor
from .tables import read_table

# Matplotlib and the widget machinery are slow to import, so these load on first use.
_DRAWING = {
    "plot_confusion": ".plots",
    "plot_digits": ".plots",
    "plot_neighbors": ".plots",
    "plot_points": ".plots",
    "plot_regions": ".plots",
    "plot_sweep": ".plots",
    "playground": ".widget",
}

__all__ = [
    "DATA", "KNNClassifier", "KNNRegressor", "check", "classify", "cross_validate_k", "load",
    "read_table", "show_source", "sweep_k", "train_test_split", *_DRAWING,
]  # fmt: skip


def __getattr__(name: str) -> Any:
    if name not in _DRAWING:
        raise AttributeError(f"module 'knn_teach' has no attribute {name!r}")
    return getattr(import_module(_DRAWING[name], __name__), name)


def __dir__() -> list[str]:
    return __all__
