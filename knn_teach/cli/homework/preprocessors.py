"""Two steps that nbgrader_config.py adds to nbgrader's own. Neither gives or takes a mark."""

import ast
import builtins
import re
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import ClearHiddenTests, NbGraderPreprocessor
from nbgrader.utils import is_grade, is_locked


class RestoreCells(NbGraderPreprocessor):
    """Before marking, put the student's work into a fresh copy of the released notebook.

    nbgrader restores the text of a test, but it trusts the rest. A test tagged `skip-execution`
    would get full marks, a deleted one none, and damaged metadata can stop the whole batch.
    """

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        course, names = CourseDirectory(parent=self), resources["nbgrader"]
        folder = course.format_path(course.release_directory, ".", names["assignment"])
        released = nbformat.read(Path(folder, names["notebook"] + ".ipynb"), as_version=4)
        released.cells = merge(released.cells, nb.cells)
        return released, resources


def merge(released: list[NotebookNode], submitted: list[NotebookNode]) -> list[NotebookNode]:
    """The released cells in their order, with the student's answers and added cells."""
    by_name = {name: cell for cell in released for name in names_of(cell)}
    added: dict[str | None, list[NotebookNode]] = {}  # by the id of the released cell before them
    previous, seen, answered = None, set(), set()
    for cell in submitted:
        original = next((by_name[name] for name in names_of(cell) if name in by_name), None)
        if original is not None:
            previous = original.id
            seen.add(original.id)
            if is_locked(original) or cell.source == original.source:
                continue
            if original.id not in answered:
                answered.add(original.id)
                original.source = plain_cell(original.cell_type, cell.source).source
                continue
        added.setdefault(previous, []).append(plain_cell(cell.cell_type, cell.source))
    cells = added.get(None, [])
    for cell in released:
        if cell.id not in seen and cell.cell_type == "code" and not is_locked(cell):
            cell.source = ""  # its stub would replace an answer that is in an added cell
        cells += [cell, *added.get(cell.id, [])]
    return cells


def names_of(cell: NotebookNode) -> list[str]:
    """Some editors drop a cell's metadata and others change its id, so either will do."""
    metadata = cell.get("metadata", {}).get("nbgrader")
    names = [metadata.get("grade_id") if isinstance(metadata, dict) else None, cell.get("id")]
    return [name for name in names if isinstance(name, str)]


def plain_cell(cell_type: str, source: str) -> NotebookNode:
    """A cell with no metadata, in which a student's HTML tags are only text."""
    if cell_type == "code":
        return new_code_cell(source)
    return new_markdown_cell(re.sub(r"<(?=[A-Za-z/!?])", "&lt;", source))


class HideTests(ClearHiddenTests):
    """In feedback, show why a test failed, but not the test.

    A traceback quotes the hidden tests and any output might, so only this summary is left.
    """

    def preprocess_cell(
        self, cell: NotebookNode, resources: Any, cell_index: int
    ) -> tuple[NotebookNode, Any]:
        if cell.cell_type == "code":
            errors = [output for output in cell.outputs if output.output_type == "error"]
            cell.outputs = []
            if errors:
                shared = Path(resources["metadata"]["path"]).glob("checks.py")
                tests = [cell.source] if is_grade(cell) and is_locked(cell) else []
                sources = [*tests, *(path.read_text("utf-8") for path in shared)]
                cell.outputs = [summary(errors[-1], sources)]
        if is_grade(cell) and is_locked(cell):
            return super().preprocess_cell(cell, resources, cell_index)
        return cell, resources


def summary(error: NotebookNode, sources: list[str]) -> NotebookNode:
    """The kind of error, with its message if that is the message of one of these asserts."""
    messages = [
        node.msg.value
        for source in sources
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Assert) and isinstance(node.msg, ast.Constant)
    ]
    is_known = hasattr(builtins, error.ename) or error.ename == "CellTimeoutError"
    name = error.ename if is_known else "Exception"
    message = error.evalue if error.evalue in messages else ""
    line = f"{name}: {message}" if message else name
    return new_output("error", ename=name, evalue=message, traceback=[line])
