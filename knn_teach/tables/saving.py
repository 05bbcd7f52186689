"""Write a table as CSV, whole or not at all, and never over another file."""

import os
import re
from collections.abc import Collection
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import pandas as pd

from ..translation import _
from .formulas import is_changed, protected
from .kinds import each_distinct
from .numbers import as_text

DISCARD = "KNN_TEACH_DISCARD_PREDICTIONS"  # set where a lesson is run only for its outputs
FINAL_ZERO = re.compile(r"-?\d+[.,]\d*0")  # as in version 1.10, which is not 1.1


def as_csv(table: pd.DataFrame, separator: str, decimal: str, classes: Collection[str]) -> bytes:
    """classes are the columns that hold names, even where those look like numbers."""

    def cell(value: Any, is_class: bool = False) -> str:
        if isinstance(value, str):
            is_kept = is_changed(value) or (is_class and FINAL_ZERO.fullmatch(value))
            return protected(value) if is_kept else value
        text = as_text(value).removesuffix(" 00:00:00")  # a date
        return cell(text.replace(".", decimal) if isinstance(value, float) else text)

    columns = {
        cell(name): each_distinct(column, partial(cell, is_class=name in classes))
        for name, column in table.items()
    }
    return pd.DataFrame(columns).to_csv(sep=separator, index=False).encode("utf-8-sig")


def save(content: bytes, wanted: Path) -> Path:
    """Save under the first of NAME, NAME_2, NAME_3 and so on that is free, or holds the same."""
    if os.environ.get(DISCARD):
        return wanted
    for number in count(1):
        path = wanted if number == 1 else wanted.with_stem(f"{wanted.stem}_{number}")
        try:
            if path.is_file() and path.stat().st_size == len(content):
                if path.read_bytes() == content:
                    break
            elif not os.path.lexists(path):
                create(path, content)
                break
        except FileExistsError:  # another notebook has just taken the name
            continue
        except OSError as error:
            problem = _('Could not save "{path}" ({cause}). No file was changed.')
            raise OSError(problem.format(path=path.resolve(), cause=error.strerror)) from None
    return path


def create(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(content)
        path.touch(exist_ok=False)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
