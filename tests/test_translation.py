"""The Chinese edition has the English code, and a current translation of every passage."""

import ast
import re
from string import Formatter

import nbformat
import pytest
from build_lessons import ROOT, SOURCES, catalog_of, compile_edition
from markdown_it import MarkdownIt
from update_translations import english, untranslated, update

from knn_teach.cli.homework.course import course_files
from knn_teach.cli.lessons import edition, read
from knn_teach.translation import CONTROL, _, catalog_path, gloss, read_catalog, set_language
from knn_teach.translation.passages import in_code, in_markdown

FILES = english("zh")
each_file = pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
# A teacher's commands, the text of --help, and the error for a language that we do not have.
IN_ENGLISH = tuple(
    f"knn_teach/{place}"
    for place in [
        "cli/export/",
        "cli/homework/",
        "cli/web/",
        "cli/answers",
        "cli/secrecy",
        "cli/exam/__init__",
        "cli/paper/",
        "cli/__init__",
        "translation/",
    ]
)
CHINESE = re.compile(r"[\u4e00-\u9fff]")


def without_strings(code):
    """The code's tree, with each string emptied. What an f-string computes may change places."""
    tree = ast.parse(code)
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):
            places = [each for each in node.values if isinstance(each, ast.FormattedValue)]
            node.values = [ast.Name(each) for each in sorted(map(ast.dump, places))]
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = ""
    return ast.dump(tree)


def code_of(cell):
    solutions = re.findall(r"```python\n(.*?)```", cell.source, flags=re.DOTALL)
    return cell.source if cell.cell_type == "code" else "\n".join(solutions)


@each_file
def test_every_passage_has_a_translation_and_none_is_left_over(path):
    assert untranslated(path, FILES[path]) == [], "Run tools/update_translations.py."
    assert {text for context, text in read_catalog(path) if not context} == set(FILES[path])


@pytest.mark.parametrize(
    ("ours", "theirs"), [*zip(edition("en"), edition("zh"))], ids=lambda p: p.stem
)
def test_the_code_is_the_same_apart_from_strings(ours, theirs):
    for one, other in zip(read(ours).cells, read(theirs).cells, strict=True):
        assert without_strings(code_of(one)) == without_strings(code_of(other)), one.source
        assert {**one.metadata, "alt": ""} == {**other.metadata, "alt": ""}


def test_the_homework_has_the_same_code_and_data():
    ours, theirs = course_files(1), course_files(1, "zh")
    for name, text in ours.items():
        if name.endswith(".ipynb"):
            cells = (nbformat.reads(each[name], 4).cells for each in (ours, theirs))
            for one, other in zip(*cells, strict=True):
                assert without_strings(code_of(one)) == without_strings(code_of(other)), one.source
                assert one.metadata == other.metadata
                assert re.findall("### [A-Z ]+$", one.source, re.M) == re.findall(
                    "### [A-Z ]+$", other.source, re.M
                )
        elif name.endswith(".py"):
            assert without_strings(text) == without_strings(theirs[name])
        elif name.endswith(".csv"):
            assert text == theirs[name]


def test_that_comparison_sees_a_changed_number_or_expression():
    code = 'print(f"{a:.1%} of {b}", 3)'
    assert without_strings(code) == without_strings('print(f"{b} 中的 {a:.1%}", 3)')
    for old, new in ("3", "4"), ("{b}", "{c}"), (".1%", ".2%"):
        assert without_strings(code) != without_strings(code.replace(old, new))


@pytest.mark.parametrize("path", edition("zh"), ids=lambda path: path.stem)
def test_no_english_prose_is_left_and_all_bold_text_closes(path):
    for cell in read(path).cells:
        if cell.cell_type == "markdown":
            html = MarkdownIt("js-default", {"html": True}).render(cell.source)
            prose = re.sub(r"<code.*?</code>|<.*?>", "", html, flags=re.DOTALL)
            assert "*" not in prose, cell.source
            for line in prose.splitlines():
                assert CHINESE.search(line) or not re.search(r"[a-z]{2,} [a-z]{2,}", line), line


@each_file
def test_a_translation_keeps_the_code_and_links_of_its_passage(path):
    for (_context, text), translation in read_catalog(path).items():
        kept = re.findall(r"`[^`]+`|\]\(.*?\)|notebook-only|\$\{\w+\}", text)
        assert [each for each in kept if each not in translation] == [], text


def test_a_message_has_the_same_places_in_both_languages():
    for (_context, text), translation in read_catalog(catalog_path("zh", "messages")).items():
        places = [
            {each[1:] for each in Formatter().parse(t) if each[1]} for t in (text, translation)
        ]
        assert places[0] == places[1], text


def test_an_english_change_is_named_until_it_is_translated_again(tmp_path):
    source, old, new = (
        tmp_path / SOURCES[0].name,
        "You have not seen it,",
        "You have never seen it,",
    )
    source.write_text(SOURCES[0].read_text("utf-8").replace(old, new), "utf-8")
    (catalog := catalog_of(source, "zh")).parent.mkdir()
    catalog.write_bytes((original := catalog_of(SOURCES[0], "zh")).read_bytes())
    with pytest.raises(LookupError, match=new):
        compile_edition(source, "zh")
    update(catalog, [text.replace(old, new) for text in FILES[original]], "zh")
    with pytest.raises(LookupError, match=new):  # the old translation is only a draft
        compile_edition(source, "zh")
    assert "你没看过它" in (text := catalog.read_text("utf-8"))
    catalog.write_text(text.replace("#, fuzzy\n", ""), "utf-8")
    assert "你没看过它" in compile_edition(source, "zh").cells[0].source


def test_which_strings_are_passages():
    code = 'f("two words", label=_("né ok"))  # 注 no\nprint(_(f"a {b}"), _(\'${c} d\'))'
    assert in_code(code, str.upper) == (
        'f("two words", label="NÉ OK")  # 注 NO\nprint(f"A {B}", \'${C} D\')'
    )
    assert in_markdown("one\n- two\n\n(1, 2)\n\nsix\n", "<{}>".format) == (
        "<one\n- two>\n\n(1, 2)\n\n<six>\n"
    )


def test_babel_sees_every_marked_text():
    """Before Python 3.12, it cannot see into an f-string."""
    extracted = FILES[catalog_path("zh", "messages")]
    for path in [*ROOT.glob("knn_teach/**/*.py"), *ROOT.glob("notebooks/checks/*.py")]:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func) in ("_", "N_"):
                assert not isinstance(text := node.args[0], ast.JoinedStr), path
                assert not isinstance(text, ast.Constant) or text.value in extracted, path


def unmarked_sentences(code):
    """The strings that read as English sentences, and are neither marked nor docstrings."""

    def walk(node):
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("_", "N_"):
            yield from (found for each in node.keywords for found in walk(each))
        elif isinstance(node, ast.JoinedStr):
            yield "".join(
                each.value if isinstance(each, ast.Constant) else "x" for each in node.values
            )
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
        elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
            yield from (found for each in ast.iter_child_nodes(node) for found in walk(each))

    return [text for text in walk(ast.parse(code)) if re.search(r"(?s)\w [a-z]+ .*[.?!]\s*$", text)]


def test_every_sentence_that_a_learner_can_meet_is_marked():
    assert unmarked_sentences('f(f"Row {n} has no label.", _("So it is."))') == [
        "Row x has no label."
    ]
    paths = [*ROOT.glob("knn_teach/**/*.py"), *ROOT.glob("notebooks/checks/*.py")]
    found = {
        str(path.relative_to(ROOT)): unmarked_sentences(path.read_text("utf-8")) for path in paths
    }
    assert {
        path: texts for path, texts in found.items() if texts and not path.startswith(IN_ENGLISH)
    } == {}


def test_a_users_words_are_not_taken_for_ours():
    set_language("zh")
    assert [gloss(name) for name in ("none", "Clear", 7)] == ["none", "Clear", "7"]
    assert CHINESE.search(gloss("none", CONTROL)) and _("{my} own") == "{my} own"
    with pytest.raises(ValueError, match="'en', 'zh'"):
        set_language("cn")
