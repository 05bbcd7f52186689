"""Step 5: choose the features. A column that the user names is always used."""

from dataclasses import dataclass

import pandas as pd

from ..inputs.text import CATEGORY, SAMPLE, UNUSABLE
from ..translation import N_, _
from . import ids, suspects
from .kinds import BOOLEAN, ID, NUMBER, STRINGS, Column, find_kind
from .numbers import MOST_CODES, unit_of
from .sheet import Sheet
from .wording import as_code, listed

SPARE_ROWS = 1 / 3  # the share of the rows that gaps may cost before a column goes instead
MANY_GAPS = 0.1  # the share of its cells that such a column must lack
EMPTY, GAPPY, LEAK = N_("empty"), N_("many gaps"), N_("the label under another name")
DOUBTFUL = "an id or a measurement"


@dataclass
class Wishes:
    named: set[str]  # in features or in include
    included: set[str]
    categories: bool


def choose_features(
    cells: pd.DataFrame, y: pd.Series, wishes: Wishes, sheet: Sheet
) -> tuple[pd.DataFrame, dict[str, Column]]:
    """X, with its gaps, and the kind of each column."""
    columns, values, reasons = {}, {}, {}
    for name, written in cells.items():
        columns[name], values[name], reasons[name] = read_feature(written, y, wishes, sheet)
    if doubtful := [name for name in cells if reasons[name] == DOUBTFUL]:
        raise ids.question(doubtful)
    numbers = (values[name] for name in cells if columns[name].kind == NUMBER and not reasons[name])
    if wishes.categories or not any(each.isna().mean() <= SPARE_ROWS for each in numbers):
        reasons = {name: "" if why == CATEGORY else why for name, why in reasons.items()}
    X = pd.DataFrame({name: values[name] for name in cells if not reasons[name]}, copy=False)
    reasons |= dict.fromkeys(gappy := gappy_columns(X, wishes.named), GAPPY)
    sheet.notes += notes_on(reasons)
    if X.empty:
        raise ValueError(_("No feature is left."))
    return X.drop(columns=gappy), columns


def notes_on(reasons: dict[str, str]) -> list[str]:
    groups = {why: [n for n in reasons if reasons[n] == why] for why in reasons.values() if why}
    text = "; ".join(f"{listed(names)} ({_(why)})" for why, names in groups.items())
    notes = [_("Left out {columns}. To use a column, name it in include=[...].", columns=text)]
    if len(groups.get(CATEGORY, [])) > 1:
        notes.append(_("To use every column of text as categories, add categories=True."))
    return notes if groups else []


def read_feature(
    written: pd.Series, y: pd.Series, wishes: Wishes, sheet: Sheet
) -> tuple[Column, pd.Series, str]:
    """A column's kind, its values, and the reason, if any, to leave it out."""
    name, cells = str(written.name), sheet.tidied(written)
    is_named = name in wishes.named
    if pd.isna(cells.array[0]) and cells.isna().all():
        return Column(CATEGORY), cells, "" if is_named else EMPTY
    column = find_kind(cells, sheet.habits)
    if is_named and column.kind in UNUSABLE:
        raise ValueError(_(UNUSABLE[column.kind], name=name) + " " + _("Or leave it out."))
    if not is_named and ids.is_id(name, column, cells, sheet.has_names):
        return Column(ID), cells, ID
    column, values = converted(column, cells, name in wishes.included)
    if values.dtype == STRINGS and "" in map(unit_of, values.unique()[:SAMPLE]):
        values = values.astype("category")  # or a model would take 5more for a slip among 2 and 3
        if is_named:
            note = _('Took "{name}" as categories: {levels}.')
            sheet.notes.append(note.format(name=name, levels=listed(values.cat.categories)))
    if len(sheet.names) > 2 and suspects.repeats_label(values, y):
        if not is_named:
            return column, values, LEAK
        sheet.notes.append(_('"{name}" is the label under another name.', name=name))
    if is_named:
        return column, values, ""
    if column.kind in (NUMBER, BOOLEAN):
        return column, values, DOUBTFUL if ids.may_be_id(column, cells) else ""
    return column, values, column.kind


def converted(column: Column, cells: pd.Series, is_included: bool) -> tuple[Column, pd.Series]:
    """Text among numbers is an error, unless the column was included and has few values."""
    values = column.convert(cells)
    if (odd := column.misfits(cells, values)).empty:
        return column, values
    is_few, code = cells.nunique() <= MOST_CODES, as_code([cells.name])
    if is_few and is_included:
        return Column(CATEGORY), Column(CATEGORY).convert(cells)
    fixes = [_("To use its values as categories, add include={code}.", code=code)] * is_few
    fixes.append(_("To leave the column out, add exclude={code}.", code=code))
    raise ValueError(" ".join([column.complaint(odd), *fixes]))


def gappy_columns(X: pd.DataFrame, named: set[str]) -> list[str]:
    """The columns to give up, emptiest first, so as to keep most of the rows."""
    gaps, dropped = X.isna(), []
    if gaps.any(axis=1).mean() > SPARE_ROWS:
        gaps = gaps[~gaps.all(axis=1)]  # no choice of columns saves these rows
        for name, share in gaps.mean().sort_values(ascending=False, kind="stable")[:-1].items():
            if share > MANY_GAPS and name not in named and gaps.any(axis=1).mean() > SPARE_ROWS:
                dropped.append(name)
                del gaps[name]
    return dropped
