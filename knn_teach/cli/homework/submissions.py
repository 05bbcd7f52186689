"""Before marking: find the student's work, and keep nothing else of their notebook."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell
from nbgrader.utils import is_locked
from traitlets.log import get_logger

MAY_OPEN_A_TAG = re.compile(r"<(?=[A-Za-z/!?])")
MOST_TRIALS = 100  # each parses the whole cell
PASTED = re.compile(r"(?<=\]\()attachment:([^)\"]*?)(?=\)| \")")
PICTURES = ["image/png", "image/jpeg", "image/gif", "image/webp"]


def explain_a_wrong_name(notebooks: list[str], **_names: str) -> None:
    """Left alone, nbgrader blames the teacher for a notebook that a student has renamed."""
    folder = Path(notebooks[0]).parent
    expected = [path.name for path in folder.parents[2].glob(f"release/{folder.name}/*.ipynb")]
    found = [Path(path).name for path in notebooks]
    if expected and set(expected).isdisjoint(found):
        get_logger().error(wrong_name(folder, found, expected[0]))
        notebooks[:] = [str(folder / expected[0])]  # so that nbgrader reports this one as missing


def wrong_name(folder: Path, found: list[str], expected: str) -> str:
    return (
        f"{folder} has {', '.join(found)}, but the answers must be in {expected}. "
        "Rename the student's notebook, and run autograde again."
    )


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
                original.source = plain_cell(original.cell_type, cell).source
                continue
        added.setdefault(previous, []).append(plain_cell(cell.cell_type, cell))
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


def plain_cell(cell_type: str, cell: NotebookNode) -> NotebookNode:
    """A cell with no metadata, in which a student's HTML tags are only text."""
    if cell_type == "code":
        return new_code_cell(cell.source)
    return new_markdown_cell(with_pictures(as_text(cell.source), cell.get("attachments", {})))


def as_text(markdown: str) -> str:
    """Write < as &lt; where it would open a tag. In code or a formula, it would not."""
    pieces = MAY_OPEN_A_TAG.split(markdown)
    signs = ["&lt;"] * (len(pieces) - 1)

    def joined() -> str:
        return "".join(piece + sign for piece, sign in zip(pieces, [*signs, ""]))

    for place in range(min(len(signs), MOST_TRIALS)):
        signs[place] = "<"
        MarkdownWithMath(renderer=(finder := TagFinder())).render(joined())
        if finder.has_found:
            signs[place] = "&lt;"
    return joined()


class TagFinder(IPythonRenderer):
    """nbgrader's pages are drawn by the same parser, so they find the same tags."""

    has_found = False

    def inline_html(self, html: str) -> str:
        self.has_found = True
        return ""

    block_html = inline_html

    def image(self, *_parts: Any, **_named: Any) -> str:
        return ""


def with_pictures(markdown: str, attachments: dict[str, dict[str, str]]) -> str:
    """Put each pasted picture into the text itself. One that is missing gets an empty address."""

    def address(match: re.Match[str]) -> str:
        forms = attachments.get(match[1]) or attachments.get(unquote(match[1]), {})
        for kind in filter(forms.__contains__, PICTURES):
            return f"data:{kind};base64," + re.sub(r"[^A-Za-z0-9+/=]", "", forms[kind])
        return ""

    return PASTED.sub(address, markdown)
