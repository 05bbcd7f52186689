"""The Python that a browser loads: Pyodide's own packages, and ours, packed from this install."""

import json
import re
from collections.abc import Iterator
from hashlib import sha256
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ...datasets import DATA
from ...inputs.large_files import LARGE
from ..lessons import COURSE, CourseError, write

# These load as Python starts. Any other of Pyodide's, such as scikit-learn, loads with its import.
FROM_PYODIDE = [
    "ipython", "jedi", "matplotlib", "micropip", "pandas", "python-calamine", "tqdm",
    "typing-extensions",
]  # fmt: skip
NOT_IN_PYODIDE = ["anywidget", "babel", "comm", "ipywidgets", "psygnal"]
UNUSED = re.compile(
    r"\.(pyc|pyi|so|pyd|map)$"  # psygnal also has each compiled module as Python
    r"|^\.\.|/tests/|^anywidget/(lab|nb)extension/|/(RECORD|INSTALLER|direct_url\.json)$"
    r"|^babel/locale-data/(?!(root|en|en_US|en_US_POSIX|zh|zh_Hans|zh_Hans_CN)\.dat|LICENSE)"
)
LARGE_FOLDER = "large"
PACKAGE = Path(__file__).parents[2]
STARTUP = "knn_teach/cli/kernel_startup.py"


def check_pyodide(folder: Path) -> None:
    if not all((folder / name).is_file() for name in ("pyodide.mjs", "pyodide-lock.json")):
        raise CourseError(f"{folder} is not an unpacked release of Pyodide: it needs pyodide.mjs.")
    listed = json.loads((folder / "pyodide-lock.json").read_bytes())["packages"]
    for name in FROM_PYODIDE:
        if name not in listed or not (folder / listed[name]["file_name"]).is_file():
            raise CourseError(f"{folder} lacks {name}. Use Pyodide's full release, not its core.")


def write_wheels(site: Path) -> list[str]:
    """Write our wheels and the large files, and give the path of each wheel in the site."""
    for name in LARGE:
        write(site / LARGE_FOLDER / name, (DATA / name).read_bytes())
    files = {name: dict(installed_files(name)) for name in NOT_IN_PYODIDE}
    paths = []
    for name, content in (files | {"knn_teach": dict(course_files())}).items():
        wheel = zipped(content)
        folder = sha256(wheel).hexdigest()[:12]  # so that no browser keeps an old one
        paths.append(f"wheels/{folder}/{name}-{distribution(name).version}-py3-none-any.whl")
        write(site / paths[-1], wheel)
    return paths


def installed_files(name: str) -> Iterator[tuple[str, bytes]]:
    for file in distribution(name).files or []:
        if not UNUSED.search(file.as_posix()):
            yield file.as_posix(), Path(str(file.locate())).read_bytes()


def course_files() -> Iterator[tuple[str, bytes]]:
    """The package without its commands, the data without the large files, and the checks."""
    folders = {"knn_teach": PACKAGE, "knn_teach_data": DATA}
    for name, folder in (folders | {"knn_teach_lessons/checks": COURSE / "checks"}).items():
        for path in folder.rglob("*.*"):
            inside = f"{name}/{path.relative_to(folder).as_posix()}"
            is_command = inside.startswith("knn_teach/cli/") and inside != STARTUP
            if path.is_file() and not (is_command or path.name in LARGE or UNUSED.search(inside)):
                yield inside, path.read_bytes()
    version = distribution("knn_teach").version
    metadata = f"Metadata-Version: 2.1\nName: knn-teach\nVersion: {version}\n"
    yield f"knn_teach-{version}.dist-info/METADATA", metadata.encode()


def zipped(files: dict[str, bytes]) -> bytes:
    with ZipFile(content := BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], ZIP_DEFLATED)  # with no date in it
    return content.getvalue()
