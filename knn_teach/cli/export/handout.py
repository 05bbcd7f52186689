"""The cells of a lesson that go into an export."""

import re
from pathlib import Path

from nbformat import NotebookNode

from ..answers import is_exercise, remove_answers
from ..lessons import read, tags

PLAYGROUND = re.compile(r"\bplayground\(")


def as_handout(path: Path, solutions: bool) -> NotebookNode:
    remove_answers(notebook := read(path), path.name, is_key=solutions)
    for cell in filter(is_exercise, notebook.cells):
        cell.metadata.tags = [*tags(cell), "raises-exception"]
    left_out = {"check", "notebook-only"} | (set() if solutions else {"solution"})
    notebook.cells = [
        c for c in notebook.cells if c.source.strip() and left_out.isdisjoint(tags(c))
    ]
    return notebook


def needs_running(notebook: NotebookNode) -> bool:
    """Were outputs cleared, or is a playground stored without what a page needs to replay it?"""
    cells = [c for c in notebook.cells if c.cell_type == "code" and "exercise" not in tags(c)]
    stills = [o for c in cells if PLAYGROUND.search(c.source) for o in c.outputs if "data" in o]
    return (
        any(cell.execution_count is None for cell in cells)
        or bool(cells)
        and not any(cell.outputs for cell in cells)
        or any("knn_teach" not in output.metadata for output in stills)
    )
