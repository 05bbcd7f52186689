"""Write an nbgrader course. nbgrader itself releases, marks and exports it."""

import os
import re
import secrets
from argparse import Namespace
from importlib.util import find_spec
from pathlib import Path

from ...translation import ENGLISH
from ..lessons import CourseError, language_of, write
from ..paper import SEED_BITS

SEED_FILE = "seed.txt"
NEXT_STEPS = """\
Keep this folder and its seed from students. To make their copies, in release/, run this there,
with this Python environment active:
  nbgrader generate_assignment "*\""""


def main(arguments: Namespace) -> None:
    if not all(map(find_spec, ["nbgrader", "jupytext"])):
        raise CourseError(
            "Homework needs an extra. In your clone, run: uv sync --extra homework "
            '(or pip install -e ".[homework]")'
        )
    folder = arguments.folder.resolve()
    added = write_course(folder, arguments.seed, arguments.lang)
    print(f"The course is in {folder}, with its seed in {SEED_FILE}. Files added: {len(added)}.")
    print(NEXT_STEPS)


def write_course(folder: Path, seed: int | None, language: str | None = None) -> list[str]:
    """Write the files that the folder lacks, and name them. No file is ever replaced."""
    from .course import course_files

    if folder.exists() and not folder.is_dir():
        raise CourseError(f"{folder} is a file. Name a folder.")
    seed = choose_seed(folder, seed)
    # The seed goes first, so that a run that is interrupted can be finished.
    files = {SEED_FILE: f"{seed}\n", **course_files(seed, choose_language(folder, language))}
    missing = [name for name in files if not os.path.lexists(folder / name)]
    if SEED_FILE in missing and len(missing) < len(files):
        taken = next(name for name in files if name not in missing)
        raise CourseError(f"{folder} has {taken} but no {SEED_FILE}. Name a new folder.")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # students may share the machine
    for name in missing:
        write(folder / name, files[name].encode())
    return missing


def choose_language(folder: Path, wanted: str | None) -> str:
    """A folder keeps its language too, so that no course is half in one and half in another."""
    own = next(map(language_of, sorted(folder.glob("source/*/*.ipynb"))), wanted or ENGLISH)
    if wanted not in (None, own):
        raise CourseError(f"{folder} has another language. Leave out --lang, or name a new folder.")
    return own


def choose_seed(folder: Path, wanted: int | None) -> int:
    """A folder keeps its seed, because data from one seed does not fit tests from another."""
    path = folder / SEED_FILE
    if not path.exists():
        return secrets.randbits(SEED_BITS) if wanted is None else wanted
    text = path.read_text("utf-8", errors="replace").strip()
    if not re.fullmatch(r"[0-9]{1,20}", text):
        raise CourseError(f"{path} should hold only the seed. Restore it, or name a new folder.")
    if wanted not in (None, int(text)):
        raise CourseError(f"{folder} has another seed. Leave out --seed, or name a new folder.")
    return int(text)
