# %% [markdown] slide="slide"
"""
# 18. Can a search skip most of the rows?

To find the nearest bakery, you do not measure the way to every bakery in the country. A search can skip whole areas in the same way, and still be exact. You will be able to build a kd-tree, trace its search by hand, write the test that makes it fast, and say when it stops helping.

*About ${minutes} minutes. It builds on lesson 10.*
"""

# %% slide="skip"
import math

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from knn_teach import start_lesson

plt.style.use("knn_teach.lesson")
start_lesson("kd_tree", language=_("en"))  # a restart forgets all of this

# %% [markdown] slide="slide"
"""
## Cut the points in half

A **kd-tree** sorts the points by one feature and cuts at the middle point. It then cuts each side by the next feature, and so on. Take six points:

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
## Search by hand

We want the point nearest to the query (4, 8). At each node, starting from the top, we do three things:

1. **Measure** its point, and keep it if it is the best so far.
2. Search **the query's own side** of the cut.
3. Search the other side **only if the cut is nearer than the best point so far**. Everything over there is at least as far away as the cut.

Skipping a side is called **pruning**. Which of the six points will be measured?
"""

# %% slide="fragment" tags=["fig-kd-tree-steps"] alt="Three steps of a search among six points, with the measured ones in yellow. The ring around the query shrinks, crosses the upright cut, and does not reach the two level cuts."
def draw_search(ax, points, query, seen, **look):
    draw_map(ax, points, **look)
    ax.scatter(*zip(*seen), s=3 * look.get("size", 70) + 40, color="C4", zorder=2)
    ax.scatter(*query, marker="*", s=200, color="black", zorder=4)
    reach = min(math.dist(query, point) for point in seen)
    ax.add_patch(plt.Circle(query, reach, fill=False, linestyle="--", linewidth=1.5))


visited = [(5, 6), (1, 4), (2, 8), (9, 5)]
fig, axes = plt.subplots(1, 3, figsize=(13, 5.5), sharey=True)
for ax, count in zip(axes, [1, 3, 4]):
    draw_search(ax, six, (4, 8), visited[:count])
    ax.set_title(_(f"points measured: {count}"))
    ax.label_outer()
fig.suptitle(_("The ring passes through the best point so far"))
plt.show()

# %% [markdown] slide="fragment"
"""
The search goes down the query's side, from (5, 6) to (1, 4) to (2, 8), which is 2 away. Then it goes back up, which is called **backtracking**. **The ring does not reach the cut at x2 = 4, so (3, 2) is skipped.** It does cross the cut at x1 = 5, so (9, 5) must be measured. The cut at x2 = 5 is out of reach, so (7, 1) is skipped too.
"""

# %% [markdown] slide="slide"
"""
### Exercise 1: trace a search

Use the same tree, and the query (6, 2). On paper, list the points that the search measures, in the order in which it measures them. Write each as a pair, as in `[(5, 6), (2, 8)]`.
"""

# %% tags=["exercise"]
traced = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("traced")

# %% [markdown] tags=["hint"]
"""
Go down the query's side until you can go no further, and note the best distance. On the way back up, compare it with the gap to each cut. After crossing a cut, follow the same three steps on that side.
"""

# %% tags=["solution"]
traced = [(5, 6), (9, 5), (7, 1), (1, 4), (3, 2)]

# %% [markdown] tags=["solution"]
"""
(7, 1) is √2 away, and the first cut only 1, so the search must cross it. There it finds nothing nearer, but it could not have known that. The cut at x2 = 4 is 2 away, so (2, 8) is skipped.
"""

# %% [markdown] slide="slide"
"""
### Exercise 2: the pruning test

Write step 3. A node cuts feature number `axis`, counting from 0, at its `point`. The best point so far lies at the distance `best` from the `query`. Return `True` if the other side of the cut must be searched, and `False` if it can be skipped. Both points are lists, with any number of features.
"""

# %% tags=["exercise"]
def must_look(query, point, axis, best):
    return ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("must_look")

# %% [markdown] tags=["hint"]
"""
The cut is a whole line, so only one feature decides how far away it is. The query may lie on either side.
"""

# %% tags=["solution"]
def must_look(query, point, axis, best):
    return abs(query[axis] - point[axis]) < best

# %% [markdown] tags=["solution"]
"""
The distance to the node's *point* would be the wrong test. The point may be far away while its cut passes close by.
"""

# %% [markdown] slide="slide"
"""
## The whole search

Here are the three steps as a function, with the pruning test in its last line. Will it measure the same four points as we did by hand?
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


measured = []
radius, nearest = search(build(six), (4, 8), measured)
print(_("measured"), measured, _("and found"), nearest)

# %% [markdown] slide="slide"
"""
It does. Four of six is a small saving. How many of 255 points will it measure?
"""

# %% slide="fragment" tags=["fig-kd-tree"] alt="255 points cut by a kd-tree. The few that were measured are in yellow, most of them near the query."
many, spot, seen = np.random.default_rng(0).uniform(0, 10, (255, 2)).tolist(), (2.6, 4.4), []
search(build(many), spot, seen)

fig, ax = plt.subplots(figsize=(6.5, 5.5))
draw_search(ax, many, spot, seen, size=12, named=False)
ax.set_title(_(f"{len(seen)} of {len(many)} points measured"))
plt.show()

# %% [markdown] slide="slide"
r"""
## When it stops helping

With few features, **a query takes $O(\log\,n)$ steps on average**: each cut halves the rows, and few other sides need a look. The worst case is still $O(n)$. Building the tree takes $O(n\,\log\,n)$ with a careful program, and is done once. Now we add features, with 2,000 random points. `assert` compares every answer with brute force. Will the saving last?
"""

# %% slide="fragment"
def share_measured(features):
    rng = np.random.default_rng(0)
    cloud, queries = rng.random((2000, features)), rng.random((20, features))
    root, seen = build(cloud.tolist()), []
    for query in queries:
        row = ((cloud - query) ** 2).sum(axis=1).argmin()
        assert search(root, query.tolist(), seen)[1] == cloud[row].tolist()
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
It does not. This is lesson 9's curse of dimensionality: with many independent features even the nearest point is far away, so the ring crosses every cut, and we are back at $O(nd)$. Our model uses a tree when there are few features and the matrix product when there are many. Lesson 15 shows a third way, which accepts a few wrong neighbors.
"""

# %% [markdown] slide="slide"
"""
## Concept question 1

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
## Concept question 2

You want the 5 nearest points, and have found 5 so far. Which distance do you compare with the gap to a cut?

- **A.** That of the nearest of the five.
- **B.** The mean of the five.
- **C.** That of the farthest of the five.
"""

# %% [markdown] tags=["answer"]
"""
- **A:** That would skip a point that is not the nearest, but belongs among the five.
- **B:** A point beyond the mean can still be nearer than the fifth.
- **C is right.** Any point that is nearer than the fifth takes its place.
"""

# %% [markdown] slide="slide"
"""
## What to take away

- A kd-tree cuts the rows in half again and again, by one feature at a time.
- Its search is exact: it skips a side only when the cut is farther than the best point so far.
- With many independent features, few sides can be skipped, and it is no better than brute force.

Next: [Why does kNN work at all?](14_why_it_works.ipynb)
"""
