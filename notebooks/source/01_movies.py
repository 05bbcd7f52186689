# %% [markdown] slide="slide"
"""
# 1. Is this film a romance?

A new film has **18 kicks** and **90 kisses**. You have not seen it, and you know nothing else about it. Is it a romance or an action film?

You may already have a guess. In this lesson you turn it into a method that a computer can follow, called **k-nearest neighbors**, or **kNN**. You will be able to make a prediction with it and say exactly where the prediction came from.

*About ${minutes} minutes. You need a little Python and no machine learning.*
"""

# %% [markdown] slide="skip" tags=["notebook-only"]
"""
Click the gray cell below and press **Shift+Enter** to run it. It loads our tools. Then go down the page in the same way, one cell at a time. If a cell ever complains that a name is not defined, choose **Run → Run All Above Selected Cell** from the menu, and then run it again.

The results are already on the page. To guess them before you see them, choose **Edit → Clear Outputs of All Cells** first.
"""

# %% slide="skip"
import matplotlib.pyplot as plt

from knn_teach import KNNClassifier, load, plot_neighbors, plot_points, start_lesson

plt.style.use("knn_teach.lesson")
start_lesson("movies", language=_("en"))  # a restart forgets all of this

# %% [markdown] slide="slide"
"""
## Six films that we know

Someone watched six films, counted the kicks and the kisses, and wrote down each film's genre. The counts come from Peter Harrington's book *Machine Learning in Action*.
"""

# %%
X, y = load("movies")
films = X.assign(genre=y)  # the two side by side, for reading
films

# %% [markdown] slide="fragment"
"""
Each **row** is one film. The columns that describe it, kicks and kisses, are its **features**. The answer that we want to predict, the genre, is its **label**, and each possible label is a **class**. By custom the table of features is called `X` and the labels are called `y`.

Predicting a class is called **classification**. Learning it from rows whose labels are known is **supervised learning**.
"""

# %% [markdown] slide="slide"
"""
The film that we are asking about is the **query**. It has features, but no label yet. With two features, every film is a point on a map. Where will the query land?
"""

# %% slide="fragment" tags=["fig-movies-map"] alt="Six films by kicks and kisses. Three romances sit at the top left with the query star among them, and three action films sit at the bottom right."
query = [18, 90]  # kicks, kisses

ax = plot_points(X, y, query=query)
ax.set_title(_(f"Six films, and a query with {query[0]} kicks and {query[1]} kisses"))
plt.show()

# %% [markdown] slide="fragment"
"""
The new film is *near* the romances, which is probably how you guessed. Things with similar features tend to have the same label, and that is the one idea behind kNN.
"""

# %% [markdown] slide="slide"
"""
## Let the neighbors vote

A computer cannot glance at a map, so we give it three steps:

1. Measure the **distance** from the query to every film that we know.
2. Keep the **k** nearest. These are the query's **neighbors**. We choose k, and today it is 3.
3. Let the neighbors **vote**. The most common label wins.
"""

# %% [markdown] slide="slide"
"""
`KNNClassifier` follows those steps. `fit` hands it the films that we know, called the **training rows** or the **training set**, and `predict` asks about a query. The fitted object is called a **model**. What will it say?
"""

# %% slide="fragment"
model = KNNClassifier(k=3).fit(X, y)
print(model.predict(query))

# %% [markdown] slide="fragment"
"""
A romance. That is your first prediction. It comes in square brackets because `predict` can take many queries at once, and gives back one label for each.
"""

# %% [markdown] slide="slide"
"""
You can always check a kNN prediction. Which three films voted?
"""

# %% slide="fragment"
model.explain(query)

# %% [markdown] slide="fragment"
"""
All three are romances, and each has a `weight` of one vote. The result is 3 votes to 0.
"""

# %% [markdown] slide="slide"
"""
## Where do the distances come from?

They are what a ruler would measure on the map. Take the difference in kicks and the difference in kisses, square each, add them, and take the square root. Lesson 2 shows why that works. `X["kicks"]` is a whole column, so one line does the arithmetic for all six films, and `**0.5` is the square root.
"""

# %% slide="fragment"
squares = (X["kicks"] - query[0]) ** 2 + (X["kisses"] - query[1]) ** 2
distances = (squares**0.5).sort_values()
distances.round(1)

# %% [markdown] slide="slide"
"""
The picture below shows those numbers twice: as lines on the map, and as sorted bars. Did the fourth film nearly get a vote?
"""

# %% [markdown] slide="skip"
"""
You need not read the code of a cell that ends in `plt.show()`, here or later: it is there to draw.
"""

# %% slide="fragment" tags=["fig-movies-vote"] alt="On the left, lines join the query to the three romances inside a ring. On the right, sorted bars show three distances near 20 and three above 115, with a cut after the third."
fig, (left, right) = plt.subplots(1, 2, figsize=(11.5, 4.8), width_ratios=[1.1, 1])
for point in X.to_numpy():
    left.plot(*zip(query, point), color="0.8", linewidth=1)
plot_neighbors(model, X, y, query, ax=left)
left.get_legend().set(bbox_to_anchor=(0.03, 0.3), frame_on=True)
colors = y[distances.index].map({"Action": "C0", "Romance": "C1"})
bars = right.barh(distances.index, distances, color=colors)
right.bar_label(bars, fmt="%.1f", padding=4)
right.axhline(model.k - 0.5, color="0.15", linestyle="--", linewidth=1.5)
right.text(1.15 * distances.max(), model.k - 0.65, f"k = {model.k}", ha="right")
right.set(xlabel=_("distance to the query"), xlim=(0, 1.2 * distances.max()), ylim=(5.6, -0.6))
fig.suptitle(_(f"The {model.k} nearest films vote for {model.predict(query)[0]}"))
plt.show()

# %% [markdown] slide="fragment"
"""
No. The fourth film is more than five times as far away as the third. The dashed ring passes through the last film that gets a vote.
"""

# %% [markdown] slide="slide"
"""
### Exercise 1: catch the misprint

Harrington's book prints the distance from the query to *He's Not Really into Dudes* as `18.7`. That film has 2 kicks and 100 kisses, and the query has 18 and 90. Who is right, the book or our table? Work the distance out yourself.

<span class="notebook-only">Replace the `...` with your calculation and press Shift+Enter. Press it again to run the one-line cell below, which checks your answer. Use as many lines, names and extra cells as you like. Afterward, open the solution even if you were right: it often has more to say.</span>
"""

# %% tags=["exercise"]
my_distance = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("my_distance")

# %% [markdown] tags=["hint"]
"""
The differences are `18 - 2` and `90 - 100`. In Python, `** 2` squares a number and `** 0.5` takes its square root.
"""

# %% tags=["solution"]
my_distance = ((18 - 2) ** 2 + (90 - 100) ** 2) ** 0.5

# %% [markdown] tags=["solution"]
"""
It rounds to 18.9, so the book has a misprint. The vote is the same either way. Checking a printed number is a habit worth keeping.
"""

# %% [markdown] slide="slide"
"""
### Exercise 2: from action to romance

Another film has 60 kicks. With no kisses it would be an action film, and with 100 a romance. What is the smallest whole number of kisses at which `model` calls it a romance? Guess from the map, and then search by asking the model.
"""

# %% tags=["exercise"]
X, y = load("movies")
model = KNNClassifier(k=3).fit(X, y)
fewest_kisses = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("fewest_kisses")

# %% [markdown] tags=["hint"]
"""
Ask `model.predict([60, 50])`, with the kicks first. If that is an action film, try halfway between 50 and 100, and go on halving the gap.
"""

# %% tags=["solution"]
X, y = load("movies")
model = KNNClassifier(k=3).fit(X, y)
fewest_kisses = 0
while model.predict([60, fewest_kisses])[0] == "Action":
    fewest_kisses += 1

# %% [markdown] tags=["solution"]
"""
One kiss changes the answer, and yet this film is far from every film that we know. Try `model.explain([60, fewest_kisses])`. kNN always answers, so look at the distances before you believe it.
"""

# %% [markdown] slide="slide"
"""
## The six steps of a project

You have just done most of a machine learning project. Harrington lists its steps like this.

| Step | What we did | More in |
|---|---|---|
| 1. Collect | Took counts for six films | [Lesson 13](13_your_own_table.ipynb) |
| 2. Prepare | Put them in a table of numbers | [Lesson 8](08_distance.ipynb) |
| 3. Analyze | Looked at a map of them | [Lesson 4](04_decision_regions.ipynb) |
| 4. Train | Almost nothing: `fit` just stores the rows | [Lesson 2](02_four_points.ipynb) |
| 5. Test | Skipped! We should count its errors on films it has not seen | [Lesson 4](04_decision_regions.ipynb) |
| 6. Use | Asked about a new film | [Lesson 13](13_your_own_table.ipynb) |
"""

# %% [markdown] slide="slide"
"""
The book also lists the method's strengths and costs. We will check those too.

| The claim | Tested in |
|---|---|
| It is accurate | [Lesson 17](17_other_models.ipynb) |
| A few odd rows do not upset it | [Lesson 9](09_limits.ipynb) |
| It assumes nothing about the data | [Lesson 9](09_limits.ipynb) |
| It works on numbers and on named categories | [Lesson 8](08_distance.ipynb) |
| k is usually 20 or less | [Lesson 7](07_choosing_k.ipynb) |
| It costs a lot of time and memory | [Lesson 10](10_speed.ipynb) |
"""

# %% [markdown] slide="slide"
"""
## Concept question 1

What does a kNN model hold after `fit`?

- **A.** A rule, such as "more kisses than kicks means romance".
- **B.** A copy of every training row, with its label.
- **C.** The average film of each genre.
"""

# %% [markdown] tags=["answer"]
"""
- **A:** A person might find that rule, but kNN never makes one.
- **B is right.** All the work is done later, when a query arrives.
- **C:** That is another method, called nearest centroid. kNN compares the query with single rows.
"""

# %% [markdown] slide="slide"
"""
## Concept question 2

All three neighbors of a query are romances. What does that tell you?

- **A.** The query is certainly a romance.
- **B.** The query is only a short way from those three films.
- **C.** No known action film is nearer than those three.
"""

# %% [markdown] tags=["answer"]
"""
- **A:** A prediction is a guess from similar rows. A film can differ in ways that our two features miss.
- **B:** They are the nearest, but the nearest can still be far away.
- **C is right.** That is all that the vote says.
"""

# %% [markdown] slide="slide"
"""
## What to take away

- Features turn each row into a point, and similar rows lie near each other.
- kNN measures distances, keeps the k nearest rows and lets them vote.
- Every prediction can be explained by showing its neighbors.

Next: [Can you write kNN yourself?](02_four_points.ipynb)
"""
