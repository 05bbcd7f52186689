"""What knn-teach web publishes, and what it leaves alone."""

import subprocess

import nbformat
import pytest
from bs4 import BeautifulSoup
from jupyter_driver import COMMAND
from nbformat.v4 import new_code_cell, new_markdown_cell

from knn_teach.cli import lessons


@pytest.fixture
def run(tmp_path):
    return lambda *words: subprocess.run(
        [*COMMAND, *words], cwd=tmp_path, capture_output=True, text=True
    )


def test_the_courses_own_files_and_by_default_pyodides_cdn(run, tmp_path):
    assert run("web").returncode == 0
    site = tmp_path / "web"
    for language, front in ("en", "index.html"), ("zh", "zh.html"):
        links = BeautifulSoup((site / front).read_bytes(), "html.parser").select("li a")
        files = sorted(site / "files" / link["href"].partition("path=")[2] for link in links)
        assert [f.read_bytes() for f in files] == [
            p.read_bytes() for p in lessons.edition(language)
        ]
    assert "pyodideUrl" not in (site / "jupyter-lite.json").read_text()
    assert not [
        path for path in site.rglob("*.json") if str(tmp_path.parent) in path.read_text("utf-8")
    ]

    (site / "CNAME").write_text("mine")
    assert run("web").returncode == 0 and (site / "CNAME").read_text() == "mine"
    assert (
        "must not be among" in run("export", "01", "--to=html", "--solutions", "--out=web/k").stderr
    )


def test_a_copy_has_its_edits_and_its_named_files_but_no_answers(run, tmp_path):
    lessons.copy_lessons(copy := tmp_path / "knn-lessons")
    notebook = lessons.read(path := copy / "01_movies.ipynb")
    place = next(i for i, cell in enumerate(notebook.cells) if "exercise" in lessons.tags(cell))
    notebook.cells[place].source = "my_distance = SECRET"
    notebook.cells.insert(place + 1, new_code_cell("working = SECRET"))
    notebook.cells[0].source = notebook.cells[0].source.replace("# 1.", "# <b>1.</b>")
    own = "n = 2\n### BEGIN SOLUTION\nSECRET\n### END SOLUTION"
    notebook.cells += [
        new_code_cell('pd.read_csv("ours.csv")  # and not "grades.csv"'),
        new_code_cell(own, metadata={"tags": ["exercise"]}),
        new_markdown_cell("SECRET", metadata={"tags": ["solution"]}),
    ]
    nbformat.write(notebook, path)
    for name in "ours.csv", "grades.csv":
        (copy / name).write_text("a\n1\n")
    assert "Publishing ours.csv" in run("web").stdout
    published = (tmp_path / "web/files/01_movies.ipynb").read_text("utf-8")
    assert "SECRET" not in published and "n = 2" in published and "my_distance = ..." in published
    assert [each.name for each in tmp_path.glob("web/files/*.csv")] == ["ours.csv"]
    assert "&lt;b&gt;1." in (tmp_path / "web/index.html").read_text("utf-8")


def test_mistakes_get_plain_errors_and_change_nothing(run, tmp_path):
    (tmp_path / "web").mkdir()
    (tmp_path / "web/index.html").write_text("mine")
    assert "index.html is not ours to replace" in run("web").stderr
    assert [path.read_text() for path in (tmp_path / "web").iterdir()] == ["mine"]
    assert "not an unpacked release of Pyodide" in run("web", "--pyodide", ".").stderr
