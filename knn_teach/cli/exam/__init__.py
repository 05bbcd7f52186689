"""Write printable exams and their key."""

import random
import re
from argparse import Namespace
from collections.abc import Callable, Collection
from pathlib import Path

from .. import paper
from ..lessons import LESSONS, CourseError
from ..selection import matches, number_of
from . import distances, judging, pictures, searching, theory
from .problem import Problem

# A kind of problem draws one at random, or gives None if the draw has a tie or misses its point.
Kind = Callable[[random.Random], Problem | None]

KINDS: dict[int, list[Kind]] = {  # by the lesson that teaches them
    3: [distances.weighted_vote],
    4: [pictures.boundary, pictures.pictures_of_k, judging.training_error],
    7: [judging.leave_one_out],
    8: [distances.metric, distances.scale],
    9: [judging.precision_and_recall],
    10: [searching.cost],
    11: [pictures.regression_curve],
    12: [judging.leak],
    14: [theory.bayes_error, theory.cube],
    18: [searching.kd_tree],
}
MINUTES = 7  # allowed for each problem
UNLIKE = 4  # among this many versions in a row, no problem has the same main answers twice


def main(arguments: Namespace) -> None:
    folder, seed = paper.prepare(arguments, "exams")
    kinds = choose_kinds(seed, arguments.minutes, lesson_numbers(arguments.lessons) or KINDS)
    paper.report(write_exams(folder, seed, arguments.versions, arguments.minutes, kinds), seed)
    print(f"Problems in each version: {len(kinds)}, for about {MINUTES * len(kinds)} minutes.")


def write_exams(
    folder: Path, seed: int, versions: int, minutes: int, kinds: list[Kind]
) -> list[Path]:
    exams = list(zip(*(draw_versions(kind, seed, versions) for kind in kinds)))
    facts = {"exams": exams, "minutes": minutes}
    return paper.write_pages(folder, ("exam", "exam-key"), "exam/exam.html.j2", seed, **facts)


def lesson_numbers(words: list[str]) -> set[int]:
    """Each word is a lesson's number or name, or a range such as 1-8. Commas may part them."""
    numbers = set()
    for word in " ".join(words).replace(",", " ").split():
        ends = word.split("-") if re.fullmatch(r"\d+-\d+", word) else [word]
        found = [matches(end, LESSONS) for end in ends]
        if any(len(paths) != 1 for paths in found):
            raise CourseError(
                f'"{word}" is not a lesson. Give numbers from 1 to {len(LESSONS)}, as in 1-8 11.'
            )
        span = [int(number_of(path)) for [path] in found]
        numbers |= set(range(min(span), max(span) + 1))
    return numbers


def choose_kinds(seed: int, minutes: int, lessons: Collection[int]) -> list[Kind]:
    """As many as fit in the time, in the course's order. No lesson has two until each has one."""
    if minutes < MINUTES:
        raise CourseError(f"--minutes must be at least {MINUTES}, the time for one problem.")
    offered = [kinds for lesson, kinds in KINDS.items() if lesson in lessons]
    if not offered:
        having = ", ".join(map(str, KINDS))
        raise CourseError(f"These lessons have no exam problem. Add one of lessons {having}.")
    rng = random.Random(f"{seed} kinds")
    turns = {
        kind: (turn, rng.random())
        for kinds in offered
        for turn, kind in enumerate(rng.sample(kinds, len(kinds)))
    }
    chosen = sorted(turns, key=turns.__getitem__)[: minutes // MINUTES]
    return [kind for kinds in offered for kind in kinds if kind in chosen]


def draw_versions(kind: Kind, seed: int, versions: int) -> list[Problem]:
    """Asking for more of them, or for other kinds too, leaves these as they were."""
    rng = random.Random(f"{seed} {kind.__name__}")
    problems: list[Problem] = []
    while len(problems) < versions:
        new = kind(rng)
        if new and all(new.main_answers != old.main_answers for old in problems[1 - UNLIKE :]):
            problems.append(new)
    return problems
