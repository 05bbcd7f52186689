"""The playground's picture: rows, a query and a model, redrawn quickly when any of them changes."""

import math
from functools import partial
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from ..inputs import as_classes
from ..models import KNNClassifier
from ..translation import _, gloss
from ..validation import check_pairing
from . import style
from .plane import Plane, no_direction

RESOLUTION = 300  # as in plot_regions
LONGEST_NAME = 22  # characters of a class in the legend; a longer one would crush the map
LONGEST_AXIS_NAME = 40


class Scene:
    def __init__(self, X: Any, y: Any, query: Any, classes: list[str] | None = None) -> None:
        """With classes, y holds positions in that list."""
        check_pairing(X, y)
        self.plane = plane = Plane(X, query)
        self.query = (plane.low + plane.high) / 2 if plane.query is None else plane.query
        plane.query = self.query  # one array, which is moved in place
        self.classes, self.codes = as_classes(y, len(plane.points))
        if classes:
            self.classes, self.codes = np.array(classes, dtype=object), np.array(y)
        # Not a pyplot figure, so a notebook does not show it a second time.
        self.canvas = FigureCanvasAgg(Figure(figsize=(8, 5), dpi=90, layout="compressed"))
        self.ax = self.canvas.figure.subplots()
        self.regions = plane.paint(self.ax, np.zeros((1, 1)), **style.tints(len(self.classes)))
        names = [style.shortened(name, LONGEST_NAME) for name in self.classes]
        plane.scatter(self.ax, names, self.codes, legend=len(names) < style.LEGEND_ROWS - 1)
        self.dots = list(self.ax.collections)[: len(names)]
        self.settings: dict[str, Any] = {}
        self.winners: dict[int, np.ndarray] = {}  # the regions at each k that has been worked out

    def set_rows(self, points: np.ndarray, codes: np.ndarray) -> None:
        self.plane.points, self.codes, self.winners = points, codes, {}
        for code, dots in enumerate(self.dots):
            dots.set_offsets(points[codes == code])

    def update(self, k: int, settings: dict[str, Any]) -> None:
        """Work out as little as the change allows."""
        if settings != self.settings or not self.winners:
            X = self.plane.as_given(self.plane.points)
            self.model, self.winners = KNNClassifier(k, **settings).fit(X, self.codes), {}
        self.model.k = k
        if k not in self.winners:
            self.winners[k] = self.model.classes_[self.plane.winners(self.model, RESOLUTION)]
        if not self.settings or settings["scale"] != self.settings["scale"]:
            self.draw_frame()
        self.settings = settings

    def draw_frame(self) -> None:
        """The axes and the legend, which are drawn once and kept."""
        self.plane.frame(self.ax, self.model)
        for axis, low, high in zip([self.ax.xaxis, self.ax.yaxis], self.plane.low, self.plane.high):
            style.set_text(axis.label, style.shortened(axis.label.get_text(), LONGEST_AXIS_NAME))
            axis.set_major_formatter(partial(tick_label, span=high - low))
        longest = max(len(readable(x, np.ptp(self.ax.get_xlim()))) for x in self.ax.get_xticks())
        self.ax.locator_params("x", nbins=3 if longest > 4 else "auto")
        self.canvas.draw()
        self.frame = self.canvas.copy_from_bbox(self.canvas.figure.bbox)

    def draw(self) -> Image.Image:
        cells = self.winners[self.model.k]
        self.regions.set_data(cells)
        lines = self.plane.outline(self.ax, cells) + self.plane.neighbor_lines(self.ax, self.model)
        star = self.plane.star(self.ax)
        self.canvas.restore_region(self.frame)
        for artist in [self.regions, *lines, *self.dots, *star]:
            self.ax.draw_artist(artist)
        for artist in lines + star:
            artist.remove()
        return Image.fromarray(np.asarray(self.canvas.buffer_rgba()))

    def describe(self) -> str:
        """The vote in words."""
        neighbors = self.model.explain(self.query)
        neighbors["label"] = self.classes[neighbors["label"]]
        where = ", ".join(map(readable, self.query, self.plane.high - self.plane.low))
        vote = describe_vote(neighbors, self.model.weights)
        vote = no_direction() if self.plane.lacks_direction(self.model) else vote
        return _("k = {k} at ({where}). {vote}", k=self.model.k, where=where, vote=vote)


def describe_vote(neighbors: Any, weights: str = "uniform") -> str:
    totals = neighbors.groupby("label", sort=False)["weight"].sum()
    are_digits = all(str(label).isdigit() for label in totals.index)
    form = _("{total:.3g} for {label}") if are_digits else "{label} {total:.3g}"
    counts = ", ".join(
        form.format(label=gloss(each), total=total) for each, total in totals.items()
    )
    is_tied = (totals == totals.max()).sum() > 1
    why = _(", because a tied vote goes to the tied class with the nearest member") * int(is_tied)
    facts = {"counts": counts, "winner": gloss(totals.idxmax()), "why": why}
    kind = _("Votes") if weights == "uniform" else _("Weights")
    return _("{kind}: {counts}. Prediction: {winner}{why}.", kind=kind, **facts)


def tick_label(value: float, position: int, span: float) -> str:
    return readable(value, span / 10)


def readable(value: float, span: float) -> str:
    """A coordinate to about a thousandth of its axis, as in 1,250,000 or 51.5074."""
    decimals = 2 - math.floor(math.log10(span))
    if not -9 < decimals < 9:
        return f"{value:.4g}"
    text = f"{round(value, decimals) + 0:{',' * int(abs(value) >= 1e4)}.{max(decimals, 0)}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text
