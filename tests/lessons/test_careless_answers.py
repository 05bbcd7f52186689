"""In a real kernel, no answer spoils a lesson, and a restart is met with advice."""

from symtable import symtable

import guards
import nbformat
import pytest
from nbclient import NotebookClient
from pixels import same_pictures, why_not_comparable

from knn_teach.cli import execute, lessons

# This names every variable so far, empties or zeroes each in place, and then rebinds them all.
WRECKER = """
for _value in map(globals().get, "{names}".split(", ")):
    if isinstance(_value, (list, dict, set)):
        _value.clear()
    elif type(_value).__name__ == "ndarray":
        _value[...] = 0
    elif type(_value).__name__ in ("DataFrame", "Series"):
        _value.drop(_value.index, inplace=True)
    elif type(_value).__name__ == "Generator":
        _value.random()
    elif hasattr(_value, "kneighbors"):
        _value.k = 2
{targets} = print = len = sum = max = sorted = range = list = None
"""


@pytest.mark.parametrize("path", lessons.LESSONS, ids=lambda path: path.stem)
def test_no_exercise_cell_changes_what_a_later_cell_shows(path):
    stored, wrecked = lessons.read(path), lessons.read(path)
    names = set()
    for cell in guards.code_cells(wrecked):
        if "exercise" in lessons.tags(cell):
            cell.source += WRECKER.format(names=", ".join(names), targets=" = ".join(names))
        elif "nbval-ignore-output" in lessons.tags(cell):
            cell.source = "pass"
        elif "check" not in lessons.tags(cell):
            symbols = symtable(cell.source, "cell", "exec").get_symbols()
            names |= {
                each.get_name() for each in symbols if each.is_assigned() or each.is_imported()
            }
    execute.run({path: wrecked}, lambda *_: None)
    for old, new in zip(guards.code_cells(stored), guards.code_cells(wrecked)):
        if old.source == new.source:
            assert guards.text_of(new) == guards.text_of(old), old.source
            assert why_not_comparable(stored) or same_pictures(old.outputs, new.outputs), old.source


def test_after_a_restart_an_undefined_name_gets_advice_and_a_check_still_answers():
    cells = guards.code_cells(lessons.read(lessons.LESSONS[0]))
    [predict] = [cell for cell in cells if "print(model.predict(query))" in cell.source]
    check = next(cell for cell in cells if "check" in lessons.tags(cell))
    notebook = nbformat.v4.new_notebook(cells=[predict, check])
    NotebookClient(notebook, allow_errors=True, **execute.SETTINGS).execute()
    assert "KNNClassifier is not defined. If you restarted" in guards.text_of(predict)
    assert "Run All Above Selected Cell" in guards.text_of(predict)
    assert [output.output_type for output in check.outputs] == ["stream"]
    assert "Run the exercise's cell" in guards.text_of(check)
