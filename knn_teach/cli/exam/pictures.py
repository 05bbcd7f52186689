"""Problems in which the student draws a model's predictions, or reads a picture of them."""

from fractions import Fraction
from itertools import combinations, groupby, product
from random import Random

import numpy as np

from ...models import KNNClassifier, KNNRegressor
from ...translation import _
from .problem import (
    LETTERS,
    Part,
    Plot,
    Point,
    Problem,
    Regions,
    all_differ,
    decimal,
    listed,
    named,
    shape,
    squared_distance,
    table_of,
)

SIDE = 10  # of the grid on which a boundary is drawn
EVEN = range(2, SIDE, 2)  # so that the midpoint of two points is on the grid too
EVEN_POINTS = list(product(EVEN, EVEN))
PICTURE_SIDE, PIXELS = 16, 96
PICTURE_KS = [1, 7, 21]  # the last is the number of points


def boundary(rng: Random) -> Problem | None:
    X, y = rng.sample(EVEN_POINTS, 4), rng.sample([0, 0, 1, 1], 4)
    query = rng.randint(1, SIDE - 1), rng.randint(1, SIDE - 1)
    squares = [squared_distance(query, point) for point in X]
    if not all_differ(squares) or min(squares) < 2:
        return None
    pairs = [(i, j) for i, j in combinations(range(4), 2) if y[i] != y[j]]
    pieces = {pair: ends for pair in pairs if (ends := border(X[pair[0]], X[pair[1]], X))}
    if len(pieces) != 3 or not all(is_easy_to_draw(*ends) for ends in pieces.values()):
        return None
    lines = [sorted((int(a), int(b)) for a, b in ends) for ends in pieces.values()]
    if any(query in line for line in lines) or len({end for line in lines for end in line}) != 4:
        return None  # a whole boundary has two ends and two corners
    model = KNNClassifier(1).fit(X, y)
    [prediction], [[nearest]] = model.predict([query]), model.kneighbors([query])[1]
    example = f"{shape(1 - prediction)} {(query[0] + 1, query[1])}"
    parts = [
        Part(
            _(
                "Draw the decision boundary for k = 1 on the grid. It has three straight pieces, "
                "which end where grid lines cross."
            ),
            "; ".join(f"{start}–{end}" for start, end in sorted(lines)),
            [
                f"{start}–{end}: " + _("Halfway from {a} to {b}.", a=LETTERS[i], b=LETTERS[j])
                for (start, end), (i, j) in sorted(zip(lines, pieces))
            ],
        ),
        Part(
            _("What is predicted for the star, at {query}?", query=query),
            shape(prediction),
            [_("Its nearest point is {letter}.", letter=LETTERS[nearest])],
        ),
        Part(
            _(
                "Add one training point, not on the star itself, that changes this prediction. "
                "Give its class and its place."
            ),
            _("For example: {example}", example=example),
            [
                _(
                    "Accept that class at any squared distance from the star below {limit}.",
                    limit=min(squares),
                )
            ],
        ),
    ]
    return Problem(
        _("Draw the boundary"),
        _("There are four training points, in two classes. Use Euclidean distance."),
        parts,
        _("One straight line, or a line between two points of the same class."),
        plot=Plot(SIDE, SIDE, X, y, query, answer=lines),
    )


def border(one: Point, other: Point, X: list[Point]) -> list[np.ndarray]:
    """The ends of the piece of the grid that is equally near to two points, and nearest to them."""
    a, b = (np.array(list(map(Fraction, point))) for point in (one, other))
    middle, along = (a + b) / 2, (b - a)[::-1] * [1, -1]
    # Each limit is (normal, most), for normal · place <= most: the other points, then the edges.
    limits = [(2 * (c - a), c @ c - a @ a) for c in map(np.array, set(X) - {one, other})]
    for axis in np.eye(2, dtype=int):
        limits += [(axis, SIDE), (-axis, 0)]
    rooms = [(normal @ along, most - normal @ middle) for normal, most in limits]
    start = max(room / rate for rate, room in rooms if rate < 0)
    end = min(room / rate for rate, room in rooms if rate > 0)
    is_shut_out = any(room < 0 for rate, room in rooms if rate == 0)
    return [] if is_shut_out or start > end else [middle + start * along, middle + end * along]


def is_easy_to_draw(start: np.ndarray, end: np.ndarray) -> bool:
    """Whether a piece runs along the grid or its diagonals, from one crossing to another."""
    across, up = abs(end - start)
    is_on_the_grid = all(value.denominator == 1 for value in [*start, *end])
    return is_on_the_grid and across + up > 0 and (across == up or across * up == 0)


def pictures_of_k(rng: Random) -> Problem | None:
    count = PICTURE_KS[-1]
    places = rng.sample(list(product(range(2, PICTURE_SIDE - 1, 3), repeat=2)), count)
    X = [(a + rng.randint(0, 1), b + rng.randint(0, 1)) for a, b in places]
    direction = [rng.uniform(-1, 1), rng.uniform(-1, 1)]
    sides = ((np.array(X) - PICTURE_SIDE / 2) @ direction > 0).astype(int).tolist()
    strays = rng.sample(range(count), 3)  # these are on the other class's side
    y = [side ^ (row in strays) for row, side in enumerate(sides)]
    smaller = min(y.count(0), y.count(1))
    middle = KNNClassifier(PICTURE_KS[1]).fit(X, y)
    if smaller < 7 or middle.predict(X).tolist() != sides:
        return None
    ks = rng.sample(PICTURE_KS, 3)
    where = {k: _("Picture {number}", number=ks.index(k) + 1) for k in ks}
    parts = [
        Part(
            _("Match each picture to its k, and say how you can tell."),
            "; ".join(f"k = {k} → {where[k]}" for k in PICTURE_KS),
            [
                _("At k = 1, every point lies in a region of its own class."),
                _("At k = 7, the three stray points are outvoted. Accept elimination too."),
                _("At k = 21, all the points vote, so the prediction is the same everywhere."),
            ],
        ),
        Part(
            _("How many of the training points does the model with k = 21 get wrong?"),
            str(smaller),
            [_("All those of the smaller class.")],
        ),
        Part(
            _(
                "Suppose that the true boundary is straight, and that a few labels are wrong. "
                "Which picture's model will do best on new points, and why?"
            ),
            where[7],
            [_("It follows the trend. One of the others overfits, and one underfits.")],
        ),
    ]
    return Problem(
        _("Which k drew it?"),
        _(
            "The pictures show the same 21 training points, with k = 1, k = 7 and k = 21 in some "
            "order. The model predicts a square in the shaded region, and a circle elsewhere."
        ),
        parts,
        _("Giving the largest k to the most detailed picture."),
        pictures=[regions(KNNClassifier(k).fit(X, y), X, y) for k in ks],
    )


def regions(model: KNNClassifier, X: list[Point], y: list[int]) -> Regions:
    size = PICTURE_SIDE / PIXELS
    centers = (np.arange(PIXELS) + 0.5) * size
    grid = np.dstack(np.meshgrid(centers, centers)).reshape(-1, 2)
    shaded = []
    for row, labels in enumerate(model.predict(grid).reshape(PIXELS, PIXELS).tolist()):
        left = 0.0
        for label, run in groupby(labels):
            width = len(list(run)) * size
            shaded += [(left, row * size, width, size)] * label
            left += width
    return Regions(PICTURE_SIDE, X, y, shaded)


def regression_curve(rng: Random) -> Problem | None:
    width = 12
    xs, ys = sorted(rng.sample(range(1, width), 5)), [rng.randint(1, 9) for _each in range(5)]
    query = rng.randint(xs[0], xs[-1])
    jumps = [(left + right) / 2 for left, right in zip(xs, xs[2:])]
    gaps = sorted(abs(x - query) for x in xs)
    if any(jump % 1 or jump in xs for jump in jumps):
        return None
    if not all_differ([0, *gaps[:4]]) or not all_differ(ys):
        return None
    model, edges = KNNRegressor(3).fit([[x] for x in xs], ys), [0, *jumps, width]
    [at_three], [nearest] = model.predict([[query]]), model.kneighbors([[query]])[1]
    if round(at_three, 6) % 1 or at_three == ys[nearest[0]]:
        return None
    spans = list(zip(edges, edges[1:]))
    heights = model.set_params(k=2).predict([[(left + right) / 2] for left, right in spans])
    curve = [(x, height) for span, height in zip(spans, heights) for x in span]
    parts = [
        Part(
            _("Predict y at x = {query}, with k = 1 and with k = 3.", query=query),
            listed([ys[nearest[0]], decimal(at_three)]),
            [
                _("Its nearest point is {letter}.", letter=LETTERS[nearest[0]]),
                f"{named(nearest)}: ({' + '.join(str(ys[row]) for row in nearest)}) / 3",
            ],
        ),
        Part(
            _("On the grid, draw the prediction with k = 2, for every x from 0 to 12."),
            _(
                "Steps at x = {jumps}, with heights {heights}",
                jumps=listed(map(decimal, jumps)),
                heights=listed(map(decimal, heights)),
            ),
            [
                _("Draws the steps halfway from A to C, from B to D, and from C to E."),
                _("Draws each level at the mean y of two points that are next to each other."),
            ],
        ),
        Part(
            _("With k = 2, what is predicted at x = 1000, and why?"),
            decimal(heights[-1]),
            [_("The neighbors are still D and E. kNN does not continue a trend.")],
        ),
    ]
    return Problem(
        _("A regression curve"),
        _("The model predicts y as the mean y of the k training points that are nearest in x."),
        parts,
        _("Joining the points with slanted lines, or putting the steps at the points themselves."),
        table_of(_("Point"), {"x": xs, "y": ys}),
        plot=Plot(width, 10, list(zip(xs, ys)), [0] * 5, axes=("x", "y"), answer=[curve]),
    )
