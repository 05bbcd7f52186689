"""Every exercise, answered rightly, wrongly and carelessly in a real IPython shell."""

import ast
import random
import re
from copy import deepcopy

import numpy as np
import pandas as pd
import pytest
from answers import ANSWERS
from learner import learner_at, learner_with
from mutants import mutants

from knn_teach import check_answer, load, start_lesson
from knn_teach.cli import lessons
from knn_teach.exercises.registry import exercises
from knn_teach.exercises.verdicts import NOT_TRIED, RIGHT, WRONG
from knn_teach.translation import set_language


def at(name):
    return learner_at(exercises()[name].lesson, name)


def test_every_check_has_its_exercise_and_its_answers():
    cells = [cell for path in lessons.LESSONS for cell in lessons.read(path).cells]
    checks = [cell.source for cell in cells if "check" in lessons.tags(cell)]
    assert all(
        re.fullmatch(r'import knn_teach; knn_teach.check_answer\([\w", ]+\)', c) for c in checks
    )
    assert sorted(re.findall(r'"(\w+)"', "".join(checks))) == sorted(exercises()) == sorted(ANSWERS)


def in_chinese(learner, name, source):
    set_language("zh")
    verdict = learner.answer(name, source)
    set_language("en")
    return verdict


def english_in(verdict):
    """Runs of English words, outside the learner's code and Python's own error messages."""
    prose = re.sub(r"`.*?`|(?m:^  \w*(Error|Exit).*)|return train", "", verdict)
    return re.findall(r"[A-Za-z]{2,} [a-z]+[ .,]", prose)


@pytest.mark.parametrize("name", ANSWERS)
def test_right_and_wrong_answers(name):
    right = [each for each in ANSWERS[name] if isinstance(each, str)]
    wrong = [each for each in ANSWERS[name] if not isinstance(each, str)]
    assert len(right) >= 2 and len(wrong) >= 3
    with at(name) as learner:
        assert learner.verdict(name).startswith(NOT_TRIED)
        lesson = dict(learner.variables)
        for source, advice in wrong:
            learner.variables |= lesson
            verdict = learner.answer(name, source)
            assert verdict.startswith(WRONG) and advice in verdict, source
            assert english_in(in_chinese(learner, name, source)) == [], source
        for source in right:
            assert learner.answer(name, source).startswith(RIGHT), source
        assert english_in(in_chinese(learner, name, "pass")) == []


def contents(value):
    if isinstance(value, pd.DataFrame | pd.Series):
        value = pd.util.hash_pandas_object(value).to_numpy()
    return hash(value.tobytes() if isinstance(value, np.ndarray) else repr(value))


def state_of(learner):
    """Which object each name holds, its contents, and the state of the random numbers."""
    names = learner.variables.keys() - learner.shell.user_ns_hidden.keys()
    values = {name: learner.variables[name] for name in names if name[0] != "_"}
    return {name: (id(v), contents(v)) for name, v in values.items()}, random.getstate()


@pytest.mark.parametrize("name", ANSWERS)
def test_an_answer_may_be_split_over_cells_and_its_check_changes_nothing(name):
    with at(name) as learner:
        if name == "classify0":
            learner.run(learner.solution("distances_to"))
        learner.run("import knn_teach")
        for statement in ast.parse(learner.solution(name)).body:
            learner.run(ast.unparse(statement))
        before = state_of(learner)
        assert learner.verdict(name).startswith(RIGHT)
        assert state_of(learner) == before


def labeled_rows(rng):
    return (
        rng.normal(size=3),
        rng.normal(size=(15, 3)),
        rng.choice(["x", "y"], 15),
        2 * int(rng.integers(8)) + 1,
    )


def two_arrays(rng):
    return tuple(rng.normal(size=(2, rng.integers(1, 9))))


def ballot(rng):
    return rng.choice(["yes", "no"], 2 * rng.integers(5) + 1).tolist()


def sheet(rng):
    X, y = load("iris")
    return [X.assign(species=y).reset_index(names="no").sample(4, random_state=rng)]


# Inputs that have nothing to do with the checks' own, to tell which mutants behave differently.
PROBES = {
    "must_look": lambda rng: (*rng.normal(size=(2, 3)).tolist(), rng.integers(3), rng.random()),
    "distances_to": lambda rng: labeled_rows(rng)[:2],
    "classify0": labeled_rows,
    "exact_split": lambda rng: [list(range(rng.integers(101, 200)))],
    "minkowski": lambda rng: (*two_arrays(rng), rng.uniform(1, 5)),
    "weighted_mean": lambda rng: np.abs(two_arrays(rng)),
    "one_neighbor_error": lambda rng: [rng.dirichlet(np.ones(rng.integers(2, 7)))],
    "cosine_distance": lambda rng: rng.normal(size=(2, 5)),
    "jaccard": lambda rng: rng.integers(0, 2, (2, 30)),
    "repaired_distance": two_arrays,
    "repaired_vote": lambda rng: [ballot(rng)],
    "repaired_vote_all": lambda rng: [[ballot(rng) for _ in range(3)]],
    "repaired_collect": lambda rng: [ballot(rng)],
    "repaired_pixel_distance": lambda rng: rng.integers(0, 256, (2, 9), dtype=np.uint8),
    "repaired_features_of": sheet,
}


MUTANT_ERRORS = ArithmeticError, AttributeError, LookupError, TypeError, ValueError


def behavior(function, probe):
    """What a function returns, and what it leaves of its arguments, on 60 inputs."""
    rng, seen = np.random.default_rng(7), []
    for seed in range(60):
        arguments = deepcopy(list(probe(rng)))
        random.seed(seed)
        try:
            with np.errstate(all="ignore"):
                seen.append(repr([function(*arguments), arguments]))
        except MUTANT_ERRORS as error:
            return repr(error)
    return seen


def test_every_function_has_a_probe():
    functions = {name for name, answers in ANSWERS.items() if f"def {name}" in repr(answers)}
    assert {name for name in functions if not name.startswith("test_")} == set(PROBES)


@pytest.mark.parametrize("name", PROBES)
def test_a_mutant_passes_only_if_it_behaves_like_the_solution(name, record_property):
    with at(name) as learner:
        if name == "classify0":
            learner.answer("distances_to", learner.solution("distances_to"))
        learner.answer(name, solution := learner.solution(name))
        expected, differing = behavior(learner.variables[name], PROBES[name]), 0
        assert isinstance(expected, list), expected  # the solution itself must not fail
        for mutant in mutants(solution, name):
            is_right = learner.answer(name, mutant).startswith(RIGHT)
            learner.run(mutant)  # afresh, since some remember their first call
            is_same = behavior(learner.variables[name], PROBES[name]) == expected
            assert is_right == is_same, mutant
            differing += not is_same
    record_property("mutants", f"{differing} of {len(mutants(solution, name))}")
    assert differing >= 4


@pytest.mark.parametrize("name", [name for name in ANSWERS if name.startswith("test_")])
def test_a_mutated_test_passes_only_if_it_tells_the_bug_from_the_repair(name, record_property):
    with at(name) as learner:
        place, solution = learner.place_of(name), learner.solution(name)
        case = next(cell for cell in learner.cells[place::-1][1:] if cell.cell_type == "code")
        buggy_source = case.source.split("\n\n\n")[0]
        buggy, repaired = re.findall(r"def (\w+)", buggy_source + solution.split("\n\n\n")[1])

        def outcomes(mutant):
            fresh = dict(learner.variables)
            exec("\n".join([buggy_source, solution, mutant]), fresh)
            try:
                results = [fresh[name](fresh[function]) for function in (buggy, repaired)]
            except MUTANT_ERRORS:
                return None
            return results if all(isinstance(each, bool | np.bool) for each in results) else None

        for mutant in mutants(solution, name):
            is_good = outcomes(mutant) == [False, True]
            assert learner.answer(name, mutant).startswith(RIGHT) == is_good, mutant
        record_property("mutants", len(mutants(solution, name)))


def test_the_smallest_failing_input_is_shown_with_what_came_back():
    with at("jaccard") as learner:
        verdict = learner.answer("jaccard", "def jaccard(a, b):\n    return (a != b).sum() + 7")
    a, b, returned, right = re.findall(r"(?:a = |b = |Returned: +|be: )(np.*?\)|[\d.]+)", verdict)
    a, b = eval(a), eval(b)
    assert (len(a), int(returned)) == (3, sum(a != b) + 7)
    assert float(right) == pytest.approx(sum(a != b) / sum(a | b), rel=1e-3)


BY_PETAL = "key=lambda flower: -flower[0][2]"
ROOT = "def distances_to(query, X):\n    return root(((X - query) ** 2).sum(axis=1))"
SEARCH = "while model.predict([60, kisses]) == 'Action':\n    kisses += 1"
GAIN = "gain = 1 - np.mean(y_test != predicted) / baseline"
ON_WALK = "a = model.predict(walk)\n"


@pytest.mark.parametrize(
    ("name", "cells", "result", "value"),
    [
        ("fewest_kisses", ["kisses = 50", SEARCH + "\nfewest_kisses = kisses"], "kisses", 63),
        (
            "fewest_kisses",
            ["tried = []", "tried += [62, 63]\nfewest_kisses = tried[-1]"],
            "tried",
            [62, 63],
        ),
        (
            "crossings",
            [
                "model = KNNClassifier(k=1).fit(X_train, y_train)",
                ON_WALK + "crossings = sum(a[1:] != a[:-1])",
            ],
            "model.k",
            1,
        ),
        (
            "longest",
            [f"flowers.sort({BY_PETAL})", "longest = flowers[:3]"],
            "flowers[0][0][2]",
            6.9,
        ),
        (
            "distances_to",
            ["def root(x):\n    return x", f"def root(x):\n    return x**0.5\n{ROOT}"],
            "distances_to(np.zeros(2), np.array([[3, 4]]))[0]",
            5,
        ),
        ("distances_to", [f"root = np.sqrt\n{ROOT}\ndistances_to()"], "root(25)", 5),
        ("gain", ["baseline = np.mean(y_test != baseline)", GAIN], "baseline < 1", True),
    ],
)
def test_cells_are_plain_python(name, cells, result, value):
    with at(name) as learner:
        assert learner.answer(name, *cells).startswith(RIGHT)
        assert eval(result, learner.variables) == value


def test_the_check_calls_the_helper_that_the_notebook_has_now():
    with at("distances_to") as learner:
        assert learner.answer("distances_to", f"root = np.sqrt\n{ROOT}").startswith(RIGHT)
        assert "take the root" in learner.answer("distances_to", "root = abs")


def test_an_import_in_one_exercise_serves_the_next():
    first = "from numpy import sqrt, sum\ndef distances_to(query, X):\n"
    first += "    return sqrt(sum((X - query) ** 2, axis=1))"
    with at("classify0") as learner:
        assert learner.answer("classify0", first, learner.solution("classify0")).startswith(RIGHT)


def test_after_a_restart_a_check_says_to_run_the_cells_above():
    with at("classify0") as learner:
        solution = learner.solution("classify0")
    with learner_with([]) as learner:
        verdict = learner.answer("classify0", solution)
        assert "run the cells above" in verdict and "Finish" not in verdict


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("x = 1\nshare = 4 / 0", "error on line 2.\n  ZeroDivisionError"),
        ("share = (4 / 7", "missing bracket"),
        ("share = math.sqrt(2)", "`import math`"),
        ("share = sqrt(2)", "`from math import sqrt`"),
        ("share = np.sqrt(2)", "`import numpy as np`"),
        ("share = 16²", "`** 2`"),
        ("share = 4 × 2", "Python writes `*`"),
        ("share = 0.5 ^ 2", "^ is not a power"),
        ("share = （4 / 7）", "English keyboard"),
        ("share =\u30004 / 7", "invisible"),
        ("if True:\nshare = 1", "four spaces"),
    ],
)
def test_a_cell_that_failed_is_explained_in_both_languages(source, advice):
    with at("share") as learner:
        assert advice in learner.answer("share", source)
        assert english_in(in_chinese(learner, "share", source)) == []
        verdict = learner.answer("share", "share = 3 / 7", source)  # the name has an older answer
        assert "the squares' share" in verdict and advice in verdict


def test_a_misnamed_answer_is_missed():
    with learner_with([]) as learner:
        assert "Nothing is named share" in learner.answer("share", "my_share = 0.1")


def test_an_unfinished_earlier_exercise_is_named():
    with at("classify0") as learner:
        assert "Finish exercise 1 first" in learner.answer(
            "classify0", learner.solution("classify0")
        )
        learner.answer("distances_to", "def distances_to(query, X):\n    return X.sum(axis=1)")
        assert "Finish exercise 1 first" in learner.verdict("classify0")
        learner.answer("distances_to", learner.solution("distances_to"))
        assert learner.verdict("classify0").startswith(RIGHT)


def test_the_lessons_buggy_cell_may_be_mended():
    with at("test_distance") as learner:
        learner.run("def distance(a, b):\n    return math.dist(a, b)")
        answer = learner.solution("test_distance") + "\nrepaired_distance = distance"
        assert learner.answer("test_distance", answer).startswith(RIGHT)
        assert learner.verdict("repaired_distance").startswith(RIGHT)


def test_a_function_that_draws_or_seeds_leaves_the_random_numbers_as_they_were():
    with at("exact_split") as learner:
        random.seed(5)
        state = random.getstate()
        learner.answer("exact_split", "def exact_split(rows):\n    return random.random()")
        assert random.getstate() == state


def test_outside_a_notebook(capsys):
    exec(
        "check_answer('share', 'gain', 'shore')",
        {"check_answer": check_answer, "gain": pd.NA},
    )
    share, gain, shore = capsys.readouterr().out.splitlines()
    assert "Nothing is named share" in share and "Run All Above" in gain
    assert "No exercise has an answer named 'shore'" in shore
    with pytest.raises(ValueError, match="'movies'"):
        start_lesson("films")
