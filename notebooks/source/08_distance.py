# %% [markdown] slide="slide"
"""
# 8. What does "near" mean?

Weigh a penguin in kilograms instead of grams, and it is the same penguin. Yet kNN may now call it another species. You will be able to explain that and prevent it, choose among four kinds of distance, and use features that are words.

*About 25 minutes.*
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
    train_test_split,
)

plt.style.use("knn_teach.lesson")
start_lesson("distance")  # a restart forgets every name, so each run starts here

# %% [markdown] slide="slide"
"""
## One penguin, three answers

Researchers at Palmer Station in Antarctica measured penguins of three species. We use two features, bill length and body mass, and take one of the test birds as our query.
"""

# %%
measurements, y = load("penguins")
X = measurements[["bill_length_mm", "body_mass_g"]]
X_train, X_test, y_train, y_test = train_test_split(X, y)

query = X_test.loc[[337]]  # a table of one row, the one numbered 337
query.assign(species=y_test)

# %% [markdown] slide="slide"
"""
It is a Chinstrap, with the long bill of its kind. Here are its five neighbors. Which of the two features do they have in common with it?
"""

# %% slide="fragment"
in_grams = KNNClassifier(k=5).fit(X_train, y_train)
in_grams.explain(query).join(X_train).round(1)  # join adds each neighbor's features

# %% [markdown] slide="fragment"
"""
Only the mass. Four of their bills are more than 10 mm shorter, a huge gap for a penguin. But distance just adds up numbers, and to it 10 mm is no more than 10 g, a mouthful of fish. **The feature with the biggest numbers decides who is near.**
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
Now the bill has taken over, and much heavier birds count as near. We need a unit that favors neither feature.
"""

# %% [markdown] slide="slide"
"""
## Scaling

The usual one is each feature's own spread. Subtract the feature's mean and divide by its standard deviation. The result, a **z-score**, says how many standard deviations a value lies above the mean. This is **standard scaling**.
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
The mean and std come from the **training rows alone**, and every query is scaled with those same numbers. Using the test rows too would be a **leak**: a peek at data that is supposed to be new. With `scale="standard"`, `fit` takes care of that. Will the third try be right?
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
trials = [("grams", in_grams, X_train, query),
          ("kilograms", in_kilograms, in_kg(X_train), in_kg(query)),
          ("z-scores", in_z, X_train, query)]

fig, axes = plt.subplots(1, 3, figsize=(13.4, 4.6))
for ax, (unit, model, rows, bird) in zip(axes, trials):
    plot_regions(model, rows, y_train, ax=ax, legend=False)
    plot_neighbors(model, rows, y_train, bird, ax=ax, legend=unit == "z-scores")
    ax.set(title=f"In {unit}: {model.predict(bird)[0]}", aspect="auto")
fig.suptitle("The same Chinstrap gets different neighbors in different units")
plt.show()

# %% [markdown] slide="fragment"
"""
In grams the regions are flat stripes, and the ring is squashed into a thin band. Only with z-scores is the ring round and do the regions follow the three clusters.
"""

# %% [markdown] slide="slide"
"""
One bird proves little, so here are all the test birds.
"""

# %% slide="fragment"
print(f"grams:     {in_grams.score(X_test, y_test):.0%}")
print(f"kilograms: {in_kilograms.score(in_kg(X_test), y_test):.0%}")
print(f"z-scores:  {in_z.score(X_test, y_test):.0%}")

# %% [markdown] slide="fragment"
"""
Scaling lifts the accuracy from 81% to 96%. Kilograms happen to do nearly as well, but that was luck, and z-scores need none.
"""

# %% [markdown] slide="slide"
"""
### Exercise 1: min-max scaling

The other common method, `scale="minmax"`, maps a feature's smallest training value to 0 and its largest to 1. Do it by hand. The training masses are 3000, 4000 and 5000 g, and a query weighs 5500 g. What is the query's scaled mass?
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

Try it on the digits, and count the test images that are misread.
"""

# %% slide="fragment"
pixels, digit = load("digits_train")
new_pixels, new_digit = load("digits")
for scale in [None, "standard"]:
    predicted = KNNClassifier(k=3, scale=scale).fit(pixels, digit).predict(new_pixels)
    print(f"scale={scale}: {(predicted != new_digit).sum()} errors")

# %% [markdown] slide="fragment"
"""
Scaling made it worse: 60 errors instead of 38. The pixels already shared one unit. Those at the edge are nearly always blank, so their std is tiny, and dividing by it turns a speck of ink into a shout. Scale when the units differ. When in doubt, let cross-validation decide.
"""

# %% [markdown] slide="slide"
"""
## Four ways to measure

The straight line is not the only distance. A rule for measuring is called a **metric**, and the model knows four.

| Metric | The distance is | From (0, 0) to (3, 4) |
|---|---|---|
| `"euclidean"` | the straight line | 5 |
| `"manhattan"` | the sum of the differences, as in a walk along city blocks | 7 |
| `"chebyshev"` | the largest single difference | 4 |
| `"cosine"` | 1 minus the cosine of the angle between the points, seen from (0, 0) | no angle here |
"""

# %% [markdown] slide="slide"
"""
Each has its own idea of a circle, the set of points at equal distance from a center. Below, the top row shows the circle through two gray points, and the bottom row shows the regions that each metric gives for the scaled penguins. Which metric will be the odd one out?
"""

# %% slide="fragment" tags=["fig-four-metrics"] alt="Above, the points at distance 1 form a circle, a diamond and a square for the Euclidean, Manhattan and Chebyshev metrics, and equal cosine distance forms a wedge from the origin. Below, the first three give similar penguin regions, while cosine gives pie slices."
fig, axes = plt.subplots(2, 4, figsize=(13, 5.55), sharey="row")
for (top, bottom), metric in zip(axes.T, ["euclidean", "manhattan", "chebyshev", "cosine"]):
    dots = [[0.5, 1.5], [1.5, 0.5]] if metric == "cosine" else [[2, 1], [1, 2]]
    pair = KNNClassifier(2, metric=metric).fit(dots, ["a", "a"])
    plot_neighbors(pair, dots, ["a", "a"], [1, 1], ax=top, legend=False)
    top.set(title=metric, xlim=(-0.2, 2.2), ylim=(-0.2, 2.2), xlabel="", ylabel="",
            xticks=[0, 1, 2], yticks=[0, 1, 2])
    fitted = KNNClassifier(5, metric=metric, scale="standard").fit(X_train, y_train)
    plot_regions(fitted, X_train, y_train, ax=bottom, legend=metric == "cosine")
    top.collections[0].set_color("0.5")
    if metric != "euclidean":
        bottom.set_ylabel("")
fig.suptitle("Each metric has its own circle, but only cosine changes the map much")
plt.show()

# %% [markdown] slide="fragment"
"""
Cosine. The first three have a round, a diamond and a square circle, each of radius 1, and they mostly agree on who is near. Cosine ignores size and sees only direction, so its circle is a wedge and its regions are slices of a pie. (Scaling has moved (0, 0) to the average bird, in the middle.) That suits things like word counts, where a long text and a short one on the same subject should be neighbors.
"""

# %% [markdown] slide="slide"
"""
### Exercise 2: city blocks

Write the Manhattan distance between two NumPy arrays of the same length, without changing either.
"""

# %% tags=["exercise"]
def manhattan(a, b):
    return ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("manhattan")

# %% [markdown] tags=["hint"]
"""
`np.abs` drops the minus signs from a whole array.
"""

# %% tags=["solution"]
def manhattan(a, b):
    return np.abs(a - b).sum()

# %% [markdown] slide="slide"
"""
## Features that are words

The penguins' file also says which of three islands each bird lives on. Such a feature is called **nominal**: its values are names, with no order. Numbering the islands 1, 2 and 3 would claim that the first is twice as far from the third as from the second.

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
    scaled = KNNClassifier(scale="standard")
    scores = cross_validate_k(scaled, birds[columns], birds["species"], ks=[5])
    print(f"{scores.loc[5, 'mean']:.0%}", columns)

# %% [markdown] slide="fragment"
"""
It does: from 69% to 80%. If a query names an island that the model has never seen, it gets 0 in all three columns, and so matches none.
"""

# %% [markdown] slide="slide"
"""
## Try it yourself

This starts with our Chinstrap, unscaled. Set `scale` to `standard`, and watch the ring and the regions. Then try each `metric`. Which changes the picture more, the scale or the metric?
"""

# %% slide="fragment" menus=["metric", "scale"] alt="A playground of unscaled penguins, with regions in horizontal stripes and the query joined to birds of the same mass."
playground(X_train, y_train, query=query)

# %% [markdown] slide="fragment"
"""
The scale. Among the first three metrics the stripes stay stripes until you scale, and the clusters stay clusters afterward. Only cosine, which asks a different question, redraws the map.
"""

# %% [markdown] slide="slide"
"""
## What to take away

- Units decide who is near. When they differ, scale, using the training rows alone.
- A metric is a choice too, though usually a smaller one.
- Words become columns of 0 and 1.

Next: [When does kNN fail?](09_limits.ipynb)
"""
