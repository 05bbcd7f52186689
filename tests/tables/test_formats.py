"""Workbooks, ARFF and compressed files."""

import datetime
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest
from openpyxl import Workbook
from samples import CLEAN, LABELS, VALUES

from knn_teach import Table, read_table


def workbook(path, **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


ROWS = [["width", "mass", "kind"], *([*row, label] for row, label in zip(VALUES, LABELS))]


def assert_clean(path, **options):
    X, y = read_table(path, "kind", **options)
    assert (list(X), X.to_numpy().tolist(), y.tolist()) == (["width", "mass"], VALUES, LABELS)


def test_typed_numbers_never_pass_through_text(tmp_path):
    workbook(tmp_path / "b.xlsx", s=[["a", "kind"], [1.125, "x"], [2.125, "y"], ["1,5", "x"]])
    assert read_table(tmp_path / "b.xlsx", "kind")[0]["a"].tolist() == [1.125, 2.125, 1.5]


@pytest.mark.parametrize(
    "first", [{"hidden": [["a", "kind"], [1, 2]]}, {"empty": []}, {"notes": [["See"], ["next"]]}]
)
def test_the_table_is_on_the_second_sheet(tmp_path, capsys, first):
    workbook(tmp_path / "b.xlsx", **first, fruit=ROWS)
    assert_clean(tmp_path / "b.xlsx")
    assert 'b.xlsx, sheet "fruit": The sheets are' in capsys.readouterr().out


def test_an_error_names_the_other_sheets(tmp_path):
    workbook(tmp_path / "b.xlsx", about=[["by", "us"], ["in", "May"]], fruit=ROWS)
    with pytest.raises(ValueError, match='(?s)b.xlsx, sheet "about": .*sheet="fruit"'):
        read_table(tmp_path / "b.xlsx", "kind")


@pytest.mark.parametrize("suffix", ["xls", "ods"])
def test_merged_labels_saved_by_libreoffice(tmp_path, resaved, suffix):
    rows = [[], [], ["Fruit"], *([None, None, *row] for row in ROWS)]
    book = workbook(tmp_path / "b.xlsx", other=[["A note"]], s=rows)
    for cells in "A3:E3", "E5:E6", "E7:E8":
        book["s"].merge_cells(cells)
    book.save(tmp_path / "b.xlsx")
    assert_clean(resaved(suffix))


def test_merged_labels_count_in_each_of_their_rows(tmp_path):
    book = workbook(tmp_path / "b.xlsx", s=[["Fruit"], *ROWS])
    for cells in "A1:C1", "C3:C4", "C5:C6":
        book["s"].merge_cells(cells)
    book.save(tmp_path / "b.xlsx")
    assert_clean(tmp_path / "b.xlsx")


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods", "csv"])
def test_formulas_and_currency_formats_saved_by_libreoffice(tmp_path, resaved, suffix):
    rows = [["day", "net", "gross", "tax", "paid", "kind"]]
    for row, net in enumerate([1200.5, 35600, 950], 2):
        day = datetime.date(2020, 1, row)
        rows.append([day, net, f"=B{row}*1.25", f"=C{row}/B{row}-1", net > 1e3, "ab"[row % 2]])
    book = workbook(tmp_path / "b.xlsx", s=[*rows, ["Total", "=SUM(B2:B4)", "=SUM(C2:C4)"]])
    for _, net, gross, tax, *_ in book["s"].iter_rows(min_row=2):
        net.number_format, gross.number_format = '"$"#,##0.00', '#,##0.000 "€"'
        tax.number_format = "0.0%"
    book.save(tmp_path / "b.xlsx")
    table = Table(resaved(suffix), "kind")
    assert table.X.to_dict("list") == {
        "net": [1200.5, 35600, 950],
        "gross": [1500.625, 44500, 1187.5],
        "tax": [0.25] * 3,
        "paid": [1, 1, 0],
    }
    assert table.left_out.to_dict() == {5: "a total"}


ARFF = """% fruit
@relation fruit
@attribute width numeric
@attribute mass real
@attribute kind {fig, pear}

@data
"""


def test_arff(tmp_path):
    (tmp_path / "t.arff").write_text(ARFF + CLEAN.split("\n", 1)[1] + "% more\n?,1,fig\n")
    assert_clean(tmp_path / "t.arff")
    assert Table(tmp_path / "t.arff", -1).left_out.index.tolist() == [13]


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zip"])
def test_compressed_files(tmp_path, suffix):
    pd.DataFrame(ROWS).to_csv(tmp_path / f"t.csv.{suffix}", header=False, index=False)
    assert_clean(tmp_path / f"t.csv.{suffix}")


def test_a_zip_from_a_mac_and_one_of_two_tables(tmp_path):
    with ZipFile(tmp_path / "t.zip", "w") as archive:
        for name in "t/", "t/t.csv", "__MACOSX/t/._t.csv":
            archive.writestr(name, CLEAN)
    assert_clean(tmp_path / "t.zip")
    with ZipFile(tmp_path / "t.zip", "a") as archive:
        archive.writestr("u.csv", CLEAN)
    with pytest.raises(ValueError, match='"t/t.csv", "u.csv"'):
        read_table(tmp_path / "t.zip", 0)


@pytest.mark.parametrize("name", ["t.zip", "t.gz", "t.bz2", "t.xz", "t.arff"])
def test_a_misnamed_file(tmp_path, name):
    (tmp_path / name).write_text(CLEAN)
    with pytest.raises(ValueError, match="Save it"):
        read_table(tmp_path / name, 0)


def test_a_folder(tmp_path):
    with pytest.raises(IsADirectoryError, match="is a folder"):
        read_table(tmp_path, 0)


def test_a_byte_order_mark_under_plain_utf_8(tmp_path):
    (tmp_path / "t.csv").write_text(CLEAN, "utf-8-sig")
    assert_clean(tmp_path / "t.csv", encoding="utf-8", features=["width", "mass"])


def test_more_columns_than_rows(tmp_path):
    genes = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 7000)).round(4)).add_prefix("g")
    genes.assign(kind=["a", "b"] * 20).to_csv(tmp_path / "t.csv", index=False)
    assert read_table(tmp_path / "t.csv", "kind")[0].equals(genes)


@pytest.mark.parametrize("name", ["t.xls", "t.xlsx"])
def test_text_that_is_named_as_a_workbook(tmp_path, name):
    (tmp_path / name).write_text(CLEAN)
    assert_clean(tmp_path / name)


def test_a_workbook_that_is_named_as_text_or_is_cut_short(tmp_path):
    workbook(tmp_path / "b.csv", s=ROWS)
    assert_clean(tmp_path / "b.csv")
    (tmp_path / "b.xlsx").write_bytes((tmp_path / "b.csv").read_bytes()[:999])
    with pytest.raises(ValueError, match="b.xlsx: The file is damaged"):
        read_table(tmp_path / "b.xlsx", 0)


def test_arff_with_accents_quotes_and_question_marks(tmp_path):
    head = "@RELATION t\n@ATTRIBUTE größe REAL\n@attribute 'to do' string\n@attribute y {ok?,ok}\n"
    rows = "@DATA\n1.5,'a, b',ok?\n2, 'it\\'s' ,ok\n3,\"c\",?\n"
    (tmp_path / "t.arff").write_text(head + rows, "utf-8")
    X, y = read_table(tmp_path / "t.arff", "y", include=["to do"])
    assert X.to_dict("list") == {"größe": [1.5, 2], "to do": ["a, b", "it's"]}
    assert y.tolist() == ["ok?", "ok"]
    (tmp_path / "t.arff").write_text(head + rows + "4,ok\n", "utf-8")
    with pytest.raises(ValueError, match="Line 9 does not list a value for each of the 3"):
        read_table(tmp_path / "t.arff", "y")


@pytest.mark.parametrize(
    ("suffix", "cell"),
    [
        ("xlsx", "XFD3000"),
        ("xlsx", "XFD5"),
        ("xlsx", "Z1048576"),
        ("ods", "Z1048576"),
        ("xls", "IV9000"),
    ],
)
def test_a_far_stray_cell_is_named_before_it_fills_the_memory(tmp_path, resaved, suffix, cell):
    book = workbook(tmp_path / "b.xlsx", s=ROWS)
    book["s"][cell] = "oops"
    book.save(tmp_path / "b.xlsx")
    with pytest.raises(ValueError, match=f"as far as cell {cell}"):
        read_table(tmp_path / "b.xlsx" if suffix == "xlsx" else resaved(suffix), "kind")


def test_a_far_cell_does_no_harm_if_it_is_empty_or_on_another_sheet(tmp_path):
    book = workbook(tmp_path / "b.xlsx", s=ROWS, other=ROWS)
    book["s"]["XFD3000"].number_format = "0.0%"
    book["other"]["XFD3000"] = "oops"
    book.save(tmp_path / "b.xlsx")
    assert_clean(tmp_path / "b.xlsx")


def test_blank_lines_under_a_wide_table_do_not_fill_the_memory(read):
    with pytest.raises(ValueError, match="200,004 lines are blank"):
        read("".join(f"{i}.5," * 500 + "a\n" for i in range(4)) + "\n" * 200_000)
