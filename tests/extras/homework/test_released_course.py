"""A course that an earlier release wrote is still released, marked and given feedback."""

import csv
import io
import os
import shutil
import subprocess
import sys
import tarfile

import nbformat
import pytest
from build_lessons import ROOT
from student_work import PROJECT, SCRATCH, with_answers
from test_homework_command import contents
from test_marking import SECOND_MOST_COMMON, feedback, nbgrader, read, solutions

from knn_teach.cli.homework import write_course

RELEASE = "9585cba"


@pytest.fixture
def course(tmp_path, unavailable):
    archive = subprocess.run(
        ["git", "archive", RELEASE, "knn_teach"], cwd=ROOT, capture_output=True
    )
    if archive.returncode:
        unavailable(f"This needs a clone whose history goes back to {RELEASE}.")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path, filter="data")
    code = "import pathlib, knn_teach.cli.homework as old; old.write_course(pathlib.Path('c'), 1)"
    old = os.environ | {"PYTHONPATH": str(tmp_path)}
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=old, check=True)
    assert (tmp_path / "c/source/3_project/olives.csv").exists()
    return tmp_path / "c"


@pytest.mark.parametrize("with_new_settings", [False, True])
def test_from_release_to_grades(course, with_new_settings):
    before = contents(course)
    assert write_course(course, None) == [] and contents(course) == before
    if with_new_settings:
        (course / "nbgrader_config.py").unlink()
        assert write_course(course, None) == ["nbgrader_config.py"]
    nbgrader(course, "generate_assignment", "*").check_returncode()
    for name, mistakes in (SCRATCH, {"vote": SECOND_MOST_COMMON, "changed": None}), (PROJECT, {}):
        folder = shutil.copytree(course / "release" / name, course / "submitted/one" / name)
        notebook = with_answers(read(course, "release", name), solutions(course, name) | mistakes)
        nbformat.write(notebook, folder / f"{name}.ipynb")
    for words in ["autograde", "*"], ["generate_feedback", "*"], ["export"]:
        nbgrader(course, *words).check_returncode()
    with open(course / "grades.csv") as file:
        assert [float(row["score"]) for row in csv.DictReader(file)] == [15, 0, 14]
    text = feedback(course, "one", SCRATCH).get_text()
    assert "IndexError: list index out of range" in text and "----> (first, most)" in text
    assert ("Test cell" in text) != with_new_settings
