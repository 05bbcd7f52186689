"""Votes, awkward inputs, and agreement with scikit-learn."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import knn_teach
from knn_teach import KNNClassifier, KNNRegressor, classify, load

SCALERS = {None: "passthrough", "standard": StandardScaler(), "minmax": MinMaxScaler()}


def by_model(query, X, y, k):
    return KNNClassifier(k).fit(X, y).predict(query)[0]


both_ways = pytest.mark.parametrize("answer", [classify, by_model])


@both_ways
@pytest.mark.parametrize(
    ("query", "X", "y", "k", "right"),
    [
        ([1.5], [[1], [3]], "ab", 2, "a"),
        ([1.5], [[1], [3]], "ba", 2, "b"),
        ([0], [[-2], [2]], "ab", 1, "a"),
        ([1700000000], [[1700000003], [1700000001]], "ab", 1, "b"),
        (np.uint8([10]), np.uint8([[26], [13]]), "ab", 1, "b"),
        (pd.Series({"h": 9, "w": 0}), pd.DataFrame({"w": [0, 9], "h": [9, 0]}), "tw", 1, "t"),
        ([0], [[0], [1]], [1, "a"], 1, 1),
        ([0], [[0], [1]], [True, False], 1, True),
    ],
)
def test_small_cases(answer, query, X, y, k, right):
    assert answer(query, X, list(y), k) == right


@both_ways
@pytest.mark.parametrize(
    ("query", "X", "y", "k", "message"),
    [
        ([0, 0], [[0, 1], [2, np.nan]], "ab", 1, 'Column "1" has no value .* row 1'),
        ([np.inf, 0], [[0, 1], [2, 3]], "ab", 1, 'Column "0" has inf.* row 0'),
        ([0], pd.DataFrame({"mass": [1, None]}, dtype="Int64"), "ab", 1, '"mass" .* row 1'),
        ([0], [[1e200], [2]], "ab", 1, "too large"),
        ([0], [[i] for i in range(10)], "ab" * 5, 11, "from 1 to 10"),
        *(([0], [[1], [2], [3]], "abc", k, "whole number") for k in (0, 2.5, "3", True, None)),
        ([0], [[1], [2]], [1.37, 2.91], 1, "KNNRegressor"),
        ([0], [[1], [2]], ["a", np.nan], 1, "y has no value in row 1"),
        ([0], [[1], [2]], "abc", 1, "one label for each of 2 rows"),
        ([0], [[1, 2], [3, 4]], "ab", 1, "2 features, but the query has 1"),
        ([0], [[1, 2], [3]], "ab", 1, "differ in length"),
        ([0], [], "", 1, "empty"),
        ([0], np.zeros((2, 8, 8)), "ab", 1, "reshape"),
        ({"w": 1}, pd.DataFrame({"w": [0, 9], "h": [9, 0]}), "ab", 1, r"lacks .*'h'"),
        ([0], pd.DataFrame({"m": ["1", "2", "n/a kg"]}), "abc", 1, '"n/a kg"\\) in row 2'),
        ([0], [["5.1"], ["4.9"]], "ab", 1, "numbers stored as text"),
        (["big"], [[1], [2]], "ab", 1, 'has text \\("big"'),
        ([0], pd.DataFrame({"day": pd.date_range("2020", periods=2)}), "ab", 1, "times"),
        ([0, 0], pd.DataFrame([[1, 2]], columns=["a", "a"]), "a", 1, 'named "a"'),
    ],
)
def test_bad_input_is_named(answer, query, X, y, k, message):
    with pytest.raises(ValueError, match=message):
        answer(query, X, list(y), k)


@pytest.mark.parametrize(
    ("setting", "allowed"),
    [("metric", "manhattan"), ("weights", "distance"), ("scale", "minmax"), ("ties", "label")],
)
def test_an_unknown_setting_lists_the_choices(setting, allowed):
    with pytest.raises(ValueError, match=f"{setting} must be one of .*{allowed}"):
        KNNClassifier(1, **{setting: "other"}).fit([[0]], ["a"])


@pytest.mark.parametrize("method", ["predict", "predict_proba", "kneighbors", "explain"])
def test_asking_before_fit(method):
    with pytest.raises(ValueError, match="Call model.fit first"):
        getattr(KNNClassifier(), method)([0])


def test_a_misspelled_setting_and_a_quoted_k_are_shown_as_typed():
    with pytest.raises(ValueError, match="one of 'k', .* It is 'n_neighbors'"):
        KNNClassifier().set_params(n_neighbors=3)
    with pytest.raises(ValueError, match="It is '1'"):
        KNNClassifier("1").fit([0], [0])


def test_huge_weights_on_huge_labels_do_not_overflow():
    model = KNNRegressor(2, "manhattan", "distance").fit([1e-200, 3e-200], [4e200, 8e200])
    assert model.predict(0) == pytest.approx([5e200])


def test_a_fitted_model_never_answers_from_stale_settings_or_rows():
    X = np.array([[0.0], [2], [3]])
    model = KNNClassifier(1).fit(X, list("abb"))
    X[0] = 99
    assert model.predict(0) == ["a"]
    assert model.set_params(k=3).predict(0) == ["b"]
    with pytest.raises(ValueError, match="again"):
        model.set_params(scale="minmax").predict(0)


def test_distances_of_the_awkward_cases():
    for X, query, distance in (
        ([1700000003, 1700000001], 1700000000, 1),
        (np.uint8([26, 13]), 10, 3),
    ):
        distances, rows = KNNClassifier(1).fit(X, ["a", "b"]).kneighbors(query)
        assert (distances.item(), rows.item()) == (distance, 1)


@pytest.mark.parametrize("name", [None, "mass"])
def test_with_one_feature_a_series_is_a_column_or_a_row(name):
    X = pd.Series([0, 5, 9], name=name)
    model = KNNClassifier(1).fit(X, list("abc"))
    assert model.predict(X).tolist() == model.predict(pd.Series([1, 4, 8])).tolist() == list("abc")
    assert model.predict(X.to_frame().iloc[2]).tolist() == ["c"]


def test_neighbors_at_zero_distance_share_the_vote():
    assert KNNRegressor(3, weights="distance").fit([[0], [0], [5]], [10, 20, 90]).predict(0) == [15]


@pytest.mark.parametrize("scale", ["standard", "minmax"])
@pytest.mark.parametrize("constant", [7, 0.1])
def test_a_constant_column_is_harmless(scale, constant):
    model = KNNClassifier(1, scale=scale).fit([[constant, v] for v in (0, 1, 10)], list("aab"))
    assert model.predict([[constant, 9], [constant + 1, 9]]).tolist() == ["b", "b"]


def test_text_is_one_hot_and_an_unseen_value_matches_none():
    X = pd.DataFrame({"color": ["red", "blue"], "size": [0, 100], "ripe": [True, True]})
    model = KNNClassifier(2, scale="minmax").fit(X, ["r", "b"])
    Q = pd.DataFrame({"ripe": True, "size": 0, "color": ["red", "green"], "extra": "x"})
    assert model.kneighbors(Q)[0] ** 2 == pytest.approx(np.array([[0, 3], [1, 2]]))
    assert model.predict(["blue", 90, True]) == ["b"]
    with pytest.raises(ValueError, match='"color" has no value'):
        model.predict({"color": None, "size": 0, "ripe": True})


def test_categories_may_be_numbers_but_not_ids():
    X = pd.DataFrame({"zip": pd.Categorical([1, 2, 900])})
    distances, _ = KNNClassifier(3).fit(X, list("abc")).kneighbors({"zip": 1})
    assert distances[0] ** 2 == pytest.approx([0, 2, 2])
    with pytest.raises(ValueError, match="limit is 1,000"):
        KNNClassifier().fit(pd.DataFrame({"name": [f"n{i}" for i in range(1001)]}), [0] * 1001)


def test_labels_of_another_type_are_not_scored_as_wrong():
    with pytest.raises(ValueError, match="both text, or both numbers"):
        KNNClassifier(1).fit([0, 1], [0, 1]).score([0, 1], ["0", "1"])


def test_a_regressor_points_to_the_classifier():
    with pytest.raises(ValueError, match='"cat" in row 1.*KNNClassifier'):
        KNNRegressor(1).fit([0, 1], [3, "cat"])


@pytest.mark.parametrize(
    "use",
    [
        lambda X, y: KNNClassifier().fit(X, y),
        lambda X, y: KNNClassifier().fit(X, y.to_numpy()).score(X, y),
        lambda X, y: KNNRegressor().fit(X, np.ones(150)).score(X, y.str.len()),
        lambda X, y: classify([1, 1], X, y, 3),
        lambda X, y: knn_teach.sweep_k(KNNClassifier().fit(X, y.to_numpy()), X, y, [1]),
        lambda X, y: knn_teach.cross_validate_k(KNNClassifier(), X, y, [1]),
        lambda X, y: knn_teach.plot_regions(KNNClassifier().fit(X, y.to_numpy()), X, y),
        knn_teach.train_test_split,
        knn_teach.plot_points,
        knn_teach.playground,
    ],
)
def test_rows_and_labels_out_of_step(use):
    X, y = load("iris")
    shuffled = X.iloc[:, :2].sample(frac=1, random_state=0)
    with pytest.raises(ValueError, match="same index, but in another order"):
        use(shuffled, y)
    use(shuffled, y.set_axis(y.index + 1000))  # another index altogether says nothing


def test_of_equal_angles_the_earlier_row_wins():
    model = KNNClassifier(1, "cosine")
    assert model.fit(*load("green_circle")).kneighbors([0, 0])[1] == 0
    for rows in [[1, 0, 2], [0, 2, 1]], [[0, 2, 1], [1, 0, 2]]:
        assert model.fit(rows, [0, 1]).predict([1, 2, 3]) == 0


def test_sparse_tables_up_to_a_limit():
    words = ["red apple pie", "green pear", "apple tart"]
    pipeline = make_pipeline(TfidfVectorizer(), KNNClassifier(1, "cosine")).fit(words, list("aba"))
    assert pipeline.predict(["pear juice", "apple"]).tolist() == ["b", "a"]
    with pytest.raises(ValueError, match="100,000,000 cells"):
        KNNClassifier().fit(csr_array((20_000, 130_000)), np.zeros(20_000))


def test_r_squared_of_one_row_is_nan():
    assert np.isnan(KNNRegressor(1).fit([0, 1], [3, 4]).score([0], [3]))


def test_an_unknown_data_set_lists_the_others():
    with pytest.raises(ValueError, match="'penguins'"):
        load("penguin")


def test_explain_gives_the_movie_distances():
    table = KNNClassifier(6).fit(*load("movies")).explain([18, 90])
    assert table["distance"].round(1).tolist() == [18.9, 19.2, 20.5, 115.3, 117.4, 118.9]
    assert table.loc["Amped II", ["label", "weight"]].tolist() == ["Action", 1]


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev", "cosine"])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("scale", SCALERS)
@pytest.mark.parametrize("features", [3, 25])
def test_agreement_with_scikit_learn_where_no_distances_tie(metric, weights, scale, features):
    rng = np.random.default_rng(features)
    X, Q = np.split(rng.normal(1, rng.uniform(1, 9, features), (500, features)), [400])
    y, settings = rng.integers(0, 5, 400), {"metric": metric, "weights": weights}

    def peer(kind):
        return make_pipeline(SCALERS[scale], kind(6, **settings)).fit(X, y)

    ours = KNNClassifier(6, scale=scale, ties="label", **settings).fit(X, y)
    assert (ours.predict(Q) == peer(KNeighborsClassifier).predict(Q)).all()
    assert ours.predict_proba(Q) == pytest.approx(peer(KNeighborsClassifier).predict_proba(Q))
    ours, theirs = KNNRegressor(6, scale=scale, **settings).fit(X, y), peer(KNeighborsRegressor)
    assert ours.predict(Q) == pytest.approx(theirs.predict(Q))
    assert ours.score(Q, y[:100]) == pytest.approx(theirs.score(Q, y[:100]))


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (KNNClassifier(ties="label"), KNeighborsClassifier()),
        (KNNRegressor(), KNeighborsRegressor()),
    ],
)
def test_models_work_inside_scikit_learn(ours, theirs):
    X, y = np.random.default_rng(0).normal(size=(90, 3)), np.arange(90) // 30
    scores = [cross_val_score(make_pipeline(StandardScaler(), m), X, y) for m in (ours, theirs)]
    assert scores[0] == pytest.approx(scores[1])
    grid = GridSearchCV(ours, {"k": [1, 4, 9]}).fit(X, y)
    assert grid.best_score_ == pytest.approx(
        GridSearchCV(theirs, {"n_neighbors": [1, 4, 9]}).fit(X, y).best_score_
    )
    assert (pickle.loads(pickle.dumps(grid)).predict(X) == grid.predict(X)).all()


WORDING = "it is refused, in our own words"
ONE_FEATURE = "a flat list is taken as one feature, or as one query"
DIFFERENCES = {
    "check_estimators_unfitted": "the error is a ValueError, as we do not import scikit-learn",
    "check_n_features_in_after_fitting": WORDING,
    "check_complex_data": WORDING,
    "check_dtype_object": WORDING,
    "check_estimators_empty_data_messages": WORDING,
    "check_fit2d_1sample": WORDING,
    "check_requires_y_none": WORDING,
    "check_fit1d": ONE_FEATURE,
    "check_fit2d_predict1d": ONE_FEATURE,
    "check_supervised_y_2d": "a column of labels is taken with no warning",
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("model", "further"),
    [
        (KNNClassifier(ties="label"), []),
        (KNNClassifier(), ["check_classifiers_train"]),  # it expects ties to go to the first label
        (KNNRegressor(), []),
        (knn_teach.NearestNeighbors(), []),
    ],
)
def test_scikit_learns_own_checks_pass_but_for_the_listed_differences(model, further):
    results = check_estimator(model, on_fail=None)
    failed = {each["check_name"] for each in results if each["status"] == "failed"}
    assert len(results) > 35 and failed - set(DIFFERENCES) == set(further)


def test_score_takes_scikit_learns_names():
    assert KNNClassifier(1).fit(X=[0, 9], y=["a", "b"]).score(X=[1, 2], y=["a", "b"]) == 0.5


@pytest.mark.parametrize("scale", ["standard", "minmax"])
@pytest.mark.parametrize(
    "column",
    [[0.3, 0.1 + 0.2, 0.3], [-10, -sum([0.1] * 100), -10], np.float32([0.3, 0.30000004, 0.3])],
)
def test_rounding_in_a_constant_column_is_not_scaled_up(scale, column):
    X = np.column_stack([np.array([0, 1, 10], dtype=np.float32), column])
    assert KNNClassifier(1, scale=scale).fit(X, [0, 1, 2]).predict([1, column[0]]) == 1


DAYS = pd.Series(pd.date_range("2020", periods=2))


@pytest.mark.parametrize(
    "dates",
    [
        DAYS,
        DAYS.dt.tz_localize("UTC"),
        DAYS - DAYS[0],
        DAYS.dt.date,
        DAYS.dt.to_period("D"),
        [*DAYS],
    ]
    + [DAYS.to_numpy("datetime64[ns]")],
)
def test_dates_are_never_taken_for_numbers(dates):
    model = KNNRegressor(1).fit([0, 1], [0, 1])
    for use in (
        lambda: KNNRegressor(1).fit([0, 1], dates),
        lambda: KNNRegressor(1).fit(dates, [0, 1]),
        lambda: model.score([0, 1], dates),
        lambda: model.predict(dates),
    ):
        with pytest.raises(ValueError, match='dates or times|has (text \\()?"(2020|0 days)'):
            use()


def test_importing_changes_no_setting_and_leaves_scikit_learn_alone():
    program = """
import sys, matplotlib.pyplot as plt, numpy as np
before = dict.copy(plt.rcParams), np.geterr(), np.get_printoptions()
from knn_teach import *
assert before == (dict.copy(plt.rcParams), np.geterr(), np.get_printoptions())
assert "sklearn" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("size", [1e-10, 1e-300])
def test_a_query_that_scaling_makes_too_large_is_refused(size):
    X = np.random.default_rng(0).normal(size=(900, 2)) * [1, size]
    model = KNNClassifier(scale="minmax").fit(X, np.arange(900) % 2)
    with pytest.raises(ValueError, match='"1" is too large, once scaled'):
        model.predict([[0, 1e149]] * 30)
