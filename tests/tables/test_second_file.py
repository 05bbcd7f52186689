"""A second file is read on its own terms, and gives the same predictions in any format."""

import csv
import io
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from openpyxl import Workbook

from knn_teach import KNNClassifier, KNNRegressor, Table

pytestmark = pytest.mark.usefixtures("in_own_folder")


def predicted(content, new, first_options=None, **options):
    for name, text in ("t.csv", content), ("new.csv", new):
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    table = Table("t.csv", -1, **first_options or {})
    return table.save_predictions(KNNClassifier(1), "new.csv", **options)


@pytest.mark.parametrize(
    ("content", "new"),
    [
        ("a,b,y\n1,7,0\n8,3,1\n", "B,note,A\n2,x,9\n"),
        ("a,b,y\n1,7,0\n8,3,1\n", "9,2\n"),
        ("1,7,0\n8,3,1\n", "9,2\n"),
        ("1,7,0\n8,3,1\n", "p,q\n9,2\n"),
        ("1,7,0\n8,3,1\n", "9,2,\n8,8,0\n"),
        ('a,b,y\n"$1,000",7,0\n"$8,000",3,1\n', "a;b\n$9,000;2,5\n"),
        ('a,b,y\n"$1,000",7,0\n"$8,000",3,1\n', "a,b\n9000,2\n"),
        ("a;y\n1,0;0\n1,9;1\n", "a\n1,8\n"),
        ("a,y\n1,0\n8,1\n", "a\n9\n"),
        ("a,b,y\nred,TRUE,0\nblue,FALSE,1\n", "a,b\nblue,false\n"),
        ("kg;cm;y\n1,1;20;1\n80,5;25;0\n", "kg,cm\n1.125,20\n"),
        ("a,y\n90%,0\n1.5%,1\n", "a\n0.02\n"),
        ("a,y\n0.9,0\n0.015,1\n", "a\n2%\n"),
    ],
)
def test_the_first_row_is_near_the_right_one(content, new):
    assert predicted(content, new)["prediction"].iloc[0] == 1


@pytest.mark.parametrize("encoding", ["gbk", "cp1252"])
def test_the_first_files_encoding_is_not_the_seconds(encoding):
    content, new = "who,a,y\nRené,1,p\nAl,8,q\n", "who,a\nJosé,2\n"
    result = predicted(content.encode(encoding), new, {"encoding": encoding})
    assert result.iloc[0, :3].tolist() == ["José", "2", "p"]


@pytest.mark.parametrize(
    ("content", "new", "question", "answer"),
    [
        ("kg,cm,y\n1.1,2,1\n80.5,3,0\n", "kg;cm\n1,125;2\n", "decimal=", {"decimal": ","}),
        ("a,b,y\n1,7,0\n8,3,1\n", "a,c\n9,2\n", "rename=.*exclude=", {"rename": {"c": "b"}}),
        ("宽,y\n1,0\n8,1\n", "宽\n9\n".encode("gbk"), "encoding=", {"encoding": "gbk"}),
        ("1,0;0\n1,9;1\n", "1,8\n", "separator=", {"separator": ";"}),
    ],
)
def test_a_question_names_the_file_and_one_option_answers_it(content, new, question, answer):
    with pytest.raises(ValueError, match=f"^new.csv: .*{question}.*\n.*new_options"):
        predicted(content, new)
    assert not Path("new_predictions.csv").exists()
    assert predicted(content, new, **answer)["prediction"].iloc[0] == 1


@pytest.mark.parametrize(
    ("first", "second"),
    [("5 kg", "11 lb"), ("$5", "5 €"), ("5 kg", "5000"), ("5%", "5"), ("0.5%", "0.5"), ("5", "5%")],
)
def test_numbers_in_another_unit_are_refused(first, second):
    with pytest.raises(ValueError, match='new.csv: Column "a" is in .* in t.csv'):
        predicted(f"a,b,y\n{first},1,p\n{first},2,q\n", f"a,b\n{second},1\n")


def test_an_option_for_the_table_is_not_one_for_the_new_rows():
    with pytest.raises(TypeError, match="exclude is not an option.*encoding"):
        predicted("a,y\n1,0\n8,1\n", "a\n9\n", exclude=["a"])


def test_a_category_that_no_labeled_row_has_is_named(capsys):
    predicted("a,b,y\nred,u,0\nblue,v,1\n", "a,b\nBlue,v\n", {"header": True})
    assert 'new.csv: No labeled row has "Blue" in "a"' in capsys.readouterr().out


def test_predicting_the_fitted_rows_is_never_silent(capsys):
    predicted("a,b,y\n1,red,0\n8,blue,1\n", "a,b\n8.0,blue\n2,red\n", {"include": ["b"]})
    assert "new.csv: 1 of 2 rows have the same features" in capsys.readouterr().out


def test_the_sheets_of_one_workbook():
    with pd.ExcelWriter("b.xlsx") as book:
        pd.DataFrame({"a": [1, 8], "y": ["p", "q"]}).to_excel(book, sheet_name="Sold", index=False)
        pd.DataFrame({"a": [2]}).to_excel(book, sheet_name="New", index=False)
        pd.DataFrame({"a": [9]}).to_excel(book, sheet_name="Next", index=False)
    table, model = Table("b.xlsx", "y"), KNNClassifier(1)
    with pytest.raises(ValueError, match='(?s)sheet "Sold": That is the sheet.*sheet="New"'):
        table.save_predictions(model, "b.xlsx")
    table.save_predictions(model, "b.xlsx", sheet="New")
    table.save_predictions(model, sheet="Next")
    results = [pd.read_csv(path)["prediction"][0] for path in sorted(Path().glob("*.csv"))]
    assert results == ["p", "q"]


FORMATS = ["comma", "semicolon", "gbk", "workbook"]
STYLES = {"plain": "0.00", "percent": "0.0%", "currency": '"$"#,##0.00'}


def shown(value, style):
    return {"plain": f"{value:.2f}", "percent": f"{value:.1%}", "currency": f"${value:,.2f}"}[style]


def save(table, name, form, style):
    """Write the table as a spreadsheet would, and return the file and the options it needs."""
    if form == "workbook":
        book = Workbook()
        for row in [list(table), *table.to_numpy().tolist()]:
            book.active.append(row)
        for cell in book.active["ABCD"[list(table).index("数额")]]:
            cell.number_format = STYLES[style]
        book.save(f"{name}.xlsx")
        return f"{name}.xlsx", {}
    cells = table.assign(数额=[shown(value, style) for value in table["数额"]]).astype(str)
    if form == "semicolon":
        cells = cells.map(lambda cell: cell.translate(str.maketrans(",.", ".,")))
    writer = csv.writer(text := io.StringIO(), delimiter=";" if form == "semicolon" else ",")
    writer.writerows([list(cells), *cells.to_numpy().tolist()])
    Path(f"{name}.csv").write_bytes(text.getvalue().encode("gbk" if form == "gbk" else "utf-8"))
    return f"{name}.csv", {"encoding": "gbk"} if form == "gbk" else {}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("first", "second"), [*product(FORMATS, repeat=2)])
def test_every_pair_of_formats_gives_the_same_predictions(first, second, style):
    for seed in range(3):
        rng = np.random.default_rng([seed, FORMATS.index(first), FORMATS.index(second)])
        rows = 30 + rng.choice([1, 3, 20])
        amounts = rng.integers(1, 999, rows) / 1000
        amounts = amounts if style == "percent" else (amounts * rng.choice([10, 9870])).round(2)
        X = pd.DataFrame({"数额": amounts, "size": rng.integers(10, 900, rows) / 10})
        X["城市"], y = rng.choice(["北京", "José"], rows), pd.Series(rng.uniform(0, 9, 30).round(2))
        path, options = save(X[:30].assign(y=y), "t", first, style)
        table = Table(path, "y", include=["城市"], **options)
        path, options = save(X[30:][rng.permutation(list(X))], "new", second, style)
        model = KNNRegressor(2, scale="standard", weights="distance")
        result = table.save_predictions(model, path, **options)["prediction"]
        assert result.tolist() == model.fit(X[:30], y).predict(X[30:]).round(2).tolist()
