"""Each case has its own copy of the buggy function, since a learner may well mend the lesson's."""

import inspect
import math
import statistics
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from knn_teach import load
from knn_teach.exercises.calls import NoResult, call
from knn_teach.exercises.functions import (
    Case,
    Function,
    compare,
    most_common,
    pairs_of_arrays,
    seeded_cases,
)
from knn_teach.exercises.registry import exercise
from knn_teach.exercises.values import plain, unwrapped
from knn_teach.exercises.verdicts import NotYet
from knn_teach.translation import N_, _

SQUARED = N_("That is the squared distance: take the root.")
SHARED = N_("The two calls still share one list. Make a new one inside the function.")


def judge_test(
    test: Function, make_buggy: Callable[[], Function], correct: Function, advice: str
) -> None:
    """A test must return False for the buggy function, made afresh, and True for a correct one."""
    results, asserts = [], False
    for function in make_buggy(), correct, correct, make_buggy():
        try:
            results.append(passes(test, function))
        except NotYet as verdict:  # a test may also assert, and return nothing if all is well
            failed = isinstance(verdict.__cause__, AssertionError)
            if not failed and not (asserts and isinstance(verdict, NoResult)):
                raise
            results.append(not failed)
            asserts = True
    passes_both = _("The buggy function passes your test. {advice}", advice=advice)
    fails_both = _("A correct function fails it. Is your expected answer right, and exact?")
    messages: dict[tuple[bool, ...], str] = {
        (False, True, True, False): "",
        (True, True, True, True): passes_both,
        (False, False, False, False): fails_both,
        (True, False, False, True): _("That is backward. Return True when the function is right."),
    }
    unsteady = _("It passes a function one time and fails it the next. Use a fixed input.")
    if message := messages.get(tuple(results), unsteady):
        raise NotYet(message)


def passes(test: Function, tested: Function) -> bool:
    calls = []

    def function(*arguments: Any, **keywords: Any) -> Any:  # so only its results tell it apart
        calls.append(inspect.signature(tested).bind(*arguments, **keywords))
        return tested(*arguments, **keywords)

    result = plain(call(test, {"function": function}, tried=""))
    if not calls:
        raise NotYet(_("Your test never calls `function`, which is the function to test."))
    if not isinstance(result := unwrapped(result), bool):
        raise NotYet(_("Return a single True or False, as test_square does."))
    return result


def distance(a: Any, b: Any) -> float:
    return math.sqrt(sum((one - other) ** 2 for one, other in zip(a, b)))


def last_feature_only(a: Any, b: Any) -> float:
    return distance(a[-1:], b[-1:])


@exercise(1)
def test_distance(test: Any) -> None:
    judge_test(test, lambda: last_feature_only, distance, _("Let every feature differ."))


@exercise(1)
def repaired_distance(function: Any) -> str:
    return compare(function, distance, plain(pairs_of_arrays("a", "b")), [
        (last_feature_only, _("Only the last feature counts. What happens to total on each pass?")),
        (lambda a, b: distance(a, b) ** 2, _(SQUARED)),
        (lambda a, b: distance(a[:1], b[:1]),
         _("Only the first feature counts. Is the return inside the loop?")),
    ])


def ballot(rng: np.random.Generator) -> list[str]:
    labels = ["cat", "dog", "fish", "owl"][: rng.integers(2, 5)]
    return rng.choice(labels, rng.choice([1, 2, 3, 3, 4, 5, 7, 12, 25])).tolist()


def first_label(labels: Any) -> Any:
    return next(iter(labels), None)


@exercise(2)
def test_vote(test: Any) -> None:
    judge_test(test, lambda: first_label, lambda labels: statistics.mode(labels),
               _("Let the nearest label lose."))


@exercise(2)
def repaired_vote(function: Any) -> str:
    return compare(function, most_common, seeded_cases(lambda rng: {"labels": ballot(rng)}), [
        (first_label, _("The first label still wins. When does the function return?")),
        (lambda labels: labels[-1],
         _("That is the last label. Count them all, and give max key=votes.get.")),
        (max, _("That is the last label in the alphabet. Give max key=votes.get.")),
    ])


def winner_after_each_label(ballots: Any) -> list[Any]:
    return [statistics.mode(each[: end + 1]) for each in ballots for end in range(len(each))]


@exercise(3)
def test_vote_all(test: Any) -> None:
    judge_test(
        test, lambda: winner_after_each_label, lambda ballots: list(map(statistics.mode, ballots)),
        _("Give a query more than one label."),
    )


@exercise(3)
def repaired_vote_all(function: Any) -> str:
    def winners(ballots: Any) -> list[Any]:
        return list(map(most_common, ballots))

    def several(rng: np.random.Generator) -> Case:
        return {"ballots": [ballot(rng) for _query in range(rng.integers(1, 6))]}

    return compare(function, winners, seeded_cases(several), [
        (winner_after_each_label,
         _("There is still a winner for every label, not one for every query.")),
        (lambda ballots: winners(ballots[-1:]),
         _("Only the last query has a winner. The append has moved out too far.")),
        (lambda ballots: winners(ballots[:1]),
         _("Only the first query has a winner. Is the return inside the loop?")),
        (lambda ballots: list(map(max, ballots)),
         _("Those are the last labels in the alphabet. Give max key=votes.get.")),
        (lambda ballots: winners([sum(ballots[: end + 1], []) for end in range(len(ballots))]),
         _("The votes carry over from one query to the next. Start a new Counter for each.")),
    ])


def sharing_one_list() -> Any:
    collected: list[Any] = []

    def collect(rows: Any) -> list[Any]:
        collected.extend(rows)
        return collected

    return collect


@exercise(4)
def test_collect(test: Any) -> None:
    judge_test(test, sharing_one_list, lambda rows: list(rows),
               _("Call it twice, with different rows."))


@exercise(4)
def repaired_collect(function: Any) -> str:
    def rows(rng: np.random.Generator) -> Case:
        flowers = [([int(size)], "ab"[size % 2]) for size in rng.integers(0, 5, rng.integers(9))]
        return {"rows": flowers}

    one = {"rows": [([1], "a")]}
    first = plain(call(function, one))
    if isinstance(first, list) and plain(call(function, one)) == first + plain(one["rows"]):
        raise NotYet(_(SHARED))
    remark = compare(function, list, seeded_cases(rows))
    if call(lambda rows: function(rows) is rows, one):
        raise NotYet(_("That hands back the caller's own list. Make a new one."))
    if call(function, one) is call(function, one):
        raise NotYet(_(SHARED))
    return remark


def in_bytes(a: Any, b: Any) -> float:
    return math.sqrt(((a - b) ** 2).sum())


def in_floats(a: Any, b: Any) -> float:
    return in_bytes(np.asarray(a, dtype=float), np.asarray(b, dtype=float))


@exercise(5)
def test_pixels(test: Any) -> None:
    judge_test(test, lambda: in_bytes, in_floats, _("Try uint8 pixels that are farther apart."))


@exercise(5)
def repaired_pixel_distance(function: Any) -> str:
    def images(rng: np.random.Generator) -> Case:
        a, b = rng.integers(0, 256, (2, rng.choice([1, 2, 3, 64, 784])), dtype=np.uint8)
        return {"a": a, "b": b}

    too_late = _("The subtraction already overflowed. Convert before it.")
    return compare(function, in_floats, seeded_cases(images), [
        (in_bytes, _("The squares still overflow.")),
        (lambda a, b: in_floats(a - b, 0), too_late),
        (lambda a, b: in_floats(b - a, 0), too_late),
        (lambda a, b: in_floats(a, b) ** 2, _(SQUARED)),
    ])


def without_the_label(table: pd.DataFrame) -> pd.DataFrame:
    return table.drop(columns="species")


def measurements(table: pd.DataFrame) -> pd.DataFrame:
    return table.drop(columns=["no", "species"])


@exercise(6)
def test_features(test: Any) -> None:
    judge_test(test, lambda: without_the_label, measurements, _("Compare the two rows."))


@exercise(6)
def repaired_features_of(function: Any) -> str:
    def in_any_order(table: Any) -> Any:
        if isinstance(table, pd.DataFrame) and set(table) <= set(sheet):
            table = table[[name for name in sheet if name in table]]
        return plain(table)

    X, y = load("iris")
    sheet = X.assign(species=y).reset_index(names="no")
    tables = [sheet.loc[[101]], sheet.loc[[142, 0]], sheet.loc[[101, 142]], sheet[::-7], sheet]
    return compare(function, measurements, [{"table": table} for table in tables], [
        (without_the_label, _("One column is still not a measurement. Look at sheet.head().")),
        (lambda table: table.drop(columns="no"), _("The label is not a feature. Drop it too.")),
    ], tidy=in_any_order)
