"""What nbval does not check. Each guard lists a notebook's faults."""

import re
from itertools import zip_longest

from knn_teach.cli.lessons import tags
from knn_teach.exercises.verdicts import NOT_TRIED
from knn_teach.translation import messages

RESULT = re.compile(r"(?<![\w.])(?:\d+\.\d+%?|\d+%)", re.ASCII)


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


def other_verdicts(notebook, verdict=NOT_TRIED, lines=None):
    """Of the lines that its checks have stored, or of these, those with another verdict."""
    verdict = messages(notebook.metadata.get("lesson_language", "en")).get((None, verdict), verdict)
    checks = [cell for cell in notebook.cells if "check" in tags(cell)]
    stored = (line for cell in checks for line in text_of(cell).splitlines() or ["no verdict"])
    return [line for line in lines or stored if verdict not in line]


def solution_code(cells):
    """The code that a learner finds on opening the first solution among these cells."""
    solution = next(cell for cell in cells if "solution" in tags(cell))
    [code] = re.findall(r"```python\n(.*?)```", solution.source, flags=re.DOTALL)
    return code


def out_of_step(fresh, notebook):
    """The cells in which a stored notebook differs from what its source builds."""

    def written(cells):
        return [(cell.source, cell.cell_type, cell.id, cell.metadata) for cell in cells]

    pairs = zip_longest(written(fresh.cells), written(notebook.cells))
    return [(built or stored)[0] for built, stored in pairs if built != stored]
