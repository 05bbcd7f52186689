"""Solve a printed exam problem from its words, table and figure, with none of the package's code.

Each solver gives the answers that the key should show, in order, and asserts on the way that the
problem has no tie and needs no calculator. Where any of many answers is right, it gives a function
that judges one. It gives None for a part that asks only for a reason.
"""

import re
from fractions import Fraction
from itertools import combinations, product

import numpy as np
from matplotlib.path import Path

SOLVERS = {}


def solves(title):
    return lambda solver: SOLVERS.setdefault(title, solver)


def numbers(text):
    found = re.findall(r"\d+(?:,\d{3})*(?:\.\d+)?", text)
    return [Fraction(each.replace(",", "")) for each in found]


def written(value):
    """A number that a student can write out in full."""
    assert (value * 1000).denominator == 1
    return f"{float(value):,.3f}".rstrip("0").rstrip(".")


def joined(items):
    return ", ".join(map(str, items))


class Printed:
    def __init__(self, article):
        self.article, self.title = article, article.h2.get_text().partition(". ")[2]
        self.story = article.find(class_="story").get_text()
        self.questions = [each.get_text() for each in article.find_all(class_="question")]
        rows = [[cell.get_text() for cell in row.find_all()] for row in article.find_all("tr")]
        self.table = {name: values for name, *values in rows}
        self.letters = rows[0][1:] if rows else None

    def row(self, name):
        return dict(zip(self.letters, map(Fraction, self.table[name])))

    def pairs(self, one, other):
        return {name: (value, self.row(other)[name]) for name, value in self.row(one).items()}

    def place(self, x, y):
        """A place in the figure, as its axes name it."""
        across = {
            Fraction(t["x"]): int(t.get_text()) for t in self.article.find_all(class_="across")
        }
        up = {Fraction(t["y"]): int(t.get_text()) for t in self.article.find_all(class_="up")}
        return tuple(
            Fraction(0) if not axis else axis[at] if at in axis else between(axis, at)
            for axis, at in [(across, x), (up, y)]
        )

    def marks(self, kind):
        for mark in self.article.find_all(class_=kind):
            yield mark, self.place(*numbers(mark["transform"]))

    def points(self):
        """Each point's place and class, by its letter."""
        found = {mark.get_text().strip(): (at, shape(mark)) for mark, at in self.marks("point")}
        return {name: at for name, (at, _) in found.items()}, {n: c for n, (_, c) in found.items()}

    def lines(self, kind):
        found = (numbers(line["points"]) for line in self.article.find_all("polyline", class_=kind))
        return [[self.place(*pair) for pair in zip(each[::2], each[1::2])] for each in found]


def between(axis, at):
    (a, low), (b, high) = list(axis.items())[:2]
    return low + (at - a) * (high - low) / (b - a)


def shape(mark):
    return "square" if mark.rect else "circle"


def squared(a, b):
    return sum((one - other) ** 2 for one, other in zip(a, b))


def manhattan(a, b):
    return sum(abs(one - other) for one, other in zip(a, b))


def nearest(points, query, k=1, distance=squared):
    order = sorted(points, key=lambda name: distance(points[name], query))
    measured = [distance(points[name], query) for name in order[: k + 1]]
    assert len(measured) == k or measured[-2] < measured[-1]
    return order[:k]


def majority(labels):
    labels = list(labels)
    assert 2 * labels.count("circle") != len(labels)
    return max(labels, key=labels.count)


@solves("A weighted vote")
def weighted_vote(page, key):
    classes, totals = page.table["Class"], {"circle": 0, "square": 0}
    for label, distance in zip(classes, page.row("Distance").values()):
        totals[label] += 1 / distance
    gap = abs(totals["circle"] - totals["square"])
    shown = joined(f"{label} {written(total)}" for label, total in totals.items())
    return [majority(classes), f"{shown} → {max(totals, key=totals.get)}", written(1 / gap), None]


@solves("Draw the boundary")
def boundary(page, key):
    points, classes = page.points()
    [(_, query)] = page.marks("query")
    assert list(query) == numbers(page.questions[1])

    def on_boundary(place):
        least = min(squared(place, point) for point in points.values())
        return len({classes[n] for n in points if squared(place, points[n]) == least}) == 2

    # Walk from crossing to crossing, and then join the steps that run the same way.
    crossings = [place for place in product(range(11), repeat=2) if on_boundary(place)]
    steps = {
        (a, b)
        for a, b in combinations(crossings, 2)
        if squared(a, b) <= 2 and on_boundary([Fraction(p + q, 2) for p, q in zip(a, b)])
    }
    pieces = [list(step) for step in sorted(steps)]
    for later in pieces[:]:
        for earlier in pieces:
            one, other = (np.sign(np.subtract(*piece)).tolist() for piece in (earlier, later))
            if earlier[1] == later[0] and one == other:
                earlier[1] = later[1]
                pieces.remove(later)
                break
    pieces.sort()
    assert len(pieces) == 3 and sorted(key.lines("answer")) == pieces
    [name] = nearest(points, query)

    def changes_it(example):
        place = numbers(example)
        return classes[name] not in example and 0 < squared(place, query) < squared(
            points[name], query
        )

    return ["; ".join(f"{a}–{b}" for a, b in pieces), classes[name], changes_it]


@solves("Which k drew it?")
def pictures(page, key):
    where = {}
    for picture in page.article.find_all(class_="regions"):
        marks = picture.find_all(class_="point")
        X = np.array([numbers(mark["transform"])[:2] for mark in marks], dtype=float)
        is_square = np.array([shape(mark) == "square" for mark in marks])
        spots = np.random.default_rng(0).uniform(0, 16, (400, 2))
        is_shaded = shade(picture).contains_points(spots)
        order = np.linalg.norm(spots[:, None] - X, axis=2).argsort(axis=1)
        agreement = {
            k: np.mean((is_square[order[:, :k]].mean(axis=1) > 0.5) == is_shaded)
            for k in (1, 7, 21)
        }
        [k] = [k for k in agreement if agreement[k] > 0.96]
        assert (shade(picture).contains_points(X + 0.01) != is_square).any() == (k > 1)
        where[k] = picture.find("text").get_text()
    smaller = min(is_square.sum(), (~is_square).sum())
    return ["; ".join(f"k = {k} → {where[k]}" for k in (1, 7, 21)), str(smaller), where[7]]


def shade(picture):
    found = re.findall(r"M(\S+) (\S+?)h(\S+?)v(\S+?)h\S+?z", picture.find(class_="shade")["d"])
    boxes = np.array(found or [[-9, -9, 1, 1]], dtype=float)
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    return Path.make_compound_path_from_polys(boxes[:, None, :2] + corners * boxes[:, None, 2:])


def wrong_points(page, k, leave_out):
    points, classes = page.points()
    wrong = []
    for name, place in points.items():
        voters = {n: at for n, at in points.items() if n != name or not leave_out}
        if majority(classes[n] for n in nearest(voters, place, k)) != classes[name]:
            wrong.append(name)
    return wrong


@solves("Training error")
def training_error(page, key):
    assert wrong_points(page, 1, False) == []
    found = [wrong_points(page, int(numbers(text)[0]), False) for text in page.questions[:2]]
    return [*(f"{joined(wrong)} → {len(wrong)}/9" for wrong in found), "It is 0. No."]


@solves("Leave one out")
def leave_one_out(page, key):
    ks = [int(numbers(text)[0]) for text in page.questions[:2]]
    found = {k: wrong_points(page, k, True) for k in ks}
    assert len({len(wrong) for wrong in found.values()}) == 2
    best = min(ks, key=lambda k: len(found[k]))
    return [*(f"{joined(wrong)} → {len(wrong)}/7" for wrong in found.values()), f"k = {best}"]


@solves("Two ways to measure")
def metric(page, key):
    points, query = page.pairs("x₁", "x₂"), numbers(page.story)
    [one], [other] = nearest(points, query), nearest(points, query, distance=manhattan)
    assert one != other

    def fits(example):
        a, b = numbers(example)[:2], numbers(example)[2:]
        is_level = [manhattan(a, query)] == [manhattan(b, query)] == numbers(page.questions[2])
        is_new = tuple(a) not in points.values() and tuple(b) not in points.values()
        return is_new and is_level and squared(a, query) != squared(b, query)

    return [one, other, fits]


@solves("A change of scale")
def scale(page, key):
    points, query = page.pairs("Mass (g)", "Length (cm)"), numbers(page.story)

    def scaled(point):
        columns = zip(*points.values())
        values = [(v - min(c)) / (max(c) - min(c)) for v, c in zip(point, columns)]
        assert all((10 * value).denominator == 1 for value in values)
        return values

    [before] = nearest(points, query)
    [after] = nearest({name: scaled(point) for name, point in points.items()}, scaled(query))
    assert before != after
    return [before, after, None]


@solves("Precision and recall")
def precision_and_recall(page, key):
    votes, [threshold] = page.row("Votes"), numbers(page.questions[0])
    faulty = {name for name, truth in zip(page.letters, page.table["Faulty"]) if truth == "yes"}

    def alarms(threshold):
        return {name for name in votes if votes[name] >= threshold}

    right = len(alarms(threshold) & faulty)
    precision, recall = Fraction(right, len(alarms(threshold))), Fraction(right, len(faulty))
    assert precision != recall
    highest = max(each for each in range(8) if faulty <= alarms(each))
    return [f"Precision {precision}, recall {recall}", str(highest), None]


@solves("The cost of a prediction")
def cost(page, key):
    rows, features = numbers(page.story)
    (speed, queries), (size, _, megabyte), (more, fewer, *_) = map(numbers, page.questions[1:4])
    work = rows * features
    later = rows * more * (features / fewer)
    return [
        *map(written, [work, work * queries / speed, work * size / megabyte, later / work]),
        None,
    ]


@solves("A regression curve")
def regression_curve(page, key):
    points = page.pairs("x", "y")
    assert page.points()[0] == points

    def predict(x, k):
        names = nearest({name: at[:1] for name, at in points.items()}, [x], k)
        return sum(points[name][1] for name in names) / k

    levels = [predict(x + Fraction(1, 2), 2) for x in range(12)]
    jumps = [x for x in range(1, 12) if levels[x] != levels[x - 1]]
    heights = [levels[x] for x in [0, *jumps]]
    spans = zip([0, *jumps], [*jumps, 12], heights)
    assert len(jumps) == 3 and set(jumps).isdisjoint(page.row("x").values())
    assert key.lines("answer") == [[(x, y) for left, right, y in spans for x in (left, right)]]
    query = numbers(page.questions[0])[0]
    return [
        joined(written(predict(query, k)) for k in (1, 3)),
        f"Steps at x = {joined(jumps)}, with heights {joined(map(written, heights))}",
        written(predict(1000, 2)),
    ]


@solves("Find the leaks")
def leak(page, key):
    steps = [each.get_text() for each in page.article.find(class_="numbered").find_all("li")]
    signs = "given later|fifth of the rows|the whole table|errors in the test set"
    leaks = [number for number, text in enumerate(steps, 1) if re.search(signs, text)]
    assert len(leaks) == 2
    return [joined(leaks), None, "Too high."]


@solves("The Bayes error")
def bayes_error(page, key):
    priors = dict(zip(["circle", "square"], numbers(page.story)))
    assert sum(priors.values()) == 1 and all(sum(page.row(c).values()) == 1 for c in priors)

    def error(rule):
        return 1 - sum(priors[c] * page.row(c)[x] for x, c in zip(page.letters, rule))

    best, second, *_ = sorted(product(priors, repeat=3), key=error)
    assert error(best) < error(second)
    return [
        joined(best),
        written(error(best)),
        joined(written(n * error(best)) for n in (1, 2)),
        None,
    ]


@solves("How near is near?")
def cube(page, key):
    (rows, _, features), [k] = numbers(page.story), numbers(page.questions[0])
    [side] = [Fraction(1, n) for n in range(2, 11) if rows * Fraction(1, n) ** features == k]
    more, same_k = numbers(page.questions[1])
    return [f"1/{written(rows / k)}; {side}", written(same_k / side**more), None]


@solves("A search in a kd-tree")
def kd_tree(page, key):
    points, query, seen = page.pairs("x₁", "x₂"), numbers(page.story), []
    assert page.points()[0] == points and [list(at) for _, at in page.marks("query")] == [query]
    nodes = re.findall(r"\b[A-G]\b", page.story)
    for name, axis, line in zip(nodes, [0, 1, 1], page.lines("given"), strict=True):
        assert {end[axis] for end in line} == {points[name][axis]}

    def search(names, axis):
        [node] = [name for name in names if name in nodes][:1] or names
        seen.append(node)
        if node in nodes:
            cut = points[node][axis]
            own = [n for n in names if (points[n][axis] - cut) * (query[axis] - cut) > 0]
            search(own, 1)
            best = min(squared(points[name], query) for name in seen)
            assert (query[axis] - cut) ** 2 not in (0, best)
            if (query[axis] - cut) ** 2 < best:
                search([n for n in names if n not in [node, *own]], 1)

    search(nodes + [name for name in points if name not in nodes], 0)
    assert len(seen) == 5
    return [joined(seen), *nearest(points, query), None]
