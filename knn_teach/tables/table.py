"""The steps joined: a file becomes X and y, and nothing is left out without a word."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from ..translation import _
from ..validation import is_whole
from . import predictions, suspects
from .features import Wishes, choose_features
from .kinds import NUMBER, Column, label_kind, tidied
from .queries import Fitted
from .sheet import Sheet, as_list
from .wording import MOST_LISTED, listed

Names = Sequence[str | int]


class Table:
    """A file as X and y, indexed by line, with the lines that were left_out and why.

    Columns are given by name, or by position from 0 (negative from the end). The features are the
    number columns without ids, plus include and minus exclude; or else just those in features.
    A printed note says what was left out, and a file that could be read two ways raises a question.

    >>> table = Table(DATA / "penguins.csv", "species", ["body_mass_g"])
    Note: penguins.csv: Left out 2 of 344 rows that lack a value in "body_mass_g" (lines: 5, 273).
    >>> table.left_out.index.tolist(), table.y[2]
    ([5, 273], 'Adelie')
    """

    def __init__(
        self, path: str | Path, label: str | int, features: Names | None = None, *,
        include: Names = (), exclude: Names = (), categories: bool = False,
        header: bool | Sequence[str] | None = None, separator: str | None = None,
        decimal: str | None = None, sheet: int | str | None = None, encoding: str = "utf-8-sig",
        missing: Sequence[str | float] = (), rename: Mapping[str | int, str] | None = None,
    ) -> None:  # fmt: skip
        path = Path(path).expanduser()
        self._sheet = Sheet(path, header, separator, decimal, sheet, encoding, missing, rename)
        with self._sheet.reporting():
            self._read(label, features, as_list(include), as_list(exclude), categories)
            self._sheet.notes += suspects.label_remarks(self.y)

    def save_predictions(
        self, model: Any, new_rows: str | Path | None = None, **options: Any
    ) -> pd.DataFrame:
        """Fit a copy of the model on all labeled rows, predict those without a label, and save.

        new_rows names a second file to predict instead, and the options say how to read it.
        The result goes to NAME_predictions.csv in the current folder, and is returned.

        >>> table = Table(DATA / "penguin_survey.csv", "species")  # doctest: +ELLIPSIS
        Note: ...
        >>> saved = table.save_predictions(KNNClassifier(scale="standard"))  # doctest: +ELLIPSIS
        Note: ...
        Saved penguin_survey_predictions.csv in the current folder: 344 rows, 12 with a prediction.
        """
        fitted = Fitted(self.X, self.y, self._sheet, self._columns)
        return predictions.save_predictions(fitted, model, new_rows, options)

    def _read(
        self, label: Any, features: Any, include: Names, exclude: Names, categories: bool
    ) -> None:
        sheet = self._sheet
        wanted: list[Any] = [label, *as_list(features), *include]
        is_name = [not is_whole(each) or each > 999 for each in wanted]  # a year is no position
        cells = sheet.read([str(each) for each, ok in zip(wanted, is_name) if ok], label)
        [label, *named], unwanted = sheet.find(wanted), sheet.find(exclude)
        if label in named:
            raise ValueError(_("The features must not include the label."))
        pool = dict.fromkeys(cells if features is None else named)
        offered = [name for name in pool if name not in (label, *unwanted)]

        not_data = suspects.not_data(cells, label)
        cells = cells.drop(not_data.index) if len(not_data) else cells
        kind, y = read_label(cells[label], sheet)
        labeled = cells.loc[y.index] if len(y) < len(cells) else cells
        wishes = Wishes(set(named), set(sheet.find(include)), categories)
        X, columns = choose_features(labeled[offered], y, wishes, sheet)
        self._columns = columns | {label: kind}

        gaps = X.isna()
        if (incomplete := gaps.any(axis=1).to_numpy()).all():
            raise ValueError(_("No row has a value in every column. Name fewer in features=[...]."))
        lacking = dict.fromkeys(cells.index.difference(y.index), label)
        lacking |= gaps[incomplete].idxmax(axis=1).to_dict()
        self._account_for(not_data[not_data != ""].map(_), lacking, len(cells))
        X, y = (X[~incomplete], y[~incomplete]) if incomplete.any() else (X, y)
        self.X, self.y = X.rename_axis("line"), y.rename_axis("line")

    def _account_for(self, not_data: pd.Series, lacking: dict[int, str], rows: int) -> None:
        """lacking names, for each incomplete row, a column in which it has no value."""
        notes = self._sheet.notes
        for what, lines in not_data.groupby(not_data):
            notes.append(
                _("Skipped {what} (lines: {lines}).", what=what, lines=listed(lines.index))
            )
        if lacking:
            note = _(
                "Left out {count} of {rows} rows that lack a value in {names} (lines: {lines})."
            )
            names, lines = listed(dict.fromkeys(lacking.values())), listed(sorted(lacking))
            notes.append(note.format(count=len(lacking), rows=rows, names=names, lines=lines))
        if len(lacking) > MOST_LISTED:
            notes.append(_("Table(...).left_out lists them all."))
        reasons = dict.fromkeys(self._sheet.above, _("above the table")) | not_data.to_dict()
        reasons |= {line: _('no value in "{name}"', name=name) for line, name in lacking.items()}
        self.left_out = (
            pd.Series(reasons, dtype=str, name="reason").sort_index().rename_axis("line")
        )


def read_label(cells: pd.Series, sheet: Sheet) -> tuple[Column, pd.Series]:
    """The labels that are there. Among words, NA may be a class, so only an empty cell is a gap."""
    if (cells := sheet.tidied(cells, [""]).dropna()).empty:
        raise ValueError(_('The label column "{name}" is empty.', name=cells.name))
    column = label_kind(cells, sheet.habits)
    cells = tidied(cells).dropna() if column.kind == NUMBER else cells
    if len(odd := column.misfits(cells, y := column.convert(cells))):
        raise ValueError(column.complaint(odd))
    y = y.dropna()
    is_whole = y.dtype == float and (y.to_numpy().round() == y).all() and y.abs().max() < 2**53
    return column, y.astype(int) if is_whole else y


def read_table(
    path: str | Path, label: str | int, features: Names | None = None, **options: Any
) -> tuple[pd.DataFrame, pd.Series]:
    """Read delimited text, a workbook or an ARFF file, and return X and y.

    The arguments are those of Table.

    >>> X, y = read_table(DATA / "iris.csv", label=-1)
    >>> X.shape, y[0]
    ((150, 4), 'setosa')
    """
    table = Table(path, label, features, **options)
    return table.X.reset_index(drop=True), table.y.reset_index(drop=True)
