# %% [markdown] slide="slide"
"""
# 2. Can you write kNN yourself?

In lesson 1, `predict` did the work out of sight. There is very little to hide: its three steps, measure, keep and vote, need only six short lines. You will take them one at a time, on four points, and then join them into a function of your own.

*About ${minutes} minutes.*
"""

# %% slide="skip"
from collections import Counter

import matplotlib.pyplot as plt
import numpy as np

from knn_teach import (
    KNNClassifier,
    classify,
    load,
    plot_neighbors,
    plot_points,
    show_source,
    start_lesson,
)

plt.style.use("knn_teach.lesson")
start_lesson("four_points", language=_("en"))  # a restart forgets all of this

# %% [markdown] slide="slide"
"""
## How far is (3, 4) from (0, 0)?

Walk 3 across and 4 up, and you have walked 7. How long is the straight line?
"""

# %% slide="fragment" tags=["fig-three-four-five"] alt="A right triangle with sides of 3 across and 4 up. Its long side, from (0, 0) to (3, 4), has length 5."
fig, ax = plt.subplots(figsize=(6, 4.5))
ax.plot([0, 3, 3], [0, 0, 4], color="0.5", linestyle="--")
ax.plot([0, 3], [0, 4], color="black", marker="o")
ax.text(1.5, 0.15, _("3 across"), ha="center")
ax.text(3.15, 2, _("4 up"))
ax.text(1.3, 2.2, "5", ha="right", size=22, weight="bold")
ax.set(xlim=(-0.5, 4.5), ylim=(-0.5, 4.5), aspect="equal", xlabel="x1", ylabel="x2")
ax.set_title("3² + 4² = 5²")
plt.show()

# %% [markdown] slide="fragment"
r"""
It is 5. The two walks and the line make a right triangle, so by Pythagoras the line is √(3² + 4²) = √25 long. This straight-line length is the **Euclidean distance**.

With more features the steps stay the same: **subtract, square, sum, root**. It works for 64 features as it does for two, even though nobody can draw the triangle. For a row $x$ and a query $q$ with $d$ features, books write it like this, where $\sum$ means "add up":

$$\text{distance}(x, q) = \sqrt{\sum_{j=1}^{d} (x_j - q_j)^2}$$
"""

# %% [markdown] slide="slide"
"""
## Four points and a query

Here is about the smallest data set that can teach anything, also from Harrington's book. Two points are labeled A and two are labeled B. We put them in NumPy **arrays**, grids of numbers that do arithmetic on all their cells at once.
"""

# %%
table, labels = load("four_points")
X, y = table.to_numpy(), labels.to_numpy()
query = np.array([0.4, 0.3])
k = 3

print(X)
print(y)

# %% [markdown] slide="slide"
"""
### Subtract

`X` has four rows and the query has one. NumPy subtracts the query from *every* row, a convenience called **broadcasting**. Row 0 is `[1.0, 1.1]` and the query is `[0.4, 0.3]`. What will the first row of the result be?
"""

# %% slide="fragment"
differences = X - query  # (rows, features)
differences

# %% [markdown] slide="fragment"
"""
Each row now says how far across and how far up that point is from the query. A negative number means left or down.
"""

# %% [markdown] slide="slide"
"""
### Square

A difference can be negative, and must not cancel a positive one. A square is never negative.
"""

# %%
squares = differences**2
squares

# %% [markdown] slide="slide"
"""
### Sum

We want one total for each point. `axis=1` adds along each row, while `axis=0` would add down each column. How many numbers should come out?
"""

# %% slide="fragment"
sums = squares.sum(axis=1)  # (rows,)
sums

# %% [markdown] slide="slide"
"""
### Root

Four sums, one for each point. Their square roots are the four distances.
"""

# %%
distances = np.sqrt(sums)
distances.round(2)

# %% [markdown] slide="slide"
"""
### Sort

Sorting the distances themselves would lose track of whose they are. `argsort` gives the *row numbers* instead, nearest first, and `[:k]` keeps the first k of them. Rows count from 0. Which three will it keep?
"""

# %% slide="fragment"
nearest = np.argsort(distances, kind="stable")[:k]
nearest

# %% [markdown] slide="fragment"
"""
Row 3 is the nearest and row 2 the next. Row 1 is a little nearer than row 0, and takes third place. `kind="stable"` keeps rows at equal distances in their original order, which will matter in lesson 3.
"""

# %% [markdown] slide="slide"
"""
### Vote

`y[nearest]` picks out the labels of those rows, and a `Counter` counts them.
"""

# %%
votes = Counter(y[nearest])
votes

# %% [markdown] slide="fragment"
"""
`max` finds the winner. By itself it would compare the labels alphabetically, so `key=votes.get` tells it to compare their counts.
"""

# %% slide="fragment"
winner = max(votes, key=votes.get)
winner

# %% [markdown] slide="slide"
"""
B wins by 2 votes to 1. Here is the whole method on one page.
"""

# %% slide="fragment" tags=["fig-four-steps"] alt="Four panels show four points and a query, the four distances, the ring around the three nearest, and a bar chart in which B beats A by two votes to one."
fig, (look, measure, keep, vote) = plt.subplots(1, 4, figsize=(13, 4))
plot_points(X, y, ax=look, query=query, legend=False)
for row, point in enumerate(X):
    side, lift = (-10, -2 - 12 * row) if point[0] else (10, 12 * row - 43)
    look.annotate(_(f"row {row}: {y[row]}"), point, (side, lift), textcoords="offset points",
                  ha="right" if point[0] else "left")
order = np.argsort(distances, kind="stable")
colors = np.where(y[order] == "A", "C0", "C1")
bars = measure.bar(order.astype(str), distances[order], color=colors)
measure.bar_label(bars, fmt="%.2f")
plot_neighbors(KNNClassifier(k).fit(X, y), X, y, query, ax=keep, legend=False)
vote.bar(["A", "B"], [votes["A"], votes["B"]], color=["C0", "C1"])
look.set(title=_(f"A query at ({query[0]:g}, {query[1]:g})"), xlabel="x1", ylabel="x2")
measure.set(title=_("Measure and sort"), xlabel=_("row"), ylabel=_("distance"), ymargin=0.15)
keep.set(title=_(f"Keep the nearest {k}"), xlabel="x1", ylabel="x2")
plt.setp([look, keep], xlim=(-0.6, 1.4), ylim=(-0.7, 1.3))
vote.set(title=_("Vote"), xlabel=_("label"), ylabel=_("votes"), yticks=range(votes[winner] + 1))
fig.suptitle(_(f"{winner} wins, with {votes[winner]} of the {k} votes"))
plt.show()

# %% [markdown] slide="skip" tags=["notebook-only", "stop"]
"""
*This is a good place to stop. When you come back, select this cell and choose **Run → Run All Above Selected Cell**.*
"""

# %% [markdown] slide="slide"
"""
### Exercise 1: the distances

Put subtract, square, sum and root in a function. It takes a query and an array `X`, and returns an array with one distance for each row of `X`. It must work on any points, with any number of features, so use the function's own `query` and `X`, and not the results above. It must not change either of them.
"""

# %% tags=["exercise"]
def distances_to(query, X):
    return ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("distances_to")

# %% [markdown] tags=["hint"]
"""
Follow the cells from `differences` to `distances`. Which axis does the sum need?
"""

# %% tags=["solution"]
def distances_to(query, X):
    differences = X - query
    squares = differences**2
    sums = squares.sum(axis=1)
    return np.sqrt(sums)

# %% [markdown] slide="slide"
"""
### Exercise 2: the whole method

Now add the sort and the vote, and return the winning label. The book calls this function `classify0`. Yours can call `distances_to`. Again, work from the function's own arguments: it must work for other points, other labels and other values of k. A tied vote may go to any of the tied labels.
"""

# %% tags=["exercise"]
def classify0(query, X, y, k):
    return ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("classify0")

# %% [markdown] tags=["hint"]
"""
You need four lines: the `distances`, the `nearest` rows, the `votes`, and a `return` of the winner.
"""

# %% tags=["solution"]
def classify0(query, X, y, k):
    distances = distances_to(query, X)
    nearest = np.argsort(distances, kind="stable")[:k]
    votes = Counter(y[nearest])
    return max(votes, key=votes.get)

# %% [markdown] slide="slide"
"""
## Ours is the same

The course's own function is called `classify`. Its first line checks the input, and you know every line after that. (`lambda label: votes[label]` is a longer way to say `votes.get`, and the words after the colons in the first line only describe the arguments.)
"""

# %%
show_source(classify)

# %% [markdown] slide="slide"
"""
It should agree with the steps that we took by hand, so we try it on the same four points and query. `assert` stays silent when a claim is true, and stops with an error when it is false. Harrington's own query is (0, 0), and his answer is B.
"""

# %% slide="fragment"
X, y = load("four_points")
assert classify([0.4, 0.3], X, y, k=3) == "B"
classify([0, 0], X, y, k=3)

# %% [markdown] slide="slide"
"""
## Many queries at once

To classify several queries, call the function once for each. A loop inside square brackets, a **list comprehension**, collects the answers in a list. What do you expect for these three?
"""

# %% slide="fragment"
queries = np.array([[0.1, 0.2], [0.9, 0.8], [0.6, 0.6]])
[classify(each, X, y, k=3) for each in queries]

# %% [markdown] slide="fragment"
"""
A model takes them all in one call. It follows the same definition and gives the same answers, only much faster, so from now on we will use it.
"""

# %% slide="fragment"
model = KNNClassifier(k=3).fit(X, y)
print(model.predict(queries))

# %% [markdown] slide="slide"
"""
### Exercise 3: far from everything

Let `far_query` be a point, as a list of two numbers, that our model calls `"A"` although it is at least 100 away from (0, 0). Before you try one, think: is there any point for which kNN says "I don't know"?
"""

# %% tags=["exercise"]
far_query = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("far_query")

# %% [markdown] tags=["hint"]
"""
Start at (0, 0), head toward the A points, and keep going.
"""

# %% tags=["solution"]
far_query = [500, 500]

# %% [markdown] tags=["solution"]
"""
Some rows are always the nearest, however far away they are. kNN never says "I don't know".
"""

# %% [markdown] slide="slide"
"""
## Concept question 1

The distances to three rows are `[9, 2, 5]`. What does `np.argsort` give?

- **A.** `[1, 2, 0]`
- **B.** `[2, 5, 9]`
- **C.** `[2, 0, 1]`
"""

# %% [markdown] tags=["answer"]
"""
- **A is right.** Row 1 is the nearest, then row 2, then row 0.
- **B:** That is `np.sort`, which loses track of the rows.
- **C:** Those are the ranks: the place that each row takes. We need the row that takes each place.
"""

# %% [markdown] slide="slide"
"""
## Concept question 2

You forget the square root, and sort the squared distances. What happens to the predictions?

- **A.** Some change, because far rows now seem much farther.
- **B.** Some change, because distances below 1 now seem smaller.
- **C.** None change, because the rows stay in the same order.
"""

# %% [markdown] tags=["answer"]
"""
- **A:** They do seem farther, but no row passes another, and each neighbor still has one vote.
- **B:** Squaring makes those smaller, but it keeps their order too.
- **C is right.** Only the order of the distances matters, and the root keeps that order.
"""

# %% [markdown] slide="slide"
"""
## What to take away

- Distance is subtract, square, sum, root, for any number of features.
- Sort to get the row numbers of the k nearest, and count their labels.
- The training rows *are* the model, so kNN is called **instance-based** learning. Because it leaves all its work until a query comes, it is also called **lazy** learning.

Next: [What if the neighbors disagree?](03_the_vote.ipynb)
"""
