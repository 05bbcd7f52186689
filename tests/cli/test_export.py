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
from knn_teach.cli.export.handout import blanked
from knn_teach.cli.export.site import FIRST_RELEASE
from knn_teach.cli.lessons import LESSONS, CourseError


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


@pytest.mark.parametrize(
    ("typed", "stub"),
    [
        ("# Count them\nrows = load('iris')\ncount = ...", None),
        ("def f(a):\n    return ...", None),
        ("count = len(X)\nprint(150)", "count = ..."),
        ("def f(a):\n    return a + 1\n\ng = ...", "def f(a):\n    return ...\ng = ..."),
        ("count = (150", "..."),
    ],
)
def test_a_teachers_own_exercise_is_blanked(typed, stub):
    assert blanked(typed) == (stub or typed)


@pytest.mark.parametrize("to", ["html", "slides"])
def test_formulas_and_images_need_no_network(edited, tmp_path, to):
    Image.new("RGB", (4, 4)).save(tmp_path / "my photo.png")
    text = r"$\sqrt{x^2}$ ![a](my%20photo.png) <img src='my photo.png'>" + "\n\n$$\\arg a < b$$"
    page = edited(lambda cells: cells.append(new_markdown_cell(f"## More\n\n{text}")), to=to)
    assert (
        page.select("math msqrt")
        and page.select("math[display=block]")
        and not set("$\\") & set(page.get_text())
    )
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


def test_an_added_heading_starts_a_slide_and_its_prose_is_in_the_notes(edited):
    prose = "Our class has seen these films. " + "This is a long remark for the speaker. " * 30
    cell = new_markdown_cell(f"Before.\n\n## Our own films\n\n{prose}Which of these would you add?")
    slides = edited(lambda cells: cells.insert(5, cell), to="slides").select(".slide")
    [slide] = [slide for slide in slides if "Our class" in slide.get_text()]
    assert slide.h2.text == "Our own films" and "Before." not in slide.get_text()
    assert slide.div.text.count("remark") == slide.aside.text.count("remark") == 30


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


@pytest.mark.parametrize("language", ["en", "zh"])
def test_no_sentence_of_a_short_cell_is_left_off_its_slides(tmp_path, language):
    path = lessons.edition(language)[9]
    export([path], "slides", False, tmp_path)
    for slide in soup_of(tmp_path / f"{path.stem}.slides.html").select(".slide"):
        shown = "".join(slide.div.get_text().split())
        for paragraph in slide.aside.select("p"):
            assert "".join(paragraph.get_text().split()) in shown
