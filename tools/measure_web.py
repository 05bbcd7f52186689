"""Measure the web site beside a bare JupyterLite, and each lesson beside its native run.

uv run --group test --extra web python tools/measure_web.py PYODIDE_FOLDER
"""

import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from jupyter_driver import COMMAND, lab, open_browser
from nbformat.v4 import new_code_cell, new_notebook
from web_driver import NOTEBOOK, command, host, open_notebook, run_lesson, without_sklearn

from knn_teach.cli import lessons
from knn_teach.cli.web import lite

IS_READY = "window.jupyterapp?.shell.currentWidget?.sessionContext?.isReady"
FIRST_CELL = "import pandas, matplotlib.pyplot"


def bare_site(folder, pyodide):
    (files := folder / "files").mkdir(parents=True)
    notebook = new_notebook(cells=[new_code_cell(FIRST_CELL)])
    notebook.metadata = lessons.read(lessons.LESSONS[0]).metadata
    nbformat.write(notebook, files / "bare.ipynb")
    # It needs comm, which the kernel would fetch from PyPI.
    [comm] = (folder.parent / "web/wheels").rglob("comm-*")
    options = {"packages": [lite.FROM_KERNEL + comm.name]}
    kernel = {"pyodideUrl": "./pyodide/pyodide.mjs", "loadPyodideOptions": options}
    lite.build(folder, files, folder / "site", kernel)
    shutil.copytree(pyodide, folder / "site/pyodide")
    shutil.copy(comm, folder / "site")
    return folder / "site"


def visit(context, server, notebook):
    """Open it and at once run all. Give the seconds until that is done, and the MB fetched."""
    server.sent.clear()
    page, start = context.new_page(), time.perf_counter()
    page.goto(f"{server.address}notebooks/index.html?path={notebook}")
    page.wait_for_function(IS_READY)
    place = 1 if notebook == "bare.ipynb" else 5  # lesson 1, down to its table of films
    page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = {place}")
    command(page, "notebook:run-all-cells" if place == 1 else "notebook:run-all-above")
    seconds = time.perf_counter() - start
    page.close()
    return seconds, sum(size for _name, size in server.sent) / 1e6


def visits(browser, site, notebook, scratch):
    results = []
    with host(site) as server:
        for attempt in range(4):  # the first one only fills the server's own cache
            with browser.browser_type.launch_persistent_context(
                scratch / f"{notebook}-{attempt}", executable_path=shutil.which("chromium")
            ) as context:
                results.append(
                    [*visit(context, server, notebook), *visit(context, server, notebook)]
                )
    seconds, first, _again, second = map(statistics.median, zip(*results[1:]))
    print(
        f"{notebook}: first result in {seconds:.1f} s, {first:.1f} MB; second visit {second:.2f} MB"
    )
    return seconds


def seconds_to_run(page, lesson):
    start = time.perf_counter()
    run_lesson(page, lesson)
    return time.perf_counter() - start


def lesson_times(browser, scratch, pyodide):
    """Run All, in a fresh kernel that has the libraries imported, on the site and under lab."""
    options = "01", "--LabApp.expose_app_in_browser=True"
    with host(scratch / "web") as server, lab(scratch, *options) as address:
        web, native = browser.new_page(), browser.new_page()
        native.goto(address)
        native.wait_for_function(IS_READY)
        for path in lessons.LESSONS:
            lesson = without_sklearn(lessons.read(path), pyodide)
            native.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
            run_lesson(native, new_notebook(cells=[new_code_cell(FIRST_CELL)]))
            theirs = seconds_to_run(native, lesson)
            open_notebook(web, server, "01_movies.ipynb")
            ours = seconds_to_run(web, lesson)
            print(f"{path.stem}: {ours:.1f} s against {theirs:.1f} s, {ours / theirs:.1f} times")
            if path.name.startswith("04"):
                print(f"The playground answers in {playground_seconds(web):.2f} s")


def playground_seconds(page):
    slider, times = page.locator(".knn-playground input").first, []
    slider.scroll_into_view_if_needed()
    for _ in range(15):
        before, start = page.locator(".knn-playground img").first.get_attribute("src"), time.time()
        slider.press("ArrowRight")
        page.wait_for_function(f"document.querySelector('.knn-playground img').src != {before!r}")
        times.append(time.time() - start)
    return statistics.median(times)


def main(pyodide):
    with TemporaryDirectory() as name, open_browser() as browser:
        scratch = Path(name)
        subprocess.run([*COMMAND, "web", "--pyodide", pyodide], cwd=scratch, check=True)
        ours = visits(browser, scratch / "web", "01_movies.ipynb", scratch)
        bare = visits(browser, bare_site(scratch / "bare", pyodide), "bare.ipynb", scratch)
        print(f"The first result takes {ours / bare:.2f} times the bare one's time.")
        lesson_times(browser, scratch, pyodide)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
