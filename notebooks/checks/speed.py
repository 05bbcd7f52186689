from typing import Any

import numpy as np

from knn_teach.exercises.registry import exercise
from knn_teach.exercises.values import expect
from knn_teach.translation import _


@exercise(1)
def gigabytes(answer: Any) -> str | None:
    cells = 60_000 * 10_000 * 784
    return expect(answer, cells * 8 / 1e9, {
        cells / 1e9: _("That counts the numbers. Each takes 8 bytes."),
        cells * 8: _("That is in bytes. Divide by 1e9."),
        cells * 8 / 2**30: _("That divides by 1024 three times. Here a gigabyte is 1e9 bytes."),
        60_000 * 10_000 * 8 / 1e9: _("That is one distance for each pair. Count the features too."),
        60_000 * 784 * 8 / 1e9: _("That is the training rows alone. Count the queries too."),
    })


@exercise(2)
def rescued(answer: Any) -> str | None:
    now, moments = 1_700_000_000.0, np.array([1_700_000_003.0, 1_700_000_001.0])
    return expect(answer, [9, 1], [
        (moments**2 - 2 * now * moments + now**2,
         _("The numbers are still huge. Move them near 0 first.")),
        ([3, 1], _("Those are the distances. We want their squares.")),
        ([[9], [1]], _("The query comes first: squares_by_product(Q, X).")),
        (moments**2, _("Only one of the two has moved. Move both by the same amount.")),
        (1, _("That is the nearest row. Ask squares_by_product for the squared distances.")),
    ])
