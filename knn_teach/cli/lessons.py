"""Lessons as files: copy them, read them, and write what is made from them."""

import json
import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import knn_teach_lessons
import nbformat
from nbformat import NotebookNode

from ..translation import ENGLISH, LANGUAGES, _
from .upgrade import upgraded

COURSE = Path(knn_teach_lessons.__file__).resolve().parent
EDITIONS = {name: COURSE if name == ENGLISH else COURSE / name for name in LANGUAGES}
LESSONS = sorted(COURSE.glob("[0-9][0-9]_*.ipynb"))
LECTURES = "lectures"  # their folder, in the course and in a copy
RELEASED_STUBS = Path(__file__).with_name("released_stubs.json")
WIDGET = "application/vnd.jupyter.widget-view+json"


class CourseError(Exception):
    """A problem that the command reports in plain words, with no traceback."""


def read(path: Path) -> NotebookNode:
    """A lesson in the current format, whichever it is stored in."""
    try:
        return upgraded(nbformat.read(path, as_version=4))
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise CourseError(
            _("{path} is not a notebook that Jupyter can open.", path=path)
        ) from error


def edition(language: str) -> list[Path]:
    """The course's own lessons in a language. Their names are the same in all."""
    return [EDITIONS[language] / path.name for path in LESSONS]


def lectures_in(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"{LECTURES}/[!.]*.ipynb"))


def originals(language: str) -> dict[Path, Path]:
    """The course's lessons and lectures, each by its place in a copy."""
    paths = edition(language) + lectures_in(EDITIONS[language])
    return {path.relative_to(EDITIONS[language]): path for path in paths}


def is_course(folder: Path) -> bool:
    folder = folder.resolve()
    return (folder.parent if folder.name == LECTURES else folder) in EDITIONS.values()


def language_of(path: Path) -> str:
    """The language of a lesson. A file that does not say, or cannot be read, counts as English."""
    with suppress(CourseError, OSError):
        if (language := read(path).metadata.get("lesson_language")) in LANGUAGES:
            return language
    return ENGLISH


def title_of(path: Path) -> str:
    """A lesson's first line, or nothing if it has none or cannot be read."""
    with suppress(CourseError, OSError, IndexError):
        return read(path).cells[0].source.partition("\n")[0]
    return ""


def copy_lessons(folder: Path, language: str = ENGLISH) -> list[str]:
    """Copy the notebooks that the folder lacks, and name them. No file is ever replaced."""
    paths = originals(language)
    missing = [place for place in paths if not os.path.lexists(folder / place)]
    for place in missing:
        write(folder / place, paths[place].read_bytes())
    return [place.name for place in missing]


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


def keep_stills(notebook: Any) -> None:
    """Leave each playground and pad as its still picture, which needs no kernel."""
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            if "knn_teach" in output.get("metadata", {}):
                output["data"].pop(WIDGET, None)


def course_stub(cell: NotebookNode) -> str | None:
    """If a cell is one of the course's exercises, its stub as the course gave it."""
    return course_stubs().get(cell.get("id", "")) if "exercise" in tags(cell) else None


@cache
def course_stubs() -> dict[str, str]:
    """By the id of its cell, the stub of each exercise of this release and the earlier ones."""
    stubs = json.loads(RELEASED_STUBS.read_bytes())
    for cell in (cell for path in LESSONS for cell in read(path).cells):
        if "exercise" in tags(cell):
            stubs[cell.id] = cell.source
    return stubs
