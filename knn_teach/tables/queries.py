"""The rows to predict. A file is read on its own terms, and then matched to the fitted table."""

from dataclasses import dataclass

import pandas as pd

from ..translation import N_, _
from . import header, suspects
from .kinds import NUMBER, Column, number_column
from .numbers import DASHES, MISSING
from .sheet import Sheet
from .wording import as_code, listed

LABELED = N_("already labeled")
OTHER_SCALE = 10  # bare numbers this many times too large are not in the other file's unit


@dataclass
class Fitted:
    """The table that a model learns from, as it was read."""

    X: pd.DataFrame
    y: pd.Series
    sheet: Sheet
    columns: dict[str, Column]  # the label's too


@dataclass
class Queries:
    cells: pd.DataFrame  # every row of the file, as written
    X: pd.DataFrame  # the rows that can be predicted
    reasons: pd.Series  # why each of the others cannot


def read_queries(table: Fitted, sheet: Sheet, unlabeled_only: bool) -> Queries:
    label = str(table.y.name)
    cells = sheet.read([label, *table.X], None, table.X.shape[1])
    if not unlabeled_only:
        check_other_sheet(table.sheet, sheet)
    not_data = suspects.not_data(cells, label)
    cells = cells.drop(not_data.index[not_data == ""])
    reasons = not_data[not_data != suspects.LONE_CELL].map(_).reindex(cells.index).astype(object)
    if unlabeled_only:
        gaps = MISSING + DASHES if table.columns[label].kind == NUMBER else [""]
        reasons = reasons.fillna(
            pd.Series(LABELED, sheet.tidied(cells[label], gaps).dropna().index)
        )
    wanted, features = reasons.isna(), {}
    for name, own in matching_columns(table, sheet).items():
        features[name], problems = read_feature(table, name, cells[own], wanted, sheet)
        reasons = reasons.fillna(problems)
    X = pd.DataFrame(features).loc[reasons.index[reasons.isna()]]
    if not wanted.any():
        sheet.notes.append(_("Every row has a label. Add rows without one, or name a second file."))
    for reason, rows in reasons[wanted].groupby(reasons):
        note = _("No prediction on lines {lines}: {reason}.")
        sheet.notes.append(note.format(lines=listed(rows.index), reason=reason))
    sheet.notes += unseen_categories(table, X) + ([] if unlabeled_only else fitted_rows(table, X))
    return Queries(cells, X, reasons)


def check_other_sheet(first: Sheet, second: Sheet) -> None:
    is_same = first.sheet_name == second.sheet_name and first.path.samefile(second.path)
    if is_same and second.other_sheets and second.sheet is None:
        raise ValueError(_("That is the sheet that the model is fit on. Which has the new rows?"))


def matching_columns(table: Fitted, sheet: Sheet) -> dict[str, str]:
    """For each feature, its column in this file: by name if both have names, or else by place."""
    theirs, ours = list(sheet.names.values()), list(table.sheet.names.values())
    if table.sheet.has_names and sheet.has_names:
        if lacking := [name for name in table.X if len(header.matches(name, theirs)) != 1]:
            problem = _(
                "The model needs {lacking}, and this file has {names}. If a column has another "
                "name here, add rename={rename}. If the file lacks it, fit without it: add "
                "exclude={exclude} to Table(...)."
            )
            rename = as_code({_("its name here"): lacking[0]})
            values = {"lacking": listed(lacking), "names": listed(theirs, 60)}
            raise ValueError(problem.format(**values, rename=rename, exclude=as_code(lacking)))
        return dict(zip(table.X, sheet.find(table.X)))
    for layout in ours, [name for name in ours if name != table.y.name]:
        if len(layout) == len(theirs):
            return {name: theirs[layout.index(name)] for name in table.X}
    problem = _(
        "The new rows have {theirs} columns, where {file} has {ours}, and there are no names to "
        "match them by. Give both files a header."
    )
    raise ValueError(problem.format(theirs=len(theirs), file=table.sheet.title, ours=len(ours)))


def read_feature(
    table: Fitted, name: str, written: pd.Series, wanted: pd.Series, sheet: Sheet
) -> tuple[pd.Series, pd.Series]:
    """A feature's values in the wanted rows, and what to do about each that has none."""
    cells, column = sheet.tidied(written), table.columns[name]
    if column.kind == NUMBER:
        column = number_column(cells, sheet.habits)
    values = column.convert(cells := cells[wanted])
    if values.notna().any():
        check_units(table, name, column.unit, values)
    gap = _('no value in "{name}"; fill it in, or add exclude={code} to Table(...)')
    misfit = _('"{name}" is not {kind}; correct it')
    kind = _("a number in {unit}", unit=column.unit) if column.unit else _(column.kind)
    problems = pd.Series(gap.format(name=cells.name, code=as_code([name])), values.index, object)
    problems[column.misfits(cells, values).index] = misfit.format(name=cells.name, kind=kind)
    return values, problems[values.isna()]


def check_units(table: Fitted, name: str, unit: str, values: pd.Series) -> None:
    """A bare number is taken to be in the other file's unit, unless it is far too large for it."""
    if unit == (first := table.columns[name].unit):
        return
    old, new = table.X[name].abs(), values.abs()
    bare, marked = (new, old) if first else (old, new)
    is_too_large = first and bare.median() > OTHER_SCALE * marked.max()
    is_no_share = "%" in (first, unit) and bare.median() > max(1, 2 * marked.max())
    if (unit and first) or is_too_large or is_no_share:
        problem = _(
            'Column "{name}" is in {unit} here, and in {first} in {file}. Write it with the same '
            "unit in both."
        )
        units = {"unit": unit or _("bare numbers"), "first": first or _("bare numbers")}
        raise ValueError(problem.format(name=values.name, file=table.sheet.title, **units))


def unseen_categories(table: Fitted, X: pd.DataFrame) -> list[str]:
    note = _('No labeled row has {values} in "{name}", so that matches none. Check the spelling.')
    unseen = {
        name: X[name][~X[name].isin(table.X[name])].unique()
        for name in table.X.select_dtypes(exclude="number")
    }
    return [note.format(values=listed(new), name=name) for name, new in unseen.items() if len(new)]


def fitted_rows(table: Fitted, X: pd.DataFrame) -> list[str]:
    numbers = dict.fromkeys(table.X.select_dtypes("number"), float)
    old, new = (pd.util.hash_pandas_object(t.astype(numbers), index=False) for t in (table.X, X))
    note = _(
        "{count} of {rows} rows have the same features as a row that the model is fit on. If they "
        "are the same cases, the model has seen their labels, and they cannot test it."
    )
    return [note.format(count=count, rows=len(X))] if (count := new.isin(old).sum()) else []
