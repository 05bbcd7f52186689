# %% [markdown] slide="slide"
"""
# 7. How should you choose k?

The obvious way is to try every k and keep the best score. In this lesson that method finds a pattern in coin flips. You will then be able to choose k fairly, by cross-validation, and to say how the best k depends on the data.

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
    plot_points,
    plot_sweep,
    start_lesson,
    sweep_k,
)

plt.style.use("knn_teach.lesson")
start_lesson("choosing_k")  # a restart forgets every name, so each run starts here

# %% [markdown] slide="slide"
"""
## Two ways to fool yourself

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
It scores 100%, because every row finds itself. That is the first trap, and you met it in lesson 4.
"""

# %% [markdown] slide="slide"
"""
The second trap is better hidden. We repeat these steps 200 times, to average out the luck:

1. Draw 50 new test rows, try k from 1 to 25 on them, and keep the best.
2. Score that winning k on another 50 rows.

What do you expect of the two scores?
"""

# %% slide="fragment"
rng = np.random.default_rng(1)
when_chosen, afterward = [], []
for _ in range(200):
    flipper = KNNClassifier().fit(*coin_flips(200, rng))  # * unpacks the pair into X and y
    tried = sweep_k(flipper, *coin_flips(50, rng), range(1, 26))["accuracy"]
    when_chosen.append(tried.max())
    flipper.k = tried.idxmax()  # the k with the highest score
    afterward.append(flipper.score(*coin_flips(50, rng)))

print(f"on the rows that chose k: {np.mean(when_chosen):.0%}")
print(f"on fresh rows:            {np.mean(afterward):.0%}")

# %% [markdown] slide="fragment"
"""
We seem to predict coin flips 59% of the time, until fresh rows bring us back to 51%, a coin's own score. The best of 25 tries is the luckiest of 25 tries. **Rows that helped you choose can no longer judge the choice.**
"""

# %% [markdown] slide="slide"
"""
## Cross-validation

So the test rows must stay locked away while we choose. We could set aside some training rows to choose with, called **validation rows**, but a small set gives a noisy score. **Cross-validation** lets every training row take a turn. Cut the rows into five parts, called **folds**, and hold out each in turn.
"""

# %% tags=["fig-folds"] alt="Five rounds, each a bar of five folds in which a different fold validates and the other four train. A separate block of test rows stays locked away throughout."
fig, ax = plt.subplots(figsize=(10, 4))
for turn in range(5):
    for part in range(5):
        held_out = part == turn
        ax.barh(turn, 0.96, left=part - 0.48, color="C4" if held_out else "0.88")
        ax.text(part, turn, "validate" if held_out else "train", ha="center", va="center")
ax.barh(2, 1.3, height=4.8, left=4.85, color="0.2")
ax.text(5.5, 2, "test rows,\nlocked away", color="white", ha="center", va="center")
ax.set_xticks(range(5), [f"fold {part}" for part in range(5)])
ax.set_yticks(range(5), [f"round {turn}" for turn in range(5)])
ax.invert_yaxis()
ax.spines[:].set_visible(False)
ax.set_title("Every training row validates exactly once")
plt.show()

# %% [markdown] slide="slide"
"""
Let us do it by hand, on more digits than before. Their collectors, Alpaydin and Kaynak, published 3,823 images for training. Lesson 6 used only their *test* images, which came from other writers. We shuffle the row numbers and deal them into five folds, using the remainder after division by 5.
"""

# %% slide="fragment"
X_train, y_train = load("digits_train")
fold = np.random.default_rng(0).permutation(len(X_train)) % 5
fold[:20]  # the folds of the first 20 rows

# %% [markdown] slide="slide"
"""
Each round trains on four folds and scores the fifth. `held_out` is True for that fold's rows, and `~` means "not". Will the five scores agree?
"""

# %% slide="fragment"
scores = []
for turn in range(5):
    held_out = fold == turn
    fitted = KNNClassifier(k=3).fit(X_train[~held_out], y_train[~held_out])
    scores.append(fitted.score(X_train[held_out], y_train[held_out]))

print(np.round(scores, 3))
print(f"mean {np.mean(scores):.3f}, std {np.std(scores):.3f}")

# %% [markdown] slide="fragment"
"""
Not quite. Their mean is our estimate for k = 3. Their **standard deviation** (std), a typical gap between one score and the mean, shows how much is luck.
"""

# %% [markdown] slide="slide"
"""
`cross_validate_k` does the same for every k. It deals its own folds, with each digit spread evenly among them.
"""

# %% slide="fragment"
validation = cross_validate_k(KNNClassifier(), X_train, y_train, range(1, 16), folds=5)
validation.head().round(4)

# %% [markdown] slide="slide"
"""
Here are all 15 values of k. Is there a clear winner?
"""

# %% slide="fragment" tags=["fig-cross-validation"] alt="Cross-validated accuracy for k from 1 to 15, with a band of one standard deviation. It is highest at k of 4, but nearly level from 1 to 8."
ax = plot_sweep(validation, color="black")
ax.set(title="k = 4 wins, but only just", xticks=range(1, 16))
plt.show()

# %% [markdown] slide="fragment"
"""
The line is the mean, and the band is one std to either side. The small values of k all lie within about a band's width of each other, so the choice among them matters little. We take the top one.
"""

# %% [markdown] slide="slide"
"""
## Test once

Now, and only now, we unlock the test rows. We fit on all the training rows, score once, and report whatever comes out.
"""

# %%
best_k = validation["mean"].idxmax()
X_test, y_test = load("digits")
final = KNNClassifier(best_k).fit(X_train, y_train)
print(f"k = {best_k}")
print(f"cross-validation: {validation['mean'].max():.1%}")
print(f"test:             {final.score(X_test, y_test):.1%}")

# %% [markdown] slide="fragment"
"""
Our result is 98.2%. It is a little under the 98.7% of cross-validation, as we should expect: that figure was the best of 15, and the test images are in unfamiliar handwriting.
"""

# %% [markdown] slide="slide"
"""
With our choice made and reported, we may look at other values of k out of curiosity. The collectors published their own test scores in 1998, for k from 1 to 11. With ties going to the first label, how close do we come?
"""

# %% slide="fragment"
published = [98.00, 97.38, 97.83, 97.61, 97.89, 97.77, 97.66, 97.66, 97.72, 97.55, 97.89]
by_label = KNNClassifier(ties="label").fit(X_train, y_train)
ours = sweep_k(by_label, X_test, y_test, range(1, 12))
print(((100 * ours["accuracy"]).round(2) == published).sum(), "of 11 match to the last digit")

# %% slide="slide" tags=["fig-digits-1998"] alt="Test accuracy for k from 1 to 11. Our zigzag line passes through the center of all eleven rings that mark the 1998 results."
ax = plot_sweep(ours, label="ours")
ax.plot(ours.index, np.divide(published, 100), "o", color="black", fillstyle="none",
        markersize=14, label="published in 1998")
ax.set(title="Our curve lands on the one from 1998", xticks=ours.index)
ax.legend()
plt.show()

# %% [markdown] slide="fragment"
"""
All eleven match. The dips at k = 2 and 4 come from tied votes, which this rule settles blindly. Our own result was higher because the nearest member is a better judge of a tie.
"""

# %% [markdown] slide="slide"
"""
### Exercise 1: choose k for the irises

Use `cross_validate_k` on all the irises, with k from 1 to 30 and **10 folds**. Which k has the highest mean accuracy? If several share it, give the smallest.
"""

# %% tags=["exercise"]
X_iris, y_iris = load("iris")
iris_k = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("iris_k")

# %% [markdown] tags=["hint"]
"""
Copy the `cross_validate_k` line from above and change its data, its range and its folds. Then find `best_k` in the same way.
"""

# %% tags=["solution"]
X_iris, y_iris = load("iris")
iris_scores = cross_validate_k(KNNClassifier(), X_iris, y_iris, range(1, 31), folds=10)
iris_k = iris_scores["mean"].idxmax()

# %% [markdown] tags=["solution"]
"""
It is well above the digits' k. Try `plot_sweep(iris_scores)`, and see how wide the band is with only 15 flowers in a fold.
"""

# %% [markdown] slide="slide"
"""
## What does the best k depend on?

To find out, we make up data in which we control everything. Points are labeled by their side of a wavy line, and then a share of the labels, the **noise**, is flipped to the wrong side.
"""

# %% slide="fragment"
def wavy(rows, noise, rng):
    X = rng.uniform(0, 10, (rows, 2))
    above = X[:, 1] > 5 + 2 * np.sin(X[:, 0])  # X[:, 0] is the first column
    flipped = rng.random(rows) < noise
    return X, np.where(above != flipped, "above", "below")  # a flip reverses the side

# %% slide="slide" tags=["fig-wavy"] alt="Points on either side of a wavy line, with a fifth of them carrying the other side's label."
ax = plot_points(*wavy(400, 0.2, np.random.default_rng(0)))
across = np.linspace(0, 10)
ax.plot(across, 5 + 2 * np.sin(across), color="black")
ax.set_title("A wavy border, with a fifth of the labels flipped")
plt.show()

# %% [markdown] slide="slide"
"""
Made-up data is unlimited, so we can afford 2,000 fresh, correctly labeled rows to score each k, and repeat each experiment 20 times. With more rows, should the best k rise or fall? With more noise?
"""

# %% slide="fragment"
def find_best_k(rows, noise):
    rng = np.random.default_rng(0)
    total = 0
    for _ in range(20):
        fitted = KNNClassifier().fit(*wavy(rows, noise, rng))
        total += sweep_k(fitted, *wavy(2000, 0, rng), range(1, 80, 2))["accuracy"]
    return total.idxmax()


by_rows = pd.Series({rows: find_best_k(rows, 0.2) for rows in [100, 400, 1600, 6400]})
by_noise = pd.Series({noise: find_best_k(400, noise) for noise in [0, 0.1, 0.2, 0.3]})
by_rows.tolist(), by_noise.tolist()

# %% slide="slide" tags=["fig-best-k"] alt="Two bar charts. The best k rises with the number of training rows, and it rises with the share of flipped labels."
fig, (left, right) = plt.subplots(1, 2, figsize=(11, 4.4), sharey=True)
left.bar_label(left.bar([f"{rows:,}" for rows in by_rows.index], by_rows, color="0.45"))
right.bar_label(right.bar([f"{noise:.0%}" for noise in by_noise.index], by_noise, color="0.45"))
left.set(xlabel="training rows (a fifth of labels flipped)", ylabel="best k", ymargin=0.1)
right.set(xlabel="labels flipped (400 training rows)")
fig.suptitle("The best k rises with more rows, and with more noise")
plt.show()

# %% [markdown] slide="fragment"
"""
It rises with both. More noise takes more votes to cancel. More rows put more neighbors close by, so we can afford those votes, though k grows far more slowly than the rows do.

So "k is usually 20 or less" fits small or clean data, and it is no law. Cross-validate.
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

# %% [markdown] slide="slide"
"""
## What to take away

- Rows that helped you choose cannot judge the choice.
- Choose k by cross-validation on the training rows, and then test once.
- There is no universal k. It grows with the amount of data and with the noise.

Next: [What does "near" mean?](08_distance.ipynb)
"""
