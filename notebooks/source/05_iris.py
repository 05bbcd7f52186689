# %% [markdown] slide="slide"
"""
# 5. Can you build the whole program from a file?

In the 1930s the botanist Edgar Anderson measured 150 irises of three species. Can four measurements name the species? You will answer that from the raw file in plain Python, with no NumPy and no model. You will find out how far to trust its score, and then do it all again in five lines.

*About ${minutes} minutes. It builds on lessons 2 and 4.*
"""

# %% slide="skip"
import csv
import math
import random
from collections import Counter

import matplotlib.pyplot as plt
import pandas as pd

from knn_teach import (
    DATA,
    KNNClassifier,
    plot_confusion,
    plot_regions,
    start_lesson,
    train_test_split,
)

plt.style.use("knn_teach.lesson")
start_lesson("iris", language=_("en"))  # a restart forgets all of this

# %% [markdown] slide="slide"
"""
## Read the file

A CSV file is plain text, with one row to a line and commas between the cells. This one has no header line. Each line gives the length and width of a sepal (one of the flower's outer leaves) and of a petal, in centimeters, and then the species.
"""

# %%
with open(DATA / "iris.csv", newline="") as file:
    lines = list(csv.reader(file))
lines[:3]

# %% [markdown] slide="fragment"
"""
See the quotes? `csv` hands us text, and `'5.1' - '4.9'` is an error. So we turn the four measurements into numbers, and keep each flower as a pair of features and label.
"""

# %% slide="fragment"
flowers = []
for line in lines:
    features = [float(cell) for cell in line[:4]]
    flowers.append((features, line[4]))
flowers[0]

# %% [markdown] slide="slide"
"""
## Split at random

We need test rows, picked by chance. `random.random()` gives a decimal between 0 and 1. It falls below `0.67` about two times in three, and those flowers go to training. `seed` fixes where the sequence starts, so that you get the same "random" results as we did. Will we get exactly 100 and 50?
"""

# %% slide="fragment"
def split(flowers, seed):
    random.seed(seed)
    train, test = [], []
    for flower in flowers:
        if random.random() < 0.67:
            train.append(flower)
        else:
            test.append(flower)
    return train, test


train, test = split(flowers, seed=1)
len(train), len(test)

# %% [markdown] slide="fragment"
"""
Only roughly, since each flower is decided separately. Keeping some rows aside for testing is called the **holdout** method.
"""

# %% [markdown] slide="slide"
"""
## Distance, neighbors, vote

The distance is lesson 2's subtract, square, sum and root, written as a loop. `zip` walks along two lists side by side. We try it at once on a case whose answer we know.
"""

# %%
def distance(a, b):
    total = 0
    for one, other in zip(a, b):
        total += (one - other) ** 2
    return math.sqrt(total)


distance([0, 0], [3, 4])

# %% [markdown] slide="slide"
"""
Next we must order the flowers by distance, and Python has two ways to sort. Both take a `key`, a function that gives the value to sort each item by, and `reverse=True` if you want the largest first. Which of the two changes the list?
"""

# %% slide="fragment"
words = ["versicolor", "iris", "setosa"]
print(sorted(words, key=len), _("and words is still"), words)
print(words.sort(key=len), _("and words is now"), words)

# %% [markdown] slide="slide"
"""
`sorted` returns a new list. `.sort()` changes the list itself, or works **in place**, and returns `None`. We use `sorted`, so that one query cannot reorder the training rows for the next. Our key is a `lambda`, a one-line function with no name: given a flower, it returns that flower's distance from the query.
"""

# %% slide="fragment"
def neighbors(query, train, k):
    return sorted(train, key=lambda flower: distance(query, flower[0]))[:k]


neighbors([6.0, 2.9, 4.9, 1.7], train, k=3)

# %% [markdown] slide="fragment"
"""
The vote is the same as in lesson 2.
"""

# %% slide="fragment"
def vote(nearest):
    votes = Counter([label for features, label in nearest])
    return max(votes, key=votes.get)


vote(neighbors([6.0, 2.9, 4.9, 1.7], train, k=3))

# %% [markdown] slide="slide"
"""
## The whole program

Classify each test flower from its features alone, compare with its true label, and count. Guessing would get a third right. What do you expect?
"""

# %% slide="fragment"
def accuracy(train, test, k):
    correct = 0
    for features, label in test:
        if vote(neighbors(features, train, k)) == label:
            correct += 1
    return correct / len(test)


print(_("Training rows:"), len(train))
print(_("Test rows:"), len(test))
print(_(f"Accuracy: {accuracy(train, test, k=3):.1%}"))

# %% [markdown] slide="fragment"
"""
It gets 97.8%, with five short functions. That is a complete machine learning program, and you have read every line of it.
"""

# %% [markdown] slide="slide"
"""
## How much was luck?

That score came from one split. Let us try the program on 200 others. How far apart will the best and the worst be?
"""

# %% slide="fragment"
results = []
for seed in range(100, 300):
    other_train, other_test = split(flowers, seed)
    results.append(accuracy(other_train, other_test, k=3))

scores = pd.Series(results)  # a pandas column, which can work out its own mean
print(_(f"worst {scores.min():.1%}, mean {scores.mean():.1%}, best {scores.max():.1%}"))

# %% slide="slide" tags=["fig-iris-luck"] alt="A histogram of accuracy over 200 random splits, spread from below 90 to 100 percent, with a line at the score of our own split."
fig, ax = plt.subplots(figsize=(8, 4.5))
bins = range(int(50 * scores.min()) * 2, 102, 2)
ax.hist(100 * scores, bins=bins, color="0.7", edgecolor="white")
ax.axvline(100 * accuracy(train, test, k=3), color="black", label=_("our split"))
ax.set(xlabel=_("accuracy (%)"), ylabel=_("number of splits"))
ax.set_title(_(f"The same program, on {len(scores)} other splits"))
ax.legend(loc="upper left")
plt.show()

# %% [markdown] slide="fragment"
"""
From 88.1% to 100.0%, with nothing changed but the seed. With about 50 test rows, one flower is worth two percentage points. Our own split was a little lucky, and the mean of 96.2% is the fairer report. A lead of one point on one split is far too small to trust.
"""

# %% [markdown] slide="slide"
"""
## Why shuffle at all?

It would be simpler to train on the first 100 lines and test on the last 50. What would that score?
"""

# %% slide="fragment"
print(_(f"Accuracy: {accuracy(flowers[:100], flowers[100:], k=3):.0%}"))
print(_("training:"), Counter([label for features, label in flowers[:100]]))
print(_("test:    "), Counter([label for features, label in flowers[100:]]))

# %% [markdown] slide="fragment"
"""
It scores 0%. The file is sorted by species, so every test flower is a virginica and the model has never seen one. Real files are very often sorted by something.
"""

# %% [markdown] slide="slide"
"""
### Exercise 1: sort with a key

Use `sorted` on `flowers` to list the three with the longest petals, longest first. A flower is a pair `(features, label)`, and the petal length is `features[2]`.
"""

# %% tags=["exercise"]
longest = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("longest")

# %% [markdown] tags=["hint"]
"""
For a `flower`, the petal length is `flower[0][2]`.
"""

# %% tags=["solution"]
longest = sorted(flowers, key=lambda flower: flower[0][2], reverse=True)[:3]

# %% [markdown] slide="slide"
"""
### Exercise 2: an exact split

Write `exact_split`. It takes a list of more than 100 rows, and returns two lists: 100 rows picked at random, and then all the others. Some rows may be equal, as two of the irises are. It must leave the list that it was given in its original order.
"""

# %% tags=["exercise"]
def exact_split(rows):
    return ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("exact_split")

# %% [markdown] tags=["hint"]
"""
`list(rows)` makes a copy, and `random.shuffle(copy)` shuffles it in place and returns `None`. Then cut it with `[:100]` and `[100:]`.
"""

# %% tags=["solution"]
def exact_split(rows):
    shuffled = list(rows)
    random.shuffle(shuffled)
    return shuffled[:100], shuffled[100:]

# %% [markdown] slide="slide"
"""
## The same in five lines

Now that you know what is inside, let libraries do the routine work. pandas reads the file into a table and converts the numbers. `train_test_split` shuffles and puts a third aside, keeping each species in proportion. That is a **stratified** split.
"""

# %%
columns = ["sepal_length_cm", "sepal_width_cm", "petal_length_cm", "petal_width_cm", "species"]
iris = pd.read_csv(DATA / "iris.csv", names=columns)
X_train, X_test, y_train, y_test = train_test_split(iris[columns[:4]], iris["species"])
model = KNNClassifier(k=3).fit(X_train, y_train)
print(_(f"Accuracy: {model.score(X_test, y_test):.1%}"))

# %% [markdown] slide="fragment"
"""
This split has other flowers in it, so the score is a little different: 94.0%. But which flowers does it get wrong? A comparison inside square brackets keeps the rows where it is True.
"""

# %% slide="fragment"
predicted = model.predict(X_test)
mistakes = X_test[predicted != y_test]
mistakes

# %% [markdown] slide="slide"
"""
A **confusion matrix** counts every pairing of true and predicted label. Beside it we draw the regions of a second model, which sees only the two petal features, and so makes mistakes of its own. Where will those be?
"""

# %% slide="fragment" tags=["fig-iris-regions"] alt="On the left, a confusion matrix with all its errors between versicolor and virginica. On the right, petal regions in which setosa stands apart and the other two species touch."
petals = ["petal_length_cm", "petal_width_cm"]
petal_model = KNNClassifier(k=3).fit(X_train[petals], y_train)

fig, (left, right) = plt.subplots(1, 2, figsize=(13, 5.2), width_ratios=[1, 2.4])
fig.get_layout_engine().set(wspace=0.08)
plot_confusion(y_test, predicted, ax=left)
plot_regions(petal_model, X_train[petals], y_train, ax=right)
misread = X_test[petals][petal_model.predict(X_test[petals]) != y_test]
right.plot(*misread.to_numpy().T, "kx", markersize=9, markeredgewidth=2.5, zorder=4)
left.set_title(_("Test rows, four features"))
right.set_title(_(f"Petals only, with × on its mistakes ({len(misread)})"))
fig.suptitle(_("Which flowers are confused, and where they lie"))
plt.show()

# %% [markdown] slide="fragment"
"""
Right answers lie on the diagonal of the matrix. Setosa is never confused with anything, and the map shows why: it lies far from the others. The other two species touch, and the mistakes lie near their border.
"""

# %% [markdown] slide="slide" tags=["aside"]
"""
## Aside: more of Python's `random`

*You can skip this.* The module has several tools that are easy to confuse. What will the last two lines print?
"""

# %% slide="fragment" tags=["aside"]
random.seed(1)
print(random.uniform(5, 10))  # a decimal from 5 to 10
print(random.randint(1, 6))  # a whole number from 1 to 6, both included
print(random.getrandbits(8))  # a whole number of 8 random bits: 0 to 255
print(random.choice("abcde"))  # one item
print(random.sample("abcde", 3))  # three items, none of them twice

cards = [1, 2, 3, 4, 5]
print(random.shuffle(cards))
print(cards)

# %% [markdown] slide="fragment" tags=["aside"]
"""
Like `.sort()`, `shuffle` works in place and returns `None`. Write `cards = random.shuffle(cards)` and your cards are gone.
"""

# %% [markdown] slide="slide"
"""
## Concept question 1

On one split of the irises, k = 5 gets 48 of 50 test flowers right and k = 3 gets 47. What can you conclude?

- **A.** k = 5 is better, by two percentage points.
- **B.** The two values of k may well be equally good.
- **C.** k = 5 is better, if a rerun gives the same.
"""

# %% [markdown] tags=["answer"]
"""
- **A:** The gap is one flower, and another seed can reverse it.
- **B is right.** Scores moved by far more than that from one split to the next.
- **C:** A rerun with the same seed has the same split, so it repeats the same luck.
"""

# %% [markdown] slide="slide"
"""
## Concept question 2

In a confusion matrix, row `versicolor` and column `virginica` hold a 2. What does it count?

- **A.** Versicolors that the model called virginica.
- **B.** Virginicas that the model called versicolor.
- **C.** All the mistakes between those two species.
"""

# %% [markdown] tags=["answer"]
"""
- **A is right.** Our rows are the true labels and our columns the predictions. Some books swap them, so read the axes.
- **B:** Those are in the opposite cell, which can hold another number.
- **C:** That would be the sum of the two opposite cells.
"""

# %% [markdown] slide="slide"
"""
## What to take away

- A whole kNN program is read, split, distance, neighbors, vote and count.
- Shuffle before you split.
- A score from one small test set is partly luck.

Next: [Can it read handwriting?](06_digits.ipynb)
"""
