"""Every lesson passes the guards, and has the parts that teachers rely on."""

import re
from itertools import pairwise

import guards
import pytest
from build_lessons import LECTURE_SOURCES, SOURCES, built_path, compile_edition, readme_pictures
from learner import failing_solutions
from pixels import why_not_comparable

from knn_teach.cli import figures, lessons
from knn_teach.cli.routes import ROUTES
from knn_teach.translation import LANGUAGES

ALL = [path for language in LANGUAGES for path in lessons.edition(language)]
ORDER = [number for route in ROUTES.values() for number in route]
each_lesson = pytest.mark.parametrize("path", ALL, ids=lambda p: f"{p.parent.name}/{p.stem}")


def test_every_lesson_has_a_source():
    assert [built_path(source).name for source in SOURCES] == [p.name for p in lessons.LESSONS]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("source", SOURCES + LECTURE_SOURCES, ids=lambda path: path.stem)
def test_the_notebook_is_built_from_its_source(source, language):
    notebook, fresh = lessons.read(built_path(source, language)), compile_edition(source, language)
    assert guards.out_of_step(fresh, notebook) == [], "Run build_lessons.py."
    for picture, png in readme_pictures(notebook).items():
        assert picture.read_bytes() == png


@each_lesson
def test_stored_outputs(path):
    notebook = lessons.read(path)
    assert guards.cells_not_run(notebook) == []
    assert guards.unsupported_numbers(notebook) == []
    assert guards.other_verdicts(notebook) == []
    for cell in guards.code_cells(notebook):
        assert "nbval-ignore-output" not in lessons.tags(cell) or " ms" in guards.text_of(cell)
        for output in cell.outputs:
            assert output.output_type != "error" and output.get("name") != "stderr"
            assert lessons.WIDGET not in output.get("data", {})
            assert "image/png" not in output.get("data", {}) or cell.metadata.get("alt")


@each_lesson
def test_parts(path):
    notebook = lessons.read(path)
    assert notebook.cells[0].source.splitlines()[0].endswith(("?", "？"))
    assert figures.figure_cells(notebook)
    parts = ["exercise", "check", "hint", "solution"]
    tagged = [tag for cell in notebook.cells for tag in lessons.tags(cell) if tag in parts]
    assert tagged == parts * max(2, tagged.count("exercise"))
    for following in ORDER[ORDER.index(int(path.name[:2])) + 1 :][:1]:
        assert f"({lessons.LESSONS[following - 1].name})" in notebook.cells[-1].source
    stops = [place for place, cell in enumerate(notebook.cells) if "stop" in lessons.tags(cell)]
    assert len(stops) == (notebook.metadata.lesson_minutes > 35)
    assert all(0.3 < place / len(notebook.cells) < 0.7 for place in stops)


def test_the_routes_hold_every_lesson_once_and_after_those_that_it_builds_on():
    assert sorted(ORDER) == list(range(1, len(lessons.LESSONS) + 1))
    for place, number in enumerate(ORDER):
        needs = lessons.read(lessons.LESSONS[number - 1]).cells[0].source.partition("builds on")[2]
        assert set(map(int, re.findall(r"\d+", needs))) <= set(ORDER[:place])


@each_lesson
def test_concept_questions_explain_every_option_and_have_one_right(path):
    cells = lessons.read(path).cells
    pairs = [pair for pair in pairwise(cells) if "answer" in lessons.tags(pair[1])]
    assert len(pairs) in (2, 3) and pairs[-1][1] is cells[-2]
    for question, answer in pairs:
        options, explained = (re.findall(r"(?m)^- \*\*(\w)", c.source) for c in (question, answer))
        assert options == explained == ["A", "B", "C"]
        assert len(re.findall(r" (is right\.|正确。)\*\*", answer.source)) == 1


@each_lesson
def test_solutions(path):
    assert failing_solutions(lessons.read(path)) == []


def test_figures_are_being_compared(unavailable):
    for path in ALL:
        if reason := why_not_comparable(lessons.read(path)):
            unavailable(reason)
