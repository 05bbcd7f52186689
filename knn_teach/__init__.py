"""Helpers for a course on k-nearest neighbors.

Read algorithm.py, then neighbors.py, models.py and voting.py. The folders can wait.
"""

from importlib import import_module

# Each name loads on first use, because pandas, Matplotlib and the widgets are slow to import.
# Editors and type checkers read __init__.pyi instead.
_MODULES = {
    "algorithm": ["classify"],
    "datasets": ["DATA", "load"],
    "evaluation": ["cross_validate_k", "sweep_k", "train_test_split"],
    "exercises": ["check", "check_answer", "show_source", "start_lesson"],
    "exercises.tasks": ["task_for"],
    "models": ["KNNClassifier", "KNNRegressor"],
    "neighbors": ["NearestNeighbors"],
    "plots.charts": [
        "plot_confusion", "plot_digits", "plot_neighbors", "plot_points", "plot_regions",
        "plot_sweep",
    ],
    "plots.pad": ["digit_pad"],
    "plots.playground": ["playground"],
    "tables": ["Table", "read_table"],
    "words": ["embed"],
}  # fmt: skip
__all__ = sorted(name for names in _MODULES.values() for name in names)


def __getattr__(name: str) -> object:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f".{module}", __name__), name)
    raise AttributeError(f"module 'knn_teach' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
