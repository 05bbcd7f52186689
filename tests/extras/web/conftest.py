"""These tests need the extra "web", Chromium, and a folder of Pyodide in KNN_TEACH_PYODIDE."""

import os
import subprocess
from pathlib import Path

import pytest
from jupyter_driver import COMMAND, offline_page
from web_driver import host


@pytest.fixture(scope="session")
def pyodide(unavailable):
    if not os.environ.get("KNN_TEACH_PYODIDE"):
        unavailable("KNN_TEACH_PYODIDE does not name a folder of Pyodide.")
    return Path(os.environ["KNN_TEACH_PYODIDE"]).resolve()


@pytest.fixture(scope="session")
def site(tmp_path_factory, pyodide):
    folder = tmp_path_factory.mktemp("web")
    subprocess.run([*COMMAND, "web", "--pyodide", pyodide], cwd=folder, check=True)
    return folder / "web"


@pytest.fixture
def server(site):
    with host(site) as server:
        yield server


@pytest.fixture
def page(browser):
    """A tablet, held upright."""
    page = offline_page(browser, 1080, 810, has_touch=True)
    yield page
    page.context.close()
    assert [fault for fault in page.faults if isinstance(fault, str)] == []  # other hosts
