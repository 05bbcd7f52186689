"""The plane of two features, on which points, regions and neighbors are drawn."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist, setp
from matplotlib.axes import Axes
from matplotlib.image import AxesImage

from ..inputs import read_rows
from ..models import KNN, KNNClassifier, quick_vote_of
from ..neighbors import search_of
from ..search import METRICS, norms
from ..shortcuts.regions import winners_on_grid
from ..translation import _, gloss
from . import style

LONGEST_LEGEND = 40  # three columns; any more would leave no room for the plot
ROUNDING = 1e-9  # of the frame; steps of the star away and back do not cancel exactly
GAP = [np.nan, np.nan]  # Matplotlib breaks a line here, so one line can draw many segments
DOT: dict[str, Any] = {"edgecolors": "white", "linewidths": 0.6, "zorder": 3}
STAR: dict[str, Any] = {"marker": "*", "s": 380, "c": "black", "edgecolors": "white", "zorder": 5}


class Plane:
    """Rows with two features, and a frame that holds them and the query."""

    def __init__(self, X: Any, query: Any = None) -> None:
        self.columns, values = read_rows(X)
        self.points = np.array(values, dtype=float, order="C")
        if len(self.columns.names) != 2 or self.columns.categories:
            problem = _(
                "A picture needs two number columns, and X has {names}. Pick two, as in "
                'X[["first", "second"]], and fit any model on just those.'
            )
            raise ValueError(problem.format(names=self.columns.names))
        self.query = None if query is None else self.columns.read_one(query)[0].astype(float)
        shown = self.points if self.query is None else np.vstack([self.points, self.query])
        spans = np.ptp(shown, axis=0)
        margins = np.where(spans > 0, 0.1 * spans, 1)
        self.low, self.high = shown.min(axis=0) - margins, shown.max(axis=0) + margins

    def as_given(self, points: np.ndarray) -> Any:
        """Points in the form in which X came, for asking a model."""
        return pd.DataFrame(points, columns=self.columns.names) if self.columns.by_name else points

    def axis_names(self) -> list[str]:
        by_name, names = self.columns.by_name, self.columns.names
        return [str(name) if by_name else _("feature {number}", number=name) for name in names]

    def grid(self, resolution: int) -> Any:
        """The center of each cell of a square grid over the frame, row by row from the bottom."""
        steps = (np.arange(resolution)[:, None] + 0.5) / resolution
        across, up = np.meshgrid(*(self.low + steps * (self.high - self.low)).T)
        return self.as_given(np.column_stack([across.ravel(), up.ravel()]))

    def winners(self, model: KNNClassifier, resolution: int) -> np.ndarray:
        """What the model predicts in each cell of the grid, as a position among its classes."""
        search = search_of(model)
        grid = search.preprocessor.columns.read(self.grid(resolution)).astype(float)
        square = grid.reshape(resolution, resolution, 2)
        return winners_on_grid(search, quick_vote_of(model), square, model.k)

    def scaling(self, model: Any) -> np.ndarray:
        """The model's origin, and how far one unit of its distance reaches, along our two axes."""
        if not isinstance(model, KNN):
            return np.array([[0, 0], [1, 1]])
        preprocessor = search_of(model).preprocessor
        order = preprocessor.columns.read(self.as_given(np.array([[0, 1]])))[0]
        return np.array([preprocessor.shift, preprocessor.spread])[:, np.argsort(order)]

    def lacks_direction(self, model: KNN) -> bool:
        """Is the query at the origin, from which the model measures angles?"""
        is_there = np.abs(self.query - self.scaling(model)[0]) < ROUNDING * (self.high - self.low)
        return model.metric == "cosine" and bool(is_there.all())

    def frame(self, ax: Axes, model: Any = None) -> None:
        """Name the axes, and let equal distances look equal unless the plot would be too thin."""
        for axis, name in zip([ax.xaxis, ax.yaxis], self.axis_names()):
            style.set_text(axis.label, gloss(name))
        ax.set(xlim=(self.low[0], self.high[0]), ylim=(self.low[1], self.high[1]))
        spread = self.scaling(model)[1]
        width, height = (self.high - self.low) / spread
        ax.set_aspect(spread[0] / spread[1] if 1 / 4 < height / width < 4 else "auto")

    def paint(self, ax: Axes, cells: np.ndarray, **settings: Any) -> AxesImage:
        extent = (self.low[0], self.high[0], self.low[1], self.high[1])
        settings |= {"interpolation": "nearest", "interpolation_stage": "data"}
        return ax.imshow(cells, origin="lower", extent=extent, **settings)

    def outline(self, ax: Axes, cells: np.ndarray) -> list[Artist]:
        """The boundaries: a short line wherever two cells side by side differ."""
        upright = np.argwhere(cells[:, 1:] != cells[:, :-1])[:, None] + [[0, 1], [1, 1], GAP]
        level = np.argwhere(cells[1:] != cells[:-1])[:, None] + [[1, 0], [1, 1], GAP]
        corners = np.vstack([upright, level]).reshape(-1, 2)[:, ::-1] / len(cells)
        path = self.low + corners * (self.high - self.low)
        is_striped = max(len(upright), len(level)) > 10 * len(cells)  # bold lines would smear
        width = 0.12 if is_striped else 0.7
        return [*ax.plot(*path.T, color="0.45", linewidth=width, zorder=1, snap=False)]

    def dot_size(self) -> float:
        return float(np.clip(600 / len(self.points) ** 0.5, 14, 120))

    def scatter(self, ax: Axes, classes: Any, codes: np.ndarray, legend: bool = True) -> None:
        """Each class in its own color and marker. A class with no points keeps its place."""
        handles, names = [], [gloss(name) for name in classes]
        across, up = self.points.T
        for code, color in enumerate(style.colors(len(classes))):
            mine = codes == code
            look = {
                "color": color,
                "marker": style.MARKERS[code % len(style.MARKERS)],
                "s": self.dot_size(),
            }
            handles.append(ax.scatter(across[mine], up[mine], **look, **DOT))
        if self.query is not None:
            handles.append(ax.scatter([], [], **STAR))
            names.append(_("query"))
        if legend and len(names) <= LONGEST_LEGEND:
            keys: Any = style.add_legend(ax, handles, names).legend_handles
            setp(keys[: len(classes)], sizes=[110])  # readable, however small the points

    def star(self, ax: Axes) -> list[Artist]:
        return [] if self.query is None else [ax.scatter(*self.query, **STAR)]

    def neighbor_lines(self, ax: Axes, model: KNN) -> list[Artist]:
        """A line from the query to each neighbor, and the ring through the farthest of them."""
        assert self.query is not None
        if self.lacks_direction(model):
            return []
        [distances], [rows] = model.kneighbors(self.as_given(self.query[None]))
        path = np.full((len(rows), 3, 2), GAP)
        path[:, 0], path[:, 1] = self.query, self.points[rows]
        origin, spread = self.scaling(model)
        if model.metric == "cosine":  # the ring is a wedge: two rays from the origin
            middle = np.angle(complex(*(self.query - origin) / spread))
            left, right = rays(middle + np.arccos(max(1 - distances[-1], -1)) * np.array([1, -1]))
            reach = (np.abs([self.low, self.high] - origin) / spread).sum()
            ring = origin + spread * reach * np.array([left, [0, 0], right])
        else:
            angles = np.linspace(0, 2 * np.pi, 721)
            radii = distances[-1] / norms(rays(angles), METRICS[model.metric])
            ring = self.query + spread * radii[:, None] * rays(angles)
        return [
            *ax.plot(*path.reshape(-1, 2).T, color="0.15", linewidth=1.3, zorder=2),
            *ax.plot(*ring.T, color="0.15", linewidth=1.5, linestyle="--", zorder=2),
        ]


def no_direction() -> str:
    return _(
        "Cosine distance compares directions from this very spot, so the query has no direction "
        "here, and no row is nearer than another. Move it."
    )


def rays(angles: np.ndarray) -> np.ndarray:
    return np.column_stack([np.cos(angles), np.sin(angles)])
