"""Surveys and gradebooks, as they are exported."""

import pytest
from samples import with_column

from knn_teach import KNNClassifier

ANSWERS = "".join(
    f"R_{i},{30 + i * 7 % 11},{'ab'[i % 2]}{i % 3},{'xy'[i // 6]}\n" for i in range(12)
)


@pytest.mark.parametrize(
    "extra",
    [
        'Response ID,How old are you?,"Which, if any?",Your pick\n'
        '"{""ImportId"":""_recordId""}","{""ImportId"":""QID1""}","{""I"":""2""}","{""I"":""3""}"\n',
        ",years,,\n",
        ",Manual Posting,,\n    Points Possible,50,,(read only)\n",
    ],
)
@pytest.mark.parametrize("label", [-1, "Q3"])
def test_more_rows_of_text_under_the_header(read, capsys, extra, label):
    X, y = read("ResponseId,Q1,Q2,Q3\n" + extra + ANSWERS, label)
    assert (list(X), X["Q1"][0], y.tolist()) == (["Q1"], 30, [*"xxxxxxyyyyyy"])
    assert "Skipped the text above the data (lines: 2" in capsys.readouterr().out


def test_a_row_of_questions_over_answers_that_are_all_text(read):
    rows = "".join(f"{['bus', 'car'][i % 2]},{['yes', 'no'][i // 9]}\n" for i in range(18))
    assert len(read("Q1,Q2\nHow do you travel?,Will you return?\n" + rows)[1]) == 18


def test_a_slip_in_the_first_row_is_not_a_second_header(read):
    with pytest.raises(ValueError, match='"absent"\\) on line 2'):
        read(with_column("a", ["absent", 7, 3, 9]).replace("0.5", "?"))


@pytest.mark.parametrize("dash", ["-", "–", "--", "—"])
def test_a_dash_among_numbers_is_a_gap(read, dash):
    assert read(with_column("a", [dash, 35, 21, 40, 12]))[0]["a"].tolist() == [35, 21, 40, 12]
    assert read(with_column("a", [3, 9, 4, 8], [12, dash, 15, 9]))[1].tolist() == [12, 15, 9]


def test_a_dash_beside_a_plus_is_a_class(read):
    X, y = read(with_column("a", [*"-+-+"], [*"+--+"]), include=["a"])
    assert (X["a"].tolist(), y.tolist()) == ([*"-+-+"], [*"+--+"])


@pytest.mark.parametrize("gap", ["无", "Don't know", 'so "so"'])
def test_the_option_that_an_error_offers_names_the_gaps(read, gap):
    content = with_column("a", [gap, 72, 85, 90, 64])
    with pytest.raises(ValueError, match="missing=") as error:
        read(content)
    offered = eval(str(error.value).split("missing=")[1].partition("].")[0] + "]")
    assert read(content, missing=offered)[0]["a"].tolist() == [72, 85, 90, 64]


def test_a_number_or_a_label_may_stand_for_a_gap(read):
    content = with_column("a", [-999, 72, 85, 90, 64], ["p", "q", "none", "p", "q"])
    assert read(content, missing=[-999, "none"])[0]["a"].tolist() == [72, 90, 64]


@pytest.mark.parametrize(
    "answers",
    [
        ["1 hour", "2 hours", "More than 3 hours"],
        ["1 hour", "2 hours", "3-5 hours"],
        ["1小时", "2小时", "3小时以上"],
        ["30 minutes", "1 hour", "2 hours"],
        ["1.5 hours", "2 hours", "Never"],
        ["1", "2", "Don't know"],
    ],
)
def test_a_column_of_answers_that_is_included_becomes_categories(read, answers):
    X, y = read(with_column("a", answers * 3), include=["a"])
    assert X["a"].tolist() == answers * 3
    assert KNNClassifier(1).fit(X, y).score(X, y) == 1


def test_one_argument_takes_every_question(read, capsys):
    hours = ["1 hour", "2 hours", "More than 3 hours"]
    rows = [f"{i % 3 + 1} days,{hours[i // 4]},{'rg'[i % 2]},{'ab'[i // 7]}" for i in range(12)]
    content = "\n".join(["sport,study,color,kind", *rows])
    assert list(read(content)[0]) == ["sport"] and "categories=True" in capsys.readouterr().out
    assert list(read(content, categories=True)[0]) == ["sport", "study", "color"]


def test_a_few_lines_of_text_may_have_no_header(read):
    content = "sunny,hot,no\nrainy,mild,yes\ncloudy,cool,yes\nrainy,mild,yes\n"
    with pytest.raises(ValueError, match="header=False"):
        read(content)
    assert len(read(content, header=False)[1]) == 4
