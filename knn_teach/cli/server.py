"""A Jupyter server extension: a reopened playground shows its still picture.

A saved notebook points at widgets of a kernel that may be gone, and JupyterLab would show an error
in their place. knn_teach_server.json, installed in the environment's etc/jupyter/, turns this on.
"""

from inspect import iscoroutinefunction
from typing import Any

from .lessons import keep_stills


def _load_jupyter_server_extension(app: Any) -> None:
    get = app.contents_manager.get

    async def get_with_stills(*arguments: Any, **options: Any) -> Any:
        model = await get(*arguments, **options)
        if model["type"] == "notebook" and model["content"]:
            keep_stills(model["content"])
        return model

    if iscoroutinefunction(get):  # as Jupyter's own is; a plain one expects a plain answer
        app.contents_manager.get = get_with_stills
