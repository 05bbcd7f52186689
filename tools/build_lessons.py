"""Build the notebooks from notebooks/source/, run them, and copy out the READMEs' pictures.

    uv run --group test python tools/build_lessons.py [LANGUAGE...] [NUMBER...]

With no words it builds them all, in every language. The lectures show the lessons' figures, so they
are always built last; the word `lectures` builds only them. A cell that measures time keeps its
stored output until its code changes, so that building twice leaves no diff.
"""

import os
import re
import sys
from base64 import b64decode
from collections import Counter
from functools import cache
from hashlib import sha256
from itertools import groupby, product
from pathlib import Path

import jupytext
import matplotlib
import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from knn_teach.cli import execute, figures, lessons
from knn_teach.cli.lessons import EDITIONS, LECTURES, CourseError, tags
from knn_teach.cli.upgrade import FORMAT
from knn_teach.translation import ENGLISH, LANGUAGES, messages, translator
from knn_teach.translation.passages import Translate, translate_cell

ROOT = Path(__file__).parents[1]
SOURCES = sorted(ROOT.glob("notebooks/source/[0-9][0-9]_*.py"))
LECTURE_SOURCES = sorted(ROOT.glob("notebooks/source/lectures/*.py"))
MATPLOTLIB = "{}.{}".format(*matplotlib.__version_info__)
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
    "lesson_format": FORMAT,
}
WORDS_A_MINUTE, CELL_MINUTES, EXERCISE_MINUTES = 120, 1, 4
SUMMARIES = {"hint": "Hint", "solution": "Solution", "answer": "Answer"}  # these tags fold a cell


def built_path(source: Path, language: str = ENGLISH) -> Path:
    folder = LECTURES if source.parent.name == LECTURES else ""
    return EDITIONS[language] / folder / f"{source.stem}.ipynb"


def catalog_of(source: Path, language: str) -> Path:
    return source.parent / language / f"{source.stem}.po"


def compile_edition(source: Path, language: str) -> NotebookNode:
    """A lesson in a language. Every passage must have a translation."""
    translate = str if language == ENGLISH else translator(catalog_of(source, language))
    return compile_lesson(source.read_text("utf-8"), language, translate)


def compile_lesson(text: str, language: str = ENGLISH, translate: Translate = str) -> NotebookNode:
    """The notebook of a lesson's source, not yet run."""
    written = jupytext.reads(text, "py:percent").cells
    minutes = minutes_for(written)
    for cell in written:
        translate_cell(cell, translate)
        cell.source = cell.source.replace("${minutes}", str(minutes))
        if "figure" in cell.metadata:
            attach_figure(cell, language)
    cells: list[NotebookNode] = []
    for tag, run in groupby(written, folding_tag):
        parts = list(run)
        cells += [folded(SUMMARIES[tag], language, parts)] if tag else parts
    seen: Counter[str] = Counter()
    for cell in cells:
        cell.metadata = notebook_metadata(cell)
        # An id that follows from the text stays the same when other cells change.
        seen[cell.source] += 1
        digest = sha256(f"{seen[cell.source]} {cell.source}".encode()).hexdigest()[:8]
        cell.id = f"exercise-{digest}" if "exercise" in tags(cell) else digest
    version = sha256(repr(cells).encode()).hexdigest()[:8]  # tells a copy from a newer one
    facts = {"lesson_version": version, "lesson_language": language, "lesson_minutes": minutes}
    return new_notebook(cells=cells, metadata=METADATA | facts)


def attach_figure(cell: NotebookNode, language: str) -> None:
    """A lecture shows a lesson's figure as that lesson has stored it."""
    name = cell.metadata.figure
    drawn = stored_figures(language)[name]
    cell.source = f"![{drawn.metadata.alt}](attachment:{name}.png)"
    cell.attachments = {f"{name}.png": {"image/png": drawn.outputs[-1].data["image/png"]}}


@cache
def stored_figures(language: str) -> dict[str, NotebookNode]:
    notebooks = (lessons.read(built_path(source, language)) for source in SOURCES)
    return {name: cell for each in notebooks for name, cell in figures.figure_cells(each).items()}


def minutes_for(cells: list[NotebookNode]) -> int:
    """An estimate from the English text, without its asides, to the nearest five."""
    minutes = 0.0
    for cell in cells:
        if "aside" in tags(cell) or "check" in tags(cell):
            continue
        if cell.cell_type == "markdown":
            minutes += len(cell.source.split()) / WORDS_A_MINUTE
        else:
            minutes += EXERCISE_MINUTES if "exercise" in tags(cell) else CELL_MINUTES
    return 5 * round(minutes / 5)


def folding_tag(cell: NotebookNode) -> str | None:
    return next((tag for tag in SUMMARIES if tag in tags(cell)), None)


def folded(summary: str, language: str, cells: list[NotebookNode]) -> NotebookNode:
    """Consecutive code and prose as one Markdown cell, which opens at a click."""
    parts = [f"```python\n{c.source}\n```" if c.cell_type == "code" else c.source for c in cells]
    summary = messages(language).get((None, summary), summary)
    lines = [f"<details>\n<summary>{summary}</summary>", *parts, "</details>"]
    return new_markdown_cell("\n\n".join(lines), metadata=cells[0].metadata)


def notebook_metadata(cell: NotebookNode) -> NotebookNode:
    """A cell's metadata as Jupyter spells it, without jupytext's notes on the text's layout."""
    layout = {"slide", "cell_marker", "lines_to_next_cell", "lines_to_end_of_cell_marker"}
    metadata = {key: value for key, value in cell.metadata.items() if key not in layout}
    metadata["slideshow"] = {"slide_type": cell.metadata.get("slide", "-")}
    return nbformat.from_dict(metadata)


def readme_pictures(notebook: NotebookNode) -> dict[Path, bytes]:
    """The files in docs/ that the README in the lesson's language shows, and that it draws."""
    language = notebook.metadata.lesson_language
    ending = "" if language == ENGLISH else f".{language}"
    shown = re.findall(
        r"docs/([\w-]+)[\w.]*\.png", (ROOT / f"README{ending}.md").read_text("utf-8")
    )
    return {
        ROOT / "docs" / f"{name}{ending}.png": b64decode(cell.outputs[-1].data["image/png"])
        for name, cell in figures.figure_cells(notebook).items()
        if name in shown
    }


def save(path: Path, notebook: NotebookNode) -> None:
    lessons.keep_stills(notebook)
    facts = {key: value for key, value in notebook.metadata.items() if key.startswith("lesson_")}
    # The rest is as the kernel has changed it.
    notebook.metadata = nbformat.from_dict(METADATA | facts | {"matplotlib": MATPLOTLIB})
    stored = {cell.id: cell for cell in lessons.read(path).cells} if path.exists() else {}
    for cell in notebook.cells:
        if "nbval-ignore-output" in tags(cell):
            cell.outputs = stored.get(cell.id, cell).outputs
    lessons.write(path, (nbformat.writes(notebook) + "\n").encode())
    for picture, png in readme_pictures(notebook).items():
        lessons.write(picture, png)


def main(words: list[str]) -> None:
    languages = [word for word in words if word in LANGUAGES] or LANGUAGES
    numbers = [word for word in words if word not in [*LANGUAGES, LECTURES]]
    sources = {source.name[:2]: source for source in SOURCES}
    if unknown := [number for number in numbers if number.zfill(2) not in sources]:
        raise CourseError(f"There is no lesson {unknown[0]}. The numbers are {', '.join(sources)}.")
    chosen = [sources[number.zfill(2)] for number in numbers or sources]
    os.environ["TQDM_DISABLE"] = "1"  # a slow machine must not store a progress bar
    for group in [] if LECTURES in words else chosen, LECTURE_SOURCES:
        pairs = product(group, languages)
        execute.run({built_path(*pair): compile_edition(*pair) for pair in pairs}, save)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except (CourseError, LookupError) as error:
        sys.exit(str(error))
