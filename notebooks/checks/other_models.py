"""These look at scikit-learn's objects without importing it, which is slow in a browser."""

from itertools import product
from typing import Any

from knn_teach.exercises.registry import exercise
from knn_teach.exercises.verdicts import NotYet
from knn_teach.translation import _

TRAINING_ROWS = 634  # three quarters of the vehicles


def last_step(pipeline: Any, scaler: str) -> Any:
    """The classifier of a pipeline, which must be that scaler and then kNN."""
    if type(pipeline).__name__ != "Pipeline":
        raise NotYet(_("That needs a Pipeline, with the scaler and the classifier as its steps."))
    steps = [step for _name, step in pipeline.steps]
    if any(isinstance(step, type) for step in steps):
        raise NotYet(_("A step needs parentheses after its name, as in {scaler}().", scaler=scaler))
    if [type(step).__name__ for step in steps] != [scaler, "KNeighborsClassifier"]:
        raise NotYet(_("It needs two steps: {scaler}, then KNeighborsClassifier.", scaler=scaler))
    return steps[-1]


@exercise(1)
def my_pipeline(answer: Any) -> None:
    knn = last_step(answer, "MinMaxScaler")
    if knn.n_neighbors != 7:
        raise NotYet(_("It has {k} neighbors, and should have 7.", k=knn.n_neighbors))
    if knn.weights != "distance":
        raise NotYet(_("Its neighbors have equal votes. Set weights."))


@exercise(2)
def my_search(answer: Any) -> None:
    if type(answer).__name__ != "GridSearchCV":
        raise NotYet(_("Give the GridSearchCV itself, and not one of its results."))
    last_step(answer.estimator, "StandardScaler")
    if not hasattr(answer, "best_estimator_"):
        raise NotYet(_("The search has not been fit yet."))
    step = answer.estimator.steps[-1][0]
    tried = answer.cv_results_["params"]
    pairs = {(each.get(f"{step}__n_neighbors"), each.get(f"{step}__weights")) for each in tried}
    if pairs != set(product([1, 5, 15], ["uniform", "distance"])):
        raise NotYet(_("The grid needs both lists: 1, 5 and 15 neighbors, and the two weights."))
    if answer.best_estimator_[-1].n_samples_fit_ != TRAINING_ROWS:
        raise NotYet(_("Fit it on the training rows. The test rows must not help to choose."))
