"""A pytest plugin. nbval ignores pictures, so this compares each stored one with the fresh one."""

import os
import sys
from base64 import b64decode
from io import BytesIO

import numpy as np
import pytest
from build_lessons import MATPLOTLIB
from PIL import Image

from knn_teach.tables.saving import DISCARD


def pytest_configure():
    os.environ["TQDM_DISABLE"] = "1"  # on a slow machine, a progress bar would be a new output
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"  # tests fill the cores
    os.environ[DISCARD] = "1"  # nbval runs lesson 13 inside the repository


def why_not_comparable(notebook):
    drawn_by = notebook.metadata.get("matplotlib")
    if sys.platform != "linux" or drawn_by != MATPLOTLIB:
        return (
            f"Figures are compared only on Linux under Matplotlib {drawn_by}, which drew them. "
            f"This is {sys.platform} with {MATPLOTLIB}."
        )


def pictures(outputs):
    stored = [output["data"] for output in outputs if "image/png" in output.get("data", {})]
    return [np.asarray(Image.open(BytesIO(b64decode(data["image/png"])))) for data in stored]


def same_pictures(old_outputs, new_outputs):
    old, new = pictures(old_outputs), pictures(new_outputs)
    return len(old) == len(new) and all(map(np.array_equal, old, new))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    result = yield
    is_compared = hasattr(item, "test_outputs") and not why_not_comparable(item.parent.nb)
    if is_compared and not same_pictures(item.cell.outputs, item.test_outputs):
        pytest.fail("The figure differs from the stored one. If that is meant, build the lesson.")
    return result
