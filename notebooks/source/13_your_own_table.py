# %% [markdown] slide="slide"
"""
# 13. What does your own table say?

This lesson is a whole project, ready for your data. In its notebook, one cell names the file, and the rest gives you a tested model, pictures of it, and your own table back with its missing labels predicted.

*About ${minutes} minutes. It builds on the core and on lesson 11. Read it once with our penguins, and then bring your own.*
"""

# %% slide="skip"
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from knn_teach import (
    DATA,
    Table,
    cross_validate_k,
    plot_regions,
    plot_sweep,
    start_lesson,
    task_for,
    train_test_split,
)

plt.style.use("knn_teach.lesson")
start_lesson("your_own_table", language=_("en"))  # a restart forgets all of this

# %% [markdown] slide="slide"
"""
## The one cell to change

You need a CSV file or a spreadsheet, with one row for each case and a column to predict. Leave that column empty in the rows that you want predicted, or put those rows in a second file. <span class="notebook-only">Put your files beside this notebook: drag them into the file list or, on the course's web site, choose **Upload files**. Name them below, and choose **Run → Run All Cells**.</span>

A label that is a number may be a class, like a bus line, or a **quantity**, like a price. Only you know which, so you must say.
"""

# %%
table = None  # forget the last file, in case this one cannot be read
table = Table(
    DATA / "penguin_survey.csv",  # for example "my_table.csv"
    label="species",  # a column's name, or its position: 0 is the first and -1 the last
    # If a message asks for an option, such as exclude=["day"], put it here with a comma after it.
    # Write each option only once: a list can hold several names.
)
is_quantity = None  # if your label is a number: True for a quantity, False for a class

new_rows = None  # or a second file of rows to predict, such as "new_cases.csv"
new_options = dict(
    # Options for that second file go here, such as sheet="New" or encoding="gbk".
)

# %% [markdown] slide="slide"
"""
## Collect and prepare

`Table` takes the number columns as features, or the categories if there are none. Its note says what it left out. Check the features below before you go on: is one missing that you wanted, or is one only an id? The number before each row is its line in your file.
"""

# %% slide="fragment"
X, y = table.X, table.y
print(_("features:"), ", ".join(X))
X.join(y).head()

# %% [markdown] slide="slide"
"""
Now look at each feature's range. Is any value impossible? Are the spreads so different that one feature would decide every distance? And would you really know each of these before you knew the label?
"""

# %% slide="fragment"
X.describe().T.round(2)

# %% [markdown] slide="fragment"
"""
Among the penguins, the std of the mass is more than fifty times any other, so we expect scaling to help. A column that you would not know in advance is a leak. <span class="notebook-only">Remove it with `exclude=[...]` in the cell to change.</span>
"""

# %% [markdown] slide="slide"
"""
Next, the label. A class is predicted by a vote, and a quantity by the mean of lesson 11. `task_for` gives us the model, the baseline and the error that suit yours, so the steps below are the same for both. How are its values spread?
"""

# %% slide="fragment"
task = task_for(y, is_quantity)
task.summary(y)

# %% [markdown] slide="fragment"
"""
The penguins have three classes, of unequal size. A class with only a few rows will seldom win a vote, so we will score each class on its own as well.
"""

# %% [markdown] slide="slide"
"""
## Split, and set a baseline

We lock the test rows away. The baseline ignores the features and always gives one answer: the training rows' most common class, or their mean.
"""

# %%
X_train, X_test, y_train, y_test = train_test_split(X, y)
baseline = task.baseline(y_train)
print(_(f"{len(X_train)} training rows and {len(X_test)} test rows"))
print(_("baseline: always"), baseline)

# %% [markdown] slide="slide"
"""
## Choose k and the scaling

We cross-validate each scaling on the training rows, with k up to 25, or less if the table is small. Which pair has the smallest error?
"""

# %% slide="fragment"
ks = range(1, min(25, len(X_train) // 2) + 1)
curves = {
    scale: cross_validate_k(task.model(scale=scale), X_train, y_train, ks)
    for scale in [None, "standard", "minmax"]
}
best_scale = min(curves, key=lambda scale: task.validated_errors(curves[scale]).min())
best_k = int(task.validated_errors(curves[best_scale]).idxmin())
print(_(f"k = {best_k}, scale = {best_scale}"))

# %% [markdown] slide="slide"
"""
Did the choice matter? For classes the plot shows accuracy, so higher is better. For a quantity it shows the error. Where the curves lie close together, the choice hardly mattered. With only a few dozen rows the bands will be very wide, and no choice is safe.
"""

# %% slide="fragment" tags=["fig-own-choice"] alt="The cross-validated score against k, with one curve for each of the three scalings."
fig, ax = plt.subplots()
for (scale, curve), marker in zip(curves.items(), "os^"):
    plot_sweep(curve, ax=ax, label=scale or _("no scaling"), marker=marker)
ax.set_title(_(f"Cross-validation picks k = {best_k} and scale = {best_scale}"))
plt.show()

# %% [markdown] slide="slide"
"""
## Test once

Does the chosen model beat the baseline on rows that it has never seen?
"""

# %% slide="fragment"
model = task.model(best_k, best_scale).fit(X_train, y_train)
predicted = model.predict(X_test)
print(_("baseline:"), task.error(y_test, baseline))
print("kNN:", task.error(y_test, predicted))
print(_(f"one test row is {1 / len(X_test):.1%} of the test"))
if len(X_test) < 20:
    print(_("That is too few rows to trust this score. Collect more if you can."))

# %% [markdown] slide="fragment"
"""
If the gain is worth only a few rows, it may be luck. If there is none, the features may be weak, or a class rare, or kNN the wrong model. Do not go back and try other settings until this number improves, for then the test rows would be doing the choosing.
"""

# %% [markdown] slide="slide"
"""
### Where do the mistakes fall?

On the diagonal, the prediction equals the true label.
"""

# %% slide="fragment" tags=["fig-own-confusion"] alt="The true label of each test row against its predicted label."
fig, ax = plt.subplots()
task.plot(y_test, predicted, ax)
plt.show()

# %% [markdown] slide="slide"
"""
One score can hide a part of the data that the model always gets wrong. So we score each class by its **recall**: the share of its rows that were found. For a quantity, we score its low, middle and high values instead.
"""

# %% slide="fragment"
task.by_part(y_test, predicted)

# %% [markdown] slide="fragment"
"""
Among the penguins, the rarest class has the lowest recall. If a class that you care about has a low recall, a high accuracy does not make up for it.
"""

# %% [markdown] slide="slide"
"""
### A map of the model

A picture has room for two features. We take the one that does best alone, and then its best partner.
"""

# %% slide="fragment"
def error_with(columns):
    curve = cross_validate_k(model, X_train[columns], y_train, [best_k])
    return task.validated_errors(curve).min()


numbers = list(X_train.select_dtypes("number"))
pair = []
while len(pair) < min(2, len(numbers)):
    others = [name for name in numbers if name not in pair]
    pair.append(min(others, key=lambda name: error_with([*pair, name])))
pair

# %% [markdown] slide="slide"
"""
A second model, fit on just those two, gives a sketch of the real one. Do rows with similar labels lie together, or are they mixed?
"""

# %% slide="fragment" tags=["fig-own-regions"] alt="The predictions of a model that is fit on the two best features, under the training rows."
if len(pair) == 2:
    two = X_train[pair]
    sketch = task.model(best_k, best_scale).fit(two, y_train)
    plot_regions(sketch, two, y_train).set_title(_("What two features alone predict"))
    plt.show()
else:
    print(_("A map needs two number columns."))

# %% [markdown] slide="slide"
"""
## Use it

Here is one query, borrowed from the test rows. <span class="notebook-only">Put new values in `changes`, and run the cell again. How much must you change before the prediction does?</span>
"""

# %%
changes = {}  # for example {"bill_length_mm": 50, "body_mass_g": 3600}

assert set(changes) <= set(X), _(f"Check the spelling. The features are {list(X)}.")
query = X_test.head(1).assign(**changes)
print(_("prediction:"), model.predict(query)[0])
query

# %% [markdown] slide="slide"
"""
Which known cases is that answer based on? Here are up to ten of them, nearest first.
"""

# %% slide="fragment"
neighbors = model.explain(query).head(10)
pd.concat([neighbors, X_train.loc[neighbors.index]], axis=1).round(2)

# %% [markdown] slide="slide"
"""
Now the rows that have no label. The test is over, so the test rows may join the training rows: `save_predictions` fits a copy of the model on **all** the labeled rows, and predicts the rest. It saves a new file beside this notebook, and never replaces one.
"""

# %% slide="fragment"
assert table, _("The file was not read, so nothing is saved. See the message at the cell to change.")
saved = table.save_predictions(model, new_rows, **new_options)
unlabeled = saved[saved["why no prediction"] != "already labeled"]
unlabeled.iloc[:5, [0, -3, -2, -1]]  # five rows, with their first column and their last three

# %% [markdown] slide="fragment"
"""
The file has your own columns and rows, ids included. Each row has a prediction, or the reason why it has none, as for the penguin that was never measured. For a class there is also the winner's share of the vote. If all your rows have a label, the table above is empty: add some rows without one.
"""

# %% [markdown] slide="slide"
"""
### Exercise 1: how much did the model gain?

What share of the baseline's error on the test rows does the model remove? `gain` should be 0 for a model that is no better than the baseline, and 1 for a perfect one. The error is the share of wrong rows or, for a quantity, the mean absolute error. Use `y_test`, `predicted` and `baseline`.
"""

# %% tags=["exercise"]
gain = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("gain")

# %% [markdown] tags=["hint"]
"""
Work out both errors. If the baseline is wrong on 40 rows and the model on 10, the model has removed 30 of the 40.
"""

# %% tags=["solution"]
gain = 1 - np.mean(y_test != predicted) / np.mean(y_test != baseline)

# %% [markdown] tags=["solution"]
"""
For a quantity, the two errors are `np.abs(y_test - predicted).mean()` and `np.abs(y_test - baseline).mean()`. A gain below 0 means that the model is worse than the baseline.
"""

# %% [markdown] slide="slide"
"""
### Exercise 2: how sure was it?

Use `model.predict_proba` to find the winner's share of the vote for each test row. `confidence` should be an array with one number for each row of `X_test`. (A quantity has no vote, so try this one on the penguins.)
"""

# %% tags=["exercise"]
model = task.model(best_k, best_scale).fit(X_train, y_train)
confidence = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("confidence")

# %% [markdown] tags=["hint"]
"""
`predict_proba` gives a row for each query and a column for each class. `.max` takes an `axis`, as `.sum` did in lesson 2.
"""

# %% tags=["solution"]
model = task.model(best_k, best_scale).fit(X_train, y_train)
confidence = model.predict_proba(X_test).max(axis=1)

# %% [markdown] tags=["solution"]
"""
A person should look at the rows with a low share. A wrong row with a *high* share may have a typing error in the file. At k = 1 every share is 1, and tells you nothing.
"""

# %% [markdown] slide="slide"
"""
## Concept question 1

You predict whether a loan will be repaid. Adding the column "reminders sent" lifts the test accuracy a great deal. Should you keep it?

- **A.** Yes, since the gain is on test rows.
- **B.** Yes, since scaling will stop it from taking over.
- **C.** No, since it is unknown when a loan is decided.
"""

# %% [markdown] tags=["answer"]
"""
- **A:** The test rows come from the same finished loans, so they have the same leak.
- **B:** Scaling changes a column's spread, and not when it becomes known.
- **C is right.** Use only what you will have at the moment of a real prediction.
"""

# %% [markdown] slide="slide"
"""
## Concept question 2

The test score disappoints you. You try other features until it improves. What is the new score worth?

- **A.** Less than the first, since the test rows guided the search.
- **B.** As much as the first, since k stayed the same.
- **C.** More than the first, since it rests on more experiments.
"""

# %% [markdown] tags=["answer"]
"""
- **A is right.** The test rows have now helped to choose. Compare ideas by cross-validation instead.
- **B:** Choosing features is choosing a model, just as choosing k is.
- **C:** More tries on the same rows give more chances to be lucky.
"""

# %% [markdown] slide="slide"
"""
## What to take away

- Look at the table before you model it, and read what was left out.
- Set a baseline, choose by cross-validation, and test once.
- Those habits belong to all of machine learning. Only the model changes.

Next: [Is kNN the right model?](17_other_models.ipynb)
"""
