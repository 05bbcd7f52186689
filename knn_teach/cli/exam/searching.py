"""Problems on what it takes to find the neighbors."""

from random import Random

from ...translation import _
from .problem import (
    LETTERS,
    Part,
    Plot,
    Point,
    Problem,
    all_differ,
    decimal,
    listed,
    named,
    squared_distance,
    table_of,
)

SIDE = 11  # of a kd-tree's grid


def cost(rng: Random) -> Problem:
    rows, features = rng.choice([2, 3, 4, 5]) * 10 ** rng.randint(4, 5), rng.choice([20, 50, 200])
    queries, more, fewer = (
        rng.choice([1000, 2000, 5000]),
        rng.choice([20, 30, 40]),
        rng.choice([2, 5]),
    )
    numbers = rows * features
    parts = [
        Part(
            _("How many differences does it compute for one query?"),
            decimal(numbers),
            [f"{rows:,} × {features}"],
        ),
        Part(
            _(
                "The computer handles 1,000,000,000 differences a second. How many seconds do "
                "{queries} queries take?",
                queries=decimal(queries),
            ),
            decimal(numbers * queries / 10**9),
            [f"{numbers:,} × {queries:,} / {10**9:,}"],
        ),
        Part(
            _("A number takes 8 bytes, and 1 MB is 1,000,000 bytes. How many MB do the rows take?"),
            decimal(numbers * 8 / 10**6),
            [f"{numbers:,} × 8 / {10**6:,}"],
        ),
        Part(
            _(
                "The number of rows is multiplied by {more}, the number of features is divided by "
                "{fewer}, and k goes from 5 to 10. About how many times as long does a query "
                "take?",
                more=more,
                fewer=fewer,
            ),
            decimal(more / fewer),
            [f"{more} / {fewer}. " + _("Every row is measured, whatever k is.")],
        ),
        Part(
            _("Why is this model quick to fit and slow to predict?"),
            _("Fitting only stores the rows. Each prediction measures them all."),
            [_("The mark is for the reason.")],
        ),
    ]
    return Problem(
        _("The cost of a prediction"),
        _(
            "A model has {rows} training rows, with {features} features each. It searches by "
            "brute force. Count only the time for the differences between features.",
            rows=decimal(rows),
            features=features,
        ),
        parts,
        _("Doubling the answer to (d), because k doubles."),
    )


def kd_tree(rng: Random) -> Problem | None:
    X = list(zip(rng.sample(range(1, SIDE), 7), rng.sample(range(1, SIDE), 7)))
    query = rng.randint(1, SIDE - 1), rng.randint(1, SIDE - 1)
    by_x1 = sorted(range(7), key=lambda row: X[row][0])
    root, sides = by_x1[3], [sorted(by_x1[i : i + 3], key=lambda row: X[row][1]) for i in (0, 4)]
    squares = [squared_distance(query, point) for point in X]
    cuts = {root: 0, sides[0][1]: 1, sides[1][1]: 1}  # the feature that each node cuts
    gaps = {node: query[axis] - X[node][axis] for node, axis in cuts.items()}
    if not all_differ([0, *squares]) or any(gap**2 in [0, *squares] for gap in gaps.values()):
        return None
    below = {root: (sides[0][1], sides[1][1])} | {node: (low, high) for low, node, high in sides}
    seen, decisions = trace(root, below, gaps, squares)
    if len(seen) != 5:  # it crosses the first cut, and skips a point on each side
        return None
    nearest = min(seen, key=squares.__getitem__)
    measured = [f"{LETTERS[row]}: {squares[row]}" for row in seen]
    parts = [
        Part(
            _("List the points that the search measures, in order. Show why it skips the rest."),
            named(seen),
            [
                _("Squared distances, going down: {values}", values=listed(measured[:3])),
                " ".join(decisions[:2]),
                f"{listed(measured[3:])}. {decisions[2]}",
            ],
        ),
        Part(_("Which point is nearest?"), LETTERS[nearest], [_("It is the best of those.")]),
        Part(
            _("Why does a kd-tree skip almost nothing when there are hundreds of features?"),
            _("The gap to a cut is in one feature, and the best distance adds up all of them."),
            [_("The mark is for the reason.")],
        ),
    ]
    story = _(
        "The root {root} cuts x₁, and below it {left} and {right} cut x₂. The query is the star, "
        "at {query}. At each node, the search measures the point, and searches the query's side. "
        "It then searches the other side only if the cut is nearer to the query than the best "
        "point so far.",
        root=LETTERS[root],
        left=LETTERS[sides[0][1]],
        right=LETTERS[sides[1][1]],
        query=query,
    )
    return Problem(
        _("A search in a kd-tree"),
        story,
        parts,
        _("Stopping at the first leaf, or testing the distance to a node's point and not its cut."),
        table_of(_("Point"), {"x₁": [a for a, _b in X], "x₂": [b for _a, b in X]}),
        plot=Plot(SIDE, SIDE, X, [0] * 7, query, lines=cut_lines(*(X[node] for node in cuts))),
    )


def trace(
    root: int, below: dict[int, tuple[int, int]], gaps: dict[int, int], squares: list[int]
) -> tuple[list[int], list[str]]:
    """The points that a search measures, and what it decides at each cut."""
    seen, decisions = [], []

    def visit(node: int) -> None:
        seen.append(node)
        if node in below:
            near, far = below[node] if gaps[node] < 0 else below[node][::-1]
            visit(near)
            gap, best = abs(gaps[node]), min(squares[row] for row in seen)
            facts = {"node": LETTERS[node], "gap": gap, "best": best, "far": LETTERS[far]}
            if gap**2 < best:
                decisions.append(_("At {node}, {gap}² < {best}, so go on to {far}.", **facts))
                visit(far)
            else:
                decisions.append(_("At {node}, {gap}² > {best}, so skip {far}.", **facts))

    visit(root)
    return seen, decisions


def cut_lines(root: Point, left: Point, right: Point) -> list[list[Point]]:
    x = root[0]
    return [[(x, 0), (x, SIDE)], [(0, left[1]), (x, left[1])], [(x, right[1]), (SIDE, right[1])]]
