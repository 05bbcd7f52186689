# %% [markdown] slide="slide"
"""
# 17. Is kNN the right model?

At work, nobody asks you for kNN. They ask for a good model, and you must find out which that is. You will be able to tune kNN in scikit-learn without a leak, compare it fairly with other models, and say when to choose it.

*About ${minutes} minutes. It builds on the core and on lesson 11. Every model here is scikit-learn's.*
"""

# %% slide="skip"
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import GridSearchCV, KFold, cross_validate, train_test_split
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from knn_teach import load, plot_regions, start_lesson

plt.style.use("knn_teach.lesson")
start_lesson("other_models", language=_("en"))  # a restart forgets all of this

# %% [markdown] slide="slide"
"""
## A pipeline

Our table has 18 measurements of the outlines of 846 vehicles, and the label says which of four models each one is. As always, we first put the test rows aside. `stratify=y` keeps the classes in proportion.
"""

# %%
X, y = load("vehicles")
X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=0)
y_train.value_counts()

# %% [markdown] slide="slide"
"""
In scikit-learn, scaling is a separate step. A **pipeline** chains named steps into one model. Its `fit` learns the scaling from the rows that it is given and from no others, so the scaling cannot leak.
"""

# %% slide="fragment"
pipeline = Pipeline([("scale", StandardScaler()), ("knn", KNeighborsClassifier(n_neighbors=5))])
print(pipeline.fit(X_train, y_train).predict(X_train[:5]))

# %% [markdown] slide="slide"
"""
## A search

A **grid search** cross-validates every combination of some settings, and then fits the best on all the rows that it was given. A setting is named by its step, two underscores and its own name. `"passthrough"` means no scaling. Will scaling win here?
"""

# %% slide="fragment"
grid = {"scale": [StandardScaler(), "passthrough"], "knn__n_neighbors": [1, 3, 7, 15]}
search = GridSearchCV(pipeline, grid, cv=5).fit(X_train, y_train)
print(search.best_params_)
print(_(f"cross-validation: {search.best_score_:.1%}"))
print(_(f"test:             {search.score(X_test, y_test):.1%}"))

# %% [markdown] slide="fragment"
"""
It does. That is lessons 7 and 8 in three lines. But is this score good? We cannot say until we have tried other models.
"""

# %% [markdown] slide="slide"
"""
### Exercise 1: write a pipeline

Make a pipeline that scales each feature to the range from 0 to 1, and then lets 7 neighbors vote with distance weights. You need not fit it.
"""

# %% tags=["exercise"]
my_pipeline = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("my_pipeline")

# %% [markdown] tags=["hint"]
"""
`MinMaxScaler` does that scaling. The classifier takes `weights="distance"`, as ours does.
"""

# %% tags=["solution"]
my_pipeline = Pipeline([
    ("scale", MinMaxScaler()),
    ("knn", KNeighborsClassifier(n_neighbors=7, weights="distance")),
])

# %% [markdown] slide="slide"
"""
### Exercise 2: write a search

Search a pipeline of standard scaling and kNN. Try 1, 5 and 15 neighbors, each with `"uniform"` and with `"distance"` weights. Fit the search, on the rows that it is allowed to see.
"""

# %% tags=["exercise"]
X, y = load("vehicles")
X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=0)
my_search = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("my_search")

# %% [markdown] tags=["hint"]
"""
The grid is a dict with two entries, and each holds a list. If your last step is named `knn`, one entry is `knn__weights`.
"""

# %% tags=["solution"]
X, y = load("vehicles")
X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=0)
steps = Pipeline([("scale", StandardScaler()), ("knn", KNeighborsClassifier())])
settings = {"knn__n_neighbors": [1, 5, 15], "knn__weights": ["uniform", "distance"]}
my_search = GridSearchCV(steps, settings).fit(X_train, y_train)

# %% [markdown] tags=["solution"]
"""
`pd.DataFrame(my_search.cv_results_)` shows the score of all six combinations.
"""

# %% [markdown] slide="slide"
"""
## Three rivals

- The **baseline** always gives the most common class.
- **Logistic regression** is a **linear model**. It learns a weight for each feature, so its boundaries are straight.
- A **random forest** is a vote among many decision trees. Each tree asks a chain of questions, such as "is the bill longer than 43 mm?".

Our kNN is the whole search, so it chooses its own settings whenever it is fit.
"""

# %%
knn = Pipeline([("scale", StandardScaler()), ("knn", KNeighborsClassifier())])
choices = {"scale": [StandardScaler(), "passthrough"], "knn__n_neighbors": [1, 3, 7, 15]}
models = {
    _("baseline"): DummyClassifier(),
    "kNN": GridSearchCV(knn, choices, cv=3),
    _("linear"): Pipeline([("scale", StandardScaler()), ("line", LogisticRegression(max_iter=999))]),
    _("forest"): RandomForestClassifier(random_state=0),
}

# %% [markdown] slide="slide"
"""
Here are the last three on two features of the penguins. What shape of boundary do you expect from each?
"""

# %% slide="fragment" tags=["fig-three-models"] alt="Three maps of the penguins. kNN has winding boundaries, the linear model straight ones, and the forest upright and level steps."
penguins, species = load("penguins")
two = penguins[["bill_length_mm", "flipper_length_mm"]]

fig, axes = plt.subplots(1, 3, figsize=(13.4, 4.6), sharey=True)
for ax, name in zip(axes, list(models)[1:]):
    plot_regions(models[name].fit(two, species), two, species, ax=ax, legend=ax is axes[-1])
    ax.set(title=name, aspect="auto")
    ax.label_outer()
fig.suptitle(_("The same penguins, divided by three models"))
plt.show()

# %% [markdown] slide="fragment"
"""
kNN follows the rows wherever they go. The linear model cannot bend. The forest asks about one feature at a time, so it draws steps. Each shape is an assumption, and which one fits depends on the data.
"""

# %% [markdown] slide="slide"
"""
## A fair contest

We cross-validate each model on three real tables. For kNN, each of the five rounds runs its own search on its own training folds, so the fold that scores it never helps to choose k. That is **nested cross-validation**. It takes several seconds. Will one model win everywhere?
"""

# %% slide="fragment"
folds = KFold(5, shuffle=True, random_state=0)
results = {
    table: {name: cross_validate(model, *load(table), cv=folds) for name, model in models.items()}
    for table in ["digits", "penguins", "vehicles"]
}
scores = pd.DataFrame(results).map(lambda result: result["test_score"])
scores.map(np.mean).map("{:.1%}".format)

# %% [markdown] slide="slide"
"""
A mean hides how much the folds differ. Below, each dot is one fold, and each panel has its own scale. Which gaps are larger than the spread of the dots?
"""

# %% slide="fragment" tags=["fig-contest"] alt="Accuracy on five folds for three models and three tables. kNN is highest on the digits, all three overlap on the penguins, and the linear model is highest on the vehicles."
fig, axes = plt.subplots(1, 3, figsize=(13, 4.4))
for ax, table in zip(axes, scores):
    rivals = 100 * scores[table].iloc[1:]
    for place, on_folds in enumerate(rivals):
        ax.plot(place + np.linspace(-0.12, 0.12, len(on_folds)), on_folds, "o", color=f"C{place}")
        ax.hlines(on_folds.mean(), place - 0.3, place + 0.3, color="black")
    ax.set_xticks(range(len(rivals)), rivals.index)
    ax.set_title(table)
axes[0].set_ylabel(_("accuracy (%)"))
fig.suptitle(_("The accuracy on each fold, and its mean"))
plt.show()

# %% [markdown] slide="fragment"
"""
kNN **wins** on the digits: the gaps are small, but it leads both rivals on every fold. It **ties** on the penguins: the gaps are smaller than the spread between folds. It **loses** on the vehicles. One likely reason is that the linear model gives each measurement its own weight, while kNN counts them all alike.
"""

# %% [markdown] slide="slide"
"""
## What each one costs

`cross_validate` also timed each round. Here are the digits, with about 1,440 rows to fit and 360 to predict. Which model is the slowest to fit, and which to predict?
"""

# %% slide="fragment" tags=["nbval-ignore-output"]
for name, timed in list(results["digits"].items())[1:]:
    fit, predict = 1000 * timed["fit_time"].mean(), 1000 * timed["score_time"].mean()
    print(_(f"{name:8} fit {fit:5.0f} ms, predict {predict:5.1f} ms"))

# %% [markdown] slide="fragment"
"""
Fitting kNN is almost free, and its time here is nearly all the search for its settings. Its lasting cost is in predicting, which grows with the training rows, all of which it must keep. The linear model keeps only its weights, however many rows it learned from.
"""

# %% [markdown] slide="slide"
"""
## When a straight line is enough

Now a regression: a penguin's mass from its other three measurements. We set kNN beside a straight line, and then add columns of pure noise. Both models get the same columns. Which will suffer more?
"""

# %% slide="fragment"
regressor = Pipeline([("scale", StandardScaler()), ("knn", KNeighborsRegressor())])
pair = {"kNN": GridSearchCV(regressor, {"knn__n_neighbors": [3, 7, 15, 31]}, cv=folds),
        _("line"): LinearRegression()}


def error(model, columns):
    noise = np.random.default_rng(0).normal(size=(len(penguins), columns))
    X = np.hstack([penguins.drop(columns="body_mass_g"), noise])
    result = cross_validate(model, X, penguins["body_mass_g"], cv=folds,
                            scoring="neg_mean_absolute_error")  # a score, so higher is better
    return -result["test_score"].mean()


added = [0, 2, 5, 10, 20]
errors = pd.DataFrame({name: [error(pair[name], n) for n in added] for name in pair}, added)
errors.round()

# %% tags=["fig-line-against-knn"] alt="Error against columns of noise. kNN starts below the straight line, and then rises far above it, while the line hardly changes."
fig, ax = plt.subplots(figsize=(9, 4.8))
for name, marker in zip(errors, "os"):
    ax.plot(errors[name], marker=marker, label=name)
ax.set(xlabel=_("columns of noise"), ylabel=_("mean absolute error (g)"), xticks=added)
ax.legend()
first, last = errors.iloc[[0, -1]].idxmin(axis=1)
ax.set_title(_(f"Lowest error: {first} at first, and {last} with {added[-1]} columns of noise"))
plt.show()

# %% [markdown] slide="fragment"
"""
With only the real features, kNN is better. A few useless columns reverse that. The line learns a weight near zero for each of them, while kNN must count them all in its distance.
"""

# %% [markdown] slide="slide"
"""
## How to choose

1. Score a **baseline** and a **linear model** first. They are quick, and often enough.
2. Try **kNN** when you have a distance that you trust: a few relevant features, aligned images, or the learned features of lesson 15. Prefer it when you must show the similar cases, or add rows without fitting again.
3. Try a **forest** when the columns are many, of mixed kinds, or of unknown use.
4. Compare them on the same folds. If the gap is smaller than the spread, take the simpler or the cheaper one.
"""

# %% [markdown] slide="slide"
"""
Our course's names carry over to scikit-learn like this. To compare models on your own table, use lesson 13's `table.X` and `table.y` in the contest.

| In this course | In scikit-learn |
|---|---|
| `KNNClassifier(k=5)`, `KNNRegressor` | `KNeighborsClassifier(n_neighbors=5)`, `KNeighborsRegressor` |
| `scale="standard"`, `"minmax"` | `StandardScaler`, `MinMaxScaler` in a pipeline |
| A text column | `OneHotEncoder` in a pipeline |
| `ties="label"` | Its only rule |
| `metric`, `weights`, `fit`, `predict`, `score`, `kneighbors` | The same names |
| `cross_validate_k` | `GridSearchCV` |
| `plot_regions`, `plot_confusion` | `DecisionBoundaryDisplay`, `ConfusionMatrixDisplay` |
"""

# %% [markdown] slide="slide"
"""
## Concept question 1

You scale the whole table, and then run a grid search over k. What does a pipeline do differently?

- **A.** Nothing: it is a shorter way to write the same.
- **B.** It scales each round by that round's training folds alone.
- **C.** It scales the validation fold by that fold's own mean and std.
"""

# %% [markdown] tags=["answer"]
"""
- **A:** Scaling first lets every validation fold help to set the scale. That is a leak.
- **B is right.** Each round then treats its validation fold as new rows.
- **C:** New rows are always scaled with the training rows' numbers.
"""

# %% [markdown] slide="slide"
"""
## Concept question 2

Over five folds, kNN scores from 90 to 96 in 100, with a mean of 93. A linear model scores from 89 to 96, with a mean of 92. Which do you report?

- **A.** kNN is the better model for this table.
- **B.** The linear model is better, since it is simpler.
- **C.** They are about equally accurate, so cost can decide.
"""

# %% [markdown] tags=["answer"]
"""
- **A:** One point is small beside that spread, and other folds may reverse it.
- **B:** Being simpler is a reason to choose it. It does not make it more accurate.
- **C is right.** Say so, and choose by speed, memory or how you must explain it.
"""

# %% [markdown] slide="slide"
"""
## What to take away

- Put every learned step in a pipeline, and test the whole search on rows that it has not seen.
- No model wins everywhere. Compare a few, and look at the spread between folds.
- kNN does best when its distance captures what is similar. Useless features favor models that learn weights.

Next: [When does kNN fail?](09_limits.ipynb)
"""
