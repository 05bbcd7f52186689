"""Run the lessons, store their outputs, and copy the README's pictures out of them.

    uv run python tests/refresh.py [LESSON...]

Cells that measure time keep their stored output. Clear it to have it measured again.
"""

import os
import re
import sys
from base64 import b64decode
from copy import deepcopy
from pathlib import Path

import nbformat
from pixels import MATPLOTLIB

from knn_teach import course, figures, runner

ROOT = Path(__file__).parents[1]
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def refresh(paths):
    os.environ["TQDM_DISABLE"] = "1"  # a slow machine must not store a progress bar
    stored = {path: course.read(path) for path in paths}
    pictures = re.findall(r"docs/([\w-]+)\.png", (ROOT / "README.md").read_text("utf-8"))

    def save(path, notebook):
        course.drop_widgets(notebook)
        notebook.metadata = {
            "kernelspec": KERNEL,
            "language_info": {"name": "python"},
            "matplotlib": MATPLOTLIB,
        }
        for cell, old in zip(notebook.cells, stored[path].cells):
            if "nbval-ignore-output" in course.tags(cell) and old.outputs:
                cell.outputs = old.outputs
        course.write(path, (nbformat.writes(nbformat.from_dict(notebook)) + "\n").encode())
        for name, cell in figures.figure_cells(notebook).items():
            if name in pictures:
                png = b64decode(cell.outputs[-1].data["image/png"])
                course.write(ROOT / "docs" / f"{name}.png", png)

    runner.run(deepcopy(stored), save)


if __name__ == "__main__":
    try:
        refresh(course.find(sys.argv[1:]))
    except course.CourseError as error:
        sys.exit(str(error))
