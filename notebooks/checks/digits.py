from typing import Any

import numpy as np

from knn_teach import KNNClassifier, load
from knn_teach.exercises.registry import exercise
from knn_teach.exercises.values import expect
from knn_teach.translation import _


@exercise(1)
def largest_distance(answer: Any) -> str | None:
    return expect(answer, 128, {
        64 * 16**2: _("That is the squared distance: take the root."),
        64 * 16:
            _("That adds the differences. Square each one first, and take the root at the end."),
        16: _("That is for one pixel. All 64 can differ by that much."),
        32: _("Square each difference before you add them."),
        8 * 255: _("These pixels run from 0 to 16."),
    })


@exercise(2)
def newly_wrong(answer: Any) -> str | None:
    X, y = (each.to_numpy() for each in load("digits"))
    models = (KNNClassifier(k).fit(X[:-200], y[:-200]) for k in (1, 3))
    one, three = (model.predict(X[-200:]) == y[-200:] for model in models)
    return expect(answer, (one & ~three).sum(), [
        (one.sum() - three.sum(),
         _("That is the net change. Compare the two models image by image.")),
        ((~one & three).sum(), _("That is how many k = 3 mends. Count those that it breaks.")),
        ((one != three).sum(),
         _("That counts both directions. Keep those that were right at k = 1.")),
        ((~three).sum(), _("That is every mistake at k = 3. Some were mistakes at k = 1 too.")),
        (np.flatnonzero(one & ~three), _("Those are their positions. Count them with len.")),
        (one & ~three, _("That marks the images. Count the True ones with .sum().")),
    ])
