"""After marking: tell a student what went wrong, without quoting the hidden tests."""

import re
from typing import Any

from bs4 import BeautifulSoup
from nbconvert import HTMLExporter
from nbconvert.filters import strip_ansi
from nbformat import NotebookNode
from nbformat.v4 import new_output
from nbgrader.utils import is_locked

from .checks import INPUT_MARK

HIDDEN = re.compile(r"(?s)### BEGIN HIDDEN TESTS(.*?)### END HIDDEN TESTS")
FRAME = re.compile(r"(?m)^\s*Cell In\[(\d+)\], line (\d+)")  # in IPython's tracebacks
TELLING = 20  # characters; a shorter line of a test, such as "import csv", gives nothing away
LONGEST, MOST_LINES = 200, 8  # of what is shown of an error


def hidden_lines(cells: list[NotebookNode]) -> set[str]:
    regions = [text for cell in cells if is_locked(cell) for text in HIDDEN.findall(cell.source)]
    lines = (line.strip() for text in regions for line in text.splitlines())
    return {line for line in lines if len(line) >= TELLING}


def summary(
    errors: list[NotebookNode], cells: list[NotebookNode], hidden: set[str]
) -> NotebookNode:
    """The student's own line, the error with its message, and what checks.py said of the input."""
    name, message = errors[-1].ename, errors[-1].evalue
    traceback = strip_ansi("\n".join(line for error in errors for line in error.traceback))
    inputs = dict.fromkeys(line for line in traceback.splitlines() if line.startswith(INPUT_MARK))
    said = [f"{name}: {message}" if message else name, *inputs]
    shown = [text[:LONGEST] for text in said if not any(line in text for line in hidden)]
    lines = [*own_line(traceback, cells), *(shown[:MOST_LINES] or ["Exception"])]
    return new_output("error", ename="Exception", evalue="", traceback=lines)


def own_line(traceback: str, cells: list[NotebookNode]) -> list[str]:
    """The student's last line before the error, if any. Its text comes from their own cell."""
    own = {str(cell.get("execution_count")): cell for cell in cells if not is_locked(cell)}
    for count, number in reversed(FRAME.findall(traceback)):
        if count in own:
            lines = re.sub(r"\A\s*\n", "", own[count].source).splitlines()  # as IPython counts them
            return [f"----> {line.strip()}" for line in lines[int(number) - 1 : int(number)]]
    return []


class NameTasks(HTMLExporter):
    """The summary at the top of the page calls each mark by its task, and not "Test cell"."""

    def from_notebook_node(
        self, nb: NotebookNode, resources: Any = None, **options: Any
    ) -> tuple[Any, Any]:
        html, resources = super().from_notebook_node(nb, resources, **options)
        page, task = BeautifulSoup(html, "html.parser"), ""
        links = {link["href"]: link for link in page.select("#toc a")}
        for cell in nb.cells:
            if cell.cell_type == "markdown" and is_locked(cell) and cell.source.startswith("## "):
                task = re.split(r"[(（\n]", cell.source[3:])[0].strip()  # without its marks
            name = cell.metadata.get("nbgrader", {}).get("grade_id")
            if task and f"#{name}" in links:
                links[f"#{name}"].string = f"{task} [{name}]"
        return str(page), resources
