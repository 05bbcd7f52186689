# %% [markdown] slide="slide"
"""
# Lecture 3. Why it works, and when it fails

The lowest possible error, one theorem, and many dimensions
"""

# %% [markdown] slide="notes"
"""
**Minute 0.** Copying a neighbor's label seems too simple to have a guarantee. It has one, and we will prove it. For practice, set lessons 9 and 14.
"""

# %% slide="skip"
import matplotlib.pyplot as plt
import numpy as np

from knn_teach import KNNClassifier, playground, plot_neighbors, start_lesson

plt.style.use(["knn_teach.lesson", "knn_teach.lecture"])
start_lesson("why_it_works", language=_("en"))


def sample(rows):
    rng = np.random.default_rng(0)
    side = rng.choice([-1, 1], rows)
    return rng.normal(size=(rows, 2)) + np.outer(side, [1, 0]), np.where(side > 0, "B", "A")

# %% [markdown] slide="slide"
"""
## Suppose that we knew where the rows come from
"""

# %% [markdown] slide="-" figure="two-bells"

# %% [markdown] slide="fragment"
"""
At the dashed line, about seven rows in eight are Bs.
"""

# %% [markdown] slide="notes"
"""
**Minute 1.** The classes are equally common, and each is a normal distribution. Compare the two heights at the dashed line.
"""

# %% [markdown] slide="slide"
r"""
## Then each spot has a true probability

$$p(x) = P(B \mid x) = \frac{\pi_B \, f_B(x)}{\pi_A \, f_A(x) + \pi_B \, f_B(x)}$$

$f$ is a class's bell, and $\pi$ is its share of all rows, its **prior**.
"""

# %% [markdown] slide="fragment"
"""
The **Bayes classifier** answers with the more probable class.
"""

# %% [markdown] slide="notes"
"""
**Minute 3.** This is Bayes' rule. In words: of the rows that land here, what share are Bs?
"""

# %% [markdown] slide="slide"
"""
## Question: here, 7 rows in 10 are Bs. What is best?

- **A.** Always answer B
- **B.** Answer B 7 times in 10, at random
- **C.** Both do equally well
"""

# %% [markdown] slide="fragment" tags=["answer"]
"""
**A.** It is wrong 30 times in 100. Answering at random is wrong 42 times.
"""

# %% [markdown] slide="notes"
"""
**Minute 6.** The usual wrong answer is B, which feels fair. Work out the 42 on the board, as 21 and 21, and leave it there. It is exactly what one neighbor does.
"""

# %% [markdown] slide="slide"
"""
## Even the best rule makes mistakes: the Bayes error
"""

# %% [markdown] slide="-" figure="bayes-boundary"

# %% [markdown] slide="fragment"
r"""
$R^* = E[\min(p, 1 - p)]$, which is about 16 in 100 here.
"""

# %% [markdown] slide="notes"
"""
**Minute 9.** Each bell has a tail on the wrong side. No method and no number of rows can beat this. Only better features can.
"""

# %% [markdown] slide="slide"
"""
## kNN finds a curved boundary without being told
"""

# %% [markdown] slide="-" figure="curved-boundary"

# %% [markdown] slide="fragment"
"""
A rarer class gets less land, because it has fewer voters.
"""

# %% [markdown] slide="notes"
"""
**Minute 11.** The Bs are now narrow and rare. The solid circle is the Bayes boundary. kNN was given no bells and no priors.
"""

# %% [markdown] slide="slide"
"""
## The share of the vote estimates the probability
"""

# %% [markdown] slide="-" figure="bias-variance"

# %% [markdown] slide="fragment"
"""
A small k scatters: **variance**. A large k flattens: **bias**.
"""

# %% [markdown] slide="notes"
"""
**Minute 13.** Each thin line is a model from another sample. Ask which panel has the right mean, and in which the models agree.
"""

# %% [markdown] slide="slide"
"""
## Lowering one raises the other
"""

# %% [markdown] slide="-" figure="trade-off"

# %% [markdown] slide="fragment"
"""
Mean squared error = bias² + variance
"""

# %% [markdown] slide="notes"
"""
**Minute 15.** The variance falls about as 1 over k, like that of any mean. The bias grows as the neighbors come from farther away.
"""

# %% [markdown] slide="slide"
"""
## With overlap, a larger k nears the best boundary
"""

# %% slide="-" menus=[] alt="A playground of two overlapping classes, whose best boundary is an upright line."
playground(*sample(200), k=1, query=[0, 0])

# %% [markdown] slide="notes"
"""
**Minute 17.** The best boundary is the upright line through the star. Raise k, and let the room say when it stops improving.
"""

# %% [markdown] slide="slide"
"""
## Question: with unlimited rows, how good is k = 1?

The classes overlap.

- **A.** It makes no mistakes
- **B.** It reaches the Bayes error
- **C.** It stays above the Bayes error
"""

# %% [markdown] slide="fragment" tags=["answer"]
"""
**C.** But by how much? That takes three steps.
"""

# %% [markdown] slide="notes"
"""
**Minute 19.** The usual wrong answer is A, since some row lies on the query. That row has the query's features, but not its label.
"""

# %% [markdown] slide="slide"
"""
## Step 1: the neighbors close in on the query
"""

# %% slide="-" alt="The ring from a query to its nearest row shrinks as the rows grow from 20 to 2,000."
for rows in 20, 200, 2000:
    X, y = sample(rows)
    ax = plot_neighbors(KNNClassifier(1).fit(X, y), X, y, [0.6, 1], ax=plt.subplots()[1])
    ax.set(title=f"n = {rows:,}", xlim=(-1.5, 2.5), ylim=(0, 2), xlabel="x1", ylabel="x2")
    plt.show()

# %% [markdown] slide="notes"
"""
**Minute 22.** In the limit the nearest row lies at the query's own spot. If the probability changes smoothly, it is a B with the same probability, p.
"""

# %% [markdown] slide="slide"
"""
## Step 2: the two labels are two flips of one coin

| | Neighbor is B | Neighbor is A |
|---|---|---|
| **Query is B** | $p^2$ | $p(1-p)$ |
| **Query is A** | $(1-p)p$ | $(1-p)^2$ |
"""

# %% [markdown] slide="fragment"
"""
They differ with probability $2p(1-p)$.
"""

# %% [markdown] slide="notes"
"""
**Minute 24.** Ask which cells are mistakes. Point back to the 42 on the board. The usual slip is to count only one of the two cells.
"""

# %% [markdown] slide="slide"
"""
## Step 3: that is at most twice the best error
"""

# %% slide="-" alt="Against p, the best rule's error is a tent. One neighbor's is an arch above it, and below twice the tent."
p = np.linspace(0, 1, 201)
best = np.minimum(p, 1 - p)
curves = [(best, "k-", _("best rule")), (2 * p * (1 - p), "C1-", _("one neighbor")),
          (2 * best, "k:", _("twice the best"))]
for count in 1, 2, 3:
    ax = plt.subplots()[1]
    for curve, style, name in curves[:count]:
        ax.plot(p, curve, style, label=name)
    ax.set(xlabel=_("probability of B, p"), ylabel=_("chance of a mistake"), ylim=(0, 1.05))
    ax.legend(loc="upper left")
    plt.show()

# %% [markdown] slide="notes"
"""
**Minute 27.** Call the tent e. The arch is 2e(1 − e), and 1 − e is at most 1. The two agree where the label is certain, and where it is a fair coin.
"""

# %% [markdown] slide="slide"
r"""
## Cover and Hart: one neighbor is within a factor of two

For two classes, as the rows grow without limit:

$$R^* \le R_{1} \le 2R^*(1 - R^*)$$
"""

# %% [markdown] slide="fragment"
"""
With a Bayes error of 10 in 100, one neighbor makes at most 18.
"""

# %% [markdown] slide="notes"
"""
**Minute 30.** This is from 1967. We averaged step 3 over all spots. The arch bends downward, so its mean is at most its value at the mean, by Jensen's inequality.
"""

# %% [markdown] slide="slide"
"""
## A slowly growing k closes the rest of the gap
"""

# %% [markdown] slide="-" figure="learning-curves"

# %% [markdown] slide="fragment"
r"""
Stone, 1977: it is enough that $k \to \infty$ and $k/n \to 0$.
"""

# %% [markdown] slide="notes"
"""
**Minute 33.** The first condition removes the variance, and the second the bias. Ask whether k = n/2 meets both. It does not.
"""

# %% [markdown] slide="slide"
"""
## Question: how wide is a neighborhood with 10 features?

Rows fill a cube evenly. A small cube holds 1 row in 100. Its side is about:

- **A.** 1/100 of the range
- **B.** 1/10 of the range
- **C.** 2/3 of the range
"""

# %% [markdown] slide="fragment" tags=["answer"]
"""
**C.** The side $s$ must give $s^{10} = 1/100$.
"""

# %% [markdown] slide="notes"
"""
**Minute 35.** The usual wrong answer is B, which is right for two features. Step 1 of our proof needed the neighbor to be near.
"""

# %% [markdown] slide="slide"
"""
## More rows hardly help: the curse of dimensionality
"""

# %% [markdown] slide="-" figure="neighborhood-width"

# %% [markdown] slide="fragment"
"""
To hold k of $n$ rows, the width must be $(k/n)^{1/d}$.
"""

# %% [markdown] slide="notes"
"""
**Minute 38.** At 10 features, a thousand times as many rows only halve the width. The theorems hold, but the rows that they need do not exist.
"""

# %% [markdown] slide="slide"
"""
## And all the distances become alike
"""

# %% slide="-" alt="The distances from one point to 2,000 others crowd toward the largest as features are added."
for features in 2, 20, 500:
    cloud = np.random.default_rng(0).random((2001, features))
    distances = np.linalg.norm(cloud[1:] - cloud[0], axis=1)
    ax = plt.subplots()[1]
    ax.hist(distances / distances.max(), np.linspace(0, 1, 51))
    ax.set(title=_(f"{features} features"), xlabel=_("distance, as a share of the largest"), yticks=[])
    plt.show()

# %% [markdown] slide="notes"
"""
**Minute 40.** A squared distance is a sum of many independent parts, so it settles near its mean. At the last step, ask how much "nearest" still means.
"""

# %% [markdown] slide="slide"
"""
## So useless features drown the useful ones
"""

# %% [markdown] slide="-" figure="curse"

# %% [markdown] slide="fragment"
"""
All four real measurements are still there.
"""

# %% [markdown] slide="notes"
"""
**Minute 42.** Students expect that more data cannot hurt. More rows help. More columns help only if they say something about the label.
"""

# %% [markdown] slide="slide"
"""
## Real data often lies on a thin surface
"""

# %% [markdown] slide="-" figure="thin-surface"

# %% [markdown] slide="fragment"
"""
What counts is this **intrinsic dimension**. For digits of 64 pixels, a rough estimate is 6.
"""

# %% [markdown] slide="notes"
"""
**Minute 44.** Ask why 64 features work on the digits, after all this. Their pixels vary together: slant, thickness and a few more things fix the rest.
"""

# %% [markdown] slide="slide"
"""
## kNN does assume that near means alike
"""

# %% [markdown] slide="-" figure="shifted-digits"

# %% [markdown] slide="fragment"
"""
Scrambling all images alike changes no answer. A shift costs a third of them.
"""

# %% [markdown] slide="notes"
"""
**Minute 47.** Ask first which hurts more. The usual answer is the scramble. But a sum is the same in any order, and a shift moves the ink to other pixels.
"""

# %% [markdown] slide="slide"
"""
## The guarantee is real, if the neighbors are really near

- No model beats the Bayes error
- In the limit, k = 1 is within twice that, and k = √n reaches it
- A high intrinsic dimension puts the limit out of reach
"""

# %% [markdown] slide="notes"
"""
**Minute 49.** Next time: features that make near mean alike, and how to search a billion of them.
"""
