"""Take a teacher's answers out of a lesson. Exports and the web site share this rule."""

import ast
import re
from itertools import takewhile

from nbformat import NotebookNode

from .lessons import CourseError, course_stub, tags

BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"
MARKED = re.compile(rf"(?ms)^([ \t]*){BEGIN}[ \t]*$.*?^[ \t]*{END}[ \t]*$")


def is_exercise(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and "exercise" in tags(cell)


def remove_answers(notebook: NotebookNode, name: str, is_key: bool = False) -> None:
    """A key keeps the answers to the teacher's own exercises, which nothing else holds."""
    unwanted: list[NotebookNode] = []
    for place, cell in enumerate(notebook.cells):
        if not is_exercise(cell):
            continue
        after = list(takewhile(lambda each: not is_exercise(each), notebook.cells[place + 1 :]))
        where = f"{name}, cell {place + 1},"
        if stub := course_stub(cell):
            marked = MARKED.sub(r"\1...", cell.source)
            is_unanswered = marked != cell.source or code_of(marked) == code_of(stub)
            cell.source = unanswered(cell.source, where) if is_unanswered else stub
            unwanted += working_in(after)
        elif not is_key:
            cell.source = unanswered(cell.source, where)
            unwanted += [each for each in after if "solution" in tags(each)]
    for cell in notebook.cells:
        if cell.cell_type == "code" and (is_exercise(cell) or "check" in tags(cell)):
            cell.outputs, cell.execution_count = [], None
    notebook.cells = [cell for cell in notebook.cells if all(cell is not c for c in unwanted)]


def working_in(cells: list[NotebookNode]) -> list[NotebookNode]:
    """The code added before an exercise's solution or, if that is gone, before the text goes on."""
    ends = [i for i, cell in enumerate(cells) if "solution" in tags(cell)]
    ends += [i for i, cell in enumerate(cells) if cell.cell_type == "markdown" and not tags(cell)]
    before = cells[: ends[0]] if ends else cells
    return [cell for cell in before if cell.cell_type == "code" and "check" not in tags(cell)]


def unanswered(source: str, where: str) -> str:
    stub, count = MARKED.subn(r"\1...", source)
    if re.search(r"(?i)(BEGIN|END) SOLUTION", stub) or not (count or has_blank(stub)):
        raise CourseError(
            f"{where} is an exercise that may hold its answer:\n{source}\n"
            f"Put the line {BEGIN} above the answer, and the line {END} below it."
        )
    return stub


def parsed(source: str) -> ast.AST:
    """Its code without magic commands, or no code if Python cannot read it."""
    try:
        return ast.parse(re.sub(r"(?m)^[%!].*", "", source))
    except SyntaxError:
        return ast.parse("")


def code_of(source: str) -> str:
    """The same for two cells that differ only in comments and spacing."""
    return ast.dump(parsed(source))


def has_blank(source: str) -> bool:
    """Does it hold a ... that is code, and not an index as in X[..., 0]?"""
    nodes = list(ast.walk(parsed(source)))
    slices = (ast.walk(node.slice) for node in nodes if isinstance(node, ast.Subscript))
    indexes = {node for each in slices for node in each}
    return any(getattr(node, "value", None) is ... and node not in indexes for node in nodes)
