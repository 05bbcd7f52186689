"""The course as a static web site, where Python runs in the reader's browser."""

import json
import shutil
from argparse import Namespace
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from ...translation import LANGUAGES
from ..lessons import CourseError, edition, write
from ..secrecy import reserved
from ..selection import folder_for, select
from . import contents, lite, packages, pages

MANIFEST = "knn-teach-web.json"  # the names in the site's folder that are ours to replace


def main(arguments: Namespace) -> None:
    if not all(map(find_spec, ["jupyterlite_core", "jupyterlite_pyodide_kernel"])):
        raise CourseError(
            "The web site needs an extra. In your clone, run: uv run --extra web knn-teach web "
            '(or first pip install -e ".[web]")'
        )
    selection = select(arguments.words, language=arguments.lang)
    print(selection.describe(), flush=True)
    others = {language: edition(language) for language in LANGUAGES}
    lessons = {selection.language: [], **others, selection.language: selection.lessons()}
    out = arguments.out or folder_for("web", selection.language)
    publish(lessons, out, arguments.pyodide)
    print(f"The site is in {out}. To try it, run: python -m http.server --directory {out}")


def publish(lessons: dict[str, list[Path]], out: Path, pyodide: Path | None) -> None:
    """lessons are by language, and the first language has the front page."""
    if pyodide:
        packages.check_pyodide(pyodide)
    with reserved(out, is_key=False), TemporaryDirectory() as name:
        scratch = Path(name)
        site, files = scratch / "site", scratch / "files"
        published = {each: contents.gather(paths, each, files) for each, paths in lessons.items()}
        wheels = packages.write_wheels(scratch / "ours")
        lite.build(scratch, files, site, lite.kernel_settings(wheels, is_whole=bool(pyodide)))
        shutil.copytree(scratch / "ours", site, dirs_exist_ok=True)
        if pyodide:
            shutil.copytree(pyodide, site / "pyodide", copy_function=shutil.copyfile)
        pages.write_pages(site, published)
        move_in(site, out)


def move_in(site: Path, out: Path) -> None:
    """Replace the last site, and nothing else in its folder."""
    new = {path.name for path in site.iterdir()}
    old = set(json.loads((out / MANIFEST).read_bytes())) if (out / MANIFEST).exists() else set()
    there = {path.name for path in out.iterdir()}
    if taken := sorted((new & there) - old):
        raise CourseError(f"{out / taken[0]} is not ours to replace. Give another --out.")
    write(out / MANIFEST, json.dumps(sorted(old | new)).encode())  # first, in case we are stopped
    for name in old & there:
        shutil.rmtree(out / name) if (out / name).is_dir() else (out / name).unlink()
    for name in new:
        shutil.move(site / name, out / name)
    write(out / MANIFEST, json.dumps(sorted(new)).encode())
