"""The manual's examples run and print what they say, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

from knn_teach.cli import lessons

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    ROOT / "README.zh.md",
    ROOT / "CHANGELOG.md",
    ROOT / "data/README.md",
    *sorted(ROOT.glob("docs/*.md")),
]


def prose(path):
    if path.suffix == ".md":
        return path.read_text("utf-8")
    return "\n".join(c.source for c in lessons.read(path).cells if c.cell_type == "markdown")


@pytest.mark.parametrize("name", ["README.md", "docs/reference.md", "docs/tables.md"])
def test_examples(name, capsys):
    code = "\n".join(re.findall(r"```python\n(.*?)```", prose(ROOT / name), flags=re.DOTALL))
    exec(code, {})
    printed = capsys.readouterr().out.splitlines()
    promised = re.findall(r"  # (.*)", code)
    assert (
        promised and [line for line in printed if not line.startswith(("Note:", " "))] == promised
    )


@pytest.mark.parametrize(
    "path", [*PAGES, *lessons.LESSONS, *lessons.edition("zh")], ids=lambda path: path.name
)
def test_links(path):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(path)):
        target = path.parent / file if file else path
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(target), flags=re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("path", lessons.LESSONS, ids=lambda path: path.stem)
def test_the_readme_lists_each_lesson_as_it_is(path):
    question = re.match(r"# \d+\. (.*)", prose(path))[1]
    minutes = re.search(r"About (\d+) minutes", prose(path))[1]
    assert f"[{question}](notebooks/{path.name}) | {minutes} |" in prose(ROOT / "README.md")


def test_each_term_of_the_glossary_is_defined_in_bold_in_its_lesson():
    rows = re.findall(r"(?m)^\| (.*?) \|.*\| ([\d, ]+) \|$", prose(ROOT / "docs/glossary.md"))
    assert len(rows) > 30
    for terms, numbers in rows:
        text = "".join(prose(lessons.LESSONS[int(number) - 1]) for number in numbers.split(","))
        bold = re.findall(r"\*\*(.*?)\*\*", text.lower())
        assert [term for term in terms.lower().split(", ") if term not in bold] == []


@pytest.mark.parametrize("name", ["teaching.md", "teaching.zh.md"])
def test_the_plan_has_every_lesson_and_its_minutes_add_up(name):
    weeks = re.findall(r"\| ([\d, ]+) \| (\d+) \| ([\d, ]+) \|", prose(ROOT / "docs" / name))
    order = [int(n) for lab, _, home in weeks for n in f"{lab},{home}".split(",")]
    assert sorted(order) == list(range(1, 19)) and order.index(11) < order.index(13)
    for lab, minutes, _home in weeks:
        notebooks = [lessons.read(lessons.LESSONS[int(n) - 1]) for n in lab.split(",")]
        assert sum(each.metadata.lesson_minutes for each in notebooks) == int(minutes) <= 100
