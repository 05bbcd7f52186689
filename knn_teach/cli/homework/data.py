"""Each assignment's tables, and the values for its template.

A draw that would not make the assignment's point is thrown away and drawn again.
"""

import numpy as np
import pandas as pd
from numpy.random import Generator

from ...datasets import load
from ...evaluation import cross_validate_k, sweep_k
from ...models import KNNClassifier

Drawn = tuple[dict[str, pd.DataFrame], dict[str, object]]
Columns = dict[str, tuple[float, float, int]]  # each one's mean, standard deviation and decimals

POINTS: Columns = {"east": (10, 1.5, 4), "north": (10, 1.5, 4)}
WATER: Columns = {
    "ph": (7.2, 0.25, 3),
    "oxygen_mg_per_l": (9, 0.8, 3),
    "salts_mg_per_l": (420, 50, 1),
    "temperature_c": (13, 1.5, 2),
}
LEAD_OF_BEST_K = 0.07  # enough to show on whichever folds a student draws
PICTURE_FAULTS = {
    "mirrored": lambda pictures: pictures[:, :, ::-1],
    "turned": lambda pictures: np.rot90(pictures, axes=(1, 2)),
    "inverted": lambda pictures: 16 - pictures,
}
FAULTS = [*PICTURE_FAULTS, "labels"]
BATCHES, PER_DIGIT, CHECKED_PER_DIGIT = 5, 60, 15
# Assignment 3 asks for 90%, at a k from 1 to 15. It is clear of every score on both sides.
PROJECT_KS, LOWEST_REPAIRED, HIGHEST_FAULTY = range(1, 16), 0.92, 0.87


def class_centers(rng: Generator, features: int, gap: float) -> np.ndarray:
    """The corners of a randomly turned triangle, `gap` standard deviations apart."""
    angles = np.arange(3) * 2 * np.pi / 3 + rng.uniform(0, 2 * np.pi)
    plane = np.linalg.qr(rng.normal(size=(features, 2)))[0]
    return np.column_stack([np.cos(angles), np.sin(angles)]) @ plane.T * gap / np.sqrt(3)


def sample(
    rng: Generator, centers: np.ndarray, columns: Columns, classes: list[str], rows: int
) -> tuple[pd.DataFrame, np.ndarray]:
    """X and y, shuffled, with the labels in the proportions that they have in `classes`."""
    y = rng.permutation(np.resize(classes, rows))
    standard = centers[np.unique(y, return_inverse=True)[1]] + rng.normal(size=(rows, len(columns)))
    X = {
        name: (mean + deviation * column).round(decimals)
        for column, (name, (mean, deviation, decimals)) in zip(standard.T, columns.items())
    }
    return pd.DataFrame(X), y


def points(rng: Generator) -> Drawn:
    """Overlapping classes, on which the weights change a few predictions."""
    trees, k = ["birch", "oak", "pine"], int(rng.choice([7, 9, 11]))
    while True:
        centers = class_centers(rng, len(POINTS), gap=1.5)
        X, y = sample(rng, centers, POINTS, trees, 150)
        queries, _ = sample(rng, centers, POINTS, trees, 60)
        model = KNNClassifier(k).fit(X, y)
        shares = np.sort(model.predict_proba(queries))
        weighted = KNNClassifier(k, weights="distance").fit(X, y).predict(queries)
        is_changed = (model.predict(queries) != weighted) & (shares[:, -1] > shares[:, -2])
        distances, _ = KNNClassifier(k + 1).fit(X, y).kneighbors(queries)
        has_one_order = np.diff(distances).min() > 1e-6  # so that there is one right answer
        if is_changed.sum() >= 2 and has_one_order:
            break
    last = np.flatnonzero(is_changed)[-1]
    [reach], [nearest] = model.kneighbors(queries.iloc[[last]])
    neighbors = ", ".join(f"{kind} {distance:.2f}" for kind, distance in zip(y[nearest], reach))
    values = {"k": k, "last_changed": last, "neighbors": neighbors}
    return {"trees.csv": X.assign(kind=y), "queries.csv": queries}, values


def water(rng: Generator) -> Drawn:
    """Classes of unequal size in unlike units, on which both ends of the range of k do badly."""
    sources = 3 * ["farm"] + 2 * ["forest"] + ["town"]
    ks = [1, *sorted(rng.choice(range(3, 30, 2), 6, replace=False).tolist()), 101]
    while True:
        centers = class_centers(rng, len(WATER), gap=2.4)
        X_train, y_train = sample(rng, centers, WATER, sources, 180)
        scores = cross_validate_k(KNNClassifier(scale="standard"), X_train, y_train, ks)["mean"]
        if scores.max() - scores[[ks[0], ks[-1]]].max() >= LEAD_OF_BEST_K:
            break
    X_test, y_test = sample(rng, centers, WATER, sources, 90)
    train = X_train.assign(source=y_train).sort_values("source", kind="stable")
    tables = {"train.csv": train, "test.csv": X_test.assign(source=y_test)}
    models = (KNNClassifier(k, scale="standard").fit(X_train, y_train) for k in ks)
    accuracies = ", ".join(f"{model.k}: {model.score(X_test, y_test):.1%}" for model in models)
    return tables, {"ks": ks, "test_accuracies": accuracies}


def digits(rng: Generator) -> Drawn:
    """Real digits in batches of two digits each, one batch with a fault, and a few sound rows."""
    X, y = load("digits_train")
    rows = X.assign(digit=y)[~X.duplicated()]
    fault, batch = str(rng.choice(FAULTS)), int(rng.integers(1, BATCHES + 1))
    while True:
        by_digit = rows.sample(frac=1, random_state=rng).groupby("digit")
        sound, checked = by_digit.head(PER_DIGIT), by_digit.tail(CHECKED_PER_DIGIT)
        batches = rng.permutation(10)[sound["digit"]] // 2 + 1
        table = with_fault(sound, batches == batch, fault)
        others = [table, table[batches != batch]]  # to drop the batch is no repair
        best_faulty = max(accuracies_of(each).max() for each in others)
        if accuracies_of(sound).min() >= LOWEST_REPAIRED and best_faulty <= HIGHEST_FAULTY:
            break
    pair = sorted(set(sound["digit"][batches == batch]))
    table = table.assign(id=range(1, len(table) + 1), batch=batches)[["id", "batch", *rows]]
    values = {"fault": fault, "batch": batch, "pair": pair}
    values["faulty_accuracy"] = f"{accuracies_of(others[0]).max():.1%}"
    return {"scans.csv": table, "checked.csv": checked}, values


def with_fault(sound: pd.DataFrame, is_bad: np.ndarray, fault: str) -> pd.DataFrame:
    values = sound.to_numpy(copy=True)  # 64 pixels and the label
    if fault == "labels":
        labels = values[is_bad, -1]
        values[is_bad, -1] = labels.min() + labels.max() - labels
    else:
        pictures = values[is_bad, :-1].reshape(-1, 8, 8)
        values[is_bad, :-1] = PICTURE_FAULTS[fault](pictures).reshape(-1, 64)
    return pd.DataFrame(values, columns=sound.columns)


def accuracies_of(table: pd.DataFrame) -> pd.Series:
    model = KNNClassifier().fit(table.drop(columns="digit"), table["digit"])
    return sweep_k(model, *load("digits"), PROJECT_KS)["accuracy"]
