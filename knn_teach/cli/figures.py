"""Save the figure of each cell tagged fig-<name>, under that name."""

import re
import sys
from argparse import Namespace
from base64 import b64decode
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from tqdm import tqdm

from ..translation import _
from .execute import run
from .lessons import CourseError, course_stub, read, tags, write
from .selection import folder_for, select

FORMATS = {"png": "image/png", "svg": "image/svg+xml", "pdf": "application/pdf"}
LEAST_DPI, MOST_DPI = 20, 1200  # below, text cannot be drawn; above, a figure takes a gigabyte


def main(arguments: Namespace) -> None:
    selection = select(arguments.words, language=arguments.lang)
    paths = selection.lessons()
    print(selection.describe(), file=sys.stderr if arguments.list else sys.stdout, flush=True)
    if not LEAST_DPI <= arguments.dpi <= MOST_DPI:
        problem = _("--dpi must be from {least} to {most}. It is {dpi}.")
        raise CourseError(problem.format(least=LEAST_DPI, most=MOST_DPI, dpi=arguments.dpi))
    if arguments.list:
        for path in paths:
            for name in figure_cells(read(path)):
                print(f"{path.stem:22} {name}")
    else:
        out = arguments.out or folder_for("figures", selection.language)
        save_figures(paths, out, arguments.format, arguments.dpi)


def figure_cells(notebook: NotebookNode) -> dict[str, NotebookNode]:
    cells = {}
    for cell in notebook.cells:
        for name in (tag.removeprefix("fig-") for tag in tags(cell) if tag.startswith("fig-")):
            if name in cells or not re.fullmatch(r"[\w-]+", name):
                problem = _('Give "fig-{name}" a name of its own, of letters, digits and -.')
                raise CourseError(problem.format(name=name))
            cells[name] = cell
    return cells


def save_figures(paths: list[Path], out: Path, format: str, dpi: int) -> None:
    notebooks = {path: read(path) for path in paths}
    taken: set[str] = set()
    for notebook in notebooks.values():
        names = set(figure_cells(notebook))
        if twice := names & taken:
            problem = _("Two lessons have a fig-{name}. Take them one at a time.")
            raise CourseError(problem.format(name=min(twice)))
        taken |= names
        disarm_exercises(notebook)
        set_up = (
            "from matplotlib_inline.backend_inline import set_matplotlib_formats as _formats\n"
            f"_formats({format!r}, dpi={dpi}, bbox_inches='tight')"
        )
        notebook.cells.insert(0, new_code_cell(set_up, id="set-up"))

    def save(path: Path, notebook: NotebookNode) -> None:
        for name, cell in figure_cells(notebook).items():
            shown = [output.get("data", {}) for output in cell.get("outputs", [])]
            pictures = [data[FORMATS[format]] for data in shown if FORMATS[format] in data]
            if len(pictures) != 1:
                problem = _("{lesson}: fig-{name} drew {count} figures, not one.")
                raise CourseError(problem.format(lesson=path.name, name=name, count=len(pictures)))
            target = out / f"{name}.{format}"
            write(target, pictures[0].encode() if format == "svg" else b64decode(pictures[0]))
            tqdm.write(str(target))
        for number in untagged_figures(notebook, FORMATS[format]):
            note = _(
                "{lesson}: code cell {number} draws a figure that was not saved. To save it, give "
                "the cell a tag such as fig-mine."
            )
            tqdm.write(note.format(lesson=path.name, number=number))

    run(notebooks, save)


def disarm_exercises(notebook: NotebookNode) -> None:
    """No figure needs the course's exercises. A teacher's own may, so those run, and may fail."""
    for cell in notebook.cells:
        if cell.cell_type != "code" or {"exercise", "check"}.isdisjoint(tags(cell)):
            continue
        if "check" in tags(cell) or course_stub(cell):
            cell.source = "pass"  # and not nothing, so that the other cells keep their numbers
        cell.metadata.tags = [*tags(cell), "raises-exception"]


def untagged_figures(notebook: NotebookNode, mime: str) -> list[int]:
    """The numbers of the code cells that draw a figure, other than a live one, with no name."""
    tagged = list(figure_cells(notebook).values())
    cells = [
        cell for cell in notebook.cells[1:] if cell.cell_type == "code" and cell.source.strip()
    ]
    return [
        number
        for number, cell in enumerate(cells, start=1)
        if cell not in tagged
        and any(mime in o.get("data", {}) and "knn_teach" not in o.metadata for o in cell.outputs)
    ]
