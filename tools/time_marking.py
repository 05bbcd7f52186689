"""Time nbgrader on a class of made-up submissions, in a temporary course.

    uv run --group test --extra homework python tools/time_marking.py [--students N] [NAME...]

Of every 40 students, one loops forever in the last answer, 12 stop halfway, and 27 are right.
CPU time includes the kernels. It needs Linux or macOS.
"""

import argparse
import csv
import os
import shutil
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from knn_teach.cli.homework import write_course
from knn_teach.cli.homework.course import ASSIGNMENTS


def nbgrader(course: Path, *words: str) -> str:
    """Run one of nbgrader's commands, and say how long it took."""
    start, before = time.perf_counter(), os.times()
    command = [sys.executable, "-m", "nbgrader", *words]
    result = subprocess.run(command, cwd=course, capture_output=True, text=True)
    if result.returncode:
        sys.exit(result.stderr)
    wall, after = time.perf_counter() - start, os.times()
    cpu = sum(after[2:4]) - sum(before[2:4])  # the children's user and system time
    return f"{wall:.0f} s wall, {cpu:.0f} s CPU"


def submit(course: Path, name: str, number: int) -> None:
    folder = course / "submitted" / f"student{number:03}" / name
    shutil.copytree(course / "release" / name, folder)
    notebook = nbformat.read(folder / f"{name}.ipynb", as_version=4)
    source = nbformat.read(course / "source" / name / f"{name}.ipynb", as_version=4)
    answers = [
        (cell, solution)
        for cell, solution in zip(notebook.cells, source.cells)
        if cell.cell_type == "code" and cell.metadata.nbgrader.solution
    ]
    for cell, solution in answers[: len(answers) // 2] if 1 <= number % 40 <= 12 else answers:
        cell.source = solution.source
    if number % 40 == 0:
        answers[-1][0].source = "while True: pass"
    nbformat.write(notebook, folder / f"{name}.ipynb")


def measure(course: Path, name: str, students: int) -> None:
    write_course(course, seed=0)
    nbgrader(course, "generate_assignment", name)
    for number in range(1, students + 1):
        submit(course, name, number)
    for step in ["autograde", name], ["generate_feedback", name], ["export"]:
        took = nbgrader(course, *step)
        print(f"{name} {step[0]}: {took}, load average {os.getloadavg()[1]:.1f}", flush=True)
    with open(course / "grades.csv") as file:
        marks = Counter(float(row["score"]) for row in csv.DictReader(file))
    print(f"{name} students with each mark: {dict(sorted(marks.items()))}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the marking of a class.")
    parser.add_argument("names", nargs="*", metavar="ASSIGNMENT", default=list(ASSIGNMENTS))
    parser.add_argument("--students", type=int, default=120)
    arguments = parser.parse_args()
    if not set(arguments.names) <= set(ASSIGNMENTS) or arguments.students < 1:
        parser.error(f"Give 1 or more students, and assignments from: {', '.join(ASSIGNMENTS)}")
    for name in arguments.names:
        with TemporaryDirectory() as folder:
            measure(Path(folder), name, arguments.students)


if __name__ == "__main__":
    main()
