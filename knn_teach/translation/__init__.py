"""The language of everything that a learner reads.

A translation is a gettext file in the language's folder, keyed by the English text. Babel extracts
the texts that are passed to _ or N_.
"""

import os
import sys
from collections.abc import Callable
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

ENGLISH = "en"
LANGUAGES = {ENGLISH: "en", "zh": "zh-CN"}  # with the tag that a web page gives
VARIABLE = "KNN_TEACH_LANGUAGE"  # lab sets it, so that a restarted kernel knows the language too
# Gettext contexts. A user's class named "none" must not be taken for the setting.
DATA_NAME, CONTROL = "data", "control"

Catalog = dict[tuple[str | None, str], str]  # from a context and an English text

current = os.environ[VARIABLE] if os.environ.get(VARIABLE) in LANGUAGES else ENGLISH


def language() -> str:
    return current


def set_language(new: str) -> None:
    global current
    if new not in LANGUAGES:
        raise ValueError(f"The language must be one of {list(LANGUAGES)}. It is {new!r}.")
    current = new


def _(text: str, /, **values: Any) -> str:
    """A message in the current language, with any values put in its {places}."""
    text = messages(current).get((None, text), text)
    return text.format(**values) if values else text


def N_(text: str) -> str:
    """Mark a text that is passed to _ later, when the language is known."""
    return text


def print_anywhere(text: str) -> None:
    """Print, even where the output cannot write every character."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding))


def gloss(name: Any, context: str = DATA_NAME) -> str:
    """One of our own columns, classes or controls in the current language, and any other as is."""
    return messages(current).get((context, str(name)), str(name))


def script_translations(script: str) -> dict[str, str]:
    """The translation of each text that a piece of JavaScript passes to say."""
    if current == ENGLISH:
        return {}
    from babel.messages.extract import extract

    found = extract("javascript", BytesIO(script.encode()), {"say": None})
    return {str(text): _(str(text)) for _line, text, *_more in found}


@cache
def messages(language: str) -> Catalog:
    return {} if language == ENGLISH else read_catalog(catalog_path(language, "messages"))


def catalog_path(language: str, name: str) -> Path:
    return Path(__file__).parent / language / f"{name}.po"


def translator(path: Path) -> Callable[[str], str]:
    """A function that translates each passage of a gettext file, and refuses any other."""
    catalog = read_catalog(path)

    def translate(passage: str) -> str:
        if (None, passage) not in catalog:
            raise LookupError(
                f"{path.name} has no finished translation of this passage. Run "
                f"tools/update_translations.py, and then translate it:\n{passage}"
            )
        return catalog[None, passage]

    return translate


def read_catalog(path: Path) -> Catalog:
    """The finished translations. One that is empty, or marked as fuzzy, is left out."""
    from babel.messages.pofile import read_po

    with path.open("rb") as file:
        entries = [each for each in read_po(file) if each.id and each.string and not each.fuzzy]
    return {(each.context, str(each.id)): str(each.string) for each in entries}
