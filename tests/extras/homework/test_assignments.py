"""What the checks accept and refuse, over many seeds. The cells run here, with no kernel."""

import sys
import traceback
from contextlib import chdir

import nbformat
import pytest
from nbgrader.preprocessors import ClearHiddenTests
from student_work import FAIRLY, HARD_CODED, MISTAKES, OTHER_WAY, PROJECT, SCRATCH, with_answers

from knn_teach.cli.homework import data, write_course
from knn_teach.cli.homework.course import course_files
from knn_teach.cli.lessons import CourseError

NAMES = [SCRATCH, FAIRLY, PROJECT]
SEEDS = [*range(19), 2**64 - 1]
pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")  # as in a notebook


@pytest.fixture
def run_checks(tmp_path, monkeypatch):
    """Run an assignment with these answers in place of its solutions. Give each check's verdict."""

    def run_checks(seed, name, answers, hidden=True, language=None):
        write_course(tmp_path / "course", seed, language)
        folder = tmp_path / "course/source" / name
        notebook = with_answers(nbformat.read(folder / f"{name}.ipynb", 4), answers)
        if not hidden:
            ClearHiddenTests().preprocess(notebook, {})
        monkeypatch.syspath_prepend(folder)
        sys.modules.pop("checks", None)
        variables, passed = {"__name__": "__main__"}, {}
        for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
            try:
                with chdir(folder):
                    exec(compile(cell.source, cell.id, "exec"), variables)
                passed[cell.id] = True
            except Exception as error:
                # A check may fail by its own assertion or in an answer, but must not be broken.
                cells = {step.filename for step in traceback.extract_tb(error.__traceback__)}
                is_left_blank = isinstance(error, NameError) and None in answers.values()
                is_in_an_answer = is_left_blank or not cells.isdisjoint(answers)
                if not isinstance(error, AssertionError) and not is_in_an_answer:
                    raise
                passed[cell.id] = False
        return {id.removeprefix("check_"): ok for id, ok in passed.items() if "check_" in id}

    return run_checks


@pytest.mark.parametrize("seed", SEEDS)
def test_every_seed_is_solvable(run_checks, seed):
    for name in NAMES:
        assert set(run_checks(seed, name, {}).values()) == {True}, name


@pytest.mark.parametrize("seed", SEEDS)
def test_the_projects_bar_is_missed_at_any_k_unless_the_fault_is_repaired(run_checks, seed):
    best = """
from knn_teach import load, sweep_k
model = KNNClassifier().fit(repaired[pixels], repaired["digit"])
best_k = sweep_k(model, *load("digits"), range(1, 16))["accuracy"].idx{}()
"""
    unrepaired = {"repair": "repaired = scans", "choose_k": best.format("max")}
    assert not run_checks(seed, PROJECT, unrepaired)["model"]
    assert run_checks(seed, PROJECT, {"choose_k": best.format("min")})["model"]


@pytest.mark.parametrize("name", NAMES)
def test_the_chinese_assignments_give_the_same_verdicts(run_checks, name):
    for answers, verdict in ({}, True), (HARD_CODED[name], False), (OTHER_WAY[name], True):
        assert set(run_checks(3, name, answers, language="zh").values()) == {verdict}
    with pytest.raises(CourseError, match="another language"):
        run_checks(3, name, {}, language="en")


@pytest.mark.parametrize("seed", range(20, 25))
def test_other_right_answers_pass(run_checks, seed):
    for name in NAMES:
        assert set(run_checks(seed, name, OTHER_WAY[name]).values()) == {True}, name


@pytest.mark.parametrize("name", NAMES)
def test_only_the_hidden_tests_catch_hard_coded_answers(run_checks, name):
    assert set(run_checks(1, name, HARD_CODED[name], hidden=False).values()) == {True}
    assert set(run_checks(1, name, HARD_CODED[name]).values()) == {False}


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_fails_only_its_own_checks(run_checks, mistake, seed):
    name, answers, failing = MISTAKES[mistake]
    assert {check for check, ok in run_checks(seed, name, answers).items() if not ok} == failing


def test_seeds_give_other_data_tests_and_faults():
    courses = [course_files(seed) for seed in SEEDS]
    for name in courses[0]:
        if not name.endswith(".py"):
            assert len({course[name] for course in courses}) == len(SEEDS), name
    guides = "".join(course["marking_guide.md"] for course in courses)
    assert all(f"The fault is **`{fault}`**" in guides for fault in data.FAULTS)
    assert sum(f"**batch {batch}**" in guides for batch in range(1, 6)) == 5
    assert course_files(SEEDS[0]) == courses[0]
