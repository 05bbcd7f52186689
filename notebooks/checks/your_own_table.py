"""These checks work on the learner's own table, so they read the notebook's variables."""

from typing import Any

from knn_teach.exercises.registry import exercise
from knn_teach.exercises.values import expect
from knn_teach.exercises.verdicts import NotTried
from knn_teach.translation import _


@exercise(1)
def gain(answer: Any, y_test: Any, predicted: Any, y_train: Any, is_quantity: bool) -> str | None:
    # An answer may well give the name baseline to the baseline's error.
    baseline = y_train.mean() if is_quantity else y_train.value_counts().idxmax()
    ours, base = (
        float((abs(y_test - answers) if is_quantity else y_test != answers).mean())
        for answers in (predicted, baseline)
    )
    if not base:
        raise NotTried(_("The baseline makes no error on these test rows, so there is no gain."))
    return expect(answer, 1 - ours / base, [
        (ours / base, _("That is the share of the error that is left. The rest was removed.")),
        (base - ours, _("That is how much error was removed. Divide it by the baseline's error.")),
        (1 - ours, _("That uses the model's error alone. Compare it with the baseline's.")),
    ])


@exercise(2)
def confidence(answer: Any, model: Any, X_test: Any) -> str | None:
    if not hasattr(model, "predict_proba"):
        raise NotTried(_("A quantity has no vote. Try this exercise on a table of classes."))
    shares = model.predict_proba(X_test)
    return expect(answer, shares.max(axis=1), [
        (shares, _("Those are the shares of all the classes. Keep the largest in each row.")),
        (shares.max(axis=0), _("That is one number for each class. Use axis=1.")),
        (shares.max(), _("That is the largest of all. Give max an axis.")),
        (shares.argmax(axis=1), _("That says which class won. max gives its share.")),
    ])
