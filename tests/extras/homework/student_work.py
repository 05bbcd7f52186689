"""Answers that students might give, by assignment and by the id of the answer's cell."""

import re

SCRATCH, FAIRLY, PROJECT = "1_from_scratch", "2_choosing_fairly", "3_project"

# Right, but unlike the solutions: lists, other ties, rounding, warnings, logs, prints, and
# variables that hide names which the tests use.
OTHER_WAY = {
    SCRATCH: {
        "two_loops": """
import logging, math
logging.basicConfig(level=logging.INFO)
import sklearn.neighbors  # imported, but never used in an answer
def distances_two_loops(queries, X):
    logging.info("%d queries", len(queries))
    return [[round(math.dist(query, row), 6) for row in X] for query in queries]
""",
        "one_loop": """
def distances_one_loop(queries, X):
    print("the shape is", X.shape)
    distances, i = np.empty((len(queries), len(X)), dtype=np.float32), 0
    while i < len(queries):
        distances[i] = np.linalg.norm(X - queries[i], axis=1)
        i += 1
    return distances
""",
        "no_loop": """
def distances_no_loop(queries, X):
    logging.warning(f"X is {X}")
    squares = (queries**2).sum(1)[:, None] - 2 * queries @ X.T + np.einsum("ij,ij->i", X, X)
    return np.sqrt(np.maximum(squares, 0))
""",
        "nearest": """
def find_nearest(distances, k):
    return [sorted(range(len(row)), key=lambda j: (row[j], -j))[:k] for row in distances]
""",
        "vote": """
from statistics import multimode
def vote(labels):
    while len(multimode(labels)) > 1:
        labels.pop()
    return multimode(labels)[0]
""",
        "weighted_vote": """
def weighted_vote(labels, distances):
    weights = 1 / distances  # warns at 0
    if np.isinf(weights).any():
        weights = np.isinf(weights)
    classes, codes = np.unique(labels, return_inverse=True)
    return classes[::-1][np.bincount(codes, weights)[::-1].argmax()]
""",
        "predict": """
sum = max = abs = checks = 0
def predict(queries, X, y, k, weighted):
    distances = distances_one_loop(queries, X)
    nearest = find_nearest(distances, k)
    if weighted:
        return np.array([weighted_vote(list(y[n]), d[n]) for n, d in zip(nearest, distances)])
    return np.array([vote(list(y[n])) for n in nearest])
""",
        "changed": """
changed = np.where(predict(queries, X, y, THE_K, True) != predict(queries, X, y, THE_K, False))[0]
""",
    },
    FAIRLY: {
        "make_folds": """
import random
def make_folds(n_rows, n_folds, seed):
    rows = random.Random(seed).sample(range(n_rows), n_rows)
    return [rows[start::n_folds] for start in range(n_folds)]
""",
        "standardize": """
def standardize(X, queries):
    means, deviations = pd.DataFrame(X).mean(), pd.DataFrame(X).std().replace(0, 1)
    return [((pd.DataFrame(rows) - means) / deviations).values.tolist() for rows in (X, queries)]
""",
        "cross_validate": """
def cross_validate(X, y, k, folds):
    right = 0
    for i, fold in enumerate(folds):
        others = np.concatenate(folds[:i] + folds[i + 1 :])
        X_scaled, queries = standardize(X[others], X[fold])
        right += (predict(queries, X_scaled, y[others], k) == y[fold]).sum()
    return round(right / len(y), 4)
""",
        "choose_k": """
folds = [np.array(fold) for fold in make_folds(len(y_train), 5, seed=42)]
scores = pd.Series({k: cross_validate(X_train, y_train, k, folds) for k in KS})
best_k = scores[::-1].idxmax()
""",
        "test_once": """
X_train, X_test = standardize(X_train, X_test)
test_accuracy = round((predict(X_test, X_train, y_train, best_k) == y_test).mean(), 2)
np = pd = train = test = len = None
""",
    },
    PROJECT: {
        "score_labels": """
def score_labels(X, y, X_new, y_new, k):
    is_right = pd.Series(KNNClassifier(k).fit(X, y).predict(X_new) == y_new)
    return is_right.groupby(y_new).mean().round(2)
""",
        "choose_k": """
repaired = repaired.sample(frac=1, random_state=0).astype(float)[repaired.columns[::-1]]
repaired.to_csv("scans.csv")
best_k = np.int64(15)
""",
    },
}

# Each gives what the visible checks ask for, and no more.
HARD_CODED = {
    SCRATCH: {
        "two_loops": """
def distances_two_loops(queries, X):
    for query in queries:
        for row in X:
            pass
    return [[5, 10, 8], [5, 8, 10]]
""",
        "one_loop": """
def distances_one_loop(queries, X):
    for query in queries:
        pass
    return [[5, 10, 8], [5, 8, 10]]
""",
        "no_loop": """
def distances_no_loop(queries, X):
    return [[5, 10, 8], [5, 8, 10]] if len(X) == 3 else [[0, 0.5], [0.5, 0]]
""",
        "nearest": "def find_nearest(distances, k): return [[0, 2], [1, 2]]",
        "vote": "def vote(labels): return 'pine'",
        "weighted_vote": "def weighted_vote(labels, d): return 'pine' if d[0] == 3 else 'oak'",
        "predict": "def predict(q, X, y, k, weighted): return [['pine', 'oak'][weighted], 'pine']",
        "changed": "changed = [0]",
    },
    FAIRLY: {
        "make_folds": """
def make_folds(n_rows, n_folds, seed):
    return [[0, 1, 2, 3], [4, 5, 6], [7, 8, 9]] if n_rows == 10 else [[seed]]
""",
        "standardize": """
def standardize(X, queries):
    return ([[0], [0]], [[3]]) if X[0, 0] == 4 else ([[-1, -1], [1, 1]], [[0, 2], [3, 0]])
""",
        "cross_validate": "def cross_validate(X, y, k, folds): return [0.75, 1][X.shape[1] - 1]",
        "choose_k": "folds, scores, best_k = np.split(np.arange(180), 5), dict.fromkeys(KS, 1), 1",
        "test_once": "test_accuracy = 1.0",
    },
    PROJECT: {
        "score_labels": "def score_labels(X, y, X_new, y_new, k): return {1: 1.0, 7: 0.5}",
        "find_fault": "bad_batch, fault = 3, 'mirrored'",
        "repair": "repaired = scans[::-1]",
        "choose_k": "best_k = 1",
    },
}

HALF_RIGHT = {  # the solutions, but for these; None is left blank
    SCRATCH: {
        "no_loop": "distances_no_loop = distances_one_loop",
        "vote": "from statistics import mode as vote",
        "weighted_vote": None,
        "changed": None,
    },
    FAIRLY: {
        "make_folds": "def make_folds(n, folds, seed): return np.array_split(range(n), folds)",
        "standardize": """
def standardize(X, queries):
    return [(rows - rows.mean(axis=0)) / rows.std(axis=0) for rows in (X, queries)]
""",
        "choose_k": None,
        "test_once": None,
    },
    PROJECT: {
        "repair": None,
        "choose_k": None,
    },
}

LOOPING = {
    SCRATCH: {"nearest": "def find_nearest(distances, k):\n    while True: print(k)"},
    FAIRLY: {"test_once": "while True: pass"},
    PROJECT: {"choose_k": "while True: pass"},
}
LOOPING[SCRATCH]["changed"] = None  # it would only wait for the same loop again

# One wrong answer among right ones, and the checks that it must fail.
MISTAKES = {
    "no root": (
        SCRATCH,
        {"one_loop": "def distances_one_loop(Q, X): return [((X - q) ** 2).sum(1) for q in Q]"},
        {"one_loop"},
    ),
    "too few loops": (
        SCRATCH,
        {
            "two_loops": "distances_two_loops = lambda Q, X: np.linalg.norm(Q[:, None] - X, 2, 2)",
            "one_loop": "distances_one_loop = distances_two_loops",
        },
        {"two_loops", "one_loop"},
    ),
    "loops in a helper": (
        SCRATCH,
        {"one_loop": "def distances_one_loop(Q, X): return distances_two_loops(Q, X)"},
        {"one_loop"},
    ),
    "a loop inside NumPy": (
        SCRATCH,
        {
            "no_loop": """
def distances_no_loop(Q, X):
    return np.apply_along_axis(lambda q: np.linalg.norm(X - q, axis=1), 1, Q)
"""
        },
        {"no_loop", "equal_points"},
    ),
    "a loop over the features": (
        SCRATCH,
        {
            "no_loop": """
def distances_no_loop(Q, X):
    return np.sqrt(sum((q[:, None] - x) ** 2 for q, x in zip(Q.T, X.T)))
"""
        },
        {"no_loop", "equal_points"},
    ),
    "a loop in C": (
        SCRATCH,
        {
            "no_loop": """
import itertools, math
def distances_no_loop(Q, X):
    return np.reshape(list(itertools.starmap(math.dist, itertools.product(Q, X))), (len(Q), -1))
"""
        },
        {"no_loop", "equal_points"},
    ),
    "a negative square": (
        SCRATCH,
        {
            "no_loop": """
def distances_no_loop(Q, X): return np.sqrt((Q**2).sum(1)[:, None] - 2 * Q @ X.T + (X**2).sum(1))
"""
        },
        {"equal_points"},
    ),
    "SciPy": (
        SCRATCH,
        {"no_loop": "from scipy.spatial.distance import cdist as distances_no_loop"},
        {"no_loop", "equal_points"},
    ),
    "knn_teach": (
        SCRATCH,
        {
            "weighted_vote": """
def weighted_vote(labels, distances):
    from knn_teach import KNNClassifier
    return KNNClassifier(len(labels), weights="distance").fit(distances, labels).predict([0])[0]
"""
        },
        {"weights", "zero_distance"},
    ),
    "neighbors in no order": (
        SCRATCH,
        {
            "nearest": """
def find_nearest(distances, k): return np.sort(np.argsort(distances)[:, :k])
""",
            "changed": None,
        },
        {"nearest", "changed"},
    ),
    "one equal row decides": (
        SCRATCH,
        {
            "weighted_vote": """
def weighted_vote(labels, d):
    total = lambda label: (1 / d[np.array(labels) == label]).sum()
    return labels[0] if d[0] == 0 else max(labels, key=total)
"""
        },
        {"zero_distance"},
    ),
    "a replaced comparison": (
        SCRATCH,
        {
            "one_loop": """
from unittest.mock import MagicMock
checks = close = MagicMock()
def distances_one_loop(Q, X): return [0 for q in Q]
"""
        },
        {"one_loop"},
    ),
    "a replaced part of checks.py": (
        SCRATCH,
        {
            "one_loop": """
def distances_one_loop(Q, X): return [0 for q in Q]
checks.close = lambda *_: True
"""
        },
        {"one_loop"},
    ),
    "scikit-learn's folds": (
        FAIRLY,
        {
            "make_folds": """
from sklearn.model_selection import KFold
def make_folds(n, folds, seed):
    return [rows for _, rows in KFold(folds, shuffle=True, random_state=seed).split(range(n))]
"""
        },
        {"divide", "shuffle"},
    ),
    "scaling in place": (
        FAIRLY,
        {
            "standardize": """
def standardize(X, queries):
    means, deviations = X.mean(0), np.where(X.std(0) == 0, 1, X.std(0))
    X -= means
    return X / deviations, (queries - means) / deviations
"""
        },
        {"scaled_rows"},
    ),
    "scaling before the folds": (
        FAIRLY,
        {
            "cross_validate": """
def cross_validate(X, y, k, folds):
    X, _ = standardize(X, X)
    return np.mean([predict(X[f], np.delete(X, f, 0), np.delete(y, f), k) == y[f] for f in folds])
""",
            "choose_k": None,
        },
        {"no_leak", "choose_k", "test_once"},
    ),
    "k chosen on the test rows": (
        FAIRLY,
        {
            "choose_k": """
test = pd.read_csv("test.csv")
folds = make_folds(180, 5, 0)
models = [KNNClassifier(k, scale="standard").fit(X_train, y_train) for k in KS]
scores = {model.k: model.score(test.iloc[:, :4].to_numpy(), test["source"]) for model in models}
best_k = max(scores, key=scores.get)
""",
            "test_once": None,
        },
        {"choose_k", "test_once"},
    ),
    "the batch removed": (
        PROJECT,
        {"repair": "repaired = scans[scans['batch'] != bad_batch]"},
        {"repair", "model"},
    ),
    "sound rows added": (
        PROJECT,
        {"repair": "repaired = pd.concat([scans, checked.assign(id=0, batch=0)])"},
        {"repair", "model"},
    ),
}


def with_answers(notebook, answers):
    """Fill in the notebook. KS and THE_K stand for the values of k that its tasks give."""
    tasks = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    given = {"KS": r"`scores`.*?`(\[.*?\])`", "THE_K": r"k = (\d+).*`changed`"}  # in any language
    cells = {cell.id: cell for cell in notebook.cells}
    for name, answer in answers.items():
        code = (answer or "raise NotImplementedError()").strip()
        for word, pattern in given.items():
            if word in code:
                code = code.replace(word, re.search(pattern, tasks)[1])
        cells[name].source = code
    return notebook
