"""On the course's web site, a large bundled file is downloaded when it is first needed."""

import os
from contextlib import suppress
from pathlib import Path

from ..datasets import DATA
from ..translation import _

LARGE = FONT, EMBEDDINGS = "cjk_font.otf", "word_embeddings.npz"
ADDRESS = "KNN_TEACH_LARGE_FILES"  # the site sets this variable to their folder


def large_file(name: str) -> Path:
    if not (path := DATA / name).exists() and ADDRESS in os.environ:
        from js import XMLHttpRequest
        from pyodide.ffi import JsException

        request = XMLHttpRequest.new()
        request.open("GET", os.environ[ADDRESS] + name, False)
        request.responseType = "arraybuffer"
        with suppress(JsException):
            request.send()
        if request.status != 200:
            problem = _("Could not download {name}. Check your connection, and run the cell again.")
            raise OSError(problem.format(name=name))
        path.write_bytes(request.response.to_bytes())
    return path
