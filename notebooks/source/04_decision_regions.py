# %% [markdown] slide="slide"
"""
# 4. What would the model say everywhere?

One query shows one answer. Ask at every point of the map, and you see the whole model in one picture. You will be able to draw that picture, and to tell from it when k is too small or too large.

*About ${minutes} minutes.*
"""

# %% slide="skip"
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from knn_teach import (
    KNNClassifier,
    playground,
    plot_regions,
    plot_sweep,
    start_lesson,
    sweep_k,
    train_test_split,
)

plt.style.use("knn_teach.lesson")
start_lesson("decision_regions", language=_("en"))  # a restart forgets all of this

# %% [markdown] slide="slide"
"""
## A made-up forest

This time we invent the data, so that we know the truth behind it. In a forest 10 km square, pines grow in the north, birches in the southwest and oaks in the southeast. But birds carry seeds around, so one tree in five is of a random kind. A tree's two features are its position. You need not follow the code that plants them: `rng` supplies random numbers, and `pd` is pandas, the library behind our tables.
"""

# %%
rng = np.random.default_rng(0)
X = pd.DataFrame(rng.uniform(0, 10, (400, 2)), columns=["km east", "km north"])

y = pd.Series("birch", index=X.index)
y[X["km east"] > 6] = "oak"
y[X["km north"] > 5.5 + abs(X["km east"] - 6) / 2] = "pine"
stray = rng.random(400) < 1 / 5
y[stray] = rng.choice(["birch", "oak", "pine"], stray.sum())
X.assign(kind=y).head(3).round(1)

# %% [markdown] slide="slide"
"""
Before going on, we put half of the trees aside, chosen at random. The model gets the other half, the training rows, and never sees these **test rows**, or **test set**. Later they will play the part of new trees.
"""

# %% slide="fragment"
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.5)
print(_(f"{len(X_train)} training rows and {len(X_test)} test rows"))

# %% [markdown] slide="slide"
"""
## Ask on a grid

Take 36 spots, 2 km apart, and ask the model what kind of tree it expects at each. We print the first letter of each answer. What pattern will the letters make?
"""

# %% slide="fragment"
model = KNNClassifier(k=15).fit(X_train, y_train)

for north in [10, 8, 6, 4, 2, 0]:
    answers = model.predict([[east, north] for east in [0, 2, 4, 6, 8, 10]])
    print("   ".join([kind[0] for kind in answers]))

# %% [markdown] slide="slide"
"""
The three territories are there, though we never told the model about them. Now swap the letters for colors and make the grid finer, which is all that `plot_regions` does.
"""

# %% slide="fragment" tags=["fig-grid-to-regions"] alt="Three maps of the forest on grids of 6, 20 and 300 cells a side. The blocky colored areas sharpen into three regions."
fig, axes = plt.subplots(1, 3, figsize=(12.5, 4.6), sharey=True)
for ax, side in zip(axes, [6, 20, 300]):
    plot_regions(model, X_train, y_train, ax=ax, resolution=side, legend=ax is axes[-1])
    ax.set_title(_(f"{side * side:,} queries"))
    ax.label_outer()
fig.suptitle(_("Ask at enough points, and the regions appear"))
plt.show()

# %% [markdown] slide="fragment"
"""
Each colored area is a **decision region**: all the queries that get one answer. The line where two regions meet is a **decision boundary**. Nobody drew those lines, and the model stores none. They follow from the training rows and the vote, and more rows allow more detail. A method that fixes no formula in advance is called **nonparametric**.
"""

# %% [markdown] slide="slide"
"""
## At k = 1, every row owns a patch

With one neighbor, a query takes the label of the single nearest row. To see what that does, take just ten trees and give each a label of its own. What shape will the regions be?
"""

# %% slide="fragment" tags=["fig-voronoi"] alt="Ten trees, each inside its own straight-edged colored patch."
few = X_train.head(10)
names = range(10)

ax = plot_regions(KNNClassifier(k=1).fit(few, names), few, names, resolution=600, legend=False)
ax.set_title(_("At k = 1, each row owns a patch"))
plt.show()

# %% [markdown] slide="fragment"
"""
Each is a patch with straight edges, called a **Voronoi cell**. Every edge lies exactly halfway between two rows. The regions at k = 1 are these patches, colored by class, so even one stray tree gets a territory of its own.
"""

# %% [markdown] slide="slide"
"""
## Too small, too large

To compare values of k we need a score. **Accuracy** is the share of predictions that are right, and the **error rate** is the share that are wrong. `==` compares every prediction with its true label, and since True counts as 1 and False as 0, the mean is the accuracy.
"""

# %%
is_right = model.predict(X_test) == y_test
print(_(f"{is_right.sum()} of {len(is_right)} right, an accuracy of {is_right.mean()}"))

# %% [markdown] slide="fragment"
"""
`score` does that in one call, and `:.1%` prints a share as a percentage. Here is k = 1 on the training rows and then on the test rows. Which will be higher?
"""

# %% slide="fragment"
one = KNNClassifier(k=1).fit(X_train, y_train)
print(_(f"training: {one.score(X_train, y_train):.1%}"))
print(_(f"test:     {one.score(X_test, y_test):.1%}"))

# %% [markdown] slide="fragment"
"""
On the training rows it scores 100.0%, but that proves nothing: each row's nearest neighbor is itself. Only the 67.0% on the test rows tells us how well it **generalizes**, or does on new trees.
"""

# %% [markdown] slide="slide"
"""
`sweep_k` scores a fitted model at many values of k in one call. We take it all the way to k = 200, where every training row votes.
"""

# %% slide="fragment"
ks = [1, 3, 5, 9, 15, 25, 50, 100, 150, 200]
on_training = sweep_k(model, X_train, y_train, ks)
on_test = sweep_k(model, X_test, y_test, ks)
on_test.round(3)

# %% [markdown] slide="slide"
"""
Now the regions and the scores together, on a k axis that is stretched at the small end. What does the map look like when every row votes, and why?
"""

# %% slide="fragment" tags=["fig-decision-regions"] alt="Above, the forest's regions at k of 1, full of islands; at k of 15, three smooth areas; and at k of 200, all one color. Below, training accuracy falls from 100 percent while test accuracy first rises and then collapses."
fig, axes = plt.subplot_mosaic("abc;ddd", figsize=(12.5, 5.9), height_ratios=[1.7, 1])
fig.get_layout_engine().set(hspace=0.06)
verdicts = {1: _("overfits"), 15: _("about right"), 200: _("underfits")}
for name, (k, verdict) in zip("abc", verdicts.items()):
    fitted = KNNClassifier(k).fit(X_train, y_train)
    plot_regions(fitted, X_train, y_train, ax=axes[name], legend=name == "c")
    axes[name].set(title=f"k = {k}: {verdict}", xticks=[0, 5, 10], yticks=[0, 5, 10])
    axes["d"].axvline(k, color="0.85", zorder=0)
axes["d"].set(xscale="log", xticks=ks)
plot_sweep(on_training, ax=axes["d"], label=_("training rows"), color="0.55", linestyle="--")
plot_sweep(on_test, ax=axes["d"], label=_("test rows"), color="black")
axes["d"].legend(loc="lower left", bbox_to_anchor=(0.1, 0))
fig.suptitle(_("A small k follows every stray tree, and a large k misses the pattern"))
plt.show()

# %% [markdown] slide="fragment"
"""
At k = 1, stray trees make small islands of their own. We made this forest, so we know that those are accidents. The model has fitted the accidents, and does far better on its training rows than on new ones. That is **overfitting**. Another 200 trees would put the islands elsewhere, so we also say that the model has high **variance**.
"""

# %% [markdown] slide="slide"
"""
At k = 200 the same rows vote on every query, so the most common tree among them always wins. That is oak, by the luck of the sample: birches have more land. The model is too simple for even its training rows. That is **underfitting**. Any other 200 trees would also give a map of one color, so we say that it has high **bias**. The score of always giving the most common answer is a **baseline**: an accuracy means little until you compare it with that.

A good k lies between the two. Even that gets some trees wrong, and it must: no position can tell you where a bird dropped a seed. We have looked at the test rows only to see this shape. Lesson 7 shows how to choose k without them.
"""

# %% [markdown] slide="slide" tags=["screen-only"]
"""
## Try it yourself

Pick an island, and step k upward: click the slider's handle, and use the arrow keys. How soon does your island disappear? Why does nothing happen between k = 1 and k = 2?
"""

# %% slide="fragment" menus=[] alt="A playground of the forest at k of 1, with small islands around stray trees."
playground(X_train, y_train, k=1)

# %% [markdown] slide="fragment"
"""
Most islands go at k = 3, when a lone tree can be outvoted. Two neighbors either agree or tie, and a tie goes to the nearer one, so k = 2 always gives the same answer as k = 1.
"""

# %% [markdown] slide="slide"
"""
### Exercise 1: count the boundaries

Stay `3.5` km north, and walk east. The cell below gives a query for every 100 meters of the walk. How many times does the answer of a model with **k = 1**, fit on the training rows, change from one query to the next?
"""

# %%
walk = [[step / 10, 3.5] for step in range(101)]

# %% tags=["exercise"]
crossings = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("crossings")

# %% [markdown] tags=["hint"]
"""
`answers[1:]` is the array without its first item, and `answers[:-1]` is the array without its last. Compare the two with `!=`, and count the Trues with `.sum()`.
"""

# %% tags=["solution"]
on_walk = KNNClassifier(k=1).fit(X_train, y_train).predict(walk)
crossings = (on_walk[1:] != on_walk[:-1]).sum()

# %% [markdown] tags=["solution"]
"""
The true forest has one border on this walk, at 6 km east. The others go around stray trees. Try k = 15 too.
"""

# %% [markdown] slide="slide"
"""
### Exercise 2: the best possible score

Suppose that you knew the true borders exactly. One tree in five is still of a random kind, with birch, oak and pine equally likely. What accuracy would you expect on new trees, as a number between 0 and 1?
"""

# %% tags=["exercise"]
ceiling = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("ceiling")

# %% [markdown] tags=["hint"]
"""
You get all the ordinary trees right. A tree of a random kind may happen to be the kind that you predict. How often?
"""

# %% tags=["solution"]
ceiling = 4 / 5 + 1 / 5 * 1 / 3

# %% [markdown] tags=["solution"]
"""
No model can expect to do better, however many rows it has. Lesson 14 returns to this limit.
"""

# %% [markdown] slide="slide"
"""
## Concept question 1

Model P scores 100 of 100 on its training rows, and model Q scores 85. Which will do better on new rows?

- **A.** P, since it has learned the pattern without a mistake.
- **B.** Q, since a perfect score means overfitting.
- **C.** Either one, since both were scored on rows that they know.
"""

# %% [markdown] tags=["answer"]
"""
- **A:** At k = 1 each training row finds itself, even if the labels are nonsense.
- **B:** It may mean overfitting, or it may mean that the problem is easy.
- **C is right.** Only rows that the models have not seen can decide.
"""

# %% [markdown] slide="slide"
"""
## Concept question 2

You raise k from 1 to 50. What happens to the model?

- **A.** It gets simpler, since each answer averages more rows.
- **B.** It gets more complex, since each answer uses more rows.
- **C.** It gets more accurate at every step, since more rows vote.
"""

# %% [markdown] tags=["answer"]
"""
- **A is right.** Its boundaries become smoother. The variance falls and the bias rises.
- **B:** A larger number looks like more complexity, but here it means more smoothing.
- **C:** Only at first. The extra votes come from farther and farther away.
"""

# %% [markdown] slide="slide"
"""
## What to take away

- Decision regions are just predictions, made at every point of a grid.
- A small k overfits and a large k underfits.
- Judge a model on rows that it has not seen.

Next: [How should you choose k?](07_choosing_k.ipynb)
"""
