"""Files as people save them."""

from zipfile import ZIP_DEFLATED, ZipFile

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import BODY, CLEAN, LABELS, VALUES, each_line, with_column

from knn_teach import read_table
from knn_teach.tables import files

SAVED = {
    "clean": CLEAN,
    "byte order mark": "\ufeff" + CLEAN,
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas and spaces": CLEAN.replace(",", " ").replace(".", ","),
    "decimal commas in quotes": each_line(CLEAN.replace(",", '","').replace(".", ","), '"', '"'),
    "tabs": CLEAN.replace(",", "\t"),
    "ragged tabs": CLEAN.replace(",", "\t").replace("\t32", "\t\t\t32"),
    "ragged first row": CLEAN.replace(",", "\t").replace("\t30", "\t\t30"),
    "bars": CLEAN.replace(",", "|"),
    "aligned spaces": each_line(CLEAN.replace(",", "   "), "  "),
    "stray spaces": each_line(CLEAN.replace(",", " , "), " ", " "),
    "no-break spaces": CLEAN.replace(",", "\xa0,"),
    "blank rows": "\n\n" + CLEAN.replace("fig\n", "fig\n\n,,\n") + "\n\n",
    "title": "Fruit, weighed in May\n\n" + CLEAN,
    "padded title": "Fruit,,\n,,\n" + CLEAN,
    "comments": "# one, two, three\n# 2020\n" + CLEAN,
    "header as a comment": "# " + CLEAN,
    "header as a comment, spaces": "# " + CLEAN.replace(",", " "),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty last column": each_line(CLEAN, after=","),
    "empty last column, rows only": "width,mass,kind\n" + each_line(BODY, after=","),
    "empty first column": each_line(CLEAN, before=","),
    "footer": CLEAN + "\nSource: the market\n",
    "row names from R": "width mass kind\n"
    + "".join(f'"{i}" {row}\n' for i, row in enumerate(BODY.replace(",", " ").splitlines(), 1)),
}


@pytest.mark.parametrize("form", SAVED)
@pytest.mark.parametrize("label", [-1, " KIND"])
def test_every_form_gives_the_clean_result(read, form, label):
    X, y = read(SAVED[form], label)
    assert (list(X), X.to_numpy().tolist(), y.tolist()) == (["width", "mass"], VALUES, LABELS)


@pytest.mark.parametrize("above", ["", "Fruit\n", "# made in 2020\n\n"])
def test_no_header(read, above):
    X, y = read(above + BODY)
    assert (list(X), X.to_numpy().tolist(), y.tolist()) == (
        ["column 0", "column 1"],
        VALUES,
        LABELS,
    )


def test_a_clean_file_prints_nothing(read, capsys):
    read(CLEAN)
    assert capsys.readouterr() == ("", "")


ROWS = st.tuples(st.floats(-1e6, 1e6), st.floats(0, 1), st.sampled_from(["a b", "c,d", "e;"]))
MARKS = st.sampled_from([(",", "."), (";", "."), (";", ","), ("\t", "."), ("\t", ",")])


@given(st.lists(ROWS, min_size=3, max_size=30), MARKS)
def test_what_pandas_writes_comes_back(tmp_path_factory, rows, marks):
    table, path = pd.DataFrame(rows, columns=["p", "q", "kind"]), tmp_path_factory.mktemp("t") / "t"
    table.to_csv(path, sep=marks[0], decimal=marks[1], float_format="%.5f", index=False)
    X, y = read_table(path, "kind", ["p", "q"])
    assert X.to_numpy() == pytest.approx(table[["p", "q"]].to_numpy(), abs=1e-5)
    assert y.tolist() == table["kind"].tolist()


def test_workbooks(tmp_path):
    path = tmp_path / "book.xlsx"
    table = pd.DataFrame(VALUES, columns=["width", "mass"]).assign(kind=LABELS)
    with pd.ExcelWriter(path) as book:
        table.astype(str).to_excel(book, sheet_name="text", header=False, index=False)
        table.to_excel(book, sheet_name="moved", index=False, startrow=2, startcol=1)
        table.assign(mass=[1, 2, "x", 4]).to_excel(book, sheet_name="typo", index=False, startrow=2)
    for sheet in 0, "moved":
        X, y = read_table(path, 2, sheet=sheet)
        assert (X.to_numpy().tolist(), y.tolist()) == (VALUES, LABELS)
    with pytest.raises(ValueError, match="on line 6"):
        read_table(path, "kind", sheet="typo")
    with pytest.raises(ValueError, match='"text", "moved", "typo"'):
        read_table(path, 2, sheet="other")


@pytest.mark.parametrize("encoding", ["gbk", "utf-16", "utf-16-le"])
def test_another_encoding_must_be_named(read, encoding):
    content = CLEAN.replace("fig", "好瓜").encode(encoding)
    with pytest.raises(ValueError, match='not UTF-8.*encoding="gbk".*CSV UTF-8'):
        read(content)
    assert read(content, encoding=encoding)[1][0] == "好瓜"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("\n,,\n", "empty"),
        ("width,mass,kind\n", "no rows of data"),
        ("\n<!DOCTYPE html>\n<html>a,b", "web page"),
        ('[{"a": 1, "b": "x"},\n{"a": 2, "b": "y"}]', "JSON"),
        ("1\n2\n3\n", "only one column"),
        (CLEAN.replace("47", "4 7kg"), r'"mass" has text \("4 7kg"\) on line 4'),
        (CLEAN.replace("5.1", "5.1:"), r'"width" has text \("5.1:"\) on line 2'),
        ("Title\n\n" + CLEAN.replace("47", "-inf"), '"mass" has an infinity .* line 6'),
        (CLEAN.replace("fig", '"f\nig"').replace("47", "x"), "on line 6"),
        (CLEAN.replace("6.25", "6,25"), "Line 4 has 4 cells"),
        (CLEAN + "5,1,30,fig\n", "Line 6 has 4 cells"),
        ("5,1,30,fig\n" + BODY, "Line 1 has 4 cells"),
        (CLEAN.replace("5.1", "5,1"), "Line 2 has 4 cells"),
        (CLEAN + CLEAN.replace("4.9", '"4.9')[16:], "Line 7 opens a quote"),
        ("a;kind\n1,234;x\n2,500;y\n", '"1,234".* line 2.*thousands'),
        ("0,1,2\n" + "5,6,1\n7,8,0\n" * 3, "header=True"),
        ("2019,2020,kind\n" + "5,6,a\n7,8,b\n" * 3, "header=True"),
        ("day,kind\n2020-01-05,a\n2020-01-06,b\n", r'No feature.*\n.*"day" \(dates\)'),
    ],
)
def test_errors_name_the_cause(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_a_missing_file(tmp_path):
    with pytest.raises(FileNotFoundError, match="There is no file"):
        read_table(tmp_path / "lost.csv", 0)


def test_a_doubt_about_the_header_can_be_settled(read):
    content = "2019,2020,kind\n" + "5,6,a\n7,8,b\n" * 3
    assert len(read(content, header=False)[0]) == 7
    assert list(read(content, header=True)[0]) == list(read(content, "kind")[0]) == ["2019", "2020"]


@pytest.mark.parametrize("label", ["colour", 3, -4, None])
def test_an_unknown_column_lists_the_columns(read, label):
    with pytest.raises(ValueError, match='"width", "mass", "kind"'):
        read(CLEAN, label)


def test_the_label_cannot_be_a_feature(read):
    with pytest.raises(ValueError, match="must not include the label"):
        read(CLEAN, "kind", [0, -1])


def test_gaps_are_left_out_with_their_lines(read, capsys):
    X, y = read(CLEAN + "\n?,1,fig\n2,,fig\n3,4,\n5,6,fig\n")
    assert len(X) == len(y) == 5
    assert "Left out 3 of 8 rows" in (note := capsys.readouterr().out)
    assert "lines: 7, 8, 9" in note


def test_an_empty_cell_between_tabs_does_not_shift_its_row(read):
    X, y = read(CLEAN.replace(",", "\t") + "8\t\tfig\n", "kind", ["width"])
    assert (X["width"].iloc[-1], y.iloc[-1]) == (8, "fig")


def test_thousands_marks_follow_the_other_numbers(read):
    assert read("a;b;kind\n1 234;0,5;x\n2\u202f950;1,5;y\n")[0]["a"].tolist() == [1234, 2950]
    assert read("a;b;kind\n1.234;0,5;x\n950;1,5;y\n")[0]["a"].tolist() == [1234, 950]
    assert read('a,b,kind\n"1,234",0.5,x\n950,1.5,y\n')[0]["a"].tolist() == [1234, 950]


def test_a_column_may_have_its_own_decimal_mark(read):
    X, _ = read("a;b;c;kind\n1,5;2,5;0.5;x\n3,5;4,5;3.750;y\n")
    assert X.to_numpy().tolist() == [[1.5, 2.5, 0.5], [3.5, 4.5, 3.75]]


def test_facts_above_the_table_are_skipped_and_named(read, capsys):
    X, _ = read("Year,2020\na,b,c,kind\n1,5,3,x\n4,5,6,y\n", "kind")
    assert X.shape == (2, 3) and "(lines: 1)" in capsys.readouterr().out


def test_a_measured_label_and_its_copy_in_other_units(read, capsys):
    grams = [i * i + 0.5 for i in range(30)]
    X, y = read(with_column("kg", [mass / 1000 for mass in grams], grams) + "\n\n1,2,\n")
    assert (list(X), y.tolist()) == (["x"], grams)
    assert '"kg" (the label under another name)' in capsys.readouterr().out


def test_text_is_used_only_when_named(read, capsys):
    content = with_column("color", ["red", " red ", "None", "NA"])
    assert list(read(content)[0]) == ["x"]
    assert '"color" (text)' in capsys.readouterr().out
    assert read(content, "kind", ["Color"])[0]["color"].tolist() == ["red", "red", "None"]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Id", [1, 2, 3, 4]),
        ("PassengerId", [892, 17, 5, 40]),
        ("sample_id", [7, 7, 9, 9]),
        ("编号", [1, 2, 3, 4]),
        ("", [14, 98, 75, 16]),
        ("Unnamed: 0", [0, 1, 2, 3]),
        ("No.", [1, 2, 3, 4]),
        ("Application Number", [104211, 104390, 104391, 105002]),
        ("学号", [2024001, 2024002, 2024005, 2024017]),
        ("Serial No.", [904211, 104390, 555391, 305002]),
        ("customerid", [5, 3, 4, 2]),
        ("Loan_ID", ["LP01", "LP02", "LP03", "LP04"]),
        ("email", [f"a{i}@example.org" for i in range(12)]),
        (None, range(8)),
    ],
)
def test_ids_are_left_out_unless_named(read, capsys, name, values):
    assert read(with_column(name, values))[0].shape[1] == 1
    assert "a row number or id" in capsys.readouterr().out
    assert read(with_column(name, values), -1, [0, 1])[0].shape[1] == 2


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("year", [2007, 2008, 2009] * 9),
        ("mass", range(3000, 7000, 100)),
        ("hours", [3, 1, 8, 2, 6, 4, 9, 5]),
        ("acid", [3, 9, 4, 8]),
        ("ID", [1.5, 2.25, 3.0, 4.5]),
        ("NO", [12, 80, 45, 3]),
        ("uv index", [1, 2, 2, 3]),
        ("Amount paid", [51234, 72311, 60457]),
        ("has_id", [0, 1, 1, 0]),
        ("id (mm)", [12, 15, 18, 22]),
        ("number of rooms", [1, 2, 3, 4]),
        (None, [40920, 14488, 26052, 75136, 38344]),
    ],
)
def test_measurements_are_not_taken_for_ids(read, name, values):
    assert read(with_column(name, values))[0].iloc[:, 0].tolist() == list(values)


def test_the_label_under_another_name(read, capsys):
    content = with_column("code", [3, 8] * 6)
    assert list(read(content)[0]) == ["x"]
    assert list(read(content, "kind", ["code", "x"])[0]) == ["code", "x"]
    assert capsys.readouterr().out.count("the label under another name") == 2


@pytest.mark.parametrize(
    ("labels", "note"),
    [
        (["Fig", "fig.", "pear"], "['Fig', 'fig.'] differ only"),
        (["1.1", "1.10", "2"], "differ only"),
        (["NA", "EU", "None"], '"NA" is kept as a class'),
    ],
)
def test_doubtful_labels_are_kept_and_pointed_out(read, capsys, labels, note):
    assert read(with_column("a", [3, 9, 4], labels))[1].tolist() == labels
    assert note in capsys.readouterr().out


@pytest.mark.parametrize(
    "labels",
    [
        ["007", "07", "7"],
        ["<=50K", ">50K", "<=50K"],
        ["A", "A-", "A+"],
        ["TRUE", "FALSE", "TRUE"],
        [1, 2, 10],
    ],
)
def test_other_labels_are_kept_without_a_word(read, capsys, labels):
    assert read(with_column("a", [3, 9, 4], labels))[1].tolist() == labels
    assert capsys.readouterr().out == ""


def test_a_fault_far_below_the_sample(read):
    content = "a;b;kind\n" + "1,125;2,5;x\n1,125;2,5;y\n" * 150_000
    assert read(content + "3,5 ;1.000;y\n")[0].iloc[[0, -1]].to_numpy().tolist() == [
        [1.125, 2.5],
        [3.5, 1000],
    ]
    with pytest.raises(ValueError, match="line 300002"):
        read(content + "oops;1;y\n")


def test_the_size_limit_counts_a_workbook_unpacked(tmp_path, monkeypatch, read):
    monkeypatch.setattr(files, "SIZE_LIMIT", 5000)
    with ZipFile(tmp_path / "big.xlsx", "w", ZIP_DEFLATED) as book:
        book.writestr("sheet.xml", " " * 5001)
    with pytest.raises(ValueError, match="limit is 0.005 MB"):
        read_table(tmp_path / "big.xlsx", 0)
    with pytest.raises(ValueError, match="limit is 0.005 MB"):
        read(CLEAN + BODY * 200)
