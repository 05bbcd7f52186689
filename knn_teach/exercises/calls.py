"""Call a learner's function on copies, and turn whatever goes wrong into a verdict."""

import inspect
import io
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from copy import deepcopy
from typing import Any

import numpy as np
import pandas as pd

from ..translation import _
from .advice import advice_on
from .values import WHY_NONE, plain, tidied
from .verdicts import NotTried, NotYet

LONGEST_SHOWN = 300  # characters of one value in a message


class NoResult(NotYet):
    """The function returned None."""


class Listener(io.TextIOBase):
    """Notes whether anything was printed. It keeps nothing, since a loop may print forever."""

    heard = False

    def write(self, text: str) -> int:
        self.heard = True
        return len(text)


def call(function: Callable[..., Any], arguments: dict[str, Any], tried: str | None = None) -> Any:
    """What the function returns. tried describes the call, where the arguments are too long."""
    copies, output = deepcopy(list(arguments.values())), Listener()

    def with_input(text: str) -> str:
        return f"{text}\n{show_input(arguments) if tried is None else tried}".rstrip()

    if not callable(function):
        problem = _("The answer should be a function, made with def. Yours is {yours}.")
        raise NotYet(problem.format(yours=show(function)))
    try:
        inspect.signature(function).bind(*copies)
    except TypeError:
        raise NotYet(
            _("Your function should take ({names}).", names=", ".join(arguments))
        ) from None
    except ValueError:  # some built-in functions do not tell
        pass
    try:
        with redirect_stdout(output), warnings.catch_warnings(action="ignore"):
            result = function(*copies)
    except KeyboardInterrupt as error:
        problem = _("You stopped it{where}. Does a loop never end?", where=place(error, function))
        raise NotYet(with_input(problem)) from error
    except (Exception, SystemExit) as error:
        problem = _("Your function stopped with an error{where}.", where=place(error, function))
        raise NotYet(with_input(problem + describe(error))) from error
    if result is ...:
        raise NotTried
    if result is None:
        prints = _("Your function prints, but print only shows a value. Hand it back with return.")
        silent = _("Your function returned None. Is a return missing?") + " " + _(WHY_NONE)
        raise NoResult(with_input(prints if output.heard else silent))
    for (argument, before), after in zip(arguments.items(), copies):
        if plain(before) != plain(after):
            problem = _(
                "Your function changed the `{name}` that its caller gave it. "
                "The caller still needs that, so work on a copy."
            )
            raise NotYet(with_input(problem.format(name=argument)))
    return result


def place(error: BaseException, function: Callable[..., Any]) -> str:
    """The last line of the learner's own code on the way to an error."""
    notebook = getattr(function, "__globals__", None)
    steps = zip(traceback.walk_tb(error.__traceback__), traceback.extract_tb(error.__traceback__))
    own = [step for (frame, _line), step in steps if frame.f_globals is notebook]
    return _(" on line {line}, `{code}`", line=own[-1].lineno, code=own[-1].line) if own else ""


def describe(error: BaseException) -> str:
    """Python's own message and our advice, each on a new line."""
    message = error.msg if isinstance(error, SyntaxError) else error
    fact = shortened(f"{type(error).__name__}: {message}".strip(": "))
    return f"\n  {fact}\n{advice_on(error)}".rstrip()


def show_input(arguments: dict[str, Any]) -> str:
    values = ", ".join(f"{key} = {show(each)}" for key, each in arguments.items())
    return _("  Input:     {values}", values=values)


def show(value: Any) -> str:
    """A value on one line, as far as possible as the learner would type it."""
    if isinstance(value, pd.DataFrame):
        table = _("a table with the columns {names}", names=list(value.columns))
        return shortened(f"{table}: {show(plain(value))}")
    if isinstance(value, np.ndarray):
        dtype = ", dtype=np.uint8" if value.dtype == np.uint8 else ""
        return f"np.array({show(value.tolist())}{dtype})"
    return shortened(repr(tidied(plain(value))))


def shortened(text: str) -> str:
    return text if len(text) <= LONGEST_SHOWN else text[:LONGEST_SHOWN] + " ..."
