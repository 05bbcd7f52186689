"""Predictions go back into the learner's own table, with its columns, order and ids."""

from copy import copy
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..translation import _, print_anywhere
from . import saving
from .kinds import NUMBER
from .queries import LABELED, Fitted, read_queries
from .sheet import Sheet

OPTIONS = [field.name for field in fields(Sheet)][1:]
PREDICTION, SHARE, REASON = "prediction", "vote share", "why no prediction"


def save_predictions(
    table: Fitted, model: Any, new_rows: str | Path | None, options: dict[str, Any]
) -> pd.DataFrame:
    if unknown := [name for name in options if name not in OPTIONS]:
        problem = _("{name} is not an option for the new rows. Those are {options}.")
        raise TypeError(problem.format(name=unknown[0], options=", ".join(OPTIONS)))
    is_own = new_rows is None and "sheet" not in options
    path = table.sheet.path if new_rows is None else Path(new_rows).expanduser()
    sheet = replace(table.sheet, **options) if is_own else Sheet(path, **options)
    advice = _("An option for this file goes to save_predictions: in lesson 13, in new_options.")
    with sheet.reporting(*([] if is_own else [advice])):
        queries = read_queries(table, sheet, unlabeled_only=is_own)
    answers = predict(copy(model).fit(table.X, table.y), queries.X, table.y)
    answers = answers.reindex(queries.cells.index).assign(**{REASON: queries.reasons})
    cells = queries.cells.apply(without_decimals)
    cells = cells.rename(columns={name: f"{name} (yours)" for name in answers})
    result = pd.concat([cells, answers], axis=1).rename_axis("line")

    wanted = Path(Path(path.name.removesuffix(".gz")).stem + "_predictions.csv")
    saved = saving.save(in_own_style(result, table, sheet), wanted)
    message = _("Saved {name} in the current folder: {rows:,} rows, {count:,} with a prediction.")
    print_anywhere(message.format(name=saved, rows=len(result), count=len(queries.X)))
    if saved != wanted:
        print_anywhere(_("{name} holds something else, and is unchanged.", name=wanted))
    return result


def predict(model: Any, queries: pd.DataFrame, y: pd.Series) -> pd.DataFrame:
    answers = {PREDICTION: model.predict(queries) if len(queries) else np.empty(0)}
    if hasattr(model, "predict_proba"):
        answers[SHARE] = model.predict_proba(queries).max(axis=1).round(3) if len(queries) else []
    else:  # a mean needs no more decimals than the labels have, or two
        places = (n for n in range(2, 15) if np.allclose(y.round(n), y, rtol=1e-12, atol=0))
        answers[PREDICTION] = answers[PREDICTION].round(next(places, 15))
    return pd.DataFrame(answers, queries.index).astype({PREDICTION: object})


def without_decimals(column: pd.Series) -> pd.Series:
    """A workbook keeps the id 151 as 151.0."""
    is_whole = column.dtype == float and column.abs().max() < 2**53 and not (column % 1).any()
    return column.astype("Int64") if is_whole else column


def in_own_style(result: pd.DataFrame, table: Fitted, sheet: Sheet) -> bytes:
    """With the file's separator and decimal mark, so that the same spreadsheet opens it."""
    habits, label = sheet.habits, table.columns[str(table.y.name)]
    decimal = habits.given or habits.shown or ("," if habits.separator == ";" else ".")
    result = result.assign(**{REASON: result[REASON].replace(LABELED, _(LABELED))})
    if label.unit == "%":
        percent = result[PREDICTION].dropna().map(lambda share: f"{100 * share:.12g}%")
        result[PREDICTION] = percent.map(lambda text: text.replace(".", decimal))
    classes = [] if label.kind == NUMBER else [str(table.y.name), PREDICTION]
    return saving.as_csv(result, ";" if habits.separator == ";" else ",", decimal, classes)
