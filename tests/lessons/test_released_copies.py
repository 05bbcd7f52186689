"""Learners keep the lessons as they were released. Those files must still run and export."""

import subprocess

import nbformat
import pytest
from bs4 import BeautifulSoup
from build_lessons import ROOT
from learner import failing_solutions

from knn_teach.cli import export as exporting
from knn_teach.cli import lessons
from knn_teach.cli.export import export

RELEASES = {"85c9af6": 13, "9585cba": 16}  # the commits of formats 1 and 2, and their lessons
FORMAT_1, FORMAT_2 = RELEASES
COPIES = [
    (commit, edition, number)
    for commit, edition in [(FORMAT_1, ""), (FORMAT_2, ""), (FORMAT_2, "zh/")]
    for number in range(1, RELEASES[commit] + 1)
]


@pytest.fixture(autouse=True)
def few_frames(monkeypatch):
    """Drawing a playground's frames takes most of an export's time. Other tests look at them."""
    monkeypatch.setattr(exporting, "REPLAY_BUDGET", 1)


@pytest.fixture
def released(tmp_path, unavailable):
    def git(*words):
        return subprocess.run(["git", *words], cwd=ROOT, capture_output=True, check=True).stdout

    def copy(number, commit=FORMAT_1, edition=""):
        try:
            names = git("ls-tree", "--name-only", f"{commit}:notebooks").decode().split()
        except (OSError, subprocess.CalledProcessError):
            unavailable(f"This needs git, and a clone whose history goes back to {commit}.")
        [name] = [name for name in names if name.startswith(f"{number:02}_")]
        (tmp_path / name).write_bytes(git("show", f"{commit}:notebooks/{edition}{name}"))
        return tmp_path / name

    return copy


@pytest.mark.parametrize(("commit", "edition", "number"), COPIES)
def test_it_runs_before_and_after_its_exercises_are_solved(released, commit, edition, number):
    notebook = lessons.read(released(number, commit, edition))
    assert sum("check" in lessons.tags(cell) for cell in notebook.cells) >= 2
    for cell in notebook.cells:  # with few queries, the timings are quick enough to run too
        cell.source = cell.source.replace("float)[:100]", "float)[:2]")
        cell.metadata.tags = [tag for tag in lessons.tags(cell) if tag != "nbval-ignore-output"]
    assert failing_solutions(notebook) == []


@pytest.mark.parametrize("commit", RELEASES)
@pytest.mark.parametrize(("to", "solutions"), [("html", False), ("slides", True)])
def test_they_export_with_hints_and_are_not_changed(released, tmp_path, commit, to, solutions):
    paths = [released(number + 1, commit) for number in range(RELEASES[commit])]
    before = [path.read_bytes() for path in paths]
    export(paths, to, solutions, tmp_path / str(solutions))
    for path in paths:
        [page] = (p.read_text("utf-8") for p in tmp_path.glob(f"{solutions}/{path.stem}.*"))
        stubs = [c.source for c in lessons.read(path).cells if "exercise" in lessons.tags(c)]
        assert page.count(">Hint<") >= len(stubs) and "Shift+Enter" not in page
        assert (page.count(">Solution<") >= len(stubs)) if solutions else ">Solution<" not in page
        assert ('class="replay"' in page) == ("playground(" in path.read_text("utf-8"))
        code = [each.text.strip() for each in BeautifulSoup(page, "html.parser").select("pre")]
        assert [stub for stub in stubs if stub not in code] == []
    assert [path.read_bytes() for path in paths] == before


def test_every_released_stub_is_known(released):
    for commit, edition, number in COPIES:
        for cell in lessons.read(released(number, commit, edition)).cells:
            if "exercise" in lessons.tags(cell):
                assert lessons.course_stub(cell) == cell.source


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
    path = released(1)
    text = (lessons.LESSONS[0] if current else path).read_text("utf-8")
    for old, new in edits.items():
        text = text.replace(old, new)
    path.write_text(text, "utf-8")
    page = export([path], "html", False, tmp_path).with_stem(path.stem).read_text("utf-8")
    assert "the book has a misprint" not in page
    assert "squares a number" in page or not (current or "<details" in text)


def test_an_answer_typed_into_format_1_stays_out(released, tmp_path):
    path = released(1)
    path.write_text(path.read_text("utf-8").replace('"my_distance = ..."', '"d = 18.868"'), "utf-8")
    page = export([path], "html", False, tmp_path).with_stem(path.stem).read_text("utf-8")
    assert "18.868<" not in page and ">my_distance<" in page


def test_a_teachers_untagged_solution_in_format_1_stays_out_too(released, tmp_path):
    notebook = nbformat.read(path := released(1), 4)
    notebook.cells[0].source += "\n\n<details><summary>Solution</summary>owls</details>\n\nGo on."
    nbformat.write(notebook, path)
    page = export([path], "html", False, tmp_path).with_stem(path.stem).read_text("utf-8")
    assert "owls" not in page and "Go on." in page and "Is it a romance or an action film" in page
