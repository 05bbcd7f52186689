"""The knn-teach command, run as a user runs it."""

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
        [*COMMAND, *words], cwd=tmp_path, capture_output=True, text=True, timeout=200
    )


def save(path, *sources, tag="fig-line"):
    cells = [*map(new_code_cell, sources), new_code_cell(PLOT, metadata={"tags": [tag]})]
    nbformat.write(new_notebook(cells=cells), path)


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


def test_figures_writes_nothing_into_a_learners_folder(run, tmp_path):
    lessons.copy_lessons(copy := tmp_path / "knn-lessons")
    before = sorted(copy.iterdir())
    assert run("figures", "13").returncode == 0
    assert sorted(copy.iterdir()) == before and len(list(tmp_path.glob("figures/*"))) == 3


def test_a_learners_commands_speak_the_language_of_the_copy(run, tmp_path):
    lessons.copy_lessons(tmp_path / "mine", "zh")
    assert "没有" in run("figures", "mine", "99").stderr
    assert "没有" in run("lab", "--lang", "zh", "99").stderr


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


def test_a_dead_kernel_gets_one_plain_line(run, tmp_path):
    save(tmp_path / "bad.ipynb", "import os\nos._exit(1)")
    *_, last = lines = run("figures", "bad.ipynb").stderr.strip().splitlines()
    assert "bad.ipynb, code cell 1: the kernel died." in last and "Traceback" not in str(lines)


def test_another_python3_kernel_and_an_ascii_console(run, tmp_path, monkeypatch):
    (kernel := tmp_path / "jupyter" / "kernels" / "python3").mkdir(parents=True)
    (kernel / "kernel.json").write_text('{"argv": ["no-such-python"], "display_name": "Old"}')
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    save(tmp_path / "课.ipynb")
    assert run("figures", "课.ipynb").returncode == 0 and (tmp_path / "figures/line.png").exists()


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
        with pytest.raises(OSError, match="too large"):
            lessons.write(tmp_path / "a.png", bytes(10**7 + 1))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [path.read_bytes()[:9] for path in tmp_path.iterdir()] == [b"old"]


def test_figures_come_from_the_working_copy_whatever_its_exercises_hold(run, tmp_path):
    lessons.copy_lessons(folder := tmp_path / "knn-lessons")
    notebook = lessons.read(path := folder / "01_movies.ipynb")
    first, second = (cell for cell in notebook.cells if "exercise" in lessons.tags(cell))
    first.source, second.source = "while True: pass", "prediction = ("
    own = new_code_cell("mine = 1 / 0", metadata={"tags": ["exercise"]})
    notebook.cells += [
        own,
        new_code_cell(PLOT),
        new_code_cell(PLOT, metadata={"tags": ["fig-new"]}),
    ]
    nbformat.write(notebook, path)
    result = run("figures", "01")
    assert result.returncode == 0 and f"your copy in {folder}" in result.stdout
    assert "code cell 13 draws a figure that was not saved" in result.stdout
    assert {"new.png", "movies-map.png"} < {path.name for path in tmp_path.glob("figures/*")}
