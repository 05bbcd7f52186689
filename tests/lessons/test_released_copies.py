"""Learners keep the lessons as they were released. Those files must still run and export."""

import subprocess
from copy import deepcopy

import guards
import nbformat
import pytest
from build_lessons import ROOT
from nbformat.v4 import new_code_cell

from knn_teach.cli import execute, lessons
from knn_teach.cli.export import export
from knn_teach.exercises.verdicts import NOT_TRIED, RIGHT

FORMAT_1 = "85c9af6"  # the commit that released it


@pytest.fixture
def released(tmp_path, unavailable):
    def git(*words):
        return subprocess.run(["git", *words], cwd=ROOT, capture_output=True, check=True).stdout

    def copy(number):
        try:
            names = git("ls-tree", "--name-only", f"{FORMAT_1}:notebooks").decode().split()
        except (OSError, subprocess.CalledProcessError):
            unavailable(f"This needs git, and a clone whose history goes back to {FORMAT_1}.")
        [name] = [name for name in names if name.startswith(f"{number:02}_")]
        (tmp_path / name).write_bytes(git("show", f"{FORMAT_1}:notebooks/{name}"))
        return tmp_path / name

    return copy


@pytest.mark.parametrize("number", range(1, 14))
def test_it_runs_before_and_after_its_exercises_are_solved(released, number):
    notebook = lessons.read(path := released(number))
    for place, cell in reversed(list(enumerate(notebook.cells))):
        if "check" in lessons.tags(cell):
            solution = new_code_cell(guards.solution_code(notebook.cells[place:]))
            again = new_code_cell(cell.source, metadata=deepcopy(cell.metadata))
            notebook.cells[place + 1 : place + 1] = [solution, again]
    execute.run({path: notebook}, lambda *_: None)
    checks = [guards.text_of(cell) for cell in notebook.cells if "check" in lessons.tags(cell)]
    assert len(checks) >= 4
    for text, verdict in zip(checks, [NOT_TRIED, RIGHT] * len(checks)):
        assert text and all(verdict in line for line in text.splitlines())


@pytest.mark.parametrize(("to", "solutions"), [("html", False), ("slides", True)])
def test_they_export_with_hints_and_are_not_changed(released, tmp_path, to, solutions):
    paths = [released(number) for number in range(1, 14)]
    before = [path.read_bytes() for path in paths]
    export(paths, to, solutions, tmp_path / str(solutions))
    for path in paths:
        [page] = (p.read_text("utf-8") for p in tmp_path.glob(f"{solutions}/{path.stem}.*"))
        exercises = path.read_text("utf-8").count('"exercise"')
        assert page.count(">Hint<") >= exercises and "Shift+Enter" not in page
        assert (page.count(">Solution<") >= exercises) if solutions else ">Solution<" not in page
        assert ('class="replay"' in page) == ("playground(" in path.read_text("utf-8"))
    assert [path.read_bytes() for path in paths] == before


@pytest.mark.parametrize("current", [False, True])
@pytest.mark.parametrize(
    "edits",
    [
        {"Solution": "解答", "Hint": "提示"},
        {"<details>": "<details open>"},
        {"</details>": "", "<details>": ""},
    ],
)
def test_a_solution_is_known_by_its_tag(released, tmp_path, current, edits):
    path = released(3)
    text = (lessons.LESSONS[2] if current else path).read_text("utf-8")
    for old, new in edits.items():
        text = text.replace(old, new)
    path.write_text(text, "utf-8")
    page = export([path], "html", False, tmp_path).with_stem(path.stem).read_text("utf-8")
    assert "four sevenths" not in page
    assert "Write down the three weights" in page or not (current or "<details" in text)


def test_an_answer_typed_into_format_1_stays_out(released, tmp_path):
    path = released(1)
    path.write_text(path.read_text("utf-8").replace('"my_distance = ..."', '"d = 18.868"'), "utf-8")
    page = export([path], "html", False, tmp_path).with_stem(path.stem).read_text("utf-8")
    assert "18.868<" not in page and ">my_distance<" in page


def test_a_teachers_untagged_solution_in_format_1_stays_out_too(released, tmp_path):
    notebook = nbformat.read(path := released(3), 4)
    notebook.cells[0].source += "\n\n<details><summary>Solution</summary>owls</details>\n\nGo on."
    nbformat.write(notebook, path)
    page = export([path], "html", False, tmp_path).with_stem(path.stem).read_text("utf-8")
    assert "owls" not in page and "Go on." in page and "the votes were easy" in page
