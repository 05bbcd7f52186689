# %% [markdown] slide="slide"
"""
# 9. When does kNN fail?

Textbooks say that kNN is not upset by outliers, and assumes nothing about the data. We will test those claims on iris flowers and handwritten digits, by trying to break it in four ways. You will be able to recognize each failure, and to judge whether kNN suits a problem.

*About ${minutes} minutes. It builds on the core: lessons 1 to 4, 7 and 8.*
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
    train_test_split,
)

plt.style.use("knn_teach.lesson")
start_lesson("limits", language=_("en"))  # a restart forgets all of this

# %% [markdown] slide="slide"
"""
## Outliers and wrong labels

An **outlier** is a row that lies far from the rest of its class. Let us add one among the irises: a flower with very long petals, labeled setosa, the species with the shortest. How much of the map will it take?
"""

# %% slide="fragment"
X, y = load("iris")
petals = X[["petal_length_cm", "petal_width_cm"]].copy()
species = y.copy()
petals.loc[150], species.loc[150] = [6.4, 1.3], "setosa"
petals.assign(species=species).tail(3)

# %% slide="slide" tags=["fig-outlier"] alt="Two maps of iris petals with one setosa placed among the virginicas. At k of 1 it owns a large blue patch, and at k of 5 it owns nothing."
fig, axes = plt.subplots(1, 2, figsize=(13, 3.6), sharey=True)
for ax, k in zip(axes, [1, 5]):
    fitted = KNNClassifier(k).fit(petals, species)
    plot_regions(fitted, petals, species, ax=ax, legend=ax is axes[-1])
    arrow = {"arrowstyle": "->", "shrinkB": 6}
    ax.annotate(_("outlier"), petals.loc[150], (6.4, 0.3), arrowprops=arrow)
    ax.set_title(_(f"k = {k}: its own spot is called {fitted.predict(petals.loc[150])[0]}"))
    ax.label_outer()
fig.suptitle(_("How much of the map does one outlier take?"))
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
With one neighbor the accuracy drops to 0.72, because each wrong label becomes a wrong answer. With 15 it is 0.97: the wrong votes scatter over ten digits while the right ones agree. **kNN resists scattered wrong labels, but only if k is large enough.**
"""

# %% [markdown] slide="slide"
"""
## Features that mean nothing

Surely extra features can do no harm? We add columns of random numbers to the irises, scale everything, and cross-validate. All four real measurements are still there.
"""

# %% slide="fragment"
def with_noise(columns):
    noise = np.random.default_rng(0).normal(size=(len(X), columns))  # scattered around 0
    return pd.DataFrame(np.hstack([X, noise]))  # side by side


def validated(table):
    return cross_validate_k(KNNClassifier(scale="standard"), table, y, ks=[5])["mean"].item()


noisy = pd.Series({columns: validated(with_noise(columns)) for columns in [0, 10, 100, 1000]})
noisy.round(2)

# %% [markdown] slide="fragment"
"""
From 0.95 down to 0.41, not far above the one in three of guessing. Every column counts equally in the distance, and kNN cannot learn to ignore one.
"""

# %% [markdown] slide="slide"
"""
There is a deeper problem too. Scatter 1,000 random points, and compare a query's nearest distance with its farthest. What happens as we add features?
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
left.axhline(1 / 3, color="C1", linestyle="--", label=_("guessing"))
left.set(xlabel=_("columns of noise added to the irises"), ylabel=_("accuracy"), ylim=(0, 1.05))
left.legend()
right.bar_label(right.bar(ratios.index.astype(str), ratios, color="0.45"), fmt="%.2f")
right.set(xlabel=_("random features"), ylabel=_("nearest distance / farthest"), ylim=(0, 1.05))
fig.suptitle(_("With many meaningless features, nothing is near"))
plt.show()

# %% [markdown] slide="fragment"
"""
With 1,000 features the nearest point is 0.89 times as far away as the farthest, so "nearest" means almost nothing. Each feature is called a dimension, and this is the **curse of dimensionality**. The digits escape it, despite their 64 features, because their pixels vary together, as lesson 14 shows.
"""

# %% [markdown] slide="slide"
"""
The remedy is fewer and better features. A simple kind of **feature selection** keeps the columns in which the classes' means lie farthest apart, compared with the column's spread. It uses the labels, so it must see only the training rows. Will it find the four real columns among 1,004?
"""

# %% slide="fragment"
wide_train, wide_test, y_train, y_test = train_test_split(with_noise(1000), y)
separation = wide_train.groupby(y_train).mean().std() / wide_train.std()
kept = separation.nlargest(4).index
selected = KNNClassifier(k=5, scale="standard").fit(wide_train[kept], y_train)
print(_(f"columns {sorted(kept)} score {selected.score(wide_test[kept], y_test):.0%}"))

# %% [markdown] slide="fragment"
"""
It does, and the accuracy is back. Other remedies are to merge related columns, as principal component analysis (PCA) does, and to use learned features, as lesson 15 does.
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

Imagine a test for an illness that 1 person in 20 has. When one class is much rarer than another, we speak of **class imbalance**. We make up two measurements, both higher by a small `gap` in people who are ill, and fit with k = 21. Is this a good score?
"""

# %% slide="fragment"
def patients(seed, gap):
    ill = np.arange(1000) < 50
    readings = np.random.default_rng(seed).normal(size=(1000, 2))
    readings[ill] += gap
    return readings, np.where(ill, "ill", "well")


gap = 0.8
readings, truth = patients(1, gap)  # the test rows
screen = KNNClassifier(k=21).fit(*patients(0, gap))
print(_(f"accuracy: {screen.score(readings, truth):.0%}"))

# %% [markdown] slide="slide"
"""
No. The baseline, which tells everyone that they are well, also scores 95%. Is kNN to blame? Let us keep the illness just as rare, and make the gap larger.
"""

# %% slide="fragment" tags=["fig-overlap"] alt="Two maps of 50 ill and 950 well people. With a small gap the ill lie among the well and have almost no region. With a large gap they form their own cluster, and nearly all are found."
fig, axes = plt.subplots(1, 2, figsize=(12.5, 5.3))
for ax, size in zip(axes, [gap, 3.5]):
    fitted, new = KNNClassifier(screen.k).fit(*patients(0, size)), patients(1, size)
    plot_regions(fitted, *new, ax=ax, legend=ax is axes[-1])
    hits = (fitted.predict(new[0][new[1] == "ill"]) == "ill").sum()
    ax.set(title=_(f"gap of {size}: it finds {hits} of the ill"), xlabel="x1", ylabel="x2")
    ax.collections[0].set(zorder=4, sizes=[45])
fig.suptitle(_(f"The same rare class, near and far, at k = {screen.k}"))
plt.show()

# %% [markdown] slide="fragment"
"""
Rareness alone is not the problem, as long as k is well below the 50 ill rows. On the left the classes **overlap**: almost everywhere, most people are well. So "well" is the more likely answer, and **even the most accurate classifier possible would find almost none of the ill**.
"""

# %% [markdown] slide="slide"
"""
The real fault is in our question. A missed illness costs more than a second examination, so we should not wait for a majority. We can lower the **threshold**, and raise an alarm whenever 2 or more of the neighbors are ill.
"""

# %% slide="fragment"
threshold = 2
ill_share = screen.predict_proba(readings)[:, 0]  # "ill" is the first of classes_
alarm = np.where(ill_share >= threshold / screen.k, "ill", "well")
print(_(f"{(alarm == 'ill').sum()} alarms among {len(alarm)} people"))

# %% [markdown] slide="slide"
"""
How many of the 50 ill people does each rule find?
"""

# %% slide="fragment" tags=["fig-rare-class"] alt="Two confusion matrices. The majority vote finds none of the 50 ill people. The lower threshold finds about half of them, at the price of many false alarms."
rules = {_("majority vote"): screen.predict(readings),
         _(f"alarm at {threshold} votes of {screen.k}"): alarm}

fig, axes = plt.subplots(1, 2, figsize=(10, 4.6))
for ax, (rule, answers) in zip(axes, rules.items()):
    plot_confusion(truth, answers, ax=ax)
    ax.set_title(_(f"{rule}: {(answers == truth).mean():.0%} right"))
fig.suptitle(_("Accuracy does not show which rule finds the ill"))
plt.show()

# %% [markdown] slide="fragment"
"""
An ill person who is missed is a **false negative**, and a false alarm is a **false positive**. The lower threshold has fewer of the first and many more of the second.
"""

# %% [markdown] slide="slide"
"""
Accuracy hides the difference, so we use two other scores. **Recall** asks: of the people who are ill, what share did we find? **Precision** asks: of the people that we called ill, what share really are?
"""

# %% slide="fragment"
found = ((alarm == "ill") & (truth == "ill")).sum()  # & means "and"
print(_(f"recall:    {found / (truth == 'ill').sum():.0%}"))
print(_(f"precision: {found / np.maximum(1, (alarm == 'ill').sum()):.0%}"))

# %% [markdown] slide="fragment"
"""
The majority vote has a recall of zero. The alarm finds 54% of the ill, but only 11% of its alarms are true. Moving the threshold trades one score for the other, and the right place for it depends on what a miss costs and what a false alarm costs.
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
pixels, digit = load("digits_train")
new_pixels, new_digit = load("digits")

images = new_pixels.to_numpy()
shifted = np.roll(images.reshape(-1, 8, 8), 1, axis=2).reshape(-1, 64)  # fold, slide, unfold
order = np.random.default_rng(0).permutation(64)  # 0 to 63, shuffled

# %% slide="slide" tags=["fig-shifted-digits"] alt="Three lines of the same ten digits: as written, shifted one pixel and still easy to read, and scrambled beyond recognition."
fig, axes = plt.subplots(3, 10, figsize=(12, 4.4))
versions = {_("original"): images, _("shifted"): shifted, _("scrambled"): images[:, order]}
for line, (name, version) in zip(axes, versions.items()):
    plot_digits(version[:10], axes=line)
    line[0].set_ylabel(name)
fig.suptitle(_("You can read shifted digits, but not scrambled ones"))
plt.show()

# %% [markdown] slide="slide"
"""
Now for the model. Does it find the same change hard?
"""

# %% slide="fragment"
reader = KNNClassifier(k=3).fit(pixels, digit)
scrambled_reader = KNNClassifier(k=3).fit(pixels.to_numpy()[:, order], digit)
print(_(f"original:  {reader.score(images, new_digit):.0%}"))
print(_(f"shifted:   {reader.score(shifted, new_digit):.0%}"))
print(_(f"scrambled: {scrambled_reader.score(images[:, order], new_digit):.0%}"))

# %% [markdown] slide="fragment"
"""
For kNN it is the other way around. The scramble changes nothing, since a sum is the same in any order. The shift takes it from 98% to 66%. So kNN does make one assumption, and a big one: **that rows which are near by your distance are alike in the way that you care about.**
"""

# %% [markdown] slide="slide"
"""
## When to use it

| kNN is a good choice when | Try another method when |
|---|---|
| The features that you keep all matter | Most are irrelevant, and you cannot tell which |
| A distance captures what "similar" means. For text, photos or sound, use embeddings ([lesson 15](15_words.ipynb)) | You have only raw pixels or samples, which are not aligned |
| You want to show the cases behind an answer | You want to learn which features matter |
| Every class has enough rows to fill a neighborhood | A class has far fewer rows than the k that the others need |
| You need a first result to beat | You have little memory, or little time for each query |
"""

# %% [markdown] slide="slide"
"""
## Concept question 1

You add 100 columns that have nothing to do with the label, and scale them. How does kNN do now?

- **A.** The same, since it ignores columns that do not help.
- **B.** A little better, since more data never hurts.
- **C.** Worse, since every column adds to the distance.
"""

# %% [markdown] tags=["answer"]
"""
- **A:** It cannot know that. `fit` learns nothing about which columns matter.
- **B:** More *rows* help. More *columns* help only if they say something about the label.
- **C is right.** The random differences hide the real ones.
"""

# %% [markdown] slide="slide"
"""
## Concept question 2

One payment in 100 is a fraud, and a model is right about 99 payments in 100. What can you say about it?

- **A.** It may never have found a single fraud.
- **B.** It finds 99 frauds in 100.
- **C.** Of its alarms, 99 in 100 are true.
"""

# %% [markdown] tags=["answer"]
"""
- **A is right.** Answering "no fraud" every time scores the same. Ask for its recall and precision.
- **B:** That would be its recall. Accuracy mostly counts the honest payments.
- **C:** That would be its precision. It may raise no alarm at all.
"""

# %% [markdown] slide="slide"
"""
## What to take away

- A large enough k outvotes outliers and scattered wrong labels.
- For a rare class, accuracy misleads. Look at precision and recall, and choose the threshold.
- kNN is only as good as its distance, and every irrelevant feature makes that worse.

Next: [What does a prediction cost?](10_speed.ipynb)
"""
