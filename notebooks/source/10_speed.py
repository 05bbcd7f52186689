# %% [markdown] slide="slide"
"""
# 10. What does a prediction cost?

kNN does no work when you train it, and pays for that on every query. You will be able to estimate the bill in time and memory, cut the time a hundredfold, and spot the shortcut that gives a wrong answer. The times in this lesson are measured as it runs, so they differ from one machine to the next.

*About 25 minutes.*
"""

# %% slide="skip"
import math
from timeit import repeat

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from knn_teach import KNNClassifier, load, start_lesson

plt.style.use("knn_teach.lesson")
start_lesson("speed")  # a restart forgets every name, so each run starts here

# %% [markdown] slide="slide"
"""
## Count the work

Every query meets every training row in every feature. Let `Q` hold 100 test digits, and `X` the training digits. How many subtractions is that?
"""

# %% slide="fragment"
X = load("digits_train")[0].to_numpy(dtype=float).copy()
Q = load("digits")[0].to_numpy(dtype=float)[:100].copy()

print(f"{len(Q)} queries × {len(X):,} rows × {X.shape[1]} features = {len(Q) * X.size:,}")
print(f"the training rows take {X.nbytes / 1e6:.1f} MB")

# %% [markdown] slide="fragment"
"""
About 24 million. Double the rows and you double both the time for each query and the memory, since the model must keep every row, at 8 bytes a number.
"""

# %% [markdown] slide="slide"
"""
## Three ways to do it

We will time three ways to find each query's nearest row. The first is plain loops, as in lesson 5. It skips the square root, because the smallest squared distance belongs to the same row. Timing it takes a few seconds.
"""

# %%
def by_loops(Q, X):
    rows, nearest = X.tolist(), []
    for query in Q.tolist():
        sums = [sum((a - b) ** 2 for a, b in zip(row, query)) for row in rows]
        nearest.append(sums.index(min(sums)))
    return nearest


def milliseconds(work, tries=3):
    return 1000 * min(repeat(work, number=1, repeat=tries))

# %% slide="fragment" tags=["nbval-ignore-output"]
loops_ms = milliseconds(lambda: by_loops(Q, X), tries=1)
print(f"loops: {loops_ms:,.0f} ms")

# %% [markdown] slide="slide"
"""
The second is broadcasting, as in lesson 2. The arithmetic is the same, but NumPy's inner loops are written in C, a much faster language. (`argmin` gives the position of the smallest.) How much faster will it be?
"""

# %% slide="fragment"
def by_broadcasting(Q, X):
    return [int(((X - query) ** 2).sum(axis=1).argmin()) for query in Q]

# %% slide="fragment" tags=["nbval-ignore-output"]
broadcast_ms = milliseconds(lambda: by_broadcasting(Q, X))
print(f"broadcasting: {broadcast_ms:,.0f} ms, {loops_ms / broadcast_ms:.0f} times as fast")

# %% [markdown] slide="fragment"
"""
Dozens of times, on most machines. It is tempting to remove the last loop too, and subtract all queries from all rows at once. Work out what that would need before you try it.
"""

# %% [markdown] slide="slide"
"""
### Exercise 1: the memory bill

MNIST, a famous larger set of digits, has 60,000 training rows, 10,000 queries and 784 features. An array of all the differences has one number for every query, row and feature, at 8 bytes each. How many gigabytes is that? A gigabyte is `1e9` bytes.
"""

# %% tags=["exercise"]
gigabytes = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("gigabytes")

# %% [markdown] tags=["hint"]
"""
Multiply all four numbers, and then divide.
"""

# %% tags=["solution"]
gigabytes = 60_000 * 10_000 * 784 * 8 / 1e9

# %% [markdown] tags=["solution"]
"""
Nearly four thousand gigabytes. This is why kNN libraries take the queries a block at a time.
"""

# %% [markdown] slide="slide"
"""
The third way uses the **matrix product**. `A @ B.T` pairs every row of `A` with every row of `B`, multiplies their features and adds them up. Few operations have been tuned as hard as this one. Can you see where the 11 comes from?
"""

# %% slide="fragment"
A = np.array([[1, 2]])
B = np.array([[3, 4], [10, 0]])
A @ B.T

# %% [markdown] slide="slide"
"""
It is 1 × 3 + 2 × 4. Now one line of algebra: (x − q)² = x² − 2xq + q². Summed over the features, the x² part needs working out only once for each row, and the q² part once for each query. The middle part, the only one that needs every pair, is a matrix product.
"""

# %% slide="fragment"
def squares_by_product(Q, X):
    x_part = (X**2).sum(axis=1)  # (rows,)
    q_part = (Q**2).sum(axis=1, keepdims=True)  # (queries, 1): a column
    return x_part - 2 * Q @ X.T + q_part  # (queries, rows)


def by_product(Q, X):
    return squares_by_product(Q, X).argmin(axis=1).tolist()


by_product(Q, X) == by_broadcasting(Q, X)

# %% [markdown] slide="fragment"
"""
The same neighbors. And the time?
"""

# %% slide="fragment" tags=["nbval-ignore-output"]
product_ms = milliseconds(lambda: by_product(Q, X), tries=10)
print(f"product: {product_ms:,.1f} ms, {loops_ms / product_ms:,.0f} times as fast as loops")

# %% [markdown] slide="slide"
"""
## The shortcut can be wrong

Computers often store a moment as the number of seconds since 1970. Here are two moments, 3 seconds and 1 second after the query. The squared distances are plainly 9 and 1. What does the shortcut say?
"""

# %% slide="fragment"
moments = np.array([[1_700_000_003.0], [1_700_000_001.0]])
now = np.array([[1_700_000_000.0]])

print("squared distances:", squares_by_product(now, moments))
print("nearest row:", by_product(now, moments))

# %% [markdown] slide="slide"
"""
One of its squares is negative, and it picks the wrong row, with no warning. A computer keeps about 16 digits of a number. These squares have 19, so the last digits, the only ones that differ, were rounded away. `math.ulp` gives the gap between neighboring numbers that the computer can store.
"""

# %% slide="fragment"
math.ulp(1_700_000_000.0**2)

# %% [markdown] slide="fragment"
"""
At that size it counts in steps of 512. Our model uses the product only to draw up a shortlist, with room for the rounding error. Then it measures the shortlist the slow, safe way.
"""

# %% slide="fragment"
KNNClassifier(k=2).fit(moments, ["later", "sooner"]).explain(now)

# %% [markdown] slide="slide"
"""
### Exercise 2: rescue the shortcut

Moving all the points by the same amount changes no distance. Use that to get the right squared distances for `now` and `moments` out of `squares_by_product`.
"""

# %% tags=["exercise"]
rescued = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("rescued")

# %% [markdown] tags=["hint"]
"""
Subtract the same big number, such as `moments.mean()`, from both arrays.
"""

# %% tags=["solution"]
center = moments.mean()
rescued = squares_by_product(now - center, moments - center)

# %% [markdown] slide="slide"
"""
## Do not sort what you will not use

To find the 5 nearest of a million rows we have been sorting all million. `argpartition` only moves the 5 smallest to the front, and leaves the rest unsorted.
"""

# %%
distances = np.random.default_rng(0).random(1_000_000)
set(np.argpartition(distances, 5)[:5]) == set(np.argsort(distances, kind="stable")[:5])

# %% slide="fragment" tags=["nbval-ignore-output"]
print(f"sort:      {milliseconds(lambda: np.argsort(distances, kind='stable')):.0f} ms")
print(f"partition: {milliseconds(lambda: np.argpartition(distances, 5)):.0f} ms")

# %% [markdown] slide="fragment"
"""
The same five rows, much sooner. The price is that they come in no particular order, and that tied distances fall in no promised order, so a careful program sorts the few that are left.
"""

# %% [markdown] slide="slide"
"""
## Do not measure what cannot win

Better still is never to look at most rows. A **kd-tree** cuts the points in half along their widest feature, and then cuts each half again, until each box holds only a few. The function below does that by calling itself on each half. It describes a box by its lowest and highest corner.
"""

# %%
def boxes(points):
    low, high = points.min(axis=0), points.max(axis=0)
    if len(points) <= 8:
        return [(low, high)]
    widest = (high - low).argmax()
    in_order = points[np.argsort(points[:, widest])]
    half = len(points) // 2
    return boxes(in_order[:half]) + boxes(in_order[half:])


points = np.random.default_rng(0).random((256, 2))
len(boxes(points))

# %% [markdown] slide="slide"
"""
Now picture the ring through a query's fifth neighbor. A box that lies **wholly outside the ring** cannot hold a neighbor, so all its points can be skipped unmeasured. How many of the 32 boxes must be opened?
"""

# %% slide="fragment"
def must_open(points, query):
    radius = np.sort(np.sqrt(((points - query) ** 2).sum(axis=1)))[4]
    # clip moves the query to the nearest spot inside a box
    gaps = [math.dist(query, query.clip(low, high)) for low, high in boxes(points)]
    return np.array(gaps) <= radius, radius


spot = np.array([0.33, 0.56])
opened, radius = must_open(points, spot)
int(opened.sum())

# %% slide="slide" tags=["fig-kd-tree"] alt="256 points in 32 boxes, of which only the few that touch the query's ring are shaded."
fig, ax = plt.subplots(figsize=(7, 5.5))
for (low, high), is_open in zip(boxes(points), opened):
    face = "#f7dfa6" if is_open else "none"
    ax.add_patch(plt.Rectangle(low, *(high - low), facecolor=face, edgecolor="0.55"))
ax.scatter(*points.T, s=14, color="0.35")
ax.scatter(*spot, marker="*", s=260, color="black")
ax.add_patch(plt.Circle(spot, radius, fill=False, linestyle="--", linewidth=1.5))
ax.set(aspect="equal", xlabel="x1", ylabel="x2")
ax.set_title(f"A kd-tree opens {opened.sum()} boxes and skips {(~opened).sum()}")
plt.show()

# %% [markdown] slide="slide"
"""
A real search starts with the query's own box, and shrinks its ring as it finds nearer points, so it ends up opening about as many. Let us repeat the count with more features, on 4,096 random points. Will the saving last?
"""

# %% slide="fragment"
def share_opened(features):
    rng = np.random.default_rng(0)
    cloud = rng.random((4096, features))
    return np.mean([must_open(cloud, query)[0] for query in rng.random((10, features))])


shares = pd.Series({features: share_opened(features) for features in [2, 4, 8, 16, 32]})
shares.round(3)

# %% slide="slide" tags=["fig-kd-tree-fades"] alt="The share of boxes opened climbs from almost none with 2 features to all with 32."
fig, ax = plt.subplots(figsize=(8, 4.5))
ax.bar_label(ax.bar(shares.index.astype(str), 100 * shares, color="C4"), fmt="%.1f%%")
ax.set(xlabel="features", ylabel="boxes opened (%)", ymargin=0.08)
ax.set_title("With many features, the tree skips nothing")
plt.show()

# %% [markdown] slide="fragment"
"""
It does not. This is lesson 9's curse again: with many features even the nearest neighbor is far away, so the ring is huge and touches every box. Our model uses a tree when there are few features and the matrix product when there are many.
"""

# %% [markdown] slide="slide"
"""
## What to take away

- The cost is queries × rows × features, and the model must keep every row.
- A matrix product is the fastest way to measure everything, but its rounding can pick the wrong row.
- With few features, a tree avoids measuring most rows at all.

Next: [Can neighbors predict a number?](11_regression.ipynb)
"""
