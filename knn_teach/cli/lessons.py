"""Lessons as files: find them, copy them, read them, and write what is made from them."""

import os
from collections.abc import Sequence
from pathlib import Path

import knn_teach_lessons
import nbformat
from nbformat import NotebookNode

from .upgrade import upgraded

LESSONS = sorted(Path(knn_teach_lessons.__file__).parent.glob("[0-9][0-9]_*.ipynb"))
WIDGET = "application/vnd.jupyter.widget-view+json"


class CourseError(Exception):
    """A problem that the command reports in plain words, with no traceback."""


def find(names: Sequence[str]) -> list[Path]:
    """Lessons by number, name or path. With no names, all of them."""
    paths = list(dict.fromkeys(map(find_one, names))) or LESSONS
    if len({path.stem for path in paths}) < len(paths):
        raise CourseError("Two of these lessons have the same name. Take them one at a time.")
    return paths


def find_one(name: str) -> Path:
    if name.endswith(".ipynb"):
        if not Path(name).is_file():
            raise CourseError(f"There is no file {name}.")
        return Path(name).resolve()
    for path in LESSONS:
        if name.lower().zfill(2) in (path.stem, *path.stem.split("_", 1)):
            return path
    known = ", ".join(path.stem for path in LESSONS)
    raise CourseError(f'There is no lesson "{name}". Give a number, name or path. We have: {known}')


def read(path: Path) -> NotebookNode:
    """A lesson in the current format, whichever it is stored in."""
    try:
        return upgraded(nbformat.read(path, as_version=4))
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise CourseError(f"{path} is not a notebook that Jupyter can open.") from error


def copy_lessons(folder: Path) -> list[Path]:
    """Copy the lessons that the folder lacks, and return those. No file is ever replaced."""
    missing = [path for path in LESSONS if not os.path.lexists(folder / path.name)]
    for path in missing:
        write(folder / path.name, path.read_bytes())
    return missing


def write(path: Path, content: bytes) -> None:
    """Write a file whole or, if interrupted, not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def drop_widgets(notebook: NotebookNode) -> None:
    """Leave each playground's still picture, which needs no kernel."""
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)
