"""Worksheets. The keys are checked from the printed numbers, with integers and no kNN code."""

import math
import re
import subprocess
from itertools import combinations

import pytest
from bs4 import BeautifulSoup
from jupyter_driver import COMMAND, offline_page

from knn_teach.cli.lessons import CourseError
from knn_teach.cli.paper import MAX_VERSIONS
from knn_teach.cli.worksheet import write_worksheets

KINDS = ["basil", "mint"]


def pages(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser").select("section")


def printed(page):
    """The query, and each plant's width, height and kind by its letter."""
    query = re.search(r"(\d+) cm wide and (\d+) cm high", page.get_text()).groups()
    rows = [[td.get_text() for td in tr.select("td")] for tr in page.select(".data tr")[1:]]
    return tuple(map(int, query)), {row[0]: (int(row[1]), int(row[2]), row[3]) for row in rows}


def answers(page):
    return {each["data-answer"]: each.get_text() for each in page.select("[data-answer]")}


def work_out(query, plants):
    """The answers, and on the way, everything that a sheet promises."""
    steps = {name: (w - query[0], h - query[1]) for name, (w, h, _) in plants.items()}
    distances = {name: math.isqrt(a * a + b * b) for name, (a, b) in steps.items()}
    assert all(distances[name] ** 2 == a * a + b * b for name, (a, b) in steps.items())
    squares = {name: a * a + 100 * b * b for name, (a, b) in steps.items()}
    assert len(set(distances.values())) == len(set(squares.values())) == len(plants) == 7
    nearest = sorted(plants, key=distances.get)
    labels = [plants[name][2] for name in nearest]
    found = {}
    for rank, name in enumerate(nearest, start=1):
        found[f"distance {name}"], found[f"rank {name}"] = distances[name], rank
        found[f"square {name}"] = squares[name]
    for k in 1, 3, 5, 7:
        found[f"votes {k} 0"], found[f"votes {k} 1"] = map(labels[:k].count, KINDS)
        found[f"winner {k}"] = max(KINDS, key=labels[:k].count)
    assert found["winner 1"] != found["winner 7"]
    [found["tied k"]] = [k for k in range(1, 8) if 2 * labels[:k].count("mint") == k]
    found["tie winner"] = labels[0]
    whole = math.prod(distances.values())  # a common denominator
    totals = [
        sum(whole // distances[name] for name in nearest[:5] if plants[name][2] == kind)
        for kind in KINDS
    ]
    assert 25 * abs(totals[0] - totals[1]) > whole  # more than rounding five weights could undo
    for label, total in enumerate(totals):
        hundredths = (200 * total + whole) // (2 * whole)
        found[f"weight {label}"] = f"{hundredths // 100}.{hundredths % 100:02}"
    found["weighted winner"] = KINDS[totals[1] > totals[0]]
    found["new nearest"] = min(plants, key=squares.get)
    found["new winner"] = plants[found["new nearest"]][2]
    assert found["new winner"] != found["winner 1"]
    return {name: str(value) for name, value in found.items()}


@pytest.mark.parametrize("seed", [*range(39), 10**20 - 1])
def test_the_key_follows_from_the_printed_sheet(tmp_path, seed):
    sheets, keys = map(pages, write_worksheets(tmp_path, seed, 5))
    assert len(sheets) == len(keys) == 5
    for version, (sheet, key) in enumerate(zip(sheets, keys), start=1):
        [label] = {page.select_one(".version").get_text() for page in (sheet, key)}
        assert re.fullmatch(f"Sheet [0-9a-f]{{6}}, version {version}", label)
        assert printed(sheet) == printed(key)
        assert set(answers(sheet).values()) == {""}
        given = answers(key)
        assert given.pop("why") and given.pop("remedy")
        assert given == work_out(*printed(sheet))


def test_the_plot_shows_the_table(tmp_path):
    def position(mark):
        x, y = map(int, re.findall(r"\d+", mark["transform"]))
        return x / 10, (240 - y) / 10

    for sheet in pages(write_worksheets(tmp_path, 1, 20)[0]):
        query, plants = printed(sheet)
        legend = {mark.find().name: mark.get_text().strip() for mark in sheet.select(".legend")}
        drawn = {
            mark.get_text().strip(): (*position(mark), legend[mark.find().name])
            for mark in sheet.select(".point")
        }
        assert drawn == plants and position(sheet.select_one(".query")) == query
        points = [query, *(plant[:2] for plant in plants.values())]
        assert all(0 < value < 24 for point in points for value in point)
        assert all(math.dist(*pair) >= 2 for pair in combinations(points, 2))


def test_versions_differ_and_more_of_them_keep_the_first(tmp_path):
    many, key = map(pages, write_worksheets(tmp_path / "many", 1, MAX_VERSIONS))
    assert len({frozenset(printed(sheet)[1].values()) for sheet in many}) == MAX_VERSIONS
    assert {answers(page)["tied k"] for page in key} == {"2", "4", "6"}
    for question in "winner 1", "winner 3", "weighted winner":
        assert {answers(page)[question] for page in key} == set(KINDS)
    assert pages(write_worksheets(tmp_path / "few", 1, 2)[0]) == many[:2]
    assert printed(pages(write_worksheets(tmp_path, 2, 1)[0])[0]) != printed(many[0])


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_version_prints_on_one_page_with_no_network(tmp_path, browser, paper):
    page = offline_page(browser)
    for path in write_worksheets(tmp_path, 10**20 - 1, 3):
        page.goto(path.as_uri())
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 3
        assert page.evaluate(
            "[...document.querySelectorAll('section')].every(s => s.scrollWidth <= s.clientWidth)"
        )
        assert not re.search(r"\b(src|href)=|url\(", path.read_text("utf-8"))
    assert page.faults == []
    page.close()


def test_no_file_is_replaced(tmp_path):
    sheets, key = write_worksheets(tmp_path, 1, 2)
    assert write_worksheets(tmp_path, 1, 2) == [sheets, key]
    key.write_text("My notes")
    sheets.unlink()
    with pytest.raises(CourseError, match="key-1.html exists"):
        write_worksheets(tmp_path, 1, 2)
    assert key.read_text() == "My notes" and not sheets.exists()


@pytest.fixture
def run(tmp_path):
    return lambda *words: subprocess.run(
        [*COMMAND, "worksheet", *words], cwd=tmp_path, capture_output=True, text=True, timeout=100
    )


def test_the_command_draws_a_new_seed_each_time(run, tmp_path):
    said = run().stdout + run("--versions", "2").stdout
    files = list((tmp_path / "worksheets").iterdir())
    assert sorted(len(pages(path)) for path in files) == [1, 1, 2, 2]
    assert all(path.name in said for path in files)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--versions 0", "from 1 to 200"),
        ("--versions 201", "from 1 to 200"),
        ("--seed 1.5", "not a whole number"),
        ("--out file", "is a file"),
        ("03", "unrecognized arguments"),
    ],
)
def test_bad_input(run, tmp_path, words, message):
    (tmp_path / "file").touch()
    result = run(*words.split())
    assert result.returncode and message in result.stderr and "Traceback" not in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


def test_a_chinese_sheet_has_the_same_numbers_and_fits_its_page(browser, tmp_path):
    for words in [], ["--lang", "zh"]:
        command = [*COMMAND, "worksheet", "--seed", "5", "--versions", "3", *words]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    english, chinese = (tmp_path / name / "key-5.html" for name in ("worksheets", "worksheets-zh"))
    for one, other in zip(pages(english), pages(chinese), strict=True):
        other.select_one(".version").clear()  # its code has letters
        assert not re.search("[a-z]{2}", other.get_text())
        right = {k: v for k, v in answers(one).items() if k not in ("why", "remedy")}
        names = {"罗勒": "basil", "薄荷": "mint"}
        assert {k: names.get(v, v) for k, v in answers(other).items() if k in right} == right
    page = offline_page(browser)
    page.goto(chinese.as_uri())
    for paper in "A4", "Letter":
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 3
    page.close()
