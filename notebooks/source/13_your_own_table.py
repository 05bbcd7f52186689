# %% [markdown] slide="slide"
"""
# 13. What does your own table say?

This lesson is a whole project, ready for your data. Change one cell, run everything, and you will have a tested model, pictures of it and a file of predictions. At the end you will be able to do the same in scikit-learn.

*About 25 minutes. Read it once with our penguins, and then bring your own.*
"""

# %% slide="skip"
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd

from knn_teach import (
    DATA,
    KNNClassifier,
    cross_validate_k,
    plot_confusion,
    plot_regions,
    plot_sweep,
    read_table,
    start_lesson,
    train_test_split,
)

plt.style.use("knn_teach.lesson")
start_lesson("your_own_table")  # after a restart, run the cells again from this one

# %% [markdown] slide="slide"
"""
## The one cell to change

You need a CSV or Excel (.xlsx) file with one row for each case and a column of classes to predict. Drag it into JupyterLab's file list, on the left. Put its name and its label column below, and choose **Run → Run All Cells**.
"""

# %%
path = DATA / "penguins.csv"  # for example "my_table.csv"
label = "species"  # a column's name, or its position: 0 is the first and -1 the last
options = {}  # more arguments for read_table, such as {"features": ["age", "city"]}

# %% [markdown] slide="slide"
"""
## Collect and prepare

`read_table` takes the number columns as features. It leaves out text, row numbers and rows with gaps, and says so. Read its note: is anything missing that you wanted?
"""

# %% slide="fragment"
X, y = read_table(path, label, **options)
X.join(y).head()

# %% [markdown] slide="slide"
"""
Now look at each feature's range. Is any value impossible? Are the spreads so different that one feature would drown the rest? And would you really know every one of these before you knew the label?
"""

# %% slide="fragment"
X.describe().T.round(2)

# %% [markdown] slide="fragment"
"""
Among the penguins, mass would drown everything else, and the year is not a property of the bird at all. We leave the year in, to see whether the method copes. To choose your own columns, list them under `"features"` in `options`.
"""

# %% [markdown] slide="slide"
"""
Next, the classes. Is any of them rare?
"""

# %% slide="fragment"
y.value_counts()

# %% [markdown] slide="fragment"
"""
A class with only a handful of rows will seldom win a vote, so watch it in the confusion table.
"""

# %% [markdown] slide="slide"
"""
## Split, and set a baseline

We lock the test rows away. The score to beat is that of always giving the training rows' most common label.
"""

# %%
X_train, X_test, y_train, y_test = train_test_split(X, y)
most_common = y_train.value_counts().idxmax()
print(f"{len(X_train)} training rows and {len(X_test)} test rows")
print(f"always {most_common}: {(y_train == most_common).mean():.1%} of the training rows")

# %% [markdown] slide="slide"
"""
## Choose k and the scaling

We cross-validate each scaling on the training rows, with k up to 25, or less if the table is small. Tied votes go to the first label, so that we can compare with scikit-learn at the end.
"""

# %%
ks = range(1, min(25, len(X_train) // 2) + 1)
curves = {
    scale: cross_validate_k(KNNClassifier(scale=scale, ties="label"), X_train, y_train, ks)
    for scale in [None, "standard", "minmax"]
}
best_scale = max(curves, key=lambda scale: curves[scale]["mean"].max())
best_k = int(curves[best_scale]["mean"].idxmax())
print(f"k = {best_k}, scale = {best_scale}")

# %% [markdown] slide="slide"
"""
Did the choice matter? Where the bands overlap, it hardly did. With only a few dozen rows they will be very wide, and no choice is safe.
"""

# %% slide="fragment" tags=["fig-own-choice"] alt="Cross-validated accuracy against k for no scaling, standard scaling and min-max scaling, each with a band of one standard deviation."
fig, ax = plt.subplots()
for (scale, curve), marker in zip(curves.items(), "os^"):
    plot_sweep(curve, ax=ax, label=scale or "no scaling", marker=marker)
ax.set_title(f"Cross-validation picks k = {best_k} and scale = {best_scale}")
plt.show()

# %% [markdown] slide="slide"
"""
## Test once

Does the chosen model beat the baseline on rows that it has never seen?
"""

# %% slide="fragment"
model = KNNClassifier(best_k, scale=best_scale, ties="label").fit(X_train, y_train)
predicted = model.predict(X_test)
print(f"baseline: {(y_test == most_common).mean():.1%}")
print(f"kNN:      {(y_test == predicted).mean():.1%}")
print(f"one test row is worth {1 / len(X_test):.1%}")

# %% [markdown] slide="fragment"
"""
If the gain is worth only a few rows, it may be luck. Resist going back to try other settings until this number improves, for then the test rows would be doing the choosing.
"""

# %% [markdown] slide="slide"
"""
Instead, see where the mistakes fall.
"""

# %% slide="fragment" tags=["fig-own-confusion"] alt="A confusion table of the test rows, with right answers on the diagonal."
ax = plot_confusion(y_test, predicted)
ax.set_title(f"{(y_test != predicted).sum()} of {len(y_test)} test rows are off the diagonal")
plt.show()

# %% [markdown] slide="slide"
"""
A picture has room for two features. We take the one that does best alone, and then its best partner.
"""

# %% slide="fragment"
def quality(columns):
    return cross_validate_k(model, X_train[columns], y_train, [best_k])["mean"].max()


numbers = list(X_train.select_dtypes("number"))
pair = []
for _ in range(min(2, len(numbers))):
    others = [name for name in numbers if name not in pair]
    pair.append(max(others, key=lambda name: quality([*pair, name])))
pair

# %% [markdown] slide="slide"
"""
A second model, fit on just those two, gives a sketch of the real one. Do your classes form clusters, or are they tangled?
"""

# %% slide="fragment" tags=["fig-own-regions"] alt="Decision regions on the two features that best separate the classes, with the training rows on top."
if len(pair) == 2:
    two = X_train[pair]
    sketch = KNNClassifier(best_k, scale=best_scale, ties="label").fit(two, y_train)
    plot_regions(sketch, two, y_train).set_title("Where each class wins, on two features")
    plt.show()
else:
    print("A map needs two number columns.")

# %% [markdown] slide="slide"
"""
## Use it

Here is a new row. We borrow a test row, and you can change any of its values, as in `new_row["body_mass_g"] = 4200`.
"""

# %%
new_row = X_test.head(1).copy()
print("prediction:", model.predict(new_row)[0])
new_row

# %% [markdown] slide="slide"
"""
Which known cases is that answer based on? Here are up to ten of them, nearest first.
"""

# %% slide="fragment"
neighbors = model.explain(new_row).head(10)
pd.concat([neighbors, X_train.loc[neighbors.index]], axis=1).round(2)

# %% [markdown] slide="fragment"
"""
Finally we save the test rows with their predictions, beside this notebook. Running the cell again replaces that file.
"""

# %% slide="fragment"
saved = f"{Path(path).stem}_predictions.csv"
answers = pd.DataFrame({y.name: y_test, "kNN prediction": predicted})
pd.concat([X_test, answers], axis=1).to_csv(saved, index=False, encoding="utf-8-sig")
print("saved", saved)

# %% [markdown] slide="slide"
"""
### Exercise 1: read the mistakes

`y_test` holds the true labels and `predicted` holds the model's. Make `misread`, a table of only those rows of `X_test` that the model got wrong, with the same columns as `X_test`. Then look at `misread.join(y)`: is any a typing error in the file?
"""

# %% tags=["exercise"]
misread = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("misread")

# %% [markdown] tags=["hint"]
"""
A comparison gives True or False for each row, and `X_test[...]` keeps the rows that are True.
"""

# %% tags=["solution"]
misread = X_test[y_test != predicted]

# %% [markdown] tags=["solution"]
"""
An empty table means that every test row was right.
"""

# %% [markdown] slide="slide"
"""
### Exercise 2: how sure was it?

Use `model.predict_proba` to find the winner's share of the vote for each test row. `confidence` should be an array with one number for each row of `X_test`.
"""

# %% tags=["exercise"]
confidence = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("confidence")

# %% [markdown] tags=["hint"]
"""
`predict_proba` gives a row for each query and a column for each class. `.max` takes an `axis`, as `.sum` did in lesson 2.
"""

# %% tags=["solution"]
confidence = model.predict_proba(X_test).max(axis=1)

# %% [markdown] tags=["solution"]
"""
Rows with a low share are the ones to have a person look at. At k = 1 every share is 1, and tells you nothing.
"""

# %% [markdown] slide="slide"
"""
## The same in scikit-learn

Outside this course you will use scikit-learn, and you already know most of it. The main difference is that scaling and one-hot encoding are separate steps, chained to the model in a **pipeline**. (`"passthrough"` is its word for leaving columns as they are.)
"""

# %%
from sklearn.compose import make_column_transformer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, StandardScaler

scalers = {None: "passthrough", "standard": StandardScaler(), "minmax": MinMaxScaler()}
prepare = make_column_transformer(
    (scalers[best_scale], numbers),
    remainder=OneHotEncoder(handle_unknown="ignore"),  # the text columns, if any
)
pipeline = make_pipeline(prepare, KNeighborsClassifier(n_neighbors=best_k))
theirs = pipeline.fit(X_train, y_train).predict(X_test)
print(f"the same answer for {(theirs == predicted).sum()} of {len(predicted)} test rows")

# %% [markdown] slide="slide"
"""
Its cross-validation takes either model. Given the same folds, do they score alike?
"""

# %% slide="fragment"
from sklearn.model_selection import KFold, cross_val_score

folds = KFold(5, shuffle=True, random_state=0)
print("ours:  ", cross_val_score(model, X_train, y_train, cv=folds).round(3))
print("theirs:", cross_val_score(pipeline, X_train, y_train, cv=folds).round(3))

# %% [markdown] slide="fragment"
"""
On the penguins they do. If a row or two differs on your table, look for two training rows tied for the last place among the neighbors: we take the earlier one, and scikit-learn makes no promise.
"""

# %% [markdown] slide="slide"
"""
| In this course | In scikit-learn |
|---|---|
| `KNNClassifier(k=5)` | `KNeighborsClassifier(n_neighbors=5)` |
| `KNNRegressor` | `KNeighborsRegressor` |
| `scale="standard"`, `"minmax"` | `StandardScaler`, `MinMaxScaler` in a pipeline |
| A text column | `OneHotEncoder` in a pipeline |
| `ties="label"` | Its only rule |
| `metric`, `weights`, `fit`, `predict`, `predict_proba`, `score`, `kneighbors` | The same names |
| `train_test_split(X, y)` | `train_test_split(X, y, test_size=0.33, stratify=y, random_state=0)` |
| `sweep_k`, `cross_validate_k` | A loop over `score`; `GridSearchCV` |
| `plot_regions`, `plot_confusion` | `DecisionBoundaryDisplay`, `ConfusionMatrixDisplay` |
"""

# %% [markdown] slide="slide"
"""
## What to take away

- Look at the table before you model it, and read what was left out.
- Set a baseline, choose by cross-validation, and test once.
- Those habits belong to all of machine learning. Only the model changes.

That is the end of the course. For a next question, put another scikit-learn model in the pipeline, such as `RandomForestClassifier`. Can it beat your neighbors?
"""
