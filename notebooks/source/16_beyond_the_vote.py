# %% [markdown] slide="slide"
"""
# 16. What can neighbors do without a label?

Most tables have no column to predict. Working with such a table is called **unsupervised learning**, and neighbors are useful there too. You will be able to find odd rows, fill gaps and recommend films, and to test each against a baseline.

*About ${minutes} minutes. It builds on lesson 8's scaling.*
"""

# %% slide="skip"
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from knn_teach import NearestNeighbors, load, start_lesson

plt.style.use("knn_teach.lesson")
start_lesson("beyond_the_vote", language=_("en"))  # a restart forgets all of this

# %% [markdown] slide="slide"
"""
## Find the odd rows

We take the penguins' flippers and masses, without their species, and make three typing errors. Each wrong value would be ordinary for some other penguin.
"""

# %%
penguins, _ = load("penguins")
typed = penguins[["flipper_length_mm", "body_mass_g"]].copy()
typed.loc[20, "flipper_length_mm"] = 228  # it was 180
typed.loc[168, "body_mass_g"] = 3600  # it was 6300
typed.loc[286, "body_mass_g"] = 5700  # it was 3700
mistyped = [20, 168, 286]
typed.loc[mistyped]

# %% [markdown] slide="slide"
"""
The usual check looks at one column at a time, and reports any value with a z-score beyond 3. How many of the errors will it find?
"""

# %% slide="fragment"
z_scores = (typed - typed.mean()) / typed.std()
print(_("rows reported:"), (z_scores.abs() > 3).any(axis=1).sum())

# %% [markdown] slide="fragment"
"""
None. What is odd is the *combination*: long flippers on a light bird, or short flippers on a heavy one.
"""

# %% [markdown] slide="slide"
"""
An odd row is one that is **far from its neighbors**. `NearestNeighbors` is the search inside our models, with no labels. With no query, `kneighbors()` gives each row's nearest *other* rows. We score each row by its distance to the fifth of them. Which rows score highest?
"""

# %% slide="fragment"
distances, _ = NearestNeighbors(k=5, scale="standard").fit(typed).kneighbors()
oddness = pd.Series(distances[:, -1], typed.index)
oddness.nlargest(6).round(2)

# %% slide="slide" tags=["fig-odd-rows"] alt="On the left, penguins by flipper and mass form a rising band, and three marked rows lie far off it. On the right, those three have much larger neighbor distances than any other row."
suspects = oddness.nlargest(len(mistyped)).index

fig, (left, right) = plt.subplots(1, 2, figsize=(13, 5.2), width_ratios=[1, 1.2])
left.scatter(*typed.to_numpy().T, s=22, color="0.6")
left.scatter(*typed.loc[suspects].to_numpy().T, s=70, color="C1", marker="D")
for row, lift in zip(suspects, [10, -24, 10]):
    place = typed.loc[row]
    left.annotate(_(f"row {row}"), place, (0, lift), textcoords="offset points", ha="center")
left.set(xlabel=_("flipper length (mm)"), ylabel=_("body mass (g)"))
left.set_aspect(typed.std().iloc[0] / typed.std().iloc[1])
highest = oddness.nlargest(12)
colors = np.where(highest.index.isin(suspects), "C1", "0.6")
right.bar(highest.index.astype(str), highest, color=colors)
right.set(xlabel=_("the oddest rows"), ylabel=_(f"distance to neighbor {distances.shape[1]} (z-scores)"))
caught = suspects.isin(mistyped).sum()
fig.suptitle(_(f"Of the {len(suspects)} oddest rows, {caught} are our errors"))
plt.show()

# %% [markdown] slide="fragment"
"""
This is **anomaly detection**, or outlier detection. It is used to find faulty machines and stolen cards. A high score is **a reason to look, and not a reason to delete**: the next rows in the list are real penguins.
"""

# %% [markdown] slide="slide"
"""
### Exercise 1: an error that hides

Someone pasted one very odd row three more times, so the table holds four equal copies of it. We score each row by its distance to its k-th nearest other row. What is the smallest k at which those rows get a high score?
"""

# %% tags=["exercise"]
revealing_k = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("revealing_k")

# %% [markdown] tags=["hint"]
"""
Take one of the copies, and list its neighbors, nearest first. It is not its own neighbor. How many are at distance 0?
"""

# %% tags=["solution"]
revealing_k = 4

# %% [markdown] tags=["solution"]
"""
At any smaller k they score 0, and look like the most ordinary rows in the table. Choose k at least as large as any group of odd rows that you want to find.
"""

# %% [markdown] slide="slide"
"""
## Fill the gaps

Real tables have empty cells, and kNN cannot measure a distance to one. Filling them is called **imputation**. The baseline puts the column's mean in every gap. But a bird's other measurements tell us which birds are like it, and we can take *their* mean.
"""

# %%
def fill(table, column):
    is_gap = table[column].isna()
    others, known = table.drop(columns=column), table.loc[~is_gap, column]
    search = NearestNeighbors(k=5, scale="standard").fit(others[~is_gap])
    _, nearest = search.kneighbors(others[is_gap])  # (gaps, k)
    return known.to_numpy()[nearest].mean(axis=1)

# %% [markdown] slide="slide"
"""
That is kNN regression, as in lesson 11, with any column as the label. To test it we need the true values, so we **hide cells that we know**: a fifth of the flippers. Which filling comes closer?
"""

# %%
penguins, _ = load("penguins")
hidden = np.random.default_rng(0).random(len(penguins)) < 1 / 5


def hide_and_fill(table, column):
    with_gaps = table.copy()
    with_gaps.loc[hidden, column] = np.nan  # NaN, "not a number", marks a gap
    by_mean = np.full(hidden.sum(), with_gaps[column].mean())
    return table.loc[hidden, column], by_mean, fill(with_gaps, column)


gappy = "flipper_length_mm"
truth, by_mean, by_neighbors = hide_and_fill(penguins, gappy)
print(hidden.sum(), _("cells hidden"))

# %% slide="slide" tags=["fig-imputation"] alt="Filled against true flipper lengths. The column's mean gives a level row of points, and the neighbors give points close to the diagonal."
fig, axes = plt.subplots(1, 2, figsize=(11, 5.4), sharey=True)
for ax, name, filled in zip(axes, [_("the column's mean"), _("neighbors")], [by_mean, by_neighbors]):
    ax.plot(*[[truth.min(), truth.max()]] * 2, color="0.6", linestyle="--", zorder=0)
    ax.scatter(truth, filled, alpha=0.7)
    ax.set(title=_(f"{name}: off by {np.abs(filled - truth).mean():.1f}"), aspect="equal",
           xlabel=_(f"true value of {gappy}"))
axes[0].set_ylabel(_("filled in"))
fig.suptitle(_("A perfect filling would lie on the dashed line"))
plt.show()

# %% [markdown] slide="fragment"
"""
The mean makes every bird average, and so invents birds that do not exist: light ones with long flippers. The neighbors keep the relation between the columns.
"""

# %% [markdown] slide="slide"
"""
Does that hold for every column? We add one of random numbers, and compare the mean absolute errors.
"""

# %% slide="fragment"
wider = penguins.assign(random=np.random.default_rng(1).normal(size=len(penguins)))


def misses(column):
    true_values, *fillings = hide_and_fill(wider, column)
    return [np.abs(filled - true_values).mean() for filled in fillings]


pd.DataFrame(map(misses, wider), wider.columns, ["mean", "neighbors"]).round(2)

# %% [markdown] slide="fragment"
"""
**Neighbors help only where the other columns say something about the gap.** For the random column they do worse than the mean. Our gaps were also random. If only the heaviest birds could not be weighed, no heavy neighbor is left to copy from, and this test would not show it.
"""

# %% [markdown] slide="slide"
"""
## Recommend a film

We end where we began, with films. We make up 500 viewers and 60 films in six genres. Each viewer has a favorite genre, and some films are liked more by everyone. The table holds a 1 where a viewer has liked a film. **The method will see no genres**, only these 0s and 1s. You need not follow the code that makes them.
"""

# %%
rng = np.random.default_rng(0)
genres = [_("action"), _("comedy"), _("drama"), _("horror"), _("romance"), _("western")]
titles = np.array([f"{genre} {number}" for genre in genres for number in range(10)])
viewers = 500
favorites = rng.integers(0, len(genres), viewers)
is_favorite = np.array([np.arange(len(titles)) // 10 == genre for genre in favorites])
chances = rng.uniform(0.4, 1.8, len(titles)) * np.where(is_favorite, 0.5, 0.05)
liked = (rng.random(chances.shape) < chances).astype(int)  # (viewers, films)
print(_("viewer 0 liked:"), ", ".join(titles[liked[0] == 1]))

# %% [markdown] slide="slide"
"""
A viewer is a row, and two viewers are near if they liked the same films. Some like many more films than others, so we use cosine distance. Then we count the likes among the neighbors, and **recommend the most liked films that the viewer has not liked yet**. What will viewer 0 get?
"""

# %% slide="fragment"
def top_five(votes, liked):
    unseen_votes = np.where(liked == 1, -1, votes)
    return np.argsort(-unseen_votes, axis=1, kind="stable")[:, :5]  # (viewers, 5)


def recommend(liked, k):
    _, nearest = NearestNeighbors(k, metric="cosine").fit(liked).kneighbors()
    return top_five(liked[nearest].sum(axis=1), liked)


print(_("neighbors:   "), ", ".join(titles[recommend(liked, k=20)[0]]))
print(_("most popular:"), ", ".join(titles[top_five(liked.sum(axis=0), liked)[0]]))

# %% [markdown] slide="fragment"
"""
The neighbors have found this viewer's taste. Using other people's choices like this is called **collaborative filtering**. The second line is the baseline: the same popular films for everyone.
"""

# %% [markdown] slide="slide"
"""
We test as we did for the gaps. We hide one liked film from each viewer, and count how often it is among their five recommendations. That share is the **hit rate**.
"""

# %% slide="fragment"
picker = np.random.default_rng(1)
fans = liked[liked.any(axis=1)]  # the viewers who have a like to hide
secrets = [picker.choice(np.flatnonzero(likes)) for likes in fans]
known = fans.copy()
for viewer, film in enumerate(secrets):
    known[viewer, film] = 0


def hit_rate(recommended):
    return np.mean([film in five for film, five in zip(secrets, recommended)])


popular = hit_rate(top_five(known.sum(axis=0), known))
ks = [k for k in [1, 3, 10, 30, 100, 200] if k < len(known) - 1] + [len(known) - 1]
hits = pd.Series({k: hit_rate(recommend(known, k)) for k in ks})
print(_(f"most popular: {popular:.0%}"))
print(_("neighbors:   "), ", ".join(_(f"{rate:.0%} at k = {k}") for k, rate in hits.head(4).items()))

# %% [markdown] slide="slide"
"""
What will happen at the largest k, when every other viewer is a neighbor?
"""

# %% slide="fragment" tags=["fig-recommendations"] alt="Hit rate against k. It rises far above the level line of the most popular films, and falls back to that line when every viewer is a neighbor."
fig, ax = plt.subplots(figsize=(9, 5))
ax.plot(100 * hits, marker="o", label=_("similar viewers"))
ax.axhline(100 * popular, color="C1", linestyle="--", label=_("most popular"))
ax.set(xscale="log", xlabel="k", ylabel=_("hit rate (%)"), ylim=(0, None))
ax.set_xticks(hits.index, hits.index)
ax.minorticks_off()
ax.legend(loc="lower center")
ax.set_title(_(f"At k = {hits.idxmax()} the hit rate is {hits.max():.0%}, against {popular:.0%}"))
plt.show()

# %% [markdown] slide="fragment"
"""
**It becomes the baseline**, just as a classifier with the largest k always gives the most common class. These hidden films have now helped to choose k, so a final test would hide others. Our viewers have simple tastes, so expect a smaller gain on real ones. And a new viewer, with no likes, has no real neighbors. That is the **cold start** problem, and the popular films are the usual answer to it.
"""

# %% [markdown] slide="slide"
"""
### Exercise 2: a distance for likes

The **Jaccard distance** between two viewers is a share. Of the films that at least one of them liked, it is the share that only one of them liked. Write it for two NumPy arrays of 0s and 1s, which hold at least one 1 between them. Do not change either array.
"""

# %% tags=["exercise"]
def jaccard(a, b):
    return ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("jaccard")

# %% [markdown] tags=["hint"]
"""
`a + b` is 2 where both liked a film, 1 where only one did, and 0 where neither did.
"""

# %% tags=["solution"]
def jaccard(a, b):
    likes = a + b
    return (likes == 1).sum() / (likes > 0).sum()

# %% [markdown] tags=["solution"]
"""
Films that neither viewer liked do not count. That matters, because any two people have thousands of unseen films in common.
"""

# %% [markdown] slide="slide"
"""
## Concept question 1

You look for odd rows with `search.kneighbors(X)`, on the same `X` that you fit, at k = 1. What do you get?

- **A.** Each row's distance to the most similar other row.
- **B.** A distance of 0 for every row.
- **C.** A distance of 0 for the ordinary rows only.
"""

# %% [markdown] tags=["answer"]
"""
- **A:** That is `kneighbors()`, with no query.
- **B is right.** Each row is passed as a new query, and finds itself.
- **C:** An odd row is in the table too, so it also finds itself.
"""

# %% [markdown] slide="slide"
"""
## Concept question 2

You fill the gaps in a table from neighbors, and then split it into training and test rows. What is wrong?

- **A.** Nothing: the filling never used the label.
- **B.** Rows with gaps should always be deleted instead.
- **C.** Test rows have helped to fill training rows.
"""

# %% [markdown] tags=["answer"]
"""
- **A:** Scaling does not use it either, and must still be learned from the training rows.
- **B:** That loses rows, and a real query with a gap still needs an answer.
- **C is right.** That is a leak. Split first, and take the neighbors from the training rows only.
"""

# %% [markdown] slide="slide"
"""
## Concept question 3

A recommender has a hit rate of 30 in 100. Is it good?

- **A.** It is, if the most popular films score well below that.
- **B.** It is not: it misses more often than it hits.
- **C.** It is, if films that are picked at random score below that.
"""

# %% [markdown] tags=["answer"]
"""
- **A is right.** If a few films get most of the likes, the baseline may do as well.
- **B:** A miss only means that the one hidden film was not listed. The others may be good too.
- **C:** Random picks are far too easy a baseline.
"""

# %% [markdown] slide="slide"
"""
## What to take away

- A row that is far from its neighbors is odd, even if each of its values is ordinary.
- Neighbors can fill a gap or suggest an item. To test that, hide something that you know, and compare with a baseline.
- Every use rests on the idea of lesson 1: choose a distance under which near means alike.

That is the end of the course. In its manual, `docs/notation.md` puts the formulas on one page, and `docs/glossary.md` lists the terms and says what to read next.
"""
