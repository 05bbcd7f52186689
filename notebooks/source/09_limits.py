# %% [markdown] slide="slide"
"""
# 9. When does kNN fail?

Textbooks say that kNN is accurate, shrugs off outliers and assumes nothing about the data. We will test those claims by trying to break it in four ways. You will be able to recognize each failure, and to judge whether kNN suits a problem.

*About 25 minutes.*
"""

# %% slide="skip"
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from knn_teach import (
    KNNClassifier,
    cross_validate_k,
    load,
    plot_confusion,
    plot_digits,
    plot_regions,
    start_lesson,
    sweep_k,
)

plt.style.use("knn_teach.lesson")
start_lesson("limits")  # a restart forgets every name, so each run starts here

# %% [markdown] slide="slide"
"""
## Outliers and wrong labels

An **outlier** is a row that lies far from the rest of its class. Let us plant one among the irises: a flower with very long petals, labeled setosa, the species with the shortest. How much of the map will it take?
"""

# %% slide="fragment"
X, y = load("iris")
petals = X[["petal_length_cm", "petal_width_cm"]].copy()
species = y.copy()
petals.loc[150], species.loc[150] = [6.4, 1.3], "setosa"
petals.assign(species=species).tail(3)

# %% slide="slide" tags=["fig-outlier"] alt="Two maps of iris petals with one setosa planted among the virginicas. At k of 1 it owns a large blue patch, and at k of 5 it owns nothing."
fig, axes = plt.subplots(1, 2, figsize=(13, 3.6), sharey=True)
for ax, k in zip(axes, [1, 5]):
    plot_regions(KNNClassifier(k).fit(petals, species), petals, species, ax=ax, legend=k == 5)
    ax.annotate("outlier", (6.42, 1.22), (6.4, 0.3), arrowprops={"arrowstyle": "->"})
    ax.set_title(f"k = {k}")
    ax.label_outer()
fig.suptitle("One outlier rules a region, until it is outvoted")
plt.show()

# %% [markdown] slide="fragment"
"""
At k = 1 it claims a whole corner, and at k = 5 nothing at all.
"""

# %% [markdown] slide="slide"
"""
Now a harsher test. We replace about a third of the digits' training labels with random ones, and leave the test labels true. `np.where(condition, a, b)` takes `a` where the condition is True, and `b` elsewhere. What will each k score?
"""

# %% slide="fragment"
pixels, digit = load("digits_train")
new_pixels, new_digit = load("digits")

rng = np.random.default_rng(0)
spoiled = np.where(rng.random(len(digit)) < 1 / 3, rng.integers(0, 10, len(digit)), digit)
sweep_k(KNNClassifier().fit(pixels, spoiled), new_pixels, new_digit, [1, 3, 5, 15]).round(2)

# %% [markdown] slide="fragment"
"""
With one neighbor the accuracy drops to 0.72, because each wrong label is passed straight on. With 15 it is 0.97: the wrong votes scatter over ten digits while the right ones agree. **kNN does shrug off bad rows, but only if k is large enough.**
"""

# %% [markdown] slide="slide"
"""
## Features that mean nothing

Surely extra features can do no harm? We add columns of random numbers to the irises, scale everything, and cross-validate. All four real measurements are still there.
"""

# %% slide="fragment"
def with_noise(columns):
    noise = np.random.default_rng(0).normal(size=(len(X), columns))  # scattered around 0
    wider = np.hstack([X, noise])  # side by side
    return cross_validate_k(KNNClassifier(scale="standard"), wider, y, ks=[5]).loc[5, "mean"]


noisy = pd.Series({columns: with_noise(columns) for columns in [0, 10, 100, 1000]})
noisy.round(2)

# %% [markdown] slide="fragment"
"""
From 0.95 down to 0.41, not far above the one in three of guessing. Every column has an equal say in the distance, and kNN cannot learn to ignore one.
"""

# %% [markdown] slide="slide"
"""
There is a deeper trouble too. Scatter 1,000 random points, and compare a query's nearest distance with its farthest. What happens as the features multiply?
"""

# %% slide="fragment"
def nearest_over_farthest(features):
    points = np.random.default_rng(0).random((1001, features))
    distances = np.sqrt(((points[1:] - points[0]) ** 2).sum(axis=1))
    return distances.min() / distances.max()


ratios = pd.Series({count: nearest_over_farthest(count) for count in [2, 10, 100, 1000]})
ratios.round(2)

# %% [markdown] slide="slide"
"""
Here are the two experiments side by side.
"""

# %% slide="fragment" tags=["fig-curse"] alt="On the left, iris accuracy falls toward guessing as noise columns are added. On the right, the nearest distance approaches the farthest as features are added."
fig, (left, right) = plt.subplots(1, 2, figsize=(12, 4.6))
left.bar_label(left.bar(noisy.index.astype(str), noisy, color="0.45"), fmt="%.2f")
left.axhline(1 / 3, color="C1", linestyle="--", label="guessing")
left.set(xlabel="columns of noise added to the irises", ylabel="accuracy", ylim=(0, 1.05))
left.legend()
right.bar_label(right.bar(ratios.index.astype(str), ratios, color="0.45"), fmt="%.2f")
right.set(xlabel="random features", ylabel="nearest distance / farthest", ylim=(0, 1.05))
fig.suptitle("With many meaningless features, nothing is near")
plt.show()

# %% [markdown] slide="fragment"
"""
With 1,000 features the nearest point is 0.89 times as far away as the farthest, so "nearest" means almost nothing. Each feature is called a dimension, and this is the **curse of dimensionality**. The digits escape it, despite their 64 features, because their pixels vary together: real handwriting fills only a thin sliver of the space.
"""

# %% [markdown] slide="slide"
"""
### Exercise 1: how empty is the space?

Cut each feature's range into 10 steps. One feature then has 10 cells, and two features make a grid of 100. How many rows would it take to put one in every cell, with 8 features?
"""

# %% tags=["exercise"]
rows_needed = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("rows_needed")

# %% [markdown] tags=["hint"]
"""
Every cell of the two-feature grid is cut into 10 again by a third feature.
"""

# %% tags=["solution"]
rows_needed = 10**8

# %% [markdown] tags=["solution"]
"""
A hundred million rows, for a coarse grid on only eight features.
"""

# %% [markdown] slide="slide"
"""
## A rare class

Imagine a test for an illness that 1 person in 20 has. We make up two measurements, both a little higher in people who are ill, and fit with k = 21. Is this a good score?
"""

# %% slide="fragment"
def patients(seed):
    ill = np.arange(1000) < 50
    readings = np.random.default_rng(seed).normal(size=(1000, 2))
    readings[ill] += 0.8
    return readings, np.where(ill, "ill", "well")


known, new = patients(seed=0), patients(seed=1)  # each is a pair: X and y
screen = KNNClassifier(k=21).fit(*known)
print(f"accuracy: {screen.score(*new):.0%}")

# %% [markdown] slide="slide"
"""
It sounds fine, until we work out the **baseline**, the score for always giving the most common answer. Telling everyone that they are well also scores 95%.

A rare class seldom wins a vote, but it does not have to. We could **raise the alarm** whenever 2 or more of the 21 neighbors are ill.
"""

# %% slide="fragment"
readings, truth = new
ill_share = screen.predict_proba(readings)[:, 0]  # "ill" is the first of classes_
alarm = np.where(ill_share >= 2 / 21, "ill", "well")
print((alarm == "ill").sum(), "alarms among", len(alarm), "people")

# %% [markdown] slide="slide"
"""
How many of the 50 ill people does each rule find?
"""

# %% slide="fragment" tags=["fig-rare-class"] alt="Two confusion tables. The majority vote finds none of the 50 ill people. The lower bar finds about half of them, at the price of many false alarms."
fig, (left, right) = plt.subplots(1, 2, figsize=(10, 4.6))
plot_confusion(truth, screen.predict(readings), ax=left).set_title("majority vote")
plot_confusion(truth, alarm, ax=right).set_title("alarm at 2 votes of 21")
fig.suptitle("The more accurate rule is the useless one")
plt.show()

# %% [markdown] slide="slide"
"""
Accuracy hides the difference, so we use two other scores. **Recall** asks: of the people who are ill, what share did we find? **Precision** asks: of the people that we called ill, what share really are?
"""

# %% slide="fragment"
found = ((alarm == "ill") & (truth == "ill")).sum()  # & means "and"
print(f"recall:    {found / (truth == 'ill').sum():.0%}")
print(f"precision: {found / (alarm == 'ill').sum():.0%}")

# %% [markdown] slide="fragment"
"""
The majority vote has a recall of zero. The alarm finds 54% of the ill, but only 11% of its alarms are true. Moving the bar trades one score for the other, and the right place for it depends on what a miss costs and what a false alarm costs.
"""

# %% [markdown] slide="slide"
"""
### Exercise 2: precision and recall

A filter marks 40 messages as spam, and 30 of those really are. It misses another 20 spam messages. What are its precision and its recall, as numbers between 0 and 1?
"""

# %% tags=["exercise"]
precision = ...
recall = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("precision", "recall")

# %% [markdown] tags=["hint"]
"""
Both have the 30 on top. One divides by everything that was marked, and the other by everything that is spam.
"""

# %% tags=["solution"]
precision = 30 / 40
recall = 30 / (30 + 20)

# %% [markdown] slide="slide"
"""
## Move the picture by one pixel

Does kNN really assume nothing? Here are two changes to the digits. The first slides each test image one pixel to the right. The second scrambles the pixels of *all* the images, training and test, in one fixed order. Which will hurt more?
"""

# %% slide="fragment"
images = new_pixels.to_numpy()
shifted = np.roll(images.reshape(-1, 8, 8), 1, axis=2).reshape(-1, 64)  # fold, slide, unfold
order = np.random.default_rng(0).permutation(64)  # 0 to 63, shuffled

# %% slide="slide" tags=["fig-shifted-digits"] alt="Three lines of the same ten digits: as written, shifted one pixel and still easy to read, and scrambled beyond recognition."
fig, axes = plt.subplots(3, 10, figsize=(12, 4.4))
versions = {"original": images, "shifted": shifted, "scrambled": images[:, order]}
for line, (name, version) in zip(axes, versions.items()):
    plot_digits(version[:10], axes=line)
    line[0].set_ylabel(name)
fig.suptitle("To your eyes, a shift is nothing and a scramble is fatal")
plt.show()

# %% [markdown] slide="slide"
"""
You can still read the shifted digits, and not the scrambled ones. Now for the model.
"""

# %% slide="fragment"
reader = KNNClassifier(k=3).fit(pixels, digit)
scrambled_reader = KNNClassifier(k=3).fit(pixels.to_numpy()[:, order], digit)
print(f"original:  {reader.score(images, new_digit):.0%}")
print(f"shifted:   {reader.score(shifted, new_digit):.0%}")
print(f"scrambled: {scrambled_reader.score(images[:, order], new_digit):.0%}")

# %% [markdown] slide="fragment"
"""
For kNN it is the other way around. The scramble changes nothing, since a sum does not care about order. The shift takes it from 98% to 66%. So kNN does make one assumption, and a big one: **that rows which are near by your distance are alike in the way that you care about.**
"""

# %% [markdown] slide="slide"
"""
## When to use it

| kNN is a good choice when | Look elsewhere when |
|---|---|
| There are few features, and they all matter | There are many, and most are irrelevant |
| A distance captures what "similar" means | Raw values hide it, as in photos or sound |
| You want to show the cases behind an answer | You want to learn which features matter |
| Every class has plenty of examples | The class that you care about is very rare |
| You need a first result to beat | Memory or time for each query is tight |
"""

# %% [markdown] slide="slide"
"""
## What to take away

- A large enough k outvotes outliers and wrong labels, but it outvotes rare classes too.
- Compare with a baseline, and for a rare class look at precision and recall.
- kNN is only as good as its distance, and every irrelevant feature blurs it.

Next: [What does a prediction cost?](10_speed.ipynb)
"""
