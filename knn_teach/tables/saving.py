"""Predictions go back into the learner's own table, with its columns, order and ids."""

from copy import copy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from ..translation import print_anywhere
from . import kinds, suspects
from .numbers import MISSING, as_text, find_decimal, unit_of
from .sheet import Sheet
from .suspects import LONE_CELL

FORMULA_STARTS = ("=", "+", "-", "@")  # a spreadsheet runs a cell that starts with one of these


@dataclass
class Source:
    """A table as it was read."""

    X: pd.DataFrame
    y: pd.Series
    as_given: Sheet
    sheet: Sheet
    columns: dict[str, kinds.Column]


def save_predictions(
    table: Source, model: Any, new_rows: str | Path | None, **options: Any
) -> pd.DataFrame:
    sheet = replace(
        table.as_given if new_rows is None else second_sheet(table, new_rows), **options
    )
    label = str(table.y.name)
    cells = sheet.read([label, *table.X] if table.sheet.has_names else [], None)
    not_data = suspects.not_data(cells, label)
    cells = cells.drop(not_data.index[not_data == ""])
    reasons = not_data[not_data != LONE_CELL].reindex(cells.index).astype(object)
    if new_rows is None:
        labels = kinds.tidied(cells[label], [""] if table.y.dtype.kind == "O" else MISSING)
        reasons = reasons.fillna(pd.Series("already labeled", labels.dropna().index))
    queries, reasons = read_queries(table, cells, sheet, reasons)
    answers = predict(copy(model).fit(table.X, table.y), queries[reasons.isna()])
    answers = answers.reindex(cells.index).assign(**{"why no prediction": reasons})
    cells = cells.rename(columns={name: f"{name} (yours)" for name in answers})
    saved = pd.concat([cells, answers], axis=1).rename_axis("line")
    name = Path(sheet.path.name.removesuffix(".gz")).stem + "_predictions.csv"
    write_csv(saved, Path(name), sheet)
    predicted = reasons.isna().sum()
    print_anywhere(f"Saved {name}: {len(saved):,} rows, {predicted:,} with a prediction.")
    return saved


def second_sheet(table: Source, path: str | Path) -> Sheet:
    """How to read a file of new rows, going by how the first was written."""
    first = table.sheet
    is_one_number = table.X.shape[1] == 1 and first.decimal == ","  # 1,8 is not two columns
    header, separator = (
        None if first.has_names else False,
        first.separator if is_one_number else None,
    )
    return Sheet(Path(path).expanduser(), header, separator, encoding=first.encoding)


def read_queries(
    table: Source, cells: pd.DataFrame, sheet: Sheet, reasons: pd.Series
) -> tuple[pd.DataFrame, pd.Series]:
    """The features of each row, and the reasons with one added for each row that lacks some."""
    queries = {}
    for name, own in matching_columns(table, sheet).items():
        written = kinds.tidied(cells[own])
        column = adapted(table.columns[name], written, sheet, table.sheet.decimal)
        queries[name] = column.convert(written)
        wanted = f"{column.kind} in {column.unit}" if column.unit else column.kind
        problems = {True: f'no value in "{own}"', False: f'"{own}" is not {wanted}'}
        reasons = reasons.fillna(written.isna()[queries[name].isna()].map(problems))
    return pd.DataFrame(queries), reasons


def adapted(column: kinds.Column, cells: Any, sheet: Sheet, usual: str | None) -> kinds.Column:
    """New rows may have their own decimal mark, and leave out a unit. A bare 0.5 is not 0.5%."""
    if column.kind != kinds.NUMBER or not len(distinct := cells.dropna().unique()):
        return column
    is_bare = column.unit != "%" and not any(map(unit_of, distinct))
    known = find_decimal(distinct) or sheet.decimal or usual
    decimal = known or kinds.ask_decimal(cells, sheet.separator)
    return replace(column, unit="" if is_bare else column.unit, decimal=decimal)


def matching_columns(table: Source, sheet: Sheet) -> dict[str, str]:
    """For each feature, its column in this file. With no names, the label's may be absent."""
    theirs, ours = list(sheet.names.values()), list(table.sheet.names.values())
    if table.sheet.has_names and sheet.has_names:
        return dict(zip(table.X, sheet.find(table.X)))
    if len(theirs) < len(ours):
        ours.remove(str(table.y.name))
    if len(theirs) != len(ours):
        raise ValueError(f"The new rows have {len(theirs)} columns, and no names to match them by.")
    return {name: theirs[ours.index(name)] for name in table.X}


def predict(model: Any, queries: pd.DataFrame) -> pd.DataFrame:
    answers = {"prediction": model.predict(queries) if len(queries) else []}
    if hasattr(model, "predict_proba"):
        shares = model.predict_proba(queries).max(axis=1).round(3) if len(queries) else []
        answers["vote share"] = shares
    return pd.DataFrame(answers, queries.index).astype({"prediction": object})


def write_csv(table: pd.DataFrame, path: Path, sheet: Sheet) -> None:
    """In the file's own style, so that the same spreadsheet opens it. Text stays text."""

    def cell(value: Any) -> str:
        if not isinstance(value, str):
            text = "" if pd.isna(value) else as_text(value)
            text = text.removesuffix(" 00:00:00")  # a date
            return text.replace(".", sheet.decimal or ".") if isinstance(value, float) else text
        is_formula = value.lstrip().startswith(FORMULA_STARTS) and unit_of(value.strip()) is None
        return "'" + value if is_formula and len(value.strip()) > 1 else value

    text = table.astype(object).map(cell).rename(columns=cell)
    text.to_csv(path, sep=";" if sheet.separator == ";" else ",", index=False, encoding="utf-8-sig")
