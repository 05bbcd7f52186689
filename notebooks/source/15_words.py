# %% [markdown] slide="slide"
"""
# 15. Can you find a word from its meaning?

A dictionary takes a word and gives its meaning. We will build the reverse: type "a hot drink for the morning", and get the word. You will be able to search text by its neighbors, say what an embedding is, and make a search fast by reading only a few of the rows.

*About ${minutes} minutes. It builds on lesson 8's cosine distance.*
"""

# %% slide="skip"
import re
from collections import Counter

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from knn_teach import DATA, KNNClassifier, NearestNeighbors, cross_validate_k, embed, start_lesson

plt.style.use("knn_teach.lesson")
start_lesson("words", language=_("en"))  # a restart forgets all of this

# %% [markdown] slide="slide"
"""
## A small dictionary

These are 1,600 nouns from WordNet, a dictionary made at Princeton University. There are 200 of each of eight kinds, such as animal, food and feeling.
"""

# %%
pd.set_option("display.max_colwidth", 120)
words = pd.read_csv(DATA / "words.csv", index_col="word")
words.loc[["bee", "cocoa", "envy", "hotel"]]

# %% [markdown] slide="slide"
"""
## Count the words

kNN needs numbers. The simplest way is a column for every word, which holds how often a text uses it. This is called a **bag of words**, because it forgets their order. (`re.findall` cuts a text into runs of letters.)
"""

# %%
def count_words(texts):
    bags = [Counter(re.findall("[a-z]+", text.lower())) for text in texts]
    return pd.DataFrame(bags, dtype=float).fillna(0)


count_words(["a cat and a dog", "the dog sleeps"])

# %% [markdown] slide="slide"
"""
We count every definition in that way, and then our sentence, in the same columns. How many features is that?
"""

# %% slide="fragment"
def as_counts(sentence):
    return count_words([sentence]).reindex(columns=counts.columns, index=[0], fill_value=0)


counts = count_words(words["definition"])
sentence = "a hot drink for the morning"  # leave it for now; you can try your own below
counts.shape

# %% [markdown] slide="slide"
"""
There is nothing to vote on: we want the neighbors themselves. `NearestNeighbors` is the search inside our models, with no labels. Which five definitions are nearest?
"""

# %% slide="fragment"
def look_up(query, X, metric):
    distances, nearest = NearestNeighbors(k=5, metric=metric).fit(X).kneighbors(query)
    return words.iloc[nearest[0]][["definition"]].assign(distance=distances[0].round(2))


look_up(as_counts(sentence), counts, "euclidean")

# %% [markdown] slide="fragment"
"""
Nonsense, and all of it short. Every word that two texts do not share adds to their distance, so **short texts are near to everything**.
"""

# %% [markdown] slide="slide"
"""
## Ignore the length

Cosine distance compares only the proportions of the words. Is that enough?
"""

# %% slide="fragment"
look_up(as_counts(sentence), counts, "cosine")

# %% [markdown] slide="fragment"
"""
The neighbors are longer now, and still wrong. Look at what they share with our sentence: **"a", "for" and "the" count as much as "drink"**.
"""

# %% [markdown] slide="slide"
r"""
## Give rare words more weight

A word that is in most texts says little about any. So we multiply each count, the *term frequency* (TF), by a weight, the word's *inverse document frequency* (IDF). The result is called **TF-IDF**. The logarithm, log, turns a ratio of 1 into 0, and keeps large ratios from growing too fast.

$$\text{IDF} = \log \frac{\text{number of texts}}{\text{number of texts with the word}}$$
"""

# %%
weights = np.log(len(counts) / (counts > 0).sum())
weights[["a", "the", "for", "drink", "hot", "morning"]].round(1)

# %% [markdown] slide="slide"
"""
The search stays the same, and only the features change. Will it find a drink?
"""

# %% slide="fragment"
tfidf = counts * weights
look_up(as_counts(sentence) * weights, tfidf, "cosine")

# %% [markdown] slide="fragment"
"""
It does. But each of these definitions has one of our words in it: cocoa's says "hot". To these features, **"drink" and "beverage" are as different as "drink" and "elbow"**.
"""

# %% [markdown] slide="slide"
"""
## Features that carry meaning

An **embedding** is a row of numbers, or *vector*, that a neural network makes from a text. A neural network is a formula with millions of adjustable numbers. Ours, all-MiniLM-L6-v2, was adjusted on about a billion pairs of related texts, until it gave each pair nearby rows. We ran it beforehand, and `embed` looks up its results. How many features does it need?
"""

# %% slide="fragment"
embeddings = embed(words["definition"])
print(embeddings.shape)
print(embeddings[0, :6].round(2))

# %% [markdown] slide="fragment"
"""
Only 384, and no single one has a meaning that we could name. What matters is who is near.
"""

# %% [markdown] slide="slide"
"""
Here is the same search for the fourth time. Must a neighbor still share a word with our sentence?
"""

# %% slide="fragment"
look_up(embed(sentence), embeddings, "cosine")

# %% [markdown] slide="fragment"
"""
No: "a single serving of a beverage" shares only "a". Searching by meaning like this is called **semantic search**.
"""

# %% [markdown] slide="slide"
"""
### Try it yourself

Here is another sentence. Which features will find "grief"? <span class="notebook-only">Then type your own. TF-IDF works at once. For the embedding of a new sentence you need the network itself, and the cell says how to get it. Our dictionary is small, so many right answers are missing, and kNN will answer anyway.</span>
"""

# %% slide="fragment"
my_sentence = "sadness after a friend dies"

my_counts = as_counts(my_sentence)
if my_counts.any(axis=None):
    print(_("TF-IDF:    "), list(look_up(my_counts * weights, tfidf, "cosine").index))
else:
    print(_("TF-IDF cannot search, because no definition has any of these words."))
try:
    print(_("embeddings:"), list(look_up(embed(my_sentence), embeddings, "cosine").index))
except (ImportError, ConnectionError, ValueError) as problem:
    print(problem)

# %% [markdown] slide="slide"
"""
## Measure the four steps

Two sentences prove little. If the features are good, a definition's neighbors should be of its own kind. So we let the five nearest *other* definitions vote on each one's kind, which is leave-one-out cross-validation. Guessing would get one in eight. (Our IDF weights have seen every definition. That is a very small leak, and a strict test would compute them again without the row that is left out.)
"""

# %% slide="fragment"
steps = {_("counts"): (counts, "euclidean"), _("counts, cosine"): (counts, "cosine"),
         "TF-IDF": (tfidf, "cosine"), _("embeddings"): (embeddings, "cosine")}
kinds = words["kind"].to_numpy()


def with_all_examples(X, metric):
    return cross_validate_k(KNNClassifier(metric=metric), X, kinds, [5], len(X))["mean"].item()


with_all = pd.Series({name: with_all_examples(*step) for name, step in steps.items()})
with_all.map("{:.0%}".format)

# %% [markdown] slide="slide"
"""
Now a much harder task. We label just **one example of each kind**, picked at random, and classify all the others with k = 1. This is called **one-shot learning**. Can eight rows be enough?
"""

# %% slide="fragment"
def with_one_example(X, metric):
    X, scores = np.asarray(X), []
    for seed in range(10):
        examples = words.groupby("kind").sample(1, random_state=seed)
        shown = words.index.isin(examples.index)
        model = KNNClassifier(k=1, metric=metric).fit(X[shown], kinds[shown])
        scores.append(model.score(X[~shown], kinds[~shown]))
    return np.mean(scores)


with_one = pd.Series({name: with_one_example(*step) for name, step in steps.items()})
with_one.map("{:.0%}".format)

# %% slide="slide" tags=["fig-four-features"] alt="Two bar charts of accuracy for counts, counts with cosine, TF-IDF and embeddings. Each step is better than the last, and with one example of each kind only the embeddings do well."
fig, axes = plt.subplots(1, 2, figsize=(12.5, 4.4), sharey=True)
for ax, scores in zip(axes, [with_all, with_one]):
    ax.bar_label(ax.barh(scores.index, 100 * scores, color="C0"), fmt="%.0f%%", padding=4)
    ax.axvline(100 / words["kind"].nunique(), color="C4", linestyle="--", label=_("guessing"))
    ax.set(xlabel=_("kinds predicted rightly (%)"), xlim=(0, 105))
axes[0].set_title(_("from all the other definitions"))
axes[1].set_title(_("from one example of each kind"))
axes[1].invert_yaxis()
axes[1].legend(loc="upper right")
fig.suptitle(_("The vote stays the same, and the meaning of near changes"))
plt.show()

# %% [markdown] slide="fragment"
"""
**With embeddings, eight labeled rows do about as well as 1,599 did with word counts and cosine.** The network did its learning beforehand, on other texts. Photos and sounds have embeddings too, which is how a phone finds pictures of the same face.
"""

# %% [markdown] slide="slide"
"""
### Exercise 1: cosine distance

Three of the four steps measured by cosine. Write the cosine distance between two NumPy arrays with the same features, neither of them all zeros. The cosine is the sum of their products, feature by feature, divided by both their lengths. Here a point's *length* is its Euclidean distance from the point of all zeros. Do not change either array.
"""

# %% tags=["exercise"]
def cosine_distance(a, b):
    return ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("cosine_distance")

# %% [markdown] tags=["hint"]
"""
The length of `a` is `np.sqrt((a**2).sum())`. Two arrays that point the same way have a cosine of 1, and their distance must be 0.
"""

# %% tags=["solution"]
def cosine_distance(a, b):
    lengths = np.sqrt((a**2).sum()) * np.sqrt((b**2).sum())
    return 1 - (a * b).sum() / lengths

# %% [markdown] tags=["solution"]
"""
Counts are never negative, so their distance runs from 0, for the same proportions, to 1, for no word in common.
"""

# %% [markdown] slide="skip" tags=["notebook-only", "stop"]
"""
*This is a good place to stop. When you come back, select this cell and choose **Run → Run All Above Selected Cell**.*
"""

# %% [markdown] slide="slide"
"""
## Where this is used today

- A **vector database** stores embeddings, and finds the nearest ones to a query.
- A language model that answers from your documents often does our search first. It is given the nearest passages along with your question. That is **retrieval-augmented generation** (RAG).

Such a search may cover a billion rows. Brute force is too slow, and lesson 18's kd-tree fails with 384 features. So these systems use **approximate search**: they read few rows, and accept that they miss a few neighbors.
"""

# %% [markdown] slide="slide"
"""
## Build an inverted-file index

An **index** is an arrangement of the rows that makes a search faster. Ours groups the rows into **cells** beforehand, each around a center. A query measures the centers, and then **opens only the nearest cells**. It is called an **inverted file**, because it lists the rows of each cell, instead of the cell of each row.

To place the centers we use **k-means**: give each row to its nearest center, move each center to the mean of its rows, and repeat. (Its k is the number of centers, and has nothing to do with ours.)
"""

# %%
def nearest_center(X, centers):
    _, nearest = NearestNeighbors(k=1).fit(centers).kneighbors(X)  # (rows, 1)
    return nearest[:, 0]


def build_index(X, cells):
    centers = X[np.random.default_rng(0).choice(len(X), cells, replace=False)]
    for _ in range(10):
        centers = pd.DataFrame(X).groupby(nearest_center(X, centers)).mean().to_numpy()
    cell_of = nearest_center(X, centers)
    return centers, [np.flatnonzero(cell_of == cell) for cell in range(len(centers))]


def rows_to_read(query, centers, lists, cells_opened):
    opened = np.argsort(((centers - query) ** 2).sum(axis=1), kind="stable")[:cells_opened]
    return np.concatenate([lists[cell] for cell in opened])  # no other row is touched

# %% [markdown] slide="slide"
"""
Here it is with two features, where we can see it. Does one cell hold all ten of the query's neighbors?
"""

# %% slide="fragment" tags=["fig-inverted-file"] alt="300 points in twelve cells, twice. With one cell open, part of the ring around the query's ten neighbors lies in closed cells. With three open, more of the neighbors are read."
flat, spot = np.random.default_rng(0).random((300, 2)), np.array([0.47, 0.52])
flat_index = build_index(flat, cells=12)
[reach], [true_rows] = NearestNeighbors(k=10).fit(flat).kneighbors(spot)
grid = np.stack(np.meshgrid(*[np.linspace(0, 1, 300)] * 2), axis=-1).reshape(-1, 2)
owner = nearest_center(grid, flat_index[0]).reshape(300, 300)

fig, axes = plt.subplots(1, 2, figsize=(12, 5.4), sharey=True)
for ax, cells_opened in zip(axes, [1, 3]):
    read = rows_to_read(spot, *flat_index, cells_opened)
    for cell in np.unique(owner):
        ax.contour(owner == cell, [0.5], extent=(0, 1, 0, 1), colors="0.6", linewidths=1)
    ax.scatter(*flat.T, s=14, color="0.7", label=_("in a closed cell"))
    ax.scatter(*flat[read].T, s=36, color="C1", label=_("in an open cell"))
    ax.scatter(*flat_index[0].T, marker="+", s=150, color="C0", label=_("center"))
    ax.scatter(*spot, marker="*", s=260, color="black", label=_("query"))
    ax.add_patch(plt.Circle(spot, reach[-1], fill=False, linestyle="--", linewidth=1.5))
    ax.set(title=_(f"cells opened: {cells_opened}, neighbors found: {np.isin(true_rows, read).sum()}"),
           aspect="equal", xlabel="x1")
axes[0].set_ylabel("x2")
axes[1].legend(loc="upper left", bbox_to_anchor=(1.01, 1))
fig.suptitle(_("Neighbors in a closed cell are missed"))
plt.show()

# %% [markdown] slide="fragment"
"""
Not if the query is near a border. The share of the true neighbors that a search finds is its **recall**. Opening more cells raises the recall, and costs more reading.
"""

# %% [markdown] slide="slide"
"""
Now the embeddings. We keep 200 as queries, and index the other 1,400 in 40 cells. (All have length 1, so Euclidean distance ranks them just as cosine does.) A true neighbor is found if it is among the rows read, since those are then measured exactly. Every query also measures the 40 centers, which we do not count as rows.
"""

# %% slide="fragment"
embeddings = embed(pd.read_csv(DATA / "words.csv")["definition"])
queries, stored = np.split(np.random.default_rng(0).permutation(embeddings), [200])
index = build_index(stored, cells=40)
_, true_neighbors = NearestNeighbors(k=10).fit(stored).kneighbors(queries)


def trial(cells_opened):
    reads = [rows_to_read(query, *index, cells_opened) for query in queries]
    found = [np.isin(rows, read).mean() for rows, read in zip(true_neighbors, reads)]
    return {"read": np.mean([len(read) for read in reads]) / len(stored), "recall": np.mean(found)}


trials = pd.DataFrame({opened: trial(opened) for opened in [1, 2, 4, 8, 16, 40]}).T
trials.rename_axis(_("cells opened")).map("{:.0%}".format)

# %% slide="slide" tags=["fig-recall"] alt="Recall against the share of rows read. The index's curve rises steeply, far above the diagonal of reading at random, and reaches full recall when every cell is opened."
fig, ax = plt.subplots(figsize=(9, 5.2))
ax.plot(100 * trials["read"], 100 * trials["recall"], marker="o", label=_("index (cells opened)"))
ax.plot([0, 100], [0, 100], color="0.6", linestyle="--", label=_("reading rows at random"))
for opened, point in (100 * trials).iterrows():
    ax.annotate(opened, point, (8, -16), textcoords="offset points", color="C0")
ax.set(xlabel=_("rows read (%)"), ylabel=_(f"recall of the {true_neighbors.shape[1]} neighbors (%)"))
ax.legend(loc="lower right")
read, recall = trials.iloc[(len(trials) - 1) // 2]
ax.set_title(_(f"Reading {read:.0%} of the rows finds {recall:.0%} of the neighbors"))
plt.show()

# %% [markdown] slide="fragment"
"""
**The first few cells hold most of the neighbors, and the last few neighbors cost the most.** Real systems choose a point on such a curve. This index is known as IVF. Another common one, HNSW, links each row to some of its neighbors and follows the links.
"""

# %% [markdown] slide="slide"
"""
### Exercise 2: how many cells?

An index holds a million rows, in cells of equal size. A query measures **every center**, and then every row in its 4 nearest cells. Which number of cells gives the fewest measurements in all?
"""

# %% tags=["exercise"]
best_cells = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("best_cells")

# %% [markdown] tags=["hint"]
"""
With 100 cells it measures 100 centers and 4 × 10,000 rows. Write that for any number of cells, and let `min` try `range(4, 100_000)`, with your formula as its `key`.
"""

# %% tags=["solution"]
best_cells = min(range(4, 100_000), key=lambda cells: cells + 4 * 1_000_000 / cells)

# %% [markdown] tags=["solution"]
"""
That makes 4,000 measurements instead of a million. The best number grows as the square root of the rows, and so does the time for a query.
"""

# %% [markdown] slide="slide"
"""
## Concept question 1

Embeddings did much better than word counts. What made the difference?

- **A.** They have many more features than the word counts.
- **B.** They put texts with similar meanings near each other.
- **C.** They let kNN learn the meanings from our eight kinds.
"""

# %% [markdown] tags=["answer"]
"""
- **A:** They have about a tenth as many.
- **B is right.** The search and the vote never changed. Only the idea of "near" did.
- **C:** kNN only stores rows, and the network never saw our labels.
"""

# %% [markdown] slide="slide"
"""
## Concept question 2

Lesson 9 showed that many features make kNN fail. Why does it work with 384?

- **A.** Cosine distance is safe with any number of features.
- **B.** Our 1,600 rows were enough to fill the whole space.
- **C.** These features are relevant, and vary together.
"""

# %% [markdown] tags=["answer"]
"""
- **A:** On random features, all cosine distances become nearly equal too.
- **B:** Even two steps for each feature would make more cells than there are atoms.
- **C is right.** Real texts fill only a tiny part of that space.
"""

# %% [markdown] slide="slide"
"""
## Concept question 3

An approximate search has a recall of 9 in 10. What does that mean?

- **A.** It returns about nine of the ten truly nearest rows.
- **B.** A classifier that uses it is right nine times in ten.
- **C.** Each distance that it reports may be off by a tenth.
"""

# %% [markdown] tags=["answer"]
"""
- **A is right.** In place of the one that it missed, it returns a row that is a little farther.
- **B:** Recall compares it with the exact search, and not with any labels.
- **C:** Our index measures exactly. It just never reads some rows.
"""

# %% [markdown] slide="slide"
"""
## What to take away

- A better metric took the same vote from 50% to 65%, and better features from there to 92%. Embeddings are features that were learned beforehand.
- Semantic search, vector databases and retrieval for language models are nearest-neighbor search.
- Approximate search reads a small share of the rows, and recall says what that costs.

Next: [What can neighbors do without a label?](16_beyond_the_vote.ipynb)
"""
