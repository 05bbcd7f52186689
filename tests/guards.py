"""What nbval does not check. Each guard lists a notebook's faults."""

import re
from copy import deepcopy

from knn_teach import runner
from knn_teach.course import tags
from knn_teach.exercises import NOT_TRIED, RIGHT
from knn_teach.export import SOLUTION

RESULT = re.compile(r"(?<![\w.])(?:\d+\.\d+%?|\d+%)")


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def text_of(cell):
    return "\n".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in cell.outputs)


def cells_not_run(notebook):
    numbered = enumerate(code_cells(notebook), start=1)
    return [cell.source for count, cell in numbered if cell.execution_count != count]


def unsupported_numbers(notebook):
    steady = [cell for cell in code_cells(notebook) if "nbval-ignore-output" not in tags(cell)]
    shown = set(RESULT.findall("\n".join(map(text_of, steady))))
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", prose, flags=re.DOTALL)
    return sorted(set(RESULT.findall(prose)) - shown)


def other_verdicts(notebook, verdict=NOT_TRIED):
    checks = [cell for cell in notebook.cells if "check" in tags(cell)]
    lines = [line for cell in checks for line in text_of(cell).splitlines() or ["no verdict"]]
    return [line for line in lines if verdict not in line]


def failing_solutions(path, notebook):
    """Run the notebook with each stub replaced by the solution that the learner reads."""
    solved = deepcopy(notebook)
    for place, cell in enumerate(solved.cells):
        if "exercise" in tags(cell):
            checks, help_cell = solved.cells[place + 1 : place + 3]
            assert "check" in tags(checks) and "<summary>Hint</summary>" in help_cell.source
            solution = SOLUTION.search(help_cell.source)[1]
            [cell.source] = re.findall(r"```python\n(.*?)```", solution, flags=re.DOTALL)
    solved.cells = [cell for cell in solved.cells if "nbval-ignore-output" not in tags(cell)]
    runner.run({path: solved}, lambda *_: None)
    return other_verdicts(solved, RIGHT)
