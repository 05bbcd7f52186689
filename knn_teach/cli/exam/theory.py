"""Problems on the best that any model can do, and on many dimensions."""

from random import Random

import numpy as np

from ...translation import _
from .problem import Part, Problem, decimal, listed, shape

# One over a cube's side, and the number of features. Each power can be known by heart.
CUBES = [(2, 4), (2, 5), (2, 6), (3, 3), (3, 4), (4, 3), (5, 3), (10, 3), (10, 4)]


def bayes_error(rng: Random) -> Problem | None:
    prior = rng.choice([2, 3, 4, 6, 7, 8])  # this and the likelihoods are in tenths
    edges = [[0, *sorted(rng.sample(range(1, 10), 2)), 10] for _each in range(2)]
    likelihoods = np.diff(edges)  # (classes, values)
    joint = likelihoods * [[prior], [10 - prior]]  # in hundredths
    best, by_likelihood = joint.argmax(axis=0), likelihoods.argmax(axis=0)
    has_tie = (joint[0] == joint[1]).any() or (likelihoods[0] == likelihoods[1]).any()
    if has_tie or len(set(best)) == 1 or (best != by_likelihood).sum() != 1:
        return None
    error = joint.min(axis=0).sum() / 100
    products = "; ".join(f"{shape(c)}: {listed(map(decimal, joint[c] / 100))}" for c in (0, 1))
    parts = [
        Part(
            _("What does the Bayes classifier predict at x = 1, 2 and 3?"),
            listed(map(shape, best)),
            [
                _("Prior times likelihood: {products}", products=products),
                _("At each x, the larger product wins."),
            ],
        ),
        Part(
            _("Find the Bayes error."),
            decimal(error),
            [" + ".join(map(decimal, joint.min(axis=0) / 100))],
        ),
        Part(
            _(
                "With endless training data, between which two values must the error of 1-NN lie, "
                "by Cover and Hart's theorem?"
            ),
            listed(map(decimal, [error, 2 * error])),
            [_("From R to 2R, where R is the Bayes error. Accept 2R(1 − R) as the upper value.")],
        ),
        Part(
            _("Why can no amount of data bring the error below your answer to (b)?"),
            _("Both classes occur at the same x, so even the best prediction is sometimes wrong."),
            [_("The mark is for the reason.")],
        ),
    ]
    return Problem(
        _("The Bayes error"),
        _(
            "A point is a circle with probability {circle}, and a square with probability "
            "{square}. Its one feature, x, is 1, 2 or 3. The table gives the probability of each x "
            "within each class.",
            circle=prior / 10,
            square=(10 - prior) / 10,
        ),
        parts,
        _(
            "Ignoring the priors, which gives: {predictions}.",
            predictions=listed(map(shape, by_likelihood)),
        ),
        [["x", 1, 2, 3], *([shape(c), *map(decimal, likelihoods[c] / 10)] for c in (0, 1))],
    )


def cube(rng: Random) -> Problem:
    (parts_of_side, features), k = rng.choice(CUBES), rng.choice([3, 5, 20])
    cells, extra = parts_of_side**features, 2
    parts = [
        Part(
            _(
                "A small cube inside it is to hold {k} of the points, on average. What share of "
                "the volume does it need, and how long is its side? Give both as fractions.",
                k=k,
            ),
            f"1/{cells:,}; 1/{parts_of_side}",
            [
                f"{k} / {k * cells:,} = 1/{cells:,}",
                f"{' × '.join([f'1/{parts_of_side}'] * features)}",
            ],
        ),
        Part(
            _(
                "With {more} features, how many points would there have to be in all, for a cube "
                "of that same side to hold {k}?",
                more=features + extra,
                k=k,
            ),
            decimal(k * cells * parts_of_side**extra),
            [
                _("Each new feature divides the share by {factor}.", factor=parts_of_side),
                f"{k * cells:,} × {parts_of_side} × {parts_of_side}",
            ],
        ),
        Part(
            _(
                "Pictures of digits have 64 features, and yet kNN does well with a few thousand "
                "of them. Why?"
            ),
            _("They do not fill the cube, but lie near a surface of far fewer dimensions."),
            [_("The mark is for the reason.")],
        ),
    ]
    return Problem(
        _("How near is near?"),
        _(
            "There are {rows} points, spread evenly through a cube of side 1. It has {features} "
            "dimensions, one for each feature.",
            rows=decimal(k * cells),
            features=features,
        ),
        parts,
        _("Taking the share of the volume as the side, with no root."),
    )
