"""A class from start to end, with nbgrader's own commands: release, mark, feedback and export."""

import copy
import csv
import html
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from bs4 import BeautifulSoup
from jupyter_driver import COMMAND
from nbformat.v4 import new_code_cell
from nbgrader.api import Gradebook
from student_work import (
    FAIRLY,
    HALF_RIGHT,
    HARD_CODED,
    LOOPING,
    OTHER_WAY,
    PROJECT,
    SCRATCH,
    with_answers,
)

NAMES = [SCRATCH, FAIRLY, PROJECT]
SEED = "31415926535897932384"
WRITTEN = {SCRATCH: "explanation", FAIRLY: "explanation", PROJECT: "report"}
MARKUP = "<script>alert(1)</script> So a < b, a<b and c>d."
PICTURE = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="
)
ESSAY = f"""{MARKUP} In code, `x<y`, and $p<q$.

![mine](attachment:my%20plot.png) ![lost](attachment:gone.png)"""
# The automatic marks of each student. A written answer is worth the rest of 20. None means that
# the student handed nothing in.
MARKS = {
    "a_damaged_file": (0, None, None),  # it is marked first, so the batch must carry on after it
    "right": (14, 12, 8),
    "other_way": (14, 12, 8),
    "half_right": (6, 6, 4),
    "blank": (0, 0, 0),
    "hard_coded": (0, 0, 0),
    "looping": (12, 11, 6),
    "tests_edited": (6, 6, 4),  # these two have the answers of half_right
    "tests_deleted": (6, 6, 4),
    "untidy": (14, None, None),
    "prints_the_tests": (0, None, None),
    "second_most_common": (10, None, None),
    "renamed": (0, None, None),
    "saved_as": (0, None, None),
    "Absent, Always": (None, None, None),
}
SECOND_MOST_COMMON = """

from collections import Counter
def vote(labels):
    (first, most), (_, fewer) = Counter(labels).most_common(2)[0], Counter(labels).most_common(2)[1]
    return first if most > fewer else vote(labels[:-1])
"""
PRINT_THE_TESTS = """
def vote(labels):
    text = open("1_from_scratch.ipynb").read()
    print(text[text.index("first_to_finish") :])
    display(text)
    raise AssertionError(text)
"""


def nbgrader(course, *words):
    command = [sys.executable, "-m", "nbgrader", *words]
    result = subprocess.run(command, cwd=course, capture_output=True, text=True, timeout=900)
    print(result.stderr[-3000:])  # pytest shows it on failure
    return result


def read(course, step, name):
    return nbformat.read(course / step / name / f"{name}.ipynb", 4)


def is_check(cell):
    return cell.id.startswith("check_")


def solutions(course, name):
    cells = read(course, "source", name).cells
    return {c.id: c.source for c in cells if c.metadata.nbgrader.solution and c.cell_type == "code"}


def hidden_lines(course, name):
    """The lines of the solutions and hidden tests, but for short ones and those also in view."""
    text = "\n".join(cell.source for cell in read(course, "source", name).cells)
    region = r"(?s)### BEGIN (SOLUTION|HIDDEN TESTS)\n(.*?)### END \1"
    in_view, lines = re.sub(region, "", text), {"SOLUTION": set(), "HIDDEN TESTS": set()}
    for kind, code in re.findall(region, text):
        found = {line.strip() for line in code.splitlines()}
        lines[kind] |= {line for line in found if len(line) > 30 and line not in in_view}
    assert min(map(len, lines.values())) > 8
    return lines


def edit_tests(notebook):
    checks = list(filter(is_check, notebook.cells))
    for number, cell in enumerate(checks):
        cell.source = "pass"
        cell.metadata.tags = ["skip-execution"]
        change = [{"points": 50}, {"grade": False}, {"schema_version": 1}, {"solution": True}]
        cell.metadata.nbgrader.update(change[number % 4])
    notebook.cells = checks + [cell for cell in notebook.cells if not is_check(cell)]


def make_untidy(notebook):
    """Copy one answer's cell, retype another in a new cell, and lose the metadata of a third."""
    places = {cell.id: place for place, cell in enumerate(notebook.cells)}
    notebook.cells[places["nearest"]].metadata = {}
    notebook.cells[places["vote"]] = new_code_cell(notebook.cells[places["vote"]].source)
    duplicate = copy.deepcopy(notebook.cells[places["two_loops"]])
    duplicate.id = "a-copy"
    notebook.cells[places["two_loops"]].source = "distances_two_loops = 'a first try'"
    notebook.cells.insert(places["two_loops"] + 1, duplicate)


def submission(course, student, name):
    right = solutions(course, name)
    answers = {
        "right": right | {WRITTEN[name]: ESSAY},
        "other_way": right | OTHER_WAY[name],
        "blank": {},
        "hard_coded": HARD_CODED[name],
        "looping": right | LOOPING[name],
        "untidy": right,
        "second_most_common": right | {"vote": SECOND_MOST_COMMON, "changed": None},
        "prints_the_tests": {"vote": PRINT_THE_TESTS},
    }.get(student, right | HALF_RIGHT[name])
    notebook = with_answers(read(course, "release", name), answers)
    if student == "right":
        notebook.cells[-1].attachments = {"my plot.png": {"image/png": PICTURE}}
    if student == "second_most_common":  # with its blank lines, which IPython does not count
        next(cell for cell in notebook.cells if cell.id == "vote").source = SECOND_MOST_COMMON
    if student == "tests_edited":
        edit_tests(notebook)
    if student == "tests_deleted":
        notebook.cells = [cell for cell in notebook.cells if cell.metadata.nbgrader.solution]
    if student == "untidy":
        make_untidy(notebook)
    text = nbformat.writes(notebook)
    return text[:500] if student == "a_damaged_file" else text


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = tmp_path_factory.mktemp("class") / "my course"
    subprocess.run([*COMMAND, "homework", course, "--seed", SEED], check=True, timeout=100)
    for name in NAMES:  # what a write leaves if it is killed
        shutil.copy(
            course / f"source/{name}/{name}.ipynb", course / f"source/{name}/.{name}.ipynb.7"
        )
    nbgrader(course, "generate_assignment", "*").check_returncode()
    for student, marks in MARKS.items():
        (course / "submitted" / student).mkdir(parents=True)
        for name in (name for name, mark in zip(NAMES, marks) if mark is not None):
            folder = shutil.copytree(
                course / "release" / name, course / "submitted" / student / name
            )
            file = "mine.ipynb" if student in ("renamed", "saved_as") else f"{name}.ipynb"
            (folder / file).write_text(submission(course, student, name), "utf-8")
            if student == "renamed":
                (folder / f"{name}.ipynb").unlink()
            if student == "tests_edited":
                (folder / "checks.py").write_text("run = from_scratch = print")
    (course / "marking.log").write_text(nbgrader(course, "autograde", "*").stderr, "utf-8")
    nbgrader(course, "generate_feedback", "*").check_returncode()
    return course


def exported_marks(course):
    nbgrader(course, "export").check_returncode()
    with open(course / "grades.csv") as file:
        rows = list(csv.DictReader(file))
    assert {row["max_score"] for row in rows} == {"20.0"}
    return {(row["student_id"], row["assignment"]): float(row["score"]) for row in rows}


def feedback(course, student, name):
    page = (course / "feedback" / student / name / f"{name}.html").read_text("utf-8")
    return BeautifulSoup(page, "html.parser").body


def test_each_student_gets_the_right_marks_and_a_teacher_can_add_to_them(course):
    expected = {(s, name): mark or 0 for s in MARKS for name, mark in zip(NAMES, MARKS[s])}
    assert exported_marks(course) == expected
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}", "knn") as book:
        for name, cell in WRITTEN.items():
            waiting = [s for s in book.assignment_submissions(name) if s.needs_manual_grade]
            unmarked = {"a_damaged_file", "saved_as"} if name == SCRATCH else set()
            assert {each.student_id for each in waiting} == {"right", *unmarked}
            book.find_grade(cell, name, name, "right").manual_score = 3.5
        book.db.commit()
    added = {("right", name): mark + 3.5 for name, mark in zip(NAMES, MARKS["right"])}
    assert exported_marks(course) == expected | added


def test_only_damaged_and_renamed_files_are_reported(course):
    log = (course / "marking.log").read_text("utf-8")
    reported = re.findall(r"error processing assignment '.*' for student '(.*)'", log)
    assert reported == ["a_damaged_file", "renamed", "saved_as"]
    for student in reported[1:]:
        assert f"{student}/{SCRATCH} has mine.ipynb, but the answers must be in {SCRATCH}." in log
    assert "did you forget" not in log


@pytest.mark.parametrize("name", NAMES)
def test_the_released_copy_gives_nothing_away(course, name):
    files = list((course / "release" / name).iterdir())
    assert {path.name for path in files if path.suffix != ".csv"} == {f"{name}.ipynb", "checks.py"}
    cells = read(course, "release", name).cells
    text = "\n".join([*(cell.source for cell in cells), *(p.read_text("utf-8") for p in files)])
    secrets = set.union(*hidden_lines(course, name).values())
    assert [each for each in [*secrets, SEED, "marking guide", "${"] if each in text] == []
    assert all("assert " in cell.source for cell in cells if is_check(cell))


@pytest.mark.parametrize("name", NAMES)
def test_feedback_gives_nothing_away(course, name):
    hidden = set.union(*hidden_lines(course, name).values())
    pages = list(course.glob(f"feedback/*/{name}/*.html"))
    assert len(pages) >= 8
    for student in (page.parts[-3] for page in pages):
        own = "\n".join(cell.source for cell in read(course, f"submitted/{student}", name).cells)
        secrets = [line for line in hidden if line not in own]
        assert len(secrets) > 8
        text = html.unescape(feedback(course, student, name).get_text())
        assert [each for each in [*secrets, SEED, "marking guide"] if each in text] == [], student


def test_feedback_says_what_went_wrong(course):
    text = feedback(course, "hard_coded", SCRATCH).get_text()
    assert "(Score: 0.0 / 20.0)" in text and "The matrix is wrong for other points." in text
    assert "CellTimeoutError" in feedback(course, "looping", SCRATCH).get_text()


def test_an_error_on_a_hidden_input_is_explained(course):
    [error] = feedback(course, "second_most_common", SCRATCH).select(".output_error")[:1]
    line, message, kind = error.get_text().strip().splitlines()
    assert line == "----> " + SECOND_MOST_COMMON.strip().splitlines()[2].strip()
    assert message == "IndexError: list index out of range"
    assert re.match(r"→ labels: Its length is \d\. All its values are the same\.", kind)
    assert "----> while True: print(k)" in feedback(course, "looping", SCRATCH).get_text()


def test_the_summary_names_the_tasks(course):
    names = [link.get_text() for link in feedback(course, "right", SCRATCH).select("#toc a")]
    assert len(names) == 12 and names[6] == "Task 5: the vote [check_ties]"
    assert all(name.startswith("Task ") for name in names)


def test_a_written_answer_is_shown_as_written(course):
    answer = feedback(course, "right", PROJECT).select(".text_cell_render")[-1]
    assert f"{MARKUP} In code, x<y, and $p<q$." in answer.get_text()
    assert {tag.name for tag in answer.find_all()} == {"p", "code", "img"}
    assert answer.img["src"] == f"data:image/png;base64,{PICTURE}"


def test_marking_kernels_encrypt_their_traffic(course, tmp_path):
    course = shutil.copytree(course, tmp_path / "course")
    path = course / f"submitted/blank/{PROJECT}/{PROJECT}.ipynb"
    code = (
        "import ipykernel; print('curve_secretkey' in open(ipykernel.get_connection_file()).read())"
    )
    nbformat.write(with_answers(nbformat.read(path, 4), {"repair": code}), path)
    nbgrader(course, "autograde", PROJECT, "--student=blank", "--force").check_returncode()
    [cell] = [c for c in read(course, "autograded/blank", PROJECT).cells if c.id == "repair"]
    assert cell.outputs[0].text == "True\n"


def test_a_teacher_can_choose_to_show_the_hidden_tests(course, tmp_path):
    course = shutil.copytree(course, tmp_path / "course")
    config = course / "nbgrader_config.py"
    config.write_text(config.read_text().replace("enabled = True", "enabled = False"))
    nbgrader(course, "generate_feedback", PROJECT, "--student=blank", "--force").check_returncode()
    text = feedback(course, "blank", PROJECT).get_text()
    assert all(line in text for line in hidden_lines(course, PROJECT)["HIDDEN TESTS"])
