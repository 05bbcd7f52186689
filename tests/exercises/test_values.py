import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from knn_teach import check
from knn_teach.exercises import values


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
        (np.ones((2, 1)), [1, 1], "shape (2,), and yours has (2, 1)"),
        (np.nan, 5, "NaN"),
        ([1, np.nan], [1, 2], "NaN"),
        (18.87, 356**0.5, "Right. It is 18.87."),
        (18.9, 356**0.5, "rounded"),
        (0.0, 0.004, "Not yet"),
        ([1, ...], [1, 2], "still missing"),
        ([1], [1, 2], "2 items, and yours has 1"),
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
    printed = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(values, "print", lambda *words: printed.append(words[0][0]), raising=False)
        check(answer, expected, [([3, 4], "A known mistake.")])
    assert printed in [["✓"], ["✗"], ["○"]]
