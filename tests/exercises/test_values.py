import io
from contextlib import redirect_stdout
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from knn_teach import check

ENDLESS = []
ENDLESS.append(ENDLESS)


@pytest.mark.parametrize(
    ("answer", "expected", "verdict"),
    [
        (np.float32(0.1), 0.1, "Right"),
        ((1, 2), np.array([1.0, 2.0]), "Right"),
        (pd.Series(["a", "b"], index=[7, 3]), ["a", "b"], "Right"),
        (pd.DataFrame({"a": [1], "b": ["x"]}), [[1, "x"]], "Right"),
        (None, 5, "Not tried"),
        (..., [1], "Not tried"),
        ([..., None], [1, 2], "Not tried"),
        (25, 5, "take the root"),
        (np.array(25.0), 5, "take the root"),
        ("5", 5, "should be a number, and yours is text"),
        (True, 1, "yours is True or False"),
        ([5], 5, "yours is a list"),
        (np.ones((2, 1)), [1, 1], "2 single values, and yours has 2 rows of 1"),
        (np.nan, 5, "NaN"),
        ([1, np.nan], [1, 2], "NaN"),
        (18.87, 356**0.5, "Right. It is 18.868."),
        (18.9, 356**0.5, "Right"),
        (19, 356**0.5, "round less"),
        ([0] * 7 + [2, 2], [0] * 9, "position 7"),
        (18.86, 356**0.5, "close"),
        (0.17, 1 / 6, "Right"),
        (0.2, 1 / 6, "Not yet"),
        (0.34, 0.345, "Right"),
        (0.35, 0.345, "Right"),
        ([0.17, 0.33], [1 / 6, 1 / 3], "Right"),
        (3763, 3763.2, "Right"),
        (3764, 3763.2, "Not yet"),
        (3760, 3763, "Not yet"),
        (25, 25.01, "take the root"),
        (Fraction(4, 7), 4 / 7, "Right. It is 0.571429."),
        (Decimal("0.5"), 0.5, "Right"),
        (17, 1 / 6, "Not yet"),
        (16.7, 1 / 6, "percentage"),
        (None, 5, "without a return"),
        ([1, None], [1, 2], "is None"),
        ({"a": 1}, {"a": 2}, "Not yet"),
        (ENDLESS, [1], "cannot make sense"),
        (0.0, 0.004, "Not yet"),
        ([1, ...], [1, 2], "still missing"),
        ([1], [1, 2], "length of 2. Yours has 1"),
        ("Dog ", "dog", "capital"),
        (len, 5, "function itself"),
        (10**8 + 1, 10**8, "Your answer is 100000001"),
        (10**400, 0.5, "Not yet"),
        (pd.NA, 5, "Not yet"),
        (np.ndarray, 5, "Not yet"),
    ],
)
def test_verdicts(capsys, answer, expected, verdict):
    check(answer, expected, {25: "That is the squared distance: take the root."})
    assert verdict in capsys.readouterr().out


scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.complex_numbers()
anything = st.recursive(
    scalars,
    lambda parts: st.lists(parts) | st.dictionaries(st.text(), parts) | st.sets(st.integers()),
    max_leaves=8,
)


@given(anything, st.sampled_from([5, 0.5, "a", [1, 2], [[1.5], [2]], {"a": 1}, [], True]))
def test_whatever_it_is_handed_it_gives_one_verdict(answer, expected):
    with redirect_stdout(io.StringIO()) as printed:
        check(answer, expected, [([3, 4], "A known mistake.")])
    assert printed.getvalue()[0] in "✓✗○" and "cannot make sense" not in printed.getvalue()


@pytest.mark.parametrize("encoding", ["cp1252", "gbk", "ascii"])
def test_an_output_that_cannot_write_the_marks(encoding):
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), encoding)) as output:
        check(5, 5)
        check("한", "a")
    output.seek(0)
    assert output.read().startswith("Right. It is 5.\nNot yet. Your answer is '\\ud55c'.")
