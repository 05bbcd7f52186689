# %% [markdown] slide="slide"
"""
# 6. Can it read handwriting?

Nothing in kNN knows about films or flowers. It only needs rows of numbers, and a picture can be one. You will classify handwritten digits, test 23 values of k, and look at every mistake.

*About ${minutes} minutes. It builds on lessons 4 and 5.*
"""

# %% slide="skip"
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from knn_teach import (
    KNNClassifier,
    digit_pad,
    load,
    plot_digits,
    plot_sweep,
    start_lesson,
    sweep_k,
    train_test_split,
)

plt.style.use("knn_teach.lesson")
start_lesson("digits", language=_("en"))  # a restart forgets all of this

# %% [markdown] slide="slide"
"""
## A picture is 64 numbers

Each image is 8 pixels by 8, and each pixel holds an amount of ink from 0 to 16. A row of the table lists the 64 pixels, line after line. `reshape` folds one back into a square. Can you read the digit?
"""

# %% slide="fragment"
table, labels = load("digits")
images = table.to_numpy()
print(images.shape)
print(images[0].reshape(8, 8))

# %% [markdown] slide="slide"
"""
It is a zero: a ring of large numbers around a hole. Here it is as a picture, with the next 19.
"""

# %% slide="fragment" tags=["fig-digits"] alt="Twenty blocky handwritten digits, each under its label."
plot_digits(images[:20], titles=labels[:20])
plt.show()

# %% [markdown] slide="fragment"
"""
So each image is a point with 64 features. We cannot draw that space, but subtract, square, sum and root still work in it. Two images are near when they have ink in the same places.
"""

# %% [markdown] slide="slide"
"""
### Exercise 1: as far apart as possible

Two equal images are at distance 0. What is the largest Euclidean distance that two of these 8 by 8 images could possibly have? They need not look like digits.
"""

# %% tags=["exercise"]
largest_distance = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("largest_distance")

# %% [markdown] tags=["hint"]
"""
Which two images differ as much as possible in every pixel? Then subtract, square, sum and root.
"""

# %% tags=["solution"]
largest_distance = (64 * 16**2) ** 0.5

# %% [markdown] tags=["solution"]
"""
That is a blank image against a full one. For comparison, try `np.sqrt(((images[0] - images[10]) ** 2).sum())`, the distance between two real zeros.
"""

# %% [markdown] slide="slide"
"""
## Try many values of k

We test on the last 200 images and train on the other 1,597. This file is not sorted by label, so both parts hold every digit. Its order does matter in another way, as we will see.
"""

# %%
X, y = map(np.asarray, load("digits"))  # both as arrays
X_train, y_train = X[:-200], y[:-200]
X_test, y_test = X[-200:], y[-200:]
ks = list(range(1, 21)) + [30, 50, 100]

# %% [markdown] slide="fragment"
"""
The plain way is a loop: for each k, fit, predict and count. Out of 200, how many do you think it will read correctly?
"""

# %% slide="fragment"
correct = []
for k in ks:
    predicted = KNNClassifier(k).fit(X_train, y_train).predict(X_test)
    correct.append(int((predicted == y_test).sum()))
print(correct)

# %% [markdown] slide="fragment"
"""
Up to 191, though the model knows nothing about the shapes of digits. But our loop measured the same distances 23 times. The 100 nearest neighbors include the nearest 50, and the nearest 3, so one search can serve every k. That is how `sweep_k` works.
"""

# %% slide="slide"
model = KNNClassifier(k=1).fit(X_train, y_train)
sweep = sweep_k(model, X_test, y_test, ks)
assert sweep["correct"].tolist() == correct
sweep

# %% [markdown] slide="slide"
"""
A curve is easier to read than 23 rows. Its k axis is stretched at the small end, where most of our values are.
"""

# %% slide="fragment" tags=["fig-digits-sweep"] alt="Accuracy against k on a stretched axis. It starts at 95.5 percent and drifts down to 90 percent at k of 100."
fig, ax = plt.subplots()
ax.set(xscale="log", xticks=[1, 2, 3, 5, 10, 20, 30, 50, 100])
plot_sweep(sweep, ax=ax, color="black")
ax.set_title(_(f"On these test images, no k beats k = {sweep['correct'].idxmax()}"))
plt.show()

# %% [markdown] slide="fragment"
"""
The count falls from 191 images to 180. A large k includes images that are not much like the query. The small ups and downs mean little: each is an image or two.
"""

# %% [markdown] slide="slide"
"""
## Look at the mistakes

At k = 1 there are 9 of them. `kneighbors` gives the distances and the row numbers of each query's neighbors, so we can put every mistake above the three images nearest to it. Would you have done better?
"""

# %% slide="fragment"
wrong = np.flatnonzero(model.predict(X_test) != y_test)  # positions where this is True
distances, nearest = KNNClassifier(k=3).fit(X_train, y_train).kneighbors(X_test[wrong])
nearest.shape  # (mistakes, neighbors)

# %% slide="slide" tags=["fig-digits-mistakes"] alt="Nine misread digits in the top line, each above its three nearest training images and their labels."
lines = 1 + nearest.shape[1]
fig, axes = plt.subplots(lines, len(wrong), figsize=(12, 5.9), squeeze=False)
plot_digits(X_test[wrong], [_(f"true {label}") for label in y_test[wrong]], axes[0])
for line, rows in zip(axes[1:], nearest.T):
    plot_digits(X_train[rows], axes=line)
    for ax, label in zip(line, y_train[rows]):
        ax.text(7.4, 7.3, label, ha="right", color="C1", weight="bold", size=16)
for ax, name in zip(axes[:, 0], [_("query"), _("nearest"), _("second"), _("third")]):
    ax.set_ylabel(name)
fig.suptitle(_("Each mistake has its ink where another digit usually does"))
plt.show()

# %% [markdown] slide="fragment"
"""
The orange number is each neighbor's label. All three images of a 4 are nearest to the same image of a 9, and a thick 8 is nearest to a thick 1. You see strokes and gaps, while the model sees only how much ink is in each pixel. In the third column, the second and third neighbors would have outvoted the first.
"""

# %% [markdown] slide="slide"
"""
## Which 200 images?

We tested on the last 200 images. Suppose that we take another block of 200 from the file, or pick 200 at random, as in lesson 5. Will k = 1 score the same?
"""

# %% slide="fragment"
blocks, shuffled = [], []
for turn in range(9):
    held = np.arange(len(X))[::-1] // 200 == turn  # True for one block, counting from the end
    blocks.append(KNNClassifier(k=1).fit(X[~held], y[~held]).score(X[held], y[held]))
    X_rest, X_picked, y_rest, y_picked = train_test_split(X, y, 200, random_state=turn)
    shuffled.append(KNNClassifier(k=1).fit(X_rest, y_rest).score(X_picked, y_picked))

for name, scores in {_("blocks"): blocks, _("shuffled"): shuffled}.items():
    print(_(f"{name}: {np.min(scores):.1%} to {np.max(scores):.1%}, mean {np.mean(scores):.1%}"))

# %% [markdown] slide="slide"
"""
Our score came from one of the hardest blocks. Blocks also vary more than shuffled splits, and score lower on average. Why? These images come from 13 writers, about 140 from each. Does the file keep a writer's images together? With no query, `kneighbors` finds each training row's nearest *other* row, so we can see how far apart the two lie in the file.
"""

# %% slide="fragment"
closest = KNNClassifier(k=1).fit(X, y).kneighbors()[1][:, 0]
rows_apart = np.abs(closest - np.arange(len(X)))
print(_(f"{np.mean(rows_apart < 140):.0%} have their nearest image less than 140 rows away"))

# %% [markdown] slide="fragment"
"""
By chance it would be about one in seven, so it seems that it does. A block then tests only one or two writers, who may write well or badly. A shuffled split tests all of them, but the model already knows their handwriting, so its score is a little too high for strangers. **A fair test has many writers, and all of them new.**
"""

# %% [markdown] slide="slide"
"""
## Draw a digit

Every training digit was centered and scaled to fill its frame, so a new drawing must be **prepared** in the same way. Below, a small seven from a corner of the page has been straightened, centered and scaled. <span class="notebook-only">Run the cell, and draw your own with a mouse or a finger. Then turn the switch off.</span> What would happen without that step?
"""

# %% slide="fragment" alt="A drawn seven as 8 by 8 pixels, beside its three nearest training digits, which are all sevens."
digit_pad(*load("digits_train"))  # 3,823 images, from more writers than ours

# %% [markdown] slide="fragment"
"""
The ink would lie in other pixels, and the nearest images would be whichever have a little ink there. The method is the same either way. Preparing the input is what makes it work.
"""

# %% [markdown] slide="slide"
"""
## So which k is best?

It is tempting to take the top of the curve and report "k = 1, with an accuracy of 0.955". There are two things wrong with that:

1. The best few differ by only an image or two.
2. We would be using the test rows to *choose* the model, and then quoting the same rows as proof that it is good. The winner of 23 tries is partly just the luckiest.

The fair way to choose is lesson 7's cross-validation.
"""

# %% [markdown] slide="slide"
"""
### Exercise 2: mended and broken

From k = 1 to k = 3 the count falls by just one image. But that is a net change. How many test images are **right at k = 1 and wrong at k = 3**?
"""

# %% tags=["exercise"]
newly_wrong = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("newly_wrong")

# %% [markdown] tags=["hint"]
"""
For each k, make an array that is True where the prediction is right. Put each comparison in parentheses. For arrays, `&` means "and" and `~` means "not".
"""

# %% tags=["solution"]
right_at_1 = KNNClassifier(k=1).fit(X_train, y_train).predict(X_test) == y_test
right_at_3 = KNNClassifier(k=3).fit(X_train, y_train).predict(X_test) == y_test
newly_wrong = (right_at_1 & ~right_at_3).sum()

# %% [markdown] tags=["solution"]
"""
Two models with nearly the same score need not make the same mistakes.
"""

# %% [markdown] slide="slide" tags=["aside"]
"""
## Aside: why two right programs can disagree

*You can skip this.* In 2017 the blog mrtblog.cn published our experiment: the same images, the same cut and the same values of k. kNN has nothing random in it, so its 23 counts should equal ours.

But that program left a tied vote to the order of a Python 2 dictionary, which tended to list 8 and 9 first. We can imitate that. We **rename each digit** d to `(d + 2) % 10`, so that 8 becomes 0 and 9 becomes 1, and give ties to the first label. How many counts agree, before and after?
"""

# %% slide="fragment" tags=["aside"]
published = pd.Series(
    [191, 190, 190, 191, 189, 191, 188, 187, 186, 187, 186, 187,
     186, 186, 186, 186, 187, 187, 186, 186, 186, 183, 180],
    index=[*range(1, 21), 30, 50, 100],
)
X, y = load("digits")


def counts(labels, ties):
    fitted = KNNClassifier(ties=ties).fit(X[:-200], labels[:-200])
    return sweep_k(fitted, X[-200:], labels[-200:], published.index)["correct"]


ours, imitated = counts(y, "nearest"), counts((y + 2) % 10, "label")
before, after = (ours == published).sum(), (imitated == published).sum()
print(before, _("agree before, and"), after, _("after"))

# %% slide="slide" tags=["fig-digits-ties", "aside"] alt="Correct counts for k from 1 to 20. The published counts are rings. A line with the imitated tie rule passes through every ring but the one at k of 6, while our default rule often misses by one."
fig, ax = plt.subplots(figsize=(11, 4.8))
ax.plot(ours.loc[:20], color="0.65", linestyle="--", label=_("ties to the nearest"))
ax.plot(imitated.loc[:20], marker="o", label=_("ties to 8, 9, 0, 1, ..."))
ax.plot(published.loc[:20], "ko", fillstyle="none", markersize=13, label=_("2017 run"))
ax.set(xlabel="k", ylabel=_("correct, of 200"), xticks=range(1, 21))
agreeing = (imitated == published).loc[:20].sum()
ax.set_title(_(f"With its tie rule, {agreeing} of these 20 counts agree"))
ax.legend(loc="upper left", bbox_to_anchor=(1.01, 1))
plt.show()

# %% [markdown] slide="fragment" tags=["aside"]
"""
No tie rule reaches the 191 at k = 6, so that is probably a typing error in the post. When you report a result, **report the tie rule too**.
"""

# %% [markdown] slide="slide"
"""
## Concept question 1

When does kNN call two images similar?

- **A.** When they have the same shape, wherever it lies in the frame.
- **B.** When they have the same total amount of ink.
- **C.** When they have about the same ink in each pixel.
"""

# %% [markdown] tags=["answer"]
"""
- **A:** That is how we see. The distance compares each pixel only with the same pixel.
- **B:** A 6 and a 9 can have the same total and be far apart.
- **C is right.** That is why a drawing must be centered and scaled first.
"""

# %% [markdown] slide="slide"
"""
## Concept question 2

You have 50 recordings from each of 20 speakers, and the model will be used on new speakers. How should you split?

- **A.** Shuffle all the recordings, and test on a third of them.
- **B.** Test on all the recordings of a third of the speakers.
- **C.** Test on the last third of each speaker's recordings.
"""

# %% [markdown] tags=["answer"]
"""
- **A:** Each test recording would have near neighbors from its own speaker, so the score would be too high.
- **B is right.** Then the test rows are new in the same way as the real queries.
- **C:** The recordings would be new, but the voices would not.
"""

# %% [markdown] slide="slide"
"""
## What to take away

- Anything that can be written as a row of numbers can be classified by its neighbors.
- One search serves every k, and the mistakes teach more than the score.
- A score depends on which rows are tested. Make them as new as the real queries will be.

Next: [Can neighbors predict a number?](11_regression.ipynb)
"""
