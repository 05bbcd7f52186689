"""The pictures. Each draws on the axes it is given, or on a new figure, and returns them."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ..inputs import as_classes, as_column, as_measurements
from ..models import KNN, KNNClassifier, KNNRegressor, check_model
from ..neighbors import search_of
from ..translation import _, gloss, print_anywhere
from ..validation import check_pairing, is_whole
from . import style
from .plane import Plane, no_direction

FINEST_GRID = 3000  # nine million queries, which is more pixels than a screen has
MOST_NAMED_CLASSES = 30  # a larger confusion table has no room for its numbers and names
MOST_CLASSES = 1000  # about one for each pixel
MOST_IMAGES = 100  # each has its own axes, which are slow to draw


def plot_points(
    X: Any, y: Any, ax: Axes | None = None, *, query: Any = None, legend: bool = True
) -> Axes:
    """The rows of two features, colored by class, and the query as a star.

    >>> plot_points(*load("movies"), query=[18, 90]).get_xlabel()
    'kicks'
    """
    check_pairing(X, y)
    plane = Plane(X, query)
    classes, codes = as_classes(y, len(plane.points))
    ax = ax or new_axes()
    plane.scatter(ax, classes, codes, legend)
    plane.star(ax)
    plane.frame(ax)
    return ax


def plot_neighbors(
    model: KNN, X: Any, y: Any, query: Any, ax: Axes | None = None, *, legend: bool = True
) -> Axes:
    """The training rows, a line from the query to each neighbor, and the ring that holds them.

    >>> X, y = load("movies")
    >>> ax = plot_neighbors(KNNClassifier(k=3).fit(X, y), X, y, query=[18, 90])
    """
    check_model(model)
    search, plane = search_of(model), Plane(X, query)
    matrix = search.preprocessor.transform(search.preprocessor.columns.read(X))
    if not np.array_equal(matrix, search.matrix):
        problem = _("Neighbors are training rows. Pass the X and y that the model was fit on.")
        raise ValueError(problem)
    ax = plot_points(X, y, ax, query=query, legend=legend)
    plane.frame(ax, model)
    plane.neighbor_lines(ax, model)
    if plane.lacks_direction(model):
        print_anywhere(no_direction())
    return ax


def plot_regions(
    model: Any,
    X: Any,
    y: Any,
    ax: Axes | None = None,
    resolution: int = 300,
    *,
    legend: bool = True,
) -> Axes:
    """Color the plane by what any fitted model predicts there, and draw the rows on top.

    >>> X, y = load("movies")
    >>> ax = plot_regions(KNNClassifier(k=3).fit(X, y), X, y)
    """
    if not is_whole(resolution) or not 2 <= resolution <= FINEST_GRID:
        problem = _("resolution must be a whole number from 2 to {most}. It is {given!r}.")
        raise ValueError(problem.format(most=FINEST_GRID, given=resolution))
    check_pairing(X, y)
    plane = Plane(X)
    if type(model) is KNNClassifier:
        cells, answers = plane.winners(model, resolution), model.classes_
    else:
        cells, answers = pd.factorize(
            np.asarray(model.predict(plane.grid(resolution))).ravel(), use_na_sentinel=False
        )
        cells = cells.reshape(resolution, resolution)
    ax = ax or new_axes()
    if is_regressor(model) or (np.issubdtype(answers.dtype, np.floating) and (answers % 1).any()):
        values = as_measurements(y, len(plane.points))
        across, up = plane.points.T
        dots = ax.scatter(across, up, c=values, s=plane.dot_size(), edgecolors="white")
        plane.paint(ax, answers[cells], norm=dots.norm)
        if legend:
            style.set_text(plt.colorbar(dots, ax=ax).ax.yaxis.label, getattr(y, "name", None) or "")
    else:
        labels = as_column(y, len(plane.points))
        known = getattr(model, "classes_", [])
        classes, (codes, won, _unseen) = shared_classes(labels, answers, known)
        plane.paint(ax, won[cells], **style.tints(len(classes)))
        plane.outline(ax, cells)
        plane.scatter(ax, classes, codes, legend)
    plane.frame(ax, model)
    return ax


def plot_sweep(table: pd.DataFrame, ax: Axes | None = None, **line_style: Any) -> Axes:
    """The curve of a sweep_k or cross_validate_k table, with a band of one std if it has one.

    Further arguments, such as label and color, go to Matplotlib's plot.

    >>> plot_sweep(cross_validate_k(KNNClassifier(), *load("iris"), range(1, 10))).get_ylabel()
    'accuracy'
    """
    measures = [name for name in ("accuracy", "mean", "mean_absolute_error") if name in table]
    if not measures:
        raise ValueError(_("Expected the table that sweep_k or cross_validate_k returns."))
    ax, table = ax or new_axes(), table.sort_index()
    curve = table[measures[0]]
    [line] = ax.plot(curve, **{"marker": "o", "markersize": 5, **line_style})
    if "std" in table:
        low, high = curve - table["std"], curve + table["std"]
        low, high = low.clip(lower=0), high.clip(upper=1 if "mean" in table else None)
        ax.fill_between(table.index, low, high, color=line.get_color(), alpha=0.15, linewidth=0)
    ax.set_xlabel("k")
    style.set_text(ax.yaxis.label, _("mean absolute error"))
    if measures[0] != "mean_absolute_error":
        style.set_text(ax.yaxis.label, _("accuracy"))
        ax.yaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
        ax.yaxis.set_major_formatter(PercentFormatter(1))
    if ax.get_xscale() == "log":
        ax.xaxis.set_major_formatter("{x:g}")
        ax.minorticks_off()
    else:
        ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    if "label" in line_style:
        style.add_legend(ax, *ax.get_legend_handles_labels())
    return ax


def plot_confusion(truth: Any, predicted: Any, ax: Axes | None = None) -> Axes:
    """Count each pair of true and predicted label. Right answers lie on the diagonal.

    >>> ax = plot_confusion(truth=["cat", "cat", "dog"], predicted=["cat", "dog", "dog"])
    """
    check_pairing(truth, predicted)
    rows = len(truth)
    classes, codes = shared_classes(as_column(truth, rows), as_column(predicted, rows))
    if len(classes) > MOST_CLASSES:
        problem = _(
            "There are {count:,} classes, and a confusion table can show {most:,}. "
            "If the labels are quantities, plot one against the other instead."
        )
        raise ValueError(problem.format(count=len(classes), most=MOST_CLASSES))
    counts = np.zeros((len(classes), len(classes)), dtype=int)
    np.add.at(counts, tuple(codes), 1)
    ax = ax or new_axes()
    ax.imshow(counts, cmap="Blues", vmin=0)
    style.set_text(ax.xaxis.label, _("predicted"))
    style.set_text(ax.yaxis.label, _("true"))
    if len(classes) > MOST_NAMED_CLASSES:
        return ax
    for (row, column), count in np.ndenumerate(counts):
        color = "white" if count > 0.55 * counts.max() else "black" if count else "0.6"
        size = "medium" if len(classes) <= 12 else 7
        ax.text(column, row, str(count), ha="center", va="center", color=color, size=size)
    for axis in ax.xaxis, ax.yaxis:
        ticks = axis.set_ticks(range(len(classes)))
        for tick, name in zip(ticks, classes):
            style.set_text(tick.label1, gloss(name))
        axis.set_ticklabels([tick.label1.get_text() for tick in ticks])
    if len(classes) * max(style.width_of(gloss(name)) for name in classes) > 30:
        plt.setp(ax.get_xticklabels(), rotation=35, ha="right", rotation_mode="anchor")
    return ax


def plot_digits(images: Any, titles: Sequence[Any] | None = None, axes: Any = None) -> np.ndarray:
    """Square images, one for each row of pixels, ten to a line.

    >>> X, y = load("digits")
    >>> plot_digits(X[:20], titles=y[:20]).shape
    (2, 10)
    """
    images = np.atleast_2d(np.asarray(images, dtype=float))
    side = round(images[0].size ** 0.5) if len(images) else 0
    if not 1 <= len(images) <= MOST_IMAGES or side**2 != images[0].size:
        problem = _("Expected 1 to {most} rows of square images. The shape is {shape}.")
        raise ValueError(problem.format(most=MOST_IMAGES, shape=images.shape))
    if axes is None:
        lines, columns = -(-len(images) // 10), min(len(images), 10)
        axes = plt.subplots(lines, columns, figsize=(columns, 1.3 * lines), layout="constrained")[1]
    axes = np.atleast_1d(axes)
    titles = [""] * len(images) if titles is None else list(titles)
    if axes.size < len(images) or len(titles) != len(images):
        raise ValueError(_("{count} images need as many titles and axes.", count=len(images)))
    for ax, image, title in zip(axes.flat, images, titles):
        ax.imshow(image.reshape(side, side), cmap="gray_r", vmin=images.min(), vmax=images.max())
        ax.set(xticks=[], yticks=[])
        ax.spines[:].set(visible=True, color="0.8")
        style.set_text(ax.title, title)
    for ax in axes.flat[len(images) :]:
        ax.set_axis_off()
    return axes


def is_regressor(model: Any) -> bool:
    """One of ours, or one that says so in scikit-learn's way."""
    if isinstance(model, KNN) or not hasattr(model, "__sklearn_tags__"):
        return isinstance(model, KNNRegressor)
    return model.__sklearn_tags__().estimator_type == "regressor"


def new_axes() -> Axes:
    return plt.subplots(layout="constrained")[1]


def shared_classes(*columns: Any) -> tuple[np.ndarray, list[np.ndarray]]:
    """The sorted classes of several columns of labels, and each column as positions in them."""
    labels = np.concatenate([np.asarray(column, dtype=object) for column in columns])
    classes, codes = as_classes(labels, len(labels))
    return classes, np.split(codes, np.cumsum([len(column) for column in columns])[:-1])
