# %% [markdown] slide="slide"
"""
# 11. Can neighbors predict a number?

It is easier to measure a penguin's flipper than to weigh the bird. Can we tell its weight from the flipper? Predicting a number is called **regression**, and it changes just one step of kNN. You will be able to fit such a model, measure its error and choose its k.

*About ${minutes} minutes. It builds on lessons 4, 7 and 8.*
"""

# %% slide="skip"
import matplotlib.pyplot as plt
import numpy as np

from knn_teach import (
    KNNRegressor,
    cross_validate_k,
    load,
    plot_sweep,
    start_lesson,
    sweep_k,
    train_test_split,
)

plt.style.use("knn_teach.lesson")
start_lesson("regression", language=_("en"))  # a restart forgets all of this

# %% [markdown] slide="slide"
"""
## Average instead of vote

This time the label is the body mass, in grams. We start with one feature and only 20 birds, picked at random, so that we can see each of them.
"""

# %%
measurements, species = load("penguins")
birds = measurements.sample(20, random_state=9)
flippers, masses = birds[["flipper_length_mm"]], birds["body_mass_g"]

# %% [markdown] slide="slide"
"""
A new bird has a flipper of 205 mm. Finding its neighbors works as before.
"""

# %% slide="fragment"
model = KNNRegressor(k=3).fit(flippers, masses)
neighbors = model.explain([205])
neighbors

# %% [markdown] slide="fragment"
"""
A vote would be a poor choice here: it would treat 4,150 g and 4,200 g as two unrelated answers. So what would you do with these three masses?
"""

# %% slide="fragment"
print(_("their mean:"), neighbors["label"].mean().round())
print(_("prediction:"), model.predict([205]).round())

# %% [markdown] slide="fragment"
"""
Take their mean. That is the whole of kNN regression.
"""

# %% [markdown] slide="slide"
"""
## The staircase

In lesson 4 we asked at every point and got regions. With one feature and a number for an answer, we get a curve. What shape will it have at k = 1? And at k = 20, when every bird counts?
"""

# %% slide="fragment" tags=["fig-staircase"] alt="Three plots of mass against flipper length for 20 birds. At k of 1 the prediction is a jagged staircase, at k of 5 a gentle one, and at k of 20 a flat line."
def draw_curve(model, ax, title, start=175, stop=235):
    lengths = np.arange(start, stop, 0.05)
    ax.scatter(flippers, masses, color="0.55")
    ax.plot(lengths, model.fit(flippers, masses).predict(lengths), color="black")
    ax.set(title=title, xlabel=_("flipper length (mm)"), ylabel=_("body mass (g)"))
    ax.label_outer()


fig, axes = plt.subplots(1, 3, figsize=(12.5, 4.4), sharey=True)
for ax, k in zip(axes, [1, 5, 20]):
    draw_curve(KNNRegressor(k), ax, f"k = {k}")
fig.suptitle(_("The staircase flattens as k grows"))
plt.show()

# %% [markdown] slide="fragment"
"""
It is a staircase, because the answer stays the same until a neighbor is swapped for another. At k = 1 it follows every chance difference between birds, and overfits. At k = 20 it gives the overall mean everywhere, and underfits.
"""

# %% [markdown] slide="slide"
"""
## Weights, and the edge of the data

With `weights="distance"`, nearer birds count for more in the mean. We also widen the plot, to ask about flippers far longer and shorter than any that we have seen. What will it predict for a giant?
"""

# %% slide="fragment" tags=["fig-no-extrapolation"] alt="Two plots over a wide range of flipper lengths. Without weights the curve is a staircase, and with them it bends toward the birds. Both stay level outside the range of the data."
fig, axes = plt.subplots(1, 2, figsize=(12, 4.6), sharey=True)
for ax, weights in zip(axes, ["uniform", "distance"]):
    curve = KNNRegressor(5, weights=weights)
    draw_curve(curve, ax, f'k = {curve.k}, weights="{weights}"', 140, 280)
    ax.axvspan(flippers.min().item(), flippers.max().item(), color="0.93", zorder=0)
fig.suptitle(_("Beyond the data, the prediction stops rising"))
plt.show()

# %% [markdown] slide="slide"
"""
With weights, a bird has almost all the weight at its own flipper length, so the curve passes through it. Where several birds have the same length, the curve passes through their mean. But outside the gray band, both curves level off. A mean of known masses can never exceed the largest of them, so kNN cannot **extrapolate**, or carry a trend beyond its data.
"""

# %% slide="fragment"
KNNRegressor(k=5).fit(flippers, masses).predict([240, 400, 4000])

# %% [markdown] slide="fragment"
"""
A penguin with a four-meter flipper weighs the same as one with 24 centimeters.
"""

# %% [markdown] slide="slide"
"""
### Exercise 1: by hand

Five birds have flippers of 180, 190, 200, 210 and 230 mm. They weigh 3400, 3700, 4000, 4900 and 6000 g. What does k = 3 predict for a flipper of 207 mm?
"""

# %% tags=["exercise"]
mass = ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("mass")

# %% [markdown] tags=["hint"]
"""
Work out the five distances from 207 first. With one feature, a distance is just the size of the difference.
"""

# %% tags=["solution"]
mass = (4900 + 4000 + 3700) / 3

# %% [markdown] slide="slide"
"""
## How wrong is it?

Accuracy is no use now, because a prediction is almost never exactly right. We ask instead by how much it misses. The average size of the miss is the **mean absolute error** (MAE). We go back to all the birds, and put a third aside for the test. As a baseline, what is the error if we always guess the training birds' mean?
"""

# %% slide="fragment"
measurements, species = load("penguins")
X, y = measurements.drop(columns="body_mass_g"), measurements["body_mass_g"]
X_train, X_test, y_train, y_test = train_test_split(X, y)

misses = y_test - y_train.mean()
print(_(f"baseline error: {misses.abs().mean():.0f} g"))

# %% [markdown] slide="fragment"
"""
A useful model must do better. Now we use all three features, scaled, and choose k by cross-validation. This time lower is better.
"""

# %% slide="fragment"
ks = [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100]
errors = cross_validate_k(KNNRegressor(scale="standard"), X_train, y_train, ks)
errors.round().head(3)

# %% slide="slide" tags=["fig-regression-k"] alt="Cross-validated error against k. It falls steeply from k of 1, is lowest in a broad valley, and climbs again toward k of 100."
fig, ax = plt.subplots()
ax.set(xscale="log", xticks=[1, 2, 3, 5, 10, 20, 50, 100])
plot_sweep(errors, ax=ax, color="black")
ax.set_title(_(f"The error is lowest at k = {errors['mean_absolute_error'].idxmin()}"))
ax.set_ylabel(_("mean absolute error (g)"))
plt.show()

# %% [markdown] slide="fragment"
"""
Overfitting is on the left and underfitting on the right, with a broad valley between.
"""

# %% [markdown] slide="slide"
"""
We take its lowest point, and test once.
"""

# %% slide="fragment"
best_k = errors["mean_absolute_error"].idxmin()
final = KNNRegressor(best_k, scale="standard").fit(X_train, y_train)
sweep_k(final, X_test, y_test, [best_k]).round()

# %% [markdown] slide="fragment"
"""
The model misses by 286 g on average, against 657 g for the baseline. The birds weigh about four kilograms. (`final.score` gives another measure, called **R²**, on which 1 is perfect and 0 is no better than guessing the mean.)
"""

# %% [markdown] slide="slide"
"""
### Exercise 2: the weighted mean

Write what `weights="distance"` does. The function gets two NumPy arrays: the neighbors' labels, and their distances, which are all above zero. Each neighbor has a weight of 1 / distance. It must not change either array.
"""

# %% tags=["exercise"]
def weighted_mean(labels, distances):
    return ...

# %% slide="skip" tags=["check"]
import knn_teach; knn_teach.check_answer("weighted_mean")

# %% [markdown] tags=["hint"]
"""
If every label is 4000, the answer must be 4000, whatever the distances are. What must you divide by to make that true?
"""

# %% tags=["solution"]
def weighted_mean(labels, distances):
    weights = 1 / distances
    return (weights * labels).sum() / weights.sum()

# %% [markdown] tags=["solution"]
"""
Divided by their total, the weights are shares that add up to 1, like the shares of a vote in lesson 3.
"""

# %% [markdown] slide="slide"
"""
## Concept question 1

Your training apartments have 30 to 120 square meters, and the price rises with the size. What does kNN predict for 300 square meters?

- **A.** A much higher price than any that it knows.
- **B.** The mean price of all the apartments.
- **C.** About the price of the largest apartments that it knows.
"""

# %% [markdown] tags=["answer"]
"""
- **A:** A straight line would do that. kNN has no formula for the trend.
- **B:** Only if k is the number of rows. Otherwise the nearest are still the largest apartments.
- **C is right.** It averages their prices, however far away they are.
"""

# %% [markdown] slide="slide"
"""
## Concept question 2

One model misses by +100, −100, +100 and −100. What is its mean absolute error?

- **A.** 0
- **B.** 100
- **C.** 10,000
"""

# %% [markdown] tags=["answer"]
"""
- **A:** That is the mean error. Taking absolute values first stops them from canceling.
- **B is right.** It is the typical size of a miss, in the label's own unit.
- **C:** That is the mean *squared* error, which punishes large misses more.
"""

# %% [markdown] slide="slide"
"""
## What to take away

- For a number, average the neighbors instead of counting their votes.
- Choose k as before, by the cross-validated error.
- kNN never predicts beyond the labels that it has seen.

Next: [Can you find the bug?](12_find_the_bug.ipynb)
"""
