"""Splits, sweeps and folds, and the published results."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from knn_teach import (
    KNNClassifier,
    KNNRegressor,
    cross_validate_k,
    load,
    sweep_k,
    train_test_split,
)
from knn_teach.evaluation import stratified_folds

KS = [*range(1, 21), 30, 50, 100]


def counts(text):
    return [int(word) for word in text.split()]


def last_200(ties, rename=lambda digit: digit):
    X, y = load("digits")
    model = KNNClassifier(ties=ties).fit(X[:-200], rename(y[:-200]))
    return sweep_k(model, X[-200:], rename(y[-200:]), KS)["correct"]


def test_the_last_200_digits():
    assert last_200("nearest").tolist() == counts(
        "191 191 190 191 189 189 189 188 187 188 187 187 "
        "186 186 186 187 187 187 186 186 187 183 180"
    )
    assert last_200("label").tolist() == counts(
        "191 191 191 190 190 190 190 189 188 187 187 186 "
        "186 186 186 187 187 187 187 187 187 181 180"
    )


def test_the_2017_run_but_for_its_slip():
    published = counts(
        "191 190 190 191 189 191 188 187 186 187 186 187 "
        "186 186 186 186 187 187 186 186 186 183 180"
    )
    ours = last_200("label", lambda digit: (digit + 2) % 10)
    assert ours.index[ours != published].tolist() == [6]


def test_the_1998_results():
    def sweep(ties):
        model = KNNClassifier(ties=ties).fit(*load("digits_train"))
        return sweep_k(model, *load("digits"), range(1, 12))

    published = [98.00, 97.38, 97.83, 97.61, 97.89, 97.77, 97.66, 97.66, 97.72, 97.55, 97.89]
    assert (100 * sweep("label")["accuracy"]).round(2).tolist() == published
    nearest = counts("1761 1761 1759 1765 1758 1764 1757 1760 1757 1759 1759")
    assert sweep("nearest")["correct"].tolist() == nearest


@given(
    st.integers(0, 999),
    st.lists(st.integers(1, 600), min_size=1, max_size=4),
    st.sampled_from(["uniform", "distance"]),
    st.sampled_from(["nearest", "label"]),
)
def test_a_sweep_is_a_loop_over_k(seed, ks, weights, ties):
    values = np.random.default_rng(seed).integers(0, 4, (630, 3))
    train, test = (values[:600, :2], values[:600, 2]), (values[600:, :2], values[600:, 2])
    model = KNNClassifier(1, weights=weights, ties=ties).fit(*train)
    table = sweep_k(model, *test, ks)
    looped = [KNNClassifier(k, weights=weights, ties=ties).fit(*train).predict(test[0]) for k in ks]
    assert table.index.tolist() == ks and model.k == 1
    assert table["wrong"].tolist() == [(each != test[1]).sum() for each in looped]
    errors = sweep_k(KNNRegressor(1, weights=weights).fit(*train), *test, ks)
    looped = [KNNRegressor(k, weights=weights).fit(*train).predict(test[0]) for k in ks]
    assert errors["mean_absolute_error"].tolist() == pytest.approx(
        [np.abs(each - test[1]).mean() for each in looped]
    )


@given(st.lists(st.integers(0, 4), min_size=4, max_size=90), st.floats(0.1, 0.7), st.integers(0, 9))
def test_a_split_keeps_every_row_once_and_each_class_in_proportion(y, share, seed):
    X_train, X_test, y_train, y_test = train_test_split(np.arange(len(y)), y, share, seed)
    assert sorted([*X_train.ravel(), *X_test.ravel()]) == list(range(len(y)))
    assert [y[row] for row in X_test.ravel()] == y_test.tolist()
    assert [y[row] for row in X_train.ravel()] == y_train.tolist()
    for label in set(y):
        assert abs((y_test == label).sum() - y.count(label) * len(y_test) / len(y)) < 1


def test_a_split_follows_its_seed_and_keeps_tables():
    X, y = load("iris")
    first, again, other = (train_test_split(X, y, random_state=seed) for seed in (0, 0, 1))
    assert len(first[1]) == 50 and first[1].index.equals(first[3].index)
    assert first[1].equals(again[1]) and set(first[1].index) != set(other[1].index)


@pytest.mark.parametrize("size", [0, 1.0, 10, -1, "a third", 0.999])
def test_a_split_needs_rows_on_both_sides(size):
    with pytest.raises(ValueError, match="does not split 10 rows"):
        train_test_split(range(10), range(10), size)


def test_a_whole_test_size_counts_rows():
    assert len(train_test_split(range(10), range(10), 3)[1]) == 3


@pytest.mark.parametrize("k", [0, 2.5, 4])
def test_a_sweep_checks_every_k(k):
    with pytest.raises(ValueError, match="whole number from 1 to 3"):
        sweep_k(KNNClassifier(1).fit([0, 1, 2], [0, 1, 1]), [0], [0], [k, 3])


def test_rows_sorted_by_class():
    X, y = [0, 1, 2, 10, 11, 12, 20, 21, 22], list("aaabbbccc")
    assert cross_validate_k(KNNClassifier(), X, y, [1], folds=3).loc[1].tolist() == [1, 0]


@pytest.mark.parametrize(
    ("ks", "folds", "message"),
    [([9], 5, "from 1 to 8"), ([1], 1, "from 2 to 10"), ([], 5, "ks must"), (3, 5, "ks must")],
)
def test_impossible_folds_are_refused(ks, folds, message):
    with pytest.raises(ValueError, match=message):
        cross_validate_k(KNNClassifier(), range(10), [0, 1] * 5, ks, folds)


def test_a_gap_is_reported_by_its_row_in_the_whole_table():
    X, y = load("iris")
    X.iloc[140, 2] = np.nan
    with pytest.raises(ValueError, match="petal_length_cm.* row 140"):
        cross_validate_k(KNNClassifier(), X, y, [1])


@given(st.lists(st.integers(0, 4), min_size=7, max_size=90), st.integers(2, 7), st.integers(0, 9))
def test_folds_hold_out_every_row_once_and_each_class_in_proportion(y, folds, seed):
    y = np.array(y)
    rounds = list(stratified_folds(y, folds, seed))
    assert sorted(row for _, test in rounds for row in test) == list(range(len(y)))
    assert np.ptp([len(test) for _, test in rounds]) <= 1 and len(rounds) == folds
    for train, test in rounds:
        assert sorted([*train, *test]) == list(range(len(y)))
        assert (
            abs(np.bincount(y[test], minlength=5) - np.bincount(y, minlength=5) / folds) < 1
        ).all()


def test_cross_validation_follows_its_seed():
    first, again, other = (
        cross_validate_k(KNNClassifier(), *load("iris"), range(1, 9), random_state=seed)
        for seed in (3, 3, 4)
    )
    assert first.equals(again) and not first.equals(other)


@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("ties", ["nearest", "label"])
def test_a_sweep_of_every_k_is_many_short_sweeps(weights, ties):
    values = np.random.default_rng(0).integers(0, 4, (400, 3))
    model = KNNClassifier(weights=weights, ties=ties).fit(values[:300, :2], values[:300, 2])
    test, ks = (values[300:, :2] + [0, 0.5], values[300:, 2]), range(1, 301)
    parts = [sweep_k(model, *test, ks[start : start + 50]) for start in range(0, 300, 50)]
    assert sweep_k(model, *test, ks).equals(pd.concat(parts))


@pytest.mark.parametrize(
    "model", [KNNClassifier(), KNNRegressor(metric="cosine", weights="distance")]
)
@pytest.mark.parametrize("seed", [0, 1])
def test_leaving_one_out_is_a_loop_over_rows_even_among_copies(model, seed):
    values = np.random.default_rng(0).integers(0, 3, (60, 3))
    X, y, ks, scores = values[:, :2], values[:, 2], [9, 1, 2], []
    for train, test in stratified_folds(y, 60, seed):
        scores.append(sweep_k(model.fit(X[train], y[train]), X[test], y[test], ks).iloc[:, -1])
    table = cross_validate_k(model, X, y, ks, folds=60, random_state=seed)
    assert pytest.approx(np.array([np.mean(scores, 0), np.std(scores, 0)])) == table.to_numpy().T


def test_leaving_one_out_by_hand():
    # Each row is predicted by the other two: misses of 10, 10 and 30 at k=1, and 25, 10 and 35.
    table = cross_validate_k(KNNRegressor(), [0, 1, 5], [0, 10, 40], [2, 1], folds=3)
    assert table["mean_absolute_error"].to_dict() == pytest.approx({2: 70 / 3, 1: 50 / 3})
    assert table.loc[1, "std"] == pytest.approx(np.std([10, 10, 30]))


def test_each_fold_learns_its_own_scaling():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(30, 3)), rng.normal(size=30)
    X[7, 1] = 50  # if this reached the scaling of its own fold, the errors would move
    peer = make_pipeline(MinMaxScaler(), KNeighborsRegressor(3))
    errors = -cross_val_score(peer, X, y, cv=LeaveOneOut(), scoring="neg_mean_absolute_error")
    ours = cross_validate_k(KNNRegressor(scale="minmax"), X, y, [3], folds=30)
    assert ours.loc[3].tolist() == pytest.approx([errors.mean(), errors.std()])
