"""Lessons as web pages or slides: handout, then render, then slides, then site."""

from argparse import Namespace
from pathlib import Path

from nbformat import NotebookNode

from .. import execute
from ..secrecy import reserved
from ..selection import folder_for, number_of, select
from .handout import as_handout, needs_running
from .render import Lesson, Renderer
from .site import Site
from .slides import as_slides

REPLAY_BUDGET = 1_900_000  # bytes for the playgrounds of one lesson


def main(arguments: Namespace) -> None:
    selection = select(arguments.words, language=arguments.lang)
    selection.with_lectures = arguments.to == "slides"
    print(selection.describe(), flush=True)
    out = arguments.out or folder_for("key" if arguments.solutions else "site", selection.language)
    print(
        "Open", export(selection.lessons(), arguments.to, arguments.solutions, out, arguments.join)
    )


def export(paths: list[Path], to: str, solutions: bool, out: Path, join: bool = False) -> Path:
    """Write a file for each lesson, or one for them all, and an index. Return the index."""
    site = Site(out, is_slides=to == "slides", is_key=solutions)
    joined = "lessons_" + "_".join(number_of(path) for path in paths)
    files = {joined: paths} if join and paths[1:] else {path.stem: [path] for path in paths}
    site.check(files)
    notebooks = {path: as_handout(path, solutions) for path in paths}
    links = site.links(files)

    def body(group: list[Path]) -> tuple[str, str]:
        lessons = [render(path, notebooks[path], links) for path in group]
        parts = [as_slides(each) if site.is_slides else each.as_page() for each in lessons]
        return " + ".join(each.title for each in lessons), "".join(parts)

    with reserved(out, is_key=solutions):
        if unrun := {path: each for path, each in notebooks.items() if needs_running(each)}:
            print(f"Running {', '.join(path.name for path in unrun)} first, for its outputs.")
            execute.run(unrun, lambda *_: None)
        return site.write({stem: body(group) for stem, group in files.items()})


def render(path: Path, notebook: NotebookNode, links: dict[str, str]) -> Lesson:
    return Renderer(path, links, REPLAY_BUDGET / max(1, count_replays(notebook))).lesson(notebook)


def count_replays(notebook: NotebookNode) -> int:
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
    return sum(
        bool(each.get("metadata", {}).get("knn_teach", {}).get("replay")) for each in outputs
    )
