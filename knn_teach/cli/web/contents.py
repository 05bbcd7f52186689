"""The notebooks that a site serves, and the files that they name."""

import shutil
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ...translation import ENGLISH
from ..answers import remove_answers
from ..lessons import is_course, keep_stills, read, write


def gather(paths: list[Path], language: str, files: Path) -> dict[str, NotebookNode]:
    """Put a language's lessons among the site's files, and give each by its path there."""
    folder, published = files if language == ENGLISH else files / language, {}
    for path in paths:
        notebook = read(path)
        if is_course(path.parent):
            write(folder / path.name, path.read_bytes())
        else:
            remove_answers(notebook, path.name)
            keep_stills(notebook)
            notebook.metadata.pop("widgets", None)
            write(folder / path.name, nbformat.writes(notebook).encode())
            for named in files_named_in(notebook, path.parent):
                print(f"Publishing {named} too, since {path.name} names it.")
                (folder / named).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path.parent / named, folder / named)
        published[(folder / path.name).relative_to(files).as_posix()] = notebook
    return published


def files_named_in(notebook: NotebookNode, folder: Path) -> list[str]:
    """The files in its folder, other than notebooks, whose path a cell has in quotes or a link."""
    text = "\n".join(cell.source for cell in notebook.cells)
    paths = (path for path in folder.rglob("*") if path.suffix != ".ipynb")
    names = sorted(path.relative_to(folder).as_posix() for path in paths if path.is_file())
    code = "\n".join(line.partition("  # ")[0] for line in text.splitlines())  # not in a comment
    return [name for name in names if any(f"{a}{name}{b}" in code for a, b in ('""', "''", "()"))]
