# %% [markdown] slide="slide"
"""
# Lecture 4. Find the neighbors among a billion rows

Cost, the kd-tree, embeddings, and approximate search
"""

# %% [markdown] slide="notes"
"""
**Minute 0.** Search engines, recommenders and assistants that read your documents all run this search. For practice, set lessons 10, 18 and 15.
"""

# %% slide="skip"
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from knn_teach import DATA, NearestNeighbors, embed, plot_points, start_lesson

plt.style.use(["knn_teach.lesson", "knn_teach.lecture"])
start_lesson("speed", language=_("en"))

points, query = np.random.default_rng(3).uniform([0, 0], [20, 9], (63, 2)), np.array([16.4, 6.3])


def draw_points():
    ax = plt.subplots()[1]
    ax.scatter(*points.T, s=70, color="0.35", zorder=3)
    ax.plot(*query, "k*", markersize=26, zorder=4)
    ax.set(aspect="equal", xlim=(-0.3, 20.3), ylim=(-0.3, 9.3), xticks=[], yticks=[])
    return ax

# %% [markdown] slide="slide"
"""
## Brute force measures every row, for every query
"""

# %% slide="-" alt="Lines from a query reach more and more of 63 points, until all are joined."
for count in 0, 8, len(points):
    ax = draw_points()
    for point in points[:count]:
        ax.plot(*zip(query, point), color="C1", linewidth=1)
    ax.set_title(_(f"distances measured: {count}"))
    plt.show()

# %% [markdown] slide="notes"
"""
**Minute 1.** You see the nearest point at a glance. The computer has only a list, and cannot be sure until it has read the last row.
"""

# %% [markdown] slide="slide"
"""
## One query costs rows × features
"""

# %% [markdown] slide="-" figure="query-cost"

# %% [markdown] slide="fragment"
"""
That is $O(nd)$ time for each query, and $O(nd)$ memory.
"""

# %% [markdown] slide="notes"
"""
**Minute 3.** At a billion subtractions a second, the last bar is about four seconds for one user. Training, in contrast, costs almost nothing.
"""

# %% [markdown] slide="slide"
"""
## Question: which change doubles the time of a query?

- **A.** Twice the k
- **B.** Twice the training rows
- **C.** Twice the classes
"""

# %% [markdown] slide="fragment" tags=["answer"]
"""
**B.** Every row is measured, whatever k is.
"""

# %% [markdown] slide="notes"
"""
**Minute 5.** The usual wrong answer is A. Keeping the k smallest is cheap beside measuring them all.
"""

# %% [markdown] slide="slide"
r"""
## A matrix product makes the same work much faster

$$\|x - q\|^2 = \|x\|^2 - 2\, x \cdot q + \|q\|^2$$

Only the middle part needs every pair, and it is one matrix product.
"""

# %% [markdown] slide="fragment"
"""
It is still $O(nd)$. To do better, we must **skip rows**.
"""

# %% [markdown] slide="notes"
"""
**Minute 8.** This is often hundreds of times as fast as Python's loops. One warning: with huge numbers, such as timestamps, rounding can pick the wrong row.
"""

# %% [markdown] slide="slide"
"""
## A kd-tree cuts the rows in half, again and again
"""

# %% slide="-" alt="63 points are cut at the middle one, upright and level in turn, four times."
def cut(ax, rows, box, axis, levels):
    if levels:
        middle = np.median(rows[:, axis])
        line, low, high = (np.array(box, dtype=float) for _ in range(3))
        line[:, axis] = low[1, axis] = high[0, axis] = middle
        ax.plot(*line.T, color=f"C{axis}")
        cut(ax, rows[rows[:, axis] < middle], low, 1 - axis, levels - 1)
        cut(ax, rows[rows[:, axis] > middle], high, 1 - axis, levels - 1)


for levels in 1, 2, 3, 4:
    cut(draw_points(), points, [[0, 0], [20, 9]], 0, levels)
    plt.show()

# %% [markdown] slide="notes"
"""
**Minute 10.** Each cut goes through the middle point, and the features take turns. Ask how many halvings a million rows need. It is about 20.
"""

# %% [markdown] slide="slide"
"""
## The cuts form a tree
"""

# %% [markdown] slide="-" figure="kd-tree-cuts"

# %% [markdown] slide="notes"
"""
**Minute 13.** Take a small case that we can trace. Have the room walk the query (4, 8) down the tree: left, and then up.
"""

# %% [markdown] slide="slide"
"""
## Question: is the nearest row always in the query's own box?

- **A.** Yes, that is what the cuts are for
- **B.** No, so the tree is only approximate
- **C.** No, so the search must look across some cuts
"""

# %% [markdown] slide="fragment" tags=["answer"]
"""
**C.** A nearer row may lie just across a cut.
"""

# %% [markdown] slide="notes"
"""
**Minute 15.** The usual wrong answer is A. Draw a query beside a cut, with a row just beyond it.
"""

# %% [markdown] slide="slide"
"""
## Skip a side when the ring does not reach its cut
"""

# %% [markdown] slide="-" figure="kd-tree-steps"

# %% [markdown] slide="fragment"
"""
Every row over there is at least as far as the cut, so the answer is **exact**.
"""

# %% [markdown] slide="notes"
"""
**Minute 18.** Go down the query's side, and then back up. The ring misses both level cuts, and crosses the upright one. The usual slip is to measure to the node's point, and not to its cut.
"""

# %% [markdown] slide="slide"
"""
## With two features, nearly every row is skipped
"""

# %% [markdown] slide="-" figure="kd-tree"

# %% [markdown] slide="fragment"
r"""
On average, a query takes $O(\log n)$ steps.
"""

# %% [markdown] slide="notes"
"""
**Minute 21.** Maps and games use such trees all the time. Ask whether this will last as we add features.
"""

# %% [markdown] slide="slide"
"""
## With many features, nearly none is
"""

# %% [markdown] slide="-" figure="kd-tree-fades"

# %% [markdown] slide="fragment"
"""
Even the nearest row is far away, so the ring crosses every cut.
"""

# %% [markdown] slide="notes"
"""
**Minute 22.** These are 2,000 random points. This is lecture 3's curse again. The searches that matter today have hundreds of features, and we now see why.
"""

# %% [markdown] slide="slide"
"""
## A text becomes a row when we count its words

| | a | hot | drink | warm | beverage |
|---|---|---|---|---|---|
| a hot drink | 1 | 1 | 1 | 0 | 0 |
| a warm beverage | 1 | 0 | 0 | 1 | 1 |
"""

# %% [markdown] slide="fragment"
"""
These mean almost the same, and share only their least useful word.
"""

# %% [markdown] slide="notes"
"""
**Minute 24.** This is a bag of words. Weighting rare words more, called TF-IDF, helps a great deal. It still cannot see that two words mean the same.
"""

# %% [markdown] slide="slide"
"""
## For texts, compare directions
"""

# %% slide="-" alt="A note and a long article point the same way from the origin. Another note is nearer, but points elsewhere."
ax = plt.subplots()[1]
texts = {_("note"): (2, 4), _("long article"): (8, 16), _("other note"): (5, 1)}
for number, (name, counts) in enumerate(texts.items()):
    ax.plot(*zip((0, 0), counts), "o-", color=f"C{number}", markersize=12, zorder=-number)
    ax.annotate(name, counts, (14, -4), textcoords="offset points")
ax.set(xlabel=_("count of one word"), ylabel=_("count of another"))
ax.set(xlim=(0, 30), ylim=(0, 18), aspect="equal")
plt.show()

# %% [markdown] slide="fragment"
"""
**Cosine distance** sees only the angle, so length does not count.
"""

# %% [markdown] slide="notes"
"""
**Minute 26.** Ask which text is nearest to the note by a ruler, and which is on the same subject.
"""

# %% [markdown] slide="slide"
"""
## An embedding puts similar meanings near each other
"""

# %% slide="-" alt="Definitions of animals, feelings and foods form three separate clusters."
words = pd.read_csv(DATA / "words.csv").query("kind in ['animal', 'feeling', 'food']")[::3]
vectors = embed(words["definition"])
vectors -= vectors.mean(axis=0)
flat = vectors @ np.linalg.svd(vectors, full_matrices=False)[2][:2].T
flat *= np.sign(flat[0])
ax = plot_points(flat, words["kind"].to_numpy(), ax=plt.subplots()[1])
ax.set(xlabel="", ylabel="", xticks=[], yticks=[])
plt.show()

# %% [markdown] slide="fragment"
"""
A neural network made these 384 features, and never saw our labels.
"""

# %% [markdown] slide="notes"
"""
**Minute 28.** Each point is a dictionary definition, seen along the two directions of greatest spread. The network was trained beforehand, on pairs of related texts.
"""

# %% [markdown] slide="slide"
"""
## The vote is the same, and the results are far better
"""

# %% [markdown] slide="-" figure="four-features"

# %% [markdown] slide="fragment"
"""
With embeddings, even one example of each kind goes a long way.
"""

# %% [markdown] slide="notes"
"""
**Minute 31.** We predict which of eight kinds a word is, from its definition. The first gain is from the metric, and the other two are from the features.
"""

# %% [markdown] slide="slide"
"""
## Question: why does kNN work with 384 features?

- **A.** Cosine distance escapes the curse
- **B.** There are enough rows to fill the space
- **C.** The features are relevant, and vary together
"""

# %% [markdown] slide="fragment" tags=["answer"]
"""
**C.** Real texts lie on a thin part of that space.
"""

# %% [markdown] slide="notes"
"""
**Minute 33.** The usual wrong answer is A. On random features, all cosine distances become alike too.
"""

# %% [markdown] slide="slide"
"""
## An assistant that reads your documents runs this search

1. Embed every passage, and store the rows
2. Embed the question, and find its k nearest passages
3. Give those to the language model
"""

# %% [markdown] slide="fragment"
"""
Brute force is too slow, and the kd-tree fails. What can we give up?
"""

# %% [markdown] slide="notes"
"""
**Minute 36.** This is retrieval-augmented generation, and the store is a vector database. Wait for someone to offer exactness.
"""

# %% [markdown] slide="slide"
"""
## An inverted file opens only the nearest cells
"""

# %% [markdown] slide="-" figure="inverted-file"

# %% [markdown] slide="fragment"
"""
The share of the true neighbors that it finds is its **recall**.
"""

# %% [markdown] slide="notes"
"""
**Minute 38.** Beforehand, k-means groups the rows, and each cell keeps a list of its own. A query measures the centers, and reads a few lists. Unlike the kd-tree, it never checks what it skipped.
"""

# %% [markdown] slide="slide"
"""
## The first few cells hold most of the neighbors
"""

# %% [markdown] slide="-" figure="recall"

# %% [markdown] slide="fragment"
"""
The last few neighbors cost the most.
"""

# %% [markdown] slide="notes"
"""
**Minute 41.** These are our dictionary's embeddings, in 40 cells. A real system picks a point on such a curve.
"""

# %% [markdown] slide="slide"
"""
## Question: a million rows lie in 1,000 equal cells

A query opens 4 cells. How many distances does it measure?

- **A.** 1,004
- **B.** 4,000
- **C.** 5,000
"""

# %% [markdown] slide="fragment" tags=["answer"]
"""
**C.** 1,000 centers and 4,000 rows: 200 times fewer than brute force.
"""

# %% [markdown] slide="notes"
"""
**Minute 43.** The usual wrong answer is B, which forgets the centers. Ask what happens with a million cells: it is brute force again.
"""

# %% [markdown] slide="slide"
"""
## A graph index walks from neighbor to neighbor
"""

# %% slide="-" alt="Each point is linked to its neighbors. A path hops along the links, from the far left toward the query."
links = NearestNeighbors(k=7).fit(points).kneighbors()[1]
distances, path = np.linalg.norm(points - query, axis=1), [points[:, 0].argmin()]
while distances[links[path[-1]]].min() < distances[path[-1]]:
    path.append(min(links[path[-1]], key=distances.item))
for hops in 1, 3, len(path):
    ax = draw_points()
    for row, other in np.ndindex(links.shape):
        ax.plot(*points[[row, links[row, other]]].T, color="0.85", linewidth=1)
    ax.plot(*points[path[:hops]].T, "o-", color="C1", markersize=14, linewidth=4, zorder=3)
    plt.show()

# %% [markdown] slide="notes"
"""
**Minute 46.** Move to whichever linked row is nearest to the query, and stop when none is nearer. It can get stuck, so it is approximate. HNSW adds long links, to cross the map in a few hops.
"""

# %% [markdown] slide="slide"
"""
## Choose the search by the size and shape of the table

| Table | Search | Exact? |
|---|---|---|
| Small or medium | Brute force, by matrix product | Yes |
| Large, with few features | kd-tree | Yes |
| Large, with many features | Inverted file, or graph | No |
"""

# %% [markdown] slide="notes"
"""
**Minute 48.** Start with brute force. It is simple, and it is also how you measure the recall of the others.
"""

# %% [markdown] slide="slide"
"""
## Good features and a fast search make kNN modern

- Brute force costs rows × features for each query
- Embeddings make near mean alike
- An index trades a little recall for a lot of speed
"""

# %% [markdown] slide="notes"
"""
**Minute 49.** End where we began: six films, and the three that were nearest.
"""
