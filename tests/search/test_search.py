"""The engine gives exactly the answers of the definition, on every path."""

import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from time import sleep

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from threadpoolctl import threadpool_info, threadpool_limits

from knn_teach import KNNClassifier, KNNRegressor, classify, load, sweep_k
from knn_teach.search import brute_force, clumps, estimates, exact, grid, index, kd_tree, parallel

MEASURES = {
    "euclidean": lambda differences: np.sqrt((differences**2).sum(axis=1)),
    "manhattan": lambda differences: np.abs(differences).sum(axis=1),
    "chebyshev": lambda differences: np.abs(differences).max(axis=1),
}
SHAPES = {
    "normal": lambda rng, size: rng.normal(size=size),
    "ties": lambda rng, size: rng.integers(0, 3, size).astype(float),
    "near ties": lambda rng, size: rng.integers(0, 6, size) / 10,
    "copies": lambda rng, size: rng.normal(size=(5, size[1]))[rng.integers(0, 5, size[0])],
    "far clusters": lambda rng, size: (
        rng.normal(size=size) + 1e5 * rng.integers(0, 3, (size[0], 1))
    ),
    "outliers": lambda rng, size: rng.normal(size=size) * 10.0 ** (40 * (rng.random(size) < 0.002)),
    "any size": lambda rng, size: (
        rng.normal(size=size) * 10.0 ** rng.integers(-40, 40, (size[0], 1))
    ),
    "bands": lambda rng, size: (
        rng.normal(size=size) + 1e4 * rng.integers(0, 3, size) * (np.arange(size[1]) == 0)
    ),
    "sentinels": lambda rng, size: np.where(rng.random(size) < 0.02, 1e20, rng.normal(size=size)),
    "below float32": lambda rng, size: rng.integers(0, 2, size) + 1e-8 * rng.normal(size=size),
}


@st.composite
def problems(draw):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    rows = draw(st.sampled_from([1, 2, 9, 70, 611, 3001]))
    features = draw(st.sampled_from([1, 2, 3, 7, 8, 9, 16, 40, 130]))
    values = SHAPES[draw(st.sampled_from(list(SHAPES)))](rng, (rows + 20, features))
    values = values * draw(st.sampled_from([1, 1, 1e-160, 1e-42, 1e-20, 1e19, 1e60]))
    values = values + draw(st.sampled_from([0, 0, 1.7e9]))
    X = np.asarray(values[:rows], order=draw(st.sampled_from("CF")))
    Q = np.vstack([values[rows:], X[:2], values[-1:] * 1e30])
    return X, Q, min(rows, draw(st.sampled_from([1, 2, 5, 33, 400]))), rng.integers(0, 4, rows)


def assert_exact(X, Q, k, metric):
    distances, rows = KNNClassifier(k, metric).fit(X, np.zeros(len(X))).kneighbors(Q)
    for query, its_distances, its_rows in zip(Q, distances, rows, strict=True):
        truth = MEASURES[metric](np.ascontiguousarray(X) - query)
        nearest = np.argsort(truth, kind="stable")[:k]
        assert its_rows.tolist() == nearest.tolist()
        assert its_distances.tolist() == truth[nearest].tolist()


@given(problems())
def test_predictions_are_those_of_classify(problem):
    X, Q, k, y = problem
    assert KNNClassifier(k).fit(X, y).predict(Q).tolist() == [classify(q, X, y, k) for q in Q]


@pytest.mark.parametrize("metric", MEASURES)
@given(problems())
def test_neighbors_are_exact_to_the_last_bit(metric, problem):
    assert_exact(*problem[:3], metric)


@pytest.mark.parametrize("metric", MEASURES)
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("tree", [True, False])
def test_both_paths_with_many_blocks_and_tiles(monkeypatch, tree, shape, metric):
    monkeypatch.setattr(brute_force, "TILE", 2**11)
    for module in exact, grid:
        monkeypatch.setattr(module, "CACHE", 2**8)
    for module in brute_force, kd_tree, index:
        monkeypatch.setattr(module, "BUDGET", 2**12)
    if not tree:
        monkeypatch.setattr(index, "build_tree", lambda *_: None)
    values = SHAPES[shape](np.random.default_rng(0), (2700, 4))
    assert_exact(values[:2501], values[2501:], 6, metric)


@pytest.mark.parametrize(
    ("features", "hidden_features", "strategy"),
    [
        (3, 3, kd_tree.KDTree),
        (12, 2, kd_tree.KDTree),
        (12, 12, brute_force.BruteForce),
        (30, 2, brute_force.BruteForce),
    ],
)
@pytest.mark.parametrize("metric", MEASURES)
def test_the_shape_of_the_data_chooses_the_strategy(metric, features, hidden_features, strategy):
    X = np.random.default_rng(0).normal(size=(5000, hidden_features))
    X = np.tile(X, features // hidden_features)  # rows on a surface of hidden_features dimensions
    assert type(index.Index(X, metric, 5).strategy) is strategy


@pytest.mark.parametrize(
    ("column", "strategy"),
    [
        (lambda rng, rows: 1e4 * rng.integers(0, 3, rows), clumps.Clumps),
        (lambda rng, rows: 1e9 * (rng.random(rows) < 0.1), clumps.Clumps),
        (lambda rng, rows: 1e20 * (np.arange(rows) == 77), brute_force.BruteForce),
        (lambda rng, rows: rng.normal(0, 3e4, rows), kd_tree.KDTree),
    ],
)
def test_one_wide_column_leaves_few_candidates(monkeypatch, column, strategy):
    rng, widths, rank = np.random.default_rng(0), [], exact.Rows.rank
    X = np.column_stack([rng.normal(size=(6000, 19)), column(rng, 6000)])
    assert type(index.Index(X[:5000], "euclidean", 5).strategy) is strategy
    monkeypatch.setattr(
        exact.Rows, "rank", lambda s, Q, c, k: widths.append(c.size) or rank(s, Q, c, k)
    )
    assert_exact(X[:5000], X[5000:], 5, "euclidean")
    assert sum(widths) < 1000 * 40


@pytest.mark.parametrize("metric", [*MEASURES, "cosine"])
@given(problems(), st.sampled_from([2, 4, 300]), st.sampled_from(["nearest", "label"]))
def test_a_vote_that_measures_only_doubtful_rows_is_the_same(metric, problem, classes, ties):
    X, Q, k, _ = problem
    y = np.random.default_rng(k).integers(0, classes, len(X))
    model, ks = KNNClassifier(k, metric, ties=ties).fit(X, y), [*{1, k // 2 or 1, k}]
    distances, rows = model.kneighbors(Q)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(index, "COSTLY_FEATURES", 0)
        patch.setattr(index, "CACHE", 0)
        for each in ks:
            expected = model.classes_[model._vote(distances, rows, [each]).ravel()]
            assert (model.set_params(k=each).predict(Q) == expected).all()
            assert sweep_k(model, Q, expected, ks)["wrong"][each] == 0
        shares = (y[rows][:, :, None] == model.classes_).mean(axis=1)
        assert model.set_params(k=k).predict_proba(Q) == pytest.approx(shares)
        means = KNNRegressor(k, metric).fit(X, y).predict(Q)
        assert means.tolist() == y[rows].mean(axis=1).tolist()


def test_a_large_vote_measures_few_of_its_neighbors(monkeypatch):
    rng, measured, measure = np.random.default_rng(0), [], exact.Rows.measure
    X, Q, y = rng.normal(size=(2000, 200)), rng.normal(size=(50, 200)), rng.integers(0, 3, 2000)
    monkeypatch.setattr(
        exact.Rows, "measure", lambda s, c, Q: measured.append(c.size) or measure(s, c, Q)
    )
    answers = KNNClassifier(400).fit(X, y).predict(Q)
    assert answers.tolist() == [classify(query, X, y, 400) for query in Q]
    assert sum(measured) < 50 * 400 / 10


@pytest.mark.parametrize("metric", ["manhattan", "chebyshev"])
@given(problems())
def test_a_grid_loses_no_neighbor_however_coarse_it_is(metric, problem):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(index, "build_tree", lambda *_: None)
        patch.setattr(brute_force, "choose_estimator", grid.GridEstimator)
        assert_exact(*problem[:3], metric)


@pytest.mark.parametrize(
    ("shape", "metric", "estimator"),
    [
        ("normal", "manhattan", grid.GridEstimator),
        ("ties", "chebyshev", grid.GridEstimator),
        ("near ties", "chebyshev", estimates.CdistEstimator),
        ("outliers", "manhattan", estimates.CdistEstimator),
    ],
)
def test_a_grid_is_used_only_where_it_tells_rows_apart(shape, metric, estimator):
    X = SHAPES[shape](np.random.default_rng(0), (2000, 100))
    assert type(index.Index(X, metric, 5).strategy.estimator) is estimator


@given(problems(), st.sampled_from(["uniform", "distance"]))
def test_a_regressor_averages_exactly_those_neighbors(problem, weights):
    X, Q, k, y = problem
    for query, predicted in zip(Q, KNNRegressor(k, weights=weights).fit(X, y).predict(Q)):
        distances = MEASURES["euclidean"](np.ascontiguousarray(X) - query)
        nearest = np.argsort(distances, kind="stable")[:k]
        says, closest = np.ones(k), distances[nearest[0]]
        if weights == "distance":
            says = closest / distances[nearest] if closest else distances[nearest] == 0
        assert predicted == pytest.approx(np.average(y[nearest], weights=says), rel=1e-12)


@given(
    st.integers(0, 999), st.sampled_from([9, 70, 611]), st.sampled_from([2, 3, 8, 40]),
    st.sampled_from([1, 5, 9]), st.sampled_from([1, 2.0**-400, 2.0**400]),
)  # fmt: skip
def test_cosine_agrees_with_exact_fractions(seed, rows, features, k, size):
    rng = np.random.default_rng(seed)
    whole = rng.integers(-1, 3, (rows + 9, features)) * rng.integers(0, 4, (rows + 9, 1))
    X, Q = whole[:rows], whole[rows:]

    def squared_cosine(x, q):
        dot, lengths = int(x @ q), int(x @ x) * int(q @ q)
        return Fraction(dot * abs(dot), lengths) if lengths else int(not x.any() and not q.any())

    _, found = KNNClassifier(k, "cosine").fit(X * size, np.zeros(rows)).kneighbors(Q * size)
    for q, nearest in zip(Q, found):
        assert nearest.tolist() == sorted(range(rows), key=lambda i: -squared_cosine(X[i], q))[:k]


@given(problems())
def test_no_strategy_loses_a_cosine_neighbor(problem):
    X, Q, k, y = problem
    few, every = (KNNClassifier(n, "cosine").fit(X, y).kneighbors(Q) for n in (k, len(X)))
    assert (few[1] == every[1][:, :k]).all() and (few[0] == every[0][:, :k]).all()


def test_searches_from_several_threads_leave_blas_as_it_was():
    X = np.random.default_rng(0).normal(size=(3000, 30))
    model = KNNClassifier().fit(X, np.zeros(len(X)))
    with threadpool_limits(2), ThreadPoolExecutor(4) as pool:
        before = threadpool_info()
        list(pool.map(model.predict, [X[: 900 + 100 * i] for i in range(20)]))
        assert threadpool_info() == before


@pytest.mark.parametrize("metric", MEASURES)
@pytest.mark.parametrize("step", [1, 0.1])
@pytest.mark.parametrize(("levels", "features"), [(40, 2), (12, 3), (8, 4), (10**6, 2)])
def test_a_tree_asks_again_where_its_sample_of_queries_misled_it(metric, step, levels, features):
    rng = np.random.default_rng(0)
    X, Q = rng.integers(0, levels, (2, 2400, features)) * step
    Q[1::7] = 3 * Q[1::7] + step / 2  # many lie outside the rows, and between their levels
    assert_exact(X, Q, 5, metric)


@pytest.mark.parametrize(("features", "metric"), [(3, "euclidean"), (30, "manhattan")])
def test_a_few_thousand_queries_are_shared_among_the_cores(monkeypatch, features, metric):
    blocks, measure = [], index.Index.measure
    monkeypatch.setattr(parallel, "CORES", 4)
    monkeypatch.setattr(
        index.Index, "measure", lambda s, Q, k: blocks.append(len(Q)) or measure(s, Q, k)
    )
    X = np.random.default_rng(0).normal(size=(2000, features))
    KNNClassifier(5, metric).fit(X, np.zeros(len(X))).kneighbors(X)
    assert len(blocks) % 4 == 0 and sum(blocks) == 2000


@pytest.mark.parametrize("metric", MEASURES)
def test_identical_queries_share_one_search(metric):
    X, Q = np.random.default_rng(0).integers(1, 6, (2, 900, 2)).astype(float)
    assert_exact(X, Q, 50, metric)


@pytest.mark.parametrize("name", ["iris", "digits"])
def test_real_data_with_its_near_ties(name):
    X = load(name)[0].to_numpy(float)
    assert_exact(X[::2], X[1::2], 12, "euclidean")


@pytest.mark.parametrize("features", [1, 40])
@pytest.mark.parametrize("others", [0, 50, 5000])
@pytest.mark.parametrize("queries", [1, 600])
def test_of_tied_distances_the_earlier_row_wins(features, others, queries):
    X = np.repeat(np.r_[-2, 2, 3 : 3 + others][:, None], features, axis=1)
    model = KNNClassifier(1).fit(X, ["a"] + ["b"] * (others + 1))
    assert set(model.predict(np.zeros((queries, features)))) == {"a"}


def test_cosine_ignores_length_and_places_a_row_of_zeros():
    model = KNNClassifier(4, "cosine").fit([[0, 0], [30, 70], [3, 7], [-3, -7]], list("abcd"))
    distances, rows = model.kneighbors([0.75, 1.75])
    assert rows.tolist() == [[1, 2, 0, 3]]
    assert distances[0] == pytest.approx([0, 0, 1, 2])


def peak_megabytes(work):
    tracemalloc.start()
    try:
        return work(), tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("features", [2, 30])
def test_many_equal_rows_give_the_earliest_in_little_memory(features):
    X = np.repeat((np.arange(100_000) % 4)[:, None], features, axis=1)
    model = KNNClassifier(3).fit(X, np.zeros(len(X)))
    (_, rows), peak = peak_megabytes(lambda: model.kneighbors(X[:2000]))
    assert rows.tolist() == [[i % 4, i % 4 + 4, i % 4 + 8] for i in range(2000)]
    assert peak < 50


def test_distinct_rows_that_all_tie_stay_in_bounded_memory():
    X = np.random.default_rng(0).choice([-1.0, 1.0], (40_000, 24))
    model = KNNClassifier(2).fit(X, np.zeros(len(X)))
    (_, rows), peak = peak_megabytes(lambda: model.kneighbors(np.zeros((380, 24))))
    assert (rows == [0, 1]).all()
    assert peak < 150


def test_a_tree_stays_in_bounded_memory_when_many_rows_tie():
    side = np.linspace(-1, 1, 15_000)
    X = np.column_stack(
        [side, np.ones(len(side))]
    )  # all at the same Chebyshev distance from (0, 0)
    model = KNNClassifier(2, "chebyshev").fit(X, np.zeros(len(X)))
    (_, rows), peak = peak_megabytes(lambda: model.kneighbors(np.zeros((199, 2))))
    assert (rows == [0, 1]).all()
    assert peak < 100


def test_memory_does_not_grow_with_the_queries(monkeypatch):
    monkeypatch.setattr(parallel, "CORES", 1)
    monkeypatch.setattr(index, "BLOCKS_IN_A_BATCH", 4)
    pixels = np.random.default_rng(0).integers(0, 256, (40_500, 200), dtype=np.uint8)
    model = KNNClassifier().fit(pixels[:500], np.arange(500) % 10)
    few, many = (peak_megabytes(lambda n=n: model.predict(pixels[:n]))[1] for n in (4000, 40_000))
    assert many < 1.2 * few + 1


def test_work_that_is_shared_may_share_more_work():
    def count(block):
        return len(parallel.map_blocks(lambda inner: inner, 5, 1))

    assert parallel.map_blocks(count, 40, 1) == [5] * 40


def test_an_interruption_drops_the_remaining_blocks():
    started = []

    def work(block):
        started.append(block)
        if block.start == 0:
            raise KeyboardInterrupt
        sleep(0.01)

    with pytest.raises(KeyboardInterrupt):
        parallel.map_blocks(work, 5000, 1)
    assert len(started) < 2500


def test_only_long_work_shows_progress(monkeypatch, capsys):
    bar = parallel.tqdm
    monkeypatch.setattr(parallel, "tqdm", lambda *a, **options: bar(*a, disable=False, **options))
    monkeypatch.setattr(index, "BUDGET", 8)
    model = KNNClassifier(1).fit([0, 1], [0, 1])
    model.predict(range(50))
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(parallel, "PROGRESS_DELAY", 0)
    model.predict(range(50))
    assert "Finding neighbors" in capsys.readouterr().err
