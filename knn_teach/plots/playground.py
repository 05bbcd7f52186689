"""The playground: what each click, drag and key does to the scene."""

from typing import Any

import numpy as np
import traitlets
from PIL import Image

from ..neighbors import CHOICES
from ..translation import CONTROL, N_, gloss
from ..validation import check_k
from .live import LivePicture, script
from .scene import Scene

USUAL_K = 50  # where the slider ends, unless it starts higher
LARGEST_K = 200  # each of 90,000 points needs k neighbors, and more would take many seconds
MOST_REPLAYED_ROWS = 5000  # they are stored in the notebook
SETTINGS = ("metric", "weights", "scale")
NONE = "none"  # JupyterLite loses a None on its way to the page
MOVE_QUERY, MOVE, ADD, REMOVE = "move the query", "move a point", "add a point", "remove a point"
REACH = 22  # pixels from a point within which a finger means that point
STEP = 0.01  # of the frame, for each press of an arrow key


def menu(setting: str) -> dict[str, Any]:
    values = [value or NONE for value in CHOICES[setting]]
    texts = [gloss(value, CONTROL) for value in values]
    return {"title": gloss(setting, CONTROL), "values": values, "texts": texts}


class Playground(LivePicture):
    _esm = script("playground.js")
    choices = traitlets.Dict().tag(sync=True)
    tools = traitlets.Dict().tag(sync=True)  # with the text that the reader sees for each
    classes = traitlets.List(traitlets.Unicode()).tag(sync=True)

    def __init__(self, X: Any, y: Any, k: int | None, query: Any, scale: str | None) -> None:
        self.scene = Scene(X, y, query)
        self.original = self.scene.plane.points, self.scene.codes
        rows = len(self.scene.codes)
        k = min(5, rows) if k is None else k
        check_k(k, min(rows, LARGEST_K), N_("the most that this playground can show"))
        self.most_k = max(int(k), USUAL_K)
        self.held: int | None = None  # the row that is being moved
        super().__init__(
            choices={name: menu(name) for name in SETTINGS},
            tools={tool: gloss(tool, CONTROL) for tool in (MOVE_QUERY, MOVE, ADD, REMOVE)},
            classes=[gloss(name) for name in self.scene.classes],
        )
        settings = {"metric": "euclidean", "weights": "uniform", "scale": scale or NONE}
        self.request = settings | {"k": int(k), "serial": 0}

    def respond(self, request: dict[str, Any]) -> tuple[Image.Image, dict[str, Any]]:
        for event in request.get("events", []):
            self.handle(**event)
        most_k = min(self.most_k, len(self.scene.codes))
        settings = {name: None if request[name] == NONE else request[name] for name in SETTINGS}
        self.scene.update(min(request["k"], most_k), settings)
        return self.scene.draw(), {"tally": self.scene.describe(), "most_k": most_k}

    def handle(self, type: str, tool: str, label: int, at: Any = None) -> None:
        """at is a place as shares of the picture from its top left or, for a step, a direction."""
        scene, plane = self.scene, self.scene.plane
        if type in ("press", "drag"):
            pixel = np.array([at[0], 1 - at[1]]) * scene.canvas.figure.bbox.size
            place = scene.ax.transData.inverted().transform(pixel)
            if type == "press" and not scene.ax.bbox.contains(*pixel):
                return
        else:
            place = scene.query + (STEP * (plane.high - plane.low) * at if at else 0)
        place = place.clip(plane.low, plane.high)
        if type == "press":  # a point that the keyboard still holds stays where it is
            self.held = None
        if type == "reset":
            scene.set_rows(*self.original)
        if type in ("reset", "release") or (type == "enter" and self.held is not None):
            self.held = None
        elif type == "step" or tool == MOVE_QUERY:
            scene.query[:] = place
        elif type != "drag":
            self.use(tool, label, place, REACH if type == "press" else np.inf)
        if self.held is not None:
            points = plane.points.copy()
            points[self.held] = place
            scene.set_rows(points, scene.codes)

    def use(self, tool: str, label: int, place: np.ndarray, reach: float) -> None:
        scene, points, to_pixels = self.scene, self.scene.plane.points, self.scene.ax.transData
        gaps = np.hypot(*(to_pixels.transform(points) - to_pixels.transform(place)).T)
        row, self.held = int(gaps.argmin()), None
        if tool == ADD:
            scene.set_rows(np.vstack([points, place]), np.append(scene.codes, label))
        elif tool == MOVE and gaps[row] <= reach:
            self.held = row
        elif tool == REMOVE and gaps[row] <= reach and len(points) > 1:
            scene.set_rows(np.delete(points, row, axis=0), np.delete(scene.codes, row))

    def replay(self) -> dict[str, Any] | None:
        scene, plane = self.scene, self.scene.plane
        if len(scene.codes) > MOST_REPLAYED_ROWS:
            return None
        return {
            "names": plane.axis_names(), "points": plane.points.tolist(),
            "query": scene.query.tolist(), "classes": self.classes, "codes": scene.codes.tolist(),
            "k": scene.model.k, "most_k": self.reply["most_k"], "settings": scene.settings,
        }  # fmt: skip


def playground(
    X: Any, y: Any, *, k: int | None = None, query: Any = None, scale: str | None = None
) -> Playground:
    """A live picture of kNN on two features. k, query and scale are where it starts.

    >>> widget = playground(*load("green_circle"), k=3, query=[0, 0])
    """
    return Playground(X, y, k, query, scale)
