"""A random table, saved in a random ordinary way, comes back the same or with a question."""

import csv
import gzip
import io

import numpy as np
import pandas as pd

from knn_teach import read_table

NAMES = ["mass", "Wing span", "price, net", "größe", "密度", "x1", "depth (m)", "rate"]
LABELS = [["fig", "pear"], ["red oak", "Scots pine, old"], ["是", "否"], [0, 1, 2], ["<=5", ">5"]]
OTHERS = {
    "note": lambda i: f'Seen on day {i}, near the 12" pipe; fine',
    "address": lambda i: f"{i + 3} Main St Apt {i % 4}",
    "when": lambda i: f"2020-03-{i % 28 + 1:02}",
    "ID": lambda i: 5000 + 3 * i,
}


def pick(rng, options):
    return options[rng.integers(len(options))]


def random_table(rng):
    """The numbers, how many decimals each column is written with, and the labels."""
    rows, names = pick(rng, [3, 4, 8, 30, 600]), rng.permutation(NAMES)[: rng.integers(1, 5)]
    decimals = {name: pick(rng, [0, 0, 1, 2, 3]) for name in names.tolist()}
    X = pd.DataFrame(index=range(rows))
    for name, places in decimals.items():
        low, high = pick(rng, [(0, 9), (-50, 50), (500, 3000), (1, 900), (1000, 2e6)])
        X[name] = rng.uniform(low, high, rows).round(places)
    labels = pick(rng, LABELS)
    return X, decimals, [pick(rng, labels) for _ in range(rows)]


def save(rng, X, decimals, y, folder):
    """Write the table, and return the file, the label and the answers to any question."""
    separator, has_header = pick(rng, ",,;;\t| "), rng.random() < 0.8
    decimal = pick(rng, ".,") if separator != "," or rng.random() < 0.1 else "."
    # Only spreadsheets group thousands with points, and they separate with semicolons.
    groups = pick(rng, ["", "", " ", "," if decimal == "." else "." * (separator == ";")])
    is_workbook, columns = rng.random() < 0.1, {}
    for name, places in decimals.items():
        form = pick(rng, ["{}", "{}", "{}", "{} kg", "{}%", "{} €"])
        marks = str.maketrans({",": groups, ".": decimal})
        written = [form.format(f"{value:,.{places}f}".translate(marks)) for value in X[name]]
        X[name] /= 100 if form == "{}%" else 1
        columns[name] = X[name].tolist() if is_workbook else written
    if has_header:
        other = pick(rng, [*OTHERS, None, None])
        columns = ({other: list(map(OTHERS[other], X.index))} if other else {}) | columns
    label = pick(rng, [0, -1])
    columns = {"kind": y} | columns if label == 0 else columns | {"kind": y}
    rows = [list(columns)] * has_header + list(map(list, zip(*columns.values())))
    rows = pick(rng, [[], [], [["Survey of 2020"], []], [["# exported"]]]) + rows
    if rng.random() < 0.2:
        rows.insert(len(rows) - 1, [])
    answers = {"header": bool(has_header), "decimal": decimal, "separator": separator}
    answers["include"] = [i for i, name in enumerate(columns) if name in X]
    if is_workbook:
        pd.DataFrame(map(pd.Series, rows)).to_excel(folder / "t.xlsx", header=False, index=False)
        return folder / "t.xlsx", label, answers
    quoting, ending = (
        pick(rng, [csv.QUOTE_MINIMAL] * 3 + [csv.QUOTE_ALL]),
        pick(rng, ["\n", "\r\n"]),
    )
    csv.writer(
        text := io.StringIO(), delimiter=separator, quoting=quoting, lineterminator=ending
    ).writerows(rows)
    content, packed = text.getvalue().encode(pick(rng, ["utf-8", "utf-8-sig"])), rng.random() < 0.1
    path = folder / ("t.csv.gz" if packed else "t.csv")
    path.write_bytes(gzip.compress(content) if packed else content)
    return path, label, answers


def questions_asked(seed, folder):
    rng = np.random.default_rng(seed)
    X, decimals, y = random_table(rng)
    (path, label, answers), given = save(rng, X, decimals, y, folder), {}
    while True:
        try:
            read_X, read_y = read_table(path, label, **given)
            break
        except ValueError as question:
            asked = [name for name in answers if f"{name}=" in str(question) and name not in given]
            assert asked, f"seed {seed}: {question}"
            given[asked[0]] = answers[asked[0]]
    assert read_y.tolist() == y, f"seed {seed}"
    assert read_X.shape == X.shape and np.allclose(read_X, X, rtol=1e-12), f"seed {seed}"
    assert not answers["header"] or list(read_X) == list(X), f"seed {seed}"
    return len(given.keys() - {"include"})  # random numbers of seven digits do look like ids


def test_the_same_table_or_a_question(tmp_path):
    asked = [questions_asked(seed, tmp_path) for seed in range(600)]
    assert np.count_nonzero(asked) < 0.1 * len(asked)
