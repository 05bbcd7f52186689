"""Predictions go back into the learner's own table."""

from pathlib import Path

import pandas as pd
import pytest

from knn_teach import KNNClassifier, KNNRegressor, Table


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def saved(content, new=None, model=None, **options):
        Path("t.csv").write_text(content, "utf-8")
        if new:
            Path("new.csv").write_text(new, "utf-8")
        model = model or KNNClassifier(1)
        Table("t.csv", -1, **options).save_predictions(model, new and "new.csv")
        assert not hasattr(model, "classes_") and Path("t.csv").read_text("utf-8") == content
        return Path("new_predictions.csv" if new else "t_predictions.csv").read_text("utf-8-sig")

    return saved


def test_each_row_has_a_prediction_or_a_reason(saved):
    rows = "Fruit\nid;mass;kind\n007;1,50;a\n008;2,0;b\n\n009;9,0;b\n010;1,4;\n011;;\n012;big;\n"
    assert saved(rows, model=KNNClassifier(3)).splitlines() == [
        "id;mass;kind;prediction;vote share;why no prediction",
        "007;1,50;a;;;already labeled",
        "008;2,0;b;;;already labeled",
        "009;9,0;b;;;already labeled",
        "010;1,4;;b;0,667;",
        '011;;;;;"no value in ""mass"""',
        '012;big;;;;"""mass"" is not a number"',
    ]


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-A1", "@SUM(1)", "-2+3"])
def test_text_stays_text_in_a_spreadsheet(saved, text):
    result = saved(f"{text},x,kind\n{text},-1,{text}\nb,+5,b\nc,-2,\n")
    assert result.splitlines()[0].startswith(f"'{text},")
    assert result.splitlines()[1::2] == [
        f"'{text},-1,'{text},,,already labeled",
        f"c,-2,,'{text},1,",
    ]


@pytest.mark.parametrize(
    ("content", "new"),
    [
        ("a,b,y\n1,7,0\n8,3,1\n", "B,note,A\n2,x,9\n"),
        ("a,b,y\n1,7,0\n8,3,1\n", "9,2\n"),
        ("1,7,0\n8,3,1\n", "9,2\n"),
        ("1,7,0\n8,3,1\n", "9,2,\n8,8,0\n"),
        ('a,b,y\n"$1,000",7,0\n"$8,000",3,1\n', "a;b\n$9,000;2,5\n"),
        ('a,b,y\n"$1,000",7,0\n"$8,000",3,1\n', "a,b\n9000,2\n"),
        ("a;y\n1,0;0\n1,9;1\n", "a\n1,8\n"),
        ("a,y\n1,0\n8,1\n", "a\n9\n"),
        ("a,b,y\nred,TRUE,0\nblue,FALSE,1\n", "a,b\nblue,false\n"),
    ],
)
def test_a_second_file_is_read_like_the_first(saved, content, new):
    first_row = saved(content, new).splitlines()[1]
    assert first_row.replace(";", ",").endswith(",1,1,")


def test_a_doubtful_number_in_a_row_to_predict_is_asked_about(saved):
    with pytest.raises(ValueError, match='"1.900" on line 4.*decimal='):
        saved("rent;y\n950;low\n1900;high\n1.900;\n")
    assert ";high;1;" in saved("rent;y\n950;low\n1900;high\n1.900;\n", decimal=",")


def test_a_second_file_that_lacks_a_feature(saved):
    with pytest.raises(ValueError, match="no single column 'b'"):
        saved("a,b,y\n1,7,0\n8,3,1\n", "a,c\n1,2\n")
    assert not Path("new_predictions.csv").exists()


def test_a_workbook_and_a_quantity(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    days = pd.to_datetime(["2020-01-05"] * 3)
    pd.DataFrame({"day": days, "x": [1, 3, 2], "y": [10, 15, None]}).to_excel("t.xlsx", index=False)
    saved = Table("t.xlsx", "y").save_predictions(KNNRegressor(2))
    assert saved["prediction"].dropna().to_dict() == {4: 12.5}
    assert (
        Path("t_predictions.csv").read_text("utf-8-sig").splitlines()[-1] == "2020-01-05,2,,12.5,"
    )


def test_a_last_row_of_ones_is_predicted_and_not_taken_for_a_total(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_text("a,b,y\n1,0,p\n0,1,q\n0,0,q\n0,0,p\n0,0,q\n1,1,\n")
    saved = Table("t.csv", "y").save_predictions(KNNClassifier(1))
    assert saved["prediction"].iloc[-1] == "p"
