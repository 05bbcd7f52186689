"""Each guard can fail: spoil the first lesson, and see it caught."""

import subprocess
import sys
from pathlib import Path

import guards
import nbformat
import pytest
from build_lessons import SOURCES, compile_lesson
from learner import failing_solutions
from pixels import why_not_comparable

from knn_teach.cli import lessons

FIRST = lessons.LESSONS[0]


def spoiled(old, new):
    notebook = lessons.read(FIRST)
    [cell] = [cell for cell in notebook.cells if old in cell.source]
    cell.source = cell.source.replace(old, new)
    return notebook


def validate(notebook, folder):
    nbformat.write(notebook, folder / "spoiled.ipynb")
    settings = Path(__file__).parents[2] / "pyproject.toml"
    command = [sys.executable, "-m", "pytest", "-c", settings, "-n0", "-p", "no:cacheprovider"]
    return subprocess.run([*command, folder], capture_output=True, text=True).stdout


def test_a_cell_that_has_not_run():
    notebook = lessons.read(FIRST)
    cell = guards.code_cells(notebook)[3]
    cell.execution_count = None
    assert guards.cells_not_run(notebook) == [cell.source]


def test_a_number_that_no_output_shows():
    notebook = spoiled("It rounds to 18.9", "It rounds to 18.8, or 9%, or 8.9")
    assert guards.unsupported_numbers(notebook) == ["18.8", "8.9", "9%"]


def test_a_wrong_solution():
    notebook = spoiled("(90 - 100) ** 2) ** 0.5", "(90 - 100) ** 2)")
    verdict = "✗ Not yet. That is the squared distance: take the root."
    assert failing_solutions(notebook) == [verdict]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("You may already have a guess.", "You may have an idea."),
        ("** 2) ** 0.5\n", "** 2) ** (1 / 2)\n"),
        ('tags=["fig-movies-map"]', 'tags=["fig-map"]'),
    ],
)
def test_a_source_that_was_edited_and_not_built(old, new):
    source = SOURCES[0].read_text("utf-8")
    assert (
        len(guards.out_of_step(compile_lesson(source.replace(old, new)), lessons.read(FIRST))) == 1
    )


def test_a_stale_output_and_a_changed_figure(tmp_path, unavailable):
    notebook = spoiled("distances.round(1)", "distances.round(2)")
    if reason := why_not_comparable(notebook):
        unavailable(reason)
    [figure] = [cell for cell in notebook.cells if 'color="0.8"' in cell.source]
    figure.source = figure.source.replace('color="0.8"', 'color="0.7"')
    report = validate(notebook, tmp_path)
    assert "2 failed" in report and "outputs differ" in report and "The figure differs" in report


@pytest.mark.parametrize("version", ["2.0", None])
def test_another_matplotlib_gives_a_reason(version):
    notebook = lessons.read(FIRST)
    notebook.metadata.matplotlib = version
    assert f"Matplotlib {version}" in why_not_comparable(notebook)
