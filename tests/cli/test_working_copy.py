"""Every command finds the same copy of the lessons, and lab never overwrites one."""

from pathlib import Path

import nbformat
import pytest

from knn_teach.cli.lab import WORKSPACES, prepare
from knn_teach.cli.lessons import LESSONS, CourseError, copy_lessons, edition, language_of
from knn_teach.cli.selection import select

VOTE = "03_the_vote.ipynb"


@pytest.fixture(autouse=True)
def copy(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "knn-lessons"


def opened(*words, language=None):
    options = dict(each.split("=", 1) for each in prepare(select(words, True, language)))
    return Path(options["--ServerApp.root_dir"]), options["--LabApp.default_url"]


@pytest.mark.parametrize("word", ["3", "03", "vote", "the_vote", "03_The_Vote"])
def test_a_word_means_the_working_copy_if_there_is_one(copy, word):
    assert select([word]).lessons() == [LESSONS[2]] and "installed" in select([word]).describe()
    assert opened(word) == (copy, f"/lab/tree/{VOTE}")
    assert select([word]).lessons() == [copy / VOTE] and str(copy) in select([word]).describe()


def test_a_copy_is_found_from_inside_it(tmp_path, monkeypatch):
    folder, _ = opened("spring class")
    (folder / "data").mkdir()
    for inside in folder, folder / "data":
        monkeypatch.chdir(inside)
        assert opened()[0] == select([VOTE]).lessons()[0].parent == folder
    assert not list(tmp_path.rglob("knn-lessons"))


def test_a_folder_gives_its_own_lessons_without_spare_copies(tmp_path):
    copy_lessons(folder := tmp_path / "mine")
    for name in "03_the_vote-Copy1", "Untitled", "old_01", "20_extra":
        (folder / f"{name}.ipynb").touch()
    names = [path.name for path in select(["mine"]).lessons()]
    assert names == [*(path.name for path in LESSONS), "20_extra.ipynb"]
    assert select(["mine", "20", "3"]).lessons() == [folder / "20_extra.ipynb", folder / VOTE]


def test_one_downloaded_lesson_is_not_a_working_copy(tmp_path, copy):
    (tmp_path / VOTE).write_bytes(LESSONS[2].read_bytes())
    assert opened()[0] == copy
    assert opened(VOTE) == (tmp_path, f"/lab/tree/{VOTE}")
    assert len(list(tmp_path.glob("*.ipynb"))) == 1


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["99"], "no lesson or folder"),
        (["lost.ipynb"], "no file lost.ipynb"),
        (["1", "2"], "Name one lesson"),
        (["one", "two"], "one folder at most"),
    ],
)
def test_lab_makes_nothing_of_a_mistake(tmp_path, words, message):
    with pytest.raises(CourseError, match=message):
        opened(*words)
    assert not list(tmp_path.iterdir())


def test_lab_returns_to_where_the_learner_was(copy):
    assert opened()[1] == opened()[1] == "/lab/tree/01_movies.ipynb"
    (copy / WORKSPACES).mkdir()
    (copy / WORKSPACES / "default.jupyterlab-workspace").touch()
    assert opened()[1] == "/lab"


def test_a_newer_version_is_announced_and_nothing_is_replaced(copy, capsys):
    opened()
    edited, old = (nbformat.read(copy / path.name, 4) for path in LESSONS[1:3])
    edited.cells[0].source = "# Mine"
    del old.metadata["lesson_version"]
    for notebook, path in zip([edited, old], LESSONS[1:]):
        nbformat.write(notebook, copy / path.name)
    (copy / LESSONS[0].name).write_text("my work")
    before = {path: path.read_bytes() for path in copy.rglob("*.ipynb")}
    assert "a newer version" not in capsys.readouterr().out
    opened()
    assert f"a newer version of {VOTE}. Yours is left" in capsys.readouterr().out
    assert {path: path.read_bytes() for path in copy.rglob("*.ipynb")} == before
    (copy / VOTE).rename(copy / "old_03.ipynb")
    opened()
    assert (copy / VOTE).read_bytes() == LESSONS[2].read_bytes()


def test_each_language_has_a_copy_of_its_own(copy, monkeypatch):
    chinese = copy.with_name("knn-lessons-zh")
    assert select(["3"], language="zh").lessons() == [edition("zh")[2]]
    assert opened()[0] == copy and opened(language="zh")[0] == chinese
    assert select([]).folder == copy and select([], language="zh").folder == chinese
    assert (chinese / VOTE).read_bytes() == edition("zh")[2].read_bytes()
    assert select([str(chinese / VOTE)]).language == "zh"
    (chinese / VOTE).unlink()
    monkeypatch.chdir(chinese)  # from inside it, the language need not be given again
    assert opened()[0] == chinese and language_of(chinese / VOTE) == "zh"


def test_a_copy_never_gets_lessons_in_another_language(copy):
    opened()
    (copy / VOTE).unlink()
    with pytest.raises(CourseError, match="另一种语言"):
        opened(str(copy), language="zh")
    assert not (copy / VOTE).exists()


def test_a_teachers_own_lesson_stays_when_the_course_takes_its_number(copy):
    opened()
    own = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("# 14. Our project")])
    nbformat.write(own, copy / "14_ours.ipynb")
    (copy / "14_old.ipynb").write_bytes(LESSONS[13].read_bytes())
    assert [path.stem for path in select([]).lessons()[13:15]] == ["14_ours", "14_why_it_works"]
