"""What a student does on the site, on a tablet."""

import io
import json
import shutil
import subprocess
from zipfile import ZipFile

import pandas as pd
import pytest
from jupyter_driver import COMMAND
from playwright.sync_api import expect
from web_driver import PATIENCE, cells, command, edit, host, open_notebook, wait_for_python

from knn_teach.cli.homework import write_course
from knn_teach.cli.lessons import copy_lessons


def printed(page):
    outputs = (output for cell in cells(page) for output in cell.get("outputs", []))
    return "".join("".join(each.get("text", each.get("evalue", ""))) for each in outputs)


def run_down_to(page, words):
    place = next(i for i, cell in enumerate(cells(page)) if words in cell["source"])
    page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {place + 1}")
    command(page, "notebook:run-all-above")


def downloaded(page, button="Download all my work"):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).tap()
    archive = ZipFile(download.value.path())
    return {name: archive.read(name) for name in archive.namelist()}


def test_from_the_front_page_to_a_verdict_and_out_of_an_endless_loop(page, server):
    page.goto(server.address)
    expect(page.locator("main img")).to_have_js_property("complete", True)
    page.get_by_role("link", name="Start the first lesson").tap()
    expect(page.get_by_role("status").filter(has_text="Python is loading")).to_be_visible()
    wait_for_python(page)
    edit(page, "my_distance = ...", "my_distance = 356 ** 0.5")
    command(page, "notebook:run-all-cells")
    assert "✓ Right" in printed(page)
    assert not [name for name, _size in server.sent if name.startswith("large/")]

    edit(page, "fewest_kisses = ...", "while True: pass")
    page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    expect(page.locator(".jp-Cell", has_text="my_distance = 356")).not_to_contain_text("[*]")
    page.locator("[data-command='notebook:interrupt-kernel']").tap()
    page.get_by_role("button", name="Restart Python").tap()
    expect(page.locator("#course-bar")).to_contain_text("Python is loading")
    wait_for_python(page)
    edit(page, "while True: pass", "fewest_kisses = my_distance")
    page.locator(".jp-Cell", has_text="fewest_kisses = my").locator(".cm-content").tap()
    command(page, "notebook:run-cell")
    assert "If you restarted the kernel" in printed(page)
    assert b"my_distance = 356 ** 0.5" in downloaded(page)["01_movies.ipynb"]


def test_work_survives_a_closed_browser_and_a_new_site(browser, site, pyodide, tmp_path):
    def visit():
        kind, program = browser.browser_type, shutil.which("chromium")
        return kind.launch_persistent_context(tmp_path / "profile", executable_path=program)

    shutil.copytree(site, out := tmp_path / "web")
    with host(out) as server:
        with visit() as context:
            open_notebook(page := context.new_page(), server, "04_decision_regions.ipynb")
            run_down_to(page, "playground(")
            expect(page.locator(".knn-playground")).to_be_attached()
            edit(page, " = ...", " = 'mine'")
            page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")  # it saves itself
        copy_lessons(tmp_path / "knn-lessons")
        for path in tmp_path.glob("knn-lessons/*.ipynb"):
            path.write_text(path.read_text("utf-8").replace('"# ', '"# New '), "utf-8")
        subprocess.run([*COMMAND, "web", "--pyodide", pyodide], cwd=tmp_path, check=True)
        server.sent.clear()
        with visit() as context:
            open_notebook(page := context.new_page(), server, "04_decision_regions.ipynb")
            kept = json.dumps(cells(page))
            assert " = 'mine'" in kept and "image/png" in kept and "widget-view" not in kept
            assert sum(size for _name, size in server.sent) < 10**6
            page.goto(server.address)
            expect(page.get_by_role("link", name="New 1.")).to_be_visible()


def test_the_playground_and_the_pad_by_touch_in_chinese(page, server):
    page.goto(server.address)
    page.get_by_role("link", name="中文").tap()
    page.locator("a[href*='zh/04']").tap()
    wait_for_python(page)
    expect(page.get_by_role("menuitem", name="运行")).to_be_visible()
    run_down_to(page, "playground(")
    tally, picture = (page.locator(f".knn-playground {part}") for part in ("[role=status]", "img"))
    for act in (
        lambda: picture.tap(position={"x": 150, "y": 120}),
        lambda: page.locator(".knn-playground input").fill("27"),
    ):
        before = tally.inner_text()
        act()
        expect(tally).not_to_have_text(before)
    assert "27" in tally.inner_text() or "票" in tally.inner_text()

    open_notebook(page, server, "zh/06_digits.ipynb")
    run_down_to(page, "digit_pad(")
    square = page.locator(".knn-pad canvas")
    square.scroll_into_view_if_needed()
    box, screen = square.bounding_box(), page.context.new_cdp_session(page)
    for kind, down in ("Start", 30), ("Move", 120), ("Move", 210), ("End", None):
        points = [{"x": box["x"] + 120, "y": box["y"] + down}] if down else []
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(page.locator(".knn-pad [role=status]")).to_contain_text("预测：1")


def test_a_table_goes_up_and_its_predictions_come_down(page, server, tmp_path):
    table = pd.DataFrame({"宽": [i % 9 + 0.5 for i in range(40)], "高": [i % 7 for i in range(40)]})
    table.assign(类=(table["宽"] > 4).map({True: "大", False: "小"})).to_excel(
        tmp_path / "t.xlsx", index=False
    )
    (tmp_path / "new.csv").write_text("宽,高\n8.5,1\n0.5,2\n", "gbk")
    open_notebook(page, server, "13_your_own_table.ipynb")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload files").tap()
    chooser.value.set_files([tmp_path / "t.xlsx", tmp_path / "new.csv"])
    expect(page.locator("#course-bar")).to_contain_text("Uploaded: t.xlsx, new.csv")
    edit(page, 'DATA / "penguin_survey.csv"', '"t.xlsx"')
    edit(page, 'label="species"', "label=-1")
    edit(page, "new_rows = None", 'new_rows = "new.csv"')
    edit(page, "new_options = dict(", 'new_options = dict(encoding="gbk",')
    for _ in range(2):
        run_down_to(page, "table.save_predictions(")
    assert "Saved new_predictions.csv" in printed(page)
    files = downloaded(page)
    assert sorted(files) == ["13_your_own_table.ipynb", "new.csv", "new_predictions.csv", "t.xlsx"]
    assert files["new_predictions.csv"].startswith("\ufeff".encode())  # which Excel needs
    assert pd.read_csv(io.BytesIO(files["new_predictions.csv"]))["prediction"].tolist() == [*"大小"]


def test_a_homework_folder_goes_up_and_its_notebook_comes_down(page, server, tmp_path):
    write_course(tmp_path / "course", seed=1)
    page.goto(f"{server.address}tree/index.html")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload a folder").tap()
    chooser.value.set_files(tmp_path / "course/source/1_from_scratch")
    with page.expect_popup() as popup:
        page.get_by_role("button", name="Open the notebook").tap()
    wait_for_python(page := popup.value)
    command(page, "notebook:run-all-cells")  # the teacher's version, with its solutions
    notebook = json.loads(downloaded(page)["1_from_scratch/1_from_scratch.ipynb"])
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    assert [o for cell in code for o in cell["outputs"] if "evalue" in o] == []
    assert all(cell["execution_count"] and "nbgrader" in cell["metadata"] for cell in code)


@pytest.mark.parametrize("lost", ["pyodide.mjs", "pandas-", "knn_teach-"])
def test_the_page_says_when_python_fails_to_load(page, server, lost):
    server.lost.append(lost)
    page.goto(f"{server.address}notebooks/index.html?path=01_movies.ipynb")
    expect(page.locator("#course-bar")).to_contain_text("could not be loaded", timeout=PATIENCE)
