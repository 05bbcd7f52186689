"""The playground and the pad, driven by the requests that a browser would send."""

from io import BytesIO

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from knn_teach import KNNClassifier, digit_pad, load, playground, plot_regions
from knn_teach.plots.playground import ADD, MOVE, MOVE_QUERY, REMOVE


def test_a_step_of_k_gives_the_picture_of_that_k():
    X, y = load("green_circle")
    widget = playground(X, y, k=3, query=[0, 0])
    for serial, k in enumerate([5, 4, 5], 1):
        widget.request = widget.request | {"k": k, "serial": serial}
    assert widget.reply["tally"].endswith("Votes: triangle 2, square 3. Prediction: square.")
    assert widget.reply["png"] == playground(X, y, k=5, query=[0, 0]).reply["png"]
    regions = plot_regions(KNNClassifier(5).fit(X, y), X, y).images[0].get_array()
    assert (widget.scene.regions.get_array() == regions).all()
    assert Image.open(BytesIO(widget._repr_mimebundle_()[0]["image/png"])).size == (720, 480)


def test_the_playground_has_its_axes_and_legend():
    widget = playground(*load("green_circle"))
    picture = np.asarray(Image.open(BytesIO(widget.reply["png"])))
    assert (picture[..., 3] == 255).all()
    assert picture[:, : int(widget.scene.ax.bbox.x0) - 5, :3].min() == 0  # the labels of the y axis


def test_the_playground_keeps_to_the_rows_that_it_draws():
    X, y = load("green_circle")
    widget = playground(X, y, k=3, query=[0, 0])
    X *= 100
    y[:] = "square"
    widget.request = widget.request | {"weights": "distance", "serial": 1}
    assert "triangle 1.77, square 0.667" in widget.reply["tally"]


def act(widget, tool, *events, label=0):
    """Each event is a type, with a place on the map or the direction of a step."""
    scene, sent = widget.scene, []
    for kind, *at in events:
        if kind in ("press", "drag"):
            across, up = scene.ax.transData.transform(at) / scene.canvas.figure.bbox.size
            at = [across, 1 - up]
        sent.append({"type": kind, "at": at or None, "tool": tool, "label": label})
    widget.request = widget.request | {"events": sent, "serial": widget.request["serial"] + 1}
    return widget.reply["tally"]


@pytest.fixture
def three():
    return playground([[0, 0], [4, 4], [8, 8]], ["a", "b", "b"], k=1, query=[1, 1])


def test_the_query_follows_a_drag_and_stays_in_the_frame(three):
    assert "at (2, 1)" in act(three, MOVE_QUERY, ("press", 5, 5), ("drag", 2, 1))
    assert "at (8.8, 1)" in act(three, MOVE_QUERY, ("drag", 50, 1), ("release",))
    assert "at (8.8, 1)" in act(three, MOVE_QUERY, ("press", 10, 5))  # on the legend


def test_points_are_added_moved_removed_and_put_back(three):
    start = three.reply["png"]
    assert "Prediction: b" in act(three, ADD, ("press", 1.5, 1), ("release",), label=1)
    assert "Prediction: a" in act(three, MOVE, ("press", 1.6, 1), ("drag", 7, 1), ("release",))
    assert "Prediction: a" in act(three, REMOVE, ("press", 2, 2))  # too far from any
    assert "Prediction: b" in act(three, REMOVE, ("press", 0, 0))
    assert three.reply["png"] == playground_of([[4, 4], [8, 8], [7, 1]], like=three)
    act(three, REMOVE, ("reset",))
    assert three.reply["png"] == start


def playground_of(points, like):
    """The picture of class b alone at these points, drawn afresh in the same frame."""
    fresh = playground([[0, 0], [4, 4], [8, 8]], ["a", "b", "b"], k=1, query=like.scene.query)
    fresh.scene.set_rows(np.array(points, dtype=float), np.ones(3, dtype=int))
    act(fresh, MOVE_QUERY)
    return fresh.reply["png"]


def test_the_keyboard_does_all_that_the_pointer_does(three):
    assert "at (1.48, 1)" in act(three, MOVE_QUERY, ("step", 5, 0))
    act(three, MOVE, ("enter",), ("step", 0, 10), ("enter",), ("step", 10, 0))
    assert three.scene.plane.points[0] == pytest.approx([1.48, 1.96])
    act(three, ADD, ("enter",))
    assert three.scene.plane.points[3] == pytest.approx([2.44, 1.96])
    three.request = three.request | {"k": 4, "events": [], "serial": 9}
    assert act(three, REMOVE, *[("enter",)] * 9).startswith("k = 1 ")
    assert three.reply["most_k"] == 1


def test_a_click_lets_go_of_a_point_that_the_keyboard_holds(three):
    act(three, MOVE, ("enter",))
    act(three, MOVE_QUERY, ("press", 6, 2))
    assert three.scene.plane.points[0].tolist() == [1, 1]


def test_a_tied_vote_is_explained():
    tallies = [playground(*load("green_circle"), k=k, query=[0, 0]).reply["tally"] for k in (3, 4)]
    assert ["Prediction: triangle, because a tied vote" in each for each in tallies] == [
        False,
        True,
    ]


def test_under_cosine_a_query_at_the_origin_has_no_vote():
    widget = playground(*load("green_circle"), query=[0, 0])
    widget.request = widget.request | {"metric": "cosine", "serial": 1}
    assert "no direction" in widget.reply["tally"] and "Prediction" not in widget.reply["tally"]
    assert "Prediction" in act(widget, MOVE_QUERY, ("step", 1, 0), ("step", 5, 0))
    assert "no direction" in act(widget, MOVE_QUERY, ("step", -1, 0), ("step", -5, 0))
    assert widget.scene.plane.neighbor_lines(widget.scene.ax, widget.scene.model) == []


def test_long_names_prices_and_latitudes():
    X = pd.DataFrame({"price": [250_000, 2_250_000], "latitude": [51.5012, 51.5136]})
    widget = playground(X, ["x" * 65 + "a", "x" * 65 + "b"], scale="minmax")
    assert "at (1,250,000, 51.5074)" in widget.reply["tally"]
    assert widget.scene.ax.bbox.width > 350
    assert len({text.get_text() for text in widget.scene.ax.get_legend().get_texts()}) == 3


def test_chinese_names_bring_no_warning(caplog, recwarn):
    widget = playground(pd.DataFrame({"密度": [0, 1], "含糖率": [1, 0]}), ["是", "否"])
    widget.request = widget.request | {"scale": "standard", "serial": 1}
    assert not caplog.records and not recwarn.list


def arc(center, radii, start, stop):
    angles = np.radians(np.linspace(start, stop, 20))
    return (center + np.column_stack([np.cos(angles), -np.sin(angles)]) * radii).tolist()


# Strokes in a box 6 wide and 10 high, from its top left.
DRAWINGS = [
    [arc([3, 5], [3, 5], 90, 450)],
    [[[3.5, 0], [2.5, 10]]],
    [[*arc([3, 2.7], [2.7, 2.7], 170, -40), [0, 10], [6, 10]]],
    [arc([2.7, 2.4], [2.8, 2.4], 150, -90) + arc([2.7, 7.4], [3.2, 2.6], 90, -150)],
    [[[2, 0], [0, 6], [6, 6]], [[4.5, 2], [4.2, 10]]],
    [[[5.5, 0], [1, 0], [0.7, 4.5], *arc([2.6, 7], [3.2, 3], 120, -150)]],
    [[[4, 0], [1, 4], *arc([3, 7.4], [2.8, 2.6], 180, 520)]],
    [[[0, 0], [6, 0], [2, 10]], [[1.5, 5], [6, 5]]],
    [arc([3, 2.3], [2.4, 2.3], 0, 360), arc([3, 7.3], [2.8, 2.7], 0, 360)],
    [[*arc([3, 2.7], [2.8, 2.7], 0, 360), [5.8, 7], *arc([3, 7.5], [2.8, 2.5], 0, -150)]],
]


def test_the_pad_reads_small_drawings_only_when_it_prepares_them():
    pad, right = digit_pad(*load("digits_train")), {True: 0, False: 0}
    for digit, drawing in enumerate(DRAWINGS):
        strokes = [(np.array(stroke) / 25 + 0.1).tolist() for stroke in drawing]
        for prepare in right:
            pad.request = {"strokes": strokes, "prepare": prepare, "serial": 1}
            right[prepare] += f"Prediction: {digit}" in pad.reply["tally"]
    assert right[True] == 10 and right[False] <= 3


@pytest.mark.parametrize("strokes", [[], [[[0.5, 0.5]]], [[[0, 0.5], [1, 0.5]]]])
def test_the_pad_takes_nothing_a_dot_and_a_dash(strokes):
    pad = digit_pad(*load("digits"), k=9)
    pad.request = {"strokes": strokes, "prepare": True, "serial": 1}
    assert ("Prediction" if strokes else "Draw a digit") in pad.reply["tally"]
    with pytest.raises(ValueError, match="64 pixels"):
        digit_pad(*load("iris"))
