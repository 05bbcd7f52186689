# %% [markdown] slide="slide"
"""
# 7. How should you choose k?

The obvious way is to try every k and keep the best score. In this lesson that method finds a pattern in coin flips. You will then be able to choose k fairly, by cross-validation, and to say how the best k depends on the data.

*About ${minutes} minutes.*
"""

# %% slide="skip"
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from knn_teach import (
    KNNClassifier,
    cross_validate_k,
    load,
    plot_points,
    plot_sweep,
    start_lesson,
    sweep_k,
    train_test_split,
)

plt.style.use("knn_teach.lesson")
start_lesson("choosing_k", language=_("en"))  # a restart forgets all of this

# %% [markdown] slide="slide"
"""
## Two misleading scores

Here is data with nothing in it to learn. The features are random numbers, and each label is a coin flip. No method can truly do better than one in two. What will k = 1 score on its own training rows?
"""

# %% slide="fragment"
def coin_flips(rows, rng):
    return rng.random((rows, 2)), rng.choice(["heads", "tails"], rows)


X_coins, y_coins = coin_flips(200, np.random.default_rng(0))
coin_model = KNNClassifier(k=1).fit(X_coins, y_coins)
print(f"{coin_model.score(X_coins, y_coins):.0%}")

# %% [markdown] slide="fragment"
"""
It scores 100%, because every row finds itself. You met that misleading score in lesson 4.
"""

# %% [markdown] slide="slide"
"""
The second is harder to notice. We repeat these steps 200 times, and take the mean of each score:

1. Draw 50 new test rows, try k from 1 to 25 on them, and keep the best.
2. Score that winning k on another 50 rows.

What do you expect of the two scores?
"""

# %% slide="fragment"
rng = np.random.default_rng(1)
when_chosen, afterward = [], []
for _ in range(200):
    tried_model = KNNClassifier().fit(*coin_flips(200, rng))  # * unpacks the pair into X and y
    tried = sweep_k(tried_model, *coin_flips(50, rng), range(1, 26))["accuracy"]
    when_chosen.append(tried.max())
    tried_model.k = tried.idxmax()  # the k with the highest score
    afterward.append(tried_model.score(*coin_flips(50, rng)))

print(_(f"on the rows that chose k: {np.mean(when_chosen):.0%}"))
print(_(f"on fresh rows:            {np.mean(afterward):.0%}"))

# %% [markdown] slide="fragment"
"""
On the rows that chose k, we seem to predict coin flips 59% of the time. On new rows the same k scores 51%, like guessing. Among 25 useless models, one scores highest by chance, and we picked that one. **Rows that were used to choose a model cannot also test it.**
"""

# %% [markdown] slide="slide"
"""
## Data with something to learn

We make up points on both sides of a wavy border. Then we change a share of the labels, the **noise**, to the wrong side. Before we look at anything, we put a third of the rows aside for the test.
"""

# %%
def wavy(rows, noise, rng):
    X = rng.uniform(0, 10, (rows, 2))
    above = X[:, 1] > 5 + 2 * np.sin(X[:, 0])  # X[:, 0] is the first column
    flipped = rng.random(rows) < noise
    return X, np.where(above != flipped, "above", "below")  # a flip reverses the side


noise = 0.15
X_train, X_test, y_train, y_test = train_test_split(*wavy(900, noise, np.random.default_rng(1)))

# %% slide="slide" tags=["fig-wavy"] alt="Points on either side of a wavy line, with some of them carrying the other side's label."
ax = plot_points(X_train, y_train)
across = np.linspace(0, 10)
ax.plot(across, 5 + 2 * np.sin(across), color="black")
ax.set_title(_(f"The training rows: a wavy border, and {noise:.0%} noise"))
plt.show()

# %% [markdown] slide="slide"
"""
## Cross-validation

We could set aside some training rows to choose k with, called a **validation set**, but a small set gives an unsteady score. **Cross-validation** uses every training row for validation once. Cut the rows into five parts, called **folds**, and hold out each in turn. This is 5-fold cross-validation. (Books say "k-fold", but that k has nothing to do with ours.)
"""

# %% tags=["fig-folds"] alt="Five rounds, each a bar of five folds in which a different fold validates and the other four train. A separate block of test rows is kept aside throughout."
fig, ax = plt.subplots(figsize=(10, 4))
for turn in range(5):
    for part in range(5):
        held_out = part == turn
        ax.barh(turn, 0.96, left=part - 0.48, color="C4" if held_out else "0.88")
        ax.text(part, turn, _("validate") if held_out else _("train"), ha="center", va="center")
ax.barh(2, 1.3, height=4.8, left=4.85, color="0.2")
ax.text(5.5, 2, _("test rows,\nkept aside"), color="white", ha="center", va="center")
ax.set_xticks(range(5), [_(f"fold {part}") for part in range(5)])
ax.set_yticks(range(5), [_(f"round {turn}") for turn in range(5)])
ax.invert_yaxis()
ax.spines[:].set_visible(False)
ax.set_title(_("Every training row validates exactly once"))
plt.show()

# %% [markdown] slide="slide"
"""
Let us do it by hand. We shuffle the row numbers, and the remainder after division by 5 gives each row its fold.
"""

# %% slide="fragment"
folds = 5
fold = np.random.default_rng(0).permutation(len(X_train)) % folds
print(fold[:20])  # the folds of the first 20 rows

# %% [markdown] slide="slide"
"""
Each round trains on four folds and scores the fifth. `held_out` is True for that fold's rows, and `~` means "not". Will the five scores agree?
"""

# %% slide="fragment"
scores = []
for turn in range(folds):
    held_out = fold == turn
    fitted = KNNClassifier(k=3).fit(X_train[~held_out], y_train[~held_out])
    scores.append(fitted.score(X_train[held_out], y_train[held_out]))

print(np.round(scores, 3))
print(_(f"mean {np.mean(scores):.3f}, std {np.std(scores):.3f}"))

# %% [markdown] slide="fragment"
"""
No. Their mean is our estimate for k = 3. Their **standard deviation** (std) is the typical gap between *one fold's* score and that mean. The mean itself is steadier, because it rests on five times as many rows. Its own uncertainty, the **standard error**, is roughly the std divided by √5, and somewhat more because the rounds share training rows.
"""

# %% [markdown] slide="slide"
"""
`cross_validate_k` does the same for many values of k. It makes its own folds, with each class spread evenly among them.
"""

# %% slide="fragment"
ks = [1, 3, 5, 7, 11, 15, 21, 31, 51, 75, 101, 151, 201, 301]
validation = cross_validate_k(KNNClassifier(), X_train, y_train, ks, folds=folds)
best_k = validation["mean"].idxmax()
validation.head().round(3)

# %% [markdown] slide="slide"
"""
Lesson 4 drew overfitting and underfitting from the test rows. Can the training rows alone show both?
"""

# %% slide="fragment" tags=["fig-cross-validation"] alt="Cross-validated accuracy against k, with a band of one standard deviation. It is low at k of 1, rises to a broad top, and falls again for large k."
fig, ax = plt.subplots(figsize=(11.5, 5))
ax.set(xscale="log", xticks=[1, 3, 10, 30, 100, 300])
plot_sweep(validation, ax=ax, color="black", label=_("mean of the folds"))
ax.axvline(best_k, color="C1", linestyle="--")
ax.collections[0].set_label(_("one std of a single fold"))
ax.legend(loc="upper left", bbox_to_anchor=(1.01, 1))
ax.set_title(_(f"Cross-validation picks k = {best_k}"))
plt.show()

# %% [markdown] slide="fragment"
"""
They can. A small k follows the noise, and a large k flattens the wave. Between them the top is broad, so several values of k are about equally good. We take the k with the highest score.
"""

# %% [markdown] slide="slide"
"""
## Test once

Only now do we use the test rows. We fit on all the training rows, score once, and report whatever comes out.
"""

# %%
final = KNNClassifier(best_k).fit(X_train, y_train)
print(_(f"cross-validation: {validation['mean'].max():.1%}"))
print(_(f"test:             {final.score(X_test, y_test):.1%}"))

# %% [markdown] slide="fragment"
"""
The test score is the one to report. The other was the best of 14 tries, so on average it is a little too high, though on one test set the gap can go either way.
"""

# %% [markdown] slide="slide"
"""
### Exercise 1: how steady is the choice?

The folds are random, and `cross_validate_k` takes a `random_state` that sets them. The irises are 150 flowers of three species, with four measurements each. Cross-validate them all with k from 1 to 30 and **10 folds**, once for each `random_state` from 0 to 9. Make `iris_ks`, the list of the ten best values of k. Where several share the top score, take the smallest.
"""

# %% tags=["exercise"]
X_iris, y_iris = load("iris")
iris_ks = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("iris_ks")

# %% [markdown] tags=["hint"]
"""
Loop over `range(10)`. In each turn, find the best k as we found `best_k`, and append it to the list.
"""

# %% tags=["solution"]
X_iris, y_iris = load("iris")
iris_ks = []
for seed in range(10):
    table = cross_validate_k(KNNClassifier(), X_iris, y_iris, range(1, 31), 10, random_state=seed)
    iris_ks.append(table["mean"].idxmax())

# %% [markdown] tags=["solution"]
"""
The best k runs from 5 to 19, with nothing changed but the folds. Those values all score within a few flowers of each other. Cross-validation finds a *good* k. It cannot find the one true k.
"""

# %% [markdown] slide="slide"
"""
## What does the best k depend on?

Made-up data is unlimited, so we can use 2,000 fresh, correctly labeled rows to score each k, and repeat each experiment 20 times. Should the best k rise or fall with more rows, and with more noise?
"""

# %% slide="fragment"
def find_best_k(rows, noise):
    rng = np.random.default_rng(0)
    total = 0
    for _ in range(20):
        fitted = KNNClassifier().fit(*wavy(rows, noise, rng))
        total += sweep_k(fitted, *wavy(2000, 0, rng), range(1, 80, 2))["accuracy"]
    return total.idxmax()


some_noise = 0.15
by_rows = pd.Series({rows: find_best_k(rows, some_noise) for rows in [100, 400, 1600, 6400]})
by_noise = pd.Series({share: find_best_k(400, share) for share in [0, 0.1, 0.2, 0.3]})
by_rows.tolist(), by_noise.tolist()

# %% slide="slide" tags=["fig-best-k"] alt="Two bar charts. The best k rises with the number of training rows, and it rises with the share of flipped labels."
fig, (left, right) = plt.subplots(1, 2, figsize=(11, 4.4), sharey=True)
left.bar_label(left.bar([f"{rows:,}" for rows in by_rows.index], by_rows, color="0.45"))
right.bar_label(right.bar([f"{share:.0%}" for share in by_noise.index], by_noise, color="0.45"))
left.set(xlabel=_(f"training rows ({some_noise:.0%} noise)"), ylabel=_("best k"), ymargin=0.1)
right.set(xlabel=_("noise"))
left.set_title(_(f"More rows: from k = {by_rows.iloc[0]} to {by_rows.iloc[-1]}"))
right.set_title(_(f"More noise: from k = {by_noise.iloc[0]} to {by_noise.iloc[-1]}"))
plt.show()

# %% [markdown] slide="fragment"
"""
It rises with both. More noise takes more votes to cancel. More rows put more neighbors close by, so those votes need not come from far away, though k grows far more slowly than the rows do. (These are means over many samples. Our own choice above was larger, and was one pick from a flat top.)

So "k is usually 20 or less" fits data that is both small and clean, but it is not a general rule. Cross-validate.
"""

# %% [markdown] slide="slide"
"""
### Exercise 2: the largest k

You cross-validate with 10 folds on 500 training rows, and try every k that is possible. What is the largest k that you can try?
"""

# %% tags=["exercise"]
largest_k = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("largest_k")

# %% [markdown] tags=["hint"]
"""
k cannot be more than the number of rows that the model is fit on. How many is that in one round?
"""

# %% tags=["solution"]
largest_k = 500 - 500 // 10

# %% [markdown] slide="slide" tags=["aside"]
"""
## Aside: a result from 1998

*You can skip this.* Alpaydin and Kaynak collected small images of handwritten digits, in which each of 64 pixels is a feature. They trained on 3,823 images, and tested on 1,797 from other writers. They published the accuracy for k from 1 to 11. We choose nothing here, and only repeat their experiment, with ties going to the first label. How close do we come?
"""

# %% slide="fragment" tags=["aside"]
published = pd.Series([98.00, 97.38, 97.83, 97.61, 97.89, 97.77, 97.66, 97.66, 97.72, 97.55, 97.89],
                      index=range(1, 12))
by_label = KNNClassifier(ties="label").fit(*load("digits_train"))
ours = sweep_k(by_label, *load("digits"), published.index)
matches = ((100 * ours["accuracy"]).round(2) == published).sum()
print(matches, _("of 11 match to the last digit"))

# %% slide="slide" tags=["fig-digits-1998", "aside"] alt="Test accuracy for k from 1 to 11. Our zigzag line passes through the center of all eleven rings that mark the 1998 results."
ax = plot_sweep(ours, label=_("ours"))
ax.plot(published / 100, "o", color="black", fillstyle="none", markersize=14, label=_("in 1998"))
ax.set(title=_(f"{matches} of the 11 results match"), xticks=ours.index)
ax.legend(loc="upper left", bbox_to_anchor=(1.01, 1))
plt.show()

# %% [markdown] slide="fragment" tags=["aside"]
"""
These labels have almost no noise, so k = 1 is already among the best. The dips at k = 2 and 4 come from tied votes, which this rule settles without looking at the distances.
"""

# %% [markdown] slide="slide"
"""
## Concept question 1

You try 30 values of k on the test rows, and report the best score. What is wrong with it?

- **A.** Nothing: the model was never fit on those rows.
- **B.** It is probably too high: those rows also picked the winner.
- **C.** It is probably too low: a better k may not have been tried.
"""

# %% [markdown] tags=["answer"]
"""
- **A:** Choosing k is a kind of fitting too, and those rows did the choosing.
- **B is right.** The best of many scores includes good luck, which new rows will not repeat.
- **C:** Trying more values would make the score even more misleading.
"""

# %% [markdown] slide="slide"
"""
## Concept question 2

Five-fold cross-validation has picked k. Which model do you score on the test rows?

- **A.** The one of the five that scored highest on its fold.
- **B.** A new one, fit on the training rows and the test rows.
- **C.** A new one with that k, fit on all the training rows.
"""

# %% [markdown] tags=["answer"]
"""
- **A:** It probably just had the easiest fold, and it lacks a fifth of the rows.
- **B:** It would be tested on rows that it has seen. Fit that one only after the test.
- **C is right.** The five models were only a way to compare values of k.
"""

# %% [markdown] slide="slide"
"""
## What to take away

- Rows that were used to choose a model cannot also test it.
- Choose k by cross-validation on the training rows, and then test once.
- There is no universal k. It tends to grow with the amount of data and with the noise.

Next: [What does "near" mean?](08_distance.ipynb)
"""
