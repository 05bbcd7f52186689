"""Judge a learner's function on many inputs."""

import statistics
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from ..translation import _
from .calls import call, show, show_input
from .values import AnyOf, difference, plain, same
from .verdicts import NotYet

Function = Callable[..., Any]
Case = dict[str, Any]  # a function's arguments, in order

CASES = 200  # enough that a fault which shows in one input of twenty is all but sure to be seen
EXPLAINED = 0.97  # of the results; the learner may settle ties in another way than we do


def seeded_cases(make: Callable[[np.random.Generator], Case | None]) -> list[Case]:
    """Random inputs, the same every time, smallest first. make may reject one by giving None."""
    rng = np.random.default_rng(0)
    cases: list[Case] = []
    while len(cases) < CASES:
        if case := make(rng):
            cases.append(case)
    return sorted(cases, key=lambda case: len(repr(plain(case))))


def pairs_of_arrays(first: str, second: str) -> list[Case]:
    """Inputs for a function of two arrays of the same length, under those two names."""

    def pair(rng: np.random.Generator) -> Case:
        values = rng.integers(-9, 20, (2, rng.choice([1, 2, 3, 3, 4, 5, 30])))
        return dict(zip([first, second], values * [1, 1, 0.25, 500][rng.integers(4)]))

    return seeded_cases(pair)


def most_common(labels: Iterable[Any]) -> AnyOf:
    """The winner of a vote, with any rule for ties."""
    return AnyOf(*statistics.multimode(labels))


def compare(
    function: Function,
    solution: Function,
    cases: Sequence[Case],
    mistakes: Iterable[tuple[Function, str]] = (),
    tidy: Function = plain,
) -> str:
    """Hold a function to the solution. mistakes pairs each likely wrong function with a message.

    tidy takes from a result the differences that do not matter.
    """
    for case in cases:
        result, expected = call(function, case), solution(*case.values())
        if not same(tidy(result), tidy(expected), rounded=True):
            message = diagnose(function, cases, mistakes, tidy)
            message = message or difference(tidy(result), tidy(expected))
            lines = [
                message or _("This input gives the wrong result."),
                show_input(case),
                _("  Returned:  {value}", value=show(result)),
                _("  Should be: {value}", value=show(expected)),
            ]
            raise NotYet("\n".join(lines))
    return _("It passed on {count} inputs.", count=len(cases))


def diagnose(
    function: Function, cases: Sequence[Case], mistakes: Iterable[tuple[Function, str]], tidy: Any
) -> str:
    """The message of the mistake that explains the function's results, if any."""
    results = []
    for case in cases:
        try:
            results.append((case, tidy(call(function, case))))
        except NotYet as error:
            if isinstance(error.__cause__, KeyboardInterrupt):
                raise
    for wrong, message in mistakes:
        with suppress(ValueError, IndexError), np.errstate(all="ignore"):  # it fails where this ran
            explained = [same(result, tidy(wrong(*case.values()))) for case, result in results]
            if np.mean(explained) >= EXPLAINED:
                return message
    if len(results) == len(cases) and all(each == results[0][1] for _case, each in results):
        return _(
            "It gives the same result for every input. Work from the function's own arguments."
        )
    return ""
