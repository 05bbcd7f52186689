"""Take out of a lesson what gives answers away, whatever was typed into it."""

import ast
import re

from nbformat import NotebookNode

from ..lessons import course_stub, tags

PLAYGROUND = re.compile(r"\bplayground\(")


def as_handout(notebook: NotebookNode, solutions: bool) -> NotebookNode:
    for cell in notebook.cells:
        if cell.cell_type == "code" and "exercise" in tags(cell):
            cell.source = course_stub(cell) or blanked(cell.source)
            cell.outputs = []
            cell.metadata.tags = [*tags(cell), "raises-exception"]
    left_out = {"check", "notebook-only"} | (set() if solutions else {"solution"})
    notebook.cells = [
        c for c in notebook.cells if c.source.strip() and left_out.isdisjoint(tags(c))
    ]
    return notebook


def blanked(source: str) -> str:
    """A teacher's own exercise, with ... for each value and body if it has been answered."""
    try:
        statements = ast.parse(source).body
    except SyntaxError:
        return "..."
    functions = [each for each in statements if isinstance(each, ast.FunctionDef)]
    if all(ast.unparse(each).endswith("...") for each in functions + statements[-1:]):
        return source
    for statement in statements:
        if isinstance(statement, ast.FunctionDef):
            statement.body = ast.parse("return ...").body
        elif isinstance(statement, ast.Assign):
            statement.value = ast.Constant(...)
    kept = ast.FunctionDef | ast.Assign | ast.Import | ast.ImportFrom
    return "\n".join(ast.unparse(each) for each in statements if isinstance(each, kept)) or "..."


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
