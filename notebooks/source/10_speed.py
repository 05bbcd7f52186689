# %% [markdown] slide="slide"
"""
# 10. What does a prediction cost?

kNN does almost no work in training, and a lot for every query. You will be able to estimate its time and memory, and to make the same search many times as fast. The times in this lesson are measured as it runs, so they differ from one machine to the next.

*About ${minutes} minutes. It builds on lesson 2.*
"""

# %% slide="skip"
import math
from timeit import repeat

import matplotlib.pyplot as plt
import numpy as np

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
Tables differ enormously in size. How does one query on our digits compare with one on a large collection of texts?
"""

# %% slide="fragment" tags=["fig-query-cost"] alt="Four bars on a logarithmic axis, from 600 subtractions for the irises to nearly four billion for ten million texts."
sizes = {_("iris: 150 × 4"): 150 * 4, _("our digits: 3,823 × 64"): X.size,
         _("larger digits: 60,000 × 784"): 60_000 * 784, _("texts: 10,000,000 × 384"): 10**7 * 384}

fig, ax = plt.subplots(figsize=(11, 3.8))
bars = ax.barh(list(sizes), [float(size) for size in sizes.values()], color="0.45", log=True)
ax.bar_label(bars, [f"{size:,}" for size in sizes.values()], padding=4)
ax.set(xlabel=_("subtractions for one query (on a logarithmic axis)"), xlim=(100, 1e12))
ax.invert_yaxis()
ax.set_title(_("The work for one query is rows × features"))
plt.show()

# %% [markdown] slide="fragment"
"""
The texts need about 15,000 times the work, for every single query. So it is worth doing that work well.
"""

# %% [markdown] slide="slide"
"""
## Three ways to do it

We will time three ways to find each query's nearest row. The first is plain loops. It skips the square root, because the smallest squared distance belongs to the same row. Timing it takes a few seconds.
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

You replace the loops with a matrix product, and the search gets 100 times as fast. Then your table grows to ten times the rows. What happens to the time for a query?

- **A.** It grows about ten times, since every row is still measured.
- **B.** It stays the same, since the product takes all the rows at once.
- **C.** It grows about 100 times, since every row meets every other.
"""

# %% [markdown] tags=["answer"]
"""
- **A is right.** Faster code lowers the constant factor. The cost is still $O(nd)$.
- **B:** It is one line of code, but the work inside it grows with the rows.
- **C:** A query meets each row once. The rows do not meet each other.
"""

# %% [markdown] slide="slide"
"""
## What to take away

- Brute force takes $O(nd)$ time for each query, and the model takes $O(nd)$ memory.
- A matrix product is the fastest of our three ways to measure everything, but its rounding can pick the wrong row.
- Faster code lowers the constant factor. To grow more slowly than the table, a search must skip rows.

Next: [Can a search skip most of the rows?](18_kd_tree.ipynb)
"""
