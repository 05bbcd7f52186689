"""Each column is read as the right kind of thing, or with a question that one argument answers."""

import datetime

import pandas as pd
import pytest
from samples import CLEAN, VALUES, with_column

from knn_teach import KNNClassifier, Table


def quoted(cells):
    return [f'"{cell}"' for cell in cells]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["45.2%", "90.00 %", "7%"], [0.452, 0.9, 0.07]),
        (["$1,200.50", " $-   ", "($300.00)", "$(5.00)"], [1200.5, 0, -300, -5]),
        (["(0.5)", "(1,200.25)", "3"], [-0.5, -1200.25, 3]),
        (["50 m²", "61 m²", "120 m²"], [50, 61, 120]),
        (["$35,600", "-$1,200", "$950"], [35600, -1200, 950]),
        (["50 kg", "61.5kg", "70 kg"], [50, 61.5, 70]),
        (["1.234,50 €", "8,00 €", "-3 €"], [1234.5, 8, -3]),
        (["1 year", "3 years", "12 years"], [1, 3, 12]),
        (["−4 °C", "１２ °C", "0 °C"], [-4, 12, 0]),
        (["₹12,34,567", "₹900", "₹1,000"], [1234567, 900, 1000]),
        (["EUR 12.5", "EUR 7", "EUR 0.25"], [12.5, 7, 0.25]),
        (["Rs. 450", "Rs. 90", "Rs. 1200"], [450, 90, 1200]),
        (["₩4500", "₩900", "₩12000"], [4500, 900, 12000]),
        (["850 sq ft", "1200 sq ft", "640 sq ft"], [850, 1200, 640]),
        (['15.6""', '13""', '17.3""'], [15.6, 13, 17.3]),
        (["1,234,567", "1,234", "5"], [1234567, 1234, 5]),
        (["TRUE", "FALSE", "true"], [1, 0, 1]),
    ],
)
def test_numbers_as_they_are_written(read, cells, values):
    assert read(with_column("a", quoted(cells)))[0]["a"].tolist() == values


@pytest.mark.parametrize(
    ("cells", "odd"),
    [
        (["50 kg", "110 lb", "70 kg", "80 kg"], "110 lb"),
        ([f"{n}.5 {unit}" for n, unit in enumerate(["kg", "g", "lb"] * 5 + ["kg"])], "1.5 g"),
        ([7.1, "7.3:", 8, 9.5], "7.3:"),
        ([1, 2, 3, 1, 2, 3, "3x"], "3x"),
        ([*range(40, 158, 2), *["unknown"] * 9], "unknown"),
        ([12, "10²", 35, 40], "10²"),
        ([120, 300, "250¹", 40], "250¹"),
        ([72, "无", 85, 90], "无"),
        ([*[6, 7, 8, 9] * 9, "absent", "absent"], "absent"),
        ([*range(20, 70, 2), "ten", "old", "about 30", "n.k."], "ten"),
        ([1.5, "1.2.3", 2.5, 3], "1.2.3"),
    ],
)
@pytest.mark.parametrize("features", [None, ["a", "x"]])
def test_a_slip_among_numbers_is_an_error(read, cells, odd, features):
    with pytest.raises(ValueError, match=rf'"{odd}"\) on line {cells.index(odd) + 2}.*exclude'):
        read(with_column("a", cells), -1, features)
    assert list(read(with_column("a", cells), -1, features, exclude=["a"])[0]) == ["x"]


@pytest.mark.parametrize(
    "cells",
    [
        ["A/5 21171", 113803, 373450, 330877],
        ["LINE", "PC 17599", "W./C. 6608", *range(349201, 349220)],
        [2, 3, 4, "5more"],
        ["7A", "7B", "8A", "8B"],
        ["2A", "14A", "3A", "9A"],
        [0, 1, 2, "3+"] * 3,
        [2, 4, "more"] * 4,
        ["1st", "2nd", "3rd", "3rd", "3rd"],
    ],
)
def test_codes_that_look_like_numbers(read, cells):
    assert list(read(with_column("a", cells))[0]) == ["x"]
    X, y = read(with_column("a", cells), include=["a"])
    assert X["a"].tolist() == [str(cell) for cell in cells]
    assert KNNClassifier(1).fit(X, y).score(X, y) == 1


SENTENCES = [f"The parcel came {days} days late" for days in range(4)]
DAYS = [datetime.date(2020, 1, day) for day in (5, 6, 17, 28)]
FORMATS = ["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%y", "%d %b %Y", "%B %d, %Y", "%Y-%m-%dT10:00:00Z"]


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (SENTENCES, "free text"),
        (
            ["这部电影非常好看我很喜欢", "剧情太慢了实在看不下去", "演员的表演很自然也很感人"],
            "free text",
        ),
        (DAYS, "dates"),
        *(([day.strftime(form) for day in DAYS], "dates") for form in FORMATS),
    ],
)
def test_the_reader_and_the_models_refuse_dates_and_free_text(read, capsys, cells, kind):
    assert list(read(with_column("a", quoted(cells)))[0]) == ["x"]
    assert f'"a" ({kind})' in capsys.readouterr().out
    with pytest.raises(ValueError, match=f'"a" holds {kind}.*into numbers'):
        read(with_column("a", quoted(cells)), -1, ["a"])
    with pytest.raises(ValueError, match=f'"a" holds {kind}.*into numbers'):
        KNNClassifier(1).fit(pd.DataFrame({"a": cells}), [0] * len(cells))


def test_names_that_start_like_months_are_categories():
    X = pd.DataFrame({"a": ["Decile 1", "Junior 2", "Market 3"]})
    assert KNNClassifier(1).fit(X, [0, 1, 2]).predict(X).tolist() == [0, 1, 2]


def test_levels_that_cycle_through_a_long_file(read):
    assert read(with_column("a", [2, 3, 4, "5more"] * 900), -1, ["a"])[0]["a"].nunique() == 4


def test_long_answers_that_repeat_are_categories(read):
    X, y = read(with_column("a", SENTENCES[:3] * 4), -1, ["a"])
    assert KNNClassifier(1).fit(X, y).n_features_in_ == 1


def test_a_table_with_no_number_column_uses_its_categories(read):
    rows = [f"R{i},{'rgb'[i % 3]},{['2', '5more'][i % 2]},{'ab'[i // 7]}" for i in range(12)]
    assert list(read("\n".join(["who,color,doors,kind", *rows]))[0]) == ["color", "doors"]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("day", range(1, 41)),
        ("Sample", range(101, 141)),
        ("Sample", [*range(1, 20), *range(21, 42)]),
        ("bird", [7 * i % 40 for i in range(40)]),
        ("Matrikel", range(104211, 108000, 179)),
        (None, range(101, 141)),
        ("Day", range(1, 15)),
        ("hours", range(1, 6)),
        ("rank", range(9, 0, -1)),
        ("year", range(1990, 2030)),
        ("dose", range(1001, 1121, 3)),
        ("Account", [4839201754, 1029384757, 9182736451]),
        ("手机号", [13800138001, 15912345678, 13800138001, 18611112222]),
        ("Loan Ref", [73201, 18457, 90213, 44871, 56019, 31874, 82265, 67903]),
        ("visit", [20200105, 20191230, 20200105, 20210611]),
        ("month", [202001, 202003, 202001, 202002]),
        ("opened", [43831, 44012, 43900, 43831]),
        ("locker", ["007", "412", "093", "250"]),
        (None, [1000025, 1002945, 1015425, 1016277]),
    ],
)
def test_a_counter_or_a_feature(read, name, values):
    content, name = with_column(name, values), name or "column 0"
    with pytest.raises(ValueError, match=rf'exclude=\["{name}"\].*include=\["{name}"\]'):
        read(content)
    assert read(content, exclude=[name])[0].shape == (len(values), 1)
    assert read(content, include=name)[0].shape == (len(values), 2)


@pytest.mark.parametrize("separator", ";\t")
def test_a_point_that_may_divide_thousands(read, separator):
    content = "rent;kind\n950;a\n1.900;b\n".replace(";", separator)
    with pytest.raises(ValueError, match='"1.900" on line 3.*decimal="."'):
        read(content)
    assert read(content, decimal=",")[0]["rent"].tolist() == [950, 1900]
    assert read(content, decimal=".")[0]["rent"].tolist() == [950, 1.9]


@pytest.mark.parametrize(
    ("content", "with_point", "with_comma"),
    [
        ("a,kind\n950 €,x\n1.900 €,y\n", [950, 1.9], [950, 1900]),
        ("a,b,kind\n950 kg,0.5,x\n1.925 kg,2.5,y\n", [950, 1.925], [950, 1925]),
        ("a,kind\n950,x\n1.900,y\n", [950, 1.9], [950, 1900]),
        ("a,kind\n€1.250,x\n€1.900,y\n", [1.25, 1.9], [1250, 1900]),
        ("kg;a;kind\n70,5;52.520;x\n81,2;48.137;y\n", [52.52, 48.137], [52520, 48137]),
        ("kg;a;kind\n70.5;52,520;x\n81.2;48,137;y\n", [52520, 48137], [52.52, 48.137]),
    ],
)
def test_a_mark_that_the_rest_of_the_file_does_not_settle(read, content, with_point, with_comma):
    with pytest.raises(ValueError, match='table.csv: Column "a" .*decimal='):
        read(content)
    assert read(content, decimal=".")[0]["a"].tolist() == with_point
    assert read(content, decimal=",")[0]["a"].tolist() == with_comma


def test_one_question_names_every_doubtful_column_in_any_place(read):
    rows = [f"{i % 4}.5,{i + 1},{i * 7919 % 10007 + 104729},{'ab'[i % 2]}" for i in range(14)]
    with pytest.raises(ValueError, match=r'exclude=\["column 2"\]'):
        read("\n".join(rows))
    with pytest.raises(ValueError, match=r'exclude=\["Day", "Ref"\]'):
        read("\n".join(["x,Day,Ref,kind", *rows]))


def test_such_a_point_far_below_the_sample(read):
    with pytest.raises(ValueError, match="line 2002"):
        read("rent;kind\n" + "950;a\n800;b\n" * 1000 + "1.900;b\n")


def test_an_accent_is_one_class_however_it_is_spelled(read, capsys):
    assert read(with_column("a", [3, 9, 4], ["Caf\u00e9", "Cafe\u0301", "Bar"]))[1].nunique() == 2
    assert capsys.readouterr().out == ""


def test_a_label_that_is_a_price(read):
    prices = [f'"${price:,}"' for price in range(9500, 12000, 100)]
    assert read(with_column("a", [3, 9] * 13, prices))[1].tolist() == [*range(9500, 12000, 100)]
    with pytest.raises(ValueError, match='"ask"\\) on line 27'):
        read(with_column("a", [3, 9] * 13, [*prices, "ask"]))


def test_a_column_with_many_gaps_goes_and_the_rows_stay(read, capsys):
    content = with_column("a", [5.5, *[""] * 9] * 3)
    assert read(content)[0].shape == (30, 1)
    assert '"a" (many gaps)' in capsys.readouterr().out
    assert read(content, include=["a"])[0].shape == (3, 2)
    assert read(with_column("a", ["", *range(1, 19, 2)] * 3))[0].shape == (27, 2)


def test_categories_stand_in_for_a_lone_number_column_with_many_gaps(read):
    rows = [f"{'' if i % 4 else i + 20},{'rgb'[i % 3]},{'ab'[i // 7]}" for i in range(12)]
    assert read("\n".join(["age,color,kind", *rows]))[0].to_dict("list") == {"color": [*"rgb"] * 4}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Total,23.25,154,all", "a total"),
        ("合计,23.25,154,4", "a total"),
        ("Average,5.8,38.5,-", "a total"),
        ("# weighed in May, by hand, on a wet day, twice, slowly", "a comment"),
        ("tree,width,mass,kind", "the header again"),
        ("Source: the market", "a lone cell"),
    ],
)
def test_every_line_is_a_row_or_is_accounted_for(tmp_path, capsys, line, reason):
    header, *rows = CLEAN.splitlines()
    lines = [
        "Fruit",
        f"tree,{header}",
        *(f"t,{row}" for row in rows),
        "t,,3,fig",
        "t,1,3,",
        "",
        line,
    ]
    (tmp_path / "t.csv").write_text("\n".join(lines), "utf-8")
    table = Table(tmp_path / "t.csv", "kind")
    assert table.X.to_numpy().tolist() == VALUES and table.y.index.tolist() == [3, 4, 5, 6]
    assert table.left_out.to_dict() == {
        1: "above the table", 7: 'no value in "width"', 8: 'no value in "kind"', 10: reason
    }  # fmt: skip
    assert f"Skipped {reason} (lines: 10)" in capsys.readouterr().out


def test_a_class_may_be_called_average(read):
    assert len(read(with_column("a", [3, 9, 4], ["poor", "good", "average"]))[1]) == 3


def test_a_block_of_summaries_but_not_a_pupil_called_max(read):
    pupils = "Name,Quiz,Final\nAl,7,75\nBo,8,82\nMax,3,50\n"
    assert len(read(pupils)[1]) == 3
    assert (
        len(read(pupils.replace("Max", "Cy") + "Class Average,6,69\nMax,8,82\nMin,3,50\n")[1]) == 3
    )
    assert len(read("price,quality,y\n1,good,a\n2,poor,b\n3,Average,b\n")[1]) == 3
    assert len(read("a,b,y\n1,1,p\n1,2,q\n2,1,p\n1,1,q\n5,5,p\n")[1]) == 5


def test_number_labels_that_are_written_in_two_ways_or_have_a_slip(read):
    assert read(with_column("a", [3, 9, 4, 8], ["1", "2", "2.0", "1.0"]))[1].tolist() == [
        1,
        2,
        2,
        1,
    ]
    with pytest.raises(ValueError, match='"x"\\) on line 4'):
        read(with_column("a", [3, 9, 4, 8], [7.9, 3.9, "x", 2.7]))


SHOPS = "Ash,$1.50,7,20\nElm,$2.25,3,35\nOak,$4.00,8,10\nFir,$3.25,2,15\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "All shops,$11.00,20,80\n"),
        ("", "Total for the year,$2.75,20,80\n"),
        ("", "Mean of the shops,$2.75,5,20\n"),
        ("World,$11.00,20,80\n", ""),
        ("  Points Possible,$10.00,10,100\n", ""),
    ],
)
def test_a_summary_under_any_name_at_either_end(read, capsys, before, after):
    X, y = read("shop,price,staff,sales\n" + before + SHOPS + after)
    assert y.tolist() == [20, 35, 10, 15]
    assert f"a total (lines: {2 if before else 6})" in capsys.readouterr().out


def test_subtotals_of_groups_but_not_a_film_called_total_recall(read):
    grouped = SHOPS.replace("Elm", "Ash").replace("Oak", "Ash Total,$3.75,10,55\nOak")
    assert read("shop,price,staff,sales\n" + grouped)[1].tolist() == [20, 35, 10, 15]
    assert len(read("film,price,staff,sales\n" + SHOPS + "Total Recall,$2.00,4,25\n")[1]) == 5


@pytest.mark.parametrize("name", ["Roll No", "Roll", "EmployeeNumber", "recordid"])
def test_a_named_counter_with_gaps_is_an_id(read, name):
    assert list(read(with_column(name, range(1001, 1121, 3)))[0]) == ["x"]


def test_an_unnamed_row_of_sums(read, capsys):
    assert len(read("a,b,price\n1.5,7,20\n2,3,35\n4,8,10\n3,1,15\n10.5,19,80\n")[0]) == 4
    assert "a total (lines: 6)" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("content", "first"),
    [
        ("mass,size,fruit\n192 g,8 cm,apple\n86 g,6 cm,lemon\n", [192, 8, "apple"]),
        ("192 g,8 cm,apple\n86 g,6 cm,lemon\n", [192, 8, "apple"]),
        ("address,n,k\n" + "12 Main St Apt 3,4,x\n14 Oak Rd Apt 5,7,y\n", [4, "x"]),
        (
            '18.0 8 307.0\t"ford torino"\n15.0 6 350.0\t"buick skylark"\n',
            [18, 8, 307, "ford torino"],
        ),
        ("5,1 30,2 fig\n4,9 32,1 fig\n6,25 47,0 pear\n", [5.1, 30.2, "fig"]),
        ("Smith, John\t3.5\nDoe, Jane\t4.5\n", ["Smith, John", 3.5]),
        ("a;b;c,3,x\nd;e;f,4,y\n", [3, "x"]),
        ('note,n,k\n"Well, no,\nnot at all",4,x\nok,7,y\n', [4, "x"]),
        ('review,n,y\n"Good,\nreally,yes,ok",1,a\nfine,2,b\n', [1, "a"]),
        ('address,n,k\n"1 Elm St,Apt 2,Rear\nAsh,Kent,UK",4,x\n"2 Oak Rd",7,y\n', [4, "x"]),
        (
            'n,address,k\n4,"1 Elm St, Apt 2\nAsh, Kent",x\n7,"2 Oak Rd, Rear\nEly, UK",y\n',
            [4, "x"],
        ),
        ('n,k\n="4.5",="007"\n="7",y\n', [4.5, "007"]),
        ('"mpg" "kind"\n"Mazda RX4" 21 "a"\n"Valiant" 18.1 "b"\n', [21, "a"]),
    ],
)
def test_cells_are_cut_in_the_right_places(read, content, first):
    X, y = read(content)
    assert [*X.iloc[0], y[0]] == first


@pytest.mark.parametrize(
    ("content", "question", "answer", "first"),
    [
        (
            "age,height\n25,170,yes\n38,160,no\n44,181,yes\n",
            r'header=\["age", "height", "another"\]',
            {"header": ["age", "height", "fit"]},
            {"age": 25, "height": 170},
        ),
        (
            "country,2019,2020,2021\nPeru,5,6,7\nChad,1,3,2\nFiji,4,4,9\n",
            "header=True",
            {"header": True},
            {"2019": 5, "2020": 6},
        ),
        (
            "Student,1,2,3,Grade\nAl,5,7,8,A\nBo,4,4,6,B\nCy,8,9,9,A\n",
            "header=True",
            {"header": True},
            {"1": 5, "2": 7, "3": 8},
        ),
        ("a:b:kind\n1:5:x\n3:2:y\n", 'separator=";"', {"separator": ":"}, {"a": 1, "b": 5}),
    ],
)
def test_one_argument_answers_each_question(read, content, question, answer, first):
    with pytest.raises(ValueError, match=question):
        read(content)
    assert read(content, **answer)[0].iloc[0].to_dict() == first


@pytest.mark.parametrize("separator", [",", "\t", ", "])
@pytest.mark.parametrize(
    ("closing", "row"), [('12" screen', 900), ('size 12"', 101), ("none", 900)]
)
def test_a_stray_quote_swallows_no_rows(read, separator, closing, row):
    rows = [["fine", str(i % 7), "ab"[i % 2]] for i in range(1000)]
    rows[100][0], rows[row][0] = '"Great film', closing
    with pytest.raises(ValueError, match="Line 102 opens a quote"):
        read("\n".join(map(separator.join, [["text", "n", "kind"], *rows])))


def test_a_row_that_starts_with_a_hash_does_not_vanish(read):
    with pytest.raises(ValueError, match="Line 3 has 4 cells"):
        read("who,n,kind\nDoe,1.5,b\n#1 Smith, John,3.5,a\nRoe,2.5,b\n")
