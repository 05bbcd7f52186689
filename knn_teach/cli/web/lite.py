"""Build JupyterLite: its pages for a notebook, a file list and a text file, and its kernel."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_path

from ...inputs.large_files import ADDRESS
from ..lessons import CourseError
from .packages import FROM_PYODIDE, LARGE_FOLDER, STARTUP

APPS = ["notebooks", "tree", "edit"]
EXTENSIONS = [
    "@jupyterlite/pyodide-kernel-extension", "@jupyter-widgets/jupyterlab-manager", "anywidget",
]  # fmt: skip
KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"
FROM_KERNEL = "../../../../"  # the site's root, from the folder of the kernel's script
SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 1},  # seconds
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "defer"},
}


def kernel_settings(wheels: list[str], is_whole: bool) -> dict[str, Any]:
    from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION

    env = {
        ADDRESS: f"{FROM_KERNEL}{LARGE_FOLDER}/",
        "TQDM_DISABLE": "1",  # a progress bar would stay on the page, in the color of a warning
        "PYTHONSTARTUP": f"/lib/python{PYODIDE_PYTHON_VERSION}/site-packages/{STARTUP}",
    }
    packages = [*FROM_PYODIDE, *(FROM_KERNEL + wheel for wheel in wheels)]
    own = {"pyodideUrl": "./pyodide/pyodide.mjs", "disablePyPIFallback": True}
    return {"loadPyodideOptions": {"packages": packages, "env": env}} | (own if is_whole else {})


def extension_folder(name: str) -> str:
    folders = [f"{sys.prefix}/share/jupyter/labextensions", *jupyter_path("labextensions")]
    for folder in folders:
        if Path(folder, name, "package.json").is_file():
            return str(Path(folder, name))
    raise CourseError(
        f"The JupyterLab extension {name} is not installed. Install the course again."
    )


def build(scratch: Path, files: Path, site: Path, kernel: dict[str, Any]) -> None:
    (folder := scratch / "lite").mkdir()
    page = {
        "appName": "knn-teach",
        "exposeAppInBrowser": True,  # for bar.js
        "settingsOverrides": SETTINGS,
        "litePluginSettings": {KERNEL: kernel},
    }
    options = {
        "apps": APPS,
        "contents": [str(files)],
        "output_dir": str(site),
        "federated_extensions": list(map(extension_folder, EXTENSIONS)),
        "ignore_sys_prefix": ["federated_extensions"],  # such as nbgrader's, which need a server
        "no_sourcemaps": True,
    }
    for name, content in {
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
        "jupyter_lite_config.json": {"LiteBuildConfig": options},
    }.items():
        (folder / name).write_text(json.dumps(content), "utf-8")
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if result.returncode:
        raise CourseError(f"JupyterLite could not build the site:\n{result.stderr[-2000:]}")
