"""Problems on who is near, and how much a near neighbor counts."""

from fractions import Fraction
from random import Random

import numpy as np

from ...models import KNNClassifier
from ...translation import _
from .problem import (
    LETTERS,
    Part,
    Problem,
    all_differ,
    by_letter,
    decimal,
    listed,
    shape,
    table_of,
)

EASY_DIVISORS = [1, 2, 4, 5, 10, 20, 25]  # one over each has at most two decimal places


def weighted_vote(rng: Random) -> Problem | None:
    distances, y = rng.sample(EASY_DIVISORS, 5), [rng.randrange(2) for _each in range(5)]
    weights = [[Fraction(1, d) for d, label in zip(distances, y) if label == c] for c in (0, 1)]
    totals = [sum(each, Fraction()) for each in weights]
    gap = abs(totals[0] - totals[1])
    if sum(y) not in (2, 3) or not gap or (1 / gap).denominator > 2:
        return None
    X = [[distance] for distance in distances]
    [plain] = KNNClassifier(5).fit(X, y).predict([[0]])
    [winner] = KNNClassifier(5, weights="distance").fit(X, y).predict([[0]])
    if plain == winner:
        return None
    sums = [
        f"{shape(c)}: {' + '.join(map(decimal, weights[c]))} = {decimal(totals[c])}" for c in (0, 1)
    ]
    parts = [
        Part(
            _("What does an equal vote of all five predict?"),
            shape(plain),
            [_("It wins by 3 votes to 2.")],
        ),
        Part(
            _(
                "Give each neighbor a weight of 1 / distance. Find each class's total weight, and "
                "the prediction."
            ),
            listed(f"{shape(c)} {decimal(totals[c])}" for c in (0, 1)) + f" → {shape(winner)}",
            ["; ".join(sums), _("The larger total wins.")],
        ),
        Part(
            _(
                "A sixth point, of the class that lost in (b), joins that weighted vote. Below "
                "what distance must it lie for its class to win?"
            ),
            decimal(1 / gap),
            [_("Its weight must be more than the gap, which is {gap}.", gap=decimal(gap))],
        ),
        Part(
            _("Why does this weighting need a special rule when the query equals a training row?"),
            _("The distance is 0, and 1 / 0 is not defined."),
            [_("Names the division by 0. The usual rule lets only the equal rows vote.")],
        ),
    ]
    return Problem(
        _("A weighted vote"),
        _("There are five training points. The table gives each one's distance from the query."),
        parts,
        _("Adding up the distances in place of their reciprocals, so that far points count most."),
        table_of(_("Point"), {_("Distance"): distances, _("Class"): list(map(shape, y))}),
    )


def metric(rng: Random) -> Problem | None:
    query = rng.randint(7, 12), rng.randint(7, 12)
    steps = np.array([[rng.randint(-7, 7), rng.randint(-7, 7)] for _each in range(4)])
    squares, sums = (steps**2).sum(axis=1).tolist(), abs(steps).sum(axis=1).tolist()
    if not (all_differ(squares) and all_differ(sums)) or (steps == 0).sum() != 1 or min(sums) < 3:
        return None
    X, reach = steps + query, rng.choice([2, 4, 6, 8])
    models = (KNNClassifier(1, metric=name) for name in ("euclidean", "manhattan"))
    by_line, by_blocks = (model.fit(X, list(LETTERS[:4])).predict([query])[0] for model in models)
    example = (query[0] + reach, query[1]), (query[0] + reach // 2, query[1] + reach // 2)
    if by_line == by_blocks or reach in sums:  # the example must be new
        return None
    parts = [
        Part(
            _("Find each point's squared Euclidean distance from the query. Which is nearest?"),
            by_line,
            [
                by_letter(f"{abs(a)}² + {abs(b)}²" for a, b in steps),
                _("The smallest of: {values}", values=by_letter(squares)),
            ],
        ),
        Part(
            _("Find each point's Manhattan distance from the query. Which is nearest now?"),
            by_blocks,
            [
                by_letter(f"{abs(a)} + {abs(b)}" for a, b in steps),
                _("The smallest of: {values}", values=by_letter(sums)),
            ],
        ),
        Part(
            _(
                "Give two new points that both have a Manhattan distance of {reach} from the "
                "query, but have different Euclidean distances.",
                reach=reach,
            ),
            _("For example: {example}", example=listed(example)),
            [
                _(
                    "Accept any pair whose absolute differences have that sum, and whose squares "
                    "have different sums."
                )
            ],
        ),
    ]
    return Problem(
        _("Two ways to measure"),
        _("The query is {query}, and there are four training points.", query=query),
        parts,
        _("Adding the differences with their signs in (b), so that they cancel."),
        table_of(_("Point"), {"x₁": X[:, 0].tolist(), "x₂": X[:, 1].tolist()}),
    )


def scale(rng: Random) -> Problem | None:
    # Each feature is drawn as it will be after scaling, in tenths. The last row is the query.
    columns = [rng.sample([0, 10, *rng.sample(range(1, 10), 2)], 4) for _each in range(2)]
    tenths = np.array([[*column, rng.randint(1, 9)] for column in columns]).T
    lowest = [100 * rng.randint(1, 9), rng.randint(11, 29)]
    rows = tenths * [100, 1] + lowest
    X, query, steps = rows[:4], rows[4], abs(tenths[:4] - tenths[4])
    squares = (steps**2).sum(axis=1).tolist()
    if not (all_differ(steps[:, 0].tolist()) and all_differ(squares) and steps.all()):
        return None
    models = (KNNClassifier(1, scale=name) for name in (None, "minmax"))
    before, after = (model.fit(X, list(LETTERS[:4])).predict([query])[0] for model in models)
    if before == after:
        return None
    scaled = [f"({listed(map(decimal, row / 10))})" for row in tenths]
    new_squares = by_letter(decimal(square / 100) for square in squares)
    parts = [
        Part(
            _("With the numbers as they stand, which parcel is nearest to the query?"),
            before,
            [_("Mass decides. It differs by: {values}", values=by_letter(100 * steps[:, 0]))],
        ),
        Part(
            _(
                "Scale each feature to (value − minimum) / (maximum − minimum), with the minimum "
                "and maximum of the training parcels. Then find each parcel's squared distance "
                "from the query. Which is nearest now?"
            ),
            after,
            [
                by_letter(scaled[:4]),
                _("The query becomes {query}.", query=scaled[4]),
                _("The smallest of: {values}", values=new_squares),
            ],
        ),
        Part(
            _("Would the answer to (b) change if mass were given in kilograms? Why?"),
            _("No. The differences and the range shrink by the same factor, which cancels."),
            [_("The mark is for the reason.")],
        ),
    ]
    return Problem(
        _("A change of scale"),
        _(
            "The table gives four training parcels. The query has a mass of {mass} g and a length "
            "of {length} cm. Use Euclidean distance.",
            mass=query[0],
            length=query[1],
        ),
        parts,
        _("Scaling the training parcels but not the query, or not subtracting the minimum."),
        table_of(_("Parcel"), {_("Mass (g)"): list(X[:, 0]), _("Length (cm)"): list(X[:, 1])}),
    )
