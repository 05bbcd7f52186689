"""The knn-teach command, run as a user runs it."""

import re
import signal
import subprocess
import sys
import time

import nbformat
import psutil
import pytest
from jupyter_driver import COMMAND
from nbformat.v4 import new_code_cell, new_notebook
from PIL import Image

from knn_teach.cli import execute, lessons

PLOT = "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()"


@pytest.fixture
def run(tmp_path):
    return lambda *words: subprocess.run(
        [*COMMAND, *words], cwd=tmp_path, capture_output=True, text=True
    )


def save(path, *sources, tag="fig-line"):
    cells = [*map(new_code_cell, sources), new_code_cell(PLOT, metadata={"tags": [tag]})]
    nbformat.write(new_notebook(cells=cells), path)


def test_copying_never_replaces_a_file(tmp_path):
    mine = tmp_path / lessons.LESSONS[0].name
    mine.write_text("my work")
    assert lessons.copy_lessons(tmp_path) == lessons.LESSONS[1:]
    assert lessons.copy_lessons(tmp_path) == []
    assert mine.read_text() == "my work"
    assert len(list(tmp_path.iterdir())) == 13


def test_lessons_are_found_by_number_or_name():
    assert lessons.find(["5", "05", "iris", "05_iris"]) == [lessons.LESSONS[4]]


def test_figures_are_the_same_bytes_twice_and_follow_dpi(run, tmp_path):
    for out, dpi in ("a", "50"), ("b", "50"), ("c", "100"):
        assert run("figures", "01", "--out", out, "--dpi", dpi).returncode == 0
    names = [
        line.split()[1] + ".png" for line in run("figures", "01", "--list").stdout.splitlines()
    ]
    assert names and sorted(path.name for path in (tmp_path / "a").iterdir()) == sorted(names)
    for name in names:
        a, b, c = (tmp_path / out / name for out in "abc")
        assert a.read_bytes() == b.read_bytes()
        with Image.open(a) as small, Image.open(c) as large:
            assert large.width == pytest.approx(2 * small.width, rel=0.05)


def test_figure_names_are_unique_across_the_course(run):
    names = [line.split()[1] for line in run("figures", "--list").stdout.splitlines()]
    assert len(set(names)) == len(names) >= 13


@pytest.mark.parametrize(("format", "start"), [("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_an_edited_copy_in_other_formats(run, tmp_path, format, start):
    save(tmp_path / "mine.ipynb", "open('mine.ipynb').close()  # it runs beside its files")
    before = (tmp_path / "mine.ipynb").read_bytes()
    assert run("figures", "mine.ipynb", "--format", format).returncode == 0
    assert (tmp_path / "figures" / f"line.{format}").read_bytes().startswith(start)
    assert (tmp_path / "mine.ipynb").read_bytes() == before


def test_a_failing_cell_is_named_and_the_other_lessons_finish(run, tmp_path):
    save(tmp_path / "bad.ipynb", "x = 1", "x / 0", tag="fig-never")
    save(tmp_path / "good.ipynb")
    result = run("figures", "bad.ipynb", "good.ipynb")
    assert result.returncode == 1
    assert "bad.ipynb, code cell 2, failed:\nx / 0\nZeroDivisionError" in result.stderr
    assert [path.name for path in (tmp_path / "figures").iterdir()] == ["line.png"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["figures", "99"], "01_movies, 02_four_points"),
        (["figures", "lost.ipynb"], "no file lost.ipynb"),
        (["figures", "--dpi", "0"], "from 20 to 1200"),
        (["figures", "escape.ipynb"], "letters, digits"),
        (["export", "text.ipynb", "--to", "html"], "not a notebook"),
        (["lab", "text.ipynb"], "text.ipynb"),
    ],
)
def test_mistakes_get_plain_errors(run, tmp_path, words, message):
    (tmp_path / "text.ipynb").write_text("hello")
    save(tmp_path / "escape.ipynb", tag="fig-../up")
    result = run(*words)
    assert result.returncode == 1 and message in result.stderr and "Traceback" not in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send one process a Ctrl-C.")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_no_file_and_no_kernel(tmp_path, stop):
    for name in "abc":
        save(
            tmp_path / f"{name}.ipynb", "open('started', 'w')\nwhile True: pass", tag=f"fig-{name}"
        )
    words = ["figures", "a.ipynb", "b.ipynb", "c.ipynb"]
    process = subprocess.Popen([*COMMAND, *words], cwd=tmp_path, stderr=subprocess.PIPE, text=True)
    while not (tmp_path / "started").exists():
        assert process.poll() is None
        time.sleep(0.1)
    children = psutil.Process(process.pid).children(recursive=True)
    kernels = [child for child in children if "ipykernel_launcher" in child.cmdline()]
    process.send_signal(stop)
    assert "Traceback" not in process.communicate(timeout=90)[1]
    assert process.returncode == 130
    assert kernels and not any(kernel.is_running() for kernel in kernels)
    assert not (tmp_path / "figures").exists()


def test_printed_text_is_stored_whole_however_it_was_flushed(tmp_path):
    notebook = new_notebook(cells=[new_code_cell("print('a', flush=True)\nprint('b')")])
    execute.run({tmp_path / "a.ipynb": notebook}, lambda *_: None)
    assert [output.text for output in notebook.cells[0].outputs] == ["a\nb\n"]


def test_a_write_that_stops_half_way_keeps_the_old_file(tmp_path):
    resource = pytest.importorskip("resource")
    lessons.write(tmp_path / "a.png", b"old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10**7, limits[1]))  # as when the disk fills up
    try:
        with pytest.raises(OSError):
            lessons.write(tmp_path / "a.png", bytes(10**7 + 1))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [path.read_bytes()[:9] for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize("to", ["html", "slides"])
def test_an_export_links_up_and_gives_no_answers_away(run, tmp_path, to):
    assert run("export", "--to", to).returncode == 0
    pages = {path.name: path.read_text("utf-8") for path in (tmp_path / "site").iterdir()}
    assert len(pages) == 14
    linked = {link for page in pages.values() for link in re.findall(r'<a href="(.*?)"', page)}
    assert linked <= set(pages) and len(linked) >= 13
    for name, page in pages.items():
        assert "<summary>Solution" not in page and "check your answer" not in page
        assert "widget-view" not in page and "No description" not in page
        assert name.startswith("index") or ("<summary>Hint" in page and "image/png" in page)
        assert to == "slides" or not re.search('(src|href)="http', page)


def test_one_lesson_with_solutions_has_no_dead_links(run, tmp_path):
    assert run("export", "03", "--to", "html", "--solutions").returncode == 0
    page = (tmp_path / "site" / "03_the_vote.html").read_text("utf-8")
    assert "<summary>Solution" in page and "```" not in page
    assert re.findall(r'<a href="(.*?)"', page) == ["index.html"]
    assert page.count("<img") == 2  # the figure, and the playground's still picture
