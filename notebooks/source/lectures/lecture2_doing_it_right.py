# %% [markdown] slide="slide"
"""
# Lecture 2. Get a score that you can believe

Choosing k, scaling, leaks, and other models
"""

# %% [markdown] slide="notes"
"""
**Minute 0.** Today the method stays the same. Every mistake that we meet gives a score that looks fine. For practice, set lessons 7, 8 and 17.
"""

# %% slide="skip"
import matplotlib.pyplot as plt
import numpy as np

from knn_teach import (
    KNNClassifier,
    cross_validate_k,
    load,
    playground,
    start_lesson,
    sweep_k,
)

plt.style.use(["knn_teach.lesson", "knn_teach.lecture"])
start_lesson("choosing_k", language=_("en"))

penguins, species = load("penguins")
birds = penguins[["bill_length_mm", "body_mass_g"]]

# %% [markdown] slide="slide"
"""
## One test score is partly luck
"""

# %% [markdown] slide="-" figure="iris-luck"

# %% [markdown] slide="fragment"
"""
Only the split changed. A lead of one point means little.
"""

# %% [markdown] slide="notes"
"""
**Minute 1.** Recall the three steps: measure, keep, vote. Here one program is run on 200 random splits of the irises. With 50 test rows, one flower is two points.
"""

# %% [markdown] slide="slide"
"""
## Question: can the best of 25 values of k predict coin flips?

We try each on 50 test rows, and report the best. We expect:

- **A.** About 50 in 100
- **B.** About 60 in 100
- **C.** About 100 in 100
"""

# %% [markdown] slide="fragment" tags=["answer"]
"""
**B.** Among 25 useless models, one is the luckiest, and we picked it.
"""

# %% [markdown] slide="notes"
"""
**Minute 3.** The usual wrong answer is A, since the model never trained on those rows. But choosing is a kind of training.
"""

# %% [markdown] slide="slide"
"""
## The winner's luck does not come back
"""

# %% slide="-" alt="Accuracy on coin flips against k. On 50 rows it wanders, and its peak is starred. On fresh rows it is level at one half."
rng, ks = np.random.default_rng(10), range(1, 26)
flips = [(rng.random((n, 2)), rng.choice(["heads", "tails"], n)) for n in (200, 50, 5000)]
model = KNNClassifier().fit(*flips[0])
chosen, fresh = (100 * sweep_k(model, *rows, ks)["accuracy"] for rows in flips[1:])
for step in range(3):
    ax = plt.subplots()[1]
    ax.plot(chosen, "o-", label=_("50 test rows"))
    ax.plot(chosen.idxmax(), chosen.max(), "k*", markersize=26, visible=step > 0)
    if step == 2:
        ax.plot(fresh, "s-", label=_("5,000 fresh rows"))
    ax.set(xlabel="k", ylabel=_("accuracy (%)"), ylim=(25, 75))
    ax.legend(loc="lower left", ncols=2)
    plt.show()

# %% [markdown] slide="notes"
"""
**Minute 6.** First the curve, which seems to have a shape. Then the peak, which we would report. Then the truth. Rows that chose a model cannot also test it.
"""

# %% [markdown] slide="slide"
"""
## Here is data with something to learn
"""

# %% [markdown] slide="-" figure="wavy"

# %% [markdown] slide="notes"
"""
**Minute 8.** We made it, so we know the border. Some labels are flipped on purpose. A third of the rows are already locked away.
"""

# %% [markdown] slide="slide"
"""
## Cross-validation lets every training row judge once
"""

# %% [markdown] slide="-" figure="folds"

# %% [markdown] slide="fragment"
"""
The test rows take no part in choosing.
"""

# %% [markdown] slide="notes"
"""
**Minute 9.** Go through round 0 aloud: fit on four folds, and score the fifth. Warn that the k of "k-fold" is another k.
"""

# %% [markdown] slide="slide"
"""
## The curve has a broad top, so any k near it will do
"""

# %% [markdown] slide="-" figure="cross-validation"

# %% [markdown] slide="fragment"
"""
Fit that k on all the training rows, and test once.
"""

# %% [markdown] slide="notes"
"""
**Minute 11.** Overfitting is on the left, and underfitting on the right. Students often want to keep the best of the five models. Those were only for comparing.
"""

# %% [markdown] slide="slide"
"""
## More rows, or more noise, call for a larger k
"""

# %% [markdown] slide="-" figure="best-k"

# %% [markdown] slide="fragment"
"""
No rule such as "k is 5" holds everywhere.
"""

# %% [markdown] slide="notes"
"""
**Minute 13.** Ask for a guess before you show each side. More noise takes more votes to cancel, and more rows put those votes close by.
"""

# %% [markdown] slide="slide"
"""
## Question: which feature decides who is near?

One is a year, from 2020 to 2025. The other is an age, from 0 to 90.

- **A.** The year
- **B.** The age
- **C.** Both equally
"""

# %% [markdown] slide="fragment" tags=["answer"]
"""
**B.** Distance sees differences, so the spread matters, and the size does not.
"""

# %% [markdown] slide="notes"
"""
**Minute 15.** The usual wrong answer is A, because its numbers are larger. Add a million to every year, and ask which distance changed.
"""

# %% [markdown] slide="slide"
"""
## One penguin gets three answers in three units
"""

# %% [markdown] slide="-" figure="three-units"

# %% [markdown] slide="notes"
"""
**Minute 18.** In grams only the mass counts, and the regions are stripes. In kilograms the bill takes over. On the right, both have a say.
"""

# %% [markdown] slide="slide"
r"""
## A z-score gives every feature the same spread

$$z = \frac{x - \text{mean}}{\text{std}}$$
"""

# %% [markdown] slide="fragment"
"""
Take the mean and std from the **training rows**, and use them for every query.
"""

# %% [markdown] slide="fragment"
"""
If the features already share a unit, as pixels do, scaling may not help.
"""

# %% [markdown] slide="notes"
"""
**Minute 20.** Work one out: a mass of 5,000 g, with a mean of 4,200 and a std of 800, has a z-score of 1. Scaling is a hyperparameter, so cross-validate it.
"""

# %% [markdown] slide="slide"
"""
## The metric is a choice too
"""

# %% [markdown] slide="-" figure="minkowski"

# %% [markdown] slide="fragment"
r"""
Each shape holds the points at distance 1: $\left(\sum_j |x_j - q_j|^p\right)^{1/p} = 1$.
"""

# %% [markdown] slide="notes"
"""
**Minute 22.** Ask for the distance from (0, 0) to (3, 4) in each. It is 7 by Manhattan, 5 by Euclid and 4 by Chebyshev.
"""

# %% [markdown] slide="slide"
"""
## Another metric can pick another neighbor
"""

# %% [markdown] slide="-" figure="three-metrics"

# %% [markdown] slide="notes"
"""
**Minute 24.** Grow each shape until it touches a row. We placed these rows on purpose. On real data the metrics share many neighbors.
"""

# %% [markdown] slide="slide"
"""
## Here the scale matters more than the metric
"""

# %% slide="-" menus=["metric", "scale"] alt="A playground of the penguins, with menus for the metric and the scale."
playground(birds.drop(337), species.drop(337), query=birds.loc[337])

# %% [markdown] slide="notes"
"""
**Minute 25.** Change the metric first: apart from cosine, the stripes stay. Then set the scale to standard, and they go.
"""

# %% [markdown] slide="slide"
"""
## Names need a column each

| Island | is A | is B | is C |
|---|---|---|---|
| A | 1 | 0 | 0 |
| B | 0 | 1 | 0 |
| C | 0 | 0 | 1 |
"""

# %% [markdown] slide="fragment"
"""
With this **one-hot encoding**, any two islands are equally far apart.
"""

# %% [markdown] slide="notes"
"""
**Minute 28.** Ask what is wrong with 1, 2 and 3. It would put A twice as far from C as from B.
"""

# %% [markdown] slide="slide"
"""
## Question: what is wrong with this experiment?

From 2,000 columns, we keep the 20 that best match the label. Then we cross-validate.

- **A.** Nothing
- **B.** Too few columns are left
- **C.** The validation rows helped to pick the columns
"""

# %% [markdown] slide="fragment" tags=["answer"]
"""
**C.** That is a **leak**: we used what a real prediction would not have.
"""

# %% [markdown] slide="notes"
"""
**Minute 30.** The usual wrong answer is A, since we did cross-validate. The next slide shows how large the damage is.
"""

# %% [markdown] slide="slide"
"""
## A leak can find a pattern in pure noise
"""

# %% slide="-" alt="Two bars. The leaky experiment scores far above one half, and the same model scores one half on fresh rows."
noise, coin = np.random.default_rng(0).normal(size=(2060, 2000)), np.arange(2060) % 2
X, y = noise[:60], coin[:60]
kept = np.argsort(-np.abs(X[y == 0].mean(axis=0) - X[y == 1].mean(axis=0)))[:20]
leaky = cross_validate_k(KNNClassifier(), X[:, kept], y, [5])["mean"].item()
honest = KNNClassifier(5).fit(X[:, kept], y).score(noise[60:, kept], coin[60:])
for step in 0, 1:
    ax = plt.subplots()[1]
    names = [_("select, then cross-validate"), _("on fresh rows")]
    bars = ax.bar(names, [100 * leaky, 100 * honest * step], color=["C1", "C0"])
    ax.bar_label(bars, [f"{leaky:.0%}", f"{honest:.0%}" * step])
    ax.set(ylabel=_("accuracy (%)"), ylim=(0, 110))
    plt.show()

# %% [markdown] slide="notes"
"""
**Minute 33.** These are 60 rows of random numbers, with labels that mean nothing. Ask what fresh rows will score before you step.
"""

# %% [markdown] slide="slide"
"""
## Leaks come in three common kinds

- A step that **learned from all the rows**: scaling, selecting, filling gaps
"""

# %% [markdown] slide="fragment"
"""
- The **same person** in both the training and the test rows
"""

# %% [markdown] slide="fragment"
"""
- A feature that is **known only after** the label
"""

# %% [markdown] slide="notes"
"""
**Minute 35.** Ask for an example of each. The cures are a pipeline, a split by person, and asking what you will know at the moment of predicting.
"""

# %% [markdown] slide="slide"
"""
## With a rare class, accuracy hides the failure
"""

# %% [markdown] slide="-" figure="rare-class"

# %% [markdown] slide="fragment"
"""
**Recall**: the share of the ill that we find. **Precision**: the share of alarms that are true.
"""

# %% [markdown] slide="notes"
"""
**Minute 38.** The left rule scores higher, and finds nobody. Have the room work out both scores from the right matrix.
"""

# %% [markdown] slide="slide"
"""
## Each model assumes a shape of boundary
"""

# %% [markdown] slide="-" figure="three-models"

# %% [markdown] slide="notes"
"""
**Minute 41.** A linear model draws straight lines. A forest of decision trees draws steps. kNN follows the rows. Ask which is right: the picture cannot say.
"""

# %% [markdown] slide="slide"
"""
## Question: which model wins on three real tables?

- **A.** kNN, which can draw any shape
- **B.** The forest, which is the most complex
- **C.** It depends on the table
"""

# %% [markdown] slide="fragment" tags=["answer"]
"""
**C.** And some of the gaps are too small to trust.
"""

# %% [markdown] slide="notes"
"""
**Minute 43.** The usual wrong answer is B. The tables are handwritten digits, penguins, and outlines of vehicles.
"""

# %% [markdown] slide="slide"
"""
## kNN wins one, ties one, and loses one
"""

# %% [markdown] slide="-" figure="contest"

# %% [markdown] slide="fragment"
"""
Compare each gap with the spread between the folds.
"""

# %% [markdown] slide="notes"
"""
**Minute 45.** Each dot is a fold, and each panel has its own scale. k was chosen inside each round, which is nested cross-validation.
"""

# %% [markdown] slide="slide"
"""
## Useless features hand the win to a straight line
"""

# %% [markdown] slide="-" figure="line-against-knn"

# %% [markdown] slide="fragment"
"""
The line learns to ignore a column. kNN cannot.
"""

# %% [markdown] slide="notes"
"""
**Minute 47.** Here we predict a penguin's mass, by the mean of its neighbors. Lower is better. Lecture 3 says why the loss is so quick.
"""

# %% [markdown] slide="slide"
"""
## Split first, choose by cross-validation, test once

- Learn every step from the training rows alone
- Scale, unless the spreads mean something
- Compare with a baseline and a simple rival
"""

# %% [markdown] slide="notes"
"""
**Minute 49.** These habits belong to all of machine learning. Only the model changes.
"""
