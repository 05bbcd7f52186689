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

SEED_FILE, VERSION_FILE, CONFIG_FILE = "seed.txt", "version.txt", "nbgrader_config.py"
VERSION = "2\n"  # of the assignments; the first has no such file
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
    if not is_current(folder):
        print(f"Its assignments are of another version, so only {CONFIG_FILE} can be restored.")
    print(NEXT_STEPS)


def write_course(folder: Path, seed: int | None, language: str | None = None) -> list[str]:
    """Write the files that the folder lacks, and name them. No file is ever replaced."""
    from .course import course_files

    if folder.exists() and not folder.is_dir():
        raise CourseError(f"{folder} is a file. Name a folder.")
    seed = choose_seed(folder, seed)
    files = course_files(seed, choose_language(folder, language))
    taken = [name for name in files if os.path.lexists(folder / name)]
    taken += [] if is_current(folder) else [VERSION_FILE]
    if taken and not (folder / SEED_FILE).exists():
        raise CourseError(f"{folder} has {taken[0]} but no {SEED_FILE}. Name a new folder.")
    if is_current(folder):  # these two go first, so that a run that is interrupted can be finished
        files = {VERSION_FILE: VERSION, SEED_FILE: f"{seed}\n", **files}
    else:
        files = {CONFIG_FILE: files[CONFIG_FILE]}
    missing = [name for name in files if not os.path.lexists(folder / name)]
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # students may share the machine
    for name in missing:
        write(folder / name, files[name].encode())
    return missing


def is_current(folder: Path) -> bool:
    """Whether it holds this version's assignments, or none yet. Two versions must not be mixed."""
    path = folder / VERSION_FILE
    if path.exists():
        return path.read_text("utf-8", errors="replace") == VERSION
    return not (folder / SEED_FILE).exists()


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
