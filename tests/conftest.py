import os
import shutil

import matplotlib
import pytest
from hypothesis import settings

from knn_teach import translation
from knn_teach.tables.saving import DISCARD

matplotlib.use("agg")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    import matplotlib.pyplot as plt

    plt.close("all")


@pytest.fixture(autouse=True)
def in_english(monkeypatch):
    """A lesson or a command sets the language for its whole process. Undo that after each test."""
    monkeypatch.setenv(translation.VARIABLE, translation.ENGLISH)
    monkeypatch.setenv("PYTHONSTARTUP", "")  # so that whatever lab puts there is taken back
    monkeypatch.delenv("PYTHONSTARTUP")
    yield
    translation.set_language(translation.ENGLISH)


@pytest.fixture(autouse=True)
def predictions_are_saved(monkeypatch):
    monkeypatch.delenv(DISCARD)


@pytest.fixture(scope="session")
def unavailable():
    """Skip a test that this machine cannot run, except in CI, which must be able to run all."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture(scope="module")
def browser(unavailable):
    from jupyter_driver import open_browser

    if not shutil.which("chromium"):
        unavailable("There is no chromium on the PATH.")
    with open_browser() as opened:
        yield opened
