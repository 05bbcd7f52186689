"""What worksheets and exams share: a secret seed, pages for students, and a key."""

import hashlib
import os
import secrets
from argparse import Namespace
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ...translation import ENGLISH, LANGUAGES, _, language, set_language
from ..lessons import CourseError, write
from ..secrecy import reserved
from ..selection import folder_for

MAX_VERSIONS = 200  # one for each student of a large class
SEED_BITS = 64  # too many seeds for a student to try until one gives the printed page
SMALL_SEED = 10**12  # a determined student could try all the seeds below this


def prepare(arguments: Namespace, default_folder: str) -> tuple[Path, int]:
    """Check the options that both commands have. Give the folder and the seed."""
    if not 1 <= arguments.versions <= MAX_VERSIONS:
        raise CourseError(f"--versions must be from 1 to {MAX_VERSIONS}.")
    set_language(arguments.lang or ENGLISH)
    seed = secrets.randbits(SEED_BITS) if arguments.seed is None else arguments.seed
    return arguments.out or folder_for(default_folder, language()), seed


def report(paths: list[Path], seed: int) -> None:
    print(f"Print {paths[0]} from a browser. Keep {paths[1]} from students.")
    if seed < SMALL_SEED:
        print("So small a seed can be found by trying each. For a real class, leave out --seed.")


def write_pages(
    folder: Path, names: tuple[str, str], template: str, seed: int, **facts: Any
) -> list[Path]:
    """Write the students' file and the key, and give their paths. No file is ever replaced.

    Both show a code, by which a teacher pairs them. The seed cannot be worked out from it.
    """
    code = hashlib.sha256(f"{template} {seed}".encode()).hexdigest()[:6]
    page = templates().get_template(template)
    facts |= {"code": code, "language": LANGUAGES[language()]}
    pages = {
        folder / f"{names[0]}-{code}.html": page.render(facts, is_key=False).encode(),
        folder / f"{names[1]}-{seed}.html": page.render(facts, is_key=True, seed=seed).encode(),
    }
    with reserved(folder, is_key=True):
        for path, content in pages.items():
            if os.path.lexists(path) and path.read_bytes() != content:
                raise CourseError(f"{path} exists, with other contents. Move it, or change --out.")
        for path, content in pages.items():
            if not path.exists():
                write(path, content)
    return list(pages)


def templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parents[1]),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["ext.i18n.trimmed"] = True  # a passage's line breaks are not in its key
    environment.install_gettext_callables(_, None, newstyle=True)  # type: ignore[attr-defined]
    return environment
