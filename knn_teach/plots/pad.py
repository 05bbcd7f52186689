"""The pad: draw a digit, and see its 64 pixels, its nearest training digits and the vote."""

from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from ..models import KNNClassifier
from ..neighbors import search_of
from ..translation import _
from ..validation import check_pairing
from . import strokes, style
from .live import LivePicture, script
from .scene import describe_vote

MOST_SHOWN = 5  # neighbors; more would be too small to read
# A small seven in a corner, which is read rightly only when it is prepared.
EXAMPLE = [[[0.14, 0.16], [0.44, 0.14], [0.25, 0.6]], [[0.22, 0.38], [0.46, 0.38]]]


class Pad(LivePicture):
    _esm = script("pad.js")

    def __init__(self, X: Any, y: Any, k: int) -> None:
        check_pairing(X, y)
        self.model = KNNClassifier(k).fit(np.asarray(X), y)
        if self.model.n_features_in_ != 64:
            raise ValueError(_('The pad needs images of 64 pixels, as in load("digits_train").'))
        self.canvas = FigureCanvasAgg(Figure(figsize=(8, 2.6), dpi=90, layout="constrained"))
        self.axes = self.canvas.figure.subplots(1, 1 + min(k, MOST_SHOWN))
        for ax in self.axes:
            ax.imshow(np.zeros((8, 8)), cmap="gray_r", vmin=0, vmax=16)
            ax.set(xticks=[], yticks=[])
            ax.spines[:].set(visible=True, color="0.8")
        super().__init__()
        self.request = {"strokes": EXAMPLE, "prepare": True, "serial": 0}

    def respond(self, request: dict[str, Any]) -> tuple[Image.Image, dict[str, Any]]:
        drawn = [np.array(stroke, dtype=float) for stroke in request["strokes"]]
        query = strokes.pixels(strokes.prepared(drawn) if drawn and request["prepare"] else drawn)
        neighbors = self.model.explain(query)
        images = [query, *search_of(self.model).matrix[neighbors.index] * bool(drawn)]
        names = [_("neighbor: {label}", label=n) if drawn else " " for n in neighbors["label"]]
        for ax, image, title in zip(self.axes, images, [_("the query"), *names]):
            ax.images[0].set_data(image.reshape(8, 8))
            style.set_text(ax.title, title)
        self.canvas.draw()
        tally = describe_vote(neighbors) if drawn else _("Draw a digit in the square.")
        return Image.fromarray(np.asarray(self.canvas.buffer_rgba())), {"tally": tally}


def digit_pad(X: Any, y: Any, *, k: int = 3) -> Pad:
    """A square to draw a digit in, which is read by its k nearest among the 8 by 8 images X.

    >>> widget = digit_pad(*load("digits_train"))
    """
    return Pad(X, y, k)
