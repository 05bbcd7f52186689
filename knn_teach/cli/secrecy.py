"""A folder for students is published with all that is in it and below it, so keys stay out."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .lessons import CourseError

HANDOUT, KEY, WEB, PAPER_KEY = "handout", "key", "web site", "paper key"
MARK = re.compile(r'<meta name="generator" content="knn-teach ([a-z ]+)">')
FIRST_RELEASE = ".reveal .slide-body { display: flow-root; }"  # its files have this, and no mark


def kind_of(path: Path) -> str | None:
    """What one of our pages says that it is. None if we did not write it."""
    text = path.read_text("utf-8", errors="replace") if path.is_file() else ""
    if FIRST_RELEASE not in text:
        return mark[1] if (mark := MARK.search(text)) else None
    if path.name.startswith("index."):  # it was the same for both
        return "index"
    return KEY if "<summary>Solution" in text else HANDOUT


def check_apart(folder: Path, is_key: bool) -> None:
    """Refuse to put a key where students' pages are, or those where a key is."""
    if is_key:
        folders = [folder.resolve(), *folder.resolve().parents]
        near, others = [path for each in folders for path in each.glob("*.html")], (HANDOUT, WEB)
    else:
        near, others = list(folder.rglob("*.html")), (KEY, PAPER_KEY)
    for path in near:
        if (kind := kind_of(path)) in others:
            raise CourseError(
                f"An answer key must not be among handouts, and {path} is a {kind}. "
                "Give another folder with --out."
            )


@contextmanager
def reserved(folder: Path, is_key: bool) -> Iterator[None]:
    """Mark the folder and then check it, so that of two commands at once, one sees the other."""
    if folder.exists() and not folder.is_dir():
        raise CourseError(f"{folder} is a file. Name a folder.")
    new = [each for each in (folder, *folder.parents) if not each.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    kind = KEY if is_key else HANDOUT
    mark = folder / f".writing-{kind}-{os.getpid()}.html"
    try:
        mark.write_text(f'<meta name="generator" content="knn-teach {kind}">')
        check_apart(folder, is_key)
        yield
    finally:
        mark.unlink(missing_ok=True)
        for each in new:
            with suppress(OSError):  # it is not empty
                each.rmdir()
