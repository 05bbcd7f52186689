"""Lesson 13 finishes a project on tables like the ones that learners bring."""

import csv

import numpy as np
import pandas as pd
import pytest
from learner import cells_of, learner_with

from knn_teach.exercises.verdicts import RIGHT

rng = np.random.default_rng(0)


def loans():
    income = rng.integers(20, 120, 300) * 1000
    table = pd.DataFrame({"Application Number": 104211 + 7 * np.arange(300)})
    table["remark"] = ["=1+1", "call back", "-"] * 100
    table["income"] = [f"${each:,}" for each in income]
    table["rate"] = [f"{each:.1f}%" for each in rng.uniform(2, 9, 300)]
    return table.assign(outcome=np.where(income < 30_000, "default", "repaid"))


def houses():
    area, rooms = rng.integers(40, 200, 200), rng.integers(1, 7, 200)
    price = 3000 * area + 9000 * rooms + rng.integers(-20, 20, 200) * 1000
    return pd.DataFrame({"id": np.arange(200) + 1, "area": area, "rooms": rooms, "price": price})


def survey():
    table = pd.DataFrame({"name": [f"guest{i}" for i in range(90)]})
    table["travel"], table["stay"] = (
        rng.choice(["bus", "car"], 90),
        rng.choice(["1", "2", "3+"], 90),
    )
    return table.assign(returns=np.where(table["stay"] == "1", "no", "yes"))


def twelve():
    size = [1.1, 1.3, 1.2, 1.6, 1.5, 1.4, 3.1, 3.4, 3.3, 3.2, 3.6, 9.5, 1.2, 3.3]
    kinds = [*"是是是是是是否否否否否稀是否"]
    return pd.DataFrame(
        {"编号": range(1, 15), "密度": size, "含糖率": [each / 9 for each in size], "好瓜": kinds}
    )


def run_lesson(folder, *edits, allow_errors=False):
    cells = [cell for cell in cells_of("13") if cell.cell_type == "code"]
    for old, new in edits:
        [cell] = [cell for cell in cells if old in cell.source]
        cell.source = cell.source.replace(old, new)
    with learner_with(cells, folder) as learner:
        if allow_errors:
            return "".join(learner.run(cell.source)[0] for cell in cells)
        return learner.read(cells)


def own(file, options="label=-1"):
    return ('DATA / "penguin_survey.csv"', f'"{file}"'), ('label="species"', options)


QUANTITY = "is_quantity = None", "is_quantity = True"
WRONG = "1 - np.mean(y_test != predicted) / np.mean(y_test != baseline)"
MISSES = "1 - np.abs(y_test - predicted).mean() / np.abs(y_test - baseline).mean()"


@pytest.mark.parametrize(
    ("make", "gain", "words"),
    [
        (loans, WRONG, ["recall", "default"]),
        (houses, MISSES, ["baseline: misses by", "mean_miss"]),
        (survey, WRONG, ["kNN: 0.0% wrong", "A map needs"]),
        (twelve, WRONG, ["too few rows to trust"]),
    ],
)
def test_the_last_two_labels_are_predicted(tmp_path, make, gain, words):
    truth = make()
    table = truth.astype(str)
    table.iloc[-2:, -1] = ""
    table.to_csv(tmp_path / "t.csv", index=False)
    edits = [*own("t.csv"), ("gain = ...", f"gain = {gain}"), *[QUANTITY] * (make is houses)]
    printed = run_lesson(tmp_path, *edits)
    assert [word for word in [*words, RIGHT] if word not in printed] == []
    saved = pd.read_csv(tmp_path / "t_predictions.csv", dtype=str, keep_default_na=False)
    assert saved.iloc[:, : table.shape[1]].equals(table.replace("=1+1", '="=1+1"'))
    assert saved["why no prediction"].tolist() == ["already labeled"] * (len(table) - 2) + ["", ""]
    predicted, true = saved["prediction"][-2:], truth.iloc[-2:, -1].tolist()
    if make is houses:
        assert predicted.astype(float).tolist() == pytest.approx(true, rel=0.2)
    else:
        assert predicted.tolist() == true and (saved["vote share"][-2:].astype(float) >= 0.5).all()


def test_a_second_file_an_option_and_an_edited_query(tmp_path):
    houses().to_csv(tmp_path / "t.csv", index=False)
    (tmp_path / "new.csv").write_text("street,面积\nElm,50\nOak,190\n", "gbk")
    printed = run_lesson(
        tmp_path,
        *own("t.csv", 'label="price", exclude=["rooms"]'),
        ("new_rows = None", 'new_rows = "new.csv"'),
        ("new_options = dict(", 'new_options = dict(encoding="gbk", rename={"面积": "area"},'),
        QUANTITY,
        ("changes = {}", 'changes = {"area": 50}'),
    )
    with (tmp_path / "new_predictions.csv").open(encoding="utf-8-sig") as file:
        elm, oak = csv.DictReader(file)
    shown = float(printed.split("prediction: ")[1].split()[0])
    assert [shown, float(elm["prediction"]), float(oak["prediction"])] == pytest.approx(
        [181_500, 181_500, 601_500], rel=0.15
    )


@pytest.mark.parametrize(("answer", "words"), [("True", "misses by"), ("False", "% wrong")])
def test_the_learner_says_whether_marks_are_a_quantity(tmp_path, answer, words):
    marks = pd.DataFrame({"hours": rng.uniform(0, 9, 200), "mark": rng.integers(3, 21, 200)})
    marks.to_csv(tmp_path / "t.csv", index=False)
    with pytest.raises(AssertionError, match="Set is_quantity to True or False"):
        run_lesson(tmp_path, *own("t.csv"))
    assert words in run_lesson(tmp_path, *own("t.csv"), (QUANTITY[0], f"is_quantity = {answer}"))


def test_too_few_rows_and_a_misspelled_column(tmp_path):
    twelve()[::2].to_csv(tmp_path / "t.csv", index=False)
    edits = *own("t.csv"), ("changes = {}", 'changes = {"density": 2}')
    printed = run_lesson(tmp_path, *edits, allow_errors=True)
    assert "Only 7 rows have a label" in printed
    assert "Check the spelling. The features are ['密度', '含糖率']" in printed


def test_after_a_failed_read_nothing_is_saved(tmp_path):
    cells = [cell for cell in cells_of("13") if cell.cell_type == "code"]
    [save] = [cell for cell in cells if "save_predictions" in cell.source]
    with learner_with(cells, tmp_path) as learner:
        learner.read(cells[: cells.index(save)])
        assert learner.run(cells[1].source.replace('"species"', '"kind"'))[1]
        assert "nothing is saved" in str(learner.run(save.source)[1])
    assert not list(tmp_path.iterdir())
