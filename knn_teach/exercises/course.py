"""What a lesson calls: start_lesson, and check_answer, which judges what a name holds now."""

import inspect
import random
import traceback
from functools import partial
from types import CodeType
from typing import Any

import numpy as np

from ..translation import ENGLISH, _, set_language
from ..validation import check_choice
from .advice import run_the_cells_above
from .calls import describe
from .registry import exercises
from .values import WHY_NONE
from .verdicts import RIGHT, NotTried, NotYet, say, verdict_of

Namespace = dict[str, Any]


def start_lesson(name: str, language: str = ENGLISH) -> None:
    """From here on, checks, errors and pictures speak the language, and figures can draw Chinese.

    >>> start_lesson("movies")
    """
    lessons = dict.fromkeys(each.lesson for each in exercises().values())
    check_choice(_("The lesson"), name, lessons)
    from ..plots.fonts import use_chinese_font

    set_language(language)
    use_chinese_font()


def check_answer(*names: str) -> None:
    """Print a verdict on each named answer to one of the course's exercises.

    >>> my_distance = 356
    >>> check_answer("my_distance")
    ✗ Not yet. That is the squared distance: take the root.
    """
    namespace = inspect.currentframe().f_back.f_globals  # type: ignore[union-attr]
    failure = last_failure()
    for name in names:
        if name not in list(exercises()):
            problem = _("No exercise has an answer named {name!r}. Put it in quotes, as it was.")
            say(problem.format(name=name))
            continue
        label = f"{name}: " if len(names) > 1 else ""
        say(label + verdict_of(partial(judge_after_cell, name, namespace, failure)))


def judge_after_cell(name: str, namespace: Namespace, failure: str) -> str | None:
    """An answer that is not right may be an old one, if the cell with the new one failed."""
    try:
        return judge_with_helpers(name, namespace)
    except NotTried:
        if not failure:
            raise
        raise NotYet(failure) from None
    except NotYet as verdict:
        raise NotYet(f"{verdict}\n{failure}".rstrip()) from None


def judge_with_helpers(name: str, namespace: Namespace) -> str | None:
    """A function that fails may only be calling an earlier answer that is not finished."""
    try:
        return judge(name, namespace)
    except (NotYet, NotTried) as verdict:
        if isinstance(verdict.__cause__, KeyboardInterrupt | NameError):
            raise
        own, called = exercises()[name], names_used(getattr(namespace.get(name), "__code__", None))
        for other, each in exercises().items():
            is_helper = other in called and each.lesson == own.lesson and each.number < own.number
            if is_helper and not verdict_of(partial(judge, other, namespace)).startswith(_(RIGHT)):
                problem = _("Finish exercise {number} first: your function calls {other}.")
                raise NotYet(problem.format(number=each.number, other=other)) from None
        raise


def judge(name: str, namespace: Namespace) -> str | None:
    if name not in namespace:
        problem = _("Nothing is named {name}. Run the exercise's cell, with that exact name.")
        raise NotTried(problem.format(name=name))
    answer, check = namespace[name], exercises()[name].judge
    if answer is ...:
        raise NotTried
    if answer is None:
        raise NotYet(_("{name} is None. {why}", name=name, why=_(WHY_NONE)))
    needs = list(inspect.signature(check).parameters)[1:]
    if missing := [need for need in needs if need not in namespace]:
        problem = _("This check needs the lesson's {name}, so {remedy}.")
        raise NotTried(problem.format(name=missing[0], remedy=run_the_cells_above()))
    states = random.getstate(), np.random.get_state()  # the learner's function may draw or seed
    try:
        return check(answer, *(namespace[need] for need in needs))
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])


def last_failure() -> str:
    """The error of the cell that ran just before this one, in words, or nothing."""
    from IPython import get_ipython

    result = getattr(get_ipython(), "last_execution_result", None)
    if not (error := result and (result.error_before_exec or result.error_in_exec)):
        return ""
    steps = traceback.extract_tb(error.__traceback__)
    cell_lines = (step.lineno for step in steps if step.name.startswith("<"))  # as in <module>
    line = error.lineno if isinstance(error, SyntaxError) else next(cell_lines, None)
    where = _(" on line {line}", line=line) if line else ""
    return _("The last cell that you ran stopped with an error{where}.", where=where) + describe(
        error
    )


def names_used(code: CodeType | None) -> set[str]:
    """The global names in a function, its comprehensions and its lambdas."""
    if code is None:
        return set()
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*map(names_used, inner))
