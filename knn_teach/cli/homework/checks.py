"""What the check cells of an assignment share. Keep this file beside the notebook.

It holds no answers. When your work is marked, a fresh copy takes the place of yours.
"""

import builtins
import collections
import copy
import functools
import gc
import inspect
import io
import itertools
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from types import FrameType, FunctionType, ModuleType
from typing import Any

import numpy as np

Function = Callable[..., Any]

MAX_PRINTED = 2000  # characters; an endless loop that prints must not fill the memory
GROWTH = 20  # how many queries, rows or features count_loops adds
LOOPS_IN_C = {"map", "starmap", "frompyfunc"}  # these repeat without running a line of Python
INPUT_MARK = "→ "  # starts each line that describes an input
PRINTING = ("logging", "numpy._core.arrayprint")  # their loops are not the answer's
# Read now, in case the notebook later writes over one of them.
FILES = {path.name: path.read_bytes() for path in Path(__file__).parent.glob("*.csv")}


class ShortOutput(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: MAX_PRINTED - self.tell()])
        return len(text)


def run(check: Function) -> None:
    """Run a check at once. Each of its parameters gets the notebook's variable of that name.

    It sees nothing else of the notebook, so a variable called `sum` or `np` cannot disturb it.
    """
    names = inspect.signature(check).parameters
    for name in names:
        if name not in check.__globals__:
            raise NameError(f"name {name!r} is not defined", name=name)
    visible = {"__builtins__": builtins, "checks": sys.modules[__name__], "np": np}
    alone = FunctionType(check.__code__, visible)
    printed = ShortOutput()
    try:
        with redirect_stdout(printed), redirect_stderr(printed):
            answers = (check.__globals__[name] for name in names)
            alone(*(describing_inputs(each) if callable(each) else each for each in answers))
    finally:
        print(printed.getvalue(), end="")


def describing_inputs(function: Function) -> Function:
    """The function, but an error in it also says what kind of input it was given."""

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        given = [*map(copy.copy, arguments)]  # the function may change them
        try:
            return function(*arguments)
        except NotImplementedError:  # there is no answer yet
            raise
        except Exception as error:
            with suppress(TypeError, ValueError):  # its parameters do not fit
                for name, value in inspect.signature(function).bind(*given).arguments.items():
                    error.add_note(f"{INPUT_MARK}{name}: {' '.join(facts_about(value))}")
            raise

    return call


def facts_about(value: Any) -> Iterator[str]:
    """What an answer might not have expected of an input."""
    if np.isscalar(value):
        yield str(value)
    elif isinstance(value, np.ndarray) and value.ndim == 2:
        yield f"An array of shape {value.shape}."
        if len(value) > 1 and (value == value[0]).all(axis=0).any():
            yield "A column is constant."
    else:
        yield f"Its length is {len(value)}."
        if len(value) and all(map(np.isscalar, value)):
            yield from facts_about_values(list(value))


def facts_about_values(values: list[Any]) -> Iterator[str]:
    counts = sorted(collections.Counter(values).values(), reverse=True)
    if len(counts) == 1:
        yield "All its values are the same."
    elif counts[0] == counts[1] and not isinstance(values[0], float):
        yield "No one value is the most common."
    if isinstance(values[0], int | np.integer):
        yield "The values are whole numbers."
    if 0 in values:
        yield "It includes 0."


def run_without(*libraries: str) -> Callable[[Function], None]:
    """Like `run`, but the check also fails if any code from these libraries is called."""
    prefixes = tuple(f"{library}." for library in libraries)

    def run_and_watch(check: Function) -> None:
        modules = set()
        previous = sys.getprofile()
        sys.setprofile(lambda frame, *_: modules.add(frame.f_globals.get("__name__")))
        try:
            run(check)
        finally:
            sys.setprofile(previous)
        used = [module for module in modules if f"{module}.".startswith(prefixes)]
        assert not used, "Your function calls a library that this task does not allow."

    return run_and_watch


from_scratch = run_without("knn_teach", "sklearn", "scipy")


def close(answer: Any, expected: Any, tolerance: float = 0.001) -> bool:
    """Whether two numbers, lists or arrays have the same shape and nearly the same values."""
    try:
        answer, expected = np.asarray(answer, dtype=float), np.asarray(expected, dtype=float)
    except (TypeError, ValueError):
        return False
    return answer.shape == expected.shape and bool((abs(answer - expected) <= tolerance).all())


def read(name: str) -> Any:
    """One of the assignment's tables, as it was before the notebook ran."""
    import pandas as pd

    return pd.read_csv(io.BytesIO(FILES[name]))


def count_loops(function: Function) -> int:
    """How deeply function(queries, X) nests its loops, in its own code or in any that it calls.

    With one loop, the number of lines that run grows with the number of queries, rows or features.
    With two, it grows with the product of two of those.
    """
    lines = np.zeros((2, 2, 2))
    count_lines(function, 3, 3, 3)  # a first call may run imports
    for corner in np.ndindex(lines.shape):
        lines[corner] = count_lines(function, *(3 + GROWTH * side for side in corner))
    for depth in 3, 2, 1:
        for axes in itertools.combinations(range(3), depth):
            growth = lines
            for axis in axes:
                growth = np.diff(growth, axis=axis)
            if growth.max() >= GROWTH**depth / 2:
                return depth
    return 0


def count_lines(function: Function, queries: int, rows: int, features: int) -> int:
    count, names, printing = 0, set[str](), set[FrameType]()

    def trace(frame: FrameType, event: str, _: Any) -> Any:
        nonlocal count
        if frame.f_back in printing or frame.f_globals.get("__name__", "").startswith(PRINTING):
            printing.add(frame)
            return None
        count += 1
        if event == "call" and frame.f_globals.get("__name__") == function.__module__:
            names.update(frame.f_code.co_names)
        return trace

    arguments = np.zeros((queries, features)), np.ones((rows, features))
    previous = sys.gettrace()
    gc.disable()  # the garbage collector runs lines of its own
    sys.settrace(trace)
    try:
        function(*arguments)
    finally:
        sys.settrace(previous)
        gc.enable()
    assert not names & LOOPS_IN_C, "Do not use map, starmap or frompyfunc in this task."
    return count


def with_helpers(function: Function, **helpers: Function) -> Function:
    """The function, with correct versions of the earlier answers that it may call.

    A mistake in an earlier task then costs no marks in this one.
    """
    notebook = inspect.unwrap(function).__globals__

    def call(*arguments: Any) -> Any:
        own = {name: notebook.get(name) for name in helpers}
        notebook.update(helpers)
        try:
            return function(*arguments)
        except Exception:  # it may rely on something extra that its own helpers do
            notebook.update(own)
            return function(*arguments)
        finally:
            notebook.update(own)

    return call


class ReadOnly(ModuleType):
    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError("The checks cannot be changed.")


sys.modules[__name__].__class__ = ReadOnly
