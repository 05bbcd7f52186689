"""The playground. The browser sends the controls' state, and Python answers with a picture."""

from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import traitlets
from anywidget import AnyWidget
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from ..models import CHOICES, KNNClassifier
from ..validation import as_classes, check_k
from . import style
from .plane import Plane

RESOLUTION = 300  # as in plot_regions
MOST_K = 50  # the regions at every k on the slider are worked out in advance
SETTINGS = ("metric", "weights", "scale")


class Playground(AnyWidget):
    _esm = Path(__file__).with_name("playground.js").read_text(encoding="utf-8")
    choices = traitlets.Dict({name: list(CHOICES[name]) for name in SETTINGS}).tag(sync=True)
    most_k = traitlets.Int().tag(sync=True)
    request = traitlets.Dict().tag(sync=True)  # k, the settings, the last click, a serial number
    reply = traitlets.Dict().tag(sync=True)  # the picture, the tally, and that serial number

    def __init__(self, X: Any, y: Any, k: int | None, query: Any, scale: str | None) -> None:
        self.plane = Plane(X, query)
        if self.plane.query is None:
            self.plane.query = (self.plane.low + self.plane.high) / 2
        rows = len(self.plane.points)
        k = min(5, rows) if k is None else k
        check_k(k, rows)
        # Not a pyplot figure, so a notebook does not show it a second time.
        self.canvas = FigureCanvasAgg(Figure(figsize=(8, 5), dpi=90, layout="compressed"))
        self.ax = self.canvas.figure.subplots()
        classes, codes = as_classes(y, rows)
        self.y = classes[codes]
        self.regions = self.plane.paint(self.ax, np.zeros((1, 1)), **style.tints(len(classes)))
        self.plane.scatter(self.ax, classes, codes)
        self.settings: dict[str, Any] = {}
        super().__init__(most_k=min(rows, max(k, MOST_K)))
        self.request = {
            "k": int(k), "metric": "euclidean", "weights": "uniform", "scale": scale, "serial": 0
        }  # fmt: skip

    @traitlets.observe("request")
    def answer(self, change: Any) -> None:
        request = change.new
        if click := request.get("click"):  # as shares of the picture, from its lower left
            point = self.ax.transData.inverted().transform(click * self.canvas.figure.bbox.size)
            if (self.plane.low <= point).all() and (point <= self.plane.high).all():
                self.plane.query = point
        if (settings := {name: request[name] for name in SETTINGS}) != self.settings:
            self.refit(settings)
        self.model.k = request["k"]
        self.reply = {"png": self.draw(), "tally": self.tally(), "serial": request["serial"]}

    def refit(self, settings: dict[str, Any]) -> None:
        """One search for the regions at every k, and one drawing of all that k cannot change."""
        X = self.plane.as_given(self.plane.points)  # a copy: the caller's table may have changed
        self.model = KNNClassifier(self.most_k, **settings).fit(X, self.y)
        ks = range(1, self.most_k + 1)
        self.winners = self.model._answers_by_k(self.plane.grid(RESOLUTION), ks)
        self.plane.frame(self.ax, self.model)
        self.canvas.draw()
        self.backdrop = self.canvas.copy_from_bbox(self.canvas.figure.bbox)
        self.settings = settings

    def draw(self) -> bytes:
        cells = self.winners[:, self.model.k - 1].reshape(RESOLUTION, RESOLUTION)
        self.regions.set_data(cells)
        points: list[Artist] = list(self.ax.collections)
        lines = self.plane.outline(self.ax, cells) + self.plane.neighbor_lines(self.ax, self.model)
        star = self.plane.star(self.ax)
        self.canvas.restore_region(self.backdrop)
        for artist in [self.regions, *lines, *points, *star]:
            self.ax.draw_artist(artist)
        for artist in lines + star:
            artist.remove()
        png = BytesIO()
        Image.fromarray(np.asarray(self.canvas.buffer_rgba())).save(png, "png", compress_level=1)
        return png.getvalue()

    def tally(self) -> str:
        query = self.plane.query
        assert query is not None
        totals = self.model.explain(query).groupby("label", sort=False)["weight"].sum()
        votes = ", ".join(f"{label} {total:.3g}" for label, total in totals.items())
        kind = "Votes" if self.model.weights == "uniform" else "Weights"
        return (
            f"k = {self.model.k} at ({query[0]:.4g}, {query[1]:.4g}). {kind}: {votes}. "
            f"Prediction: {self.model.predict(query)[0]}."
        )

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """The live widget, with a still picture for viewers that have no kernel behind them."""
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return data | {"image/png": self.reply["png"], "text/plain": self.reply["tally"]}, metadata


def playground(
    X: Any, y: Any, *, k: int | None = None, query: Any = None, scale: str | None = None
) -> Playground:
    """A live picture of kNN on two features. k, query and scale are where it starts.

    >>> widget = playground(*load("green_circle"), k=3, query=[0, 0])
    """
    return Playground(X, y, k, query, scale)
