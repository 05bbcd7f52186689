"""A picture of regions skips tiles, and still shows what the model predicts in every cell."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from knn_teach import KNNClassifier, load
from knn_teach.neighbors import CHOICES
from knn_teach.plots.plane import Plane
from knn_teach.shortcuts.votes import QuickVote


@given(
    st.integers(0, 999), st.sampled_from([3, 12, 80, 700]), st.sampled_from([1, 2, 3, 6, 15, 60]),
    st.fixed_dictionaries({name: st.sampled_from([*each]) for name, each in CHOICES.items()}),
    st.sampled_from([2, 7, 40, 61]), st.sampled_from([1, 1, 300, 1e-9]), st.sampled_from([0, 1e12]),
)  # fmt: skip
def test_each_cell_has_the_models_prediction(seed, rows, k, settings, resolution, unit, offset):
    rng = np.random.default_rng(seed)
    points = rng.uniform(0, 6, (rows, 2)).round(rng.choice([0, 1, 9]))
    is_stray = rng.random(rows) < rng.choice([0, 0.2])
    y = np.where(is_stray, rng.integers(0, 4, rows), points.sum(axis=1) // 4)
    X = pd.DataFrame(points * [unit, 1] + [0, offset], columns=["a", "b"])
    model, plane = (
        KNNClassifier(min(k, rows), **settings).fit(X, y),
        Plane(X.iloc[:, :: rng.choice([1, -1])]),
    )
    drawn = model.classes_[plane.winners(model, resolution)]
    assert (drawn.ravel() == model.predict(plane.grid(resolution))).all()


@pytest.mark.parametrize("k", [1, 5, 50])
def test_most_cells_need_no_search(monkeypatch, k):
    X, y = load("iris")
    searched, winners = [], QuickVote.winners
    monkeypatch.setattr(
        QuickVote, "winners", lambda s, i, Q, k: searched.append(len(Q)) or winners(s, i, Q, k)
    )
    Plane(X.iloc[:, 2:]).winners(KNNClassifier(k).fit(X.iloc[:, 2:], y), 300)
    assert 0 < sum(searched) < 300**2 / 10
