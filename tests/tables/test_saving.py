"""Predictions go back into the learner's own table, and no file is lost."""

import csv
import errno
from pathlib import Path

import pandas as pd
import pytest
from openpyxl import load_workbook

from knn_teach import KNNClassifier, KNNRegressor, Table, read_table
from knn_teach.translation import set_language

pytestmark = pytest.mark.usefixtures("in_own_folder")
TABLE = "a,y\n1,p\n8,q\n7,\n"


def saved(content, model=None, name="t.csv", **options):
    Path(name).write_text(content, "utf-8")
    model = model or KNNClassifier(1)
    Table(name, -1, **options).save_predictions(model)
    assert not hasattr(model, "classes_") and Path(name).read_text("utf-8") == content
    return Path("t_predictions.csv").read_text("utf-8-sig")


def folder():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def test_each_row_has_a_prediction_or_a_reason_with_a_remedy(capsys):
    rows = "Fruit\nid;mass;kind\n7;1,50;a\n8;2,0;b\n\n9;9,0;b\n10;1,4;\n11;-;\n12;big;\n"
    assert saved(rows, KNNClassifier(3)).splitlines() == [
        "id;mass;kind;prediction;vote share;why no prediction",
        "7;1,50;a;;;already labeled",
        "8;2,0;b;;;already labeled",
        "9;9,0;b;;;already labeled",
        "10;1,4;;b;0,667;",
        '11;-;;;;"no value in ""mass""; fill it in, or add exclude=[""mass""] to Table(...)"',
        '12;big;;;;"""mass"" is not a number; correct it"',
    ]
    printed = capsys.readouterr().out
    assert 'No prediction on lines 8: no value in "mass"; fill it in' in printed
    assert "Saved t_predictions.csv in the current folder: 6 rows, 1 with" in printed


def test_the_reasons_are_in_the_lessons_language():
    set_language("zh")
    reasons = [row[-1] for row in csv.reader(saved(TABLE + "x,\n?,\n").splitlines()[1:])]
    assert [reason.isascii() for reason in reasons] == [False, False, True, False, False]


def test_a_file_that_holds_anything_else_is_never_replaced(capsys):
    Path("t_predictions.csv").write_text("mine")
    Path("t_predictions_2.csv").mkdir()
    Path("t_predictions_3.csv").symlink_to("nowhere")
    assert saved(TABLE) == "mine" and not Path("nowhere").exists()
    assert "Saved t_predictions_4.csv" in capsys.readouterr().out
    first = Path("t_predictions_4.csv").read_bytes()
    saved(TABLE)
    assert not Path("t_predictions_5.csv").exists()
    saved(TABLE.replace("7", "2"))
    assert Path("t_predictions_4.csv").read_bytes() == first
    assert b"2,,p" in Path("t_predictions_5.csv").read_bytes()


def test_the_training_table_is_not_replaced():
    Path("new_predictions.csv").write_text(TABLE)
    Path("new.csv").write_text("a\n2\n")
    before = folder()
    Table("new_predictions.csv", "y").save_predictions(KNNClassifier(1), "new.csv")
    assert before.items() < folder().items()


def test_a_full_disk_leaves_the_folder_as_it_was(monkeypatch):
    saved(TABLE)
    Path("t.csv").write_text(TABLE + "3,\n")
    before, write = folder(), Path.write_bytes

    def write_half(path, content):
        write(path, content[: len(content) // 2])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(OSError, match="Could not save .*No space left"):
        Table("t.csv", "y").save_predictions(KNNClassifier(1))
    assert folder() == before


TEXTS = ["007", "123456789012345678", "+8613800138000", "12E3", "1-2", "MARCH1", "=1+1", "+A1"]
TEXTS += ["-2+3", "@SUM(1)", '=say "hi"\nand go', "- " + "long " * 80 + "note", "plain", "José"]


def test_ids_and_text_come_back_as_written(resaved):
    table = pd.DataFrame({"=id": TEXTS, "x": [i * 5 % 7 - 2.5 for i in range(len(TEXTS))]})
    table["y"] = ["1.1", "1.10"] * 6 + ["", ""]
    saved(table.to_csv(index=False))
    book = load_workbook(resaved("xlsx", "t_predictions.csv"), data_only=True)
    names, *rows = book.active.values
    assert [names[0], *(row[0] for row in rows)] == ["=id", *TEXTS]
    assert [row[1] for row in rows] == table["x"].tolist() and rows[1][2] == rows[-2][3] == "1.10"
    assert read_table("t_predictions.csv", "=id", ["x"])[1].tolist() == TEXTS


def test_a_workbook_and_a_quantity():
    days = pd.to_datetime(["2020-01-05"] * 4)
    columns = {"id": [151, 7, 9, 12], "day": days, "x": [1, 3, 2, 2], "y": [10, 15, 15, None]}
    pd.DataFrame(columns).to_excel("t.xlsx", index=False)
    result = Table("t.xlsx", "y").save_predictions(KNNRegressor(3))
    assert result["prediction"].dropna().to_dict() == {5: 13.33} and str(result["id"][2]) == "151"
    assert Path("t_predictions.csv").read_text().splitlines()[-1] == "12,2020-01-05,2,,13.33,"


def test_a_percentage_is_predicted_as_one():
    assert saved("a,y\n1,1.5%\n8,2.5%\n7,\n", KNNRegressor(2)).splitlines()[-1] == "7,,2%,"


def test_a_doubtful_number_in_a_row_to_predict_is_asked_about():
    with pytest.raises(ValueError, match='"1.900" on line 4.*decimal='):
        saved("rent;y\n950;low\n1900;high\n1.900;\n")
    assert ";high;1;" in saved("rent;y\n950;low\n1900;high\n1.900;\n", decimal=",")


def test_a_last_row_of_ones_is_predicted_and_not_taken_for_a_total():
    assert saved("a,b,y\n1,0,p\n0,1,q\n0,0,q\n0,0,p\n0,0,q\n1,1,\n").endswith("1,1,,p,1,\n")
