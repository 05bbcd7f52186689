# %% [markdown] slide="slide"
"""
# 8. What does "near" mean?

Weigh a penguin in kilograms instead of grams, and it is the same penguin. Yet kNN may now call it another species. You will be able to explain that and prevent it, choose a kind of distance, and use features that are words.

*About ${minutes} minutes.*
"""

# %% slide="skip"
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from knn_teach import (
    DATA,
    KNNClassifier,
    cross_validate_k,
    load,
    playground,
    plot_neighbors,
    plot_regions,
    start_lesson,
)

plt.style.use("knn_teach.lesson")
start_lesson("distance", language=_("en"))  # a restart forgets all of this

# %% [markdown] slide="slide"
"""
## One penguin, three answers

Researchers at Palmer Station in Antarctica measured penguins of three species. We use two features, bill length and body mass, and take one bird out of the table to be our query.
"""

# %%
measurements, y = load("penguins")
X = measurements[["bill_length_mm", "body_mass_g"]]

query = X.loc[[337]]  # a table of one row, the one numbered 337
X_train, y_train = X.drop(query.index), y.drop(query.index)
query.assign(species=y)

# %% [markdown] slide="slide"
"""
It is a Chinstrap, with the long bill of its kind. Here are its five neighbors. Which of the two features do they have in common with it?
"""

# %% slide="fragment"
in_grams = KNNClassifier(k=5).fit(X_train, y_train)
in_grams.explain(query).join(X_train).round(1)  # join adds each neighbor's features

# %% [markdown] slide="fragment"
"""
Only the mass. Their bills are all more than 10 mm shorter, a huge gap for a penguin. But to the distance, 10 mm is no more than 10 g, and masses differ by hundreds of grams. **The feature with the biggest spread decides who is near.** The size of the numbers does not matter: add a million to every bill, and no difference changes.
"""

# %% [markdown] slide="slide"
"""
Then let us use kilograms. The mass now runs from about 3 to 6, while the bill runs from about 30 to 60. Is that fair?
"""

# %% slide="fragment"
def in_kg(table):
    return table.assign(body_mass_kg=table["body_mass_g"] / 1000).drop(columns="body_mass_g")


in_kilograms = KNNClassifier(k=5).fit(in_kg(X_train), y_train)
in_kilograms.explain(in_kg(query)).join(in_kg(X_train)).round(1)

# %% [markdown] slide="fragment"
"""
Now the bill has the bigger spread, and much heavier birds count as near. We need a unit that favors neither feature.
"""

# %% [markdown] slide="slide"
r"""
## Scaling

The usual one is each feature's own spread. Subtract the feature's mean and divide by its standard deviation. The result, a **z-score**, says how many standard deviations a value lies above the mean. This is **standardization**, or standard scaling.

$$z = \frac{x - \text{mean}}{\text{std}}$$
"""

# %%
mean, std = X_train.mean(), X_train.std(ddof=0)  # ddof=0: the same std as NumPy's
((query - mean) / std).round(2)

# %% [markdown] slide="fragment"
"""
So our bird has a very long bill and an ordinary weight, whatever the units were.
"""

# %% [markdown] slide="slide"
"""
The mean and std come from the **training rows alone**, and every query is scaled with those same numbers. Using the test rows too would be **data leakage**, or a **leak**: using information that a real prediction would not have. With `scale="standard"`, `fit` takes care of that. Will the third try be right?
"""

# %% slide="fragment"
in_z = KNNClassifier(k=5, scale="standard").fit(X_train, y_train)
in_z.explain(query).join(X_train).round(1)

# %% [markdown] slide="fragment"
"""
It is: these birds are like ours in both ways.
"""

# %% [markdown] slide="slide"
"""
Here are the three tries as maps. The third keeps the original units on its axes, though its model measures in z-scores.
"""

# %% slide="fragment" tags=["fig-three-units"] alt="Three maps of the same penguins. In grams the regions are horizontal stripes and the query is called Adelie. In kilograms they are nearly vertical and it is called Gentoo. In z-scores they follow the three clusters and it is called Chinstrap."
trials = [(_("grams"), in_grams, X_train, query),
          (_("kilograms"), in_kilograms, in_kg(X_train), in_kg(query)),
          (_("z-scores"), in_z, X_train, query)]

fig, axes = plt.subplots(1, 3, figsize=(13.4, 4.6))
for ax, (unit, model, rows, bird) in zip(axes, trials):
    plot_regions(model, rows, y_train, ax=ax, legend=False)
    plot_neighbors(model, rows, y_train, bird, ax=ax, legend=ax is axes[-1])
    ax.set(title=_(f"In {unit}: {model.predict(bird)[0]}"), aspect="auto")
fig.suptitle(_(f"One {y[query.index].item()} penguin, and its neighbors in three units"))
plt.show()

# %% [markdown] slide="fragment"
"""
In grams the regions are flat stripes, and the ring is flattened into a thin band. Only with z-scores is the ring round and do the regions follow the three clusters.
"""

# %% [markdown] slide="slide"
"""
One bird proves little. A scaling is a hyperparameter like k, so we compare the three by cross-validation. Each round learns its scaling from its own training folds.
"""

# %% slide="fragment"
def validated(model, X, y):
    return cross_validate_k(model, X, y, ks=[model.k])["mean"].item()


print(_(f"grams:     {validated(in_grams, X_train, y_train):.0%}"))
print(_(f"kilograms: {validated(in_kilograms, in_kg(X_train), y_train):.0%}"))
print(_(f"z-scores:  {validated(in_z, X_train, y_train):.0%}"))

# %% [markdown] slide="fragment"
"""
Scaling lifts the accuracy from 76% to 93%. Kilograms happen to do nearly as well, but z-scores give the same result whatever the units were.
"""

# %% [markdown] slide="slide"
"""
### Exercise 1: min-max scaling

The other common method, `scale="minmax"`, maps a feature's smallest training value to 0 and its largest to 1. It is often called **normalization**. Do it by hand. The training masses are 3000, 4000 and 5000 g, and a query weighs 5500 g. What is the query's scaled mass?
"""

# %% tags=["exercise"]
scaled_mass = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("scaled_mass")

# %% [markdown] tags=["hint"]
"""
How far is the query above the smallest mass? Divide that by the gap between the smallest and the largest.
"""

# %% tags=["solution"]
scaled_mass = (5500 - 3000) / (5000 - 3000)

# %% [markdown] tags=["solution"]
"""
A query may land outside 0 to 1, and that is fine.
"""

# %% [markdown] slide="slide"
"""
## Should you always scale?

Try it on 3,823 small images of handwritten digits, again by cross-validation. Each of an image's 64 pixels is a feature, which holds an amount of ink from 0 to 16.
"""

# %% slide="fragment"
pixels, digit = load("digits_train")
for scale in [None, "standard", "minmax"]:
    error_rate = 1 - validated(KNNClassifier(k=3, scale=scale), pixels, digit)
    print(_(f"scale={scale}: {error_rate:.1%} wrong"))

# %% [markdown] slide="fragment"
"""
Standardizing made it worse, and min-max changed little. The pixels already shared one unit. Those at the edge are nearly always blank, so their std is tiny, and dividing by it turns a little ink into a huge difference. **Scale when the spreads differ for reasons that have nothing to do with importance**, such as units. When in doubt, let cross-validation decide.
"""

# %% [markdown] slide="skip" tags=["notebook-only", "stop"]
"""
*This is a good place to stop. When you come back, select this cell and choose **Run → Run All Above Selected Cell**.*
"""

# %% [markdown] slide="slide"
r"""
## Other ways to measure

The straight line is not the only distance. A rule for measuring is called a **metric**. Replace the square and the root of lesson 2 with any power $p$ from 1 up, and you get a **Minkowski distance**. The bars mean the absolute value, which drops a minus sign.

$$\text{distance}(x, q) = \left( \sum_{j} |x_j - q_j|^p \right)^{1/p}$$

| $p$ | `metric=` | The distance is | (0, 0) to (3, −4) |
|---|---|---|---|
| 1 | `"manhattan"` | the sum of the absolute differences, as along city streets | 7 |
| 2 | `"euclidean"` | the straight line | 5 |
| ∞ | `"chebyshev"` | the largest absolute difference | 4 |
"""

# %% [markdown] slide="slide"
"""
Each $p$ has its own "circle": the points at distance 1 from a center. What happens to it as $p$ grows?
"""

# %% slide="fragment" tags=["fig-minkowski"] alt="Five shapes of points at distance 1 from a star: a diamond at p of 1, a circle at 2, a square at infinity, and rounded shapes between them."
angles = np.linspace(0, 2 * np.pi, 721)
directions = np.array([np.cos(angles), np.sin(angles)])
powers = {1: _("p = 1: Manhattan"), 1.5: "p = 1.5", 2: _("p = 2: Euclidean"), 5: "p = 5",
          np.inf: _("p = ∞: Chebyshev")}

fig, axes = plt.subplots(1, len(powers), figsize=(13, 3.9), sharey=True)
for ax, (p, name) in zip(axes, powers.items()):
    ax.fill(*directions / np.linalg.norm(directions, p, axis=0), color="0.92", ec="black", lw=2)
    ax.scatter(0, 0, marker="*", s=260, color="black")
    ax.set(title=name, aspect="equal", xticks=[-1, 0, 1], yticks=[-1, 0, 1], xlabel="x1")
axes[0].set_ylabel("x2")
fig.suptitle(_("As p grows, the circle goes from a diamond to a square"))
plt.show()

# %% [markdown] slide="fragment"
"""
The larger $p$ is, the more the largest difference counts. In the end it is the only one that does.
"""

# %% [markdown] slide="slide"
"""
Can that change an answer? Take a query at (0, 0) and three rows: A at (0, −10), B at (−8, 4) and C at (7, 7). Which is nearest by each metric?
"""

# %% slide="slide" tags=["fig-three-metrics"] alt="The same three rows and query three times. A diamond around the query touches A first, a circle touches B first, and a square touches C first."
three, letters = [[0, -10], [-8, 4], [7, 7]], ["A", "B", "C"]

fig, axes = plt.subplots(1, 3, figsize=(13, 5.2), sharey=True)
for ax, metric in zip(axes, ["manhattan", "euclidean", "chebyshev"]):
    single = KNNClassifier(k=1, metric=metric).fit(three, letters)
    plot_neighbors(single, three, letters, [0, 0], ax=ax, legend=ax is axes[-1])
    found = single.explain([0, 0]).iloc[0]
    ax.set(title=_(f"{metric}: {found['label']}, at {found['distance']:.3g}"), xlabel="x1",
           ylabel="x2", xlim=(-12, 12), ylim=(-12, 12))
    ax.label_outer()
fig.suptitle(_("The nearest row depends on the metric"))
plt.show()

# %% [markdown] slide="fragment"
"""
Each metric picks another row. We placed these rows to make that happen. On real data the three share many neighbors, and fewer when there are many features.
"""

# %% [markdown] slide="slide"
"""
### Exercise 2: the whole family

Write the Minkowski distance between two NumPy arrays of the same length, for any finite `p` from 1 up. It must not change either array.
"""

# %% tags=["exercise"]
def minkowski(a, b, p):
    return ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("minkowski")

# %% [markdown] tags=["hint"]
"""
Follow the formula from the inside out. `np.abs` takes absolute values, and the last power needs parentheses around `1 / p`.
"""

# %% tags=["solution"]
def minkowski(a, b, p):
    return (np.abs(a - b) ** p).sum() ** (1 / p)

# %% [markdown] tags=["solution"]
"""
Try it on (0, 0) and (3, −4) with `p=20.0`. It is already almost the Chebyshev distance, 4.
"""

# %% [markdown] slide="slide"
"""
## Direction instead of position

Count the words "cat" and "dog" in three texts. A note has (1, 2). A long article on the same subject has (10, 20). Another note, mostly about cats, has (2, 1).

`metric="cosine"` looks only at the angle between two points, as seen from (0, 0). The **cosine distance** is 1 minus the cosine of that angle. To get the cosine, multiply the two points feature by feature, add up, and divide by both their lengths. For the two notes the cosine is (1 × 2 + 2 × 1) / (√5 × √5) = 4/5, so their distance is 1/5. Which text is nearest to the first note?
"""

# %% slide="fragment"
texts, names = [[10, 20], [2, 1]], [_("article"), _("other note")]
for metric in ["euclidean", "cosine"]:
    by_metric = KNNClassifier(k=2, metric=metric).fit(texts, names).explain([1, 2])
    print(metric, dict(zip(by_metric["label"], by_metric["distance"].round(2))))

# %% [markdown] slide="fragment"
"""
By cosine the article is at distance 0, since it points the same way. That suits texts. But **cosine distance is not a true metric** in the mathematical sense: two different points can be at distance 0, and a route through a third point can be shorter than the direct one.
"""

# %% [markdown] slide="slide"
"""
## Features that are words

The penguins' file also says which of three islands each bird lives on. Such a feature is called **categorical**, or nominal: its values are names, with no order. Numbering the islands 1, 2 and 3 would claim that the first is twice as far from the third as from the second.

Instead, we give each island a column of its own, with 1 for "here" and 0 for "not here". This is **one-hot encoding**.
"""

# %%
birds = pd.read_csv(DATA / "penguins.csv").dropna(subset="body_mass_g")  # two were not measured
pd.get_dummies(birds["island"], dtype=int).drop_duplicates()

# %% [markdown] slide="slide"
"""
Any two islands now differ in exactly two columns, so all are equally far apart. `fit` does this for you with any text column, and leaves the 0s and 1s unscaled. Does the island help, if the only measurement that we have is mass?
"""

# %% slide="fragment"
for columns in [["body_mass_g"], ["body_mass_g", "island"]]:
    accuracy = validated(KNNClassifier(k=5, scale="standard"), birds[columns], birds["species"])
    print(f"{accuracy:.0%}", columns)

# %% [markdown] slide="fragment"
"""
It does: from 69% to 80%. If a query names an island that the model has never seen, it gets 0 in all three columns, and so matches none.
"""

# %% [markdown] slide="slide" tags=["screen-only"]
"""
## Try it yourself

This starts with our Chinstrap, unscaled. Set `scale` to `standard`, and watch the ring and the regions. Then try each `metric`. Which changes the picture more, the scale or the metric?
"""

# %% slide="fragment" menus=["metric", "scale"] alt="A playground of unscaled penguins, with regions in horizontal stripes and the query joined to birds of the same mass."
measurements, y = load("penguins")
X = measurements[["bill_length_mm", "body_mass_g"]]
playground(X.drop(337), y.drop(337), query=X.loc[337])

# %% [markdown] slide="fragment" tags=["screen-only"]
"""
The scale. Among the first three metrics the stripes stay stripes until you scale, and the clusters stay clusters afterward. Only cosine, which sees just the direction, redraws the map.
"""

# %% [markdown] slide="slide"
"""
## Concept question 1

One feature is a year, from 2020 to 2025. The other is an age, from 0 to 90. Without scaling, which decides who is near?

- **A.** The year, because its numbers are larger.
- **B.** The age, because its spread is larger.
- **C.** Both equally, because both are in years.
"""

# %% [markdown] tags=["answer"]
"""
- **A:** Distance uses differences, and two of these years differ by 5 at most.
- **B is right.** Two ages often differ by 30 or more.
- **C:** The same unit does not give the same spread.
"""

# %% [markdown] slide="slide"
"""
## Concept question 2

How should you standardize the test rows?

- **A.** With the mean and std of the training rows.
- **B.** With their own mean and std.
- **C.** With the mean and std of all the rows together.
"""

# %% [markdown] tags=["answer"]
"""
- **A is right.** A query must be measured in the same units as the rows that it is compared with.
- **B:** Then the same bird would get different numbers in the two sets, and a single query would have no std.
- **C:** That is a leak: the test rows would help to build the model.
"""

# %% [markdown] slide="slide"
"""
## Concept question 3

You have the colors red, green and blue. Why not code them as 1, 2 and 3?

- **A.** Blue would get three times as many votes as red.
- **B.** The column would need scaling first.
- **C.** Red would seem nearer to green than to blue.
"""

# %% [markdown] tags=["answer"]
"""
- **A:** A feature's value changes distances, and not the number of votes.
- **B:** Scaling shrinks both gaps alike, so green stays in the middle.
- **C is right.** One-hot encoding puts all three equally far apart.
"""

# %% [markdown] slide="slide"
"""
## What to take away

- The feature with the biggest spread decides who is near. Unless that feature deserves it, scale, using the training rows alone.
- A metric is a choice too, though usually a smaller one.
- Words become columns of 0 and 1.

That is the end of the core. To put it to work, go on to [Can you build the whole program from a file?](05_iris.ipynb) For the limits and the theory, go to [When does kNN fail?](09_limits.ipynb)
"""
