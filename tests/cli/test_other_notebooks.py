"""Only the server and the kernels that lab starts act for the course."""

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook, new_output

from knn_teach.cli import execute, lessons
from knn_teach.cli.lab import prepare
from knn_teach.cli.selection import select


@pytest.mark.parametrize("in_lab", [False, True])
def test_advice_on_an_undefined_name(tmp_path, in_lab):
    if in_lab:
        prepare(select([str(tmp_path / "lessons")], may_create=True))
    notebook = new_notebook(cells=[new_code_cell("model")])
    NotebookClient(notebook, allow_errors=True, **execute.SETTINGS).execute()
    assert ("Run All Above Selected Cell" in nbformat.writes(notebook)) == in_lab


def test_another_widget_is_left_alone():
    output = new_output("display_data", {"image/png": "", lessons.WIDGET: {}})
    notebook = new_notebook(cells=[new_code_cell("my_playground(env)", outputs=[output])])
    lessons.keep_stills(notebook)
    assert lessons.WIDGET in notebook.cells[0].outputs[0].data
