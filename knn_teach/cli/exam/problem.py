"""What a problem is made of, and the wording that several kinds share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...translation import _

Point = tuple[int, int]
Line = Sequence[tuple[float, float]]  # its corners, in order

LETTERS = "ABCDEFGHIJ"


@dataclass
class Part:
    question: str
    answer: str
    steps: list[str]  # the working; each step earns one mark


@dataclass
class Plot:
    """Points on a grid that starts at 0. With a height of 0, it is a number line."""

    width: int
    height: int
    X: Sequence[Point]
    y: Sequence[int]  # 0 for a circle, 1 for a square
    query: Point | None = None
    axes: tuple[str, str] = ("x₁", "x₂")
    lines: Sequence[Line] = ()
    answer: Sequence[Line] = ()  # only the key shows these


@dataclass
class Regions:
    """A small picture of a square: its points, and a shade wherever the model predicts a square."""

    side: int
    X: Sequence[Point]
    y: Sequence[int]
    shaded: list[tuple[float, float, float, float]]  # rectangles: left, bottom, width, height


@dataclass
class Problem:
    title: str
    story: str
    parts: list[Part]
    mistake: str  # the usual wrong answer
    table: Sequence[Sequence[object]] = ()  # each row starts with its heading
    numbered: Sequence[str] = ()
    plot: Plot | None = None
    pictures: list[Regions] = field(default_factory=list)

    @property
    def main_answers(self) -> list[str]:
        """The later parts ask why, or ask for an example."""
        return [part.answer for part in self.parts[:2]]

    @property
    def marks(self) -> int:
        return sum(len(part.steps) for part in self.parts)


def shape(label: Any) -> str:
    return _("square") if label else _("circle")


def listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def named(rows: Iterable[int]) -> str:
    return listed(LETTERS[row] for row in rows)


def by_letter(values: Iterable[object]) -> str:
    return "; ".join(f"{letter}: {value}" for letter, value in zip(LETTERS, values))


def decimal(value: Any) -> str:
    """A number of a few digits, without the error that floating point adds."""
    return f"{round(float(value), 6):,}".removesuffix(".0")


def all_differ(values: Sequence[Any]) -> bool:
    return len(set(values)) == len(values)


def squared_distance(one: Point, other: Point) -> int:
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def table_of(corner: str, rows: dict[str, Sequence[object]]) -> list[list[object]]:
    """A table with a lettered column for each point."""
    count = len(next(iter(rows.values())))
    return [[corner, *LETTERS[:count]], *([name, *values] for name, values in rows.items())]
