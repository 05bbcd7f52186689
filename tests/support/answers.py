"""Answers as learners give them. For each: right ones, and wrong ones with a word of the advice.

Each is the whole text of an exercise cell. The lesson's own solution is tried as well.
"""


def function(head, *bodies):
    """Cells that define one function. A body may be a pair, of its text and the advice."""

    def cell(body):
        return f"def {head}:\n" + "".join(f"    {line}\n" for line in body.split("\n"))

    return [cell(b) if isinstance(b, str) else (cell(b[0]), b[1]) for b in bodies]


def value(name, *texts):
    return [f"{name} = {t}" if isinstance(t, str) else (f"{name} = {t[0]}", t[1]) for t in texts]


D = "np.sqrt(((X - query) ** 2).sum(axis=1))"
VOTES = f"votes = Counter(y[np.argsort({D})[:k]])\n"
SHUFFLED = "rows = list(rows)\nrandom.shuffle(rows)\n"
BY_PETAL = "sorted(flowers, key=lambda flower: flower[0][2]"
KISSES = "next(n for n in range(99) if model.predict([60, n]) == ['Romance'])"
ON_WALK = "a = KNNClassifier(1).fit(X_train, y_train).predict(walk)\n"
RIGHT_AT = "a, b = (model.set_params(k=k).predict(X_test) == y_test for k in (1, 3))\n"
OURS, BASE = "np.mean(y_test != predicted)", "np.mean(y_test != baseline)"
IRIS = "cross_validate_k(KNNClassifier(), *load('iris'), range(1, 31)"
BYTES = "np.array([{}], dtype=np.uint8)".format

DOWN = "(5, 6), (9, 5), (7, 1)"
KNN = "KNeighborsClassifier"
STEPS = f"Pipeline([('s', StandardScaler()), ('k', {KNN}())])"
GRID = "{'k__n_neighbors': [15, 5, 1], 'k__weights': ['distance', 'uniform']}"
SEARCH = f"GridSearchCV({STEPS}, {GRID}, cv=2)"

ANSWERS = {
    "traced": value(
        "traced", f"[{DOWN}, (1, 4), (3, 2)]", "[[5, 6], [9, 5], [7, 1], [1, 4], [3, 2]]",
        (f"[{DOWN}]", "go back up"), (f"[{DOWN}, (1, 4)]", "goes on down"),
        (f"[{DOWN}, (1, 4), (3, 2), (2, 8)]", "can be skipped"), ("(7, 1)", "List every"),
    ),
    "must_look": function(
        "must_look(query, point, axis, best)",
        "return (query[axis] - point[axis]) ** 2 <= best**2",
        "gap = abs(np.array(query) - point)\nif gap[axis] >= best:\n    return False\nreturn True",
        ("return math.dist(query, point) < best", "to its cut"),
        ("return query[axis] - point[axis] < best", "absolute value"),
        ("return abs(query[axis] - point[axis]) > best", "backward"),
        ("return abs(query[0] - point[0]) < best", "first feature"),
    ),
    "my_pipeline": value(
        "my_pipeline", f"Pipeline([('a', MinMaxScaler()), ('b', {KNN}(7, weights='distance'))])",
        f"Pipeline([('a', MinMaxScaler()), ('b', {KNN}(7, weights='distance'))]).fit(X, y)",
        (f"{KNN}(7)", "needs a Pipeline"), (STEPS, "MinMaxScaler"),
        (f"Pipeline([('a', MinMaxScaler), ('b', {KNN}(7))])", "parentheses"),
        (f"Pipeline([('a', MinMaxScaler()), ('b', {KNN}())])", "should have 7"),
        (f"Pipeline([('a', MinMaxScaler()), ('b', {KNN}(7))])", "equal votes"),
    ),
    "my_search": value(
        "my_search", f"{SEARCH}.fit(X_train, y_train)",
        f"{SEARCH}.fit(X_train.values, list(y_train))",
        (SEARCH, "not been fit"), (f"{SEARCH}.fit(X, y)", "training rows"),
        (f"{SEARCH}.fit(X_train, y_train).best_estimator_", "itself"),
        (f"GridSearchCV({STEPS}, {{'k__n_neighbors': [1, 5]}}).fit(X_train, y_train)",
         "both lists"),
    ),
    "my_distance": value(
        "my_distance", "18.9", "18.87", "356**0.5", "distances.iloc[0]",
        ("356", "squared"), ("18.7", "book"), ("26", "added"), ("19", "round less"),
        ("18,9", "comma"), ("（16 + 10）", "English keyboard"), ("(-100) ** 0.5", "not ^"),
        ("18.8", "close"), ("'18.9'", "yours is text"), ("print(18.9)", "None"),
    ),
    "fewest_kisses": value(
        "fewest_kisses", KISSES, f"float({KISSES})",
        ("50", "still an action film"), ("100", "fewer kisses"),
        ("model.predict([60, 100])", "number of kisses"), ("model.predict", "function itself"),
    ),
    "distances_to": function(
        "distances_to(query, X)",
        "return np.linalg.norm(X - query, axis=1)",
        "import math\nreturn [math.dist(query, row) for row in X]",
        f"print('checking')\nreturn {D}.round(2)",
        ("return [5, 0, 13]", "every input"),
        ("return ((X - query) ** 2).sum(axis=1)", "take the root"),
        ("return np.sqrt(((X - query) ** 2).sum(axis=0))", "axis=1"),
        ("return np.sqrt((X**2).sum(axis=1))", "Subtract the query"),
        ("return distances", "from above"),
        (f"return np.sort({D})", "order of the rows"),
        (f"return {D}.round()", "wrong result"),
        ("return np.hypot(X[:, 0] - query[0], X[:, 1] - query[1])", "Input:"),
        ("X -= query\nreturn np.linalg.norm(X, axis=1)", "changed the `X`"),
        (f"print({D})", "print only shows"),
        (D, "Is a return missing?"),
        ("d = X - query\nreturn d.summ()", "line 3, `return d.summ()`"),
        ("return np.sqrt(summs)", "spelling"),
        ("raise SystemExit", "SystemExit"),
        ("raise KeyboardInterrupt", "loop never end"),
    ) + [("def distances_to(X):\n    return X", "should take (query, X)"),
         ("distances_to = 5", "should be a function")],
    "classify0": function(
        "classify0(query, X, y, k)",
        VOTES + "return votes.most_common(1)[0][0]",
        f"names, counts = np.unique(y[{D}.argsort()[:k]], return_counts=True)\n"
        "return names[counts.argmax()]",
        f"near = [label for _, label in sorted(zip({D}, y))][:k]\n"
        "return max(set(near), key=near.count)",
        (VOTES.replace(" - query", "") + "return max(votes, key=votes.get)", "this query"),
        (f"return y[np.argsort({D})[k - 1]]", "k-th row"),
        (f"return y[np.argmin({D})]", "Let all k vote"),
        (VOTES + "return max(votes)", "alphabet"),
        (VOTES + "return votes", "only the winner"),
        (VOTES + "return votes.most_common(1)", "list of pairs"),
        (VOTES + "return 'A' if votes['A'] > votes['B'] else 'B'", "Should be:"),
        (VOTES.replace(":k", ":3") + "return max(votes, key=votes.get)", "k that was passed"),
        (VOTES.replace(D, "abs(X - query).sum(axis=1)") + "return max(votes, key=votes.get)",
         "Should be:"),
        ("return winner", "from above"),
    ),
    "far_query": [
        "x = 100; y = 100; far_query = [x, y]",
        *value(
            "far_query", "np.array([100.0, 0.0])", "(1e6, 5)",
            ("[1, 1]", "not 100 away"), ("[-500, -500]", "other way"), ("[500]", "list"),
            ("['500', '500']", "without quotes"), ("[float('inf'), 0]", "that far"),
        ),
    ],
    "winner": value(
        "winner", "'Dog'", "['dog']",
        ("'cat'", "alphabetical"), ("'fish'", "one vote"), ("dog", "stopped with an error"),
    ),
    "share": [
        "from fractions import Fraction\nshare = Fraction(4, 7)",
        *value(
            "share", "0.57", "1 / 1.75",
            ("0.33", "one vote"), ("3 / 7", "squares"), ("57.1", "percentage"), ("0.6", "close"),
        ),
    ],
    "crossings": [
        f"{ON_WALK}crossings = sum(a[i] != a[i + 1] for i in range(100))",
        f"{ON_WALK}from itertools import groupby\ncrossings = len(list(groupby(a))) - 1",
        (f"{ON_WALK}crossings = a[1:] != a[:-1]", "marks the changes"),
        (f"{ON_WALK}crossings = len(set(a))", "kinds of tree"),
        (f"{ON_WALK}crossings = sum(a[1:] == a[:-1])", "stays the same"),
        (f"{ON_WALK.replace('(1)', '(15)')}crossings = sum(a[1:] != a[:-1])", "k = 15"),
        (f"{ON_WALK.replace('_train', '')}crossings = sum(a[1:] != a[:-1])", "all the trees"),
    ],
    "ceiling": value(
        "ceiling", "0.87", "1 - 0.2 * 2 / 3",
        ("0.8", "sometimes"), ("1", "cannot tell"), ("86.7", "percentage"), ("2 / 15", "error"),
    ),
    "longest": [
        "flowers.sort(key=lambda flower: -flower[0][2])\nlongest = flowers[:3]",
        *value(
            "longest", BY_PETAL + ")[::-1][:3]",
            ("flowers.sort(key=lambda flower: flower[0][2])", "without a return"),
            (BY_PETAL + ")[:3]", "shortest"), (BY_PETAL + ")[-3:]", "longest first"),
            ("sorted(flowers, reverse=True)[:3]", "key"),
            ("['virginica'] * 3", "whole flowers"),
        ),
    ],
    "exact_split": function(
        "exact_split(rows)",
        "picked, train, test = random.sample(range(len(rows)), 100), [], []\n"
        "for row, (features, label) in enumerate(rows):\n"
        "    (train if row in picked else test).append((features, label))\n"
        "return train, test",
        "random.seed(1)\n" + SHUFFLED + "return rows[:100], rows[100:]",
        "import numpy as np\norder = np.random.default_rng().permutation(len(rows))\n"
        "return [[rows[i] for i in part] for part in (order[:100], order[100:])]",
        ("return rows[50:], rows[:50]", "should come back"),
        ("return rows[-100:], rows[:-100]", "pattern"),
        ("a, b = rows[:100], rows[100:]\nrandom.shuffle(a)\nreturn a, b", "first 100"),
        ("rows = rows[::3] + rows[1::3] + rows[2::3]\nreturn rows[:100], rows[100:]", "pattern"),
        ("cut = random.randrange(len(rows))\nrows = rows[cut:] + rows[:cut]\n"
         "return rows[:100], rows[100:]", "pattern"),
        ("rest = random.sample(rows[1:], len(rows) - 1)\nreturn rows[:1] + rest[:99], rest[99:]",
         "same chance"),
        ("random.shuffle(rows)\nreturn rows[:100], rows[100:]", "changed the `rows`"),
        ("a = random.sample(rows, 100)\nreturn a, [r for r in rows if r not in a]", "`not in`"),
        ("a, b = [], []\nfor row in rows:\n"
         "    must = len(b) >= len(rows) - 100\n"
         "    (a if len(a) < 100 and (must or random.random() < 0.67) else b).append(row)\n"
         "return a, b", "same chance"),
        ("return random.sample(rows, 100), rows[100:]", "exactly one"),
        (SHUFFLED + "return rows[:100]", "two lists"),
        ("rows = random.shuffle(rows)\nreturn rows[:100], rows[100:]", "line 3"),
    ),
    "largest_distance": value(
        "largest_distance", "128", "np.linalg.norm(np.full(64, 16))",
        ("1024", "Square each"), ("16", "one pixel"), ("64 * 256", "take the root"),
    ),
    "newly_wrong": [
        f"{RIGHT_AT}newly_wrong = (a > b).sum()",
        f"{RIGHT_AT}newly_wrong = len(set(np.flatnonzero(a)) - set(np.flatnonzero(b)))",
        (f"{RIGHT_AT}newly_wrong = a.sum() - b.sum()", "net change"),
        (f"{RIGHT_AT}newly_wrong = (a != b).sum()", "both directions"),
        (f"{RIGHT_AT}newly_wrong = a & ~b", "marks the images"),
    ],
    "iris_ks": value(
        "iris_ks", f"[{IRIS}, 10, n)['mean'].idxmax() for n in range(10)]",
        f"np.array([{IRIS}, 10, n)['mean'].argmax() + 1 for n in range(10)])",
        (f"[{IRIS}, 10)['mean'].idxmax()] * 10", "same folds"),
        (f"[{IRIS}, 5, n)['mean'].idxmax() for n in range(10)]", "five folds"),
        (f"[{IRIS}, 10, n)['mean'].argmax() for n in range(10)]", "positions"),
    ),
    "largest_k": value(
        "largest_k", "450", "0.9 * 500", ("500", "held out"), ("50", "nine"), ("449", "can vote")
    ),
    "scaled_mass": value(
        "scaled_mass", "1.25", "np.float32(5) / 4",
        ("1", "beyond"), ("5500 / 5000", "smallest first"), ("1500 / 2000", "not the mean"),
    ),
    "minkowski": function(
        "minkowski(a, b, p)",
        "return sum(abs(one - other) ** p for one, other in zip(a, b)) ** (1 / p)",
        "return np.linalg.norm(b - a, ord=p)",
        ("return ((a - b) ** p).sum() ** (1 / p)", "np.abs first"),
        ("return (abs(a - b) ** p).sum() ** 1 / p", "parentheses"),
        ("return (abs(a - b) ** p).sum()", "root is missing"), ("return 11", "every input"),
        ("return np.linalg.norm(abs(a) - abs(b), p)", "Should be:"),
    ),
    "rows_needed": value(
        "rows_needed", "1e8", "100_000_000",
        ("10 ^ 8", "not a power"), ("100,000,000", "commas"), ("8**10", "swapped"),
    ),
    "precision": value(
        "precision", "0.75", "3 / 4", ("0.6", "recall"), ("75", "percentage"), ("0.25", "wrong")
    ),
    "recall": value(
        "recall", "0.6", "1 - 20 / 50", ("0.75", "precision"), ("0.5", "30 + 20"), ("0.4", "missed")
    ),
    "gigabytes": value(
        "gigabytes", "3763", "3763.2", "3760",
        ("470.4", "8 bytes"), ("3763.2e9", "in bytes"), ("4.8", "features"), ("3700", "close"),
    ),
    "rescued": [
        *value(
            "rescued", "squares_by_product(now - 1.7e9, moments - 1.7e9)[0]",
            ("squares_by_product(now, moments)", "still huge"),
            ("squares_by_product(moments - now, now - now)", "query comes first"),
            ("squares_by_product(now, moments - now)", "Move both"),
        ),
        "moments -= now\nnow -= now\nrescued = squares_by_product(now, moments)",
    ],
    "mass": [
        "flippers, masses = [180, 190, 200, 210, 230], [3400, 3700, 4000, 4900, 6000]\n"
        "mass = KNNRegressor(3).fit(flippers, masses).predict([207])",
        *value("mass", "4200", ("4900", "alone"), ("4967", "third neighbor"), ("4400", "five")),
    ],
    "weighted_mean": function(
        "weighted_mean(labels, distances)",
        "return np.average(labels, weights=1 / distances)",
        "return sum(a / b for a, b in zip(labels, distances)) / sum(1 / b for b in distances)",
        ("return (labels / distances).mean()", "not by their number"),
        ("return (labels * distances).sum() / distances.sum()", "far neighbors"),
        ("return labels.mean()", "plain mean"),
    ),
    "test_distance": function(
        "test_distance(function)",
        "return math.isclose(function((1, 1), (2, 2)), 2**0.5)",
        "assert function(np.array([7, 0]), np.array([0, 0])) == 7",
        ("return function([0], [2]) == 2", "buggy function passes"),
        ("return function([0, 0], [3, 4]) == 7", "correct function fails"),
        ("return function([0, 0], [3, 4]) == 4", "backward"),
        ("return function([0, 0], [3, 4])", "True or False"),
        ("return function is not distance", "never calls"),
        ("function([0, 0], [3, 4]) == 5", "return missing"),
    ),
    "repaired_distance": [
        "repaired_distance = math.dist",
        "def distance(a, b):\n    return sum((p - q) ** 2 for p, q in zip(a, b)) ** 0.5\n"
        "def repaired_distance(a, b):\n    return distance(a, b)",
        ("repaired_distance = distance", "last feature"),
        *function(
            "repaired_distance(a, b)",
            ("return abs(a[0] - b[0])", "first feature"), ("return 7", "every input"),
            ("return sum((p - q) ** 2 for p, q in zip(a, b))", "root"),
        ),
    ],
    "test_vote": function(
        "test_vote(function)",
        "return function([1, 2, 2]) == 2", "return function(labels=list('abb')) == 'b'",
        ("return function(['a', 'a', 'b']) == 'a'", "nearest label lose"),
        ("return function(['a', 'b', 'b']) == 'a'", "backward"),
        ("return vote(['a', 'b', 'b']) == 'b'", "never calls"),
    ),
    "repaired_vote": [
        ("repaired_vote = vote", "first label still wins"),
        *function(
            "repaired_vote(labels)",
            "return statistics.mode(labels)", "return max(sorted(labels), key=labels.count)",
            ("return max(Counter(labels))", "alphabet"), ("return labels[-1]", "last label"),
            ("return sorted(labels)[len(labels) // 2]", "Should be:"),
        ),
    ],
    "test_vote_all": function(
        "test_vote_all(function)",
        "return len(function([['a', 'a']])) == 1",
        "return function(ballots=[[1, 1, 2], [3, 4, 4]]) == [1, 4]",
        ("return function([['a'], ['b']]) == ['a', 'b']", "more than one label"),
        ("return function([['a', 'b', 'b']]) == 'b'", "correct function fails"),
        ("return True", "never calls"),
    ),
    "repaired_vote_all": [
        ("repaired_vote_all = vote_all", "every label"),
        *function(
            "repaired_vote_all(ballots)",
            "return [statistics.mode(labels) for labels in ballots]",
            "return np.array([Counter(each).most_common(1)[0][0] for each in ballots])",
            ("return [max(Counter(labels)) for labels in ballots]", "alphabet"),
            ("return [statistics.mode(ballots[-1])]", "last query"),
            ("return [labels[len(labels) // 2] for labels in ballots]", "Should be:"),
        ),
    ],
    "test_collect": function(
        "test_collect(function)",
        "return function([1]) is not function([2])",
        "function(rows=train)\nreturn len(function(test)) == len(test)",
        ("return function([1]) == [1]", "twice"),
        ("function([1])\nreturn function([2]) == [1, 2]", "backward"),
        ("return function([1]) == [2]", "correct function fails"),
    ),
    "repaired_collect": [
        "repaired_collect = list",
        "def repaired_collect(rows, collected=None):\n    return (collected or []) + rows",
        ("repaired_collect = collect", "share one list"),
        ("def repaired_collect(rows, kept=[]):\n    kept[:] = rows\n    return kept", "share one"),
        *function(
            "repaired_collect(rows)",
            ("return rows", "caller's own"), ("return sorted(rows)", "Should be:"),
        ),
    ],
    "test_pixels": function(
        "test_pixels(function)",
        f"return function({BYTES(0)}, {BYTES(255)}) == 255",
        f"return function({BYTES(200)}, {BYTES(100)}) > 99",
        (f"return function({BYTES(10)}, {BYTES(13)}) == 3", "farther apart"),
        (f"return function({BYTES(10)}, {BYTES(26)}) == 0", "backward"),
        ("return function([10], [26]) == 16", "line 2"),
    ),
    "repaired_pixel_distance": [
        ("repaired_pixel_distance = pixel_distance", "still overflow"),
        *function(
            "repaired_pixel_distance(a, b)",
            "return math.dist(a, b)", "return np.linalg.norm(a.astype(int) - b)",
            ("return math.sqrt(((b - a).astype(float) ** 2).sum())", "Convert before"),
            ("return math.sqrt(((a - b).astype(float) ** 2).sum())", "Convert before"),
            ("return math.sqrt(((a.astype(np.int16) - b) ** 2).sum())", "Input:"),
        ),
    ],
    "test_features": function(
        "test_features(function)",
        "return (function(sheet).loc[101] == function(sheet).loc[142]).all()",
        "return 'no' not in function(sheet)",
        ("return 'species' not in function(sheet)", "two rows"),
        ("return function(sheet).loc[101] == function(sheet).loc[142]", "True or False"),
        ("return function(sheet).loc[1].equals(function(sheet).loc[2])", "correct function"),
    ),
    "repaired_features_of": [
        ("repaired_features_of = features_of", "not a measurement"),
        *function(
            "repaired_features_of(table)",
            "return table.iloc[:, 1:5]", "return table[sorted(X.columns)]",
            ("return table.drop(columns='no')", "label"), ("return X", "every input"),
            ("table.drop(columns=['no', 'species'], inplace=True)\nreturn table", "changed the"),
            ("return table.drop(columns=['no', 'species'], inplace=True)", "inplace=True"),
        ),
    ],
    "gain": value(
        "gain", f"({BASE} - {OURS}) / {BASE}", f"round(1 - {OURS} / {BASE}, 3)",
        (f"{OURS} / {BASE}", "is left"), (f"{BASE} - {OURS}", "Divide it"),
        (f"100 * (1 - {OURS} / {BASE})", "percentage"),
    ),
    "lowest_error": value(
        "lowest_error", "0.17", "(5 + 12) / 100",
        ("0.83", "accuracy"), ("0.43", "same answer"), ("17", "percentage"), ("0.5", "Weigh"),
    ),
    "one_neighbor_error": function(
        "one_neighbor_error(chances)",
        "return sum(p * (1 - p) for p in chances)",
        "pairs = np.outer(chances, chances)\nreturn pairs.sum() - pairs.trace()",
        ("return 1 - chances.max()", "best rule"), ("return (chances**2).sum()", "the same"),
        ("return 2 * chances[0] * (1 - chances[0])", "two classes only"),
    ),
    "cosine_distance": function(
        "cosine_distance(a, b)",
        "return 1 - a @ b / np.linalg.norm(a) / np.linalg.norm(b)",
        "from scipy.spatial.distance import cosine\nreturn cosine(a, b)",
        ("return a @ b / np.linalg.norm(a) / np.linalg.norm(b)", "cosine itself"),
        ("return 1 - a @ b / np.linalg.norm(a) * np.linalg.norm(b)", "parentheses"),
        ("return 1 - a @ b / (a @ a) / (b @ b)", "square root"),
    ),
    "best_cells": value(
        "best_cells", "2000", "(4 * 10**6) ** 0.5",
        ("1000", "opens four"), ("4000", "measurements"), ("10**6", "Every center"),
    ),
    "revealing_k": value(
        "revealing_k", "4", "3 + 1", ("3", "still a copy"), ("1", "still a copy"), ("5", "its own")
    ),
    "jaccard": function(
        "jaccard(a, b)",
        "return 1 - (a & b).sum() / (a | b).sum()",
        "a, b = set(np.flatnonzero(a)), set(np.flatnonzero(b))\nreturn len(a ^ b) / len(a | b)",
        ("return (a != b).mean()", "neither"), ("return (a != b).sum() / (a + b).sum()", "twice"),
        ("return (a * b).sum() / (a | b).sum()", "similarity"),
    ),
    "confidence": value(
        "confidence", "[max(row) for row in model.predict_proba(X_test)]",
        "model.predict_proba(X_test).max(1).round(2)",
        ("model.predict_proba(X_test)", "all the classes"),
        ("model.predict_proba(X_test).max(axis=0)", "axis=1"),
        ("model.predict_proba(X_test)[:, 0]", "hint"),
    ),
}  # fmt: skip
