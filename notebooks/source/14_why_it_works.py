# %% [markdown] slide="slide"
"""
# 14. Why does kNN work at all?

Copying the label of a nearby row seems too simple to be good. Yet as the rows grow without limit, kNN can approach the lowest error that is possible at all. You will be able to work out that error, see the bias and the variance in a model's votes, and say how close kNN gets.

*About ${minutes} minutes. It builds on lessons 4, 7 and 9.*
"""

# %% slide="skip"
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from knn_teach import (
    KNNClassifier,
    NearestNeighbors,
    cross_validate_k,
    load,
    plot_points,
    plot_regions,
    start_lesson,
)

plt.style.use("knn_teach.lesson")
start_lesson("why_it_works", language=_("en"))  # a restart forgets all of this

# %% [markdown] slide="slide"
"""
## Data whose truth we know

Each row is an A or a B, by a coin flip. The As scatter around (−1, 0) and the Bs around (1, 0), in the bell shape of a **normal distribution** with a std of 1.
"""

# %%
center, std = 1, 1


def sample(rows, rng):
    is_b = rng.random(rows) < 1 / 2
    X = rng.normal(0, std, (rows, 2))
    X[:, 0] += np.where(is_b, center, -center)
    return pd.DataFrame(X, columns=["x1", "x2"]), np.where(is_b, "B", "A")


X, y = sample(200, np.random.default_rng(5))

# %% [markdown] slide="slide"
"""
A class's bell is higher where its rows are more common. (`np.exp` makes that shape.) At x1 = 1, how much more common are the Bs than the As?
"""

# %% slide="fragment" tags=["fig-two-bells"] alt="On the left, two overlapping clouds of points. On the right, two overlapping bell curves. At x1 of 1, B's is about seven times as high as A's."
def bell(X, middle, std=std):
    return np.exp(-((X["x1"] - middle) ** 2 + X["x2"] ** 2) / (2 * std**2)) / std**2


line = pd.DataFrame({"x1": np.linspace(-3.5, 3.5, 141), "x2": 0})
spot = {"x1": 1, "x2": 0}

fig, (left, right) = plt.subplots(1, 2, figsize=(13, 4.8))
plot_points(X, y, ax=left)
for name, middle, color in [("A", -center, "C0"), ("B", center, "C1")]:
    height = bell(spot, middle)
    right.plot(line["x1"], bell(line, middle), color=color, label=name)
    right.plot(spot["x1"], height, "o", color=color, markersize=10)
    right.text(spot["x1"] + 0.15, height + 0.03, f"{height:.2f}")
right.axvline(spot["x1"], color="0.6", linestyle="--", linewidth=1, zorder=0)
right.set(xlabel="x1", ylabel=_("height of the bell, along x2 = 0"), ymargin=0.1)
right.legend(loc="upper left")
fig.suptitle(_("Two classes, and the two bells that they come from"))
plt.show()

# %% [markdown] slide="fragment"
"""
About seven times. So of eight rows at that spot, about seven are Bs.
"""

# %% [markdown] slide="slide"
"""
That share is the true **probability** that a row there is a B: B's height, divided by the two heights together. This is **Bayes' rule**, for classes that are equally common. We can use it only because we made the data. What does it give halfway between the centers?
"""

# %% slide="fragment"
def chance_of_b(X):
    return bell(X, center) / (bell(X, -center) + bell(X, center))


spots = pd.DataFrame({"x1": [-2, -1, 0, 1, 2], "x2": 0})
spots.assign(chance=chance_of_b(spots)).round(2)

# %% [markdown] slide="slide"
"""
## The best possible boundary

The best that anyone can do is to answer with the more probable class at every spot. That rule is called the **Bayes classifier**. Will it get every row right?
"""

# %% slide="fragment" tags=["fig-bayes-boundary"] alt="On the left, two overlapping clouds with an upright line between them. On the right, the two bells cross at that line, and the area under the lower one is shaded."
chance_on_line = chance_of_b(line)
lower = np.minimum(bell(line, -center), bell(line, center))

fig, (left, right) = plt.subplots(1, 2, figsize=(13, 4.8))
plot_points(X, y, ax=left)
for name, middle, color in [("A", -center, "C0"), ("B", center, "C1")]:
    right.plot(line["x1"], bell(line, middle), color=color, label=name)
right.fill_between(line["x1"], lower, color="C4", label=_("on the wrong side"))
for ax in left, right:
    ax.axvline(0, color="black")  # halfway between the centers
right.set(xlabel="x1", ylabel=_("height of the bell"), ylim=(0, 1.45 / std**2))
right.legend(loc="upper left")
fig.suptitle(_("The best boundary lies where the two bells cross"))
plt.show()

# %% [markdown] slide="fragment"
"""
No. The shaded tail of each bell lies on the wrong side. Where the probability of B is 0.88, the rule answers B, and the other 0.12 of the rows there are As.
"""

# %% [markdown] slide="slide"
"""
At each spot, the best rule is wrong with the smaller of the two probabilities. The mean of that over all queries is the **Bayes error**. We take it over 10,000 new rows.
"""

# %% slide="fragment"
X_new, _ = sample(10_000, np.random.default_rng(1))
chance_new = chance_of_b(X_new)
bayes_limit = np.minimum(chance_new, 1 - chance_new).mean()
print(_(f"Bayes error: {bayes_limit:.1%}"))

# %% [markdown] slide="fragment"
"""
**No model can expect a lower error from these features**, however many rows it has. Only better features can lower it. On real data we do not know its value, but it is still there.
"""

# %% [markdown] slide="slide"
"""
### A rarer class, and a curved boundary

That boundary was straight because the two bells were alike. Now let the Bs be a narrow bell inside a wide one of As, and only one row in four. A class's share of all the rows is its **prior**, and Bayes' rule multiplies each bell by its prior. What shape is the boundary now, and does kNN find it?
"""

# %% slide="fragment" tags=["fig-curved-boundary"] alt="A tight cluster of Bs inside a wide cloud of As. The Bayes boundary is a circle around the Bs, inside a larger dashed circle for equal priors. The region that kNN gives to B nearly fills the circle."
prior = 1 / 4
rng = np.random.default_rng(4)
is_rare = rng.random((600, 1)) < prior
mixed = np.where(is_rare, rng.normal([1, 0], 0.6, (600, 2)), rng.normal(0, 1.5, (600, 2)))
mixed, kinds = pd.DataFrame(mixed, columns=["x1", "x2"]), np.where(is_rare[:, 0], "B", "A")
grid = dict(zip(["x1", "x2"], np.meshgrid(*[np.linspace(-3, 3, 200)] * 2)))
ratio = bell(grid, 1, 0.6) / bell(grid, 0, 1.5)

fig, (left, right) = plt.subplots(1, 2, figsize=(12.5, 5.4), sharey=True)
plot_points(mixed, kinds, ax=left, legend=False)
plot_regions(KNNClassifier(k=25).fit(mixed, kinds), mixed, kinds, ax=right)
for ax, share, style in (left, 1 / 2, "--"), (left, prior, "-"), (right, prior, "-"):
    ax.contour(*grid.values(), share * ratio, [1 - share], colors="k", linestyles=style, zorder=5)
    ax.set(xlim=(-2, 3), ylim=(-2.2, 2.2))
left.set_title(_(f"The Bayes boundary at a prior of {prior:.0%} (dashed: 50%)"))
right.set_title(_("The same boundary, over kNN's regions"))
plt.show()

# %% [markdown] slide="fragment"
"""
It is a circle, and the rarer class gets a smaller one than it would with equal priors. kNN comes close to it, though it knows nothing of bells or priors. A rare class simply has fewer rows to vote with. No straight line could follow this boundary.
"""

# %% [markdown] slide="slide"
"""
### Exercise 1: a Bayes error by hand

A shop has three kinds of visitor, and we know nothing else about each one. What is the Bayes error of predicting whether a visitor buys, as a number between 0 and 1?

| Kind | Of 100 visitors | Probability of buying |
|---|---|---|
| regular | 50 | 9/10 |
| new | 30 | 4/10 |
| lost | 20 | 0 |
"""

# %% tags=["exercise"]
lowest_error = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("lowest_error")

# %% [markdown] tags=["hint"]
"""
Choose the best answer for each kind. How many of that kind's visitors does it get wrong?
"""

# %% tags=["solution"]
lowest_error = (50 * 0.1 + 30 * 0.4 + 20 * 0) / 100

# %% [markdown] tags=["solution"]
"""
The best rule says "buys" for regular visitors only, and is still wrong about 17 in 100.
"""

# %% [markdown] slide="slide"
"""
## Bias and variance

kNN does not know the probability. **Its share of the vote is an estimate of it.** To see how good that estimate is, we do what real life never allows: draw 50 fresh training sets, and fit a model on each. Each model then gives its share along the line x2 = 0.
"""

# %%
def estimates(k):
    rng = np.random.default_rng(2)
    models = [KNNClassifier(k).fit(*sample(200, rng)) for _ in range(50)]
    return np.array([model.predict_proba(line)[:, 1] for model in models])  # (models, spots)


estimates(k=15).shape

# %% [markdown] slide="slide"
"""
For which k do the models disagree most with each other? For which is their mean farthest from the truth?
"""

# %% slide="fragment" tags=["fig-bias-variance"] alt="Three panels of vote shares along a line. At k of 3 single models jump about, but their mean follows the true curve. At k of 25 both are close to it. At k of 170 the models agree on a curve that is much too flat."
fig, axes = plt.subplots(1, 3, figsize=(13.4, 4.8), sharey=True)
for ax, k in zip(axes, [3, 25, 170]):
    shares = estimates(k)
    [first, *_] = ax.plot(line["x1"], shares[:12].T, color="C5", linewidth=0.9)
    [mean] = ax.plot(line["x1"], shares.mean(axis=0), color="C1", linewidth=3.5)
    [true] = ax.plot(line["x1"], chance_on_line, color="black", linestyle="--")
    ax.set(title=f"k = {k}", xlabel="x1")
axes[0].set_ylabel(_("share of the vote for B"))
fig.legend([first, mean, true], [_("single models"), _("mean of all models"), _("true probability")],
           loc="outside lower center", ncols=3)
fig.suptitle(_("The vote shares of models that were fit on different samples"))
plt.show()

# %% [markdown] slide="fragment"
"""
The scatter of the models around their mean is the **variance**. The gap between their mean and the truth is the **bias**. A small k averages few labels, so chance moves it. A large k reaches far away, to spots with another probability.
"""

# %% [markdown] slide="slide"
"""
Square each gap between a model's share and the truth, and average those. This **mean squared error** is the sum **bias² + variance**. Where is their sum smallest?
"""

# %% slide="fragment"
def parts(k):
    shares = estimates(k)
    variance = shares.var(axis=0, ddof=1).mean()
    gap = ((shares.mean(axis=0) - chance_on_line) ** 2).mean()
    squared_bias = max(0, gap - variance / len(shares))  # a mean of few models has its own noise
    return squared_bias, variance, squared_bias + variance


ks = [1, 3, 7, 15, 25, 50, 100, 170]
errors = pd.DataFrame(map(parts, ks), pd.Index(ks, name="k"), ["bias²", "variance", "total"])
errors.round(4)

# %% slide="slide" tags=["fig-trade-off"] alt="Against k, variance falls and squared bias rises, so their sum forms a valley."
fig, ax = plt.subplots(figsize=(9, 5))
ax.plot(errors["total"], color="0.75", linewidth=7, label=_("their sum"))
ax.plot(errors["variance"], marker="o", label=_("variance"))
ax.plot(errors["bias²"], marker="s", label=_("bias²"))
ax.set(xscale="log", xlabel="k", ylabel=_("mean squared error of the share"))
ax.set_xticks(ks, ks)
ax.minorticks_off()
ax.legend(loc="upper center")
ax.set_title(_(f"The sum is smallest at k = {errors['total'].idxmin()}"))
plt.show()

# %% [markdown] slide="fragment"
"""
Lowering one raises the other. This is the **bias-variance trade-off**, and it made the valley in lesson 11's regression. A *label* changes only when the share crosses one half, so a classifier can bear much bias in its shares. In lesson 7, a large k also moved the boundary itself.
"""

# %% [markdown] slide="skip" tags=["notebook-only", "stop"]
"""
*This is a good place to stop. When you come back, select this cell and choose **Run → Run All Above Selected Cell**.*
"""

# %% [markdown] slide="slide"
r"""
## What more rows can do

More rows ease the trade-off, because the same number of neighbors then lies closer to the query. A **learning curve** shows the error against the number of training rows, $n$. We try k = 1, and a k that grows as √n. Which will reach the Bayes error?
"""

# %% slide="fragment"
def error(rows, k):
    rng, results = np.random.default_rng(3), []
    for _ in range(10 if rows <= 1000 else 1):  # small samples vary, so we take ten
        says_b = KNNClassifier(k).fit(*sample(rows, rng)).predict(X_new) == "B"
        misses = np.where(says_b, 1 - chance_new, chance_new)  # the chance of being wrong
        results.append(misses.mean())
    return np.mean(results)


sizes = [30, 300, 3000, 30_000]
curves = pd.DataFrame([[error(n, 1), error(n, round(n**0.5))] for n in sizes], sizes)
curves.set_axis(["k = 1", "k = √n"], axis=1).map("{:.1%}".format)

# %% slide="slide" tags=["fig-learning-curves"] alt="Error against the number of training rows. With k of 1 it stays level between the Bayes error and twice that. With k at the root of n it falls to the Bayes error."
fig, ax = plt.subplots(figsize=(11, 5.2))
ax.plot(100 * curves[0], marker="s", color="C1", label="k = 1")
ax.plot(100 * curves[1], marker="o", color="C0", label="k = √n")
ax.axhline(100 * bayes_limit, color="black", linestyle="--", label=_("Bayes error"))
ax.axhline(200 * bayes_limit, color="0.5", linestyle=":", label=_("twice the Bayes error"))
ax.set(xscale="log", xlabel=_("training rows, n"), ylabel=_("error (%)"), ylim=(0, None))
ax.set_xticks(sizes, [f"{n:,}" for n in sizes])
ax.minorticks_off()
ax.legend(loc="upper left", bbox_to_anchor=(1.01, 1))
at_one, at_root = curves[0].iloc[-1], curves[1].iloc[-1]
ax.set_title(_(f"At the end, k = 1 has {at_one:.1%} and k = √n has {at_root:.1%}"))
plt.show()

# %% [markdown] slide="fragment"
"""
A growing k gets there. Stone proved in 1977 that the error always approaches the Bayes error **if k grows without limit while $k/n$ shrinks to 0**. The first condition removes the variance, and the second removes the bias. Such a method is called **consistent**. The theorem holds for any data, as long as rows and queries are drawn independently from the same source.
"""

# %% [markdown] slide="slide"
"""
## Why k = 1 stops where it does

Cover and Hart gave the argument in 1967. Take a spot where the probability of B is $p$.

1. With very many rows, the nearest one lies almost on that spot. So it is a B with probability $p$ too.
2. The query's label and its neighbor's are then like two flips of a coin that shows B with probability $p$.
3. They differ as B and A, or as A and B. That has probability $2p(1-p)$.
4. The best rule is wrong with the smaller of $p$ and $1-p$. Call that $e$. Then $2p(1-p) = 2e(1-e)$, which is at most $2e$.

So with unlimited rows, **the error of k = 1 is at most twice the Bayes error.**
"""

# %% [markdown] slide="slide"
"""
Step 3 predicts the level at which our curve stopped. The Bayes error, $R$, is the mean of $e$ over all spots. The curve $2e(1-e)$ bends downward, so its mean is at most $2R(1-R)$. That is Cover and Hart's bound for two classes. Is the measured error close to the prediction, and below the bound?
"""

# %% slide="fragment"
print(_(f"Bayes error, R:        {bayes_limit:.1%}"))
print(_(f"k = 1, measured:       {curves[0].iloc[-1]:.1%}"))
print(_(f"k = 1, from step 3:    {(2 * chance_new * (1 - chance_new)).mean():.1%}"))
print(_(f"the bound, 2R(1 - R):  {2 * bayes_limit * (1 - bayes_limit):.1%}"))

# %% [markdown] slide="fragment"
"""
It is. Notice that if the classes do not overlap, the Bayes error is 0, and so is twice that. With enough rows, one neighbor is then all that you need.
"""

# %% [markdown] slide="slide"
"""
### Exercise 2: more than two classes

Repeat step 3 for any number of classes. The function gets a NumPy array with each class's probability at one spot; they add up to 1. It returns the probability that the query and its neighbor have different labels, without changing the array.
"""

# %% tags=["exercise"]
def one_neighbor_error(chances):
    return ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("one_neighbor_error")

# %% [markdown] tags=["hint"]
"""
It is easier to find the probability that the two labels are the *same*. What is the probability that both are the first class?
"""

# %% tags=["solution"]
def one_neighbor_error(chances):
    return 1 - (chances**2).sum()

# %% [markdown] tags=["solution"]
"""
For two classes this is the same as step 3. Decision trees use this very number, under the name Gini impurity.
"""

# %% [markdown] slide="slide"
"""
## How many rows are "very many"?

Step 1 needs neighbors that are really near. Spread the rows evenly in a cube with sides of 1 and $d$ features. A smaller cube with sides of $s$ holds a share $s^d$ of them. So **to hold k of $n$ rows, a neighborhood must be $(k/n)^{1/d}$ wide.** How wide is that for 10 of 1,000 rows, with 10 features?
"""

# %% slide="slide" tags=["fig-neighborhood-width"] alt="The width of a neighborhood of ten rows rises toward the whole range as features are added. A thousand times as many rows only delays the rise."
features = np.array([1, 2, 3, 5, 10, 20, 50, 100])

fig, ax = plt.subplots(figsize=(10, 5))
for rows, marker in [(1000, "o"), (1_000_000, "s")]:
    widths = (10 / rows) ** (1 / features)
    ax.plot(features, widths, marker=marker, label=_(f"10 of {rows:,} rows"))
ax.grid(color="0.9")
ax.set(xscale="log", xlabel=_("features, d"), ylabel=_("width, as a share of each range"), ylim=(0, 1))
ax.set_xticks(features, features)
ax.minorticks_off()
ax.legend(loc="upper left")
ax.set_title(_("With many features, a neighborhood is not small"))
plt.show()

# %% [markdown] slide="fragment"
"""
With 10 features, the neighborhood spans nearly two thirds of *every* feature's range. A thousand times as many rows only halve that. The theorems still hold, but the rows that they need do not exist. This is lesson 9's curse of dimensionality, as a formula.
"""

# %% [markdown] slide="slide"
"""
### Why the digits work anyway

That formula assumed that the rows fill the cube. Real rows often lie on a thin surface inside it, like this rolled sheet. It has three features, but two numbers tell where on it you are. That count is its **intrinsic dimension**. Do the neighbors of the star spread in two directions, or in three?
"""

# %% slide="fragment" tags=["fig-thin-surface"] alt="Points on a sheet that is rolled up in three dimensions, and the same sheet unrolled. In both, the 40 neighbors of a star form one small patch."
turn, along = np.random.default_rng(0).uniform([5, 0], [12, 20], (2000, 2)).T
sheet = np.column_stack([turn * np.cos(turn), along, turn * np.sin(turn)])
star = [0, 10, 7.85]
[near] = NearestNeighbors(k=40).fit(sheet).kneighbors(star)[1]

fig = plt.figure(figsize=(13, 5))
left, right = fig.add_subplot(131, projection="3d"), fig.add_subplot(1, 3, (2, 3), aspect="equal")
for ax, rows, at in (left, sheet, star), (right, np.column_stack([turn**2 / 2, along]), [30.8, 10]):
    ax.plot(*rows.T, ".", color="0.65", markersize=4)
    ax.plot(*rows[near].T, "o", color="C1", markersize=5)
    ax.plot(*at, "k*", markersize=16)
left.view_init(16, -80)
left.set_box_aspect((1, 1, 1), zoom=1.1)
left.set(title=_("in three features"), xticks=[], yticks=[], zticks=[])
right.set(title=_("unrolled"), xlabel=_("around"), ylabel=_("along"), xticks=[], yticks=[])
fig.suptitle(_("The neighbors of a row on a thin surface"))
plt.show()

# %% [markdown] slide="slide"
"""
In two. So the $d$ in our formula is the intrinsic dimension, and we can estimate it, though the estimate runs low: twice as many neighbors reach $2^{1/d}$ times as far. What is it for handwritten digits of 64 pixels?
"""

# %% slide="fragment"
def dimension(X):
    distances = NearestNeighbors(k=20).fit(X).kneighbors()[0]
    return round(np.log(2) / np.log(distances[:, 19] / distances[:, 9]).mean())


pixels = load("digits")[0].to_numpy()
unrelated = np.random.default_rng(0).permuted(pixels, axis=0)  # each column shuffled on its own
print(_(f"sheet: {dimension(sheet)}, digits: {dimension(pixels)}"))
print(_(f"the same pixels, shuffled: {dimension(unrelated)}"))

# %% [markdown] slide="fragment"
"""
Far below that of the same pixels once they no longer vary together. **kNN works on the digits because their intrinsic dimension is low.**
"""

# %% [markdown] slide="slide" tags=["aside"]
"""
## Aside: with only one sample

*You can skip this.* In real life we have one sample and no truth. The closest thing to fresh rows is **leave-one-out** cross-validation, in which every row is a fold of its own. For most methods that means fitting $n$ models. For kNN it takes **one search**: `kneighbors()` with no query gives each row's neighbors among the *other* rows.
"""

# %% slide="fragment" tags=["aside"]
X, y = sample(200, np.random.default_rng(5))  # the rows of our first picture
odd_ks, left_out = [1, 3, 7, 15, 25, 51, 99], []
_, nearest = KNNClassifier(odd_ks[-1]).fit(X, y).kneighbors()  # (rows, largest k)
for k in odd_ks:
    says_b = (y[nearest[:, :k]] == "B").mean(axis=1) > 1 / 2
    left_out.append(np.mean(says_b != (y == "B")))

by_library = 1 - cross_validate_k(KNNClassifier(), X, y, odd_ks, folds=len(X))["mean"]
pd.DataFrame({_("by hand"): left_out, "cross_validate_k": by_library}).round(3)

# %% [markdown] slide="fragment" tags=["aside"]
"""
The two agree. From 200 rows alone we see that k = 1 is poor, and that a wide range of k comes near the Bayes error. An estimate from so few rows is uncertain by a few percentage points, so another sample can look better or worse.
"""

# %% [markdown] slide="slide"
"""
## Concept question 1

The Bayes error of a problem is 10 in 100. What could bring a model's true error down to 5 in 100?

- **A.** Many more training rows.
- **B.** A more powerful method than kNN.
- **C.** A new, useful feature.
"""

# %% [markdown] tags=["answer"]
"""
- **A:** They bring a good method down to the Bayes error, and no further.
- **B:** The limit holds for every method that sees the same features.
- **C is right.** The Bayes error belongs to the features, so new features have a new one.
"""

# %% [markdown] slide="slide"
"""
## Concept question 2

You have unlimited training rows, and the classes overlap. What is the error of k = 1?

- **A.** Zero, since some row lies almost on the query.
- **B.** Above the Bayes error, since the neighbor's label is random.
- **C.** The Bayes error, since the bias is gone.
"""

# %% [markdown] tags=["answer"]
"""
- **A:** That row's label is one random draw, and the query's is another.
- **B is right.** It is still at most twice the Bayes error.
- **C:** The bias is gone, but the variance of a single vote is not.
"""

# %% [markdown] slide="slide"
"""
## Concept question 3

Models fit on different samples give almost the same answers, and those answers are poor. What do you try?

- **A.** A smaller k.
- **B.** A larger k.
- **C.** A vote among them.
"""

# %% [markdown] tags=["answer"]
"""
- **A is right.** Steady and wrong means high bias, so make the neighborhood smaller.
- **B:** That lowers the variance, which is already low.
- **C:** They already agree, so their mean has the same bias.
"""

# %% [markdown] slide="slide"
"""
## What to take away

- Where classes overlap, even the best rule makes mistakes: the Bayes error.
- A small k has high variance and a large k has high bias.
- As the rows grow without limit, k = 1 comes within twice the Bayes error, and a slowly growing k approaches it. A high intrinsic dimension makes that very slow.

Next: [Can you find a word from its meaning?](15_words.ipynb)
"""
