# %% [markdown] slide="slide"
"""
# 6. Can it read handwriting?

Nothing in kNN knows about films or flowers. It only needs rows of numbers, and a picture can be one. You will classify handwritten digits, test 23 values of k, look at every mistake, and work out why a published run of the same experiment got other numbers.

*About 25 minutes.*
"""

# %% slide="skip"
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from knn_teach import KNNClassifier, digit_pad, load, plot_digits, plot_sweep, start_lesson, sweep_k

plt.style.use("knn_teach.lesson")
start_lesson("digits")  # a restart forgets every name, so each run starts here

# %% [markdown] slide="slide"
"""
## A picture is 64 numbers

Each image is 8 pixels by 8, and each pixel holds an amount of ink from 0 to 16. A row of `X` lists the 64 pixels, line after line. `reshape` folds one back into a square. Can you read the digit?
"""

# %% slide="fragment"
table, labels = load("digits")
X, y = table.to_numpy(), labels.to_numpy()
print(X.shape)
print(X[0].reshape(8, 8))

# %% [markdown] slide="slide"
"""
It is a zero: a loop of large numbers around a hole. Here it is as a picture, with the next 19.
"""

# %% slide="fragment" tags=["fig-digits"] alt="Twenty blocky handwritten digits, each under its label."
plot_digits(X[:20], titles=y[:20])
plt.show()

# %% [markdown] slide="fragment"
"""
So each image is a point with 64 features. We cannot draw that space, but subtract, square, sum and root still work in it. Two images are near when they have ink in the same places.
"""

# %% [markdown] slide="slide"
"""
### Exercise 1: the distance between two pictures

Compute the Euclidean distance between `X[0]` and `X[10]`, which are both zeros. Then, for yourself, compare it with the distance from `X[0]` to `X[1]`, a one.
"""

# %% tags=["exercise"]
zero_to_zero = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("zero_to_zero")

# %% [markdown] tags=["hint"]
"""
These are single rows, so a plain `.sum()` adds all 64 squares.
"""

# %% tags=["solution"]
zero_to_zero = np.sqrt(((X[0] - X[10]) ** 2).sum())

# %% [markdown] tags=["solution"]
"""
The other zero is less than half as far away as the one.
"""

# %% [markdown] slide="slide"
"""
## Try many values of k

We test on the last 200 images and train on the other 1,597. This file is not sorted by label, so it is safe to cut, and we want the very split that the published run used.
"""

# %%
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
Up to 191, with no idea of what a stroke or a loop is. But our loop measured the same distances 23 times. The 100 nearest neighbors include the nearest 50, and the nearest 3, so one search can serve every k. That is how `sweep_k` works.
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
ax.set_title("On these digits, a small k does best")
plt.show()

# %% [markdown] slide="fragment"
"""
The count slides from 191 images to 180. A large k drags in images that are not much like the query. Do not read much into the small bumps, though: each is a single image.
"""

# %% [markdown] slide="slide"
"""
## Look at the mistakes

At k = 1 there are nine. `kneighbors` gives the distances and the row numbers of each query's neighbors, so we can put every mistake above the three images nearest to it. Would you have done better?
"""

# %% slide="fragment"
wrong = np.flatnonzero(model.predict(X_test) != y_test)  # positions where this is True
distances, nearest = KNNClassifier(k=3).fit(X_train, y_train).kneighbors(X_test[wrong])
nearest.shape  # (mistakes, neighbors)

# %% slide="slide" tags=["fig-digits-mistakes"] alt="Nine misread digits in the top line, each above its three nearest training images and their labels."
fig, axes = plt.subplots(4, len(wrong), figsize=(12, 5.9), gridspec_kw={"hspace": 0.02})
plot_digits(X_test[wrong], [f"true {label}" for label in y_test[wrong]], axes[0])
for line, rows in zip(axes[1:], nearest.T):
    plot_digits(X_train[rows], axes=line)
    for ax, label in zip(line, y_train[rows]):
        ax.text(7.4, 7.3, label, ha="right", color="C1", weight="bold", size=16)
for ax, name in zip(axes[:, 0], ["query", "nearest", "second", "third"]):
    ax.set_ylabel(name)
fig.suptitle("Each mistake has its ink where another digit usually does")
plt.show()

# %% [markdown] slide="fragment"
"""
The orange number is each neighbor's label. All three fours are nearest to the very same nine, and a heavy eight is nearest to a heavy one. You see strokes and gaps, while the model sees only how much ink is in each pixel. In the third column, the second and third neighbors would have outvoted the first.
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
## Someone else's numbers

In 2017 the blog mrtblog.cn published this same experiment, written in Python 2. It has the same images, the same split and the same values of k. kNN has nothing random in it, so its 23 counts should equal ours. Do they?
"""

# %% slide="fragment"
published = pd.Series(
    [191, 190, 190, 191, 189, 191, 188, 187, 186, 187, 186, 187,
     186, 186, 186, 186, 187, 187, 186, 186, 186, 183, 180],
    index=ks,
)
print((sweep["correct"] == published).sum(), "of", len(ks), "agree")

# %% [markdown] slide="fragment"
"""
Only 14. Is one of the programs broken? Here is a clue: they agree at k = 1, the only k at which a vote cannot tie.
"""

# %% [markdown] slide="slide"
"""
### Exercise 2: try the other tie rule

Sweep the same `ks` with a model that has `ties="label"`, as in lesson 3. How many of its 23 counts agree with `published`?
"""

# %% tags=["exercise"]
agreeing = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("agreeing")

# %% [markdown] tags=["hint"]
"""
Fit `KNNClassifier(ties="label")` on the training rows and pass it to `sweep_k`. Then compare as in the cell above.
"""

# %% tags=["solution"]
label_model = KNNClassifier(ties="label").fit(X_train, y_train)
label_sweep = sweep_k(label_model, X_test, y_test, ks)
agreeing = (label_sweep["correct"] == published).sum()

# %% [markdown] tags=["solution"]
"""
Even fewer agree. So the tie rule does move these counts, but the 2017 program used neither of ours.
"""

# %% [markdown] slide="slide"
"""
Our other rule does not explain the counts either. The 2017 program kept its votes in a dictionary, and left a tie to whichever label the dictionary listed first. Python 2 filed the keys of a small dictionary in eight slots, so 8 and 9 wrapped around to the first two, and tended to be listed early.

We can imitate that. **Rename each digit** d to `(d + 2) % 10`, the remainder after dividing by 10, so that 8 becomes 0 and 9 becomes 1, and give ties to the first label. No image and no distance changes. How many counts agree now?
"""

# %% slide="fragment"
imitation = KNNClassifier(ties="label").fit(X_train, (y_train + 2) % 10)
recovered = sweep_k(imitation, X_test, (y_test + 2) % 10, ks)["correct"]
print((recovered == published).sum(), "of", len(ks), "agree")

# %% slide="slide" tags=["fig-digits-ties"] alt="Correct counts for k from 1 to 20. The published counts are rings. A line with the imitated tie rule passes through every ring but the one at k of 6, while our default rule often misses by one."
fig, ax = plt.subplots(figsize=(9, 5))
ax.plot(sweep["correct"].loc[:20], color="0.65", linestyle="--", label="ties to the nearest")
ax.plot(recovered.loc[:20], marker="o", label="ties to 8, 9, 0, 1, ...")
ax.plot(published.loc[:20], "o", color="black", fillstyle="none", markersize=13, label="2017 run")
ax.set(xlabel="k", ylabel="correct, of 200", xticks=range(1, 21))
ax.set_title("Change only how ties fall, and the 2017 counts come back")
ax.text(6.5, 191, "unexplained", va="center")
ax.legend(loc="center right")
plt.show()

# %% [markdown] slide="fragment"
"""
22 of 23, exactly. The one left over is 191 at k = 6, where we get 189. No tie rule reaches 191 there, so it is probably a slip in the post. Two correct programs disagreed over a detail that one of them never meant to decide. When you report a result, report the tie rule too.
"""

# %% [markdown] slide="slide"
"""
## So which k is best?

It is tempting to point at the top of the curve and announce "k = 1, with an accuracy of 0.955". There are two things wrong with that:

1. The leaders differ by an image or two, no more than a tie rule is worth.
2. We would be using the test rows to *choose* the model, and then quoting the same rows as proof that it is good. The winner of 23 tries is partly just the luckiest.
"""

# %% [markdown] slide="slide"
"""
## What to take away

- Anything that can be written as a row of numbers can be classified by its neighbors.
- One search serves every k, and the mistakes teach more than the score.
- Small differences between scores can come from ties and from luck.

Next: [How should you choose k?](07_choosing_k.ipynb)
"""
