# %% [markdown] slide="slide"
"""
# 12. Can you find the bug?

Each of the six programs here runs without an error and gets a good score. Each is wrong, in a way that real kNN programs often are. You will be able to catch such a bug with a test so small that you can do it in your head.

*About ${minutes} minutes. It builds on lessons 5 and 8. The six cases are independent, so take them in any order.*
"""

# %% slide="skip"
import math
import statistics
from collections import Counter

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from knn_teach import KNNClassifier, load, start_lesson, train_test_split

plt.style.use("knn_teach.lesson")
start_lesson("find_the_bug", language=_("en"))  # a restart forgets all of this

# %% [markdown] slide="slide"
"""
## A program that works

First, a correct kNN in the style of lesson 5. Python has two of its parts built in: `math.dist` is the Euclidean distance, and `statistics.mode` is the most common item of a list. Either can be swapped for a part of our own.
"""

# %%
def neighbor_labels(query, train, k, distance=math.dist):
    nearest = sorted(train, key=lambda row: distance(query, row[0]))[:k]
    return [label for features, label in nearest]


def accuracy(train, test, k=3, distance=math.dist, vote=statistics.mode):
    right = [vote(neighbor_labels(query, train, k, distance)) == label for query, label in test]
    return sum(right) / len(right)

# %% slide="fragment"
def iris_rows():
    X_train, X_test, y_train, y_test = train_test_split(*load("iris"))
    train = list(zip(X_train.to_numpy().tolist(), y_train))
    return train, list(zip(X_test.to_numpy().tolist(), y_test))


train, test = iris_rows()
case_scores = {0: accuracy(train, test)}
print(f"{case_scores[0]:.0%}")

# %% [markdown] slide="slide"
"""
Remember that score.

A tiny test, which programmers call a **unit test**, calls one function on an input whose answer you know, and says whether it got that answer. It is only worth having if a wrong function would fail it. In Python a function can be handed to another function, so one test can try several. Is this a good test of squaring?
"""

# %% slide="fragment"
def good_square(number):
    return number * number


def bad_square(number):
    return number * 2


def test_square(function):
    return function(2) == 4


test_square(good_square), test_square(bad_square)

# %% [markdown] slide="fragment"
"""
No: the bad function passes it too. With `function(3) == 9` it would be caught.

In each case below you write two things: a test that returns False for the buggy function and True for a correct one, and a repaired function. Write the test first, even if you can see the bug.
"""

# %% [markdown] slide="slide"
"""
## Case 1: the distance
"""

# %%
def distance(a, b):
    total = 0
    for one, other in zip(a, b):
        total = (one - other) ** 2
    return math.sqrt(total)


train, test = iris_rows()
case_scores[1] = accuracy(train, test, distance=distance)
print(f"{case_scores[1]:.0%}")

# %% [markdown] slide="fragment"
"""
### Exercise 1

It beats the correct program! Write a test that calls `function` on two points, as in `return function([0], [2]) == 2`, but one that `distance` fails. Then write the repair.
"""

# %% tags=["exercise"]
def test_distance(function):
    return ...


def repaired_distance(a, b):
    return ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("test_distance", "repaired_distance")

# %% [markdown] slide="slide" tags=["hint"]
"""
You know the distance from (0, 0) to (3, 4). What does `distance` say?
"""

# %% tags=["solution"]
def test_distance(function):
    return function([0, 0], [3, 4]) == 5


def repaired_distance(a, b):
    total = 0
    for one, other in zip(a, b):
        total += (one - other) ** 2
    return math.sqrt(total)

# %% [markdown] tags=["solution"]
"""
`=` for `+=` kept only the last feature. That is the petal width, which happens to be enough to identify the species.
"""

# %% [markdown] slide="slide"
"""
## Case 2: the vote
"""

# %%
def vote(labels):
    votes = Counter()
    for label in labels:
        votes[label] += 1
        return max(votes, key=votes.get)


train, test = iris_rows()
case_scores[2] = accuracy(train, test, vote=vote)
print(f"{case_scores[2]:.0%}")

# %% [markdown] slide="fragment"
"""
### Exercise 2

`vote` gets a list of labels, nearest first, and should return the most common one. Test it and repair it.
"""

# %% tags=["exercise"]
def test_vote(function):
    return ...


def repaired_vote(labels):
    return ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("test_vote", "repaired_vote")

# %% [markdown] slide="slide" tags=["hint"]
"""
Try three labels, of which the first should lose.
"""

# %% tags=["solution"]
def test_vote(function):
    return function(["cat", "dog", "dog"]) == "dog"


def repaired_vote(labels):
    votes = Counter()
    for label in labels:
        votes[label] += 1
    return max(votes, key=votes.get)

# %% [markdown] tags=["solution"]
"""
The `return` was inside the loop, so only one vote was counted, and every k behaved like k = 1. A sweep of k that comes out perfectly flat is the usual sign of this bug.
"""

# %% [markdown] slide="slide"
"""
## Case 3: many votes

This function holds one vote for each query. It gets a list of lists of labels, and should return a list of winners. Its author tried it at k = 1.
"""

# %%
def vote_all(ballots):
    winners = []
    for labels in ballots:
        votes = Counter()
        for label in labels:
            votes[label] += 1
            winners.append(max(votes, key=votes.get))
    return winners


train, test = iris_rows()
winners = vote_all([neighbor_labels(query, train, k=1) for query, label in test])
case_scores[3] = np.mean([won == label for won, (query, label) in zip(winners, test)])
print(f"{case_scores[3]:.0%}")

# %% [markdown] slide="slide"
"""
### Exercise 3

Test it on something that its author did not, and repair it.
"""

# %% tags=["exercise"]
def test_vote_all(function):
    return ...


def repaired_vote_all(ballots):
    return ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("test_vote_all", "repaired_vote_all")

# %% [markdown] tags=["hint"]
"""
Give it one query with three labels, as in `[["cat", "dog", "dog"]]`. How many winners should come back?
"""

# %% tags=["solution"]
def test_vote_all(function):
    return function([["cat", "dog", "dog"]]) == ["dog"]


def repaired_vote_all(ballots):
    winners = []
    for labels in ballots:
        votes = Counter()
        for label in labels:
            votes[label] += 1
        winners.append(max(votes, key=votes.get))
    return winners

# %% [markdown] tags=["solution"]
"""
The `append` was inside the voting loop, so each query gave k answers. `zip` would have hidden that, since it stops quietly at the end of the shorter list.
"""

# %% [markdown] slide="skip" tags=["notebook-only", "stop"]
"""
*This is a good place to stop. When you come back, select this cell and choose **Run → Run All Above Selected Cell**.*
"""

# %% [markdown] slide="slide"
"""
## Case 4: collecting rows
"""

# %%
def collect(rows, collected=[]):
    for row in rows:
        collected.append(row)
    return collected


train, test = iris_rows()
my_train, my_test = collect(train), collect(test)
case_scores[4] = accuracy(my_train, my_test, k=1)
print(f"{case_scores[4]:.0%}")

# %% [markdown] slide="fragment"
"""
### Exercise 4

A perfect score should make you suspicious. `collect(rows)` should return a new list of just those rows. Test it and repair it. Your test is handed a fresh copy that has never been called.
"""

# %% tags=["exercise"]
def test_collect(function):
    return ...


def repaired_collect(rows):
    return ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("test_collect", "repaired_collect")

# %% [markdown] slide="slide" tags=["hint"]
"""
The very first call works. Call the function twice in your test, and look at what the second call returns.
"""

# %% tags=["solution"]
def test_collect(function):
    function([_("a training row")])
    return function([_("a test row")]) == [_("a test row")]


def repaired_collect(rows):
    collected = []
    for row in rows:
        collected.append(row)
    return collected

# %% [markdown] tags=["solution"]
"""
Python makes a default value once, so every call added to the same list. The test rows leaked into the training rows, and each found itself.
"""

# %% [markdown] slide="slide"
"""
## Case 5: pixels

Image files usually store each pixel in one byte, a type that NumPy calls `uint8`. It holds whole numbers from 0 to 255, and starts again at 0 after that. This is called **overflow**. `a.astype(float)` converts such an array to ordinary numbers. Here are some digits stored that way.
"""

# %%
def pixel_distance(a, b):
    return math.sqrt(((a - b) ** 2).sum())


images, digit = load("digits")
digits = list(zip(images.to_numpy(dtype=np.uint8), digit))
case_scores[5] = accuracy(digits[:1000], digits[1000:1100], distance=pixel_distance)
print(f"{case_scores[5]:.0%}")
print(_(f"{accuracy(digits[:1000], digits[1000:1100]):.0%} with math.dist"))

# %% [markdown] slide="slide"
"""
### Exercise 5

The formula is right. Test it on two images of one pixel each, made like `np.array([10], dtype=np.uint8)`. Then repair it, for images of any size.
"""

# %% tags=["exercise"]
def test_pixels(function):
    return ...


def repaired_pixel_distance(a, b):
    return ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("test_pixels", "repaired_pixel_distance")

# %% [markdown] tags=["hint"]
"""
Try pixels that are far apart, such as 10 and 26. What is 16 squared, and does it fit in a byte?
"""

# %% tags=["solution"]
def test_pixels(function):
    return function(np.array([10], dtype=np.uint8), np.array([26], dtype=np.uint8)) == 16


def repaired_pixel_distance(a, b):
    return math.sqrt(((a.astype(float) - b.astype(float)) ** 2).sum())

# %% [markdown] tags=["solution"]
"""
16 squared is 256, which overflows to 0, so our digits' full ink against none counted as no difference at all. On photos, with pixels up to 255, the distances would be nonsense.
"""

# %% [markdown] slide="slide"
"""
## Case 6: the features

Here the irises come as they might from a spreadsheet. `features_of` should return a table of their measurements.
"""

# %%
def features_of(table):
    return table.drop(columns="species")


X, y = load("iris")
sheet = X.assign(species=y).reset_index(names="no")
X_train, X_test, y_train, y_test = train_test_split(features_of(sheet), y)
case_scores[6] = KNNClassifier(k=3).fit(X_train, y_train).score(X_test, y_test)
print(f"{case_scores[6]:.0%}")

# %% [markdown] slide="slide"
"""
### Exercise 6

Rows 101 and 142 of `sheet` are two flowers with exactly the same measurements. Use them to test `features_of`. Then repair it, so that it returns a new table and leaves the one it was given as it was. `function(sheet).loc[101].tolist()` gives one flower's features as a list.
"""

# %% tags=["exercise"]
def test_features(function):
    return ...


def repaired_features_of(table):
    return ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("test_features", "repaired_features_of")

# %% [markdown] tags=["hint"]
"""
Two flowers that measure the same should have the same features. Print both rows of `features_of(sheet)`.
"""

# %% tags=["solution"]
def test_features(function):
    features = function(sheet)
    return features.loc[101].tolist() == features.loc[142].tolist()


def repaired_features_of(table):
    return table.drop(columns=["species", "no"])

# %% [markdown] tags=["solution"]
"""
The row number was a feature. The file is sorted by species, so that number reveals the label, and a new flower has none.
"""

# %% [markdown] slide="slide"
"""
## What accuracy told us

Here are all the scores. Could you have picked out the correct program?
"""

# %% slide="fragment" tags=["fig-bugs"] alt="Seven bars of accuracy, all above 90 percent. The correct program is not the highest: two of the buggy ones reach 100 percent."
names = [_("correct program"), _("1. distance"), _("2. vote"), _("3. many votes"), _("4. collecting"),
         _("5. pixels"), _("6. features")]
percent = 100 * pd.Series({names[case]: case_scores[case] for case in sorted(case_scores)})

fig, ax = plt.subplots(figsize=(9, 4.8))
bars = ax.barh(percent.index, percent, color=["0.2"] + ["0.7"] * (len(percent) - 1))
ax.bar_label(bars, fmt="%.0f%%", padding=4)
ax.set(xlabel=_("accuracy (%); case 5 is on digits, the rest on irises"), xlim=(0, 110))
ax.set_title(_("Accuracy cannot tell a right program from a wrong one"))
ax.invert_yaxis()
plt.show()

# %% [markdown] slide="fragment"
"""
Case 5 is on other data, where a correct program gets the very same 96%. Choosing by accuracy, you would have picked one of the two with a leak.
"""

# %% [markdown] slide="slide"
"""
## Concept question 1

After a change to your code, the accuracy rises from 94 to 100 in 100. What should you do first?

- **A.** Keep the change, and report the new score.
- **B.** Check whether the model can see the answers.
- **C.** Run it again to see whether the score holds.
"""

# %% [markdown] tags=["answer"]
"""
- **A:** Two of this lesson's bugs raised the score to exactly that.
- **B is right.** Test rows may have got into the training rows, or the label into the features.
- **C:** A bug gives the same score every time.
"""

# %% [markdown] slide="slide"
"""
## Concept question 2

Which input best tests a Euclidean distance function?

- **A.** (1, 2) and (4, 6), which should give 5.
- **B.** (3, 3) and (3, 3), which should give 0.
- **C.** Two random points with 1,000 features.
"""

# %% [markdown] tags=["answer"]
"""
- **A is right.** Both features differ and neither point is zero, so most wrong formulas fail.
- **B:** Almost every wrong distance gives 0 here too.
- **C:** You do not know the right answer, so any number would pass.
"""

# %% [markdown] slide="slide"
"""
## What to take away

- A good score does not show that a program is right, and a perfect one suggests a leak.
- Test each part on an input so small that you know the answer.
- A test is only worth having if a wrong program fails it.

Next: [What does your own table say?](13_your_own_table.ipynb)
"""
