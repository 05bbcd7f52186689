"""The files of a course: the templates, with the values that the seed draws put in."""

import re
from collections.abc import Mapping
from pathlib import Path

import jupytext
import nbformat
import numpy as np
from nbformat import NotebookNode
from nbformat.v4 import new_notebook

from ...translation import ENGLISH, translator
from ...translation.passages import Translate, in_assertions, in_markdown, translate_cell
from . import data

HERE = Path(__file__).parent
ASSIGNMENTS = {
    "1_from_scratch": data.points,
    "2_choosing_fairly": data.water,
    "3_project": data.digits,
}
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def catalog_of(language: str) -> Path:
    """It is among the templates, which a hub closes, because it holds the marking guide."""
    return HERE / "templates" / f"{language}.po"


def course_files(seed: int, language: str = ENGLISH) -> dict[str, str]:
    """The text of each file, by its path in the course."""
    translate = str if language == ENGLISH else translator(catalog_of(language))
    shared_checks = in_assertions((HERE / "checks.py").read_text("utf-8"), translate)
    files = {"nbgrader_config.py": template("nbgrader_config.py.in")}
    all_values: dict[str, object] = {}
    for number, (name, draw) in enumerate(ASSIGNMENTS.items()):
        rng = np.random.default_rng([number, seed])
        tables, values = draw(rng)
        values["test_seed"] = rng.integers(2**32)  # for the inputs of the hidden tests
        all_values |= values
        notebook = compile_assignment(template(f"{name}.py.in"), values, translate)
        notebook.metadata.lesson_language = language
        files[f"source/{name}/{name}.ipynb"] = nbformat.writes(notebook) + "\n"
        files[f"source/{name}/checks.py"] = shared_checks
        for file, table in tables.items():
            files[f"source/{name}/{file}"] = table.to_csv(index=False, lineterminator="\n")
    # Not in source/, because nbgrader releases every file there.
    files["marking_guide.md"] = fill(
        in_markdown(template("marking_guide.md"), translate), all_values
    )
    return files


def template(name: str) -> str:
    return (HERE / "templates" / name).read_text("utf-8")


def fill(text: str, values: Mapping[str, object]) -> str:
    """Replace each ${name}. Unlike string.Template, this leaves the $ of a formula alone."""
    return re.sub(r"\$\{(\w+)\}", lambda match: str(values[match[1]]), text)


def compile_assignment(
    text: str, values: Mapping[str, object], translate: Translate
) -> NotebookNode:
    cells = jupytext.reads(text, "py:percent").cells
    for number, cell in enumerate(cells, start=1):
        translate_cell(cell, translate)
        cell.source = fill(cell.source, values)
        cell.metadata = nbformat.from_dict({"nbgrader": role(cell.metadata, f"given_{number}")})
        cell.id = cell.metadata.nbgrader.grade_id
    return new_notebook(cells=cells, metadata={"kernelspec": KERNEL})


def role(header: NotebookNode, default_id: str) -> dict[str, object]:
    """nbgrader's metadata for a cell whose first line may give answer=, check= and points=."""
    is_answer, is_marked = "answer" in header, "points" in header
    return {
        "schema_version": 3,
        "grade_id": header.get("answer") or header.get("check") or default_id,
        "solution": is_answer,
        "grade": is_marked,
        "locked": not is_answer,
        "task": False,
    } | ({"points": header.points} if is_marked else {})
