"""No later cell leans on a name that an answer is likely to assign.

After each exercise, the learner's shell loses every variable but the few that are listed here. A
later cell or solution that needed one would fail.
"""

import re
from functools import partial
from symtable import symtable

import guards
import pytest
from answers import ANSWERS
from learner import cells_of, untimed, verdicts_when_solved

from knn_teach.cli import lessons
from knn_teach.exercises.verdicts import RIGHT

# What a lesson still needs after an exercise, besides its imports.
KEPT = {
    "02": "distances_to",
    "07": "wavy",
    "08": "validated",
    "10": "squares_by_product by_product by_broadcasting milliseconds",
    "12": "accuracy neighbor_labels iris_rows case_scores",
    "13": "task best_k best_scale is_quantity X_train y_train X_test",
    "14": "center std sample bell chance_of_b line chance_on_line X_new chance_new bayes_limit",
    "18": "build six draw_cuts draw_map draw_search",
}
USUAL = "model k X y query distances nearest votes labels predicted scores train test a b"
# A beginner may take these of Python's own names for a variable.
BUILT_IN = {"largest_distance": ["max", "sum"], "scaled_mass": ["min", "max", "range"]}


def symbols_in(source):
    try:
        return symtable(source, "cell", "exec").get_symbols()
    except SyntaxError:  # some wrong answers are
        return []


def assigned_in(source):
    return {each.get_name() for each in symbols_in(source) if each.is_assigned()}


def likely_names(cells, answers):
    """The usual names, and those that the hint, the solution or any recorded answer assigns."""
    hint = next(cell.source for cell in cells if "hint" in lessons.tags(cell))
    typed = [each if isinstance(each, str) else each[0] for n in answers for each in ANSWERS[n]]
    in_hint = re.findall(r"\w+", " ".join(re.findall(r"`(.*?)`", hint)))
    in_code = [
        name for source in [guards.solution_code(cells), *typed] for name in assigned_in(source)
    ]
    return {*USUAL.split(), *in_hint, *in_code} - set(answers)


def forget(learner, place, kept):
    answers = re.findall(r'"(\w+)"', learner.cells[place].source)
    assert kept.isdisjoint(likely_names(learner.cells[place:], answers))
    code = "\n".join(cell.source for cell in learner.cells if cell.cell_type == "code")
    imported = [each.get_name() for each in symbols_in(code) if each.is_imported()]
    for name in [*learner.variables]:
        if name not in [*kept, *imported, *learner.shell.user_ns_hidden] and name[0] != "_":
            del learner.variables[name]
    learner.variables |= dict.fromkeys(name for each in answers for name in BUILT_IN.get(each, []))


def last_verdicts(cells, kept):
    return verdicts_when_solved(cells, partial(forget, kept=kept))[1]


@pytest.mark.parametrize("lesson", [path.name[:2] for path in lessons.LESSONS])
def test_the_lesson_goes_on_without_the_names_that_an_answer_may_take(lesson):
    cells = cells_of(lesson)
    for cell in cells:  # with few queries, lesson 10's timings are quick
        cell.source = cell.source.replace("float)[:100]", "float)[:2]")
    verdicts = last_verdicts(cells, set(KEPT.get(lesson, "").split()))
    assert verdicts and all(RIGHT in line for line in verdicts)


def test_a_lesson_that_leans_on_such_a_name_is_caught():
    cells = untimed(cells_of("03"))
    [again] = [cell for cell in cells if "weighted = " in cell.source]
    again.source = again.source.replace('X, y = load("green_circle")', "")
    with pytest.raises(AssertionError, match="name 'X' is not defined"):
        last_verdicts(cells, set())
