"""Every lesson gives its stored results in a browser."""

import pytest
from web_driver import cells, open_notebook, run_lesson, without_sklearn

from knn_teach.cli.lessons import edition, read, tags


def texts(cell):
    """What a cell printed and showed. A picture counts, but its pixels depend on Matplotlib."""
    printed = "".join("".join(output.get("text", "")) for output in cell["outputs"])
    shown = [output.get("data", {}) for output in cell["outputs"] if "text" not in output]
    return printed, [
        "picture" if "image/png" in d else "".join(d.get("text/plain", "")) for d in shown
    ]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_stored_results_and_no_warning(page, server, pyodide, language):
    open_notebook(page, server, "01_movies.ipynb")
    faults = []
    for path in edition(language):
        lesson = without_sklearn(read(path), pyodide)
        run_lesson(page, lesson)
        for stored, fresh in zip(lesson.cells, cells(page)[1:], strict=True):
            if stored.cell_type != "code":
                continue
            bad = [o for o in fresh["outputs"] if o.get("name") == "stderr" or "evalue" in o]
            is_same = "nbval-ignore-output" in tags(stored) or texts(fresh) == texts(stored)
            if bad or not is_same:
                faults.append(
                    f"{path.name}: {stored.source}\n{bad or texts(fresh)}\n{texts(stored)}"
                )
    assert not faults, "\n\n".join(faults)
    fetched = {name for name, _size in server.sent}
    assert ("large/cjk_font.otf" in fetched) == (language == "zh")
