"""A playground for a page with no kernel: Python draws each state now, and the page shows one."""

from base64 import b64encode
from collections.abc import Collection
from io import BytesIO
from itertools import product
from typing import Any

import matplotlib.style
import numpy as np
import pandas as pd
from PIL import Image

from ..neighbors import CHOICES
from .playground import SETTINGS, menu
from .scene import Scene

COLORS = 48  # enough for smooth edges, and a frame is a quarter of the size


def record(replay: dict[str, Any], menus: Collection[str], budget: float) -> dict[str, Any]:
    """The controls, and a frame for each of their states. budget is in bytes of the page."""
    controls: dict[str, list[Any]] = {
        name: list(CHOICES[name]) for name in SETTINGS if name in menus
    }
    states = [dict(zip(controls, values)) for values in product(*controls.values())]
    with matplotlib.style.context("knn_teach.lesson"):
        X = pd.DataFrame(replay["points"], columns=replay["names"])
        scene = Scene(X, replay["codes"], replay["query"], replay["classes"])

        def frame(state: dict[str, Any], k: int) -> dict[str, str]:
            scene.update(k, replay["settings"] | state)
            return {"picture": data_address(scene.draw()), "tally": scene.describe()}

        size = max(len(frame(states[0], k)["picture"]) for k in {1, replay["k"], replay["most_k"]})
        ks = spread_ks(replay["k"], replay["most_k"], int(budget / size / len(states)))
        frames = [frame(state, k) for state in states for k in ks]  # the last control runs fastest
    start = {name: values.index(replay["settings"][name]) for name, values in controls.items()}
    start["k"] = ks.index(replay["k"])
    controls["k"] = ks
    first = np.ravel_multi_index(list(start.values()), [len(each) for each in controls.values()])
    shown = {name: menu(name) for name in controls if name in SETTINGS}
    shown["k"] = {"title": "k", "values": ks}
    return {"controls": shown, "start": start, "frames": frames, "first": int(first)}


def spread_ks(start: int, most: int, count: int) -> list[int]:
    """Every k if there is room, or else mostly small ones, where the picture changes fastest."""
    for steps in range(8 * most, 0, -1):
        ks = sorted({start, *np.geomspace(1, most, steps).round().astype(int).tolist()})
        if len(ks) <= count:
            return ks
    return [start]


def data_address(picture: Image.Image) -> str:
    few_colors = picture.convert("RGB").quantize(COLORS, Image.Quantize.FASTOCTREE)
    palette = few_colors.getpalette() or []
    few_colors.putpalette([255 if level > 250 else level for level in palette])  # white stays white
    few_colors.save(png := BytesIO(), "png")
    return "data:image/png;base64," + b64encode(png.getvalue()).decode()
