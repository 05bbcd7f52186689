import random
from collections import Counter
from typing import Any

import numpy as np

from knn_teach import load
from knn_teach.exercises.calls import call
from knn_teach.exercises.registry import exercise
from knn_teach.exercises.values import AnyOf, expect, plain
from knn_teach.exercises.verdicts import NotYet
from knn_teach.translation import _

PICKED = 100
SPLITS = 80  # of each list; a fair split leaves some row on one side in all about once in 10**11
LONGEST_PATTERN = 12  # such as taking two rows of every three
CHANCE = 6.5  # standard deviations; a fair split goes beyond this less than once in 10**9


@exercise(1)
def longest(answer: Any) -> str | None:
    X, y = load("iris")
    flowers = list(zip(X.to_numpy().tolist(), y))
    by_petal = sorted(flowers, key=lambda flower: -flower[0][2])
    first, second, third = by_petal[:3]  # the last two petals are equally long
    return expect(answer, AnyOf([first, second, third], [first, third, second]), [
        (by_petal, _("The order is right. Keep the first three, with [:3].")),
        (AnyOf([second, third, first], [third, second, first]), _("Put the longest first.")),
        (sorted(flowers, key=lambda f: f[0][2])[:3],
         _("Those are the shortest. Add reverse=True.")),
        (sorted(flowers, reverse=True)[:3],
         _("That sorts by the first feature. Give sorted a key.")),
        (sorted(flowers, key=lambda f: -f[0][3])[:3],
         _("That is the petal width. Length is at 2.")),
        ([f[0][2] for f in by_petal[:3]], _("Those are the lengths. Keep the whole flowers.")),
        ([f[1] for f in by_petal[:3]], _("Those are the labels. Keep the whole flowers.")),
        (AnyOf([first[0], second[0], third[0]], [first[0], third[0], second[0]]),
         _("Those are the features. Keep the whole flowers, with their labels.")),
    ])


def made_up_flowers(count: int, copies: int) -> list[tuple[list[float], str]]:
    """Sorted, like the file, so that sorting them cannot pass for shuffling them."""
    sizes = [10 + row // copies / 10 for row in range(count)]
    return [([size] * 4, "setosa" if size < 15 else "virginica") for size in sizes]


def picked_rows(function: Any, rows: list[Any]) -> np.ndarray:
    """Split the rows once, and say for each whether it went into the first list."""
    tried = _("  Input:     a list of {count} flowers", count=len(rows))
    parts = plain(call(function, {"rows": rows}, tried))
    if not isinstance(parts, list) or [type(part) for part in parts] != [list, list]:
        raise NotYet(_("Return two lists, as in: return train, test"))
    names, first, second = ([repr(row) for row in part] for part in (plain(rows), *parts))
    tried += "\n" + _("  Returned:  lists of {a} and {b}", a=len(first), b=len(second))
    if (len(first), len(second)) != (PICKED, len(rows) - PICKED):
        lost = len(first) + len(second) < len(rows) and len(set(names)) < len(rows)
        advice = _(" Some of these rows are equal, and `not in` loses those.") if lost else ""
        sizes = _("Of {rows} rows, {picked} and {rest} should come back.",
                  rows=len(rows), picked=PICKED, rest=len(rows) - PICKED)
        raise NotYet(f"{sizes}{advice}\n{tried}")
    if Counter(first + second) != Counter(names):
        raise NotYet(_("Each item of rows must go to exactly one of the lists.") + f"\n{tried}")
    return np.isin(names, first)


def has_pattern(is_picked: np.ndarray) -> bool:
    """Does one row's side predict the side of the next, or of one a few rows on?"""
    centered = (is_picked - is_picked.mean()) / is_picked.std()
    scores = [centered[:-gap] @ centered[gap:] for gap in range(1, LONGEST_PATTERN + 1)]
    return bool(np.abs(scores).max() > CHANCE * len(centered) ** 0.5)


@exercise(2)
def exact_split(function: Any) -> str:
    random.seed(0)
    np.random.seed(0)
    for count, copies in (150, 1), (150, 2), (151, 1), (101, 1), (260, 3):
        picked_rows(function, made_up_flowers(count, copies))
    rows = made_up_flowers(150, 1)
    splits = np.array([picked_rows(function, rows) for _turn in range(SPLITS)])
    if splits[:, :PICKED].all():
        raise NotYet(_("Those are just the first 100 rows. Shuffle first, and then cut."))
    if any(map(has_pattern, splits)):
        raise NotYet(_("The 100 rows follow a pattern in the list. Shuffle first, and then cut."))
    if (splits == splits[0]).all():
        return _("It picks the same rows every time, as a fixed seed does.")
    longer = np.array([picked_rows(function, made_up_flowers(200, 1)) for _turn in range(SPLITS)])
    for counts in splits.sum(axis=0), longer.sum(axis=0):
        share = PICKED / len(counts)
        luck = np.abs(counts - SPLITS * share) / (SPLITS * share * (1 - share)) ** 0.5
        if luck.max() > CHANCE or counts.max() == SPLITS:
            row = int(luck.argmax() if luck.max() > CHANCE else counts.argmax())
            raise NotYet(_(
                "In {splits} splits of {rows} rows, row {row} was among the 100 in {times} of "
                "them. Give every row the same chance.",
                splits=SPLITS, rows=len(counts), row=row, times=counts[row],
            ))
    return _("It passed on {count} splits.", count=2 * SPLITS)
