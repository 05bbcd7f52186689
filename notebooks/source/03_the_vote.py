# %% [markdown] slide="slide"
"""
# 3. What if the neighbors disagree?

So far the votes were easy. This lesson is about the close ones. You will be able to say how k changes an answer, settle a tie, give nearer neighbors more weight, and read how close a vote was.

*About ${minutes} minutes.*
"""

# %% slide="skip"
import matplotlib.pyplot as plt

from knn_teach import KNNClassifier, load, playground, plot_neighbors, plot_points, start_lesson

plt.style.use("knn_teach.lesson")
start_lesson("the_vote", language=_("en"))  # a restart forgets all of this

# %% [markdown] slide="slide"
"""
## The green circle

The best-known picture of kNN has a green circle among triangles and squares. The green circle is the query, so we put our star on it. Is it a triangle or a square?
"""

# %% slide="fragment" tags=["fig-green-circle-question"] alt="A green circle with a star on it lies among five triangles and six squares."
X, y = load("green_circle")
query = [0, 0]

ax = plot_points(X, y, query=query)
ax.scatter(0, 0, s=620, color="#5fd35f", zorder=4)
plt.show()

# %% [markdown] slide="slide"
"""
Let its three nearest neighbors vote, and then its five nearest.
"""

# %% slide="fragment" tags=["fig-green-circle"] alt="The same eleven shapes twice. A ring around the three nearest holds two triangles and a square. A wider ring around the five nearest holds three squares and two triangles."
fig, axes = plt.subplots(1, 2, figsize=(11, 5.2))
for ax, k in zip(axes, [3, 5]):
    model = KNNClassifier(k).fit(X, y)
    plot_neighbors(model, X, y, query, ax=ax, legend=ax is axes[-1])
    ax.scatter(0, 0, s=620, color="#5fd35f", zorder=4)
    ax.set_title(f"k = {k}: {model.predict(query)[0]}")
fig.suptitle(_("The same query, with two values of k"))
plt.show()

# %% [markdown] slide="fragment"
"""
It depends on k. The small ring holds two triangles and one square. The large ring takes in two more squares, and they change the winner. Neither answer is a mistake: k says how far around we look, and it is our choice. A setting that we choose, and that `fit` does not learn, is called a **hyperparameter**.
"""

# %% [markdown] slide="slide"
"""
Here are the five neighbors, nearest first. Read down the labels. What happens if we stop after four?
"""

# %% slide="fragment"
KNNClassifier(k=5).fit(X, y).explain(query)

# %% [markdown] slide="slide"
"""
## Tied votes

Two against two. The vote has no winner, so we need a rule, and there are two common ones:

- `ties="nearest"`: the tied class with the nearest member wins. This is our default.
- `ties="label"`: the tied class that comes first in sorted order wins. This is what scikit-learn, the standard Python library for machine learning, does.

Will they agree here?
"""

# %% slide="fragment"
for ties in ["nearest", "label"]:
    print(ties, KNNClassifier(k=4, ties=ties).fit(X, y).predict(query))

# %% [markdown] slide="fragment"
"""
They do not. The second rule chose the square because "s" comes before "t".
"""

# %% [markdown] slide="slide"
"""
Suppose that we call the triangles "arrowheads", and move nothing. Which rule gives another answer?
"""

# %% slide="fragment"
renamed = y.replace("triangle", "arrowhead")
for ties in ["nearest", "label"]:
    print(ties, KNNClassifier(k=4, ties=ties).fit(X, renamed).predict(query))

# %% [markdown] slide="fragment"
"""
The alphabetical rule now picks the other shape, only because its name changed. The nearest-member rule picks the same shape under any name, which is why we prefer it.
"""

# %% [markdown] slide="slide"
"""
## Is an odd k enough?

You will often read that an odd k prevents ties. With two classes it does. Now try **three classes**, with a single feature so that the points lie on a line, and a query at 0.
"""

# %% slide="fragment"
pets = KNNClassifier(k=3).fit([[1], [2], [3]], ["dog", "cat", "fish"])
pets.explain([0])

# %% [markdown] slide="fragment"
"""
One vote each, with an odd k. With three or more classes, any k above 1 can tie, so every kNN program has a tie rule, whether or not its author chose one.
"""

# %% [markdown] slide="slide"
"""
## Tied distances

There is a second kind of tie, and no choice of k avoids it. Put one point at −2 and one at 2. Which is *the* nearest neighbor of 0?
"""

# %% slide="fragment"
print(KNNClassifier(k=1).fit([[-2], [2]], ["left", "right"]).predict([0]))
print(KNNClassifier(k=1).fit([[2], [-2]], ["right", "left"]).predict([0]))

# %% [markdown] slide="fragment"
"""
Whichever comes first in the table. Our rule is that **of two rows at the same distance, the earlier one counts as nearer**. It is arbitrary, but it gives the same answer every time. Such ties are common when features are whole numbers, such as counts.
"""

# %% [markdown] slide="slide"
"""
### Exercise 1: be the model

The five nearest neighbors of some query, nearest first, have these labels: `fish`, `dog`, `cat`, `cat`, `dog`. Without running any code, say who wins at k = 5 under our default rule. Write the label in quotes.
"""

# %% tags=["exercise"]
winner = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("winner")

# %% [markdown] tags=["hint"]
"""
Count the votes first. Then, among the classes with the most votes, find the one that appears earliest in the list.
"""

# %% tags=["solution"]
winner = "dog"

# %% [markdown] tags=["solution"]
"""
Dogs and cats have two votes each, and the nearest dog is nearer than the nearest cat.
"""

# %% [markdown] slide="slide"
"""
## Give nearer neighbors more weight

Back to the green circle. At k = 5 the two far squares counted as much as the nearest triangle. With `weights="distance"` a neighbor's vote is worth **1 / distance**, so a neighbor twice as far away has half the weight.
"""

# %%
X, y = load("green_circle")
query = [0, 0]

weighted = KNNClassifier(k=5, weights="distance").fit(X, y)
neighbors = weighted.explain(query)
neighbors.round(2)

# %% [markdown] slide="slide"
"""
Now add up the weights of each label: `groupby` gathers the rows that share one. Do three squares still beat two triangles?
"""

# %% slide="fragment"
neighbors.groupby("label")["weight"].sum().round(2)

# %% [markdown] slide="fragment"
"""
No: the triangles win by 1.77 to 1.45. Weighted votes hardly ever tie, and they make the exact k matter less. A neighbor at distance zero would have infinite weight, so any such neighbors simply decide the vote among themselves.
"""

# %% [markdown] slide="slide"
"""
## How close was it?

A label does not show whether the vote was won easily or narrowly. `predict_proba` gives each class's **share** of the vote, in the order of `classes_`.
"""

# %% slide="fragment"
plain = KNNClassifier(k=5).fit(X, y)
print(plain.classes_)
print(_("one vote each:"), plain.predict_proba(query))
print(_("weighted:     "), weighted.predict_proba(query).round(2))

# %% [markdown] slide="fragment"
"""
The squares' share is 0.6 in the plain vote and 0.45 in the weighted one. Both say what the picture said: this query could be either shape. The `proba` in `predict_proba` is short for "probability", but five votes give only a rough estimate of one.
"""

# %% [markdown] slide="slide" tags=["screen-only"]
"""
## Try it yourself

**Move the slider** to change k. The background shows what the model would answer at every spot, which is the subject of the next lesson. <span class="notebook-only">You can also drag the star. Leave `metric` and `scale` for lesson 8.</span>

Where do k = 1, 3 and 5 all agree? What happens everywhere at k = 11?
"""

# %% slide="fragment" menus=["weights"] alt="A playground with the query at the center, joined to two triangles and a square, over regions colored by the predicted shape."
playground(X, y, k=3, query=query)

# %% [markdown] slide="slide"
"""
At k = 11 every shape votes, wherever the query is, and the six squares always beat the five triangles. With distance weights, the triangles win their own region back. <span class="notebook-only">Then change the `tool`, and edit the data itself. How few triangles must you add before they win at the star for every k?</span>
"""

# %% [markdown] slide="slide"
"""
### Exercise 2: a weighted share

A query has three neighbors: a triangle at distance 1, and squares at distances 2 and 4. With distance weights, what is the triangle's share of the vote, as a number between 0 and 1?
"""

# %% tags=["exercise"]
share = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("share")

# %% [markdown] tags=["hint"]
"""
Write down the three weights. The share is the triangle's weight divided by their total.
"""

# %% tags=["solution"]
share = 1 / (1 + 1 / 2 + 1 / 4)

# %% [markdown] tags=["solution"]
"""
That is four sevenths, so one close triangle outvotes two squares.
"""

# %% [markdown] slide="slide"
"""
## Concept question 1

Each neighbor has one vote. When does an odd k make a tied vote impossible?

- **A.** Always, with any number of classes.
- **B.** When there are only two classes.
- **C.** When there are at least k training rows in each class.
"""

# %% [markdown] tags=["answer"]
"""
- **A:** With three classes, k = 3 can give one vote to each.
- **B is right.** An odd number of equal votes cannot split evenly in two.
- **C:** The size of a class does not decide who is near the query.
"""

# %% [markdown] slide="slide"
"""
## Concept question 2

At k = 1, `predict_proba` gives 1 for the triangle. How sure can you be?

- **A.** Completely sure, since the probability is 100 in 100.
- **B.** More sure than with 9 votes out of 10, since 1 is the larger share.
- **C.** Not very sure, since a single vote always has a share of 1.
"""

# %% [markdown] tags=["answer"]
"""
- **A:** It is a share of one vote. At k = 1 every query gets a share of 1, even on a boundary.
- **B:** Ten neighbors are more evidence than one, whatever the shares.
- **C is right.** A share estimates a probability well only when many neighbors vote.
"""

# %% [markdown] slide="slide"
"""
## What to take away

- The answer can change with k, most of all where the classes meet.
- Votes can tie and distances can tie. Know the rule that your program uses.
- Weights favor near neighbors, and vote shares show how close the vote was.

Next: [What would the model say everywhere?](04_decision_regions.ipynb)
"""
