"""Two steps that every course's nbgrader_config.py imports from here, and adds to nbgrader's own.

Neither gives or takes a mark.
"""

from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import ClearHiddenTests, NbGraderPreprocessor
from nbgrader.utils import is_grade, is_locked

from .feedback import hidden_lines, summary
from .submissions import merge, wrong_name


class RestoreCells(NbGraderPreprocessor):
    """Before marking, put the student's work into a fresh copy of the released notebook.

    nbgrader restores the text of a test, but it trusts the rest. A test tagged `skip-execution`
    would get full marks, a deleted one none, and damaged metadata can stop the whole batch.
    """

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        course, names = CourseDirectory(parent=self), resources["nbgrader"]
        folder = course.format_path(course.release_directory, ".", names["assignment"])
        name, handed_in = names["notebook"] + ".ipynb", Path(resources["metadata"]["path"])
        released = nbformat.read(Path(folder, name), as_version=4)
        others = [
            each.name for each in handed_in.glob("*.ipynb") if not Path(folder, each.name).exists()
        ]
        if others and [c.source for c in nb.cells] == [c.source for c in released.cells]:
            raise ValueError(wrong_name(handed_in, others, name))  # it was saved under a new name
        released.cells = merge(released.cells, nb.cells)
        return released, resources


class HideTests(ClearHiddenTests):
    """In feedback, show why a test failed, but not the test.

    A traceback quotes the hidden tests and any output might, so only a summary is left.
    """

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        hidden = hidden_lines(nb.cells)
        for cell in (cell for cell in nb.cells if cell.cell_type == "code"):
            errors = [output for output in cell.outputs if output.output_type == "error"]
            cell.outputs = [summary(errors, nb.cells, hidden)] if errors else []
        return super().preprocess(nb, resources)

    def preprocess_cell(
        self, cell: NotebookNode, resources: Any, cell_index: int
    ) -> tuple[NotebookNode, Any]:
        if is_grade(cell) and is_locked(cell):
            return super().preprocess_cell(cell, resources, cell_index)
        return cell, resources
