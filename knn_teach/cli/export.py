"""Lessons as web pages or slides, from the outputs that are stored in them."""

import re
from argparse import Namespace
from pathlib import Path
from urllib.parse import quote, unquote

from nbconvert import HTMLExporter
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook
from pygments.formatters import HtmlFormatter

from .lessons import drop_widgets, find, read, tags, write

TEMPLATE = Path(__file__).with_name("export.html.j2")
LINK = re.compile(r"\[([^\]]*)\]\(([^):/]+)\.ipynb(#[^)]*)?\)")


def main(arguments: Namespace) -> None:
    paths = find(arguments.lessons)
    print("Open", export(paths, arguments.to, arguments.solutions, arguments.out))


def export(paths: list[Path], to: str, solutions: bool, out: Path) -> Path:
    """Write a file for each lesson and an index, and return the index."""
    ending = ".slides.html" if to == "slides" else ".html"
    files = {path.stem: path.stem + ending for path in paths}
    notebooks = {path.stem: handout(read(path), files, solutions) for path in paths}
    exporter = HTMLExporter(template_name="basic", raw_template=TEMPLATE.read_text("utf-8"))
    exporter.exclude_anchor_links = exporter.exclude_input_prompt = True
    exporter.exclude_output_prompt = True
    index = out / f"index{ending}"
    page = {"index": index.name, "code_style": HtmlFormatter().get_style_defs(".highlight")}

    def save(notebook: NotebookNode, target: Path, **facts: object) -> None:
        html, _ = exporter.from_notebook_node(notebook, {"page": page | facts})
        write(target, html.encode())

    lessons = {}
    for stem, notebook in notebooks.items():
        headings = (c.source.splitlines()[0][2:] for c in notebook.cells if is_title(c))
        lessons[quote(files[stem])] = title = next(headings, stem)
        save(notebook, out / files[stem], title=title, slides=to == "slides")
    cover = new_notebook(cells=[new_markdown_cell("# A course on k-nearest neighbors")])
    save(cover, index, title="A course on k-nearest neighbors", lessons=lessons)
    return index


def is_title(cell: NotebookNode) -> bool:
    return cell.cell_type == "markdown" and cell.source.startswith("# ")


def handout(notebook: NotebookNode, files: dict[str, str], solutions: bool) -> NotebookNode:
    """Point the links at the exported files, and take out what gives answers away."""

    def relink(link: re.Match[str]) -> str:
        file = files.get(unquote(link[2]))
        return f"[{link[1]}]({quote(file)}{link[3] or ''})" if file else link[1]

    drop_widgets(notebook)
    left_out = {"check"} if solutions else {"check", "solution"}
    notebook.cells = [cell for cell in notebook.cells if left_out.isdisjoint(tags(cell))]
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = LINK.sub(relink, cell.source)
    notebook.cells = [cell for cell in notebook.cells if cell.source.strip()]
    return notebook
