"""These checks work on the learner's own table, as the lesson had it when the exercise was run."""

from typing import Any

import pandas as pd

from knn_teach.exercises.course import exercise
from knn_teach.exercises.values import expect
from knn_teach.exercises.verdicts import NotTried, NotYet


@exercise(1)
def misread(answer: Any, X_test: Any, y_test: Any, predicted: Any, is_quantity: bool) -> Any:
    is_wrong = y_test != predicted
    if is_quantity:
        is_wrong = abs(y_test - predicted) > abs(y_test - predicted).mean()
    if isinstance(answer, pd.DataFrame) and set(answer.index) == set(X_test.index[is_wrong]):
        answer = answer.loc[X_test.index[is_wrong]]  # any order will do
    if isinstance(answer, pd.DataFrame) and set(answer) != set(X_test):
        raise NotYet("Keep the columns of X_test, and add none.")
    return expect(answer, X_test[is_wrong], [
        (X_test[~is_wrong], "Those are the rows that it got right. Reverse the comparison."),
        (is_wrong, "That marks the rows. Put it inside X_test[...] to pick them."),
        (is_wrong.sum(), "That is how many there are. We want the rows themselves."),
    ])


@exercise(2)
def confidence(answer: Any, model: Any, X_test: Any) -> str | None:
    if not hasattr(model, "predict_proba"):
        raise NotTried("A quantity has no vote. Try this exercise on a table of classes.")
    shares = model.predict_proba(X_test)
    return expect(answer, shares.max(axis=1), [
        (shares, "Those are the shares of all the classes. Keep the largest in each row."),
        (shares.max(axis=0), "That is one number for each class. Use axis=1."),
        (shares.max(), "That is the largest of all. Give max an axis."),
        (shares.argmax(axis=1), "That says which class won. max gives its share."),
    ])
