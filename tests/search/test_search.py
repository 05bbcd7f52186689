"""The engine gives exactly the answers of the definition, on every path."""

import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from time import sleep

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from threadpoolctl import threadpool_info, threadpool_limits

from knn_teach import KNNClassifier, KNNRegressor, classify, load, voting
from knn_teach.neighbors import search_of
from knn_teach.search import brute_force, estimates, exact, index, kd_tree, parallel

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
    Q = np.vstack([values[rows:], X[:2], values[-1:] * draw(st.sampled_from([1, 1e30]))])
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
    for module in exact, estimates:
        monkeypatch.setattr(module, "CACHE", 2**8)
    for module in brute_force, kd_tree, index:
        monkeypatch.setattr(module, "BUDGET", 2**12)
    monkeypatch.setattr(index, "FEW_QUERIES", 0)
    monkeypatch.setattr(kd_tree, "BREAK_EVEN", 1)
    if not tree:
        monkeypatch.setattr(index, "build_tree", lambda *_: None)
    values = SHAPES[shape](np.random.default_rng(0), (2700, 4))
    assert_exact(values[:2501], values[2501:], 6, metric)


@pytest.mark.parametrize("metric", [*MEASURES, "cosine"])
@given(problems())
def test_a_tree_loses_no_neighbor_wherever_it_is_used(metric, problem):
    X, Q, k, y = problem
    expected = KNNClassifier(k, metric).fit(X, y).kneighbors(Q)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(index, "FEW_QUERIES", 0)
        patch.setattr(index, "build_tree", lambda rows, k: kd_tree.KDTree(rows, len(rows.X)))
        model = KNNClassifier(k, metric).fit(X, y)
        assert np.array_equal(model.kneighbors(Q), expected)
        assert_rough_search_holds(model, Q)


def assert_rough_search_holds(model, Q):
    distances, rows = model.kneighbors(Q)
    low, high, rough = search_of(model).index.search_roughly(np.ascontiguousarray(Q), model.k)
    ours, theirs = rough.argsort(), rows.argsort()
    assert (np.take_along_axis(rough, ours, 1) == np.take_along_axis(rows, theirs, 1)).all()
    low, high = np.take_along_axis(low, ours, 1), np.take_along_axis(high, ours, 1)
    truth = np.take_along_axis(distances, theirs, 1)
    assert (low <= truth).all() and (truth <= high).all()


@pytest.mark.parametrize("metric", [*MEASURES, "cosine"])
@given(problems())
def test_a_rough_search_has_the_same_rows_and_bounds_their_distances(metric, problem):
    X, Q, k, y = problem
    assert_rough_search_holds(KNNClassifier(k, metric).fit(X, y), Q)


@pytest.mark.parametrize(
    ("features", "hidden_features", "is_tree"), [(3, 3, True), (12, 2, True), (12, 12, False)]
)
@pytest.mark.parametrize("metric", MEASURES)
def test_the_shape_of_the_data_chooses_the_strategy(metric, features, hidden_features, is_tree):
    X = np.random.default_rng(0).normal(size=(5000, hidden_features))
    X = np.tile(X, features // hidden_features)  # rows on a surface of hidden_features dimensions
    assert bool(index.Index(X, metric, 5).tree) == is_tree


def test_a_few_queries_build_no_tree():
    X = np.random.default_rng(0).normal(size=(5000, 2))
    model = KNNClassifier().fit(X, np.zeros(len(X)))
    for queries, has_tree in (150, False), (150, True):
        model.predict(X[:queries])
        assert ("tree" in vars(search_of(model).index)) == has_tree


@pytest.mark.parametrize(
    "column",
    [
        lambda rng, rows: 1e4 * rng.integers(0, 3, rows),
        lambda rng, rows: 999_999 * (rng.random(rows) < 0.1),
        lambda rng, rows: 1e20 * (np.arange(rows) == 77),
        lambda rng, rows: rng.normal(0, 3e4, rows),
    ],
)
def test_one_wide_column_leaves_few_candidates(monkeypatch, column):
    rng, widths, rank = np.random.default_rng(0), [], exact.Rows.rank
    X = np.column_stack([rng.normal(size=(6000, 19)), column(rng, 6000)])
    monkeypatch.setattr(
        exact.Rows, "rank", lambda s, Q, c, k: widths.append(c.size) or rank(s, Q, c, k)
    )
    assert_exact(X[:5000], X[5000:], 5, "euclidean")
    assert sum(widths) < 1000 * 40


@pytest.mark.parametrize("metric", [*MEASURES, "cosine"])
@given(
    problems(), st.sampled_from([2, 4, 300]), st.sampled_from(voting.TIES),
    st.sampled_from(voting.WEIGHTS),
)  # fmt: skip
def test_a_quick_vote_is_the_vote_of_the_exact_neighbors(metric, problem, classes, ties, weights):
    X, Q, k, _ = problem
    y = np.random.default_rng(k).integers(0, classes, len(X))
    model = KNNClassifier(k, metric, weights, ties=ties).fit(X, y)
    distances, rows = model.kneighbors(Q)
    expected = voting.winners(y[rows], voting.weigh(distances, weights), classes, [k], ties)
    assert (model.predict(Q) == expected.ravel()).all()


@pytest.mark.parametrize("weights", voting.WEIGHTS)
def test_a_large_vote_measures_few_of_its_neighbors(monkeypatch, weights):
    rng, measured, measure = np.random.default_rng(0), [], exact.Rows.measure
    X, Q, y = rng.normal(size=(2000, 200)), rng.normal(size=(50, 200)), rng.integers(0, 3, 2000)
    expected = KNNClassifier(400, weights=weights).fit(X, y).predict_proba(Q).max(axis=1)
    monkeypatch.setattr(
        exact.Rows, "measure", lambda s, c, Q: measured.append(c.size) or measure(s, c, Q)
    )
    model = KNNClassifier(400, weights=weights).fit(X, y)
    answers = model.predict(Q)
    assert sum(measured) < 50 * 400 / 5
    assert (model.predict_proba(Q)[np.arange(50), answers] == expected).all()


WITHOUT_THREADS_OR_SCIPY = """
import sys, threading, warnings
def refuse(thread):
    raise RuntimeError("can't start new thread")
threading.Thread.start = refuse
sys.modules["scipy"] = sys.modules["threadpoolctl"] = None
warnings.simplefilter("error")
import numpy as np
from knn_teach import KNNClassifier, cross_validate_k
X, y, Q = np.load(sys.argv[1]).values()
answers = []
for metric in "euclidean", "manhattan", "chebyshev", "cosine":
    model = KNNClassifier(7, metric).fit(X, y)
    answers += [*model.kneighbors(Q), model.predict(Q), cross_validate_k(model, X, y, [1, 7])]
np.savez(sys.argv[2], *answers)
"""


@pytest.mark.parametrize(("shape", "features"), [("near ties", 3), ("normal", 2), ("normal", 40)])
def test_the_same_answers_with_no_threads_and_no_scipy(tmp_path, shape, features):
    rng = np.random.default_rng(0)
    X, Q = np.split(SHAPES[shape](rng, (2400, features)), [1500])
    np.savez(tmp_path / "in.npz", X, rng.integers(0, 3, len(X)), Q)
    usual = WITHOUT_THREADS_OR_SCIPY[WITHOUT_THREADS_OR_SCIPY.index("import numpy") :]
    for name, program in ("usual", f"import sys\n{usual}"), ("bare", WITHOUT_THREADS_OR_SCIPY):
        subprocess.run([sys.executable, "-c", program, "in.npz", name], cwd=tmp_path, check=True)
    with np.load(tmp_path / "usual.npz") as usual, np.load(tmp_path / "bare.npz") as bare:
        assert len(bare) == 16 and all(np.array_equal(usual[name], bare[name]) for name in bare)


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
def test_a_tree_asks_again_until_it_is_past_the_ties(metric, step, levels, features):
    rng = np.random.default_rng(0)
    X, Q = rng.integers(0, levels, (2, 2400, features)) * step
    Q[1::7] = 3 * Q[1::7] + step / 2  # many lie outside the rows, and between their levels
    assert_exact(X, Q, 5, metric)


@pytest.mark.parametrize(("features", "metric"), [(3, "euclidean"), (30, "manhattan")])
def test_a_few_thousand_queries_are_shared_among_the_cores(monkeypatch, features, metric):
    blocks, candidates = [], index.Index.candidates
    monkeypatch.setattr(parallel, "CORES", 4)
    monkeypatch.setattr(
        index.Index, "candidates", lambda s, Q, *a: blocks.append(len(Q)) or candidates(s, Q, *a)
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
    monkeypatch.setattr(index, "CORES", 1)
    pixels = np.random.default_rng(0).integers(0, 256, (40_500, 200), dtype=np.uint8)
    model = KNNClassifier().fit(pixels[:500], np.arange(500) % 10)
    few, many = (peak_megabytes(lambda n=n: model.predict(pixels[:n]))[1] for n in (4000, 40_000))
    assert many < 1.2 * few + 1


def test_an_interruption_drops_the_remaining_blocks():
    started = []

    def work(block):
        started.append(block)
        if block.start == 0:
            raise KeyboardInterrupt
        sleep(0.01)

    with pytest.raises(KeyboardInterrupt):
        parallel.map_blocks(work, 5000, 1, shared=True)
    assert len(started) < 2500


def test_only_long_work_shows_progress(monkeypatch, capsys):
    bar = parallel.Bar
    monkeypatch.setattr(parallel, "Bar", lambda *a, **options: bar(*a, disable=False, **options))
    monkeypatch.setattr(index, "BUDGET", 8)
    model = KNNClassifier(1).fit([0, 1], [0, 1])
    model.predict(range(50))
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(parallel, "PROGRESS_DELAY", 0)
    model.predict(range(50))
    assert "Finding neighbors" in capsys.readouterr().err
