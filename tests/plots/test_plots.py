"""Pictures, judged by their pixels."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib import font_manager
from matplotlib.colors import to_rgba
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from knn_teach import (
    KNNClassifier,
    KNNRegressor,
    load,
    playground,
    plot_confusion,
    plot_digits,
    plot_neighbors,
    plot_points,
    plot_regions,
    plot_sweep,
    sweep_k,
)
from knn_teach.neighbors import search_of
from knn_teach.plots import fonts

AWKWARD = ["$5-$10", "<b>", "_other", "$^$"]


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def pixel(ax, point):
    ax.figure.canvas.draw()
    across, up = ax.transData.transform(point).astype(int)
    return np.asarray(ax.figure.canvas.buffer_rgba())[-up, across, :3] / 255


def circle(count):
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    return np.column_stack([np.cos(angles), np.sin(angles)])


@pytest.mark.parametrize("model", [KNNClassifier(1), DecisionTreeClassifier(random_state=0)])
@pytest.mark.parametrize(
    "labels", [[10, 1, 2], [-1, 3, 1], ["pear", "fig", "kiwi"], [*range(10)], [*range(13)], AWKWARD]
)
def test_the_region_under_a_point_has_its_color(model, labels):
    X = circle(len(labels))
    ax = plot_regions(model.fit(X, labels), X, labels)
    assert legend(ax) == [str(label) for label in sorted(labels)]
    colors = np.array([pixel(ax, point) for point in X])
    assert len(np.unique(colors, axis=0)) == len(labels)
    for points in ax.collections:
        points.set_visible(False)
    under = np.array([pixel(ax, point) for point in X])
    assert under == pytest.approx(0.7 + 0.3 * colors, abs=0.01)


def test_a_class_that_wins_nowhere_keeps_its_place():
    X, y = [[0, 0], [0, 1], [0, 0.5], [5, 0], [5, 1], [5, 0.5], [0.1, 0.5]], list("bbbccca")
    ax = plot_regions(KNNClassifier(3).fit(X, y), X, y)
    assert legend(ax) == ["a", "b", "c"]
    assert pixel(ax, [4, 0.5]) == pytest.approx(0.7 + 0.3 * pixel(ax, [5, 0.5]), abs=0.01)


@pytest.mark.parametrize(
    ("model", "y"), [(KNNRegressor(1), [1, 2, 3, 9]), (DecisionTreeRegressor(), [1.5, 2, 3, 9])]
)
def test_a_regressor_is_drawn_on_a_scale(model, y):
    ax = plot_regions(model.fit(circle(4), y), circle(4), pd.Series(y, name="price"))
    assert np.unique(ax.images[0].get_array()).tolist() == y
    assert ax.figure.axes[1].get_ylabel() == "price"


def test_the_boundary_lies_halfway_between_two_rows():
    X, y = [[1, 5], [3, 5]], ["a", "b"]
    [boundary] = plot_regions(KNNClassifier(1).fit(X, y), X, y).lines
    corners = boundary.get_xydata()
    assert np.nanmin(corners, axis=0) == pytest.approx([2, 4])
    assert np.nanmax(corners, axis=0) == pytest.approx([2, 6])


def test_a_long_legend_stays_on_the_figure():
    ax = plot_points(circle(30), range(30))
    ax.figure.canvas.draw()
    assert ax.get_legend().get_window_extent().height < ax.figure.bbox.height


def test_names_are_drawn_as_typed():
    X = pd.DataFrame(circle(4), columns=["$a_$", "_b"])
    points, table = plot_points(X, AWKWARD), plot_confusion(AWKWARD, AWKWARD[::-1])
    for ax in points, table:
        ax.figure.canvas.draw()  # "$^$" would raise if it were taken for math
    assert points.get_xlabel() == "$a_$"
    assert [text.get_text() for text in table.get_yticklabels()] == sorted(AWKWARD)
    assert all(f"{name} 1" in playground(X, AWKWARD).reply["tally"] for name in AWKWARD)


def chinese_pictures():
    X = pd.DataFrame(circle(2), columns=["密度", "含糖率"])
    axes = plot_points(X, ["是", "否"]), plot_confusion(["是", "否"], ["是", "是"])
    for ax in axes:
        ax.figure.canvas.draw()  # a missing glyph would warn, and warnings are errors
    return axes[0]


def test_chinese_names_need_no_installed_font(monkeypatch, capsys):
    fonts_here = font_manager.fontManager.ttflist
    ours = [font for font in fonts_here if "mpl-data" in font.fname or font.name == fonts.CHINESE]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", ours)
    assert chinese_pictures().get_xlabel() == "密度"
    assert capsys.readouterr().out == ""
    assert font_manager.get_font(fonts.file_of(fonts.CHINESE)).family_name == fonts.CHINESE


def test_letters_that_no_font_has_get_codes_and_one_note(capsys):
    fonts.note_missing_font.cache_clear()
    assert legend(plot_points(circle(2), ["ก", "ข"])) == ["[E01]", "[E02]"]
    assert capsys.readouterr().out.count("Note:") == 1


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev", "cosine"])
@pytest.mark.parametrize("scale", [None, "standard"])
def test_the_ring_is_at_the_distance_of_the_last_neighbor(metric, scale):
    X, y = load("iris")
    X, query = X.iloc[:, 1:3], [3.3, 4.4]
    model = KNNClassifier(7, metric, scale=scale).fit(X, y)
    swapped = X.iloc[:, ::-1]  # the picture's columns need not be in the model's order
    spokes, ring = plot_neighbors(model, swapped, y, query[::-1]).lines
    [distances], [rows] = model.kneighbors(query)
    assert (spokes.get_xydata()[1::3] == swapped.iloc[rows].to_numpy()).all()
    scaled = search_of(model).preprocessor.transform
    center = KNNClassifier(1, metric).fit(scaled(np.array([query])), [0])
    assert center.kneighbors(scaled(ring.get_xydata()[::2, ::-1]))[0] == pytest.approx(
        distances[-1]
    )


def test_classes_have_the_colors_of_the_style_sheet():
    with plt.style.context("knn_teach.lesson"):
        ax = plot_points(circle(3), list("abc"))
        drawn = [tuple(points.get_facecolor()[0]) for points in ax.collections]
        assert drawn == [to_rgba(name) for name in ("C0", "C1", "C2")]


def test_a_sweep_is_drawn_in_order_of_k():
    model = KNNClassifier(1).fit([0, 4, 5], list("abb"))
    ax = plot_sweep(sweep_k(model, [1, 2.1, 6, 7], list("aabb"), [3, 1]), label="$a$", color="red")
    [line] = ax.lines
    assert line.get_xydata().tolist() == [[1, 0.75], [3, 0.5]] and line.get_color() == "red"
    assert (ax.get_xlabel(), ax.get_ylabel(), legend(ax)) == ("k", "accuracy", ["$a$"])
    assert float(ax.yaxis.get_major_formatter()(0.5).removesuffix("%")) == 50
    assert not ax.collections


@pytest.mark.parametrize(
    ("measure", "name", "top"),
    [("mean", "accuracy", 1), ("mean_absolute_error", "mean absolute error", 1.125)],
)
def test_the_band_is_one_std_wide_and_keeps_to_possible_scores(measure, name, top):
    ax = plot_sweep(pd.DataFrame({measure: [0.125, 0.875], "std": [0.5, 0.25]}, index=[1, 2]))
    corners = {tuple(point) for point in ax.collections[0].get_paths()[0].vertices}
    assert corners == {(1, 0), (1, 0.625), (2, 0.625), (2, top)}
    assert ax.get_ylabel() == name


def test_digits_are_upright_in_order_and_on_one_scale():
    axes = plot_digits(np.arange(48).reshape(12, 4), titles="abcdefghijkl")
    assert axes.shape == (2, 10)
    assert [ax.get_title() for ax in axes.flat] == [*"abcdefghijkl", *[""] * 8]
    assert [ax.axison for ax in axes.flat] == [True] * 12 + [False] * 8
    assert axes[1, 0].images[0].get_array().tolist() == [[40, 41], [42, 43]]
    assert axes[1, 0].yaxis_inverted()  # the first line of pixels is at the top
    assert pixel(axes[0, 0], [0, 0]).tolist() == [1, 1, 1]  # no ink is white
    assert pixel(axes[0, 0], [1, 1]).min() > 0.9
    assert pixel(axes[1, 1], [1, 1]).tolist() == [0, 0, 0]


def test_confusion_has_truth_in_its_rows():
    assert plot_confusion(list("aab"), list("acc")).images[0].get_array().tolist() == [
        [1, 0, 1],
        [0, 0, 1],
        [0, 0, 0],
    ]


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda X, y: plot_points(X, y), "two number columns"),
        (lambda X, y: plot_regions(KNNClassifier(), X.iloc[:, :2], y), "fit"),
        (lambda X, y: plot_regions(KNNClassifier(), X, y, resolution=10**5), "2 to 3000"),
        (lambda X, y: plot_confusion(range(10_000), range(10_000)), "can show 1,000"),
        (lambda X, y: playground(np.ones((3000, 2)), [0] * 3000, k=2000), "from 1 to 200"),
        (lambda X, y: plot_sweep(X), "sweep_k"),
        (lambda X, y: plot_digits(X.iloc[:5, :3]), "square"),
        (lambda X, y: plot_digits(X), "1 to 100"),
        (lambda X, y: playground(X.iloc[:, :2], y, k=151), "from 1 to 150"),
        (
            lambda X, y: plot_neighbors(
                KNNClassifier().fit(X.iloc[:, :2], y), X.iloc[::-1, :2], y, [5, 3]
            ),
            "fit on",
        ),
    ],
)
def test_bad_input_is_named_before_a_figure_opens(draw, message):
    with pytest.raises(ValueError, match=message):
        draw(*load("iris"))
    assert not plt.get_fignums()
