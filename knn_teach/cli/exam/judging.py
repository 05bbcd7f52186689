"""Problems on measuring how good a model is, and on fooling oneself."""

from collections.abc import Iterable
from fractions import Fraction
from random import Random

import numpy as np

from ...models import KNNClassifier
from ...translation import N_, _
from .problem import LETTERS, Part, Plot, Problem, all_differ, listed, named, shape, table_of

LENGTH = 30  # of a number line

# The steps of an experiment: as done rightly, as done with a leak, and what that leak is.
EXPERIMENT = [
    (
        N_("The features are 40 results of the tests that are made on arrival."),
        N_("The features are 39 results of tests on arrival, and the medicine given later."),
        N_("The medicine follows from the diagnosis, and is not known on arrival."),
        N_("Leave the medicine out."),
    ),
    (
        N_("A fifth of the patients are drawn at random, and their rows become the test set."),
        N_("A fifth of the rows are drawn at random, and they become the test set."),
        N_("A test row finds the same patient's other rows in the training set."),
        N_("Split by patient."),
    ),
    (
        N_("They keep the ten features that best match the label in the training set."),
        N_("They keep the ten features that best match the label in the whole table."),
        N_("The test labels help to choose the features."),
        N_("Choose the features from the training set alone."),
    ),
    (
        N_("Both sets are standardized with the means and deviations of the training set."),
        N_("Both sets are standardized with the means and deviations of the whole table."),
        N_("The test rows help to set the scale."),
        N_("Take the scale from the training set alone."),
    ),
    (
        N_("They try each k up to 30, and keep the best by cross-validation in the training set."),
        N_("They try each k up to 30, and keep the one with the fewest errors in the test set."),
        N_("The test set chooses k, so the result includes its luck."),
        N_("Choose k by cross-validation in the training set."),
    ),
]


def number_line(rng: Random, count: int, voters: int) -> Plot | None:
    """Points of two classes, where no point's nearest few others tie with the next."""
    xs, y = (
        sorted(rng.sample(range(LENGTH + 1), count)),
        [rng.randrange(2) for _each in range(count)],
    )
    has_tie = any(not all_differ(sorted(abs(x - a) for a in xs)[: voters + 2]) for x in xs)
    if has_tie or min(y.count(0), y.count(1)) < 2:
        return None
    return Plot(LENGTH, 0, [(x, 0) for x in xs], y)


def ask_for_errors(k: int, wrong: list[int], count: int, working: list[str]) -> Part:
    question = _("With k = {k}, which points are predicted wrongly? Give the error rate.", k=k)
    return Part(question, f"{named(wrong)} → {len(wrong)}/{count}", working)


def votes_of(neighbors: Iterable[Iterable[int]]) -> list[str]:
    """The working for errors that come from each point's own neighbors."""
    groups = (f"{letter} ({named(rows)})" for letter, rows in zip(LETTERS, neighbors))
    return [
        _("The neighbors are: {neighbors}", neighbors="; ".join(groups)),
        _("Names the wrong points, and gives their share."),
    ]


def leave_one_out(rng: Random) -> Problem | None:
    if not (line := number_line(rng, 7, voters=3)):
        return None
    X, y, parts, errors = np.array(line.X), np.array(line.y), [], []
    for k in 1, 3:
        wrong, neighbors = [], []
        for row in range(7):
            others = np.delete(range(7), row)
            model = KNNClassifier(k).fit(X[others], y[others])
            [prediction], [nearest] = model.predict(X[[row]]), model.kneighbors(X[[row]])[1]
            wrong += [row] * int(prediction != y[row])
            neighbors.append(others[nearest])
        parts.append(ask_for_errors(k, wrong, 7, votes_of(neighbors)))
        errors.append(len(wrong))
    if errors[0] == errors[1] or not all(1 <= count <= 4 for count in errors):
        return None
    parts.append(
        Part(
            _("Which k would you choose? Why is its error rate here likely to be too hopeful?"),
            f"k = {1 if errors[0] < errors[1] else 3}",
            [_("It has fewer errors, but it was chosen for that, so the rate includes its luck.")],
        )
    )
    return Problem(
        _("Leave one out"),
        _(
            "There are seven points on a line, in two classes. In leave-one-out cross-validation, "
            "each point in turn is predicted from the other six."
        ),
        parts,
        _("Letting a point vote for itself, which gives an error rate of 0 at k = 1."),
        plot=line,
    )


def training_error(rng: Random) -> Problem | None:
    if not (line := number_line(rng, 9, voters=2)):
        return None
    X, y = np.array(line.X), np.array(line.y)
    three, nine = (KNNClassifier(k).fit(X, y) for k in (3, 9))
    at_three, at_nine = (np.flatnonzero(model.predict(X) != y).tolist() for model in (three, nine))
    if not 1 <= len(at_three) < len(at_nine):
        return None
    everyone = _("All nine vote, so every prediction is: {shape}.", shape=shape(1 - y[at_nine[0]]))
    parts = [
        ask_for_errors(3, at_three, 9, votes_of(three.kneighbors(X)[1])),
        ask_for_errors(9, at_nine, 9, [everyone]),
        Part(
            _("What is the training error with k = 1, and why? Does that make k = 1 the best?"),
            _("It is 0. No."),
            [
                _("Each point is its own nearest neighbor."),
                _("That holds for any labels, so it says nothing about new points."),
            ],
        ),
    ]
    return Problem(
        _("Training error"),
        _(
            "There are nine points on a line, in two classes. A model is fitted to all nine, and "
            "then predicts those same nine."
        ),
        parts,
        _("Leaving each point out of its own vote. Here it is one of its own k neighbors."),
        plot=line,
    )


def precision_and_recall(rng: Random) -> Problem | None:
    votes, threshold = [rng.randint(0, 7) for _each in range(10)], rng.randint(3, 5)
    is_faulty = [rng.random() < (count + 1) / 9 for count in votes]
    flagged = [row for row in range(10) if votes[row] >= threshold]
    faulty = [row for row in range(10) if is_faulty[row]]
    found = [row for row in flagged if row in faulty]
    lowest = min((votes[row] for row in faulty), default=0)
    if not 2 <= len(found) < min(len(flagged), len(faulty)) or len(flagged) == len(faulty):
        return None
    if lowest == 0 or threshold not in votes:
        return None
    parts = [
        Part(
            _(
                "An alarm is raised at {threshold} or more votes. Find the precision and the "
                "recall for faulty parts, as fractions.",
                threshold=threshold,
            ),
            _(
                "Precision {precision}, recall {recall}",
                precision=Fraction(len(found), len(flagged)),
                recall=Fraction(len(found), len(faulty)),
            ),
            [
                _("Alarms: {all}. Right alarms: {right}.", all=named(flagged), right=named(found)),
                _("Right alarms over all alarms: {top}/{all}", top=len(found), all=len(flagged)),
                _("Right alarms over faulty parts: {top}/{all}", top=len(found), all=len(faulty)),
            ],
        ),
        Part(
            _("What is the highest threshold at which the recall is 1?"),
            str(lowest),
            [_("It is the fewest votes that a faulty part has.")],
        ),
        Part(
            _("In the factory, 1 part in 100 is faulty. Why is accuracy a poor measure there?"),
            _("A model that never raises an alarm is 99% accurate, and finds nothing."),
            [_("The mark is for the reason.")],
        ),
    ]
    truths = [_("yes") if each else _("no") for each in is_faulty]
    return Problem(
        _("Precision and recall"),
        _(
            "A model with k = 7 looks for faulty parts. For ten test parts, the table gives how "
            "many neighbors vote for a fault, and whether there really is one."
        ),
        parts,
        _("Exchanging precision and recall, or missing a part that is exactly at the threshold."),
        table_of(_("Part"), {_("Votes"): votes, _("Faulty"): truths}),
    )


def leak(rng: Random) -> Problem:
    leaks = sorted(rng.sample(range(len(EXPERIMENT)), 2))
    parts = [
        Part(
            _(
                "Exactly two steps leak into the test result. Which are they, and what does each "
                "let the model know?"
            ),
            listed(step + 1 for step in leaks),
            [f"{step + 1}: {_(EXPERIMENT[step][2])}" for step in leaks],
        ),
        Part(
            _("Say how to repair each of the two."),
            "",
            [f"{step + 1}: {_(EXPERIMENT[step][3])}" for step in leaks],
        ),
        Part(
            _("Is the reported accuracy likely to be too high or too low for new patients? Why?"),
            _("Too high."),
            [_("The model had help that it will not have with a new patient.")],
        ),
    ]
    return Problem(
        _("Find the leaks"),
        _(
            "A team wants to predict a new patient's diagnosis on arrival. Their table has three "
            "similar rows for each past patient. They take these steps, and report the accuracy on "
            "the test set."
        ),
        parts,
        _("Naming a step in which the test set is changed, but nothing is learned from it."),
        numbered=[_(texts[step in leaks]) for step, texts in enumerate(EXPERIMENT)],
    )
