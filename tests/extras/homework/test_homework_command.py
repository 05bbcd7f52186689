"""knn-teach homework never loses a file, and never mixes two seeds."""

import subprocess
import sys

import pytest
from jupyter_driver import COMMAND

from knn_teach.cli.homework import write_course
from knn_teach.cli.lessons import CourseError


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_second_run_keeps_edits_and_restores_what_is_missing(tmp_path):
    write_course(tmp_path, None)
    (tmp_path / "marking_guide.md").write_text("My own guide")
    before = contents(tmp_path)
    (tmp_path / "source/3_project/scans.csv").unlink()
    assert write_course(tmp_path, None) == ["source/3_project/scans.csv"]
    assert contents(tmp_path) == before


def test_the_default_seed_is_new_and_long_and_the_folder_is_private(tmp_path):
    for name in "ab":
        write_course(tmp_path / name, None)
    a, b = (int((tmp_path / name / "seed.txt").read_text()) for name in "ab")
    assert a != b and max(a, b) > 2**40
    assert (tmp_path / "a").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("seed.txt", "2\n", "has another seed"),
        ("seed.txt", "two", "should hold only the seed"),
        ("nbgrader_config.py", "# mine", "has nbgrader_config.py but no seed.txt"),
        ("version.txt", "mine", "has version.txt but no seed.txt"),
    ],
)
def test_a_folder_that_holds_another_course_is_left_alone(tmp_path, file, text, message):
    (tmp_path / file).write_text(text)
    with pytest.raises(CourseError, match=message):
        write_course(tmp_path, 1)
    assert contents(tmp_path) == {tmp_path / file: text.encode()}


@pytest.mark.parametrize(
    ("words", "message"),
    [(["file"], "is a file"), (["new", "--seed", "-1"], "not a whole number"), ([], "FOLDER")],
)
def test_bad_input(tmp_path, words, message):
    (tmp_path / "file").touch()
    command = [*COMMAND, "homework", *words]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=100)
    assert result.returncode and message in result.stderr and "Traceback" not in result.stderr


def test_without_the_extra_one_line_says_how_to_install_it(tmp_path):
    code = "import sys; sys.modules['nbgrader'] = None; from knn_teach.cli import main; main()"
    command = [sys.executable, "-c", code, "homework", "new"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=100)
    [line] = result.stderr.splitlines()
    assert result.returncode == 1 and "uv sync --extra homework" in line
    assert not list(tmp_path.iterdir())
