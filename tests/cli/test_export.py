"""A teacher's edits reach the pages, and their answers and other files stay out of harm's way."""

import re
import subprocess

import nbformat
import pytest
from bs4 import BeautifulSoup
from jupyter_driver import COMMAND
from nbformat.v4 import new_code_cell, new_markdown_cell
from PIL import Image

from knn_teach.cli import lessons
from knn_teach.cli.export import export
from knn_teach.cli.lessons import LESSONS, CourseError
from knn_teach.cli.secrecy import FIRST_RELEASE, reserved


def soup_of(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def links(path):
    return [link["href"] for link in soup_of(path).select("a")]


@pytest.fixture
def edited(tmp_path):
    def edited(edit, lesson=1, to="html", solutions=False):
        notebook = lessons.read(LESSONS[lesson - 1])
        edit(notebook.cells)
        nbformat.write(notebook, path := tmp_path / LESSONS[lesson - 1].name)
        export([path], to, solutions, tmp_path / "out")
        return soup_of(next(tmp_path.glob("out/[0-9]*")))

    return edited


@pytest.mark.parametrize("to", ["html", "slides"])
@pytest.mark.parametrize("typed", ["def test_vote(f):\n    return 'secret'\nx = ...", "'secret' ("])
def test_a_handout_has_the_stubs_whatever_was_typed(edited, to, typed):
    def rehearse(cells):
        for cell in (cell for cell in cells if "exercise" in lessons.tags(cell)):
            cell.source = typed
            cell.outputs = [nbformat.v4.new_output("stream", name="stdout", text="secret")]

    text = edited(rehearse, 12, to).get_text()
    assert "secret" not in text and "check_answer" not in text and "Solution" not in text
    assert text.count("return ...") == 12 and text.count("def test_vote(") == 1


def own_exercise(source):
    return lambda cells: cells.append(new_code_cell(source, metadata={"tags": ["exercise"]}))


MARKED = "def f(a):\n    b = 2\n    ### BEGIN SOLUTION\n    return a\n    ### END SOLUTION\nf(1)"


@pytest.mark.parametrize(
    ("typed", "stub"),
    [
        ("points = [[0, 1]]\nnearest_point = ...\nprint(nearest_point)", None),
        ("# Ours\nshare = ...\nwinner = ...", None),
        ("%time total = 1\ndef f(a):\n    ...", None),
        (MARKED, "def f(a):\n    b = 2\n    ...\nf(1)"),
    ],
)
def test_a_teachers_own_exercise_goes_out_as_written_but_for_its_solution(edited, typed, stub):
    assert edited(own_exercise(typed)).select("pre")[-1].text.strip() == (stub or typed)


@pytest.mark.parametrize(
    "typed",
    [
        "count = 150",
        "a = X[..., 0]",
        "a = 1  # ...",
        "a = '...'",
        "a = (",
        MARKED.replace("END", ""),
    ],
)
def test_an_exercise_that_may_hold_its_answer_stops_a_handout_but_not_a_key(
    edited, tmp_path, typed
):
    with pytest.raises(
        CourseError, match=r"(?s)01_movies.ipynb, cell \d+.*BEGIN SOLUTION.*END SOL"
    ):
        edited(own_exercise(typed))
    assert not (tmp_path / "out").exists()
    assert typed in edited(own_exercise(typed), solutions=True).get_text()


def test_a_comment_on_a_course_stub_stays_and_working_under_it_does_not(edited):
    def rehearse(cells):
        place = next(i for i, cell in enumerate(cells) if "exercise" in lessons.tags(cell))
        cells[place].source = "# Use a calculator.\n" + cells[place].source
        for offset in 3, 2, 1:
            cells.insert(place + offset, new_code_cell("secret = 18.868"))

    text = edited(rehearse).get_text()
    assert "# Use a calculator." in text and "secret" not in text


@pytest.mark.parametrize("to", ["html", "slides"])
def test_formulas_and_images_need_no_network(edited, tmp_path, to):
    Image.new("RGB", (4, 4)).save(tmp_path / "my photo.png")
    text = r"$\sqrt{x^2}$ ![a](my%20photo.png) <img src='my photo.png'>" + "\n\n$$\\arg a < b$$"
    page = edited(lambda cells: cells.append(new_markdown_cell(f"## More\n\n{text}")), to=to)
    assert [each.text for each in page.select(".formula")] == [r"\sqrt{x^2}", r"\arg a < b"]
    assert all(image["src"].startswith("data:image/") for image in page.select("img"))
    with pytest.raises(CourseError, match="lost.png"):
        edited(lambda cells: cells.append(new_markdown_cell("![a](lost.png)")), to=to)


def test_cleared_outputs_are_made_again(edited, tmp_path):
    def clear(cells):
        cells.append(new_code_cell("print('<b>' * 2)"))
        for cell in (cell for cell in cells if cell.cell_type == "code"):
            cell.outputs, cell.execution_count = [], None

    page = edited(clear)
    assert len(page.select("figure img")) == 2 and "<b><b>" in page.get_text()
    assert "image/png" not in (tmp_path / LESSONS[0].name).read_text("utf-8")


def test_an_added_heading_starts_a_slide_with_all_its_prose(edited):
    prose = "Our class has seen these films. " + "This is a long remark for the speaker. " * 30
    cell = new_markdown_cell(f"Before.\n\n## Our own films\n\n{prose}Which of these would you add?")
    slides = edited(lambda cells: cells.insert(5, cell), to="slides").select(".slide")
    [slide] = [slide for slide in slides if "Our class" in slide.get_text()]
    assert slide.h2.text == "Our own films" and "Before." not in slide.get_text()
    assert slide.div.text.count("remark") == 30


def test_one_lesson_joins_those_that_are_there(tmp_path):
    export([LESSONS[0], LESSONS[4]], "html", False, tmp_path)
    index = export([LESSONS[1]], "html", False, tmp_path)
    pages = ["01_movies.html", "02_four_points.html", "05_iris.html"]
    assert links(index) == pages
    assert links(tmp_path / pages[0])[:2] == ["index.html", pages[1]]
    assert links(tmp_path / pages[1])[:3] == [pages[0], "index.html", pages[2]]
    assert {link for page in pages for link in links(tmp_path / page)} == {"index.html", *pages}


def test_a_file_that_is_not_ours_is_never_replaced(tmp_path):
    for name in "index.html", "02_four_points.html":
        (tmp_path / name).write_text("mine")
    with pytest.raises(CourseError, match="02_four_points.html is not ours"):
        export(LESSONS[:2], "html", False, tmp_path)
    assert len(list(tmp_path.iterdir())) == 2
    assert export(LESSONS[:1], "html", False, tmp_path) == tmp_path / "lessons.html"
    assert (tmp_path / "index.html").read_text() == "mine"


@pytest.mark.parametrize("to", ["html", "slides"])
def test_a_key_and_handouts_never_share_a_folder(tmp_path, to):
    export(LESSONS[:1], "html", False, tmp_path / "site")
    for place in "site", "site/key":
        with pytest.raises(CourseError, match="must not be among handouts"):
            export(LESSONS[1:2], to, True, tmp_path / place)
    export(LESSONS[:1], to, True, tmp_path / "class" / "key")
    for place in "class", "class/key":
        with pytest.raises(CourseError, match="must not be among handouts"):
            export(LESSONS[1:2], "html", False, tmp_path / place)
    key = soup_of(next(tmp_path.glob("class/key/01*")))
    assert key.title.text.startswith("Answer key") and "has a misprint" in key.get_text()


@pytest.mark.parametrize("is_key", [False, True])
def test_nor_do_they_when_both_are_being_written(tmp_path, is_key):
    with reserved(tmp_path, is_key), pytest.raises(CourseError, match="must not be among"):
        export(LESSONS[:1], "html", not is_key, tmp_path if is_key else tmp_path / "key")
    assert not list(tmp_path.iterdir())


def test_files_from_the_first_release_are_known(tmp_path):
    (tmp_path / "index.html").write_text(FIRST_RELEASE)
    (tmp_path / "01_movies.html").write_text(FIRST_RELEASE + "<summary>Solution</summary>")
    with pytest.raises(CourseError, match="01_movies.html is a key"):
        export(LESSONS[1:2], "html", False, tmp_path)
    assert export(LESSONS[:1], "html", True, tmp_path) == tmp_path / "index.html"


def test_the_command_exports_the_working_copy(tmp_path):
    lessons.copy_lessons(folder := tmp_path / "knn-lessons")
    path = folder / LESSONS[0].name
    path.write_text(path.read_text("utf-8").replace("Six films that", "Six movies that"), "utf-8")
    for options in ["--join"], ["--solutions"]:
        command = [*COMMAND, "export", "1", "2", "--to", "slides", *options]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
        assert f"your copy in {folder}" in result.stdout
    deck = (tmp_path / "site" / "lessons_01_02.slides.html").read_text("utf-8")
    assert re.search("Six movies that.*Can you write kNN yourself.*Subtract", deck, re.DOTALL)
    assert (tmp_path / "key" / "02_four_points.slides.html").exists()


def test_lectures_come_from_the_copy_and_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    lessons.copy_lessons(folder := tmp_path / "knn-lessons")
    path = lessons.lectures_in(folder)[0]
    path.write_text(path.read_text("utf-8").replace("six films", "six movies"), "utf-8")
    command = [*COMMAND, "export", "lectures", "--to", "slides", "--out=~/x"]
    subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    decks = sorted(tmp_path.glob("home/x/lecture*"))
    assert len(decks) == 4 and "six movies" in decks[0].read_text("utf-8")
