"""The bundled data. data/README.md gives the source of each file."""

from pathlib import Path

import knn_teach_data
import pandas as pd

from .translation import _
from .validation import check_choice

DATA = Path(knn_teach_data.__file__).parent
NAMES = [
    "movies", "four_points", "green_circle", "iris", "penguins", "vehicles", "digits",
    "digits_train",
]  # fmt: skip
IRIS = ["sepal_length_cm", "sepal_width_cm", "petal_length_cm", "petal_width_cm", "species"]
PENGUINS = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g", "species"]


def load(name: str) -> tuple[pd.DataFrame, pd.Series]:
    """Return the features X and the labels y of a bundled data set.

    >>> X, y = load("movies")
    >>> list(X.columns), y.name
    (['kicks', 'kisses'], 'genre')
    """
    check_choice(_("The name"), name, NAMES)
    table = pd.read_csv(DATA / f"{name}.csv", names=IRIS if name == "iris" else None)
    if name == "movies":
        table = table.set_index("title")
    if name == "penguins":  # two birds were not measured
        table = table[PENGUINS].dropna(ignore_index=True)
    return table.iloc[:, :-1], table.iloc[:, -1]
