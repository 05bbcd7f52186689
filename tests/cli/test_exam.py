"""Exams. Their keys are checked from the printed page, by exam_solver.py."""

import re
import subprocess
from collections import Counter

import pytest
from bs4 import BeautifulSoup
from exam_solver import SOLVERS, Printed
from jupyter_driver import COMMAND, offline_page

from knn_teach.cli.exam import KINDS, choose_kinds, lesson_numbers, write_exams
from knn_teach.cli.lessons import CourseError
from knn_teach.translation import set_language

EVERY_KIND = [kind for kinds in KINDS.values() for kind in kinds]
SEED = 18446744073709551557


def problems(path):
    page = BeautifulSoup(path.read_text("utf-8"), "html.parser")
    return [Printed(article) for article in page.find_all("article")]


def results(key):
    return [each.get_text() for each in key.article.find_all(class_="result")]


def test_every_key_follows_from_its_printed_page(tmp_path):
    seen = {title: [] for title in SOLVERS}
    for seed in range(200):
        pages, keys = map(problems, write_exams(tmp_path / str(seed), seed, 1, 100, EVERY_KIND))
        assert [page.title for page in pages] == [key.title for key in keys] == list(SOLVERS)
        for page, key in zip(pages, keys):
            assert not results(page) and not page.lines("answer")
            assert (page.story, page.table, page.questions) == (key.story, key.table, key.questions)
            expected = SOLVERS[page.title](page, key)
            for ours, theirs in zip(expected, results(key), strict=True):
                assert ours(theirs) if callable(ours) else ours in (None, theirs), (seed, key.title)
            seen[page.title].append(expected)
    for title, answers in seen.items():  # no answer is worth learning by heart
        for part in list(zip(*answers))[:2]:
            assert part[0] is None or max(Counter(part).values()) < 0.62 * len(part), title


def test_each_step_of_the_key_earns_one_mark(tmp_path):
    paths = write_exams(tmp_path, 1, 1, 100, EVERY_KIND)
    for page, key in zip(*map(problems, paths)):
        marks = [int(each.get_text()[-2]) for each in page.article.find_all(class_="marks")]
        steps = [len(each.find_all("li")) for each in key.article.find_all(class_="working")]
        assert marks == steps and sum(marks) == 5 and key.article.find(class_="mistake")
    assert all("100 minutes, 70 marks" in path.read_text("utf-8") for path in paths)


def test_students_who_sit_together_have_different_answers(tmp_path):
    keys = problems(write_exams(tmp_path / "many", 1, 12, 100, EVERY_KIND)[1])
    for title in SOLVERS:
        answers = [tuple(results(key)[:2]) for key in keys if key.title == title]
        assert len(answers) == 12
        assert all(len(set(answers[first : first + 4])) == 4 for first in range(9)), title
    fewer = problems(write_exams(tmp_path / "few", 1, 2, 100, EVERY_KIND)[1])
    assert [key.article for key in fewer] == [key.article for key in keys[:28]]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_pair_of_problems_fits_its_page(tmp_path, browser, language):
    set_language(language)
    page = offline_page(browser)
    for path in write_exams(tmp_path, SEED, 2, 100, EVERY_KIND):
        page.goto(path.as_uri())
        for paper in "A4", "Letter":
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 14
        # Any two may share the first page, so with its heading, twice the tallest must fit too.
        page.add_style_tag(content="section { min-height: 0; padding: 0 } article { flex: none }")
        tallest, heading, is_narrow = page.evaluate("""[
            Math.max(...[...document.querySelectorAll("article")].map(each => each.offsetHeight)),
            document.querySelector("article").offsetTop,
            [...document.querySelectorAll("section")].every(s => s.scrollWidth <= s.clientWidth),
        ]""")
        assert is_narrow and (heading + 2 * tallest) * 25.4 / 96 + 2 <= 279.4 - 24
    assert page.faults == []
    page.close()


def test_a_chinese_exam_has_the_same_numbers(tmp_path):
    english = problems(write_exams(tmp_path / "en", 5, 2, 100, EVERY_KIND)[1])
    set_language("zh")
    chinese = problems(write_exams(tmp_path / "zh", 5, 2, 100, EVERY_KIND)[1])
    for one, other in zip(english, chinese, strict=True):
        assert not re.search("[a-z]{3}", re.sub("Cover|Hart", "", other.article.get_text()))
        found = (
            re.findall(r"\d+|\b[B-H]\b", each.article.get_text(" "), re.A) for each in (one, other)
        )
        assert Counter(next(found)) == Counter(next(found)), one.title


def test_the_time_and_the_lessons_choose_the_problems():
    lesson_of = {kind: lesson for lesson, kinds in KINDS.items() for kind in kinds}
    chosen = [choose_kinds(seed, 50, KINDS) for seed in range(40)]
    assert all(len({lesson_of[kind] for kind in kinds}) == len(kinds) == 7 for kinds in chosen)
    assert {kind for kinds in chosen for kind in kinds} == set(EVERY_KIND)
    assert choose_kinds(1, 180, lesson_numbers(["1-3,", "distance", "07"])) == [
        *KINDS[3], *KINDS[7], *KINDS[8]
    ]  # fmt: skip


def run(folder, *words):
    return subprocess.run(
        [*COMMAND, *words], cwd=folder, capture_output=True, text=True, timeout=99
    )


@pytest.mark.parametrize("command", ["exam", "worksheet"])
def test_nothing_for_students_gives_the_seed(tmp_path, command):
    said = run(tmp_path, command).stdout
    [key] = tmp_path.glob(f"{command}s/*key-*")
    [paper] = set(key.parent.iterdir()) - {key}
    seed, code = (path.stem.rpartition("-")[2] for path in (key, paper))
    assert int(seed) > 2**40 and seed not in paper.name + paper.read_text("utf-8")
    assert all(code in path.read_text("utf-8") and path.name in said for path in (key, paper))
    assert "small" not in said
    run(tmp_path, command, "--seed", seed, "--out", "again").check_returncode()
    assert (tmp_path / "again" / paper.name).read_bytes() == paper.read_bytes()
    assert "leave out --seed" in run(tmp_path, command, "--seed", "2027").stdout


@pytest.mark.parametrize("command", ["exam", "worksheet"])
def test_a_key_is_never_among_handouts(tmp_path, command):
    run(tmp_path, "export", "01", "--to", "html").check_returncode()
    before = set(tmp_path.rglob("*"))
    assert "must not be among handouts" in run(tmp_path, command, "--out", "site/paper").stderr
    assert set(tmp_path.rglob("*")) == before
    run(tmp_path, command, "--out", "mine/paper").check_returncode()
    refusal = run(tmp_path, "export", "01", "--to", "html", "--out", "mine").stderr
    assert "is a paper key" in refusal


@pytest.mark.parametrize(
    ("minutes", "words", "message"),
    [
        (6, "3", "at least 7"),
        (50, "1 2", "no exam problem"),
        (50, "4-19", '"4-19" is not a lesson'),
    ],
)
def test_bad_input(minutes, words, message):
    with pytest.raises(CourseError, match=message):
        choose_kinds(1, minutes, lesson_numbers(words.split()))
