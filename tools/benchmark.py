"""Time every feature beside its peer, check the answers, and print Markdown tables.

    uv run --group benchmark python tools/benchmark.py [SECTION...]

The sections are core, regions, without_labels, wide, as_people_have_it, survey, limits, files,
memory, playground and notebooks. docs/performance.md gives the method.
"""

import os
import secrets
import subprocess
import sys
import time
import tracemalloc
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pandas as pd
from jupyter_driver import COMMAND, lab, offline_page, open_browser, run_all
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import knn_teach as kt
from knn_teach.cli import execute, lessons
from knn_teach.evaluation import stratified_folds

SEED = int(os.environ.get("SEED") or secrets.randbelow(10**6))  # so that nothing is tuned to it
rng = np.random.default_rng(SEED)
SKLEARN = "scikit-learn"


def timed(work):
    """The best time of at least three runs (one, if it is very slow), and the result."""
    time.sleep(0.2)  # lets the last library's threads go idle
    times = []
    while (len(times) < 3 and sum(times) < 8) or sum(times) < 0.5:
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


def at_its_best(work):
    """scikit-learn is sometimes quicker without n_jobs, so it gets the better of the two."""
    return min((timed(lambda jobs=jobs: work(jobs)) for jobs in (-1, None)), key=lambda t: t[0])


def table(*columns):
    print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")


def ratios():
    table("Work", "Peer", "Ours, ms", "Peer, ms", "Ratio", "Goal")


def report(work, peer, ours, theirs, goal):
    verdict = f"{goal}x" + (" **missed**" if theirs / ours < goal else "")
    ratio = f"{theirs / ours:.{1 if theirs > 2.1 * ours else 2}f}x"
    times = " | ".join(f"{1000 * t:,.{2 if t < 0.01 else 0}f}" for t in (ours, theirs))
    print(
        f"| {work} | {peer} | {times} | {ratio} | {verdict} |",
        flush=True,
    )


def race(work, X, queries, k=5, y=None, faiss_too=False, tied=False, **settings):
    """Fit on all but the last rows of X, and predict those."""
    X, Q = X[:-queries], X[-queries:]
    y = rng.integers(0, 10, len(X)) if y is None else y[: len(X)]
    regression = np.asarray(y).dtype.kind == "f"
    model = (kt.KNNRegressor if regression else kt.KNNClassifier)(k, **settings)
    ours, answers = timed(lambda: model.fit(X, y).predict(Q))
    scaling = [StandardScaler()] if settings.pop("scale", None) else []

    def peer(jobs):
        kind = KNeighborsRegressor if regression else KNeighborsClassifier
        knn = kind(k, n_jobs=jobs, **settings)
        return (make_pipeline(*scaling, knn) if scaling else knn).fit(X, y).predict(Q)

    theirs, expected = at_its_best(peer)
    if regression:
        assert np.allclose(answers, expected)
    elif not tied:
        assert (model.set_params(ties="label").predict(Q) == expected).all()
    if not (regression or scaling or settings):
        assert answers[:10].tolist() == [kt.classify(q, X, y, k) for q in np.asarray(Q)[:10]]
    elif settings.get("metric") == "chebyshev":
        nearest = [np.argsort(np.abs(X - q).max(axis=1), kind="stable")[:k] for q in Q[:10]]
        assert (model.kneighbors(Q)[1][:10] == nearest).all()
    work = f"{work}{len(X):,} × {X.shape[1]}, {queries:,} queries"
    is_plain = settings.get("metric", "cosine") == "cosine" and k <= 100 and len(X) >= 1000
    report(
        work, SKLEARN, ours, theirs, 3 if faiss_too and len(X) > 10_000 else 2 if is_plain else 1.5
    )
    if faiss_too:
        report(work, "faiss", ours, timed(lambda: by_faiss(X, y, Q, k))[0], 1)


def by_faiss(X, y, Q, k):
    import faiss

    index = faiss.IndexFlatL2(X.shape[1])
    index.add(X.astype(np.float32))
    labels = y[index.search(Q.astype(np.float32), k)[1]]
    return (labels[:, :, None] == np.arange(10)).sum(axis=1).argmax(axis=1)


def blobs(rows, features):
    return rng.normal(size=(rows, features)) + rng.normal(size=(20, features))[np.arange(rows) % 20]


def sweeps():
    X, y = (part.to_numpy() for part in kt.load("digits"))
    train, test, ks = (X[:-200], y[:-200]), (X[-200:], y[-200:]), [*range(1, 21), 30, 50, 100]
    ours, sweep = timed(lambda: kt.sweep_k(kt.KNNClassifier().fit(*train), *test, ks))
    theirs, _ = at_its_best(
        lambda jobs: [KNeighborsClassifier(k, n_jobs=jobs).fit(*train).score(*test) for k in ks]
    )
    for k in 2, 100:
        assert sweep["correct"][k] == sum(kt.classify(q, *train, k) == t for q, t in zip(*test))
    report("Digits, 23 values of k", f"{SKLEARN}, refit", ours, theirs, 20)
    frames = [[part[rows] for part in kt.load("digits")] for rows in (np.s_[:-200], np.s_[-200:])]
    ours, _ = timed(lambda: kt.sweep_k(kt.KNNClassifier().fit(*frames[0]), *frames[1], ks))
    theirs, _ = at_its_best(
        lambda jobs: [
            KNeighborsClassifier(k, n_jobs=jobs).fit(*frames[0]).score(*frames[1]) for k in ks
        ]
    )
    report("The same, as DataFrames", f"{SKLEARN}, refit", ours, theirs, 20)

    folds = list(stratified_folds(y, 10, 0))
    model, grid = kt.KNNClassifier(ties="label"), {"n_neighbors": range(1, 31)}
    ours, scores = timed(lambda: kt.cross_validate_k(model, X, y, range(1, 31), folds=10))
    theirs, search = at_its_best(
        lambda jobs: GridSearchCV(KNeighborsClassifier(), grid, cv=folds, n_jobs=jobs).fit(X, y)
    )
    assert np.allclose(scores["mean"], search.cv_results_["mean_test_score"], atol=3 / len(X))
    report("Digits, 10 folds by 30 values of k", "`GridSearchCV`", ours, theirs, 20)


def iris():
    X, y = kt.load("iris")
    for form, rows, query in (
        ("array", X.to_numpy(), X.to_numpy()[[70]]),
        ("DataFrame", X, X[70:71]),
    ):
        model, peer = kt.KNNClassifier().fit(rows, y), KNeighborsClassifier().fit(rows, y)
        (ours, a), (theirs, b) = (timed(lambda m=m, q=query: m.predict(q)) for m in (model, peer))
        assert a == b
        report(f"One query on iris, {form}", SKLEARN, ours, theirs, 5)


def regions():
    ratios()
    (flowers, species), (birds, kinds) = kt.load("iris"), kt.load("penguins")
    cloud = pd.DataFrame(rng.normal(size=(5000, 2)))
    sides = cloud[0] + rng.normal(0, 0.5, len(cloud)) > 0
    for name, X, y, ks in [
        ("iris petals", flowers.iloc[:, 2:], species, [1, 5, 15, 50]),
        ("penguins' bills", birds.iloc[:, :2], kinds, [5, 50]),
        ("penguins, not scaled", birds.iloc[:, [0, 3]], kinds, [5]),
        ("5,000 overlapping rows", cloud, sides, [15]),
    ]:
        for k in ks:
            race_regions(f"Regions of {name}, k = {k}", X, y, k)


def race_regions(work, X, y, k):
    """At 300 by 300, from fit to PNG."""

    def to_png(draw):
        figure, ax = plt.subplots()
        draw(ax)
        figure.savefig(BytesIO(), format="png")
        plt.close(figure)

    def by_display(ax, jobs):
        peer = KNeighborsClassifier(k, n_jobs=jobs).fit(X, y)
        DecisionBoundaryDisplay.from_estimator(
            peer, X, grid_resolution=300, response_method="predict", alpha=0.3, ax=ax
        )
        for name, rows in X.groupby(y):
            ax.scatter(*rows.to_numpy().T, label=name)
        ax.legend(loc="upper left")

    model = kt.KNNClassifier(k)
    ours, _ = timed(lambda: to_png(lambda ax: kt.plot_regions(model.fit(X, y), X, y, ax)))
    theirs, _ = at_its_best(lambda jobs: to_png(lambda ax: by_display(ax, jobs)))
    report(work, "`DecisionBoundaryDisplay`", ours, theirs, 2)


def core():
    ratios()
    sweeps()
    for rows, features, queries in (3000, 64, 1000), (100_000, 32, 5000), (50_000, 200, 3000):
        race("", blobs(rows + queries, features), queries, faiss_too=True)
    race("", blobs(63_000, 784), 3000, faiss_too=True)
    for features in 2, 3, 8:
        race("", blobs(220_000, features), 20_000)
    iris()


def without_labels():
    ratios()
    penguins, digits = (kt.load(name)[0] for name in ("penguins", "digits_train"))
    words = kt.embed(pd.read_csv(kt.DATA / "words.csv")["definition"])
    for name, X, metric in [
        ("Penguins", penguins, "euclidean"),
        ("Digits", digits, "euclidean"),
        ("Definitions", words, "cosine"),
        ("Clusters", blobs(30_000, 32), "euclidean"),
        ("Clusters", blobs(200_000, 3), "euclidean"),
    ]:
        race_among_own_rows(name, X, metric)


def race_among_own_rows(name, X, metric):
    ours, found = timed(lambda: kt.NearestNeighbors(5, metric).fit(X).kneighbors())
    theirs, expected = at_its_best(
        lambda jobs: NearestNeighbors(metric=metric, n_jobs=jobs).fit(X).kneighbors()
    )
    assert np.allclose(found[0], expected[0], atol=1e-6)
    report(f"{name}, {len(X):,} × {X.shape[1]}, each row's neighbors", SKLEARN, ours, theirs, 2)


def wide():
    ratios()
    for metric in "manhattan", "chebyshev", "cosine":
        race(f"{metric.title()}, ", blobs(65_000, 4), 5000, metric=metric)
        race(f"{metric.title()}, ", blobs(16_000, 50), 1000, metric=metric)
    X = blobs(33_000, 40)
    race("Distance weights, ", X, 3000, weights="distance")
    race("Standard scaling, ", X, 3000, scale="standard")
    race("Regression, ", X, 3000, y=rng.normal(size=len(X)))
    names = pd.Series(rng.choice(["birch", "oak", "pine"], len(X)))
    race("DataFrame, text labels, ", pd.DataFrame(X).add_prefix("x"), 3000, y=names)
    race("500 classes, ", X, 3000, y=rng.integers(0, 500, len(X)))
    race("k = 500, ", X, 3000, k=500)
    race("k = 500, ", blobs(6000, 784), 1000, k=500)
    race("k = 500, distance weights, ", blobs(6000, 784), 1000, k=500, weights="distance")
    race("k = 500, regression, ", blobs(6000, 784), 1000, k=500, y=rng.normal(size=6000))
    race("", blobs(45_050, 400), 50)
    race("Cosine, ", blobs(16_100, 1), 100, tied=True, metric="cosine")
    race("k = 200, ", blobs(15_000, 2), 10_000, k=200)
    for features in 10, 15, 20:
        race("", blobs(43_000, features), 3000)
    race("", blobs(300, 5), 100)
    race("Integers 0 to 4, ", rng.integers(0, 5, (110_000, 3)), 10_000, tied=True)
    race("Integers 0 to 9, ", rng.integers(0, 10, (55_000, 6)), 5000, tied=True)
    race("Integers 0 and 1, ", rng.integers(0, 2, (53_000, 24)), 3000, tied=True)
    whole = rng.integers(0, 20, (55_000, 4))
    race("Chebyshev, integers 0 to 19, ", whole, 5000, tied=True, metric="chebyshev")
    bits = rng.integers(0, 2, (21_000, 24))
    race("Chebyshev, integers 0 and 1, ", bits, 1000, tied=True, metric="chebyshev")


def as_people_have_it():
    ratios()
    X = rng.normal(size=(33_000, 20))
    columns = {
        "One column of three salary bands, ": 1e4 * rng.integers(0, 3, len(X)),
        "One column of 20 bands, ": 1e4 * rng.integers(0, 20, len(X)),
        "One column of salaries, ": rng.lognormal(10.5, 0.5, len(X)),
        "One column with 999999 for missing, ": np.where(rng.random(len(X)) < 0.1, 999999, X[:, 0]),
        "One cell of 1e20, ": np.where(np.arange(len(X)) == 77, 1e20, X[:, 0]),
    }
    for name, column in columns.items():  # scikit-learn's rounding changes a few of its answers
        race(name, np.column_stack([column, X[:, 1:]]), 3000, tied=True)
    race("Unscaled columns, ", X * 10.0 ** rng.uniform(-1, 4, 20), 3000, tied=True)
    words = rng.poisson(rng.lognormal(0, 0.7, (6000, 1)) * 8 / np.arange(1, 2001))
    race("Word counts, ", words, 1000, tied=True)
    race("Word counts, cosine, ", words, 1000, tied=True, metric="cosine")
    for rows, queries in (1600, 400), (22_000, 2000):
        race("Embeddings, cosine, ", blobs(rows, 384), queries, metric="cosine")
    race("k = 100, ", blobs(22_000, 100), 2000, k=100)
    digits = pd.concat([kt.load(name)[0] for name in ("digits_train", "digits")]).to_numpy()
    race("Digits, ", digits, 1797, tied=True)


SURVEY_TABLES = {
    "normal": lambda size: rng.normal(size=size),
    "clusters": lambda size: blobs(*size),
    "ratings": lambda size: rng.integers(1, 6, size),
    "one decimal": lambda size: rng.normal(5, 1, size).round(1),
    "skewed": lambda size: rng.lognormal(size=size),
    "unscaled": lambda size: rng.normal(size=size) * 10 ** rng.uniform(-1, 4, size[1]),
    "mostly one-hot": lambda size: np.where(
        np.arange(size[1]) % 4, rng.random(size) < 0.2, rng.normal(size=size)
    ),
}


def survey():
    """Random tables and settings, which find the slow cases that nobody thought to list."""
    results = {}
    while len(results) < 200:
        rows, queries = (10 ** rng.uniform([2.7, 1.5], [5.2, 4])).astype(int)
        features = rng.choice([2, 3, 5, 8, 12, 16, 20, 30, 64, 128, 400])
        k, kind = int(rng.choice([1, 5, 5, 15, 50, 100, 200])), rng.choice(list(SURVEY_TABLES))
        metric = str(rng.choice(3 * ["euclidean"] + ["manhattan", "chebyshev", "cosine"]))
        settings = {"metric": metric, "weights": str(rng.choice(3 * ["uniform"] + ["distance"]))}
        if rows * queries * max(features, 20) < (2e10 if metric == "euclidean" else 2e9):
            X, Q = np.split(SURVEY_TABLES[kind]((rows + queries, features)), [rows])
            work = f"{rows:,} × {features}, {kind}, {queries:,} queries, k = {k}"
            results[", ".join([work, *settings.values()])] = both_times(X, Q, k, settings)
    ratio = {work: theirs / ours for work, (ours, theirs) in results.items()}
    ratios()
    for work in sorted(ratio, key=ratio.get)[:12]:
        report(work, SKLEARN, *results[work], 1.5)
    table("Median", "2x or more", "1.5x to 2x", "1x to 1.5x", "Slower")
    counts = np.histogram(list(ratio.values()), [0, 1, 1.5, 2, np.inf])[0][::-1]
    print(f"| {np.median(list(ratio.values())):.1f}x | {' | '.join(map(str, counts))} |")


def both_times(X, Q, k, settings):
    y, peer = rng.integers(0, 4, len(X)), partial(KNeighborsClassifier, k, **settings)
    ours, _ = timed(lambda: kt.KNNClassifier(k, **settings).fit(X, y).predict(Q))
    return ours, at_its_best(lambda jobs: peer(n_jobs=jobs).fit(X, y).predict(Q))[0]


def limits():
    """What bounds us: the matrix product for a large table, and one search for an evaluation."""
    table("Work", "Ours, ms", "Bound", "Its time, ms", "Ours / bound", "Goal")

    def compare(work, ours, bound, theirs, goal):
        ours, theirs = timed(ours)[0], timed(theirs)[0]
        verdict = f"{goal}" + " **missed**" * (ours > goal * theirs)
        times = f"{1000 * ours:,.0f} | {bound} | {1000 * theirs:,.0f}"
        print(f"| {work} | {times} | {ours / theirs:.2f} | {verdict} |", flush=True)

    def product(X, Q):
        out = np.empty((1000, len(Q)), dtype=np.float32)
        for start in range(0, len(X), 1000):
            np.matmul(X[start : start + 1000], Q.T, out=out)

    for rows, features in (50_000, 200), (60_000, 784):
        X, Q = np.split(blobs(rows + 3000, features), [rows])
        ours = partial(lambda X, Q: kt.KNNClassifier().fit(X, np.zeros(len(X))).predict(Q), X, Q)
        bare = partial(product, X.astype(np.float32), Q.astype(np.float32))
        compare(f"{rows:,} × {features}, 3,000 queries", ours, "the float32 product", bare, 1.25)
    X, y = kt.load("digits")
    model = kt.KNNClassifier(30)
    one_out = partial(kt.cross_validate_k, model, X, y, range(1, 31), folds=len(X))
    compare(
        "Leave-one-out, digits", one_out, "one search", lambda: model.fit(X, y).kneighbors(X), 3
    )
    X, y = blobs(10_500, 10), rng.integers(0, 3, 10_500)
    every_k = partial(kt.sweep_k, model.fit(X[:10_000], y[:10_000]), X[-500:], y[-500:])
    half = partial(every_k, range(1, 5001))
    compare("Every k to 10,000", partial(every_k, range(1, 10_001)), "to 5,000", half, 2.2)


def python(program):
    command = [sys.executable, "-c", program]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def files():
    ratios()
    imports = "import knn_teach", "import sklearn.neighbors"
    report("Import", SKLEARN, *(timed(lambda p=p: python(p))[0] for p in imports), 2)
    numbers = pd.DataFrame(rng.normal(size=(1_250_000, 10)).round(4)).add_prefix("x")
    pixels = pd.DataFrame(rng.integers(0, 256, (36_000, 784))).add_prefix("x")
    shapes = {
        "text labels": numbers.assign(y=rng.choice(["birch", "oak", "pine"], len(numbers))),
        "measured labels": numbers.assign(y=rng.normal(size=len(numbers)).round(5)),
        "784 columns": pixels.assign(y=rng.integers(0, 10, len(pixels))),
    }
    with TemporaryDirectory() as folder:
        path = Path(folder, "big.csv")
        readers = lambda: kt.read_table(path, "y"), lambda: pd.read_csv(path)
        for name, clean in shapes.items():
            clean.to_csv(path, index=False)
            (ours, (X, y)), (theirs, expected) = map(timed, readers)
            assert X.equals(expected.drop(columns="y")) and y.equals(expected["y"])
            memory = "peak {:.0f} MB against {:.0f}".format(*map(peak, readers))
            work = f"`read_table`, {path.stat().st_size / 1e6:.0f} MB, {name} ({memory})"
            report(work, "`read_csv`", ours, theirs, 0.5)


def peak(work):
    tracemalloc.start()
    work()
    megabytes = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    return megabytes


def memory():
    table("60,000 × 784 bytes", "Seconds", "Peak MB allocated")
    pixels, model = rng.integers(0, 256, (160_000, 784), dtype=np.uint8), kt.KNNClassifier()
    steps = {
        "Fit": lambda: model.fit(pixels[:60_000], np.arange(60_000) % 10),
        "10,000 queries": lambda: model.predict(pixels[-10_000:]),
        "100,000 queries": lambda: model.predict(pixels[-100_000:]),
    }
    for name, work in steps.items():
        start, megabytes = time.perf_counter(), peak(work)
        print(f"| {name} | {time.perf_counter() - start:.1f} | {megabytes:.0f} |", flush=True)


WIDGETS = """
import matplotlib.pyplot as plt
from ipywidgets import interact
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.neighbors import KNeighborsClassifier
from knn_teach import load, playground

X, y = load("iris")
X = X.iloc[:, 2:]
display(playground(X, y))

@interact(k=(1, 50))
def draw(k=5):
    _, ax = plt.subplots(figsize=(8, 5), dpi=90)
    DecisionBoundaryDisplay.from_estimator(KNeighborsClassifier(k, n_jobs=-1).fit(X, y), X,
        grid_resolution=300, response_method="predict", alpha=0.3, ax=ax)
    ax.scatter(*X.to_numpy().T, c=y.factorize()[0])
    plt.show()
"""
STOPWATCH = """() => { window.lap = new Promise(done => {
    let start;
    addEventListener("keydown", () => (start = performance.now()), {capture: true, once: true});
    const painted = () => requestAnimationFrame(() => done(performance.now() - start));
    document.addEventListener("load", painted, {capture: true, once: true});
}) }"""


def playground():
    ratios()
    with TemporaryDirectory() as folder, open_browser() as browser:
        notebook = lessons.read(lessons.LESSONS[0])
        notebook.cells = [nbformat.v4.new_code_cell(WIDGETS)]
        path = Path(folder, "lessons", lessons.LESSONS[0].name)  # the notebook that lab opens
        lessons.write(path, nbformat.writes(notebook).encode())
        with lab(Path(folder)) as address:
            page = offline_page(browser, height=2000)
            page.goto(address)
            run_all(page)
            page.locator(".jp-RenderedImage img").wait_for()
            medians = []
            for slider in ".knn-playground input", ".noUi-handle":
                laps = []
                for _ in range(15):
                    page.wait_for_timeout(400)
                    page.evaluate(STOPWATCH)
                    page.locator(slider).press("ArrowRight")
                    laps.append(page.evaluate("window.lap") / 1000)
                medians.append(np.median(laps))
            assert "k = 20 " in page.locator(".knn-playground [role=status]").inner_text()
    report("Playground, slider to pixels", f"`interact` with {SKLEARN}", *medians, 3)


def notebooks():
    seconds = {}
    for path in lessons.LESSONS:
        start = time.perf_counter()
        execute.run({path: lessons.read(path)}, lambda *_: None)
        seconds[path.stem[:2]] = time.perf_counter() - start
    with TemporaryDirectory() as folder:
        start = time.perf_counter()
        subprocess.run([*COMMAND, "figures", "--out", folder], check=True, capture_output=True)
        seconds["`figures`"] = time.perf_counter() - start
    table("Lesson", *seconds)
    print(f"| Seconds | {' | '.join(f'{value:.0f}' for value in seconds.values())} |")


if __name__ == "__main__":
    print(f"SEED={SEED}")
    plt.switch_backend("agg")
    timings = core, regions, without_labels, wide, as_people_have_it, survey, limits, files
    sections = {each.__name__: each for each in (*timings, memory, playground, notebooks)}
    for name in sys.argv[1:] or sections:
        sections[name]()
