"""The checks of the course's own exercises, which are in notebooks/checks/."""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any


@dataclass
class Exercise:
    """judge takes the answer, and then any of the notebook's variables that it names."""

    lesson: str
    number: int
    judge: Callable[..., str | None]


def exercise(number: int) -> Callable[[Callable[..., Any]], Exercise]:
    """Make a function in notebooks/checks/ the check of the answer that has the same name."""
    return lambda judge: Exercise(judge.__module__.rpartition(".")[2], number, judge)


@cache
def exercises() -> dict[str, Exercise]:
    """Every check, by the name of its answer."""
    folder = import_module("knn_teach_lessons.checks")
    files = pkgutil.iter_modules(folder.__path__, f"{folder.__name__}.")
    members = (member for file in files for member in vars(import_module(file.name)).items())
    return {name: member for name, member in members if isinstance(member, Exercise)}
