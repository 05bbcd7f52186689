# %% [markdown] slide="slide"
"""
# Lecture 1. Predict from the most similar cases

The k-nearest neighbors method, or **kNN**
"""

# %% [markdown] slide="notes"
"""
**Minute 0.** Promise that in ten minutes everyone will be able to run this method by hand. This lecture stands alone. For practice, set lessons 1 to 4.
"""

# %% slide="skip"
import matplotlib.pyplot as plt

from knn_teach import (
    KNNClassifier,
    load,
    playground,
    plot_neighbors,
    plot_regions,
    start_lesson,
    train_test_split,
)

plt.style.use(["knn_teach.lesson", "knn_teach.lecture"])
start_lesson("movies", language=_("en"))

flowers, species = load("iris")
sepals = flowers[["sepal_length_cm", "sepal_width_cm"]]
X_train, X_test, y_train, y_test = train_test_split(sepals, species)

# %% [markdown] slide="slide"
"""
## We know six films, and meet a seventh

| Film | Kicks | Kisses | Genre |
|---|---|---|---|
| 1 | 3 | 104 | romance |
| 2 | 2 | 100 | romance |
| 3 | 1 | 81 | romance |
| 4 | 101 | 10 | action |
| 5 | 99 | 5 | action |
| 6 | 98 | 2 | action |
| **new** | **18** | **90** | **?** |
"""

# %% [markdown] slide="fragment"
"""
The counts are **features**. The genre is the **label**. The new film is the **query**.
"""

# %% [markdown] slide="notes"
"""
**Minute 1.** Ask for the genre, and then ask how they knew. The usual answer is "more kisses than kicks". That is a rule, and today's method needs none. The counts are from Harrington's book.
"""

# %% [markdown] slide="slide"
"""
## Features turn each film into a point
"""

# %% [markdown] slide="-" figure="movies-map"

# %% [markdown] slide="fragment"
"""
Near points tend to have the same label. That is the whole idea.
"""

# %% [markdown] slide="notes"
"""
**Minute 4.** Point to the star. Everyone can see its genre, but a computer needs a number for "near".
"""

# %% [markdown] slide="slide"
"""
## Distance is what a ruler would measure
"""

# %% [markdown] slide="-" figure="three-four-five"

# %% [markdown] slide="fragment"
r"""
Subtract, square, sum, root: $\sqrt{\sum_j (x_j - q_j)^2}$, for any number of features.
"""

# %% [markdown] slide="notes"
"""
**Minute 6.** This is the Euclidean distance. Have the room work out the new film's distance to film 2: the differences are 16 and 10, which gives about 19. Some will add them and get 26.
"""

# %% [markdown] slide="slide"
"""
## Measure, keep the k nearest, and vote
"""

# %% [markdown] slide="-" figure="movies-vote"

# %% [markdown] slide="fragment"
"""
With k = 3, the vote is 3 to 0 for romance.
"""

# %% [markdown] slide="notes"
"""
**Minute 9.** Read the bars from the top, and stop at the dashed line. Those three films are the neighbors, and they are also the explanation.
"""

# %% [markdown] slide="slide"
"""
## The whole method is three lines

```python
distances = np.sqrt(((X - query) ** 2).sum(axis=1))
nearest = np.argsort(distances)[:k]
prediction = Counter(y[nearest]).most_common(1)[0][0]
```
"""

# %% [markdown] slide="fragment"
"""
`X` and `y` are the **training rows** and their labels.
"""

# %% [markdown] slide="notes"
"""
**Minute 11.** Match each line to a step. The usual slip is to think that argsort gives distances. It gives row numbers, nearest first.
"""

# %% [markdown] slide="slide"
"""
## Question: what does kNN hold after training?

- **A.** A rule, such as "more kisses than kicks"
- **B.** The average film of each genre
- **C.** Every training row
"""

# %% [markdown] slide="fragment" tags=["answer"]
"""
**C.** The rows are the model. All the work waits until a query comes.
"""

# %% [markdown] slide="notes"
"""
**Minute 13.** Vote, let neighbors argue for a minute, and vote again. The usual wrong answer is A, since we expect learning to give a rule. Name it: lazy, or instance-based, learning.
"""

# %% [markdown] slide="slide"
"""
## Sometimes the neighbors disagree

Is the star a triangle or a square?
"""

# %% [markdown] slide="-" figure="green-circle-question"

# %% [markdown] slide="notes"
"""
**Minute 16.** Take a show of hands, and do not settle it yet. The room will split.
"""

# %% [markdown] slide="slide"
"""
## Then the answer depends on k
"""

# %% [markdown] slide="-" figure="green-circle"

# %% [markdown] slide="fragment"
"""
k is a **hyperparameter**: we choose it, and training does not.
"""

# %% [markdown] slide="notes"
"""
**Minute 17.** Count inside each ring. Neither answer is a mistake. k says how far around we look.
"""

# %% [markdown] slide="slide"
"""
## Question: does an odd k prevent tied votes?

- **A.** Always
- **B.** Only with two classes
- **C.** Only if k is large
"""

# %% [markdown] slide="fragment" tags=["answer"]
"""
**B.** A dog, a cat and a fish tie at k = 3. So every program needs a rule for ties.
"""

# %% [markdown] slide="notes"
"""
**Minute 19.** The usual wrong answer is A, which many books give. Ask for a rule. Ours lets the class with the nearest member win.
"""

# %% [markdown] slide="slide"
"""
## Nearer neighbors can count for more

| Neighbor | Distance | Weight = 1 / distance |
|---|---|---|
| triangle | 1 | 1 |
| square | 2 | 1/2 |
| square | 4 | 1/4 |
"""

# %% [markdown] slide="fragment"
"""
The squares have two votes, but the triangle wins by 1 to 3/4.
"""

# %% [markdown] slide="notes"
"""
**Minute 22.** Ask who wins before you reveal it. Weighted votes seldom tie, and they make the exact k matter less.
"""

# %% [markdown] slide="slide"
"""
## Real data overlaps, so each query has its own vote
"""

# %% slide="-" alt="Iris flowers by sepal length and width, with a query and its seven neighbors in three places."
for query in [4.9, 3.4], [6.9, 3.2], [6.15, 2.85]:
    model = KNNClassifier(k=7).fit(X_train, y_train)
    ax = plot_neighbors(model, X_train, y_train, query, ax=plt.subplots()[1])
    ax.set(title=_(f"prediction: {model.predict(query)[0]}"), xlim=(4, 8), ylim=(1.9, 4.5))
    plt.show()

# %% [markdown] slide="notes"
"""
**Minute 24.** These are irises of three species. Step through three queries. The first vote is easy, and the last is close. Ask what we would see if we asked everywhere.
"""

# %% [markdown] slide="slide"
"""
## Ask everywhere, and decision regions appear
"""

# %% [markdown] slide="-" figure="grid-to-regions"

# %% [markdown] slide="fragment"
"""
The model stores no boundary. It follows from the rows and the vote.
"""

# %% [markdown] slide="notes"
"""
**Minute 26.** This is a made-up forest with three kinds of tree, and some strays. Each colored cell is one prediction.
"""

# %% [markdown] slide="slide"
"""
## At k = 1, every row owns a patch
"""

# %% [markdown] slide="-" figure="voronoi"

# %% [markdown] slide="fragment"
"""
Each edge lies halfway between two rows. The patches are **Voronoi cells**.
"""

# %% [markdown] slide="notes"
"""
**Minute 28.** Draw two points on the board, and the line halfway between them. Then ask what one wrongly labeled row does to this map.
"""

# %% [markdown] slide="slide"
"""
## A larger k smooths the map
"""

# %% slide="-" alt="The irises' regions at three values of k: with islands, smooth, and all one color."
for k in 1, 15, len(X_train):
    model = KNNClassifier(k).fit(X_train, y_train)
    plot_regions(model, X_train, y_train, ax=plt.subplots()[1]).set_title(f"k = {k}")
    plt.show()

# %% [markdown] slide="notes"
"""
**Minute 30.** Before the last step, ask what happens when every row votes. Many expect a very smooth boundary. There is none: the same vote is taken everywhere.
"""

# %% [markdown] slide="slide"
"""
## Islands vanish as k grows
"""

# %% slide="-" menus=[] alt="A playground of the irises, with a slider for k."
playground(X_train, y_train, k=1, query=[6.2, 3.0])

# %% [markdown] slide="notes"
"""
**Minute 32.** Let a student pick an island, and raise k until it goes. Ask why nothing changes from k = 1 to k = 2: a tie goes to the nearer neighbor.
"""

# %% [markdown] slide="slide"
"""
## Question: if k = 1 gets all training rows right, is it best?

- **A.** Yes: nothing beats a perfect score
- **B.** No: a perfect score is always bad
- **C.** That score cannot tell us
"""

# %% [markdown] slide="fragment" tags=["answer"]
"""
**C.** Each row's nearest neighbor is itself, even if the labels are coin flips.
"""

# %% [markdown] slide="notes"
"""
**Minute 35.** The usual wrong answer is A at first, and B after the discussion. Only rows that the model has not seen can judge it. (Our irises miss a perfect score, because some have equal sepals.)
"""

# %% [markdown] slide="slide"
"""
## So we hide some rows, and test on those
"""

# %% slide="-" alt="The test irises over the regions at two values of k, with a ring around each mistake."
for k in 1, 15:
    model = KNNClassifier(k).fit(X_train, y_train)
    ax = plot_regions(model, X_test, y_test, ax=plt.subplots()[1])
    wrong = X_test[model.predict(X_test) != y_test]
    ax.scatter(*wrong.to_numpy().T, s=420, facecolors="none", edgecolors="black", zorder=5)
    ax.set_title(_(f"k = {k}: {len(wrong)} of {len(X_test)} test rows are wrong"))
    plt.show()

# %% [markdown] slide="notes"
"""
**Minute 38.** The colors come from the training rows, and the points are the test rows. The share that are right is the accuracy. With only 50 rows, a gap of a few flowers may be luck.
"""

# %% [markdown] slide="slide"
"""
## A small k overfits, and a large k underfits
"""

# %% [markdown] slide="-" figure="decision-regions"

# %% [markdown] slide="notes"
"""
**Minute 40.** This is the slide to remember. On the left the model copies accidents, so the training score is perfect and the test score is poor. On the right it is too simple for both. The best k lies between.
"""

# %% [markdown] slide="slide"
"""
## Choose k inside the training rows, and test once
"""

# %% [markdown] slide="-" figure="folds"

# %% [markdown] slide="fragment"
"""
This is **cross-validation**. Rows that chose k cannot also test it.
"""

# %% [markdown] slide="notes"
"""
**Minute 43.** Each fold plays the part of new rows once. Keep the k with the best mean score. Lecture 2 shows what goes wrong otherwise.
"""

# %% [markdown] slide="slide"
"""
## Units can change who is near, so scale the features
"""

# %% [markdown] slide="-" figure="three-units"

# %% [markdown] slide="fragment"
"""
A **z-score** measures each feature in its own standard deviations.
"""

# %% [markdown] slide="notes"
"""
**Minute 45.** It is one penguin, with three answers. The feature with the biggest spread decides who is near. If students remember one warning, make it this.
"""

# %% [markdown] slide="slide"
"""
## Anything that is a row of numbers will do
"""

# %% [markdown] slide="-" figure="digits"

# %% [markdown] slide="fragment"
"""
Each image is 64 numbers, and the same three lines read about 98 in 100.
"""

# %% [markdown] slide="notes"
"""
**Minute 47.** That is with 3,823 training images, tested on other writers. Nothing in the method knows about shapes. Search engines use the same idea on texts.
"""

# %% [markdown] slide="slide"
"""
## Near things are alike, if you measure well

- Measure, keep k, vote
- A small k overfits, and a large k underfits
- Scale the features, and judge on unseen rows
"""

# %% [markdown] slide="notes"
"""
**Minute 49.** Ask each student to write down one case from their own subject where similar things have the same label.
"""
