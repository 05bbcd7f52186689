"""The files of `knn-teach lab`'s own server, where a reopened playground shows its still picture.

A saved notebook points at widgets of a kernel that may be gone, and JupyterLab would show an error
in their place.
"""

from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

from .lessons import keep_stills


class Contents(AsyncLargeFileManager):
    async def get(self, *arguments: Any, **options: Any) -> Any:
        model = await super().get(*arguments, **options)
        if model["type"] == "notebook" and model["content"]:
            keep_stills(model["content"])
        return model
