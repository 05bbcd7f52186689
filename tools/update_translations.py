"""Bring the gettext files up to date with the English text, and name what is left to translate.

    uv run --group test python tools/update_translations.py

A passage that has changed a little keeps its old translation, marked as fuzzy. It counts as
missing until a translator has corrected it and removed the mark.
"""

from collections.abc import Callable
from functools import partial
from io import BytesIO
from pathlib import Path

import jupytext
from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po
from build_lessons import LECTURE_SOURCES, ROOT, SOURCES, SUMMARIES, catalog_of

from knn_teach.cli.homework import course
from knn_teach.cli.lessons import write
from knn_teach.translation import ENGLISH, LANGUAGES, catalog_path, read_catalog
from knn_teach.translation.passages import Translate, in_assertions, in_markdown, translate_cell

HEADER = r"""# This file is model-translated.
msgid ""
msgstr "Language: {}\nContent-Type: text/plain; charset=utf-8\n"

"""
# For each kind of file, Babel's extractor and the functions that mark a text.
EXTRACTORS = {
    ".py": ("python", {"_": None, "N_": None}),
    ".js": ("javascript", {"say": None}),
    ".j2": ("jinja2", {"_": None, "gettext": None}),
}


def passages_in(use: Callable[[Translate], object]) -> list[str]:
    """Every passage that something asks to have translated."""
    found: list[str] = []
    use(lambda passage: found.append(passage) or passage)
    return found


def in_source(path: Path) -> list[str]:
    cells = jupytext.reads(path.read_text("utf-8"), "py:percent").cells
    return passages_in(lambda translate: [translate_cell(cell, translate) for cell in cells])


def in_homework() -> list[str]:
    sources = [course.HERE / "templates" / f"{name}.py.in" for name in course.ASSIGNMENTS]
    return [
        *(passage for source in sources for passage in in_source(source)),
        *passages_in(partial(in_assertions, (course.HERE / "checks.py").read_text("utf-8"))),
        *passages_in(partial(in_markdown, course.template("marking_guide.md"))),
    ]


def messages_in(path: Path) -> list[str]:
    """The marked texts in a file of the package, which are looked up when it runs."""
    extractor, marks = EXTRACTORS[path.suffix]
    options = {"trimmed": "true", "silent": "false"}  # for Jinja, as cli/paper sets it up
    found = extract_from_file(extractor, path, marks, options=options)
    return [text for _line, text, *_more in found]


def english(language: str) -> dict[Path, list[str]]:
    """Each of a language's files, and the texts that it must translate."""
    folders = ROOT / "knn_teach", ROOT / "notebooks/checks"
    files = [path for folder in folders for path in sorted(folder.rglob("*.*"))]
    files = [path for path in files if path.suffix in EXTRACTORS]
    texts = {
        catalog_of(source, language): in_source(source) for source in SOURCES + LECTURE_SOURCES
    }
    messages = [*SUMMARIES.values(), *(text for path in files for text in messages_in(path))]
    texts[catalog_path(language, "messages")] = messages
    texts[course.catalog_of(language)] = in_homework()
    return {path: list(dict.fromkeys(each)) for path, each in texts.items()}


def untranslated(path: Path, texts: list[str]) -> list[str]:
    finished = read_catalog(path)
    return [text for text in texts if (None, text) not in finished]


def update(path: Path, texts: list[str], language: str) -> None:
    old = read_po(BytesIO(path.read_bytes() if path.exists() else b""))
    names = [message for message in old if message.context]  # a translator's own choice
    template = Catalog()
    for message in [*map(Message, texts), *names]:
        template[message.id] = message
    old.update(template)
    for message in old:
        message.flags &= {"fuzzy"}  # Babel takes "5% of" for a format
    write_po(content := BytesIO(), old, width=0, omit_header=True, ignore_obsolete=True)
    tag = LANGUAGES[language].replace("-", "_")
    write(path, (HEADER.format(tag) + content.getvalue().decode().rstrip() + "\n").encode())


def main() -> None:
    for language in LANGUAGES.keys() - {ENGLISH}:
        for path, texts in english(language).items():
            update(path, texts, language)
            for text in untranslated(path, texts):
                print(f"{path.relative_to(ROOT)}: {text}")


if __name__ == "__main__":
    main()
