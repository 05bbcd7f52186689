"""A reader changes one setting, or skips an aside. The lesson runs, and its titles stay true."""

from functools import cache

import pytest
from learner import cells_of, learner_with, untimed

from knn_teach.cli import lessons

# Each edit gives a title that the lesson as written does not have.
EDITS = [
    ("01", "query = [18, 90]", "query = [90, 18]", "The 3 nearest films vote for Action"),
    ("01", "KNNClassifier(k=3)", "KNNClassifier(k=5)", "The 5 nearest films vote for Romance"),
    ("02", "array([0.4, 0.3])", "array([0.9, 0.8])", "A wins, with 2 of the 3 votes"),
    ("02", "k = 3\n", "k = 1\n", "Keep the nearest 1"),
    ("03", "[3, 5]", "[1, 11]", "k = 11: square"),
    ("05", 'iris["species"])', 'iris["species"], 0.5, 4)', "its mistakes (1)"),
    ("06", "list(range(1, 21)) +", "[7, 20] +", "no k beats k = 7"),
    ("07", "folds = 5", "folds = 10", "picks k = 21"),
    ("07", "noise = 0.15", "noise = 0", "a wavy border, and 0% noise"),
    ("08", "X.loc[[337]]", "X.loc[[0]]", "One Adelie penguin"),
    ("08", "k=5", "k=250", "In z-scores: Gentoo"),
    ("09", "[1, 5]", "[1, 2]", "k = 2: its own spot is called setosa"),
    ("09", "k=21", "k=11", "alarm at 2 votes of 11"),
    ("09", "threshold = 2", "threshold = 20", "alarm at 20 votes of 21: 95% right"),
    ("11", "KNNRegressor(5,", "KNNRegressor(3,", 'k = 3, weights="distance"'),
    ("14", "ks = [1, 3, 7, 15, 25, 50, 100, 170]", "ks = [1, 3]", "smallest at k = 3"),
    ("15", "[1, 2, 4, 8, 16, 40]", "[40]", "Reading 100% of the rows finds 100%"),
    ("14", "center, std = 1, 1", "center, std = 3, 1", "k = √n has 0.1%"),
    ("14", "prior = 1 / 4", "prior = 1 / 3", "a prior of 33%"),
    ("17", "[0, 2, 5, 10, 20]", "[0, 2]", "and kNN with 2 columns"),
    ("18", "(255, 2)", "(127, 2)", "of 127 points measured"),
    ("16", "viewers = 500", "viewers = 100", "At k = 10 the hit rate is 71%"),
    ("16", 'gappy = "flipper_length_mm"', 'gappy = "body_mass_g"', "mean: off by 641.2"),
    ("16", "= 228", "= 181", "Of the 3 oddest rows, 2 are our errors"),
]


# These change results that no title quotes. Each names a variable, and its value afterward.
OTHER_EDITS = [
    ("09", "ks=[5]", "ks=[9]", "round(noisy[1000], 2)", 0.43),
    ("14", "std = 1, 1", "std = -2, 1", "round(bayes_limit, 2)", 0.02),  # the tail beyond 2
    ("14", "std = 1, 1", "std = 1, 0.5", "round(bayes_limit, 2)", 0.02),
]


def after(cells):
    """The titles of a run, and its variables."""
    with learner_with(cells) as learner:
        learner.read(untimed(cells))
        return "\n".join(learner.titles), dict(learner.variables)


@cache
def unedited(lesson):
    return after(cells_of(lesson))


def edited(lesson, old, new):
    cells = cells_of(lesson)
    assert any(old in cell.source for cell in cells if cell.cell_type == "code")
    for cell in cells:
        cell.source = cell.source.replace(old, new)
    return after(cells)


@pytest.mark.parametrize(("lesson", "old", "new", "title"), EDITS)
def test_a_title_follows_an_edit(lesson, old, new, title):
    assert title in edited(lesson, old, new)[0]
    assert title not in unedited(lesson)[0]


@pytest.mark.parametrize(("lesson", "old", "new", "result", "value"), OTHER_EDITS)
def test_a_result_follows_an_edit(lesson, old, new, result, value):
    assert eval(result, edited(lesson, old, new)[1]) == value != eval(result, unedited(lesson)[1])


@pytest.mark.parametrize("lesson", ["05", "06", "07", "14"])
def test_an_aside_can_be_skipped(lesson):
    cells = [cell for cell in cells_of(lesson) if "aside" not in lessons.tags(cell)]
    assert len(cells) < len(cells_of(lesson)) and after(cells)[0]
