# %% [markdown] slide="slide"
"""
# 10. What does a prediction cost?

kNN does almost no work in training, and a lot for every query. You will be able to estimate its time and memory, make it a hundred times as fast, and search a kd-tree. The times in this lesson are measured as it runs, so they differ from one machine to the next.

*About 35 minutes.*
"""

# %% slide="skip"
import math
from timeit import repeat

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from knn_teach import KNNClassifier, load, start_lesson

plt.style.use("knn_teach.lesson")
start_lesson("speed", language=_("en"))  # a restart forgets all of this

# %% [markdown] slide="slide"
"""
## Count the work

Every query meets every training row in every feature. Let `Q` hold 100 test digits, and `X` the training digits. How many subtractions is that?
"""

# %% slide="fragment"
X = load("digits_train")[0].to_numpy(dtype=float).copy()
Q = load("digits")[0].to_numpy(dtype=float)[:100].copy()

print(_(f"{len(Q)} queries × {len(X):,} rows × {X.shape[1]} features = {len(Q) * X.size:,}"))
print(_(f"the training rows take {X.nbytes / 1e6:.1f} MB"))

# %% [markdown] slide="fragment"
"""
About 24 million. Measuring every row like this is called **brute force**. **Big-O notation** says how a cost grows, and leaves out constant factors. With $n$ training rows and $d$ features, **one query takes $O(nd)$ time**: double either one, and the time doubles. The model keeps every row, so its memory is $O(nd)$ too.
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
print(_(f"loops: {loops_ms:,.0f} ms"))

# %% [markdown] slide="slide"
"""
The second is broadcasting, as in lesson 2. The arithmetic is the same, but NumPy's inner loops are written in C, a much faster language. (`argmin` gives the position of the smallest.) How much faster will it be?
"""

# %% slide="fragment"
def by_broadcasting(Q, X):
    return [int(((X - query) ** 2).sum(axis=1).argmin()) for query in Q]

# %% slide="fragment" tags=["nbval-ignore-output"]
broadcast_ms = milliseconds(lambda: by_broadcasting(Q, X))
print(_(f"broadcasting: {broadcast_ms:,.0f} ms, {loops_ms / broadcast_ms:.0f} times as fast"))

# %% [markdown] slide="fragment"
"""
Dozens of times, on most machines.
"""

# %% [markdown] slide="slide"
"""
The third way uses the **matrix product**. `A @ B.T` pairs every row of `A` with every row of `B`, multiplies their features and adds them up. Few operations have been made as fast as this one. Can you see where the 11 comes from?
"""

# %% slide="fragment"
A = np.array([[1, 2]])
B = np.array([[3, 4], [10, 0]])
A @ B.T

# %% [markdown] slide="slide"
"""
The 11 is 1 × 3 + 2 × 4. Now one line of algebra: (x − q)² = x² − 2xq + q². Summed over the features, the x² part needs working out only once for each row, and the q² part once for each query. The middle part, the only one that needs every pair, is a matrix product.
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
The same neighbors, and still $O(nd)$ for each query. But how large is the constant factor?
"""

# %% slide="fragment" tags=["nbval-ignore-output"]
product_ms = milliseconds(lambda: by_product(Q, X), tries=10)
print(_(f"product: {product_ms:,.1f} ms, {loops_ms / product_ms:,.0f} times as fast as loops"))

# %% [markdown] slide="slide"
"""
### Exercise 1: the memory needed

Why not take broadcasting further, and subtract all queries from all rows at once? Work out what that would need before you try it. MNIST, a famous larger set of digits, has 60,000 training rows, 10,000 queries and 784 features. An array of all the differences has one number for every query, row and feature, at 8 bytes each. How many gigabytes is that? A gigabyte is `1e9` bytes.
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
## The shortcut can be wrong

Computers often store a moment as the number of seconds since 1970. Here are two moments, 3 seconds and 1 second after the query. The squared distances are plainly 9 and 1. What does the shortcut say?
"""

# %% slide="fragment"
moments = np.array([[1_700_000_003.0], [1_700_000_001.0]])
now = np.array([[1_700_000_000.0]])

print(_("squared distances:"), squares_by_product(now, moments))
print(_("nearest row:"), by_product(now, moments))

# %% [markdown] slide="slide"
"""
One of its squares is negative, and it picks the wrong row, with no warning. A computer keeps about 16 digits of a number. These squares have 19, so the last digits, the only ones that differ, were rounded away. `math.ulp` gives the gap between neighboring numbers that the computer can store.
"""

# %% slide="fragment"
math.ulp(1_700_000_000.0**2)

# %% [markdown] slide="fragment"
"""
At that size it counts in steps of 512. Our model uses the product only to pick candidates, with room for the rounding error. Then it measures those candidates in the slow, safe way.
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
r"""
## Do not sort what you will not use

To find the 5 nearest of a million rows we have been sorting all million, which takes $O(n\,\log\,n)$ time. Here $\log\,n$ is the number of times that you can halve $n$: about 20 for a million. `argpartition` only moves the 5 smallest to the front, which takes $O(n)$.
"""

# %%
distances = np.random.default_rng(0).random(1_000_000)
set(np.argpartition(distances, 5)[:5]) == set(np.argsort(distances, kind="stable")[:5])

# %% slide="fragment" tags=["nbval-ignore-output"]
print(_(f"sort:      {milliseconds(lambda: np.argsort(distances, kind='stable')):.0f} ms"))
print(_(f"partition: {milliseconds(lambda: np.argpartition(distances, 5)):.0f} ms"))

# %% [markdown] slide="fragment"
"""
The same five rows, much sooner. The price is that they come in no particular order, and that tied distances fall in no promised order, so a careful program sorts the few that are left.
"""

# %% [markdown] slide="slide"
"""
## Do not measure what cannot win

Better still is never to look at most rows. A **kd-tree** sorts the points by one feature and cuts at the middle point. It then cuts each side by the next feature, and so on. Take six points:

(1, 4), (2, 8), (3, 2), (5, 6), (7, 1), (9, 5)

1. Sorted by x1, the middle point is **(5, 6)**. (Of two middle points, we take the later.) Three points lie to its left and two to its right.
2. Sorted by x2, the middle of the left three is **(1, 4)**, with (3, 2) below and (2, 8) above.
3. Sorted by x2, the middle of the right two is **(9, 5)**, with (7, 1) below.
"""

# %% [markdown] slide="slide"
"""
The function below takes the same steps, by calling itself on each side. Each **node** of the tree holds a point, the feature that it cuts, and its two sides.
"""

# %%
def build(points, axis=0):
    if not points:
        return None
    points = sorted(points, key=lambda point: point[axis])
    middle, next_axis = len(points) // 2, (axis + 1) % len(points[0])
    low, high = build(points[:middle], next_axis), build(points[middle + 1 :], next_axis)
    return {"point": points[middle], "axis": axis, "low": low, "high": high}


six = [(1, 4), (2, 8), (3, 2), (5, 6), (7, 1), (9, 5)]
tree = build(six)
tree["point"], tree["low"]["point"], tree["high"]["point"]

# %% slide="slide" tags=["fig-kd-tree-cuts"] alt="On the left, six points with one upright cut through (5, 6) and level cuts through (1, 4) and (9, 5). On the right, the same points as a tree with (5, 6) at the top."
def draw_cuts(ax, node, box, width=3.0):
    if node and (node["low"] or node["high"]):
        axis, cut = node["axis"], node["point"][node["axis"]]
        line, below, above = (np.array(box, dtype=float) for _ in range(3))  # two corners each
        line[:, axis] = below[1, axis] = above[0, axis] = cut
        ax.plot(*line.T, color=f"C{axis}", linewidth=width, zorder=1)
        draw_cuts(ax, node["low"], below, 0.7 * width)
        draw_cuts(ax, node["high"], above, 0.7 * width)


def draw_map(ax, points, size=70, named=True):
    draw_cuts(ax, build(points), [[0, 0], [10, 10]])
    ax.scatter(*zip(*points), s=size, color="0.3", zorder=3)
    for point in points * named:
        shift = (9, -12) if 2 < point[0] < 8 else (-42 if point[0] > 1 else -20, 12)
        ax.annotate(str(point), point, shift, textcoords="offset points")
    ax.set(xlim=(0, 10), ylim=(0, 10), aspect="equal", xlabel="x1", ylabel="x2")


def draw_tree(ax, node, across=0.0, depth=0):
    is_leaf = not (node["low"] or node["high"])
    color = "0.3" if is_leaf else f"C{node['axis']}"
    ax.text(across, -depth, str(node["point"]), ha="center", va="center", size=16,
            bbox={"boxstyle": "round,pad=0.5", "fc": "white", "ec": color, "lw": 2.5})
    for side, sign, word in [("low", -1, "≤"), ("high", 1, "≥")]:
        if node[side]:
            step, axis = sign / 2**depth, node["axis"]
            ax.plot([across, across + step], [-depth, -depth - 1], color=color)
            rule = f"x{axis + 1} {word} {node['point'][axis]}"
            ax.text(across + 0.62 * step, -depth - 0.45, rule, ha="left" if sign > 0 else "right")
            draw_tree(ax, node[side], across + step, depth + 1)


fig, (left, right) = plt.subplots(1, 2, figsize=(12.5, 5.3), width_ratios=[1, 1.4])
draw_map(left, six)
draw_tree(right, tree)
right.set(xlim=(-2, 1.6), ylim=(-2.3, 0.3))
right.set_axis_off()
fig.suptitle(_("The same cuts, as a map and as a tree"))
plt.show()

# %% [markdown] slide="slide"
"""
To search, we measure a node's point, and go down **the query's own side first**. Then we look at the other side only if the cut is nearer than the best point so far. Everything over there is at least as far away as the cut. Which points will the query (4, 8) measure?
"""

# %% slide="fragment"
def search(node, query, measured, best=(math.inf, None)):
    if node is None:
        return best
    measured.append(node["point"])
    best = min(best, (math.dist(query, node["point"]), node["point"]))  # (distance, point)
    gap = query[node["axis"]] - node["point"][node["axis"]]
    own, other = (node["low"], node["high"]) if gap < 0 else (node["high"], node["low"])
    best = search(own, query, measured, best)
    return search(other, query, measured, best) if abs(gap) < best[0] else best


spot, measured = (4, 8), []
radius, nearest = search(tree, spot, measured)
print(_("measured"), measured, _("and found"), nearest)

# %% [markdown] slide="slide"
"""
Here is that search, and the same code on 255 points. Which points can it skip?
"""

# %% slide="fragment" tags=["fig-kd-tree"] alt="Two maps cut by kd-trees, with the measured points in yellow. Among six points the search measures four, and among 255 only a few, most of them near the query."
def draw_search(ax, points, query, **look):
    seen = []
    distance, _ = search(build(points), query, seen)
    draw_map(ax, points, **look)
    halo = 3 * look.get("size", 70) + 40
    ax.scatter(*zip(*seen), s=halo, color="C4", label=_("measured"), zorder=2)
    ax.scatter(*query, marker="*", s=200, color="black", label=_("query"), zorder=4)
    ax.add_patch(plt.Circle(query, distance, fill=False, linestyle="--", linewidth=1.5))
    ax.set_title(_(f"{len(seen)} of {len(points)} points measured"))


many = np.random.default_rng(0).uniform(0, 10, (255, 2)).tolist()
fig, (left, right) = plt.subplots(1, 2, figsize=(12, 5.5))
draw_search(left, six, spot)
draw_search(right, many, (2.6, 4.4), size=12, named=False)
right.legend(loc="upper left", bbox_to_anchor=(1.01, 1))
fig.suptitle(_("A side is skipped when its cut lies beyond the best point so far"))
plt.show()

# %% [markdown] slide="fragment"
"""
On the left, the search goes from (5, 6) to (1, 4) to (2, 8), and draws its ring through that point. **The ring does not reach the cut at x2 = 4, so (3, 2) is skipped.** It does cross the cut at x1 = 5, so (9, 5) must be measured. The cut at x2 = 5 is out of reach, so (7, 1) is skipped too.
"""

# %% [markdown] slide="slide"
r"""
With few features, **a query takes $O(\log\,n)$ steps on average**: each cut halves the rows, and few other sides need a look. The worst case is still $O(n)$. Building the tree takes $O(n\,\log\,n)$ with a careful program, and is done once. Now we add features, with 2,000 random points. `assert` compares every answer with brute force. Will the saving last?
"""

# %% slide="fragment"
def share_measured(features):
    rng = np.random.default_rng(0)
    cloud, queries = rng.random((2000, features)), rng.random((20, features))
    root, seen = build(cloud.tolist()), []
    for query, row in zip(queries.tolist(), by_broadcasting(queries, cloud)):
        assert search(root, query, seen)[1] == cloud[row].tolist()
    return len(seen) / (len(queries) * len(cloud))


shares = pd.Series({features: share_measured(features) for features in [2, 4, 8, 16, 32]})
shares.round(3)

# %% slide="slide" tags=["fig-kd-tree-fades"] alt="The share of points measured climbs from almost none with 2 features to all with 32."
fig, ax = plt.subplots(figsize=(8, 4.5))
ax.bar_label(ax.bar(shares.index.astype(str), 100 * shares, color="C4"), fmt="%.1f%%")
ax.set(xlabel=_("features"), ylabel=_("points measured (%)"), ymargin=0.08)
ax.set_title(_(f"With {shares.index[-1]} features, the tree measures {shares.iloc[-1]:.0%}"))
plt.show()

# %% [markdown] slide="fragment"
"""
It does not. This is lesson 9's curse again: with many features even the nearest point is far away, so the ring crosses every cut, and we are back at $O(nd)$. Our model uses a tree when there are few features and the matrix product when there are many. Lesson 15 shows a third way, which accepts a few wrong neighbors.
"""

# %% [markdown] slide="slide"
"""
## Concept question 1

You search by brute force, and raise k from 5 to 10. What happens to the time for a query?

- **A.** It doubles, since twice as many neighbors must be found.
- **B.** It hardly changes, since all the rows are measured anyway.
- **C.** You cannot tell without knowing the number of classes.
"""

# %% [markdown] tags=["answer"]
"""
- **A:** Most of the time goes into measuring all the rows, which does not depend on k.
- **B is right.** Doubling the rows or the features is what doubles the time.
- **C:** Counting ten votes takes almost no time, however many classes there are.
"""

# %% [markdown] slide="slide"
"""
## Concept question 2

A kd-tree search has gone down to the end of the query's own side. Is the nearest point found?

- **A.** Not always, so it goes back up and checks the cuts.
- **B.** Yes, the nearest point is always on the query's side of each cut.
- **C.** Not always, and that is why a kd-tree is only approximate.
"""

# %% [markdown] tags=["answer"]
"""
- **A is right.** A nearer point may lie just across a cut. The search skips a side only when that is impossible.
- **B:** A query close to a cut often has its nearest point on the other side.
- **C:** It would be if it stopped there. With the way back up, it is exact.
"""

# %% [markdown] slide="slide"
"""
## What to take away

- Brute force takes $O(nd)$ time for each query, and the model takes $O(nd)$ memory.
- A matrix product is the fastest way to measure everything, but its rounding can pick the wrong row.
- With few features, a kd-tree finds the same neighbors without measuring most rows.

Next: [Can neighbors predict a number?](11_regression.ipynb)
"""
