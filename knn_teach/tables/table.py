"""The steps joined: a file becomes X and y, and nothing is left out without a word."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..translation import print_anywhere
from ..validation import check_choice, is_whole
from . import saving, suspects
from .features import choose_features
from .header import MOST_LISTED, listed
from .kinds import NUMBER, label_kind, tidied
from .sheet import Sheet

Names = Sequence[str | int]


class Table:
    """A file as X and y, indexed by line, with the lines that were left_out and why.

    The arguments are those of read_table.

    >>> table = Table(DATA / "penguins.csv", "species", ["body_mass_g"])
    Note: Left out 2 of 344 rows that lack a value in "body_mass_g" (lines: 5, 273).
    >>> table.left_out.index.tolist(), table.y[2]
    ([5, 273], 'Adelie')
    """

    def __init__(
        self, path: str | Path, label: str | int, features: Names | None = None, *,
        include: Names = (), exclude: Names = (), header: bool | Sequence[str] | None = None,
        separator: str | None = None, decimal: str | None = None, sheet: int | str | None = None,
        encoding: str = "utf-8-sig",
    ) -> None:  # fmt: skip
        check_choice("decimal", decimal, [None, ".", ","])
        if separator is not None and len(separator) != 1:
            raise ValueError('separator must be one character, such as ";" or, for a tab, "\\t".')
        self._as_given = Sheet(Path(path).expanduser(), header, separator, decimal, sheet, encoding)
        self._sheet = replace(self._as_given)
        try:
            self._read(label, features, include, exclude)
        except ValueError as error:  # what was skipped on the way may be the real cause
            raise ValueError("\n".join([str(error), *self._sheet.notes])) from None
        if notes := self._sheet.notes + suspects.label_remarks(self.y):
            print_anywhere("Note: " + "\n      ".join(notes))

    def save_predictions(
        self, model: Any, new_rows: str | Path | None = None, **options: Any
    ) -> pd.DataFrame:
        """Fit a copy of the model on all labeled rows, predict those without a label, and save.

        new_rows names a second file to predict instead, and the options say how to read it.
        The result goes to NAME_predictions.csv in the current folder, and is returned.

        >>> table = Table(DATA / "penguin_survey.csv", "species")  # doctest: +ELLIPSIS
        Note: ...
        >>> saved = table.save_predictions(KNNClassifier(scale="standard"))
        Saved penguin_survey_predictions.csv: 344 rows, 12 with a prediction.
        """
        source = saving.Source(self.X, self.y, self._as_given, self._sheet, self._columns)
        return saving.save_predictions(source, model, new_rows, **options)

    def _read(self, label: Any, features: Any, include: Any, exclude: Any) -> None:
        sheet = self._sheet
        wanted = [label, *as_list(features), *as_list(include)]
        cells = sheet.read(
            [str(name) for name in wanted if not is_whole(name) or name > 999], label
        )
        [label, *named], unwanted = sheet.find(wanted), sheet.find(as_list(exclude))
        if label in named:
            raise ValueError("The features must not include the label.")
        pool = dict.fromkeys(cells if features is None else named)
        offered = [name for name in pool if name not in (label, *unwanted)]

        not_data = suspects.not_data(cells, label)
        cells = cells.drop(not_data.index) if len(not_data) else cells
        y = read_label(cells[label], sheet)
        labeled = cells.loc[y.index] if len(y) < len(cells) else cells
        X, self._columns = choose_features(labeled[offered], y, set(named), sheet)

        gaps = X.isna()
        if (incomplete := gaps.any(axis=1).to_numpy()).all():
            raise ValueError("No row has a value in every column. Name fewer in features=[...].")
        lacking = dict.fromkeys(cells.index.difference(y.index), label)
        lacking |= gaps[incomplete].idxmax(axis=1).to_dict()
        self._account_for(not_data[not_data != ""], lacking, len(cells))
        X, y = (X[~incomplete], y[~incomplete]) if incomplete.any() else (X, y)
        self.X, self.y = X.rename_axis("line"), y.rename_axis("line")

    def _account_for(self, not_data: pd.Series, lacking: dict[int, str], rows: int) -> None:
        """lacking names, for each incomplete row, a column in which it has no value."""
        for reason, lines in not_data.groupby(not_data):
            self._sheet.notes.append(f"Skipped {reason} (lines: {listed(lines.index)}).")
        if lacking:
            names = listed(dict.fromkeys(lacking.values()))
            more = " Table(...).left_out lists them all." if len(lacking) > MOST_LISTED else ""
            self._sheet.notes.append(
                f"Left out {len(lacking)} of {rows} rows that lack a value in {names} "
                f"(lines: {listed(sorted(lacking))}).{more}"
            )
        reasons = dict.fromkeys(self._sheet.above, "above the table") | not_data.to_dict()
        reasons |= {line: f'no value in "{name}"' for line, name in lacking.items()}
        self.left_out = (
            pd.Series(reasons, dtype=str, name="reason").sort_index().rename_axis("line")
        )


def as_list(names: Any) -> list[Any]:
    return [] if names is None else np.array(names, dtype=object).ravel().tolist()


def read_label(cells: pd.Series, sheet: Sheet) -> pd.Series:
    """The labels that are there. Among words, NA may be a class, so only an empty cell is a gap."""
    if (cells := tidied(cells, [""]).dropna()).empty:
        raise ValueError(f'The label column "{cells.name}" is empty.')
    column = label_kind(cells, sheet.decimal, sheet.separator)
    y = column.convert_all(
        tidied(cells).dropna() if column.kind == NUMBER else cells, "Correct it."
    )
    is_whole = y.dtype == float and (y.to_numpy().round() == y).all() and y.abs().max() < 2**53
    return y.astype(int) if is_whole else y


def read_table(
    path: str | Path, label: str | int, features: Names | None = None, *,
    include: Names = (), exclude: Names = (), header: bool | Sequence[str] | None = None,
    separator: str | None = None, decimal: str | None = None, sheet: int | str | None = None,
    encoding: str = "utf-8-sig",
) -> tuple[pd.DataFrame, pd.Series]:  # fmt: skip
    """Read delimited text, a workbook or an ARFF file, and return X and y.

    Columns are given by name, or by position from 0 (negative from the end). The features are the
    number columns without ids, plus include and minus exclude; or else just those in features.
    A printed note says what was left out, and a file that could be read two ways raises a question.

    >>> X, y = read_table(DATA / "iris.csv", label=-1)
    >>> X.shape, y[0]
    ((150, 4), 'setosa')
    """
    table = Table(**locals())
    return table.X.reset_index(drop=True), table.y.reset_index(drop=True)
